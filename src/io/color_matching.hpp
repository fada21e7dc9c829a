// What keyed pictures and masks share for matching pixels with keys.
#pragma once

#include <algorithm>
#include <cstdint>

#include "io/picture_stencil.hpp"

namespace scree {

/// Counts the keys that colours are compared with, so that no picture and palette take for ever.
class Comparisons {
public:
    explicit Comparisons(const Picture& picture)
        : left_((std::int64_t{1} << 28) + 128 * std::ssize(picture.pixels)) {}

    /// Returns false once there have been too many.
    bool spend(std::size_t keys) { return (left_ -= static_cast<std::int64_t>(keys)) >= 0; }
    static Error excess() {
        return {
            "has too many colours that are not exactly keys, for so many keys; paint it with "
            "hard edges"};
    }

private:
    std::int64_t left_;
};

/// The squared distance from a colour to the nearest blend of two others, by the law of cosines.
inline std::int64_t squaredDistanceToBlend(Color color, Color from, Color to) {
    const std::int64_t toFrom = squaredDistance(color, from);
    const std::int64_t toTo = squaredDistance(color, to);
    const std::int64_t span = squaredDistance(from, to);
    const std::int64_t twiceAlong = toFrom + span - toTo;
    if (twiceAlong <= 0 || twiceAlong >= 2 * span) return std::min(toFrom, toTo);
    return toFrom - twiceAlong * twiceAlong / (4 * span);
}

}  // namespace scree
