// Which biome lies where.
#pragma once

#include <cstdint>

#include <scree/types.hpp>

#include "streaming/cave/noise.hpp"

namespace scree::cave {

enum class Biome : std::uint8_t { Mine, Lush, Desert, Frost, Volcanic };

struct Climate {
    int warmth = 0;
    int damp = 0;

    Biome biome() const {
        if (warmth < -270) return Biome::Frost;
        if (warmth > 270) return Biome::Volcanic;
        if (damp < -170) return Biome::Desert;
        return damp > 40 ? Biome::Lush : Biome::Mine;
    }
};

inline Climate climateAt(std::uint64_t seed, Point cell) {
    return {noise(seed, Topic::Warmth, cell.x + 700, cell.y + 1300, 11),
            noise(seed, Topic::Damp, cell.x, cell.y, 11)};
}

}  // namespace scree::cave
