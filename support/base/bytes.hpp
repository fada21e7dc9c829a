// Little-endian encoding, for saves and for the hash.
#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <scree/types.hpp>

namespace scree {

static_assert(std::endian::native == std::endian::little,
              "values are copied as they lie in memory");

/// Has no padding, whose bytes would differ from run to run.
template <class T>
concept Packed = std::has_unique_object_representations_v<T> || std::is_floating_point_v<T> ||
    std::is_same_v<T, Vec2>;

class ByteWriter {
public:
    template <Packed T>
    void putAll(std::span<const T> values) {
        if (values.empty()) return;
        const std::size_t end = bytes_.size();
        bytes_.resize(end + values.size_bytes());
        std::memcpy(&bytes_[end], values.data(), values.size_bytes());
    }

    template <Packed... T>
    void put(const T&... values) {
        (putAll(std::span<const T>(&values, 1)), ...);
    }

    /// A count, and then the values.
    template <Packed T, class Allocator>
    void putList(const std::vector<T, Allocator>& values) {
        put(std::uint64_t{values.size()});
        putAll(std::span(values));
    }

    /// Whether it is set, and then its value or a default.
    template <Packed T>
    void putOptional(const std::optional<T>& value) {
        put(value.has_value(), value.value_or(T{}));
    }

    void putText(std::string_view text) {
        put(std::uint64_t{text.size()});
        putAll(std::span(text));
    }

    std::span<const std::byte> bytes() const { return bytes_; }
    void truncate(std::size_t size) { bytes_.resize(size); }
    void clear() { bytes_.clear(); }

private:
    std::vector<std::byte> bytes_;
};

/// Thrown by decoders, and turned into an Error before it reaches a game.
struct MalformedData : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline void require(bool holds, const char* fault) {
    if (!holds) throw MalformedData(fault);
}

class ByteReader {
public:
    explicit ByteReader(std::span<const std::byte> bytes) : bytes_(bytes) {}

    template <Packed T>
    T get() {
        T value;
        std::memcpy(&value, take(1, sizeof(T)).data(), sizeof(T));
        return value;
    }

    template <Packed T>
    std::vector<T> getAll(std::uint64_t count) {
        const std::span<const std::byte> source = take(count, sizeof(T));
        std::vector<T> values(source.size() / sizeof(T));
        if (count > 0) std::memcpy(values.data(), source.data(), source.size());
        return values;
    }

    template <Packed T>
    std::vector<T> getList() {
        return getAll<T>(get<std::uint64_t>());
    }

    template <Packed T, class Allocator>
    void getList(std::vector<T, Allocator>& into) {
        const std::vector<T> values = getList<T>();
        into.assign(values.begin(), values.end());
    }

    bool getFlag() { return get<std::uint8_t>() != 0; }

    template <Packed T>
    std::optional<T> getOptional() {
        const bool present = getFlag();
        const T value = get<T>();
        return present ? std::optional(value) : std::nullopt;
    }

    std::string getText() {
        const std::vector<char> text = getList<char>();
        return {text.begin(), text.end()};
    }

    bool done() const { return bytes_.empty(); }

private:
    std::span<const std::byte> take(std::uint64_t count, std::size_t size) {
        if (count > bytes_.size() / size) throw MalformedData("a section ends too soon");
        const std::span<const std::byte> taken =
            bytes_.first(static_cast<std::size_t>(count) * size);
        bytes_ = bytes_.subspan(taken.size());
        return taken;
    }

    std::span<const std::byte> bytes_;
};

}  // namespace scree
