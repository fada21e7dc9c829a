#include "geometry/simplification.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "base/assert.hpp"
#include "geometry/plane.hpp"

namespace scree::geometry {
namespace {

static_assert(kMeshUnit == 2, "Both the tolerance and the clearance here are one unit");

// Chords are filed in squares of 8 cells.
constexpr int kBucketShift = 4;
// A tile's knots start at -1.
constexpr int kBucketOffset = 1;

/// A shortcut from one knot to a later one.
struct Chord {
    int first = 0;
    int last = 0;
    int farthest = -1;  ///< The knot that it misses by most; -1 if it misses none.
    int miss = 0;       ///< By how much, along the worse axis, in units times `span`.
    int span = 1;       ///< |dx| + |dy|

    bool isExact() const { return miss == 0; }

    bool missesMoreThan(const Chord& other) const {
        return std::int64_t{miss} * other.span > std::int64_t{other.miss} * span;
    }
};

bool overlap(const Box& a, const Box& b) {
    return std::max({a.low.x - b.high.x, b.low.x - a.high.x, a.low.y - b.high.y,
                     b.low.y - a.high.y}) <= 0;
}

/// Whether `p` is less than a unit from the segment. Another whole point is never that near an end.
bool grazes(Point p, Point a, Point b) {
    const Point along = b - a;
    const std::int64_t aside = cross(along, p - a);
    return aside * aside < dot(along, along) && dot(along, p - a) > 0 && dot(along, p - b) < 0;
}

/// Whether the angle at `tip` is under 27°. A wall that tapered so would have almost no thickness.
bool isSpike(Point a, Point tip, Point b) {
    return 2 * std::abs(cross(a - tip, b - tip)) < dot(a - tip, b - tip);
}

bool straddles(Point a, Point b, Point c, Point d) {
    return std::int64_t{bend(a, b, c)} * bend(a, b, d) < 0;
}

bool crowd(Point a, Point b, Point c, Point d) {
    if (b == c) return isSpike(a, b, d);
    if (d == a) return isSpike(c, a, b);
    return grazes(a, c, d) || grazes(b, c, d) || grazes(c, a, b) || grazes(d, a, b) ||
           (straddles(a, b, c, d) && straddles(c, d, a, b));
}

class Simplifier {
public:
    Simplifier(const Contours& contours, const std::optional<Box>& tile)
        : knots_(contours.knots), tile_(tile), following_(knots_.size()) {
        Point high;
        for (const Knot& knot : knots_)
            high = {std::max(high.x, knot.at.x), std::max(high.y, knot.at.y)};
        columns_ = bucketOf(high.x) + 1;
        buckets_.resize(columns_ * (bucketOf(high.y) + 1));
        pending_.reserve(knots_.size());
        entries_.reserve(knots_.size());
    }

    /// Chooses the chords of one path, without regard to the others.
    void shorten(const Path& path) {
        for (int first = path.begin, last = first + 1; last < path.end; ++last) {
            if (!knots_[last].pinned) continue;
            const std::size_t begin = pending_.size();
            divide(chordOf(first, last));
            rejoin(begin);
            first = last;
        }
    }

    /// Splits chords until none crowds another. At worst that restores the contours.
    void separate() {
        while (!pending_.empty()) {
            const Chord chord = pending_.back();
            pending_.pop_back();
            if (makeRoomFor(chord)) {
                file(chord);
            } else {
                split(chord);
            }
        }
    }

    Chain chainOf(const Path& path) const {
        Chain chain{{}, path.closed};
        recycled::Vector<Point>& points = chain.points;
        int count = 1;
        for (int i = path.begin; i != path.end - 1; i = following_[i]) ++count;
        points.reserve(count);
        for (int i = path.begin; count > 0; i = following_[i], --count) {
            const std::size_t size = points.size();
            if (size >= 2 && bend(points[size - 2], points.back(), at(i)) == 0) points.pop_back();
            points.push_back(at(i));
        }
        if (path.closed) {
            points.pop_back();
            if (bend(points.back(), points[0], points[1]) == 0) points.erase(points.begin());
        }
        return chain;
    }

private:
    /// A chord in one bucket's list. It is stale once its first knot leads somewhere else.
    struct Entry {
        Box box;
        int first = 0;
        int last = 0;
        int next = -1;
    };

    /// The heads of two lists. Exact chords miss no knot, so they need no comparing with each
    /// other.
    struct Bucket {
        int exact = -1;
        int inexact = -1;
    };

    static int bucketOf(int coordinate) { return (coordinate + kBucketOffset) >> kBucketShift; }

    Point at(int knot) const { return knots_[knot].at; }

    Chord chordOf(int first, int last) const {
        const Point start = at(first);
        const Point along = at(last) - start;
        const Box box = boxOf(start, at(last));
        Chord chord{first, last, -1, 0, std::max(1, std::abs(along.x) + std::abs(along.y))};
        for (int i = first + 1; i < last; ++i) {
            const Point p = at(i);
            const int beyond = std::max(std::max(box.low.x - p.x, p.x - box.high.x),
                                        std::max(box.low.y - p.y, p.y - box.high.y));
            const int miss = std::max(std::abs(cross(along, p - start)), beyond * chord.span);
            chord.farthest = miss > chord.miss ? i : chord.farthest;
            chord.miss = std::max(miss, chord.miss);
        }
        return chord;
    }

    bool fits(const Chord& chord) const {
        if (chord.isExact()) return true;
        // Measuring along the axes allows a diagonal √2 times as much, which is just what its
        // staircase needs to become one chord.
        if (chord.miss > chord.span) return false;
        // So short a chord would cut off a whole cell by its neck.
        if (chord.span <= kMeshUnit) return false;
        if (!tile_) return true;
        // A neighbour's chain, which is out of sight, may come right up to the border.
        const Box box = boxOf(at(chord.first), at(chord.last));
        return box.high.x > tile_->low.x && box.low.x < tile_->high.x &&
               box.high.y > tile_->low.y && box.low.y < tile_->high.y;
    }

    void divide(const Chord& chord) {
        if (fits(chord)) {
            pending_.push_back(chord);
        } else {
            split(chord);
        }
    }

    void split(const Chord& chord) {
        SCREE_ASSERT(chord.first < chord.farthest && chord.farthest < chord.last);
        divide(chordOf(chord.first, chord.farthest));
        divide(chordOf(chord.farthest, chord.last));
    }

    /// An early split often proves needless once the later ones are made.
    void rejoin(std::size_t begin) {
        if (pending_.size() - begin <= 2) return;
        std::size_t kept = begin;
        for (std::size_t i = begin + 1; i < pending_.size(); ++i) {
            const Chord both = chordOf(pending_[kept].first, pending_[i].last);
            if (fits(both)) {
                pending_[kept] = both;
            } else {
                pending_[++kept] = pending_[i];
            }
        }
        pending_.resize(kept + 1);
    }

    /// Splits the filed chords that crowd this one. Returns false if this one must split instead.
    bool makeRoomFor(const Chord& chord) {
        const Box box = boxOf(at(chord.first), at(chord.last));
        for (int y = bucketOf(box.low.y); y <= bucketOf(box.high.y); ++y) {
            for (int x = bucketOf(box.low.x); x <= bucketOf(box.high.x); ++x) {
                const Bucket bucket = buckets_[y * columns_ + x];
                if (!makeRoomIn(bucket.inexact, chord, box)) return false;
                if (!chord.isExact() && !makeRoomIn(bucket.exact, chord, box)) return false;
            }
        }
        return true;
    }

    bool makeRoomIn(int head, const Chord& chord, const Box& box) {
        for (int i = head; i >= 0; i = entries_[i].next) {
            const Entry& entry = entries_[i];
            // Boxes with whole corners that do not touch are at least a unit apart.
            if (!overlap(box, entry.box) || following_[entry.first] != entry.last) continue;
            if (!crowd(at(chord.first), at(chord.last), at(entry.first), at(entry.last))) continue;
            const Chord other = chordOf(entry.first, entry.last);
            if (other.missesMoreThan(chord)) {
                following_[other.first] = -1;
                split(other);
            } else if (!chord.isExact()) {
                return false;
            }
        }
        return true;
    }

    void file(const Chord& chord) {
        following_[chord.first] = chord.last;
        const Box box = boxOf(at(chord.first), at(chord.last));
        for (int y = bucketOf(box.low.y); y <= bucketOf(box.high.y); ++y) {
            for (int x = bucketOf(box.low.x); x <= bucketOf(box.high.x); ++x) {
                Bucket& bucket = buckets_[y * columns_ + x];
                int& head = chord.isExact() ? bucket.exact : bucket.inexact;
                entries_.push_back({box, chord.first, chord.last, head});
                head = static_cast<int>(entries_.size()) - 1;
            }
        }
    }

    const recycled::Vector<Knot>& knots_;
    std::optional<Box> tile_;
    recycled::Vector<int> following_;  ///< By knot, where its filed chord ends.
    recycled::Vector<Chord> pending_;
    recycled::Vector<Entry> entries_;
    recycled::Vector<Bucket> buckets_;
    int columns_ = 0;
};

}  // namespace

recycled::Vector<Chain> simplify(const Contours& contours, const std::optional<Box>& tile) {
    Simplifier simplifier(contours, tile);
    for (const Path& path : contours.paths) simplifier.shorten(path);
    simplifier.separate();

    recycled::Vector<Chain> chains;
    chains.reserve(contours.paths.size());
    for (const Path& path : contours.paths) chains.push_back(simplifier.chainOf(path));
    return chains;
}

}  // namespace scree::geometry
