// Writes shapes into the grid, clipped to its limits. The caller must then spread the wake.
#pragma once

#include <map>

#include <scree/world.hpp>

#include "grid/grid.hpp"
#include "grid/wake.hpp"

namespace scree {

Rect boundsOf(const Rect& rect);
Rect boundsOf(const Disc& disc);
Rect boundsOf(const Line& line);
Rect boundsOf(const Stencil& stencil);

Rect boundsOf(const Shape& shape);

/// What a shape puts in a cell, or Stencil::kKeep. `material` fills all but a Stencil.
MaterialId paintedAt(const Shape& shape, MaterialId material, Point cell);

/// The temperature that a stencil gives one of its entries, or else `usual`.
inline std::optional<double> temperatureAt(const Stencil& stencil, std::size_t index,
                                           std::optional<double> usual = {}) {
    const bool given =
        !stencil.temperatures.empty() && stencil.temperatures[index] != Stencil::kUsualTemperature;
    return given ? std::optional<double>(stencil.temperatures[index]) : usual;
}

/// False only if the shape has no cell in a rectangle.
bool mayCover(const Shape& shape, Rect cells);

inline bool covers(const Shape& shape, Point cell) {
    return paintedAt(shape, kEmpty, cell) != Stencil::kKeep;
}

/// Calls `visit(cell)` for each cell of a shape, inside the world and not frozen, for which
/// `wanted` holds. `visit` may change that cell.
template <class Wanted, class Visit>
void forEachCellOf(const Shape& shape, const Grid& grid, const Wanted& wanted, const Visit& visit) {
    forEachChunkIn(intersect(boundsOf(shape), grid.limits()), [&](Point position, Rect part) {
        if (grid.frozen(position)) return;
        const Rect whole = cellsOf(position);
        const Chunk* chunk = grid.find(position);
        const bool uniform = chunk == nullptr || chunk->shared();
        // A uniform block is never freed, but a write may free a chunk's own, so only one is kept.
        const CellBlock* fill = uniform ? grid.view(position).cells : nullptr;
        if (!mayCover(shape, whole) || (uniform && !wanted(fill->rows[0].get(0)))) return;
        for (int y = part.y; y < part.y + part.height; ++y) {
            for (int x = part.x; x < part.x + part.width; ++x) {
                const Point cell{whole.x + x, whole.y + y};
                const Cell found = uniform ? fill->rows[y].get(x) : chunk->get(x, y);
                if (wanted(found) && covers(shape, cell)) visit(cell);
            }
        }
    });
}

std::vector<Amount> toAmounts(const std::map<MaterialId, std::uint64_t>& cells);

/// Whether `list` holds `material`. An empty list allows every material.
inline bool allows(const std::vector<MaterialId>& list, MaterialId material) {
    return list.empty() || std::ranges::find(list, material) != list.end();
}

struct Painted {
    std::uint64_t cells = 0;  ///< See Placed::cells.
    bool any = false;         ///< False only if nothing at all has changed.
};

/// `def` must be valid.
Painted paint(Grid& grid, AwakeList& awake, const PlaceDef& def);

}  // namespace scree
