// Tells a cache whether the cells of several chunks are still those that it saw.
#pragma once

#include <bit>
#include <cstdint>

#include "base/mix.hpp"
#include "grid/grid.hpp"

namespace scree {

/// A hash that changes with any cell of a rectangle of chunks. It means nothing to another grid,
/// and no result may depend on its value. A parallel pass must not ask for it.
inline std::uint64_t fingerprintOf(const Grid& grid, Rect chunks) {
    std::uint64_t print = 0;
    for (int y = chunks.y; y < chunks.y + chunks.height; ++y) {
        for (int x = chunks.x; x < chunks.x + chunks.width; ++x) {
            const Chunk* chunk = grid.find({x, y});
            // A chunk that the grid does not keep is a uniform block, whose address is fixed.
            const std::uint64_t own =
                chunk != nullptr
                    ? chunk->revision()
                    : ~std::uint64_t{std::bit_cast<std::uintptr_t>(grid.view({x, y}).cells)};
            print = mix64(print + kGolden64) ^ own;
        }
    }
    return print;
}

}  // namespace scree
