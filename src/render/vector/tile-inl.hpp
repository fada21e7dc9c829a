// Draws a tile in one sweep from the top. A row waits until the haze below it is known.
#if defined(SCREE_TILE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_TILE_INL
#undef SCREE_TILE_INL
#else
#define SCREE_TILE_INL
#endif

#include "render/vector/haze-inl.hpp"
#include "render/vector/output-inl.hpp"
#include "render/vector/sources-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

/// x and y count from the corner of the tile's chunk.
class TileSweep {
public:
    explicit TileSweep(const Tile& tile) : tile_(tile), area_(tile), grain_(grain()) {}

    void run() {
        for (int x = area_.left & -kLanes; x < area_.right; x += kLanes) {
            Column& column = columns_[x / kLanes];
            column.shown = hn::VecFromMask(kBytes, toMask(bitRange(area_.left, area_.right), x));
            column.depth = depthAtTop(x);
            startStreaks(column, x);
        }
        SourceRows sources;
        if (tile_.nearGas && findSources(area_, sources)) {
            drawHazy(sources);
        } else {
            drawClear();
        }
    }

private:
    /// A row of a vector that waits for its haze.
    struct Waiting {
        Pixels pixels;
        Bytes rank;
    };

    struct Column {
        Bytes near;  ///< The lanes in the world that can bear on the tile.
        Bytes shown;
        Bytes depth;
        Bytes open;
        Streaks streaks;
        std::array<Waiting, Haze::kReach + 1> waiting;
        HazeColumn haze;
    };

    HWY_NOINLINE void drawClear() {
        const SeenChunk chunk = tile_.chunks[1][1];
        const TileArea area = area_;
        const Output output(tile_);
        // Below the light and the streaks from above, one cold material needs only its grain.
        const bool plain = chunk.uniform && chunk.heat == nullptr && chunk.art == nullptr &&
                           tile_.looks[chunk.cells->rows[0].id(0)].rest <= kGlowFrom;
        const int varied = plain ? std::clamp(kLitDepth, area.top, area.bottom) : area.bottom;
        for (int y = area.top; y < varied; ++y) {
            output.prefetch(y + kRowsAhead);
            prefetchNext(y);
            for (int x = area.left & -kLanes; x < area.right; x += kLanes) {
                output.write(shadeVector(chunk, x, y), x, y);
            }
        }
        if (varied < area.bottom) drawPlain(output, varied);
    }

    HWY_INLINE void drawPlain(const Output& output, int top) const {
        const CellBlock& cells = *tile_.chunks[1][1].cells;
        const TileArea area = area_;
        const Cell first = cells.rows[0].get(0);
        const Look look = tile_.looks[first.airy() ? kEmpty : first.id()];
        for (int y = top; y < area.bottom; ++y) {
            output.prefetch(y + kRowsAhead);
            prefetchNext(y);
            for (int x = area.left & -kLanes; x < area.right; x += kLanes) {
                const Bytes entry =
                    first.solid() ? hn::LoadU(kBytes, &grainAt(grain_, area.origin + Point{x, y}))
                                  : hn::ShiftRight<kShadeShift>(load(cells.rows[y].idHigh, x));
                output.write({lookUp(look.red, entry), lookUp(look.green, entry),
                              lookUp(look.blue, entry), bytes(look.alpha), bytes(look.glow)},
                             x, y);
            }
        }
    }

    HWY_NOINLINE void drawHazy(const SourceRows& sources) {
        const TileArea area = area_;
        const Output output(tile_);
        const int channels = tile_.canvas.glow.empty() ? Haze::Glow : Haze::ChannelCount;
        for (int x = area.first; x < area.end; x += kLanes) {
            Column& column = columns_[x / kLanes];
            column.near = hn::VecFromMask(kBytes, toMask(area.near, x));
            column.haze.start();
        }
        // The blur reads these even where nothing that is shown depends on them.
        const int last = (area.end - 1) | (kLanes - 1);
        for (const int x : {area.first - 2, area.first - 1, last + 1, last + 2}) vapours_.clear(x);

        for (int y = area.top - Haze::kReach; y < area.bottom + Haze::kReach; ++y) {
            output.prefetch(y + kRowsAhead - Haze::kReach);
            prefetchNext(y + Haze::kReach);
            const Bits vaporous = sources[y + Haze::kReach];
            shadeRow(y, vaporous != 0);
            for (int x = area.left & -kLanes; x < area.right; x += kLanes) {
                Column& column = columns_[x / kLanes];
                const bool within = (vaporous & widen(widen(bitRange(x, x + kLanes)))) != 0;
                HazeSums sums;
                const bool hazed = column.haze.push(y, column.open, within ? &vapours_ : nullptr, x,
                                                    channels, sums);
                const int done = y - Haze::kReach;
                if (done < area.top) continue;
                const Waiting& waiting = column.waiting[done & Haze::kReach];
                Pixels pixels = waiting.pixels;
                if (hazed && any(airy(waiting.rank))) {
                    addHaze(sums, channels > Haze::Glow, airy(waiting.rank), pixels);
                }
                output.write(pixels, x, done);
            }
        }
    }

    /// Asks for what later tiles will need. The chunk to the right is most often drawn next.
    HWY_INLINE void prefetchNext(int y) const {
        if (y >= area_.bottom) return;
        tile_.scout->advance();
        const SeenChunk& next = tile_.chunks[1][2];
        if (next.cells == nullptr || next.uniform || hasBit(next.rows.empty, y)) return;
        const CellRow& row = next.cells->rows[y];
        if (!hasBit(next.rows.solid, y)) {
            for (const auto* plane : {&row.motion, &row.rank, &row.traits}) fetchAhead(plane);
        }
        fetchAhead(&row.idLow);
        fetchAhead(&row.idHigh);
        if (next.heat == nullptr) return;
        fetchAhead(&next.heat->rows[y].front());
        fetchAhead(&next.heat->rows[y].back());
    }

    /// It spares the fetching of a row that is known to be empty or solid.
    static HWY_INLINE Bytes ranks(const SeenChunk& chunk, int x, int y) {
        if (hasBit(chunk.rows.empty, y)) return hn::Zero(kBytes);
        return hasBit(chunk.rows.solid, y) ? bytes(kSolidRank) : load(chunk.cells->rows[y].rank, x);
    }

    static HWY_INLINE Bytes deeper(Bytes depth, Bytes rank) {
        return hn::IfThenZeroElse(airy(rank), hn::Min(hn::Add(depth, bytes(1)), bytes(kLitDepth)));
    }

    HWY_INLINE Bytes depthAtTop(int x) const {
        Bytes depth = bytes(kLitDepth);
        for (int y = std::max(area_.top - kLitDepth, area_.worldTop); y < area_.top; ++y) {
            depth = deeper(depth, ranks(area_.chunk(0, y), x, y & kChunkLast));
        }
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

    HWY_INLINE void shadeRow(int y, bool vaporous) {
        if (y < area_.worldTop || y >= area_.worldBottom) {
            for (Column& column : columns_) column.open = hn::Zero(kBytes);
            return;
        }
        if (vaporous) addVapoursBeside(y);
        const SeenChunk& chunk = area_.chunk(0, y);
        const bool shown = y >= area_.top && y < area_.bottom;
        for (int x = area_.first; x < area_.end; x += kLanes) {
            Column& column = columns_[x / kLanes];
            const Bytes rank = ranks(chunk, x, y & kChunkLast);
            column.open = hn::IfThenElseZero(airy(rank), hn::And(column.near, bytes(1)));
            if (vaporous) {
                const Mask gas = hn::And(hn::MaskFromVec(column.near), gaseous(rank));
                vapours_.open.put(x, column.open);
                vapours_.put(x, unlit(tile_.looks.data(), chunk, x, y & kChunkLast, gas), gas);
            }
            if (shown && x + kLanes > area_.left && x < area_.right)
                column.waiting[y & Haze::kReach] = {shadeVector(chunk, x, y), rank};
        }
    }

    HWY_INLINE void addVapoursBeside(int y) {
        if (area_.reachLeft < 0) {
            addVapour(-1, y);
            if (area_.reachLeft < -1) addVapour(-2, y);
        }
        if (area_.reachRight > kChunkSide) {
            addVapour(kChunkSide, y);
            if (area_.reachRight > kChunkSide + 1) addVapour(kChunkSide + 1, y);
        }
    }

    HWY_INLINE void addVapour(int x, int y) {
        const CellRow& row = area_.row(x, y);
        const bool emptyRow = hasBit(area_.chunk(x, y).rows.empty, y & kChunkLast);
        const std::uint8_t rank = emptyRow ? kEmptyRank : row.rank[x & kChunkLast];
        if (rank != kEmptyRank && rank <= kLastGasRank) {
            vapours_.put(x, tile_.unlit(row.get(x & kChunkLast), area_.origin + Point{x, y}));
        } else {
            vapours_.clear(x);
            vapours_.open[x] = rank == kEmptyRank ? 1 : 0;
        }
    }

    /// All but the haze.
    HWY_INLINE Pixels shadeVector(const SeenChunk& chunk, int x, int y) {
        Column& column = columns_[x / kLanes];
        if (hasBit(chunk.rows.empty, y) && !column.streaks.live()) {
            column.depth = hn::Zero(kBytes);
            return clearPixels();
        }
        const CellRow& row = chunk.cells->rows[y];
        const Bytes rank = ranks(chunk, x, y);
        const Mask air = airy(rank);
        Mask drawn = hn::AndNot(air, hn::MaskFromVec(column.shown));
        if (!column.streaks.live() && !any(drawn)) {
            column.depth = hn::Zero(kBytes);
            return clearPixels();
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
            if (tile_.veneers != nullptr) {
                const VeneerBlock& veneers = tile_.veneers->get();
                if (veneers.hasArt) bodyArt = &veneers.art[y][x];
                entry = hn::IfThenElse(stamped, load(veneers.grain[y], x), entry);
            } else {
                drawn = hn::AndNot(stamped, drawn);
            }
        }

        bool warm = chunk.heat != nullptr;
        const Coat made = coat(tile_.looks.data(), row, x, drawn, entry, warm);
        Pixels pixels = made.pixels;
        const bool falling = !hasBit(chunk.rows.solid, y) && foam(pixels, row, x, drawn);
        const Heat* heat = chunk.heat != nullptr ? &chunk.heat->rows[y][x] : nullptr;
        const Bytes level = warm ? levels(made, heat, drawn) : hn::Zero(kBytes);
        if (falling || column.streaks.live()) {
            const Pixels drops = pixels;
            const Mask spray = hn::And(drawn, sprays(row, x));
            pixels = column.streaks.drawOver(pixels, air);
            column.streaks.pass(air, spray, warm ? heated(drops, level, rank, spray) : drops);
        }

        light(pixels, row, x, drawn, column.depth);
        column.depth = deeper(column.depth, rank);
        if (HWY_UNLIKELY(chunk.art != nullptr)) {
            applyArt(pixels, &(*chunk.art)[y][x], hn::AndNot(stamped, drawn));
        }
        if (HWY_UNLIKELY(bodyArt != nullptr)) applyArt(pixels, bodyArt, stamped);
        return warm ? heated(pixels, level, rank, drawn) : pixels;
    }

    std::array<Column, kChunkSide / kLanes> columns_;
    Vapours vapours_;
    const Tile& tile_;
    TileArea area_;
    const Grain& grain_;
};

inline void drawTile(const Tile& tile) {
    TileSweep(tile).run();
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
