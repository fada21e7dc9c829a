// Little-endian bytes, for the envelopes of files. Records use an Archive instead.
#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include <scree/types.hpp>

namespace scree {

static_assert(std::endian::native == std::endian::little,
              "values are copied as they lie in memory");

/// A type that can be copied as bytes. It has no padding, which would differ from run to run.
template <class T>
concept Packed = std::has_unique_object_representations_v<T> || std::is_floating_point_v<T> ||
    std::is_same_v<T, Vec2>;

/// Thrown by decoders, and turned into an Error before it reaches a game.
struct MalformedData : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Data from a later version of Scree, which is not damaged but cannot be read.
struct NewerData : MalformedData {
    using MalformedData::MalformedData;
};

inline void require(bool holds, const char* fault) {
    if (!holds) throw MalformedData(fault);
}

class ByteWriter {
public:
    template <Packed T>
    void putAll(std::span<const T> values) {
        if (values.empty()) return;
        const std::size_t end = bytes.size();
        bytes.resize(end + values.size_bytes());
        std::memcpy(&bytes[end], values.data(), values.size_bytes());
    }

    template <Packed... T>
    void put(const T&... values) {
        (putAll(std::span<const T>(&values, 1)), ...);
    }

    std::vector<std::byte> bytes;
};

class ByteReader {
public:
    ByteReader() = default;
    explicit ByteReader(std::span<const std::byte> bytes) : rest(bytes) {}

    /// The next `count` items of `size` bytes each. Throws MalformedData if there are too few.
    std::span<const std::byte> take(std::uint64_t count, std::size_t size = 1) {
        require(count <= rest.size() / size, "a section ends too soon");
        const std::span<const std::byte> taken = rest.first(static_cast<std::size_t>(count) * size);
        rest = rest.subspan(taken.size());
        return taken;
    }

    template <Packed T>
    T get() {
        T value;
        std::memcpy(&value, take(1, sizeof(T)).data(), sizeof(T));
        return value;
    }

    std::span<const std::byte> rest;
};

}  // namespace scree
