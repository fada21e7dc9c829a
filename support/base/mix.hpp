// Integer mixers: the source of all randomness. Their results depend on their input alone.
#pragma once

#include <cstdint>

#include <scree/types.hpp>

namespace scree {

inline constexpr std::uint64_t kGolden64 = 0x9e3779b97f4a7c15;

/// SplitMix64's finaliser.
constexpr std::uint64_t mix64(std::uint64_t value) {
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
    value = (value ^ value >> 27) * 0x94d049bb133111eb;
    return value ^ value >> 31;
}

/// The "lowbias32" integer hash.
constexpr std::uint32_t mix32(std::uint32_t value) {
    value = (value ^ value >> 16) * 0x7feb352d;
    value = (value ^ value >> 15) * 0x846ca68b;
    return value ^ value >> 16;
}

constexpr std::uint64_t packPoint(Point point) {
    return std::uint64_t{static_cast<std::uint32_t>(point.x)} << 32 |
           static_cast<std::uint32_t>(point.y);
}

/// Neighbours in a row get neighbouring buckets, which spares the caches.
struct PointHash {
    /// It is noexcept because libstdc++ would otherwise store the hash in every node.
    std::size_t operator()(Point point) const noexcept {
        return static_cast<std::size_t>(mix64(static_cast<std::uint64_t>(point.y)) +
                                        static_cast<std::uint64_t>(point.x));
    }
};

}  // namespace scree
