// What a kernel draws at a time: a rectangle of the world that lies in one chunk.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>

#include "base/assert.hpp"
#include "grid/grid.hpp"
#include "render/tile_buffer.hpp"

namespace scree {

/// What the rows of a chunk hold, a bit for each. Those that are not `known` have no other bit set.
struct RowKinds {
    Bits known = 0;
    Bits empty = 0;  ///< Every cell is empty.
    Bits solid = 0;  ///< Every cell is solid.
    Bits gassy = 0;  ///< Any cell is gas.
    /// The row is all one still material and holds no stamp, and so is the row above it, if the
    /// chunk has one. Some such rows may be missed.
    Bits alike = 0;
};

/// The grain and the art of the bodies that show in a chunk, as planes.
struct alignas(64) BodyTexture {
    BodyTexel at(int x, int y) const { return {grain[y][x], hasArt ? art[y][x] : kNoArt}; }

    std::array<CellRow::Plane, kChunkSide> grain;
    ArtBlock art;
    bool hasArt;  ///< If not, `art` is not filled in.
};

/// Fills in the stamped cells of a tile.
using FindBodyTexture = std::function<void(Rect tile, BodyTexture& texture)>;

/// Finds a tile's BodyTexture only if the tile turns out to show a body.
class BodyTextures {
public:
    explicit BodyTextures(FindBodyTexture find) : find_(std::move(find)) {}

    void moveTo(Rect tile) {
        tile_ = tile;
        found_ = false;
    }

    const BodyTexture& get() {
        if (!block_) block_ = std::make_unique<BodyTexture>();
        if (!found_) find_(tile_, *block_);
        found_ = true;
        return *block_;
    }

private:
    FindBodyTexture find_;
    std::unique_ptr<BodyTexture> block_;
    Rect tile_;
    bool found_ = false;
};

struct SeenChunk : ChunkView {
    RowKinds rows;  ///< All that can affect the tile are known.
};

inline constexpr SeenChunk kUnseen{};

struct Tile {
    /// `cell` must lie in the world, and near enough to affect a pixel of the tile.
    const ChunkView& holder(Point cell) const {
        const Point at = chunkOf(cell);
        SCREE_ASSERT(chunks[at.y - chunk.y + 1][at.x - chunk.x + 1] != &kUnseen);
        return *chunks[at.y - chunk.y + 1][at.x - chunk.x + 1];
    }
    Cell get(Point cell) const {
        return holder(cell).cells->rows[cell.y & kChunkLast].get(cell.x & kChunkLast);
    }
    Heat heatAt(Point cell) const {
        const HeatBlock* heat = holder(cell).heat;
        return heat != nullptr ? heat->rows[cell.y & kChunkLast][cell.x & kChunkLast] : Heat{0};
    }

    Rect rect;  ///< Inside the world.
    Rect world;
    Point chunk;
    /// By row and column, with its own in the middle. Those that cannot affect it are kUnseen.
    std::array<std::array<const SeenChunk*, 3>, 3> chunks{};
    bool nearGas = true;  ///< False only if no gas can affect it.
    std::span<const Look> looks;
    BodyTextures* bodyTextures = nullptr;  ///< Null to leave bodies out.
    TileBuffer* buffer = nullptr;
};

struct TileKernels {
    /// The kinds of some rows.
    RowKinds (*classify)(const CellBlock& cells, Bits rows);
    /// Writes every pixel of a tile, except those of particles.
    void (*draw)(const Tile& tile);
    StreamLines streamLines;
};

/// One for each of supportedIsas().
std::vector<TileKernels> availableTileKernels();

/// The plain statement of how a tile looks.
TileKernels plainTileKernels();

}  // namespace scree
