#include "pressure/beams.hpp"

#include <algorithm>
#include <cstdlib>

namespace scree {
namespace {

/// Anything thicker is ground: it never bends, and it holds the beams that run into it.
constexpr int kThickest = 32;
/// A beam counts as held this far from where it was found.
constexpr int kLongestReach = 1024;

/// A cell of head throws rubble up to one cell, but no farther than this.
constexpr int kLongestThrow = 48;
/// In 1/16 cell a tick, downwards: out of the flood's way.
constexpr std::uint8_t kRubbleSpeed = 40;

/// A pile pushes sideways with this many tenths of its load, and can resist with this many.
constexpr int kPowderPush = 4;
constexpr int kPowderResistance = 30;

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

    /// Those of `faces` that have at most kThickest solid cells in a row, away from `side`.
    Bits thin(Bits faces, int y, Point side) const {
        Bits thick = faces;
        for (int depth = 1; depth <= kThickest && thick != 0; ++depth) {
            thick &= shifted(&RowMasks::solid, y, {-side.x, -side.y}, depth);
        }
        return faces & ~thick;
    }

private:
    std::array<const ChunkMasks*, 3> across_{};
    std::array<const ChunkMasks*, 3> down_{};
};

/// The bending moment at each section, in Load × cells, under a push on each.
std::vector<std::int64_t> moments(std::vector<std::int64_t> pushes, std::array<bool, 2> held) {
    if (!held[1]) std::ranges::reverse(pushes);
    // As a cantilever that is held after its last section; each is taken at its far side.
    const bool bridges = held[0] && held[1];
    std::vector<std::int64_t> result;
    std::int64_t shear = 0;
    std::int64_t moment = 0;
    for (const std::int64_t push : pushes) {
        moment += shear;
        shear += push;
        result.push_back(bridges ? moment : moment + shear / 2);
    }
    if (bridges) {
        // The first support pushes back just enough to leave no moment at the second.
        const auto span = static_cast<std::int64_t>(pushes.size()) + 1;
        const std::int64_t reaction = (moment + shear) / span;
        for (std::size_t index = 0; index < result.size(); ++index) {
            result[index] = reaction * static_cast<std::int64_t>(index + 1) - result[index];
        }
    }
    if (!held[1]) std::ranges::reverse(result);
    return result;
}

}  // namespace

void Beams::find(Point chunk, Extent changed) {
    const ChunkMasks& own = masks_.get(chunk);
    if (own.any.solid == 0) return;
    const Surroundings around(masks_, chunk);
    const Rect origin = cellsOf(chunk);
    for (int y = 0; y < kChunkSide; ++y) {
        if (own.rows[y].solid == 0) continue;
        const Bits touched = hasBit(widen(changed.rows), y) ? widen(changed.columns) : 0;
        for (const Point side : {Point{0, -1}, Point{0, 1}, Point{-1, 0}, Point{1, 0}}) {
            const Bits pressed = around.shifted(&RowMasks::liquid, y, side, 1) |
                                 around.shifted(&RowMasks::powder, y, side, 1);
            const Bits faces = own.rows[y].solid & ~around.shifted(&RowMasks::solid, y, side, 1);
            for (Bits found = around.thin(faces & (pressed | touched), y, side); found != 0;) {
                trace(side.x == 0 ? Axis::Shelf : Axis::Wall,
                      {origin.x + popLowest(found), origin.y + y});
            }
        }
    }
}

void Beams::trace(Axis axis, Point cell) {
    auto& traced = traced_[static_cast<int>(axis)];
    if (traced.contains(cell) || limitsOf(cells_.get(cell)).strength < 0) return;
    const Point place = cellOf(axis, cell.x, cell.y);
    const std::optional<Section> start = sectionAt(axis, place.x, place.y);
    if (!start) return;

    Beam beam{axis, {*start}};
    beam.held[0] = extend(beam, -1);
    std::ranges::reverse(beam.sections);
    beam.held[1] = extend(beam, 1);
    bool pressed = false;
    for (const Section& section : beam.sections) {
        traced.insert(cellOf(axis, section.station, section.first));
        traced.insert(cellOf(axis, section.station, section.end - 1));
        pressed = pressed || get(axis, section.station, section.first - 1).falls() ||
                  get(axis, section.station, section.end).falls();
    }
    // What was drawn floating has nothing to bend against.
    if (pressed && (beam.held[0] || beam.held[1])) beams_.push_back(std::move(beam));
}

/// How many solid cells lie in a row from `across` on, or any number over kThickest.
int Beams::solidCells(Axis axis, int station, int across, int direction) {
    int count = 0;
    while (count <= kThickest) {
        const Point cell = cellOf(axis, station, across + direction * count);
        const Point chunk = chunkOf(cell);
        const Bits row =
            recent_.get(chunk, [&] { return &masks_.get(chunk); })->rows[cell.y & kChunkLast].solid;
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

/// None if the solid there is a support: thick, faced with the unbreakable, or lying on powder.
std::optional<Beams::Section> Beams::sectionAt(Axis axis, int station, int across) {
    const Section section{station, across - solidCells(axis, station, across - 1, -1),
                          across + solidCells(axis, station, across, 1)};
    if (section.end - section.first > kThickest ||
        limitsOf(get(axis, station, section.first)).strength < 0 ||
        limitsOf(get(axis, station, section.end - 1)).strength < 0) {
        return std::nullopt;
    }
    if (axis == Axis::Shelf && get(axis, station, section.end).kind() == kPowder)
        return std::nullopt;
    return section;
}

/// Appends sections up to the beam's end, and returns whether that end is held.
bool Beams::extend(Beam& beam, int direction) {
    for (int reach = 0; reach < kLongestReach; ++reach) {
        const Section last = beam.sections.back();
        const int station = last.station + direction;
        std::optional<Section> next;
        // Cells that touch at a corner are joined, as they are watertight.
        for (int across = last.first - 1; across <= last.end; ++across) {
            if (!get(beam.axis, station, across).solid()) continue;
            // A fork is a joint of a frame, which is stiffer than either of its arms.
            if (next) return true;
            next = sectionAt(beam.axis, station, across);
            if (!next) return true;
            across = next->end;
        }
        if (!next) return false;
        beam.sections.push_back(*next);
    }
    return true;
}

void Beams::judge(LiquidRuns& runs) {
    runs.begin();
    for (const Beam& beam : beams_) {
        for (const Section& section : beam.sections) {
            for (const int across : {section.first - 1, section.end}) {
                const Point cell = cellOf(beam.axis, section.station, across);
                if (cells_.get(cell).kind() == kLiquid) runs.flood({cell.x, cell.y, 1, 1});
            }
        }
    }
    runs.finish();
    runs.findHeads();
    for (const Beam& beam : beams_) judge(beam, runs);
}

/// The net pressure on a section, towards its end.
std::int64_t Beams::push(const Beam& beam, const Section& section, const LiquidRuns& runs) {
    // A light liquid would lie on a heavy one even without a crust between them.
    const Cell before = get(beam.axis, section.station, section.first - 1);
    const Cell after = get(beam.axis, section.station, section.end);
    if (beam.axis == Axis::Shelf && before.kind() == kLiquid && after.kind() == kLiquid &&
        before.rank < after.rank)
        return 0;

    std::int64_t net = 0;
    std::array<std::int64_t, 2> resistance{};
    for (const int face : {0, 1}) {
        const Point at =
            cellOf(beam.axis, section.station, face == 0 ? section.first - 1 : section.end);
        const Cell cell = face == 0 ? before : after;
        if (!cell.falls()) continue;
        std::int64_t pressure = 0;
        if (cell.kind() == kPowder) {
            pressure = loads_.at(at);
            if (beam.axis == Axis::Wall) {
                resistance[face] = pressure * (kPowderResistance - kPowderPush) / 10;
                pressure = pressure * kPowderPush / 10;
            }
        } else if (const int run = findSpan(runs.spans, at.x, at.y); run != kNone) {
            // A cell's pressure is that at its bottom, but this face is at its side or its top.
            const Load weight = runs.runs[run].weight;
            pressure =
                runs.pressureIn(run, at.y) - (beam.axis == Axis::Wall ? weight / 2 : face * weight);
            // Liquid with no way out cannot be pushed aside, so a crust rests on it.
            if (runs.runs[run].sealed) resistance[face] = kMaxLoad;
        } else if (cell.speed() == 0) {
            // The pressure in churning liquid is unknown, so it is taken to be enough.
            resistance[face] = kMaxLoad;
        }
        net += face == 0 ? pressure : -pressure;
    }
    return net - std::clamp(net, -resistance[0], resistance[1]);
}

bool Beams::fails(const Beam& beam, const Section& section, std::int64_t moment,
                  std::int64_t ownMoment) {
    const auto strengthAt = [&](int across) {
        return limitsOf(get(beam.axis, section.station, across)).strength;
    };
    const std::int64_t thickness = section.end - section.first;
    const auto exceeds = [&](std::int64_t strength) {
        const std::int64_t capacity = strength * thickness * thickness;
        // Its own weight takes at most half of what a beam can bear, so a level stands as drawn.
        return std::abs(moment + std::min(ownMoment, capacity / 2)) > capacity;
    };
    if (!exceeds(std::min(strengthAt(section.first), strengthAt(section.end - 1)))) return false;
    std::int64_t sum = 0;
    for (int across = section.first; across < section.end; ++across) {
        if (strengthAt(across) < 0) return false;
        sum += strengthAt(across);
    }
    return exceeds(sum / thickness);
}

void Beams::judge(const Beam& beam, const LiquidRuns& runs) {
    std::vector<std::int64_t> pushes;
    std::vector<std::int64_t> weights;
    for (const Section& section : beam.sections) {
        pushes.push_back(push(beam, section, runs));
        const std::int64_t weight = limitsOf(get(beam.axis, section.station, section.first)).weight;
        weights.push_back(beam.axis == Axis::Shelf ? weight * (section.end - section.first) : 0);
    }
    const std::vector<std::int64_t> bending = moments(pushes, beam.held);
    const std::vector<std::int64_t> sagging = moments(std::move(weights), beam.held);
    // All that is left without a support goes: out to a free end, or a bridge's whole span.
    std::size_t first = beam.sections.size();
    std::size_t end = 0;
    for (std::size_t index = 0; index < beam.sections.size(); ++index) {
        if (!fails(beam, beam.sections[index], bending[index], sagging[index])) continue;
        first = std::min(first, beam.held[1] ? 0 : index);
        end = beam.held[0] ? beam.sections.size() : index + 1;
    }
    const std::int64_t hardest =
        std::ranges::max(pushes, {}, [](std::int64_t each) { return std::abs(each); });
    const auto throwX = static_cast<int>(
        beam.axis == Axis::Wall
            ? std::clamp<std::int64_t>(hardest / kWaterWeight, -kLongestThrow, kLongestThrow)
            : 0);
    for (std::size_t index = first; index < end; ++index) {
        const Section& section = beam.sections[index];
        for (int across = section.first; across < section.end; ++across) {
            const Point cell = cellOf(beam.axis, section.station, across);
            if (limitsOf(cells_.get(cell)).strength >= 0) broken_.push_back({cell, throwX});
        }
    }
}

void Beams::apply(const Dice& dice) {
    // A cell can belong to a shelf and to a wall, but breaks once.
    std::ranges::stable_sort(broken_, TopDown(), &Fragment::cell);
    const auto same = [](const Fragment& a, const Fragment& b) { return a.cell == b.cell; };
    broken_.erase(std::unique(broken_.begin(), broken_.end(), same), broken_.end());
    for (const Fragment& fragment : broken_) {
        const Limits& limits = limitsOf(cells_.get(fragment.cell));
        if (limits.strength >= 0) cells_.turn(fragment.cell, limits.breaksInto);
    }
    for (const Fragment& fragment : broken_) scatter(fragment, dice.at(fragment.cell));
}

/// Rubble left in place would go on holding the water back while it slumped.
void Beams::scatter(const Fragment& fragment, Rolls rolls) {
    if (fragment.throwX == 0 || !cells_.get(fragment.cell).falls()) return;
    const int side = fragment.throwX > 0 ? 1 : -1;
    const auto distance = static_cast<int>(rolls.below(std::abs(fragment.throwX))) + 1;
    std::optional<Point> landing;
    for (int step = 1; step <= kThickest + distance && !(landing && step > distance); ++step) {
        const Point at{fragment.cell.x + side * step, fragment.cell.y};
        if (cells_.get(at).solid()) break;
        if (cells_.get(at).airy()) landing = at;
    }
    if (!landing) return;
    cells_.exchange(fragment.cell, *landing);
    cells_.site(*landing).setMotion(kRubbleSpeed);
}

}  // namespace scree
