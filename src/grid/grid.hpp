// The sparse grid. A chunk costs as little as its contents allow:
//   - empty or one solid, and nothing awake nearby: an entry of the fill map;
//   - any other single material: a Chunk that shares its cells with all others like it;
//   - anything else: a Chunk with cells of its own.
// Readers cannot tell these apart, and neither can the hash. In a streamed grid only some chunks
// run. The rest are frozen, and read as barriers.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <unordered_set>
#include <vector>

#include "base/history.hpp"
#include "base/mix.hpp"
#include "base/rect.hpp"
#include "grid/chunk.hpp"
#include "grid/chunk_map.hpp"
#include "grid/fill_map.hpp"
#include "materials/table.hpp"

namespace scree {

/// The planes of any chunk, however it is stored. Cells beyond the world's edge are unspecified.
struct ChunkView {
    const CellBlock* cells = nullptr;
    const HeatBlock* heat = nullptr;
    const ArtBlock* art = nullptr;
    bool uniform = false;  ///< True only if its cells are all one material, and still.
};

/// A chunk that is not empty: all one material at rest, or else `detail`.
struct ChunkEntry {
    Point position;
    MaterialId material = kEmpty;
    const Chunk* detail = nullptr;
};

using ChunkSet = recycled::Set<Point, TopDown>;

/// The shade of a cell that is placed at (x, y) of a chunk.
constexpr unsigned placedShade(int x, int y) {
    return mix32(static_cast<std::uint32_t>(y * kChunkSide + x + 1)) % kShadeCount;
}

class Grid {
public:
    /// Cells outside `limits` are barriers.
    Grid(const MaterialTable& materials, Rect limits);

    const MaterialTable& materials() const { return materials_; }
    Rect limits() const { return limits_; }
    /// Whether any cell of a chunk lies inside the world.
    bool holds(Point chunk) const;
    /// The part of a chunk that lies inside the world, in the chunk's coordinates. A frozen chunk
    /// has none.
    Rect inside(Point chunk) const;

    /// Freezes the whole grid, which must be empty.
    void startStreaming() { startEra(); }
    /// Makes this grid, which must be empty, run the same chunks as `other`.
    void streamLike(const Grid& other);
    bool streamed() const { return era_ != nullptr; }
    /// A token that is replaced whenever a chunk freezes or thaws. Null unless the grid is
    /// streamed.
    const std::shared_ptr<const void>& era() const { return era_; }
    void startEra();
    /// Goes back to an earlier era, once the chunks run that did then.
    void resumeEra(std::shared_ptr<const void> era) { era_ = std::move(era); }
    const std::unordered_set<Point, PointHash>& running() const { return running_; }
    bool frozen(Point chunk) const { return streamed() && !running_.contains(chunk); }
    /// Whether no cell of a rectangle that is inside the world is frozen.
    bool runsAll(Rect cells) const;
    bool runsAny(Rect cells) const;
    /// Makes a frozen chunk of the world run, as yet empty. It wakes nothing.
    void thaw(Point chunk);
    /// Drops a chunk's contents, and any changes that it has noted.
    void freeze(Point chunk);

    Chunk* find(Point chunk) const { return chunks_.find(chunk); }
    const ChunkMap::Map& chunks() const { return chunks_.all(); }
    /// Makes a Chunk if there is none. A parallel pass must not call it.
    Chunk& require(Point chunk);
    ChunkView view(Point chunk) const;
    Cell get(Point cell) const;
    const CellBlock& barriers() const { return *barrierBlock_; }
    /// Every chunk that is not empty, by rows from the top.
    std::vector<ChunkEntry> entries() const;

    /// Makes a whole chunk one material at its resting temperature, and wakes nothing.
    void fill(Point chunk, MaterialId material);
    /// Gives a chunk the contents of an image, and wakes nothing.
    void put(Point chunk, const ChunkImage& image);
    /// Shares a chunk's planes, always with `cells`. The chunk copies each before it next writes.
    ChunkImage lend(Point chunk);

    /// Tells the history that a chunk's contents have changed, or are about to.
    void noteChange(Point chunk);
    History<ChunkImage>::Version capture();
    /// Calls `changed` for each chunk that it replaces, and wakes nothing.
    void restore(const History<ChunkImage>::Version& version,
                 const std::function<void(Point)>& changed);

    /// Frees what the chunks that have fallen asleep no longer need. Until the first snapshot it
    /// also files them in the history, so that the snapshot need not visit them.
    void tidy();
    /// Marks a chunk for the next tidy().
    void doze(Chunk& chunk);
    /// How many Chunks exist, and how many of them have cells of their own.
    std::size_t chunkCount() const { return chunks_.all().size(); }
    std::size_t detailedCount() const;

private:
    const std::shared_ptr<CellBlock>& uniformBlock(MaterialId material) const;
    void addBarriers(Chunk& chunk) const;
    std::optional<MaterialId> uniformMaterial(const Chunk& chunk) const;
    void shrink(Chunk& chunk);
    void remove(Chunk& chunk);
    void startHistory();
    void file(Point chunk);
    std::shared_ptr<const ChunkImage> imageOf(Point chunk);

    const MaterialTable& materials_;
    Rect limits_;
    ChunkMap chunks_;
    FillMap fills_;
    std::shared_ptr<const void> era_;
    std::unordered_set<Point, PointHash> running_;
    /// By material, made on first use.
    mutable std::vector<std::shared_ptr<CellBlock>> uniformBlocks_;
    std::shared_ptr<CellBlock> barrierBlock_;
    /// The chunks for the next tidy(). While the history is filing, every unfiled Chunk is here.
    std::vector<Chunk*> dozing_;
    History<ChunkImage> history_;
    /// The image that all uniform chunks of a material share, by material.
    std::vector<std::shared_ptr<const ChunkImage>> plainImages_;
};

/// Calls `visit(chunk, part)` for each chunk under `rect`; `part` is in the chunk's coordinates.
template <class Visit>
void forEachChunkIn(Rect rect, const Visit& visit) {
    if (area(rect) == 0) return;
    const Point first = chunkOf({rect.x, rect.y});
    const Point last = chunkOf({rect.x + rect.width - 1, rect.y + rect.height - 1});
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) visit(Point{x, y}, partOfChunk({x, y}, rect));
    }
}

}  // namespace scree
