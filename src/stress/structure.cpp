#include "stress/structure.hpp"

#include <algorithm>

#include "base/disjoint_sets.hpp"
#include "stress/tuning.hpp"

namespace scree {
namespace {

constexpr int kBlockSide = 8;
constexpr Bits kTileRow = 0xff;
/// A strip one cell wide, for each unit of its stiffness along its length.
constexpr double kCellTurning = 1.0 / 12;

}  // namespace

Structure::Structure(TerrainMap& terrain, Point seed)
    : map(terrain), origin(seed), firstOwner_(terrain.blockCount) {
    claim(seed, {}, 0);
    // The list grows as it is walked.
    for (std::size_t index = 0;
         index < touches_.size() && std::ssize(blocks) < stress_tuning::kMostBlocks;) {
        const Touch touch = touches_[index++];
        const Point cell = touch.cell + touch.side;
        if (map.ownerOf(cell) == TerrainMap::kUnowned && !map.isGround(cell))
            claim(cell, touch.side, blocks[touch.block].backed);
    }
    map.blockCount += static_cast<int>(blocks.size());

    recycled::Vector<Bond> bonds;
    bonds.reserve(touches_.size());
    for (const Touch& touch : touches_) addBond(touch, bonds);
    std::ranges::sort(bonds);
    for (auto first = bonds.begin(), end = first; first != bonds.end(); first = end) {
        end = std::adjacent_find(first, bonds.end(), [](const Bond& a, const Bond& b) {
            return a.axis != b.axis || a.station != b.station || b.across > a.across + 1;
        });
        end += end != bonds.end() ? 1 : 0;
        addNeck({first, end});
    }

    const auto grounds = [](const BlockSpring& spring) {
        return std::min(spring.blocks[0], spring.blocks[1]) == kGroundBlock;
    };
    if (!supports_.empty() || std::ranges::any_of(springs_, grounds)) return;
    // It was drawn floating, so whatever cannot break is its ground.
    for (int block = 0; block < std::ssize(blocks); ++block) {
        if (!blocks[block].thick && !blocks[block].unbreakable) continue;
        for (const Point cell : rimOf(blocks[block])) addSupport(block, centreOf(cell));
    }
}

int Structure::blockAt(Point cell) const {
    const int block = map.ownerOf(cell) - firstOwner_;
    return block >= 0 && block < std::ssize(blocks) ? block : kGroundBlock;
}

bool Structure::liesOnPowder(Point cell) const {
    const Cell below = map.cells.get({cell.x, cell.y + 1});
    return below.kind() == kPowder && below.resting();
}

void Structure::appendFootings(recycled::Vector<Point>& footings) const {
    for (const Touch& touch : touches_) {
        Point cell = touch.cell + touch.side;
        if (!map.isGround(cell)) continue;
        // What is seated stands on bedrock.
        while (!map.isBedrock(cell)) ++cell.y;
        footings.push_back(cell);
    }
    for (const Point cell : rim_) {
        if (liesOnPowder(cell)) footings.push_back(cell);
    }
}

void Structure::claim(Point cell, Point step, int backedBefore) {
    if (!map.isThick(cell)) return claimTile(cell, step, backedBefore);
    if (++masses_ <= stress_tuning::kMostMasses) claimMass(cell);
}

void Structure::claimTile(Point cell, Point step, int backedBefore) {
    const Point corner{cell.x & -kBlockSide, cell.y & -kBlockSide};
    const Bits columns = kTileRow << (corner.x & kChunkLast);
    std::array<Bits, kBlockSide> open{};
    for (int y = 0; y < kBlockSide; ++y) open[y] = map.thinRow({corner.x, corner.y + y}) & columns;
    std::array<Bits, kBlockSide> rows{};
    rows[cell.y - corner.y] = bit(cell.x & kChunkLast);
    for (auto before = decltype(rows){}; rows != before;) {
        before = rows;
        for (int y = 0; y < kBlockSide; ++y) {
            const Bits near =
                rows[std::max(y - 1, 0)] | rows[y] | rows[std::min(y + 1, kBlockSide - 1)];
            rows[y] = spreadInRow(widen(near), open[y]);
        }
    }
    Bits seeds = 0;
    for (int y = 0; y < kBlockSide; ++y) seeds |= map.seedRow({corner.x, corner.y + y}) & rows[y];
    // Otherwise it would creep along the whole of a rough wall.
    const int backed =
        seeds == 0 && !blocks.empty() && isBacked(corner, step, rows) ? backedBefore + 1 : 0;
    if (backed > stress_tuning::kMostBacked) return;

    const Rect tile{corner.x, corner.y, kBlockSide, kBlockSide};
    blocks.push_back(
        {.centre = middleOf(tile), .box = tile, .backed = backed, .firstRim = rim_.size()});
    for (int y = 0; y < kBlockSide; ++y) {
        addCells({corner.x & ~kChunkLast, corner.y + y},
                 {y > 0 ? rows[y - 1] : 0, rows[y], y + 1 < kBlockSide ? rows[y + 1] : 0});
    }
}

void Structure::claimMass(Point cell) {
    const Mass mass = map.massAt(cell);
    blocks.push_back({.centre = centreOf(cell), .thick = true, .firstRim = rim_.size()});
    const auto rowAt = [&](Point chunk, int y) {
        const auto found = mass.find({chunk.x, chunk.y + (y >> kChunkShift)});
        return found != mass.end() ? found->second[y & kChunkLast] : 0;
    };
    for (const auto& [chunk, rows] : mass) {
        const Rect whole = cellsOf(chunk);
        for (int y = 0; y < kChunkSide; ++y) {
            addCells({whole.x, whole.y + y},
                     {y > 0 ? rows[y - 1] : rowAt(chunk, -1), rows[y],
                      y < kChunkLast ? rows[y + 1] : rowAt(chunk, kChunkSide)});
        }
    }
}

/// Whether terrain leads straight from a tile's block to ground nearby, across the `step` that
/// reached it.
bool Structure::isBacked(Point corner, Point step, const std::array<Bits, kBlockSide>& rows) {
    const auto row =
        std::ranges::max_element(rows, {}, [](Bits each) { return std::popcount(each); });
    const int x = (std::countr_zero(*row) + kChunkLast - std::countl_zero(*row)) / 2;
    const Point start{(corner.x & ~kChunkLast) + x,
                      corner.y + static_cast<int>(row - rows.begin())};
    return std::ranges::any_of(kSidesUpFirst, [&](Point side) {
        if (side.x * step.y == side.y * step.x) return false;
        Point cell = start;
        for (int depth = 0; depth <= stress_tuning::kThickestMember && map.isTerrain(cell);
             ++depth) {
            if (map.isGround(cell) || (side.y > 0 && liesOnPowder(cell))) return true;
            cell = cell + side;
        }
        return false;
    });
}

void Structure::addTouches(Point first, const std::array<Bits, 3>& own) {
    const int block = static_cast<int>(blocks.size()) - 1;
    // By row and column: what lies to that side of each cell.
    std::array<std::array<Bits, 3>, 3> terrain{};
    for (int y = 0; y < 3; ++y) {
        const int row = first.y + y - 1;
        const Bits middle = map.terrainRow({first.x, row});
        const Bits left = hasBit(own[1], 0) ? map.terrainRow({first.x - 1, row}) : 0;
        const Bits right =
            hasBit(own[1], kChunkLast) ? map.terrainRow({first.x + kChunkSide, row}) : 0;
        terrain[y] = {middle << 1 | left >> kChunkLast, middle, middle >> 1 | right << kChunkLast};
    }
    for (const Point side : kAround) {
        const Bits row = own[side.y + 1];
        const Bits same = side.x == 0 ? row : side.x < 0 ? row << 1 : row >> 1;
        Bits touching = own[1] & terrain[side.y + 1][side.x + 1] & ~same;
        // Cells that touch only at a corner are joined, as they are watertight.
        if (side.x != 0 && side.y != 0)
            touching &= ~terrain[1][side.x + 1] & ~terrain[side.y + 1][1];
        while (touching != 0)
            touches_.push_back({block, first + Point{popLowest(touching), 0}, side});
    }
    for (Bits bare = own[1] & ~(terrain[0][1] & terrain[2][1] & terrain[1][0] & terrain[1][2]);
         bare != 0;) {
        const int x = popLowest(bare);
        const Point cell = rim_.emplace_back(first + Point{x, 0});
        if (!hasBit(terrain[2][1], x) && liesOnPowder(cell))
            addSupport(block, centreOf(cell) + Vec2{0, 0.5});
    }
    blocks.back().endRim = rim_.size();
}

void Structure::addCells(Point first, const std::array<Bits, 3>& own) {
    const Bits row = own[1];
    if (row == 0) return;
    addTouches(first, own);
    RigidBlock& block = blocks.back();
    map.setOwner(first, row, firstOwner_ + static_cast<int>(blocks.size()) - 1);
    const CellRow& cells = map.cells.row(first);
    std::int64_t weight = 0;
    std::int64_t lever = 0;
    for (Bits left = row; left != 0;) {
        const int x = popLowest(left);

        // A cell that a cut has taken weighs nothing.
        if (!cells.get(x).terrain()) continue;
        const Limits& limits = map.cells.limitsOf(cells.get(x));
        weight += limits.weight;
        lever += std::int64_t{limits.weight} * x;
        block.unbreakable |= limits.strength < 0;
        if (limits.strength >= 0) block.weakest = std::min(block.weakest, limits.strength);
    }
    block.load.own = block.load.own +
                     Wrench::at(centreOf(first) - block.centre, {0, static_cast<double>(weight)}) +
                     Wrench{{}, static_cast<double>(lever)};
}

void Structure::addSupport(int block, Vec2 at) {
    supports_.push_back({{block, kGroundBlock}, {at - blocks[block].centre, {}}, kCellTurning});
}

void Structure::addBond(const Touch& touch, recycled::Vector<Bond>& bonds) {
    const auto [block, cell, side] = touch;
    const Point next = cell + side;
    const int other = blockAt(next);
    if (other >= block) return;
    const bool sameColumn = (cell.x & -kBlockSide) == (next.x & -kBlockSide);
    const Axis axis = side.x == 0 || (side.y != 0 && sameColumn) ? Axis::Y : Axis::X;
    const auto [station, across] = cellOf(axis, cell.x, cell.y);
    const bool forwards = cellOf(axis, side.x, side.y).x > 0;
    // Where the structure was cut off, it is taken to be fixed.
    const bool trusted = blocks[block].backed <= stress_tuning::kMostBackedJudged &&
                         (other != kGroundBlock || map.isGround(next));
    bonds.push_back({axis, station + (forwards ? 1 : 0), across,
                     forwards ? std::array{block, other} : std::array{other, block}, trusted});
}

/// Whether a member ends against the ground here. Such an end gives enough that a bridge is simply
/// supported, yet it holds a cantilever, which has nothing else.
bool Structure::isPin(const Neck& neck, std::span<const Bond> bonds) {
    const int outwards = bonds[0].blocks[0] == kGroundBlock ? 1 : 0;
    if (!neck.judged || std::ranges::any_of(bonds, [&](const Bond& bond) {
            return bond.blocks[1 - outwards] != kGroundBlock;
        }))
        return false;
    for (int depth = 0; depth < neck.end - neck.first; ++depth) {
        const int station = outwards == 1 ? neck.station + depth : neck.station - 1 - depth;
        if (!map.isTerrain(cellOf(neck.axis, station, (neck.first + neck.end) / 2))) return false;
    }
    return true;
}

void Structure::addNeck(std::span<const Bond> bonds) {
    Neck neck{bonds[0].axis,
              bonds[0].station,
              bonds[0].across,
              bonds.back().across + 1,
              static_cast<int>(springs_.size()),
              static_cast<int>(bonds.size())};
    const auto goesOn = [&](int across) {
        return map.isTerrain(cellOf(neck.axis, neck.station - 1, across)) &&
               map.isTerrain(cellOf(neck.axis, neck.station, across));
    };
    const int thickness = neck.end - neck.first;
    neck.judged = thickness <= stress_tuning::kThickestSection &&
                  std::ranges::all_of(bonds, &Bond::trusted) && !goesOn(neck.first - 1) &&
                  !goesOn(neck.end);
    const bool pin = isPin(neck, bonds);
    // It lies in the middle of the ground's first cell.
    const Vec2 pivot = neck.middle() + cornerOf(cellOf(neck.axis, 1, 0)) *
                                           (bonds[0].blocks[0] == kGroundBlock ? -0.5 : 0.5);
    for (const Bond& bond : bonds) {
        const Vec2 at =
            pin ? pivot : Neck{neck.axis, neck.station, bond.across, bond.across + 1}.middle();
        BlockSpring spring{bond.blocks,
                           {},
                           pin ? kCellTurning * thickness * thickness * stress_tuning::kPinStiffness
                               : kCellTurning};
        for (const int end : {0, 1}) {
            if (bond.blocks[end] == kGroundBlock) continue;
            spring.arms[end] = at - blocks[bond.blocks[end]].centre;
            neck.weakest = std::min(neck.weakest, blocks[bond.blocks[end]].weakest);
        }
        springs_.push_back(spring);
    }
    necks.push_back(neck);
}

bool Structure::isHeld(const Neck& neck) const {
    const auto [before, after] = springs_[neck.firstSpring].blocks;
    return !neck.broken && held[std::max(before, after)];
}

void Structure::solve() {
    recycled::Vector<BlockSpring> whole = supports_;
    for (const Neck& neck : necks) {
        const auto own = springs_.begin() + neck.firstSpring;
        if (!neck.broken) whole.insert(whole.end(), own, own + neck.springCount);
    }
    DisjointSets pieces;
    pieces.reset(blocks.size() + 1);
    for (const BlockSpring& spring : whole)
        pieces.join(spring.blocks[0] - kGroundBlock, spring.blocks[1] - kGroundBlock);
    held.resize(blocks.size());
    recycled::Vector<Loading> shifts(blocks.size());
    for (std::size_t block = 0; block < blocks.size(); ++block) {
        held[block] = pieces.find(block - kGroundBlock) == 0;
        shifts[block] = blocks[block].load;
    }
    std::erase_if(whole, [&](const BlockSpring& spring) {
        return !held[std::max(spring.blocks[0], spring.blocks[1])];
    });
    solveStatics(whole, shifts);

    forces.assign(necks.size(), {});
    for (std::size_t index = 0; const Neck& neck : necks) {
        Loading& sum = forces[index++];
        if (!neck.judged || !isHeld(neck)) continue;
        for (const BlockSpring& spring :
             std::span(springs_).subspan(neck.firstSpring, neck.springCount)) {
            const int end = spring.blocks[0] != kGroundBlock ? 0 : 1;
            const Vec2 arm = blocks[spring.blocks[end]].centre - neck.middle() + spring.arms[end];
            const Loading pull = spring.pull(shifts);
            sum = sum + pull +
                  Loading{{{}, cross(arm, pull.own.force)}, {{}, cross(arm, pull.borne.force)}};
        }
    }
}

}  // namespace scree
