// What moving liquid remembers from one tick to the next. Liquid at rest has none of it.
#pragma once

#include <memory>

#include "base/archive.hpp"
#include "base/recycled.hpp"
#include "flow/tile.hpp"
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

struct TileState {
    TileMask carried = 0;   ///< The cells that have a velocity. If none has, the tile is asleep.
    std::uint8_t life = 0;  ///< The ticks for which it stays awake.
    std::uint8_t age = 0;
    float pressure = 0;  ///< The next solve starts from this.
};

/// Each tick makes new ones of these, so snapshots can share them.
struct ChunkField {
    bool carries(int x, int y) const {
        return (tiles[tileIndex(x, y)].carried & tileBit(x, y)) != 0;
    }

    std::array<TileState, kTilesPerChunk> tiles{};
    std::array<std::array<Velocity, kChunkSide>, kChunkSide> velocities{};
};

/// The liquid in a rectangle wakes in the next tick.
struct Stir {
    Rect cells;
    Velocity drag;  ///< Unless this is 0, the liquid is drawn towards it.
};

struct Field {
    bool empty() const { return chunks.empty() && stirred.empty(); }

    recycled::Map<Point, std::shared_ptr<ChunkField>, TopDown> chunks;
    recycled::Vector<Stir> stirred;
};

void transfer(Archive& archive, Field& field, const Grid& grid);

}  // namespace scree::flow
