#include "flow/failures.hpp"

#include "flow/tuning.hpp"
#include "grid/cursor.hpp"

namespace scree::flow {
namespace {

constexpr std::array kRuns{-kNearRun, kNearRun, -kFarRun, kFarRun};

/// Round the end of a way. All must be clear, so that a gap between grains does not count.
constexpr std::array<Point, 6> kOpening{{{0, 0}, {-1, 1}, {1, 1}, {-2, 0}, {2, 0}, {0, 2}}};

/// In a tile and beside it, from its corner.
constexpr std::array<Point, 4> kAcross{{{-2, 0}, {1, 0}, {2, 0}, {kTileSide + 1, 0}}};

/// A tile that is full of grains.
class FullTile {
public:
    FullTile(const Chunk& chunk, int tile) : chunk_(chunk), corner_(tileCorner(tile)) {}

    /// A free fall is left to the cell rules, which cost less, until it is about to end.
    bool fails(const MaterialTable& materials) const {
        const auto standsAbove = [&](float slope, int overhang) {
            return std::ranges::any_of(kRuns, [&](int run) {
                const int drop =
                    static_cast<int>(slope * static_cast<float>(std::abs(run) + overhang));
                return leadsToAir(run < 0 ? 1 : 2, {run, drop + overhang});
            });
        };
        const auto holds = [&](Point offset) {
            const Cell cell = at(offset);
            return cell.kind() == kPowder && cell.speed() == 0;
        };
        if (std::ranges::none_of(kAcross, holds)) {
            const Point ahead{1, kPlungeWarning};
            return (at(ahead).solid() || holds(ahead)) && standsAbove(0, 0);
        }
        return standsAbove(materials[at({}).id()].spreading.friction, kLeastOverhang) ||
               std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int column) {
                   return leadsToAir(column, {0, kOutletDepth});
               });
    }

private:
    Cell at(Point offset) const {
        return Site::near(chunk_, corner_.x + offset.x, corner_.y + offset.y).get();
    }

    /// Whether there is air at the end of a straight way from its middle row, and no wall on it.
    /// Straight down, a stream that falls away is as good as air.
    bool leadsToAir(int column, Point way) const {
        Point from{column, kTileSide / 2};
        for (const Point offset : kOpening) {
            const Cell cell = at(from + way + offset);
            if (!cell.airy() && (way.x != 0 || cell.speed() == 0)) return false;
        }
        bool open = true;
        forEachStep(way, [&](Point step) {
            const Cell cell = at(from = from + step);
            return open = !cell.solid() && (cell.kind() != kPowder || !cell.packed());
        });
        return open;
    }

    const Chunk& chunk_;
    Point corner_;
};

/// The tiles that are full of grains which are not packed, and that have any falling in or beside
/// them.
NodeSet findCrumbling(const Chunk& chunk, Kernels kernels) {
    constexpr Bits kFirstColumns = 0x1111'1111'1111'1111;
    std::array<Bits, kTilesPerSide + 2> falling{};
    forEachLane(chunk.now.motion, [&](int y) {
        const RowKinds kinds = kernels.classify(chunk.row(y));
        const Bits any = kinds.powder & kinds.falling;
        falling[y / kTileSide + 1] |= (any | any >> 1 | any >> 2 | any >> 3) & kFirstColumns;
    });
    NodeSet tiles;
    for (int row = 0; row < kTilesPerSide; ++row) {
        Bits found = falling[row] | falling[row + 1] | falling[row + 2];
        found |= found << kTileSide | found >> kTileSide;
        for (int y = row * kTileSide; y < (row + 1) * kTileSide && found != 0; ++y) {
            const RowKinds kinds = kernels.classify(chunk.row(y));
            const Bits all = kinds.powder & ~kinds.packed;
            found &= all & all >> 1 & all >> 2 & all >> 3;
        }
        forEachLane(found, [&](int x) { tiles.add(tileIndex(x, row * kTileSide)); });
    }
    return tiles;
}

}  // namespace

recycled::Vector<Rect> findFailures(const AwakeList& awake, const MaterialTable& materials,
                                    Kernels kernels, const Field& field) {
    recycled::Vector<Rect> failing;
    for (const Chunk* chunk : awake.chunks()) {
        if (chunk->knownAllFixed()) continue;
        const auto moving = field.chunks.find(chunkOf(chunk->cellAt(0, 0)));
        const PowderField* powder =
            moving != field.chunks.end() ? moving->second->powder.get() : nullptr;
        findCrumbling(*chunk, kernels).forEach([&](int tile) {
            const Point corner = tileCorner(tile);
            if (powder != nullptr && powder->looseness[tile] >= kSlippingLooseness) return;
            if (!FullTile(*chunk, tile).fails(materials)) return;
            const Point cell = chunk->cellAt(corner.x, corner.y);
            failing.push_back({cell.x, cell.y, kTileSide, kTileSide});
        });
    }
    return failing;
}

}  // namespace scree::flow
