// Particles by chunk, by a counting sort, so that drawing a small rectangle does not visit them
// all.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "particles/particles.hpp"

namespace scree {

class ParticleIndex {
public:
    /// Costs nothing unless the particles have changed.
    void update(const Particles& particles);

    /// The ascending indices in flying() of all that are in a chunk, and of some that are far away.
    std::span<const std::uint32_t> near(Point chunk) const {
        const int bucket = bucketOf(chunk);
        return std::span(sorted_).subspan(starts_[bucket], starts_[bucket + 1] - starts_[bucket]);
    }

private:
    /// The side of the square of buckets, in chunks. The world wraps round onto it.
    static constexpr int kSide = 32;

    static int bucketOf(Point chunk) {
        return (chunk.y & (kSide - 1)) * kSide + (chunk.x & (kSide - 1));
    }

    std::array<std::uint32_t, kSide * kSide + 1> starts_{};
    std::vector<std::uint32_t> sorted_;
    std::optional<std::uint64_t> revision_;
};

}  // namespace scree
