#include "flow/scatter.hpp"

#include "flow/interior.hpp"

namespace scree::flow {
namespace {

/// Walks a side at a time, so that slanted walls hold. Returns how far it got.
Point walk(Spot from, Point way, Velocity& velocity, bool bounces) {
    Point gone;
    forEachStep(way, [&](Point step) {
        if (!from.moved(gone + step).isWall()) {
            gone = gone + step;
        } else if (bounces) {
            (step.x != 0 ? velocity.x : velocity.y) = 0;
        }
        return true;
    });
    // Otherwise a cell that is stuck in a corner would keep its node awake.
    if (gone == Point{} && way != Point{})
        velocity = {static_cast<std::int16_t>(velocity.x / 2),
                    static_cast<std::int16_t>(velocity.y / 2)};
    return gone;
}

void lift(Patch& patch, const Move& move) {
    for (int row = 0; row < kTileSide; ++row) {
        const Bits bits = rowOf(move.cells, row, move.corner.x);
        patch.wet[move.corner.y + row] &= ~bits;
        patch.room[move.corner.y + row] |= bits;
    }
}

void stopAtWalls(Patch& patch, Move& move) {
    Steps& steps = move.steps;
    if (!holdsWall(patch, {move.corner.x + steps.least.x, move.corner.y + steps.least.y,
                           kTileSide + steps.most.x - steps.least.x,
                           kTileSide + steps.most.y - steps.least.y}))
        return;
    forEachLane(move.cells, [&](int lane) {
        const auto [x, y] = move.corner + laneOffset(lane);
        const Point gone = walk({&patch, x, y}, {steps.x[lane], steps.y[lane]},
                                move.velocities[lane], move.bounces);
        steps.x[lane] = static_cast<std::int8_t>(gone.x);
        steps.y[lane] = static_cast<std::int8_t>(gone.y);
    });
}

class Scatter {
public:
    explicit Scatter(Patch& patch) : patch_(patch) {
        for (int y = 0; y < kChunkSide; ++y) vacant_[y] = patch.room[y] & ~patch.wet[y];
    }

    template <bool HasHeat>
    void put(const Move& move) {
        const CellRow* cells = &patch_.view.cells->rows[move.corner.y];
        const HeatRow* heat = HasHeat ? &patch_.view.heat->rows[move.corner.y] : nullptr;
        const int left = move.corner.x;
        const Identity shade = move.shade << kIdentityShadeShift;
        const auto identityAt = [&](int lane) {
            const auto [x, y] = laneOffset(lane);
            return identityOf(cells[y].idLow[left + x], cells[y].idHigh[left + x],
                              HasHeat ? heat[y][left + x] : 0) ^
                   shade;
        };
        const auto [columns, rows] = targetsOf(move);
        ArrivalRow* arrivals = patch_.arrivals->rows.data();
        Bits late = 0;
        const auto land = [&](int lane) {
            const unsigned x = columns[lane];
            const unsigned y = rows[lane];
            const Bits vacant = vacant_[y];
            vacant_[y] = vacant & ~bit(x & kChunkLast);
            if (!hasBit(vacant, x & kChunkLast)) [[unlikely]] {
                late |= bit(lane);
                return;
            }
            arrivals[y].identities[x] = identityAt(lane);
            arrivals[y].velocities[x] = std::bit_cast<std::uint32_t>(move.velocities[lane]);
        };
        if (move.cells == kWholeTile) {
            for (int lane = 0; lane < kTileCells; ++lane) land(lane);
        } else {
            forEachLane(move.cells, land);
        }
        forEachLane(late, [&](int lane) {
            const Parcel parcel{identityAt(lane), move.velocities[lane]};
            if (rows[lane] != kOutside)
                return turnAway({&patch_, columns[lane], rows[lane]}, parcel);
            const Point way = laneOffset(lane) + Point{move.steps.x[lane], move.steps.y[lane]};
            patch_.leaving.push_back({Spot{&patch_, left, move.corner.y}.moved(way), parcel});
        });
    }

    void finish() {
        for (int y = 0; y < kChunkSide; ++y) patch_.wet[y] |= patch_.room[y] & ~vacant_[y];
    }

private:
    /// The row of a cell that leaves the patch.
    static constexpr std::uint8_t kOutside = kChunkSide;

    using Lanes = std::array<std::uint8_t, kTileCells>;

    static std::pair<Lanes, Lanes> targetsOf(const Move& move) {
        constexpr Lanes kColumns{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
        constexpr Lanes kRows{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
        Lanes columns;
        Lanes rows;
        for (int lane = 0; lane < kTileCells; ++lane) {
            const auto x =
                static_cast<std::uint8_t>(move.corner.x + kColumns[lane] + move.steps.x[lane]);
            const auto y =
                static_cast<std::uint8_t>(move.corner.y + kRows[lane] + move.steps.y[lane]);
            columns[lane] = x;
            rows[lane] = ((x | y) & ~kChunkLast) != 0 ? kOutside : y;
        }
        return {columns, rows};
    }

    Patch& patch_;
    std::array<Bits, kOutside + 1> vacant_{};
};

}  // namespace

void arrive(Spot to, Parcel parcel) {
    to.isVacant() ? to.land(parcel) : turnAway(to, parcel);
}

void scatter(Patch& patch, std::span<Move> moves) {
    patch.expectArrivals();
    for (const Move& move : moves) {
        if (!move.copies) lift(patch, move);
    }
    Scatter cells(patch);
    for (Move& move : moves) {
        stopAtWalls(patch, move);
        patch.view.heat != nullptr ? cells.put<true>(move) : cells.put<false>(move);
    }
    cells.finish();
}

}  // namespace scree::flow
