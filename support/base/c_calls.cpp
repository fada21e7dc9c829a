#include "base/c_calls.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include <fmt/format.h>

#include "base/text.hpp"

namespace scree::c {
namespace {

std::array<char, 2048>& message() {
    thread_local std::array<char, 2048> own{};
    return own;
}

}  // namespace

scree_status report(scree_status code, const char* text) noexcept {
    *std::ranges::copy(cutToBytes(text, message().size() - 1), message().data()).out = '\0';
    return code;
}

const char* lastError() noexcept {
    return message().data();
}

scree_status reportException() noexcept {
    try {
        throw;
    } catch (const Failure& failure) {
        return report(failure.code, failure.what());
    } catch (const std::bad_alloc&) {
        return report(SCREE_OUT_OF_MEMORY, "out of memory");
    } catch (const std::exception& error) {
        return report(SCREE_FAULT, error.what());
    } catch (...) {
        return report(SCREE_FAULT, "a callback threw an exception");
    }
}

void failNull(const char* name) {
    throw Failure(SCREE_NULL_POINTER, fmt::format("{} is null", name));
}

void failSize(const char* name, std::size_t given, std::size_t known) {
    throw Failure(
        SCREE_WRONG_SIZE,
        fmt::format("{} has a size of {}, but this version of Scree knows {}", name, given, known));
}

void needRoom(std::size_t needed, std::size_t capacity) {
    if (needed > capacity)
        throw Failure(
            SCREE_SHORT_BUFFER,
            fmt::format("the buffer has room for {} entries, but needs {}", capacity, needed));
}

void succeed(const Status& status) {
    if (!status) throw Failure(SCREE_REFUSED, status.error().message);
}

std::filesystem::path toPath(const char* file) {
    const std::string_view text = &need(file, "file");
    return std::u8string(text.begin(), text.end());
}

Execution toExecution(const scree_execution* execution) {
    if (execution == nullptr) return {};
    const scree_execution given = sized(execution, "execution");
    Execution made{given.threads, given.isa != nullptr ? given.isa : ""};
    if (given.parallel_for == nullptr) return made;
    made.parallelFor = [given](std::size_t count, std::function<void(std::size_t)> task) {
        const auto run = [](void* job, std::size_t index) {
            (*static_cast<decltype(task)*>(job))(index);
        };
        given.parallel_for(given.user, count, run, &task);
    };
    return made;
}

std::uintptr_t newHandleNumber(std::string_view kind) {
    static std::atomic<std::uintptr_t> last = 0;
    // Each shared library has its own counter, so a hash of the kind keeps their handles distinct.
    constexpr int kKindBits = sizeof(std::uintptr_t) >= 8 ? 16 : 4;
    const std::uintptr_t tag = std::hash<std::string_view>()(kind);
    return ++last << kKindBits | (tag & ((std::uintptr_t{1} << kKindBits) - 1));
}

}  // namespace scree::c
