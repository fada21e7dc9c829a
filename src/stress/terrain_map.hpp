// The terrain as bits, sorted into what is thin, what is thick, and what is ground. It is made for
// one judgement, so no cell may change while it is in use.
#pragma once

#include "base/recycled.hpp"
#include "grid/cursor.hpp"

namespace scree {

/// A bit for each cell of a chunk.
using Board = std::array<Bits, kChunkSide>;

/// The terrain that a chunk has lost.
struct Cut {
    Board cells{};
    Board supports{};  ///< Those that were immovable, or lay on powder.
};
using Cuts = recycled::Map<Point, Cut, TopDown>;

/// Thick terrain that is not ground, by chunk.
using Mass = recycled::Map<Point, Board, TopDown>;

/// The runs of `open` that hold any of `seeds`.
Bits spreadInRow(Bits seeds, Bits open);

/// Weighing thick terrain means tracing all of it, so that is done only where a cut may matter to
/// it.
enum class Thick : std::uint8_t { IsGround, IsWeighed };

class TerrainMap {
public:
    static constexpr int kUnowned = -1;

    /// With `restored`, it is the terrain as it was before those cuts.
    TerrainMap(CellReader& reader, Thick rule, const Cuts* restored = nullptr)
        : cells(reader), thickRule(rule), restored_(restored) {}

    bool isTerrain(Point cell) { return has(sheetAt(cell).terrain, cell); }
    /// Whether it is immovable, or is thick all the way to something that is.
    bool isBedrock(Point cell);
    /// Whether it is bedrock, or lies flat on that.
    bool isGround(Point cell) { return has(seatedAt(cell).seated, cell) || isBedrock(cell); }
    /// Whether some square of terrain over kThickestMember a side holds it.
    bool isThick(Point cell) { return has(thickAt(cell).thick, cell); }
    /// The cell must be thick, and not ground.
    Mass massAt(Point cell);
    /// Whether some cells are neither all immovable, nor all joined nearby by thick terrain.
    bool liesApart(std::span<const Point> some);

    // Each gives the chunk's row that holds a cell.
    Bits terrainRow(Point cell) { return sheetAt(cell).terrain[cell.y & kChunkLast]; }
    /// The terrain of the 64 cells from `first` to the right.
    Bits terrainFrom(Point first) {
        const int x = first.x & kChunkLast;
        return terrainRow(first) >> x |
               (x != 0 ? terrainRow({first.x + kChunkSide, first.y}) << (kChunkSide - x) : 0);
    }
    /// What is neither thick nor ground.
    Bits thinRow(Point cell);
    /// Where a judgement begins.
    Bits& seedRow(Point cell) { return sheetAt(cell).seeds[cell.y & kChunkLast]; }

    /// The block that a cell is part of, among those of all structures of this map.
    int ownerOf(Point cell) {
        const Sheet& sheet = sheetAt(cell);
        return sheet.owners.empty() ? kUnowned : sheet.owners[indexOf(cell)];
    }
    void setOwner(Point first, Bits row, int block);

    CellReader& cells;
    Thick thickRule;
    int blockCount = 0;

private:
    struct Sheet {
        Board terrain{};
        Board immovable{};
        Board seeds{};
        bool thickIsKnown = false;
        Board thick{};
        Board ground{};  ///< The thick cells that are known to be.
        Board loose{};   ///< Those that are known not to be.
        bool seatedIsKnown = false;
        Board seated{};
        recycled::Vector<int> owners;
    };

    static bool has(const Board& board, Point cell) {
        return hasBit(board[cell.y & kChunkLast], cell.x & kChunkLast);
    }
    static int indexOf(Point cell) {
        return (cell.y & kChunkLast) * kChunkSide + (cell.x & kChunkLast);
    }

    Sheet& sheetAt(Point cell) {
        return *recent_.get(chunkOf(cell), [&] { return &read(chunkOf(cell)); });
    }
    Sheet& thickAt(Point cell) {
        Sheet& sheet = sheetAt(cell);
        if (!sheet.thickIsKnown) findThick(chunkOf(cell), sheet);
        return sheet;
    }
    Sheet& seatedAt(Point cell) {
        Sheet& sheet = sheetAt(cell);
        if (!sheet.seatedIsKnown) findSeated(chunkOf(cell), sheet);
        return sheet;
    }
    Sheet& read(Point chunk);

    /// The cells of a row that are neither thick nor immovable.
    Bits slenderRow(Point cell);
    /// Finds the columns that stand on bedrock, and are no taller than their foot is wide. So a
    /// bridge begins where it leaves its bank.
    void findSeated(Point chunk, Sheet& sheet);
    void findThick(Point chunk, Sheet& sheet);
    /// Fills `mass` with the thick cells that are joined to one. Returns false, and stops early, if
    /// they are ground.
    /// Within a `window` of chunks, it never stops early.
    bool flood(Point cell, Mass& mass, std::optional<Rect> window = {});

    const Cuts* restored_;
    recycled::HashMap<Point, Sheet, PointHash> sheets_;
    RecentChunks<Sheet*> recent_;
};

}  // namespace scree
