#include "flow/interior.hpp"

#include <cmath>
#include <span>

#include "base/disjoint_sets.hpp"
#include "base/mix.hpp"
#include "flow/tuning.hpp"

namespace scree::flow {
namespace {

constexpr int kLastTile = kTilesPerSide - 1;

Point columnAndRow(int tile) {
    return {tile & kLastTile, tile >> 4};
}

void compareTiles(Patch& patch) {
    if (patch.firstUnknown == 0) return;
    const Nodes& nodes = patch.nodes;
    const auto like = [&](Side side) {
        const auto plain = beside(patch, side, [](Patch& each) { return each.nodes.plain.data(); });
        const auto life = beside(patch, side, [](Patch& each) { return each.nodes.life.data(); });
        return patch.awake & NodeSet::where(kTilesPerChunk, [&](int tile) {
                   return (plain[tile] == nodes.plain[tile]) & (plain[tile] != 0) &
                          (life[tile] != 0);
               });
    };
    patch.likeRight = like(kRight);
    patch.likeBelow = like(kDown);
}

void chooseInterior(Patch& patch, float gravity, const PlaneKernels& kernels) {
    if (patch.likeRight.empty()) return;
    const TileMap right(patch, &Patch::likeRight);
    const TileMap below(patch, &Patch::likeBelow);
    // The tiles that are like all eight round them.
    TileMap even;
    for (std::size_t y = 1; y + 1 < even.rows.size(); ++y) {
        const std::uint32_t pairs = right.rows[y - 1] & right.rows[y] & right.rows[y + 1];
        even.rows[y] = pairs & pairs << 1 & below.rows[y - 1] & below.rows[y];
    }
    if (even.own().empty()) return;
    Reach reach;
    const NodeSet calm =
        even.own() - kernels.measureBand(even.own(), patch.nodes, *patch.slots, gravity, reach);
    patch.interior = calm - reach.far;
    (calm & reach.far).forEach([&](int tile) {
        const auto [x, y] = columnAndRow(tile);
        const int across = reach.tiles[kLeft][tile] - 1;
        const int down = reach.tiles[kUp][tile] - 1;
        if (even.holds({x - across, y - down, 2 * across + 1, 2 * down + 1}))
            patch.interior.add(tile);
    });
}

/// Copies the part of a patch that lies in the map of the one at `way` from it.
template <int Across>
void copyVelocities(const Patch* from, int down, VelocityMap& map) {
    if (from == nullptr || from->firstUnknown == 0) return;
    const auto near = [](int way) {
        return way == 0 ? Range{0, kTilesPerSide}
                        : Range{way < 0 ? kTilesPerSide - kFarthestMove : 0, kFarthestMove};
    };
    constexpr Range kColumns = near(Across);
    const Range rows = near(down);
    for (const Side side : kSides) {
        const float* source =
            &from->slots->velocity[side][rows.first * kTilesPerSide + kColumns.first];
        float* target = &map.planes[side][VelocityMap::indexOf(
            Across * kTilesPerSide + kColumns.first, down * kTilesPerSide + rows.first)];
        for (int row = 0; row < rows.length; ++row)
            std::memcpy(target + row * VelocityMap::kSide, source + row * kTilesPerSide,
                        kColumns.length * sizeof(float));
    }
}

Bits runStarts(Bits row) {
    return row & ~(row << 1);
}

/// The interior's connected parts, by a union of its runs of tiles along rows.
class Parts {
public:
    explicit Parts(const Patches& patches) {
        for (Patch* patch : patches.awake()) {
            patch->firstRun = static_cast<int>(firstRuns_.size());
            for (const Bits row : std::span(patch->interior.rows).first<kTilesPerSide>()) {
                firstRuns_.push_back(count_);
                count_ += countCells(static_cast<TileMask>(runStarts(row)));
            }
        }
        runs_.reset(count_);
        for (Patch* patch : patches.awake()) {
            for (int y = 0; y < kTilesPerSide; ++y) joinRow(*patch, y);
        }
    }

    int end() const { return count_; }
    std::size_t of(const Patch& patch, int tile) {
        return runs_.find(runAt(patch, columnAndRow(tile)));
    }

private:
    int runAt(const Patch& patch, Point tile) const {
        const Bits starts = runStarts(patch.interior.rows[tile.y]) & bitRange(0, tile.x + 1);
        return firstRuns_[patch.firstRun + tile.y] + countCells(static_cast<TileMask>(starts)) - 1;
    }

    void joinRow(Patch& patch, int y) {
        const Bits row = patch.interior.rows[y];
        if (row == 0) return;
        const Patch& upper = y > 0 ? patch : *patch.beside({0, -1});
        const int above = (y - 1) & kLastTile;
        forEachLane(runStarts(row & upper.interior.rows[above]), [&](int x) {
            runs_.join(runAt(patch, {x, y}), runAt(upper, {x, above}));
        });
        if (!hasBit(row, 0)) return;
        if (const Patch& left = *patch.beside({-1, 0}); hasBit(left.interior.rows[y], kLastTile))
            runs_.join(runAt(patch, {0, y}), runAt(left, {kLastTile, y}));
    }

    recycled::Vector<int> firstRuns_;  ///< For each row of each patch.
    int count_ = 0;
    DisjointSets runs_;
};

/// Gives back one cell that has been gained, or else opens one hole.
void makeGood(Place place, int lane, bool gained) {
    const Spot spot = place.spotOf(lane);
    Patch& patch = *place.patch;
    if (gained) {
        const Identity shade = static_cast<Identity>(spot.stored().shade()) << kIdentityShadeShift;
        patch.surplus.push_back(
            {spot,
             {patch.nodes.plain[place.index] | shade, patch.after->meanVelocity(place.index)}});
    } else {
        patch.wet[spot.y] &= ~bit(spot.x);
        patch.room[spot.y] |= bit(spot.x);
    }
}

}  // namespace

void findInterior(Patches& patches, float gravity) {
    patches.forEachAwake(compareTiles);
    patches.forEachAwake(
        [&](Patch& patch) { chooseInterior(patch, gravity, patches.planeKernels()); });
}

NodeSet findSpills(Patch& patch, const PlaneKernels& kernels) {
    if (patch.interior.empty()) return {};
    Reach reach;
    kernels.measureSpill(patch.interior, *patch.slots, reach);
    const TileMap interior(patch, &Patch::interior);
    TileMap deep;
    for (std::size_t y = 1; y + 1 < deep.rows.size(); ++y) {
        const std::uint32_t tall = interior.rows[y - 1] & interior.rows[y] & interior.rows[y + 1];
        deep.rows[y] = tall << 1 & tall & tall >> 1;
    }
    NodeSet spills;
    (patch.interior - (deep.own() - reach.far)).forEach([&](int tile) {
        const auto [x, y] = columnAndRow(tile);
        const int left = reach.tiles[kLeft][tile];
        const int up = reach.tiles[kUp][tile];
        if (!interior.holds({x - left, y - up, left + reach.tiles[kRight][tile] + 1,
                             up + reach.tiles[kDown][tile] + 1}))
            spills.add(tile);
    });
    return spills;
}

void carryInterior(Patch& patch, const Wear& wear, const PlaneKernels& kernels) {
    if (patch.interior.empty()) return;
    VelocityMap map;
    for (int down = -1; down <= 1; ++down) {
        copyVelocities<-1>(patch.beside({-1, down}), down, map);
        copyVelocities<0>(patch.beside({0, down}), down, map);
        copyVelocities<1>(patch.beside({1, down}), down, map);
    }
    kernels.carry(patch.interior, map, wear, patch.after->sides);
}

void settleInterior(Patches& patches, std::uint64_t tick) {
    struct Account {
        int gained = 0;
        int tiles = 0;
        int error =
            -1;  ///< For sharing the cells evenly among the tiles, as Bresenham's line does.
    };
    struct ShoreTile {
        Place place;
        std::size_t part;
    };
    Parts parts(patches);
    recycled::Vector<Account> accounts(parts.end());
    recycled::Vector<ShoreTile> shore;
    for (Patch* patch : patches.awake()) {
        patch->shore.forEach([&](int tile) {
            shore.push_back({{patch, tile}, parts.of(*patch, tile)});
            accounts[shore.back().part].gained += patch->taken[tile];
            ++accounts[shore.back().part].tiles;
        });
    }
    const std::uint32_t roll = mix32(static_cast<std::uint32_t>(tick));
    for (const auto& [place, part] : shore) {
        Account& account = accounts[part];
        if (account.error < 0) account.error = static_cast<int>(roll % account.tiles);
        account.error += std::abs(account.gained);
        // No tile gives more than 16 cells, so none gets more holes, and each of them is new.
        for (auto lane = static_cast<int>(roll >> 28); account.error >= account.tiles; lane += 7) {
            account.error -= account.tiles;
            makeGood(place, lane % kTileCells, account.gained > 0);
        }
    }
}

}  // namespace scree::flow
