#include "geometry/ears.hpp"

#include <algorithm>
#include <numeric>

#include "geometry/plane.hpp"

namespace scree::geometry {
namespace {

// Vertices are filed in squares of 8 cells.
constexpr int kEarBucketShift = 4;

struct Link {
    int previous = 0;
    int next = 0;
    int ticket = 0;  ///< Its latest place in the queue; -1 once it is in no loop.
};

/// The vertices that are not convex. If any vertex is inside an ear, one of these is.
class Obstacles {
public:
    Obstacles(const std::vector<Point>& points, const std::vector<Link>& links) {
        Box all = boxOf(points[0], points[0]);
        for (const Point point : points) all = including(all, point);
        origin_ = all.low;
        columns_ = bucketOf(all.high).x + 1;
        const auto indexOf = [&](Point p) { return bucketOf(p).y * columns_ + bucketOf(p).x; };
        const auto blocks = [&](std::size_t i) {
            return bend(points[links[i].previous], points[i], points[links[i].next]) <= 0 ? 1 : 0;
        };

        starts_.resize(indexOf(all.high) + 2);
        for (std::size_t i = 0; i < points.size(); ++i) starts_[indexOf(points[i])] += blocks(i);
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        sorted_.resize(starts_.back());
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (blocks(i) != 0)
                sorted_[--starts_[indexOf(points[i])]] = {points[i], static_cast<int>(i)};
        }
    }

    /// Whether any but the triangle's own corners is inside it or on its sides.
    bool intrude(const std::vector<Point>& points, int first, int tip, int last) const {
        const Point a = points[first];
        const Point b = points[tip];
        const Point c = points[last];
        const Box box = including(boxOf(a, b), c);
        const Point low = bucketOf(box.low);
        const Point high = bucketOf(box.high);
        for (int row = low.y * columns_; row <= high.y * columns_; row += columns_) {
            for (int i = starts_[row + low.x]; i < starts_[row + high.x + 1]; ++i) {
                const auto [p, index] = sorted_[i];
                // The sign bit is set if any of these is negative: one branch, and a rare one.
                const int own =
                    -static_cast<int>((index == first) | (index == tip) | (index == last));
                if ((cross(b - a, p - a) | cross(c - b, p - b) | cross(a - c, p - c) | own) >= 0)
                    return true;
            }
        }
        return false;
    }

private:
    struct Vertex {
        Point at;
        int index = 0;
    };

    Point bucketOf(Point point) const {
        return {(point.x - origin_.x) >> kEarBucketShift, (point.y - origin_.y) >> kEarBucketShift};
    }

    Point origin_;
    int columns_ = 0;
    std::vector<int> starts_;  ///< By bucket, into `sorted_`.
    std::vector<Vertex> sorted_;
};

std::vector<Link> linksOf(const std::vector<Loop>& loops, std::size_t count) {
    std::vector<Link> links(count);
    int first = 0;
    for (const Loop& loop : loops) {
        const int last = first + static_cast<int>(loop.size()) - 1;
        for (int i = first; i <= last; ++i) links[i] = {i - 1, i + 1, i};
        links[first].previous = last;
        links[last].next = first;
        first = last + 1;
    }
    return links;
}

std::vector<std::vector<int>> loopsLeftIn(std::vector<Link>& links) {
    std::vector<std::vector<int>> loops;
    for (int first = 0; first < std::ssize(links); ++first) {
        if (links[first].ticket < 0) continue;
        std::vector<int>& loop = loops.emplace_back();
        for (int i = first; links[i].ticket >= 0; i = links[i].next) {
            loop.push_back(i);
            links[i].ticket = -1;
        }
    }
    return loops;
}

}  // namespace

std::vector<std::vector<int>> clipEars(const std::vector<Loop>& loops, Tessellation& result) {
    const std::vector<Point>& points = result.points;
    std::vector<Link> links = linksOf(loops, points.size());
    const Obstacles obstacles(points, links);

    // An ear's neighbours go to the back of the queue, so that small ears go first and no fan of
    // needles forms.
    std::vector<int> queue;
    queue.reserve(3 * points.size());
    queue.resize(points.size());
    std::iota(queue.begin(), queue.end(), 0);
    for (int place = 0; place < std::ssize(queue); ++place) {
        const int tip = queue[place];
        const auto [previous, next, ticket] = links[tip];
        if (ticket != place || bend(points[previous], points[tip], points[next]) <= 0) continue;
        if (obstacles.intrude(points, previous, tip, next)) continue;

        for (const int corner : {previous, tip, next}) result.corners.push_back(corner);
        links[tip].ticket = -1;
        links[previous].next = next;
        links[next].previous = previous;
        const bool usedUp = links[next].next == previous;
        for (const int neighbour : {previous, next}) {
            links[neighbour].ticket = usedUp ? -1 : static_cast<int>(queue.size());
            queue.push_back(neighbour);
        }
    }
    return loopsLeftIn(links);
}

}  // namespace scree::geometry
