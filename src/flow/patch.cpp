#include "flow/patch.hpp"

namespace scree::flow {
namespace {

void classify(Patch& patch, Kernels kernels) {
    const Rect inside = patch.source.inside;
    const int end = area(inside) > 0 ? inside.y + inside.height : inside.y;
    const Bits columns = area(inside) > 0 ? bitRange(inside.x, inside.x + inside.width) : 0;
    Bits liquidBelow = patch.source.liquidBelow;
    Bits anyStamps = 0;
    patch.rowsWithWalls = patch.rowsWithGrains = 0;
    RowKinds kinds;
    for (int y = kChunkLast; y >= 0; --y) {
        const Bits within = y >= inside.y && y < end ? columns : 0;
        if (within != 0 && (!patch.view.uniform || y == end - 1))
            kinds = kernels.classify(patch.view.cells->rows[y]);
        const Bits suspended = kinds.powder & (liquidBelow | kinds.falling);
        patch.wall[y] = kinds.solid | (kinds.powder & ~suspended) | ~within;
        patch.wet[y] = (kinds.liquid | suspended) & within;
        patch.room[y] = kinds.empty & within;
        anyStamps |= patch.stamps[y] = kinds.stamped & within;
        patch.rowsWithWalls |= bitIf(patch.wall[y] != 0, y);
        patch.grains[y] = kinds.powder & within;
        patch.packed[y] = kinds.packed;
        patch.rowsWithGrains |= bitIf(patch.grains[y] != 0, y);
        liquidBelow = kinds.liquid;
    }
    patch.hasStamps = anyStamps != 0;
}

/// Gas takes up room, so a node that has only gas beside its liquid is full.
std::uint8_t fillOf(TileMask wet, TileMask empty) {
    if (empty == 0) return kFullFill;
    constexpr int kPerRow = kFullFill / kTileSide;
    int left = countCells(wet);
    for (int row = kTileSide - 1; left > 0; --row) {
        const int width = countCells(static_cast<TileMask>(rowOf(wet | empty, row, 0)));
        if (left <= width)
            return static_cast<std::uint8_t>((kTileSide - 1 - row) * kPerRow +
                                             left * kPerRow / width);
        left -= width;
    }
    return 0;
}

void wallUp(Patch& patch, int tile, TileMask cells) {
    const Point corner = tileCorner(tile);
    for (int y = corner.y; y < corner.y + kTileSide; ++y) {
        const Bits row = rowOf(cells, y - corner.y, corner.x);
        patch.wall[y] |= row;
        patch.wet[y] &= ~row;
        patch.room[y] &= ~row;
        patch.rowsWithWalls |= bitIf(row != 0, y);
    }
}

/// The largest piece comes first. In a chunk that is riddled with walls, the small pieces that
/// find no node count as wall, and are left to the cell rules.
void findPieces(Patch& patch, int tile, TileMask empty) {
    Nodes& nodes = patch.nodes;
    const TileMask wet = nodes.wet[tile];
    const auto describe = [&](int index, TileMask open) {
        nodes.open[index] = open;
        nodes.wet[index] = wet & open;
        nodes.fill[index] = fillOf(wet & open, empty & open);
        if (open != kWholeTile) nodes.cut.add(index);
    };
    TileMask largest = firstPiece(nodes.open[tile]);
    for (TileMask rest = nodes.open[tile] ^ largest; rest != 0;) {
        TileMask piece = firstPiece(rest);
        rest ^= piece;
        if (countCells(piece) > countCells(largest)) std::swap(piece, largest);
        if (nodes.count == kMostNodes) {
            wallUp(patch, tile, piece);
            continue;
        }
        const int index = nodes.count++;
        describe(index, piece);
        nodes.tile[index] = static_cast<std::uint8_t>(tile);
        nodes.next[index] = std::exchange(nodes.next[tile], static_cast<std::uint16_t>(index));
        nodes.split.add(tile);
    }
    describe(tile, largest);
}

void findNodes(Patch& patch) {
    Nodes& nodes = patch.nodes;
    TilePlane<TileMask> empty;
    findTiles(patch.wall, nodes.open.data());
    findTiles(patch.wet, nodes.wet.data());
    findTiles(patch.room, empty.data());
    nodes.count = kTilesPerChunk;
    nodes.cut = nodes.split = {};
    for (int tile = 0; tile < kTilesPerChunk; ++tile) {
        nodes.open[tile] ^= kWholeTile;
        nodes.next[tile] = 0;
        nodes.tile[tile] = static_cast<std::uint8_t>(tile);
        // This is right for a tile that has no wall or gas, or is all wall.
        nodes.fill[tile] =
            static_cast<std::uint8_t>(kFullFill - kFullFill / kTileCells * countCells(empty[tile]));
    }
    NodeSet::where(kTilesPerChunk, [&](int tile) {
        return (nodes.open[tile] != 0) & ((nodes.wet[tile] | empty[tile]) != kWholeTile);
    }).forEach([&](int tile) { findPieces(patch, tile, empty[tile]); });
}

/// The four bytes that each tile has in a row, or the eight of its heat.
template <class Word>
std::array<Word, kTilesPerSide> wordsOf(const auto& row) {
    return std::bit_cast<std::array<Word, kTilesPerSide>>(row);
}

void findPlainInRow(Patch& patch, int tileRow) {
    constexpr std::uint32_t kEachByte = 0x01010101;
    const int top = tileRow * kTileSide;
    const CellRow& first = patch.view.cells->rows[top];
    const auto lows = wordsOf<std::uint32_t>(first.idLow);
    const auto highs = wordsOf<std::uint32_t>(first.idHigh);
    const auto traits = wordsOf<std::uint32_t>(first.traits);
    std::array<std::uint32_t, kTilesPerSide> differences{};
    for (int y = top + 1; y < top + kTileSide; ++y) {
        const auto low = wordsOf<std::uint32_t>(patch.view.cells->rows[y].idLow);
        const auto high = wordsOf<std::uint32_t>(patch.view.cells->rows[y].idHigh);
        for (int x = 0; x < kTilesPerSide; ++x)
            differences[x] |= (low[x] ^ lows[x]) | ((high[x] ^ highs[x]) & kIdHighMask * kEachByte);
    }
    Identity* plain = &patch.nodes.plain[tileRow * kTilesPerSide];
    const TileMask* wet = &patch.nodes.wet[tileRow * kTilesPerSide];
    for (int x = 0; x < kTilesPerSide; ++x) {
        const std::uint32_t high = highs[x] & kIdHighMask * kEachByte;
        const std::uint32_t along = ((lows[x] ^ lows[x] >> 8) | (high ^ high >> 8)) << 8;
        const std::uint32_t odd =
            differences[x] | along | ((traits[x] & kKindMask) ^ kLiquid) | (wet[x] ^ kWholeTile);
        plain[x] = odd == 0 ? (lows[x] & 0xff) | (high & 0xff) << 8 : 0;
    }
    if (patch.view.heat == nullptr) return;
    const auto& heats = patch.view.heat->rows;
    for (int x = 0; x < kTilesPerSide; ++x) {
        const auto heat = static_cast<std::uint16_t>(heats[top][x * kTileSide]);
        Bits odd = 0;
        for (int y = top; y < top + kTileSide; ++y) {
            Bits four = 0;
            std::memcpy(&four, &heats[y][x * kTileSide], sizeof four);
            odd |= four ^ heat * Bits{0x0001'0001'0001'0001};
        }
        plain[x] = odd == 0 && plain[x] != 0 ? plain[x] | Identity{heat} << 16 : 0;
    }
}

}  // namespace

void survey(Patch& patch, Kernels kernels) {
    classify(patch, kernels);
    findNodes(patch);
    patch.wasWet = patch.wet;
    patch.nodes.plain.fill(0);
    for (int y = 0; y < kChunkSide; y += kTileSide) {
        if ((patch.wet[y] & patch.wet[y + kTileSide - 1]) != 0)
            findPlainInRow(patch, y / kTileSide);
    }
}

void release(Patch& patch, const ChunkBits& grains) {
    for (int y = 0; y < kChunkSide; ++y) {
        patch.wall[y] &= ~grains[y];
        patch.wet[y] |= grains[y];
        patch.rowsWithWalls &= ~bitIf(patch.wall[y] == 0, y);
    }
    findNodes(patch);
    patch.wasWet = patch.wet;
    patch.surveyed = false;
}

NodeSet TileMap::own() const {
    NodeSet set;
    for (int y = 0; y < kTilesPerSide; ++y)
        set.rows[y] = static_cast<std::uint16_t>(rows[y + kMargin] >> kMargin);
    return set;
}

NodeSet TileMap::ownOrBeside() const {
    TileMap wider;
    for (int y = kMargin; y < kMargin + kTilesPerSide; ++y)
        wider.rows[y] = rows[y - 1] | rows[y] << 1 | rows[y] | rows[y] >> 1 | rows[y + 1];
    return wider.own();
}

Bits window(Spot corner, ChunkBits Patch::*bits) {
    constexpr int kMargin = 2;
    constexpr int kSide = 8;
    const int left = corner.x - kMargin;
    const int top = corner.y - kMargin;
    Bits found = 0;
    if (std::min(left, top) >= 0 && std::max(left, top) <= kChunkSide - kSide) {
        const ChunkBits& rows = corner.patch->*bits;
        for (int row = 0; row < kSide; ++row)
            found |= (rows[top + row] >> left & 0xff) << (kSide * row);
        return found;
    }
    const int x = left & kChunkLast;
    for (int row = 0; row < kSide; ++row) {
        const int y = (top + row) & kChunkLast;
        const Point way{left >> kChunkShift, (top + row) >> kChunkShift};
        Bits cells = (corner.patch->beside(way)->*bits)[y] >> x;
        if (x > kChunkSide - kSide)
            cells |= (corner.patch->beside({way.x + 1, way.y})->*bits)[y] << (kChunkSide - x);
        found |= (cells & 0xff) << (kSide * row);
    }
    return found;
}

bool holdsWall(Patch& from, Rect cells) {
    const auto holds = [](const Patch& patch, Rect part) {
        Bits walls = 0;
        for (Bits rows = patch.rowsWithWalls & bitRange(part.y, part.y + part.height); rows != 0;)
            walls |= patch.wall[popLowest(rows)];
        return (walls & bitRange(part.x, part.x + part.width)) != 0;
    };
    if (((cells.x | cells.y | (cells.x + cells.width - 1) | (cells.y + cells.height - 1)) &
         ~kChunkLast) == 0)
        return holds(from, cells);
    bool found = false;
    forEachChunkIn(cells, [&](Point way, Rect part) { found |= holds(*from.beside(way), part); });
    return found;
}

}  // namespace scree::flow
