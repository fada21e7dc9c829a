// What moving liquid remembers from one tick to the next. Liquid at rest has none of it.
#pragma once

#include <memory>
#include <optional>

#include "base/archive.hpp"
#include "base/recycled.hpp"
#include "flow/planes.hpp"
#include "grid/grid.hpp"

namespace scree::flow {

/// A velocity of one cell a tick.
inline constexpr int kVelocityShift = 11;
inline constexpr int kVelocityUnit = 1 << kVelocityShift;

struct alignas(4) Velocity {
    std::int16_t x = 0;
    std::int16_t y = 0;
    bool operator==(const Velocity&) const = default;
};

using TileVelocities = std::array<Velocity, kTileCells>;

/// The corners of a tile. The lower bit is set on the right, and the higher at the bottom.
template <class Value>
using ForCorners = std::array<Value, 4>;

/// What the tiles with powder in motion remember. See friction.hpp for the stresses.
struct PowderField {
    /// The ticks for which the flow keeps its grains, even if they rest. Where this is 0, so are
    /// the stresses.
    TilePlane<std::uint8_t> looseness{};
    TilePlane<float> stretch{};
    ForCorners<TilePlane<float>> shear{};
};

/// Each tick makes new ones of these, so snapshots can share them.
struct ChunkField {
    /// Of an interior tile.
    Velocity meanVelocity(int tile) const {
        return {static_cast<std::int16_t>((sides[kLeft][tile] + sides[kRight][tile]) / 2),
                static_cast<std::int16_t>((sides[kUp][tile] + sides[kDown][tile]) / 2)};
    }
    /// Of a cell that is carried.
    Velocity velocityAt(int x, int y) const {
        const int tile = tileIndex(x, y);
        return interior.has(tile) ? meanVelocity(tile)
                                  : velocities[entries[tile]][(y & 3) * kTileSide + (x & 3)];
    }
    bool carries(int x, int y) const { return (carried[tileIndex(x, y)] & tileBit(x, y)) != 0; }

    /// The cells that have a velocity. If none has, the tile is asleep and all its values are 0.
    TilePlane<TileMask> carried{};
    TilePlane<std::uint8_t> life{};  ///< The ticks for which it stays awake.
    TilePlane<std::uint8_t> age{};
    TilePlane<float> pressure{};  ///< The next solve starts from this.

    /// The tiles whose cells have no velocities of their own. See interior.hpp.
    NodeSet interior;
    ForSides<TilePlane<std::int16_t>> sides{};  ///< Their velocities through each side.

    /// For the other tiles. They are 0 for cells that are not carried.
    recycled::Vector<TileVelocities> velocities;
    TilePlane<std::uint8_t> entries{};  ///< Each tile's place in `velocities`.

    std::shared_ptr<PowderField> powder;  ///< Null unless a tile is loose.
};

/// The liquid in a rectangle wakes in the next tick.
struct Stir {
    /// What becomes of its velocity, unless `drag` is 0.
    enum class Way : std::uint8_t { DrawsTowards, Sets, Adds };

    Rect cells;
    Velocity drag;
    Way way = Way::DrawsTowards;
};

struct Field {
    bool empty() const { return chunks.empty() && stirred.empty(); }
    std::optional<Velocity> velocityAt(Point cell) const;
    /// The memory that `chunks` point to.
    std::size_t footprintOfChunks() const;

    recycled::Map<Point, std::shared_ptr<ChunkField>, TopDown> chunks;
    recycled::Vector<Stir> stirred;
};

void transfer(Archive& archive, Field& field, const Grid& grid);

}  // namespace scree::flow
