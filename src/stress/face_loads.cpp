#include "stress/face_loads.hpp"

#include <algorithm>

#include "stress/tuning.hpp"

namespace scree {
namespace {

/// The masks of a chunk and its four neighbours.
class Surroundings {
public:
    Surroundings(MaskCache& masks, Point chunk) {
        for (int step = -1; step <= 1; ++step) {
            across_[step + 1] = &masks.get({chunk.x + step, chunk.y});
            down_[step + 1] = &masks.get({chunk.x, chunk.y + step});
        }
    }

    /// One mask of the cells that lie `distance` cells to `side` of each cell of a row.
    Bits shifted(Bits RowMasks::*mask, int y, Point side, int distance) const {
        if (side.x == 0) {
            const int row = y + side.y * distance;
            return down_[(row >> kChunkShift) + 1]->rows[row & kChunkLast].*mask;
        }
        const Bits own = across_[1]->rows[y].*mask;
        const Bits next = across_[1 + side.x]->rows[y].*mask;
        return side.x > 0 ? own >> distance | next << (kChunkSide - distance)
                          : own << distance | next >> (kChunkSide - distance);
    }

    /// Those of `faces` that have at most kThickestMember solid cells in a row, away from `side`.
    Bits thin(Bits faces, int y, Point side) const {
        Bits thick = faces;
        for (int depth = 1; depth <= stress_tuning::kThickestMember && thick != 0; ++depth)
            thick &= shifted(&RowMasks::solid, y, {-side.x, -side.y}, depth);
        return faces & ~thick;
    }

    bool holdsLoose() const {
        const auto loose = [](const ChunkMasks* masks) {
            return (masks->any.liquid | masks->any.powder) != 0;
        };
        return std::ranges::any_of(across_, loose) || std::ranges::any_of(down_, loose);
    }

private:
    std::array<const ChunkMasks*, 3> across_{};
    std::array<const ChunkMasks*, 3> down_{};
};

/// Terrain from one face straight through to the other.
struct Chord {
    /// The cell outside its first face, or its second.
    Point beyond(int face) const { return first + cellOf(axis, face == 0 ? -1 : length, 0); }

    Axis axis;
    Point first;
    int length;
    Structure* structure;
};

/// Appends the chords that begin at a cell, if liquid or powder touches them.
void findChords(Structure& structure, Point cell, recycled::Vector<Chord>& chords) {
    TerrainMap& map = structure.map;
    for (const Axis axis : {Axis::X, Axis::Y}) {
        Chord chord{axis, cell, 1, &structure};
        if (map.isTerrain(chord.beyond(0))) continue;
        while (chord.length <= stress_tuning::kThickestMember && map.isTerrain(chord.beyond(1)))
            ++chord.length;
        const Point last = chord.beyond(1) - cellOf(axis, 1, 0);
        // What the ground backs, or lies on powder, passes the load straight on.
        if (chord.length > stress_tuning::kThickestMember || map.isGround(last) ||
            (axis == Axis::Y && map.cells.get(chord.beyond(1)).kind() == kPowder))
            continue;
        if (map.cells.get(chord.beyond(0)).falls() || map.cells.get(chord.beyond(1)).falls())
            chords.push_back(chord);
    }
}

/// The net load along a chord.
std::int64_t netLoad(const Chord& line, CellReader& cells, Loads& loads, const LiquidGauge& gauge) {
    // A light liquid would lie on a heavy one even without a crust between them.
    const Cell before = cells.get(line.beyond(0));
    const Cell after = cells.get(line.beyond(1));
    if (line.axis == Axis::Y && before.kind() == kLiquid && after.kind() == kLiquid &&
        before.rank < after.rank)
        return 0;

    std::int64_t net = 0;
    std::array<std::int64_t, 2> resistance{};
    for (const int face : {0, 1}) {
        const Point at = line.beyond(face);
        const Cell cell = face == 0 ? before : after;
        if (!cell.falls()) continue;
        std::int64_t pressure = 0;
        if (cell.kind() == kPowder) {
            pressure = loads.at(at);
            if (line.axis == Axis::X) {
                resistance[face] = pressure * (kPowderResistance - kPowderPush) / 10;
                pressure = pressure * kPowderPush / 10;
            }
        } else if (const std::optional<LiquidPressure> liquid = gauge.at(at)) {
            // A cell's pressure is that at its bottom, but this face is at its side or its top.
            const Load weight = liquid->weight;
            pressure = liquid->atBottom - (line.axis == Axis::X ? weight / 2 : face * weight);
            // Liquid with no way out cannot be pushed aside, so a crust rests on it.
            if (liquid->sealed) resistance[face] = kMaxLoad;
        } else if (cell.speed() == 0) {
            // The pressure in churning liquid is unknown, so it is taken to be enough.
            resistance[face] = kMaxLoad;
        }
        net += face == 0 ? pressure : -pressure;
    }
    return net - std::clamp(net, -resistance[0], resistance[1]);
}

}  // namespace

Board findLoadedFaces(MaskCache& masks, Point chunk) {
    Board found{};
    const ChunkMasks& own = masks.get(chunk);
    if (own.any.solid == 0) return found;
    const Surroundings around(masks, chunk);
    for (int y = 0; y < kChunkSide && around.holdsLoose(); ++y) {
        if (own.rows[y].solid == 0) continue;
        for (const Point side : kSidesUpFirst) {
            // Powder below is a support.
            const Bits loaded = around.shifted(&RowMasks::liquid, y, side, 1) |
                                (side.y > 0 ? 0 : around.shifted(&RowMasks::powder, y, side, 1));
            found[y] |= around.thin(own.rows[y].solid & loaded, y, side);
        }
    }
    return found;
}

BorneLoads addBorneLoads(std::span<Structure> structures, const LoadSources& sources, Loads& loads,
                         std::span<const CellLoad> blows) {
    BorneLoads borne;
    const auto add = [&](Structure& structure, Point cell, Vec2 force) {
        const int index = structure.blockAt(cell);
        if (index == kGroundBlock || force == Vec2{}) return;
        RigidBlock& block = structure.blocks[index];
        block.load.borne = block.load.borne + Wrench::at(centreOf(cell) - block.centre, force);
        borne[cell] += force;
    };
    recycled::Vector<Chord> chords;
    for (Structure& structure : structures) {
        Rect box;
        for (const RigidBlock& block : structure.blocks) {
            for (const Point cell : structure.rimOf(block)) {
                findChords(structure, cell, chords);
                box = unite(box, {cell.x, cell.y, 1, 1});
            }
        }
        recycled::Vector<CellLoad> found(blows.begin(), blows.end());
        sources.findCellLoads(box, found);
        // They come in no fixed order, but sums of whole numbers and halves are exact.
        for (const auto& [cell, right, down] : found)
            add(structure, cell, {1.0 * right, 1.0 * down});
    }
    recycled::Vector<Rect> wet;
    for (const Chord& chord : chords) {
        for (const Point cell : {chord.beyond(0), chord.beyond(1)}) {
            if (chord.structure->map.cells.get(cell).kind() == kLiquid)
                wet.push_back({cell.x, cell.y, 1, 1});
        }
    }
    sources.liquid.survey(wet);
    for (const Chord& chord : chords) {
        const auto net =
            static_cast<double>(netLoad(chord, chord.structure->map.cells, loads, sources.liquid));
        add(*chord.structure, chord.first, cornerOf(cellOf(chord.axis, 1, 0)) * net);
    }
    return borne;
}

}  // namespace scree
