#include "casts/search.hpp"

#include <cstddef>
#include <cstring>

#include "casts/corridor.hpp"

namespace scree {
namespace {

/// In cells. It is far more than all rounding, so that the search needs no care about ties.
constexpr double kMargin = 1.0 / 4096;
/// In cells across for each one down. A flatter path is searched as if it were level.
constexpr double kFlattest = 4096;
constexpr int kWord = sizeof(Bits);
constexpr int kFixedShift = 32;

int floorOf(double value) {
    const auto cut = static_cast<int>(value);
    return cut - (value < cut ? 1 : 0);
}

/// Cells or chunks along one axis, with both ends.
struct Range {
    int first = 0;
    int last = 0;

    Range operator&(Range other) const {
        return {std::max(first, other.first), std::min(last, other.last)};
    }
    int count() const { return last - first + 1; }
    Range chunks() const { return {first >> kChunkShift, last >> kChunkShift}; }
    int begin(int step) const { return step > 0 ? first : last; }
};

Range cellsOfChunk(int chunk) {
    return {chunk * kChunkSide, chunk * kChunkSide + kChunkLast};
}

/// A bit for each column of blocks under some columns of one chunk.
Bits blocksUnder(Range columns) {
    return bitRange((columns.first & kChunkLast) >> kBlockShift,
                    ((columns.last & kChunkLast) >> kBlockShift) + 1);
}

/// A track with a margin round it, in a world.
struct Lane {
    Lane(const Track& track, int first, int count)
        : start(track.start),
          travel(track.travel),
          pace(track.travel != 0 ? 1 / track.travel : 0),
          reach(track.half + kMargin),
          step(track.travel < 0 ? -1 : 1),
          world{first, first + count - 1} {}

    /// Returns the times at which it lies over some cells: always, if it does not move.
    Interval over(Range cells) const {
        if (travel == 0) return {0, 1};
        const double low = (cells.first - start - reach) * pace;
        const double high = (cells.last + 1 - start + reach) * pace;
        return {std::min(low, high), std::max(low, high)};
    }

    Range covered(Interval time) const {
        const double from = start + travel * time.from;
        const double to = start + travel * time.to;
        return world &
               Range{floorOf(std::min(from, to) - reach), floorOf(std::max(from, to) + reach)};
    }

    double start;
    double travel;
    double pace;
    double reach;
    int step;
    Range world;
};

/// Eight bytes of a plane. `offset` counts from the block's first row, and may run up to a word
/// past either end of the plane, into the planes beside it.
Bits wordAt(const CellBlock& cells, std::size_t plane, std::ptrdiff_t offset) {
    Bits word = 0;
    std::memcpy(&word, reinterpret_cast<const std::byte*>(&cells) + plane + offset, sizeof word);
    return word;
}

class Search {
public:
    Search(const Path& path, CastObstacles& obstacles)
        : path_(path),
          obstacles_(obstacles),
          x_(path.x, obstacles.grid().limits().x, obstacles.grid().limits().width),
          y_(path.y, obstacles.grid().limits().y, obstacles.grid().limits().height),
          level_(std::abs(x_.travel) >= kFlattest * std::abs(y_.travel)),
          slope_(level_ ? 0 : x_.travel * y_.pace),
          spread_(level_ ? 4.0 * kMaxCoordinate : (0.5 + y_.reach) * std::abs(slope_) + x_.reach) {
        if (2 * spread_ < kWord - 1 && !obstacles.airStops())
            narrow_ = kAllBits >> 8 * (kWord - 2 - static_cast<int>(2 * spread_));
        if (obstacles.edgesStop()) best_ = meetEdge(path, obstacles.grid().limits());
        if (best_) until_ = best_->share;
    }

    /// Goes by slabs of chunks across the longer axis, so that it can stop soon after a contact.
    std::optional<Contact> run() {
        const bool flat = std::abs(x_.travel) > std::abs(y_.travel);
        const Lane& major = flat ? x_ : y_;
        const Lane& minor = flat ? y_ : x_;
        const Interval whole = Interval{0, until_} & x_.over(x_.world) & y_.over(y_.world);
        if (whole.from > whole.to) return best_;
        const Range slabs = major.covered(whole).chunks();
        const Range breadth = minor.covered(whole);
        int slab = slabs.begin(major.step);
        Corridor corridor(flat ? path_.x : path_.y, flat ? path_.y : path_.x, flat, slab);
        for (int slabsLeft = slabs.count(); slabsLeft > 0; --slabsLeft, slab += major.step) {
            const Interval time = Interval{0, until_} & major.over(cellsOfChunk(slab));
            if (time.from > time.to) break;
            const Range chunks = (breadth & Range{corridor.first(), corridor.last()}).chunks();
            for (int left = chunks.count(), at = chunks.begin(minor.step); left > 0; --left) {
                if (Bits blocks = open(flat ? Point{slab, at} : Point{at, slab}); blocks != 0) {
                    blocks &= corridor.blocksIn(at);
                    if (blocks != 0) searchChunk(blocks, time & minor.over(cellsOfChunk(at)));
                }
                at += minor.step;
            }
            corridor.advance(major.step);
        }
        return best_;
    }

private:
    /// Moves on to a chunk, and returns those of its blocks that may stop the path.
    Bits open(Point position) {
        position_ = position;
        const Chunk* chunk = obstacles_.grid().find(position);
        cells_ = chunk != nullptr ? &chunk->cells() : obstacles_.grid().view(position).cells;
        if (chunk == nullptr || chunk->shared())
            return allBitsIf(obstacles_.stops(cells_->rows[0], 0, {}));
        if (!obstacles_.passesAiry()) return kAllBits;
        return obstacles_.blocks.of(*chunk, [&] { return filledBlocks(*chunk); });
    }

    void searchChunk(Bits blocks, Interval time) {
        time.to = std::min(time.to, until_);
        if (time.from > time.to) return;
        const Range rows = y_.covered(time) & cellsOfChunk(position_.y);
        const Range columns = x_.covered(time) & cellsOfChunk(position_.x);
        if (rows.count() <= 0 || columns.count() <= 0) return;
        blocks &= blocksUnder(columns) * detail::kEachByte &
                  bitRange(rows.first & kChunkLast & -kBlockSide,
                           (rows.last & kChunkLast & -kBlockSide) + kBlockSide);
        while (blocks != 0) {
            const int first =
                y_.step > 0 ? std::countr_zero(blocks) : 63 - std::countl_zero(blocks);
            const int top = first & -kBlockSide;
            const Bits filled = blocks >> top;
            blocks &= ~bitRange(top, top + kBlockSide);
            const int y = position_.y * kChunkSide + top;
            const Range band = rows & Range{y, y + kBlockSide - 1};
            const Range under = columnsUnder(band, columns);
            if (under.count() <= 0 || (filled & blocksUnder(under)) == 0) continue;
            if (!searchRows(*cells_, band, under)) return;
        }
    }

    /// Returns whether a later row could still hold the first contact.
    bool searchRows(const CellBlock& cells, Range rows, Range columns) {
        for (int y = rows.begin(y_.step); y >= rows.first && y <= rows.last; y += y_.step) {
            if (narrow_ != 0) y = skipClearRows(cells, y, rows);
            if (y < rows.first || y > rows.last) break;
            if (y_.over({y, y}).from > until_) return false;
            searchRow(cells, y, columnsUnder({y, y}, columns));
            if (best_ && best_->inside()) return false;
        }
        return true;
    }

    /// Narrows `columns` to those in which the path can touch `rows`.
    Range columnsUnder(Range rows, Range columns) const {
        const double top = crossing(rows.first);
        const double bottom = crossing(rows.last);
        const double left = std::min(top, bottom) - spread_;
        const double right = std::max(top, bottom) + spread_;
        return {floorOf(std::clamp<double>(left, columns.first, columns.last + 1)),
                floorOf(std::clamp<double>(right, columns.first - 1, columns.last))};
    }

    /// Where the line of the path crosses the middle of a row.
    double crossing(int y) const { return x_.start + (y + 0.5 - y_.start) * slope_; }

    /// The first row from `y` on that has a suspect under the path, or else one outside `rows`.
    int skipClearRows(const CellBlock& cells, int y, Range rows) const {
        constexpr auto kOne = static_cast<double>(std::int64_t{1} << kFixedShift);
        constexpr auto kRowBytes = static_cast<int>(sizeof(CellRow));
        const double left = crossing(y) - spread_ - position_.x * kChunkSide;
        auto offset = static_cast<std::int64_t>((left + (y & kChunkLast) * kRowBytes) * kOne);
        const auto stride = static_cast<std::int64_t>((slope_ + kRowBytes) * y_.step * kOne);
        const Bits wanted = narrow_ & obstacles_.suspectRanks();
        const int step = y_.step;
        for (const int end = rows.begin(-step) + step; y != end; y += step, offset += stride) {
            const Bits ranks = wordAt(cells, offsetof(CellRow, rank), offset >> kFixedShift);
            if ((ranks & wanted) == 0) [[likely]] {
                continue;
            }
            const Bits traits = wordAt(cells, offsetof(CellRow, traits), offset >> kFixedShift);
            if ((obstacles_.suspects(ranks, traits) & narrow_) != 0) break;
        }
        return y;
    }

    void searchRow(const CellBlock& cells, int y, Range columns) {
        const CellRow& row = cells.rows[y & kChunkLast];
        const int origin = position_.x * kChunkSide;
        const Range own{columns.first - origin, columns.last - origin};
        if (own.count() <= 0) return;
        Bits suspects = 0;
        for (int x = own.first & -kWord; x <= own.last; x += kWord) {
            const Bits ranks = detail::eightBytes(row.rank, x);
            if ((ranks & obstacles_.suspectRanks()) == 0 && !obstacles_.airStops()) continue;
            suspects |=
                detail::gather(obstacles_.suspects(ranks, detail::eightBytes(row.traits, x))) << x;
        }
        for (suspects &= bitRange(own.first, own.last + 1); suspects != 0;) {
            const int x = x_.step > 0 ? popLowest(suspects) : popHighest(suspects);
            const Point cell{origin + x, y};
            if (obstacles_.stops(row, x, cell) && !tryCell(cell)) return;
        }
    }

    /// Returns whether a cell farther along its row could still come first.
    bool tryCell(Point cell) {
        if (x_.over({cell.x, cell.x}).from > until_) return false;
        const std::optional<Contact> contact = meetCell(path_, cell, obstacles_);
        if (contact && (!best_ || contact->before(*best_))) {
            best_ = contact;
            until_ = contact->inside() ? -1 : contact->share;
        }
        return true;
    }

    const Path& path_;
    CastObstacles& obstacles_;
    Lane x_;
    Lane y_;
    bool level_;
    double slope_;
    /// How far to either side of its crossing the path can touch a row.
    double spread_;
    /// The bytes of a word that hold all it can touch of a row, or 0 if a word is too short.
    Bits narrow_ = 0;

    std::optional<Contact> best_;
    /// No contact after this share of the way matters. It is negative once none does.
    double until_ = 1;
    Point position_;
    const CellBlock* cells_ = nullptr;
};

}  // namespace

std::optional<Contact> firstContact(const Path& path, CastObstacles& obstacles) {
    return Search(path, obstacles).run();
}

}  // namespace scree
