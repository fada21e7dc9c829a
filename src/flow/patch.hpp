// One chunk as a tick of flow sees it. The grid is only read until the tick's end, and a parallel
// pass changes only its own patch.
#pragma once

#include <bit>

#include "base/compiler.hpp"
#include "flow/multigrid.hpp"
#include "flow/nodes.hpp"

namespace scree::flow {

/// A cell in the air, between two places.
struct Parcel {
    Identity identity = 0;
    Velocity velocity;
};

struct Grips;
struct Patch;
struct Place;

/// A cell of a patch.
struct Spot {
    Patch* patch = nullptr;
    int x = 0;
    int y = 0;

    /// Up to a chunk outside its patch. The result has no patch if that one is not linked.
    Spot moved(Point offset) const;
    Point cell() const;
    /// The cell must not be a wall.
    Place place() const;
    bool isWall() const;
    bool isWet() const;
    bool isVacant() const;
    bool hasLanded() const;

    /// As the grid still has it.
    Cell stored() const;
    /// Of a cell that has landed.
    Parcel parcel() const;
    void replace(Parcel parcel) const;
    void land(Parcel parcel) const;
    /// Takes back a cell that has landed.
    Parcel pickUp() const;

    bool operator==(const Spot&) const = default;
};

/// A node of a patch.
struct Place {
    Patch* patch = nullptr;
    int index = 0;

    Nodes& nodes() const;
    /// Its patch must be awake.
    Slots& slots() const;
    int tile() const { return nodes().tile[index]; }
    TileMask open() const { return nodes().open[index]; }
    TileMask wet() const { return nodes().wet[index]; }
    int life() const { return nodes().life[index]; }
    float& pressure() const { return nodes().pressure[index]; }
    bool isCut() const { return open() != kWholeTile; }
    bool isThin() const { return nodes().fill[index] < kFullFill / 2; }
    bool isBulk() const { return life() != 0 && !isThin(); }

    Spot spotOf(int lane) const;
    Spot corner() const { return spotOf(0); }
    TileMask cellsIn(ChunkBits Patch::*bits) const;
    /// Whether none of its wet cells is liquid.
    bool isAllGrains() const;
    /// In the finest level of the solver, if its patch has any bulk.
    int unknown() const;
    /// The first node of the tile at a side.
    Place tileBeside(Side side) const;
    /// `side` must be among its `bulkSides`.
    Place bulkBeside(Side side) const;

    bool operator==(const Place&) const = default;
};

struct Link {
    Place to;
    TileMask cells = 0;  ///< The node's own that touch those of `to`.
    Side side = kLeft;
};

/// A cell that has no place, or a place that has no cell.
struct Defect {
    Spot at;
    Parcel parcel;

    bool isHole() const { return parcel.identity == 0; }
};

/// A defect that has found no partner yet.
struct Unpaired {
    Defect defect;
    Place surface;  ///< One near it, in the same liquid. It has no patch if none is known.
    int group = 0;  ///< Its unknown in the next level to be searched, or 0 if it seeks no more.
};

/// Where bulk touches a moving body.
struct HullFace {
    int node;
    Side side;
    float area;  ///< As a share of a tile's side.
    float speed;
};

/// A gap along a hull, which counts as being full of the liquid round it.
struct Sliver {
    int node;
    MaterialId liquid;
};

struct Arrivals {
    // NOLINTNEXTLINE(modernize-use-equals-default): the default would clear all the rows.
    Arrivals() {}
    std::array<ArrivalRow, kChunkSide> rows;
};

/// All that a survey of a chunk depends on.
struct Source {
    const CellBlock* cells = nullptr;
    std::uint64_t revision = 0;
    Rect inside;
    Bits liquidBelow = 0;  ///< In the top row of the next chunk down.

    bool operator==(const Source&) const = default;
};

struct Patch {
    /// `way` is up to one chunk along each axis.
    Patch*& beside(Point way) { return around[(way.y + 1) * 3 + way.x + 1]; }
    /// Call it before any cell lands.
    void expectArrivals() {
        if (!arrivals) arrivals = recycled::makeShared<Arrivals>();
    }

    Point position;
    ChunkView view;
    Source source;
    bool surveyed = false;  ///< The bits and the nodes are as survey() would find them.
    bool inUse = false;
    std::array<Patch*, 9> around{};
    std::shared_ptr<const ChunkField> before;  ///< Null if it was asleep.
    std::shared_ptr<ChunkField> after;

    // A cell that is in none of the first three, such as gas, stays where it is, and liquid flows
    // round it. `wet` and `room` follow the cells as they are lifted and land.
    ChunkBits wall{};  ///< Solids, and powder that is neither loose, falling nor afloat.
    ChunkBits wet{};   ///< Liquid, and all other powder.
    ChunkBits room{};  ///< Where a cell may land: those that were empty, or have been lifted.
    ChunkBits wasWet{};
    ChunkBits stamps{};  ///< The walls that belong to bodies.
    ChunkBits grains{};  ///< All powder, at the start of the tick.
    ChunkBits packed{};
    Bits rowsWithGrains = 0;
    Bits rowsWithWalls = 0;
    bool hasStamps = false;
    Nodes nodes;

    // The rest lasts for one tick. The lists keep only their memory.
    NodeSet awake;
    NodeSet bulk;
    NodeSet bulkTiles;             ///< The tiles that have any.
    recycled::Vector<int> wakers;  ///< The nodes that have life to give to a neighbour.
    recycled::Vector<Stir> drags;  ///< In the patch's own cells.
    recycled::Vector<Sliver> slivers;

    TilePlane<std::uint8_t> looseness{};  ///< See PowderField.
    NodeSet loose;                        ///< The tiles that have any.
    NodeSet granular;                     ///< The nodes whose grains rub on each other.
    std::shared_ptr<Grips> grips;         ///< Null unless a tile of those is bulk.

    std::shared_ptr<Slots> slots;  ///< Null unless it is awake.
    int firstUnknown = 0;          ///< Of its tiles' first nodes, or 0 if it has no bulk.
    int firstLooseUnknown = 0;
    NodeSet rough;  ///< The bulk whose faces must be found link by link.
    recycled::Vector<Level::Edge> looseEdges;
    recycled::Vector<HullFace> hullFaces;  ///< By node.

    // The plain tiles that are the same as the one to their right, and as the one below.
    NodeSet likeRight;
    NodeSet likeBelow;
    NodeSet interior;
    NodeSet shore;           ///< The interior tiles that have given cells or taken any.
    TilePlane<int> taken{};  ///< By each of those, less what it has given.
    int firstRun = 0;

    std::shared_ptr<Arrivals> arrivals;
    recycled::Vector<Defect> leaving;  ///< For other patches.
    recycled::Vector<Defect> surplus;  ///< The cells that have found no room.
    recycled::Vector<std::pair<std::uint16_t, TileMask>> holes;  ///< By node.
    recycled::Vector<Unpaired> unpaired;
    recycled::Vector<Place> surfaces;
};

SCREE_ALWAYS_INLINE inline Spot Spot::moved(Point offset) const {
    const int toX = x + offset.x;
    const int toY = y + offset.y;
    if (((toX | toY) & ~kChunkLast) == 0) [[likely]]
        return {patch, toX, toY};
    return {patch->beside({toX >> kChunkShift, toY >> kChunkShift}), toX & kChunkLast,
            toY & kChunkLast};
}

inline Point Spot::cell() const {
    return {patch->position.x * kChunkSide + x, patch->position.y * kChunkSide + y};
}

inline Place Spot::place() const {
    SCREE_ASSERT(!isWall());
    int index = tileIndex(x, y);
    while ((patch->nodes.open[index] & tileBit(x, y)) == 0) index = patch->nodes.next[index];
    return {patch, index};
}

inline bool Spot::isWall() const {
    return hasBit(patch->wall[y], x);
}

inline bool Spot::isWet() const {
    return hasBit(patch->wet[y], x);
}

inline bool Spot::isVacant() const {
    return hasBit(patch->room[y] & ~patch->wet[y], x);
}

inline bool Spot::hasLanded() const {
    return hasBit(patch->room[y] & patch->wet[y], x);
}

inline Cell Spot::stored() const {
    return patch->view.cells->rows[y].get(x);
}

inline Parcel Spot::parcel() const {
    const ArrivalRow& row = patch->arrivals->rows[y];
    return {row.identities[x], std::bit_cast<Velocity>(row.velocities[x])};
}

inline void Spot::replace(Parcel parcel) const {
    ArrivalRow& row = patch->arrivals->rows[y];
    row.identities[x] = parcel.identity;
    row.velocities[x] = std::bit_cast<std::uint32_t>(parcel.velocity);
}

inline void Spot::land(Parcel parcel) const {
    SCREE_ASSERT(isVacant());
    patch->expectArrivals();
    replace(parcel);
    patch->wet[y] |= bit(x);
}

inline Parcel Spot::pickUp() const {
    SCREE_ASSERT(hasLanded());
    patch->wet[y] &= ~bit(x);
    return parcel();
}

inline Nodes& Place::nodes() const {
    return patch->nodes;
}

inline Slots& Place::slots() const {
    return *patch->slots;
}

inline Spot Place::spotOf(int lane) const {
    const Point cell = tileCorner(tile()) + laneOffset(lane);
    return {patch, cell.x, cell.y};
}

inline TileMask Place::cellsIn(ChunkBits Patch::*bits) const {
    return tileOf(patch->*bits, tileCorner(tile())) & open();
}

inline bool Place::isAllGrains() const {
    return (wet() & ~cellsIn(&Patch::grains)) == 0;
}

inline int Place::unknown() const {
    return index < kTilesPerChunk ? patch->firstUnknown + index
                                  : patch->firstLooseUnknown + index - kTilesPerChunk;
}

SCREE_ALWAYS_INLINE inline Place Place::tileBeside(Side side) const {
    constexpr int kLast = kTilesPerSide - 1;
    const Point step = kSideSteps[side];
    const int own = tile();
    const int along = isUpright(side) ? own >> 4 : own & kLast;
    const int stride = step.y * kTilesPerSide + step.x;
    if (along != (signOf(side) > 0 ? kLast : 0)) return {patch, own + stride};
    SCREE_ASSERT(patch->beside(step) != nullptr);
    return {patch->beside(step), own - kLast * stride};
}

/// Calls `visit(place)` for each node of a tile, given the first.
template <class Visit>
SCREE_ALWAYS_INLINE inline void forEachPiece(Place first, const Visit& visit) {
    do {
        visit(first);
        first.index = first.nodes().next[first.index];
    } while (first.index != 0);
}

/// Calls `visit(link)` for each of a node's links.
template <class Visit>
SCREE_ALWAYS_INLINE inline void forEachLink(Place from, const Visit& visit) {
    const TileMask open = from.open();
    forEachSide([&](auto side) {
        forEachPiece(from.tileBeside(side), [&](Place to) {
            const TileMask shared = open & facing(to.open(), side);
            if (shared != 0) visit(Link{to, shared, side});
        });
    });
}

SCREE_ALWAYS_INLINE inline Place Place::bulkBeside(Side side) const {
    Place to = tileBeside(side);
    while (to.nodes().next[to.index] != 0 &&
           (!to.isBulk() || (open() & facing(to.open(), side)) == 0))
        to.index = to.nodes().next[to.index];
    return to;
}

/// A patch's tiles of some set, with those within four tiles of it.
struct TileMap {
    static constexpr int kMargin = kFarthestMove;

    TileMap() = default;
    template <class SetOf>
    TileMap(Patch& patch, const SetOf& setOf) {
        for (int down = -1; down <= 1; ++down) {
            const auto rowsAt = [&](int across) {
                static constexpr NodeSet kNone;
                const Patch* each = patch.beside({across, down});
                return (each != nullptr ? std::invoke(setOf, *each) : kNone).rows.data();
            };
            const std::uint16_t* left = rowsAt(-1);
            const std::uint16_t* middle = rowsAt(0);
            const std::uint16_t* right = rowsAt(1);
            const int first = down < 0 ? kTilesPerSide - kMargin : 0;
            for (int y = first; y < (down > 0 ? kMargin : kTilesPerSide); ++y) {
                rows[down * kTilesPerSide + y + kMargin] =
                    std::uint32_t{left[y]} >> (kTilesPerSide - kMargin) |
                    std::uint32_t{middle[y]} << kMargin |
                    std::uint32_t{right[y]} << (kTilesPerSide + kMargin);
            }
        }
    }

    /// Whether it holds all of a rectangle of tiles.
    bool holds(Rect tiles) const {
        Bits all = kAllBits;
        for (int y = tiles.y; y < tiles.y + tiles.height; ++y) all &= rows[y + kMargin];
        return (~all & bitRange(tiles.x + kMargin, tiles.x + kMargin + tiles.width)) == 0;
    }
    /// The patch's own tiles that it holds.
    NodeSet own() const;
    /// The same, with those that share a side with any that it holds.
    NodeSet ownOrBeside() const;

    std::array<std::uint32_t, kTilesPerSide + 2 * kMargin> rows{};
};

/// shifted() for the plane that `planeOf(patch)` points to. Only a neighbour for which `has(patch)`
/// holds has that plane.
template <class PlaneOf, class Has = bool (*)(const Patch&)>
SCREE_ALWAYS_INLINE inline auto beside(
    Patch& patch, Side side, const PlaneOf& planeOf,
    const Has& has = [](const Patch&) { return true; }) {
    Patch* other = patch.beside(kSideSteps[side]);
    return shifted(planeOf(patch), other != nullptr && has(*other) ? planeOf(*other) : nullptr,
                   side);
}

/// Finds a patch's bits and nodes from its cells.
void survey(Patch& patch, Kernels kernels);
/// Gives resting grains to the flow, after a survey.
void release(Patch& patch, const ChunkBits& grains);
/// The window round a tile. See tileInWindow().
Bits window(Spot corner, ChunkBits Patch::*bits);
/// `cells` are counted from the corner of `from`, and may lie up to a chunk outside it.
bool holdsWall(Patch& from, Rect cells);
/// Whether it or a patch that is linked to it has any.
inline bool isNearStamps(const Patch& patch) {
    return std::ranges::any_of(
        patch.around, [](const Patch* each) { return each != nullptr && each->hasStamps; });
}

}  // namespace scree::flow
