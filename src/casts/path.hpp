// The straight path of a point or an upright box, and when it lies over a cell. Times are shares of
// the way.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include <scree/types.hpp>

namespace scree {

inline constexpr double kNever = std::numeric_limits<double>::infinity();

struct Interval {
    double from = 0;
    double to = 0;

    Interval operator&(Interval other) const {
        return {std::max(from, other.from), std::min(to, other.to)};
    }
};

/// A path along one axis.
struct Track {
    Track(double from, double to, double size)
        : start(from), travel(std::abs(to - from) < kLeastTravel ? 0 : to - from), half(size / 2) {}

    double at(double time) const { return start + travel * time; }
    int heading() const { return (travel > 0 ? 1 : 0) - (travel < 0 ? 1 : 0); }

    /// When something that reaches `reach` to either side lies over the cells from `first` up to
    /// `end`. It divides, so that a path through the very corner of a cell gives equal times.
    Interval over(int first, int end, double reach) const {
        const double low = first - start - reach;
        const double high = end - start + reach;
        if (travel > 0) return {low / travel, high / travel};
        if (travel < 0) return {high / travel, low / travel};
        return low <= 0 && high > 0 ? Interval{-kNever, kNever} : Interval{kNever, -kNever};
    }

    /// In cells. Anything less counts as none, so that times stay finite.
    static constexpr double kLeastTravel = 1e-12;

    double start;
    double travel;
    double half;  ///< Of the box's side.
};

struct Path {
    /// A ray has no size.
    Path(Vec2 size, Vec2 from, Vec2 to) : x(from.x, to.x, size.x), y(from.y, to.y, size.y) {}

    bool ray() const { return x.half == 0; }
    Vec2 at(double time) const { return {x.at(time), y.at(time)}; }
    Vec2 travel() const { return {x.travel, y.travel}; }

    Track x;
    Track y;
};

}  // namespace scree
