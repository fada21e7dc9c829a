#include "stress/beams.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>

#include "base/assert.hpp"
#include "base/compiler.hpp"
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

    /// Those of `faces` that have at most kThickestBeam solid cells in a row, away from `side`.
    Bits thin(Bits faces, int y, Point side) const {
        Bits thick = faces;
        for (int depth = 1; depth <= stress_tuning::kThickestBeam && thick != 0; ++depth)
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

}  // namespace

void BeamFinder::find(Point chunk, Extent changed) {
    const ChunkMasks& own = masks_.get(chunk);
    if (own.any.solid == 0) return;
    const Surroundings around(masks_, chunk);
    const Rect origin = cellsOf(chunk);
    recycled::Vector<CellLoad> cellLoads;
    findCellLoads_(origin, cellLoads);
    for (const CellLoad& cellLoad : cellLoads) {
        if (!cells_.get(cellLoad.cell).terrain()) continue;
        trace(std::abs(cellLoad.down) >= std::abs(cellLoad.right) ? Axis::Shelf : Axis::Wall,
              cellLoad.cell);
    }
    if (changed.rows == 0 && !around.holdsLoose()) return;
    for (int y = 0; y < kChunkSide; ++y) {
        if (own.rows[y].solid == 0) continue;
        const Bits touched = hasBit(widen(changed.rows), y) ? widen(changed.columns) : 0;
        for (const Point side : {Point{0, -1}, Point{0, 1}, Point{-1, 0}, Point{1, 0}}) {
            const Bits loaded = around.shifted(&RowMasks::liquid, y, side, 1) |
                                around.shifted(&RowMasks::powder, y, side, 1);
            const Bits faces = own.rows[y].solid & ~around.shifted(&RowMasks::solid, y, side, 1);
            for (Bits found = around.thin(faces & (loaded | touched), y, side); found != 0;) {
                trace(side.x == 0 ? Axis::Shelf : Axis::Wall,
                      {origin.x + popLowest(found), origin.y + y});
            }
        }
    }
}

void BeamFinder::trace(Axis axis, Point cell) {
    auto& traced = traced_[static_cast<int>(axis)];
    if (traced.contains(cell) || cells_.limitsOf(cells_.get(cell)).strength < 0) return;
    const Point place = cellOf(axis, cell.x, cell.y);
    const std::optional<Section> start = sectionAt(axis, place.x, place.y);
    if (!start) return;

    Beam beam{axis, {*start}, {}, start->station};
    beam.clamped[0] = extend(beam, -1);
    std::ranges::reverse(beam.sections);
    beam.clamped[1] = extend(beam, 1);
    bool loaded = addCellLoads(beam);
    for (const Section& section : beam.sections) {
        traced.insert(cellOf(axis, section.station, section.first));
        traced.insert(cellOf(axis, section.station, section.end - 1));
        loaded = loaded || section.loaded;
    }
    // A beam with no clamped end was drawn floating, and has nothing to bend against.
    if (loaded && (beam.clamped[0] || beam.clamped[1])) beams_.push_back(std::move(beam));
}

/// Returns whether any body or character loads the beam.
bool BeamFinder::addCellLoads(Beam& beam) {
    Rect box;
    for (const Section& section : beam.sections) {
        const Point first = cellOf(beam.axis, section.station, section.first);
        const Point size = cellOf(beam.axis, 1, section.end - section.first);
        box = unite(box, {first.x, first.y, size.x, size.y});
    }
    recycled::Vector<CellLoad> cellLoads;
    findCellLoads_(box, cellLoads);
    bool any = false;
    for (const CellLoad& cellLoad : cellLoads) {
        const auto [station, across] = cellOf(beam.axis, cellLoad.cell.x, cellLoad.cell.y);
        Section& section = beam.sections[station - beam.sections.front().station];
        if (across < section.first || across >= section.end) continue;
        section.cellLoad += beam.axis == Axis::Shelf ? cellLoad.down : cellLoad.right;
        any = true;
    }
    return any;
}

SCREE_ALWAYS_INLINE inline Bits BeamFinder::solidRow(Point cell) {
    const Point chunk = chunkOf(cell);
    return recent_.get(chunk, [&] { return &masks_.get(chunk); })->rows[cell.y & kChunkLast].solid;
}

/// Counts the solid cells in a line from `across` on, but stops once past kThickestBeam.
int BeamFinder::solidCells(Axis axis, int station, int across, int direction) {
    int count = 0;
    while (count <= stress_tuning::kThickestBeam) {
        const Point cell = cellOf(axis, station, across + direction * count);
        const Bits row = solidRow(cell);
        const int x = cell.x & kChunkLast;
        if (!hasBit(row, x)) break;
        if (axis == Axis::Shelf) {
            ++count;
        } else {
            count += direction > 0 ? std::countr_one(row >> x)
                                   : std::countl_one(row << (kChunkLast - x));
        }
    }
    return count;
}

/// Returns nothing if the solid there is a support: too thick, with an unbreakable face, or lying
/// on powder.
std::optional<Section> BeamFinder::sectionAt(Axis axis, int station, int across) {
    const int first = across - solidCells(axis, station, across - 1, -1);
    const int end = across + solidCells(axis, station, across, 1);
    if (end - first > stress_tuning::kThickestBeam) return std::nullopt;
    const Limits& face = cells_.limitsOf(get(axis, station, first));
    const std::int64_t strength =
        std::min(face.strength, cells_.limitsOf(get(axis, station, end - 1)).strength);
    const Cell after = get(axis, station, end);
    if (strength < 0 || (axis == Axis::Shelf && after.kind() == kPowder)) return std::nullopt;
    const bool loaded = after.falls() || get(axis, station, first - 1).falls();
    return Section{station, first, end, face.weight, strength, loaded};
}

/// Appends sections up to the beam's end, and returns whether that end is clamped.
bool BeamFinder::extend(Beam& beam, int direction) {
    SCREE_ASSERT(!beam.sections.empty() && std::abs(direction) == 1);
    while ((beam.sections.back().station - beam.origin) * direction <
           stress_tuning::kLongestReach) {
        const Section last = beam.sections.back();
        const int station = last.station + direction;
        std::optional<Section> next;
        // Cells that touch at a corner are joined, as they are watertight.
        for (int across = last.first - 1; across <= last.end; ++across) {
            const Point cell = cellOf(beam.axis, station, across);
            if (!hasBit(solidRow(cell), cell.x & kChunkLast)) continue;
            // A fork is a joint of a frame, which is stiffer than either of its arms.
            if (next) return true;
            next = sectionAt(beam.axis, station, across);
            if (!next) return true;
            across = next->end;
        }
        if (!next) return false;
        beam.sections.push_back(*next);
        if (traced_[static_cast<int>(beam.axis)].contains(cellOf(beam.axis, station, next->first)))
            followTrunk(beam, direction);
    }
    return true;
}

/// The arms of a ragged beam all run into one trunk, which need be traced only once.
void BeamFinder::followTrunk(Beam& beam, int direction) const {
    const Section joint = beam.sections.back();
    for (const Beam& other :
         std::span(beams_).last(std::min(beams_.size(), stress_tuning::kRecentBeams))) {
        const auto count = std::ssize(other.sections);
        auto index = std::ptrdiff_t{joint.station} - other.sections.front().station;
        // Traced the other way, it may have passed what is a fork from this side.
        if (other.axis != beam.axis || index < 0 || index >= count ||
            (joint.station - other.origin) * direction < 0 ||
            other.sections[index].first != joint.first)
            continue;
        for (index += direction; index >= 0 && index < count; index += direction) {
            Section section = other.sections[index];
            if ((section.station - beam.origin) * direction > stress_tuning::kLongestReach) break;
            section.cellLoad = 0;
            beam.sections.push_back(section);
        }
        return;
    }
}

}  // namespace scree
