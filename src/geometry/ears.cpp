#include "geometry/ears.hpp"

#include <algorithm>
#include <numeric>

#include "geometry/plane.hpp"

namespace scree::geometry {
namespace {

// Vertices are filed in squares of 8 cells, or in smaller ones where they crowd.
constexpr int kLargestBucketShift = 4;
constexpr int kMostVerticesPerBucket = 8;

/// A corner of a loop. The first ones are numbered as their points are, and a cut adds two more.
struct Link {
    int point = 0;
    int previous = 0;
    int next = 0;
    int ticket = 0;  ///< Its latest place in the queue; -1 once it is in no loop.
    int copy = -1;   ///< The next link at the same point, or -1.
};

/// The vertices that are not convex. If any vertex is inside an ear, one of these is.
class Obstacles {
public:
    Obstacles(const recycled::Vector<Point>& points, const recycled::Vector<Link>& links) {
        Box all = boxOf(points[0], points[0]);
        for (const Point point : points) all = including(all, point);
        origin_ = all.low;
        const Point size = all.high - all.low;
        while (shift_ > 1 && (std::ssize(points) << 2 * shift_) >
                                 std::int64_t{kMostVerticesPerBucket} * size.x * size.y)
            --shift_;
        columns_ = bucketOf(all.high).x + 1;
        const auto indexOf = [&](Point p) { return bucketOf(p).y * columns_ + bucketOf(p).x; };

        recycled::Vector<int> blocking(points.size());
        std::size_t count = 0;
        for (int i = 0; i < std::ssize(points); ++i) {
            blocking[count] = i;
            count += bend(points[links[i].previous], points[i], points[links[i].next]) <= 0 ? 1 : 0;
        }
        blocking.resize(count);

        starts_.resize(indexOf(all.high) + 2);
        for (const int i : blocking) ++starts_[indexOf(points[i])];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        sorted_.resize(count);
        for (const int i : blocking) sorted_[--starts_[indexOf(points[i])]] = {points[i], i};
    }

    /// Returns the obstacle in a triangle or on its sides that reaches farthest towards the tip, or
    /// -1. The triangle's own corners do not count.
    int farthestIn(const recycled::Vector<Point>& points, int first, int tip, int last) const {
        const Point a = points[first];
        const Point b = points[tip];
        const Point c = points[last];
        const Box box = including(boxOf(a, b), c);
        const Point low = bucketOf(box.low);
        const Point high = bucketOf(box.high);
        int farthest = -1;
        int height = -1;
        for (int row = low.y * columns_; row <= high.y * columns_; row += columns_) {
            for (int i = starts_[row + low.x]; i < starts_[row + high.x + 1]; ++i) {
                const auto [p, index] = sorted_[i];
                // The sign bit is set if any of these is negative: one branch, and a rare one.
                const int own =
                    -static_cast<int>((index == first) | (index == tip) | (index == last));
                const int overBase = cross(a - c, p - c);
                if ((cross(b - a, p - a) | cross(c - b, p - b) | (overBase - height - 1) | own) < 0)
                    continue;
                farthest = index;
                height = overBase;
            }
        }
        return farthest;
    }

private:
    struct Vertex {
        Point at;
        int index = 0;
    };

    Point bucketOf(Point point) const {
        return {(point.x - origin_.x) >> shift_, (point.y - origin_.y) >> shift_};
    }

    Point origin_;
    int shift_ = kLargestBucketShift;
    int columns_ = 0;
    recycled::Vector<int> starts_;  ///< By bucket, into `sorted_`.
    recycled::Vector<Vertex> sorted_;
};

recycled::Vector<Link> linksOf(const recycled::Vector<Loop>& loops, std::size_t count) {
    recycled::Vector<Link> links;
    links.reserve(count + 4 * loops.size());
    links.resize(count);
    int first = 0;
    for (const Loop& loop : loops) {
        const int last = first + static_cast<int>(loop.size()) - 1;
        for (int i = first; i <= last; ++i) links[i] = {i, i - 1, i + 1, i};
        links[first].previous = last;
        links[last].next = first;
        first = last + 1;
    }
    return links;
}

class Clipper {
public:
    Clipper(const recycled::Vector<Loop>& loops, Tessellation& result)
        : points_(result.points),
          corners_(result.corners),
          links_(linksOf(loops, points_.size())),
          obstacles_(points_, links_) {
        queue_.reserve(4 * points_.size());
        queue_.resize(points_.size());
        std::iota(queue_.begin(), queue_.end(), 0);
    }

    /// An ear's neighbours go to the back of the queue, so that small ears go first and no fan of
    /// needles forms.
    void clipEars() {
        for (; place_ < std::ssize(queue_); ++place_) {
            const int tip = queue_[place_];
            const Link link = links_[tip];
            if (link.ticket != place_) continue;
            const int first = links_[link.previous].point;
            const int last = links_[link.next].point;
            if (bend(points_[first], points_[link.point], points_[last]) <= 0) continue;
            const int obstacle = obstacles_.farthestIn(points_, first, link.point, last);
            if (obstacle >= 0) {
                blocked_.push_back({place_, obstacle});
                continue;
            }
            for (const int corner : {first, link.point, last}) corners_.push_back(corner);
            links_[tip].ticket = -1;
            join(link.previous, link.next);
            const bool usedUp = links_[link.next].next == link.previous;
            for (const int neighbour : {link.previous, link.next}) {
                enqueue(neighbour);
                if (usedUp) links_[neighbour].ticket = -1;
            }
        }
    }

    /// Cuts from a corner to the vertex that keeps it from being an ear, which it can always see.
    /// That joins a hole to its island, or parts a loop in two. False if no corner is left.
    bool cut() {
        for (; !blocked_.empty(); blocked_.pop_back()) {
            const auto [place, obstacle] = blocked_.back();
            const int tip = queue_[place];
            if (links_[tip].ticket != place) continue;
            int far = obstacle;
            while (!faces(far, at(tip))) far = links_[far].copy;
            const int beforeFar = links_[far].previous;
            const int afterTip = links_[tip].next;
            const int farCopy = copy(far);
            const int tipCopy = copy(tip);
            join(tip, far);
            join(beforeFar, farCopy);
            join(farCopy, tipCopy);
            join(tipCopy, afterTip);
            for (const int changed : {tip, far, farCopy, tipCopy}) enqueue(changed);
            return true;
        }
        return false;
    }

private:
    struct Blocked {
        int place;
        int obstacle;
    };

    Point at(int link) const { return points_[links_[link].point]; }

    /// Whether the way to `target` leaves a corner on its solid side.
    bool faces(int link, Point target) const {
        if (links_[link].ticket < 0) return false;
        const Point before = at(links_[link].previous);
        const Point after = at(links_[link].next);
        const bool pastBefore = bend(before, at(link), target) > 0;
        const bool pastAfter = bend(at(link), after, target) > 0;
        return bend(before, at(link), after) > 0 ? pastBefore && pastAfter
                                                 : pastBefore || pastAfter;
    }

    int copy(int link) {
        links_.push_back(links_[link]);
        return links_[link].copy = static_cast<int>(links_.size()) - 1;
    }

    void join(int link, int next) {
        links_[link].next = next;
        links_[next].previous = link;
    }

    void enqueue(int link) {
        links_[link].ticket = static_cast<int>(queue_.size());
        queue_.push_back(link);
    }

    const recycled::Vector<Point>& points_;
    recycled::Vector<int>& corners_;
    recycled::Vector<Link> links_;
    Obstacles obstacles_;
    recycled::Vector<int> queue_;
    int place_ = 0;
    recycled::Vector<Blocked> blocked_;
};

}  // namespace

Tessellation clipEars(const recycled::Vector<Loop>& loops) {
    Tessellation result;
    if (loops.empty()) return result;
    for (const Loop& loop : loops)
        result.points.insert(result.points.end(), loop.begin(), loop.end());
    result.corners.reserve(3 * (result.points.size() + 2 * loops.size()));
    Clipper clipper(loops, result);
    do clipper.clipEars();
    while (clipper.cut());
    return result;
}

}  // namespace scree::geometry
