#include "grid/cursor.hpp"

namespace scree {

CellReader::Found CellReader::find(Point chunk) const {
    Chunk* found = grid_.find(chunk);
    return {found, found != nullptr ? nullptr : grid_.view(chunk).cells};
}

TerrainBits CellReader::terrainRow(Point cell) {
    const Rect whole{cell.x & ~kChunkLast, cell.y, kChunkSide, 1};
    const Rect inside = intersect(whole, limits());
    if (area(inside) == 0) return {kAllBits, kAllBits};
    const Bits outside = ~bitRange(inside.x - whole.x, inside.x - whole.x + inside.width);
    const TerrainBits found = terrainBits(row(cell));
    return {found.terrain | outside, found.immovable | outside};
}

bool CellReader::holdsLoose(Rect cells, bool orGas) {
    bool found = false;
    forEachChunkIn(intersect(cells, limits()), [&](Point position, Rect part) {
        const Chunk* chunk = at(position).chunk;
        found = found || (chunk != nullptr && !chunk->allFixed() &&
                          scree::holdsLoose(chunk->cells(), part, orGas));
    });
    return found;
}

bool CellReader::holdsTerrain(Rect cells) {
    bool found = false;
    forEachChunkIn(cells, [&](Point position, Rect part) {
        const Rect whole = cellsOf(position);
        const Bits columns = bitRange(part.x, part.x + part.width);
        for (int y = part.y; y < part.y + part.height && !found; ++y)
            found = (terrainRow({whole.x, whole.y + y}).terrain & columns) != 0;
    });
    return found;
}

bool CellReader::mayHoldHeat(Rect cells) {
    bool found = false;
    forEachChunkIn(cells, [&](Point position, Rect /*part*/) {
        const Chunk* chunk = at(position).chunk;
        found = found || (chunk != nullptr && chunk->heat() != nullptr);
    });
    return found;
}

void CellEditor::put(Point cell, Matter matter) {
    const Site at = site(cell);
    at.chunk->set(at.x, at.y, matter.cell, matter.heat);
}

Matter CellEditor::take(Point cell) {
    const Site at = site(cell);
    const Matter taken{at.get(), at.heat()};
    at.chunk->set(at.x, at.y, materials()[kEmpty].cell, 0);
    return taken;
}

void CellEditor::turn(Point cell, MaterialId into) {
    const Site at = site(cell);
    const Temperature temperature = materials().temperature(at.get().id(), at.heat());
    at.chunk->set(at.x, at.y, materials().cell(into, placedShade(at.x, at.y)),
                  materials().heatAt(into, temperature));
}

}  // namespace scree
