// A 64×64 piece of the world, as a structure of arrays whose planes are copied on write.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <utility>

#include <scree/types.hpp>

#include "base/assert.hpp"
#include "base/bits.hpp"
#include "base/compiler.hpp"
#include "base/prefetch.hpp"
#include "base/rect.hpp"
#include "base/recycled.hpp"
#include "materials/cell.hpp"
#include "materials/temperature.hpp"

namespace scree {

inline constexpr int kChunkShift = 6;
inline constexpr int kChunkSide = 1 << kChunkShift;
inline constexpr int kChunkLast = kChunkSide - 1;

constexpr Point chunkOf(Point cell) {
    return {cell.x >> kChunkShift, cell.y >> kChunkShift};
}

constexpr Rect cellsOf(Point chunk) {
    return {chunk.x * kChunkSide, chunk.y * kChunkSide, kChunkSide, kChunkSide};
}

/// The part of a chunk that lies in a rectangle of cells, in the chunk's coordinates.
constexpr Rect partOfChunk(Point chunk, Rect cells) {
    const Rect whole = cellsOf(chunk);
    const Rect part = intersect(whole, cells);
    return {part.x - whole.x, part.y - whole.y, part.width, part.height};
}

/// The chunks under a rectangle of cells.
constexpr Rect chunksUnder(Rect cells) {
    if (cells.width <= 0 || cells.height <= 0) return {};
    const Point first = chunkOf({cells.x, cells.y});
    const Point last = chunkOf({cells.x + cells.width - 1, cells.y + cells.height - 1});
    return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

/// A plane per byte of a cell, a cache line each. A row's planes lie together because moving a
/// cell touches them all. Vector loads run one byte past either end of `rank`.
struct alignas(64) CellRow {
    using Plane = std::array<std::uint8_t, kChunkSide>;
    Plane motion;
    Plane rank;
    Plane traits;
    Plane idLow;
    Plane idHigh;

    /// Always inlined, like its callers, so that only the planes that are used get loaded.
    SCREE_ALWAYS_INLINE Cell get(int x) const {
        return {motion[x], rank[x], traits[x], idLow[x], idHigh[x]};
    }
    MaterialId id(int x) const { return get(x).id(); }

    /// Prefetches the row.
    SCREE_ALWAYS_INLINE void fetch() const {
        for (const Plane* plane : {&motion, &rank, &traits, &idLow, &idHigh}) fetchAhead(plane);
    }

    void put(int x, Cell cell) {
        motion[x] = cell.motion;
        rank[x] = cell.rank;
        traits[x] = cell.traits;
        idLow[x] = cell.idLow;
        idHigh[x] = cell.idHigh;
    }
};

using HeatRow = std::array<Heat, kChunkSide>;

template <class Row>
struct alignas(64) Block {
    std::array<Row, kChunkSide> rows{};
    /// Swapping pairs that begin at column 1 runs one cell past the last row.
    std::array<std::uint8_t, 64> overrun{};
};

using CellBlock = Block<CellRow>;
using HeatBlock = Block<HeatRow>;
/// The colours that solids keep from a picture. Alpha 0 means none.
using ArtBlock = std::array<std::array<Color, kChunkSide>, kChunkSide>;

constexpr Color opaque(Color color) {
    return {color.r, color.g, color.b, 255};
}
std::shared_ptr<ArtBlock> blankArt();
// Whether a plane is null, or holds nothing. These scan it.
bool isBlank(const HeatBlock* heat);
bool isBlank(const ArtBlock* art);

/// The rows and the columns in which something happened.
struct Extent {
    Bits rows = 0;
    Bits columns = 0;

    void add(int y, Bits inRow) {
        rows |= bit(y);
        columns |= inRow;
    }

    /// The bounding rectangle, in cells of the world. It means nothing if the extent is empty.
    Rect cellsIn(Point chunk) const {
        const int left = std::countr_zero(columns);
        const int top = std::countr_zero(rows);
        return {chunk.x * kChunkSide + left, chunk.y * kChunkSide + top,
                kChunkSide - std::countl_zero(columns) - left,
                kChunkSide - std::countl_zero(rows) - top};
    }
};

/// Something that happened to one cell, and has effects that no cell rule can see.
struct Incident {
    enum class Kind : std::uint8_t {
        TerrainLost,
        SupportLost,  ///< Terrain that is known to have held up what touched it.
        StampHit,
        Detonation,
        Reaction,  ///< Only those that the game listens to are noted.
    };

    Point cell;
    Kind kind;
    MaterialId material = kEmpty;  ///< What the cell was.
    MaterialId partner = kEmpty;   ///< What it reacted with.
};

/// The rows that the passes must visit. Visiting any other row would change nothing.
struct Awake {
    Bits motion = 0;
    Bits thermal = 0;  ///< Heat and chemistry.

    bool any() const { return (motion | thermal) != 0; }
};

/// A chunk's contents, as a snapshot holds them. Nobody writes to these planes.
struct ChunkImage {
    MaterialId fill = kEmpty;  ///< Of every cell, if there are no `cells`.
    std::shared_ptr<CellBlock> cells;
    std::shared_ptr<HeatBlock> heat;
    std::shared_ptr<ArtBlock> art;
};

class alignas(64) Chunk {
public:
    /// `cells` are all alike, and stay shared until the first write. No other chunk of the grid
    /// ever has the same `serial`.
    Chunk(Point position, std::shared_ptr<CellBlock> cells, std::uint32_t serial);

    /// In chunks.
    Point position() const { return position_; }
    /// The world position of the cell (x, y) of this chunk.
    Point cellAt(int x, int y) const {
        return {position_.x * kChunkSide + x, position_.y * kChunkSide + y};
    }

    /// Null where the grid keeps no chunk; never null around an awake one. (0, 0) is this chunk.
    Chunk* neighbour(int dx, int dy) const {
        SCREE_ASSERT(dx >= -1 && dx <= 1 && dy >= -1 && dy <= 1);
        return around_[(dy + 1) * 3 + dx + 1];
    }
    /// The chunk that holds (x, y), which may lie up to a chunk outside this one.
    Chunk& holder(int x, int y) const { return *neighbour(x >> kChunkShift, y >> kChunkShift); }
    void link(int dx, int dy, Chunk* other) { around_[(dy + 1) * 3 + dx + 1] = other; }

    // A write may reallocate a plane, which invalidates what these have returned.
    const CellBlock& cells() const { return *cells_; }
    const CellRow& row(int y) const { return cells_->rows[y]; }
    SCREE_ALWAYS_INLINE Cell get(int x, int y) const { return row(y).get(x); }
    /// Null while every cell is at its resting temperature.
    const HeatBlock* heat() const { return heat_.get(); }
    Heat heatAt(int x, int y) const { return heat_ ? heat_->rows[y][x] : Heat{0}; }
    const ArtBlock* art() const { return art_.get(); }
    Color artAt(int x, int y) const { return art_ ? (*art_)[y][x] : kNoArt; }
    bool holdsHeat() const { return !isBlank(heat()); }
    bool holdsArt() const { return !isBlank(art()); }
    /// Whether the cells are a block that all uniform chunks of one material share.
    bool shared() const { return shared_; }

    /// A number that changes whenever a cell does, and that no other chunk of the grid ever has.
    /// Other rooms key their caches by it. A parallel pass must not ask for it.
    std::uint64_t revision() const {
        if (!std::exchange(summary_.revisionIsCurrent, true)) ++revision_;
        return revision_;
    }
    /// Like revision(), but it ignores stamps that move through empty cells.
    std::uint64_t matterRevision() const {
        if (!std::exchange(summary_.matterRevisionIsCurrent, true)) ++matterRevision_;
        return matterRevision_;
    }

    /// True only if every cell is empty or solid. It may return false even so.
    bool allFixed() const;
    /// Like allFixed(), but it never scans the cells, so a parallel pass may call it.
    bool knownAllFixed() const { return summary_.mobility >= Mobility::AllFixed; }
    /// Like knownAllFixed(), but the cells must also be at the ambient temperature and not
    /// volatile.
    bool knownInert() const { return summary_.mobility == Mobility::Inert && !heat_; }

    /// The one way to change a cell's material.
    void set(int x, int y, Cell cell, Heat heat);
    /// Like set(), but a solid that stays one keeps its art.
    void transmute(int x, int y, Cell cell, Heat heat);
    /// Like set(), but it notes no incident. A body writes and erases its own stamp with it.
    void restamp(int x, int y, Cell cell, Heat heat) {
        SCREE_ASSERT(cell.stamped() || cell.empty());
        const Summary before = summary_;
        const bool wasFixed = get(x, y).kind() == kFixed;
        editRow(y).put(x, cell);
        summary_.mobility = std::min(before.mobility, mobilityOfFixed(cell.traits));
        summary_.matterRevisionIsCurrent = before.matterRevisionIsCurrent && wasFixed;
        changed.add(y, bit(x));
        setHeat(x, y, heat);
    }
    /// The same for some columns of a row, each of which is empty or a stamp. None keeps any heat.
    void restampAll(Bits columns, int y, Cell cell) {
        if (columns == 0) return;
        restamp(std::countr_zero(columns), y, cell, 0);
        CellRow& cells = editRow(y);
        for (Bits left = columns; left != 0;) cells.put(popLowest(left), cell);
        changed.add(y, columns);
        for (Bits left = heat() != nullptr ? columns : 0; left != 0;)
            setHeat(popLowest(left), y, 0);
    }
    void setHeat(int x, int y, Heat heat) {
        if (heatAt(x, y) == heat) return;
        editHeatRow(y)[x] = heat;
        warmed.add(y, bit(x));
    }
    void setArt(int x, int y, Color color);
    /// Replaces the contents by a shared block of one material, without noting a change.
    void share(std::shared_ptr<CellBlock> cells);
    /// Shares the planes with an image, until the next write to each.
    ChunkImage lend();
    /// Returns the planes without lending them, so the image is valid only until the next write.
    ChunkImage peek() const { return {kEmpty, cells_, heat_, art_}; }
    /// Shares those planes that `image` has, until the next write to each. It notes no change.
    void borrow(const ChunkImage& image);
    /// Frees the heat and art planes if they hold nothing.
    void dropBlankPlanes();

    // For kernels, which note their own changes in `changed` and `warmed`.
    CellRow& editRow(int y) {
        if (!ownsCells_) ownCells();
        summary_ = {};
        return cells_->rows[y];
    }
    HeatRow& editHeatRow(int y) {
        if (!ownsHeat_) ownHeat();
        return heat_->rows[y];
    }

    /// Prefetches the members that every pass reads.
    SCREE_ALWAYS_INLINE void fetchState() const {
        fetchAhead(&changed);
        fetchAhead(&around_);
    }
    bool touched() const { return (changed.rows | warmed.rows) != 0; }

    // What has happened since the bodies last looked.
    recycled::Vector<Incident> incidents;
    Extent reshaped;  ///< Where terrain came, went or changed.

    // Every pass wants the members from here on, so they lie together.

    // What has changed since the grid last woke the chunks around this one.
    alignas(64) Extent changed;
    Extent warmed;
    Awake now;   ///< For the rest of this tick.
    Awake next;  ///< For the next tick.

    bool listed = false;          ///< Whether it is in the AwakeList.
    std::uint8_t listedNear = 0;  ///< How many of this chunk and its eight neighbours are listed.
    bool dozing = false;          ///< Waiting for Grid::tidy().

private:
    enum class Mobility : std::uint8_t { Unknown, MayMove, AllFixed, Inert };
    /// What is known about the cells. A write forgets all of it with one store.
    struct Summary {
        Mobility mobility = Mobility::Unknown;  ///< A stamp lowers it to AllFixed at most.
        bool revisionIsCurrent = false;
        bool matterRevisionIsCurrent = false;
        bool padding = false;
    };

    static Mobility mobilityOfFixed(std::uint8_t traits) {
        return (traits & (kVolatile | kHolds)) != 0 ? Mobility::AllFixed : Mobility::Inert;
    }

    void noteSolid(int x, int y, Cell old, Cell cell);
    void ownCells();
    void ownHeat();
    ArtBlock& editArt();

    mutable Summary summary_;
    bool shared_ = true;
    // Whether each plane exists, and may be written.
    bool ownsCells_ = false;
    bool ownsHeat_ = false;
    bool ownsArt_ = false;
    Point position_;
    std::shared_ptr<CellBlock> cells_;
    std::shared_ptr<HeatBlock> heat_;
    std::array<Chunk*, 9> around_{};
    std::shared_ptr<ArtBlock> art_;
    mutable std::uint64_t revision_;
    mutable std::uint64_t matterRevision_;
};

/// A cell of a chunk.
struct Site {
    Chunk* chunk;
    int x;
    int y;

    /// (x, y) may lie up to a chunk outside `from`.
    static Site near(const Chunk& from, int x, int y) {
        return {&from.holder(x, y), x & kChunkLast, y & kChunkLast};
    }

    SCREE_ALWAYS_INLINE Cell get() const { return chunk->get(x, y); }
    Heat heat() const { return chunk->heatAt(x, y); }

    void setMotion(std::uint8_t motion) const {
        if (chunk->row(y).motion[x] == motion) return;
        chunk->editRow(y).motion[x] = motion;
        chunk->changed.add(y, bit(x));
    }
};

/// Exchanges two cells that are not solid, with their heat, and adds `flags` to the motion of each
/// that is not empty.
inline void exchange(Site a, Site b, std::uint8_t flags) {
    CellRow& rowA = a.chunk->editRow(a.y);
    CellRow& rowB = b.chunk->editRow(b.y);
    Cell first = rowA.get(a.x);
    Cell second = rowB.get(b.x);
    if (!first.empty()) first.motion |= flags;
    if (!second.empty()) second.motion |= flags;
    rowA.put(a.x, second);
    rowB.put(b.x, first);
    const Heat heatA = a.heat();
    const Heat heatB = b.heat();
    if (heatA != heatB) {
        a.chunk->editHeatRow(a.y)[a.x] = heatB;
        b.chunk->editHeatRow(b.y)[b.x] = heatA;
    }
    a.chunk->changed.add(a.y, bit(a.x));
    b.chunk->changed.add(b.y, bit(b.x));
}

}  // namespace scree
