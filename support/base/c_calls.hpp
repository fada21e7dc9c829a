// What both C APIs need: handles, checks of their arguments, and errors as codes.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <filesystem>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <span>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <utility>

#include <scree/scree_base.h>
#include <scree/execution.hpp>
#include <scree/result.hpp>

#include "base/float_mode.hpp"
#include "base/forks.hpp"

namespace scree::c {

struct Failure : std::runtime_error {
    Failure(scree_status itsCode, const std::string& message)
        : std::runtime_error(message), code(itsCode) {}
    scree_status code;
};

/// Keeps a message for lastError(), without allocating, and returns `code`.
scree_status report(scree_status code, const char* text) noexcept;
const char* lastError() noexcept;
scree_status reportException() noexcept;

/// Wraps every C call: runs `work`, and turns whatever it throws into a status.
template <class Work>
scree_status call(const Work& work) noexcept {
    const StandardFloats floats;
    try {
        work();
        return SCREE_OK;
    } catch (...) {
        return reportException();
    }
}

[[noreturn]] void failNull(const char* name);
[[noreturn]] void failSize(const char* name, std::size_t given, std::size_t known);
void needRoom(std::size_t needed, std::size_t capacity);
void succeed(const Status& status);

template <class T>
T valueOf(Result<T> result) {
    if (!result) succeed(result.error());
    return *std::move(result);
}

template <class T>
T& need(T* pointer, const char* name) {
    if (pointer == nullptr) failNull(name);
    return *pointer;
}

/// The size that a struct had when it was first released. A new field must go after that, never in
/// its padding, and zero must give the default.
template <class T>
inline constexpr std::size_t kFirstSize = sizeof(T);

/// Checks and returns the `size` of a struct.
template <class T>
std::uint32_t sizeOf(const T* pointer, const char* name) {
    const std::uint32_t size = need(pointer, name).size;
    if (size == sizeof(T)) return size;
    if (size != kFirstSize<T>) failSize(name, size, sizeof(T));
    return size;
}

/// For a struct that has had only one layout.
template <class T>
T& sized(T* pointer, const char* name) {
    static_assert(kFirstSize<std::remove_const_t<T>> == sizeof(T),
                  "use readGrown() or writeGrown()");
    sizeOf(pointer, name);
    return *pointer;
}

/// The fields that the caller's struct lacks are 0.
template <class T>
T readGrown(const T* pointer, const char* name) {
    T whole{};
    const std::size_t size = sizeOf(pointer, name);
    std::memcpy(&whole, pointer, size);
    return whole;
}

/// Writes as much of a struct as the caller has.
template <class T>
void writeGrown(T* pointer, const char* name, T whole) {
    whole.size = sizeOf(pointer, name);
    std::memcpy(pointer, &whole, whole.size);
}

template <class T>
std::span<T> array(T* first, std::size_t count, const char* name) {
    if (count > 0) need(first, name);
    return {first, count};
}

/// Checks the range before the cast, which would wrap round in a narrow enumeration.
template <class Enum>
Enum toEnum(std::int32_t value, Enum last, const char* name) {
    if (value < 0 || value > static_cast<std::int32_t>(last))
        succeed(Error{std::string(name) + " is " + std::to_string(value) + ", which is unknown"});
    return static_cast<Enum>(value);
}

/// Copies an array of C structs into the C++ struct of the same layout.
template <class Twin, class T>
std::vector<Twin> twins(std::span<T> items) {
    std::vector<Twin> copy;
    copy.reserve(items.size());
    for (const T& item : items) copy.push_back(std::bit_cast<Twin>(item));
    return copy;
}

/// Lists `convert(item)` as scree_base.h describes.
template <class Items, class T, class Convert>
void list(const Items& items, T* out, std::size_t capacity, std::size_t* count,
          const Convert& convert) {
    need(count, "count") = items.size();
    if (out == nullptr && capacity == 0) return;
    need(out, "out");
    needRoom(items.size(), capacity);
    if constexpr (requires { out->size; }) {
        const std::uint32_t size = capacity > 0 ? sizeOf(out, "the first element of out") : 0;
        for (auto* next = reinterpret_cast<std::byte*>(out); const auto& item : items) {
            T whole = convert(item);
            whole.size = size;
            std::memcpy(std::exchange(next, next + size), &whole, size);
        }
    } else {
        std::ranges::transform(items, out, convert);
    }
}

std::filesystem::path toPath(const char* file);
Execution toExecution(const scree_execution* execution);

/// Unique in the process, so that a handle of one kind is never taken for one of another. Where
/// pointers have 32 bits, the numbers come round again after 2²⁸ calls.
std::uintptr_t newHandleNumber(std::string_view kind);

/// The live handles of one kind. Refusing a stale handle needs this table, which is the library's
/// only shared state.
template <class Handle, class Object>
class Handles {
public:
    explicit Handles(const char* kind) : kind_(kind) {}

    Handle add(std::unique_ptr<Object> object) {
        const std::unique_lock lock(mutex_);
        Handle handle = nullptr;
        while (handle == nullptr || live_.contains(handle)) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never followed
            handle = reinterpret_cast<Handle>(newHandleNumber(kind_));
        }
        live_.emplace(handle, std::move(object));
        return handle;
    }

    Object& operator[](Handle handle) {
        const std::shared_lock lock(mutex_);
        return *find(handle)->second;
    }

    /// Returns the object, so that the caller destroys it outside the lock.
    std::unique_ptr<Object> remove(Handle handle) {
        const std::unique_lock lock(mutex_);
        return std::move(live_.extract(find(handle)).mapped());
    }

private:
    auto find(Handle handle) {
        if (handle == nullptr) failNull(kind_);
        const auto found = live_.find(handle);
        if (found == live_.end())
            throw Failure(SCREE_STALE_HANDLE,
                          std::string(kind_) + " has been destroyed, or never was one");
        return found;
    }

    const char* kind_;
    std::shared_mutex& mutex_ = forkSafeMutex<Handles>();
    std::unordered_map<Handle, std::unique_ptr<Object>> live_;
};

/// Never destroyed, so that a game may still use its handles as the process exits.
template <class Handle, class Object>
Handles<Handle, Object>& everlasting(const char* kind) {
    static auto& handles = *new Handles<Handle, Object>(kind);
    return handles;
}

}  // namespace scree::c
