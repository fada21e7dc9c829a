// Draws a tile in one sweep from the top. A row waits until the haze below it is known.
#if defined(SCREE_TILE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_TILE_INL
#undef SCREE_TILE_INL
#else
#define SCREE_TILE_INL
#endif

#include <hwy/cache_control.h>

#include "render/next_chunk.hpp"
#include "render/vector/haze-inl.hpp"
#include "render/vector/sources-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

inline void streamLines(const std::uint8_t* from, std::size_t bytes, std::uint8_t* to) {
    for (std::size_t at = 0; at < bytes; at += kLanes)
        hn::Stream(hn::LoadU(kBytes, from + at), kBytes, to + at);
}

/// x and y count from the corner of the tile's chunk.
class TileSweep {
public:
    explicit TileSweep(const Tile& tile)
        : tile_(tile),
          area_(tile),
          next_(*tile.chunks[1][2], bitRange(area_.top, area_.bottom)),
          grain_(grain()),
          buffer_(*tile.buffer) {}

    void run() {
        for (const int x : Vectors(area_.left, area_.right)) {
            Column& column = columns_[x / kLanes];
            column.shown = hn::VecFromMask(kBytes, toMask(bitRange(area_.left, area_.right), x));
            column.depth = depthAtTop(x);
            column.guesses = {};
            startStreaks(column, x);
        }
        Sources sources;
        if (tile_.nearGas && findSources(area_, sources)) {
            const int bottom = std::exchange(area_.bottom, sources.top);
            drawClear();
            moveDownTo(sources.bottom);
            drawHazy(sources);
            moveDownTo(bottom);
        }
        drawClear();
    }

private:
    /// A row of a vector that waits for its haze.
    struct Waiting {
        Pixels pixels;
        Bytes rank;
    };

    struct Column {
        Bytes near;  ///< The lanes in the world that can affect the tile.
        Bytes shown;
        Bytes depth;
        Bytes open;
        Guesses guesses;
        Streaks streaks;
        std::array<Waiting, Haze::kReach + 1> waiting;
        HazeColumn haze;
    };

    void moveDownTo(int bottom) { area_.top = std::exchange(area_.bottom, bottom); }

    HWY_NOINLINE void drawClear() {
        const SeenChunk chunk = *tile_.chunks[1][1];
        const TileArea area = area_;
        const Bits alike = chunk.heat == nullptr && chunk.art == nullptr ? chunk.rows.alike : 0;
        for (int y = area.top; y < area.bottom;) {
            const int top = y;
            if (hasBit(chunk.rows.empty, y) && !streaking()) {
                y = std::min(y + std::countr_one(chunk.rows.empty >> y), area.bottom);
                drawEmpty(top, y);
            } else if (hasBit(alike, y) && !streaking() && plain(y)) {
                y = std::min(y + std::countr_one(alike >> y), area.bottom);
                drawPlain(top, y);
            } else {
                freeRow(y);
                next_.fetch(y);
                for (const int x : Vectors(area.left, area.right)) {
                    Pixels pixels;
                    shadeVector(chunk, x, y, hn::FirstN(kBytes, 0), pixels);
                    write(pixels, x, y);
                }
                ++y;
            }
        }
    }

    HWY_INLINE bool streaking() const {
        bool live = false;
        for (const int x : Vectors(area_.left, area_.right))
            live |= columns_[x / kLanes].streaks.live();
        return live;
    }

    HWY_INLINE void drawEmpty(int top, int bottom) {
        for (Column& column : columns_) column.depth = hn::Zero(kBytes);
        for (int y = top; y < bottom; ++y) {
            freeRow(y);
            next_.fetch(y);
            TileBuffer::Row& row = buffer_.row(y);
            const Bytes clear = hn::Zero(kBytes);
            for (int x = 0; x < kChunkSide; x += kLanes / 4)
                hn::Store(clear, kBytes, row.colors.at(x));
            for (int x = 0; x < kChunkSide; x += kLanes) hn::Store(clear, kBytes, row.glow.at(x));
        }
    }

    /// Below the light from above, one cold material needs only its grain.
    HWY_INLINE bool plain(int y) const {
        const Cell first = tile_.chunks[1][1]->cells->rows[y].get(0);
        bool deep = tile_.looks[first.id()].rest <= kGlowFrom;
        for (const int x : Vectors(area_.left, area_.right)) {
            const Bytes settled = bytes(first.airy() ? 0 : kLitDepth);
            deep = deep && !any(hn::Ne(columns_[x / kLanes].depth, settled));
        }
        return deep;
    }

    HWY_INLINE void drawPlain(int top, int bottom) const {
        const CellBlock& cells = *tile_.chunks[1][1]->cells;
        const TileArea area = area_;
        const Cell first = cells.rows[top].get(0);
        const Look look = tile_.looks[first.airy() ? kEmpty : first.id()];
        for (int y = top; y < bottom; ++y) {
            freeRow(y);
            next_.fetch(y);
            for (const int x : Vectors(area.left, area.right)) {
                const Bytes entry =
                    first.solid() ? hn::LoadU(kBytes, &grainAt(grain_, area.origin + Point{x, y}))
                                  : hn::ShiftRight<kShadeShift>(load(cells.rows[y].idHigh, x));
                write({lookUp(look.red, entry), lookUp(look.green, entry), lookUp(look.blue, entry),
                       bytes(look.alpha), bytes(look.glow)},
                      x, y);
            }
        }
    }

    HWY_NOINLINE void drawHazy(const Sources& sources) {
        const TileArea area = area_;
        vapours_.glowed = false;
        for (const int x : Vectors(area.first, area.end)) {
            Column& column = columns_[x / kLanes];
            column.near = hn::VecFromMask(kBytes, toMask(area.near, x));
            column.haze.start();
        }
        // The blur reads these even where nothing that is shown depends on them.
        const int last = (area.end - 1) | (kLanes - 1);
        for (const int x : {area.first - 2, area.first - 1, last + 1, last + 2}) vapours_.clear(x);

        for (int y = area.top - Haze::kReach; y < area.bottom + Haze::kReach; ++y) {
            if (y - Haze::kReach >= area.top) freeRow(y - Haze::kReach);
            if (y + Haze::kReach < area.bottom) next_.fetch(y + Haze::kReach);
            const Bits vaporous = sources.rows[y + Haze::kReach];
            shadeRow(y, vaporous);
            const int channels =
                buffer_.glows() && vapours_.glowed ? Haze::ChannelCount : Haze::Glow;
            for (const int x : Vectors(area.left, area.right)) {
                Column& column = columns_[x / kLanes];
                const bool within = (vaporous & widen(widen(bitRange(x, x + kLanes)))) != 0;
                HazeSums sums;
                const bool hazed = column.haze.push(y, column.open, within ? &vapours_ : nullptr, x,
                                                    channels, sums);
                const int done = y - Haze::kReach;
                if (done < area.top) continue;
                const Waiting& waiting = column.waiting[done & Haze::kReach];
                Pixels pixels = waiting.pixels;
                if (hazed && any(airy(waiting.rank)))
                    addHaze(sums, channels > Haze::Glow, airy(waiting.rank), pixels);
                write(pixels, x, done);
            }
        }
    }

    HWY_INLINE void freeRow(int y) const { buffer_.freeRow(y, streamLines); }

    HWY_INLINE void write(const Pixels& pixels, int x, int y) const {
        TileBuffer::Row& row = buffer_.row(y);
        hn::StoreInterleaved4(pixels.red, pixels.green, pixels.blue, pixels.alpha, kBytes,
                              row.colors.at(x));
        hn::Store(pixels.glow, kBytes, row.glow.at(x));
    }

    /// A row's ranks, which it does not load if the row is known to be empty or solid.
    static HWY_INLINE Bytes ranks(const SeenChunk& chunk, int x, int y) {
        if (hasBit(chunk.rows.empty, y)) return hn::Zero(kBytes);
        return hasBit(chunk.rows.solid, y) ? bytes(kSolidRank) : load(chunk.cells->rows[y].rank, x);
    }

    static HWY_INLINE Bytes deeper(Bytes depth, Bytes rank) {
        return hn::IfThenZeroElse(airy(rank), hn::Min(hn::Add(depth, bytes(1)), bytes(kLitDepth)));
    }

    HWY_INLINE Bytes depthAtTop(int x) const {
        Bytes depth = bytes(kLitDepth);
        for (int y = std::max(area_.top - kLitDepth, area_.worldTop); y < area_.top; ++y)
            depth = deeper(depth, ranks(area_.chunk(0, y), x, y & kChunkLast));
        return depth;
    }

    HWY_INLINE void startStreaks(Column& column, int x) const {
        column.streaks.start();
        for (int y = std::max(area_.top - kLongestStreak, area_.worldTop); y < area_.top; ++y) {
            const RowKinds& kinds = area_.chunk(0, y).rows;
            if (!column.streaks.live() && hasBit(kinds.empty | kinds.solid, y & kChunkLast))
                continue;
            const CellRow& row = area_.row(0, y);
            const Mask spray = hn::And(hn::MaskFromVec(column.shown), sprays(row, x));
            if (!column.streaks.live() && !any(spray)) continue;
            column.streaks.pass(
                airy(load(row.rank, x)), spray,
                unlit(tile_.looks.data(), area_.chunk(0, y), x, y & kChunkLast, spray));
        }
    }

    HWY_INLINE void shadeRow(int y, Bits vaporous) {
        if (y < area_.worldTop || y >= area_.worldBottom) {
            for (Column& column : columns_) column.open = hn::Zero(kBytes);
            return;
        }
        if (vaporous != 0) addVapoursBeside(y, vaporous);
        const SeenChunk& chunk = area_.chunk(0, y);
        const bool shown = y >= area_.top && y < area_.bottom;
        for (const int x : Vectors(area_.first, area_.end)) {
            Column& column = columns_[x / kLanes];
            const Bytes rank = ranks(chunk, x, y & kChunkLast);
            column.open = hn::IfThenElseZero(airy(rank), hn::And(column.near, bytes(1)));
            const Mask gas = hn::And(hn::MaskFromVec(column.near), gaseous(rank));
            Pixels sources = clearPixels();
            if (shown && Vectors(area_.left, area_.right).has(x)) {
                sources = shadeVector(chunk, x, y, gas, column.waiting[y & Haze::kReach].pixels);
                column.waiting[y & Haze::kReach].rank = rank;
            } else if (vaporous != 0) {
                sources = unlit(tile_.looks.data(), chunk, x, y & kChunkLast, gas);
            }
            if (vaporous == 0) continue;
            vapours_.open.put(x, column.open);
            vapours_.put(x, sources, gas);
        }
    }

    /// Cells beside the chunk matter only to haze that starts in them or within reach of them.
    HWY_INLINE void addVapoursBeside(int y, Bits vaporous) {
        for (const int x : {-2, -1, kChunkSide, kChunkSide + 1}) vapours_.clear(x);
        if (vaporous << (kChunkSide - Haze::kReachAcross) != 0) {
            for (int x = area_.reachLeft; x < 0; ++x) addVapour(x, y);
        }
        if (vaporous >> (kChunkSide - Haze::kReachAcross) != 0) {
            for (int x = kChunkSide; x < area_.reachRight; ++x) addVapour(x, y);
        }
    }

    HWY_INLINE void addVapour(int x, int y) {
        const CellRow& row = area_.row(x, y);
        const bool emptyRow = hasBit(area_.chunk(x, y).rows.empty, y & kChunkLast);
        const std::uint8_t rank = emptyRow ? kEmptyRank : row.rank[x & kChunkLast];
        if (rank != kEmptyRank && rank <= kLastGasRank) {
            const Cell gas = row.get(x & kChunkLast);
            const Heat heat = tile_.heatAt(area_.origin + Point{x, y});
            vapours_.put(x, shadeGas(tile_.looks[gas.id()], gas, heat));
        } else {
            vapours_.open[x] = rank == kEmptyRank ? 1 : 0;
        }
    }

    /// Puts all but the haze in `out`. Returns pixels that have the lanes of `gas` unlit.
    HWY_INLINE Pixels shadeVector(const SeenChunk& chunk, int x, int y, Mask gas, Pixels& out) {
        Column& column = columns_[x / kLanes];
        if (hasBit(chunk.rows.empty, y) && !column.streaks.live()) {
            column.depth = hn::Zero(kBytes);
            return out = clearPixels();
        }
        const CellRow& row = chunk.cells->rows[y];
        const Bytes rank = ranks(chunk, x, y);
        const Mask air = airy(rank);
        Mask drawn = hn::AndNot(air, hn::MaskFromVec(column.shown));
        if (!column.streaks.live() && !any(hn::Or(drawn, gas))) {
            column.depth = hn::Zero(kBytes);
            return out = clearPixels();
        }
        hwy::Prefetch(&grainAt(grain_, area_.origin + Point{x, y + 4}));
        const Mask solid = hn::Eq(rank, bytes(kSolidRank));
        const Mask stamped =
            hn::And(drawn, hn::AndNot(noneOf(load(row.idHigh, x), kStamped), solid));
        Bytes entry =
            hn::IfThenElse(solid, hn::LoadU(kBytes, &grainAt(grain_, area_.origin + Point{x, y})),
                           hn::ShiftRight<kShadeShift>(load(row.idHigh, x)));
        const Color* bodyArt = nullptr;
        if (HWY_UNLIKELY(any(stamped))) {
            if (tile_.bodyTextures != nullptr) {
                const BodyTexture& texture = tile_.bodyTextures->get();
                if (texture.hasArt) bodyArt = &texture.art[y][x];
                entry = hn::IfThenElse(stamped, load(texture.grain[y], x), entry);
            } else {
                drawn = hn::AndNot(stamped, drawn);
            }
        }

        bool warm = chunk.heat != nullptr;
        const Mask coated = hn::Or(drawn, gas);
        const Coat made = coat(tile_.looks.data(), row, x, coated, entry, column.guesses, warm);
        Pixels pixels = made.pixels;
        const bool falling = !hasBit(chunk.rows.solid, y) && foam(pixels, row, x, drawn);
        const Heat* heat = chunk.heat != nullptr ? &chunk.heat->rows[y][x] : nullptr;
        const Bytes level = warm ? levels(made, heat, coated) : hn::Zero(kBytes);
        out = clearPixels();
        if (falling || column.streaks.live()) {
            const Mask spray = hn::And(drawn, sprays(row, x));
            out = column.streaks.drawOver(out, air);
            column.streaks.pass(air, spray, warm ? heated(pixels, level, rank, spray) : pixels);
        }

        light(pixels, row, x, drawn, column.depth);
        column.depth = deeper(column.depth, rank);
        if (HWY_UNLIKELY(chunk.art != nullptr))
            applyArt(pixels, &(*chunk.art)[y][x], hn::AndNot(stamped, drawn));
        if (HWY_UNLIKELY(bodyArt != nullptr)) applyArt(pixels, bodyArt, stamped);
        if (warm) pixels = heated(pixels, level, rank, coated);
        out = choose(drawn, pixels, out);
        return pixels;
    }

    std::array<Column, kChunkSide / kLanes> columns_;
    Vapours vapours_;
    const Tile& tile_;
    TileArea area_;
    NextChunk next_;
    const Grain& grain_;
    TileBuffer& buffer_;
};

inline void drawTile(const Tile& tile) {
    TileSweep(tile).run();
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
