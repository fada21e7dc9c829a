#include "bodies/stamps/stamp.hpp"

namespace scree {
namespace {

/// In pixels, across plus down. Just over √½, so that the two sides of a corner are more than a
/// cell apart, and neither a cell nor a step of the stamp can get from one to the other.
constexpr double kFilletReach = 0.71;

/// The steps along a row, from `first` up to `end`, that stay inside a body's box.
struct Steps {
    /// Keeps those for which 0 <= start + step × slope < limit.
    void keep(std::int64_t start, std::int64_t slope, std::int64_t limit) {
        const auto inside = [&](int step) {
            return static_cast<std::uint64_t>(start + step * slope) <
                   static_cast<std::uint64_t>(limit);
        };
        if (slope != 0) {
            const double inverse = 1 / static_cast<double>(slope);
            const double a = static_cast<double>(-start) * inverse;
            const double b = static_cast<double>(limit - start) * inverse;
            first = static_cast<int>(std::clamp<double>(std::min(a, b), first, end));
            end = static_cast<int>(std::clamp<double>(std::max(a, b) + 1.5, first, end));
        }
        // The estimate errs outwards.
        while (first < end && !inside(first)) ++first;
        while (first < end && !inside(end - 1)) --end;
    }

    int first;
    int end;
};

}  // namespace

void Stamp::reset(const Frame& frame, Vec2 size, Rect limits) {
    const auto toFixed = [](Vec2 value) {
        constexpr double kOne = 1 << kShift;
        return Fixed{static_cast<std::int64_t>(value.x * kOne),
                     static_cast<std::int64_t>(value.y * kOne)};
    };
    frame_ = frame;
    box_ = intersect(frame.cover(size), limits);
    firstChunk_ = box_.x >> kChunkShift;
    words_ = ((box_.x + box_.width + kChunkLast) >> kChunkShift) - firstChunk_;
    anchor_ = cellUnder(frame.origin);
    start_ = toFixed(frame.toLocal(centreOf(anchor_)));
    axis_ = toFixed(frame.axis);
    rows.assign(std::size_t{words_} * box_.height, 0);
    hidden.clear();
}

void Stamp::cover(const Pixels& pixels) {
    const bool full = pixels.full();
    Bits* word = rows.data();
    forEachRowIn(box_, [&](Point first) {
        const Fixed start = local(first);
        Steps steps{std::max(box_.x - first.x, 0),
                    std::min(box_.x + box_.width - first.x, kChunkSide)};
        steps.keep(start[0], axis_[0], std::int64_t{pixels.width} << kShift);
        steps.keep(start[1], -axis_[1], std::int64_t{pixels.height} << kShift);
        Bits found = full && steps.first < steps.end ? bitRange(steps.first, steps.end) : 0;
        for (int x = steps.first; x < steps.end && !full; ++x) {
            const std::int64_t across = (start[0] + x * axis_[0]) >> kShift;
            const std::int64_t down = (start[1] - x * axis_[1]) >> kShift;
            found |=
                Bits{pixels.materials[static_cast<std::size_t>(down * pixels.width + across)] !=
                     kEmpty}
                << x;
        }
        *word++ = found;
    });
    if (!full) coverFillets(pixels);
}

void Stamp::coverFillets(const Pixels& pixels) {
    for (const Point pinch : pixels.topology().pinches) {
        const Vec2 middle = frame_.toWorld(cornerOf(pinch));
        const Point first = cellUnder(middle - Vec2{0.5, 0.5});
        // A fillet reaches under a cell, so it holds no centre but of these four.
        for (const Point offset : {Point{0, 0}, Point{1, 0}, Point{0, 1}, Point{1, 1}}) {
            const Point cell = first + offset;
            if (contains(box_, cell) && !shows(cell) && pixels.at(pixelAt(cell, pixels)) != kEmpty)
                flip(cell);
        }
    }
}

Point Stamp::filletAt(Point cell, const Pixels& pixels) const {
    constexpr std::int64_t kOne = 1 << kShift;
    const Fixed at = local(cell);
    const Point under = whole(at);
    for (const Point corner : {Point{-1, -1}, Point{1, -1}, Point{-1, 1}, Point{1, 1}}) {
        const std::int64_t across = corner.x < 0 ? at[0] & (kOne - 1) : kOne - (at[0] & (kOne - 1));
        const std::int64_t down = corner.y < 0 ? at[1] & (kOne - 1) : kOne - (at[1] & (kOne - 1));
        if (across + down >= static_cast<std::int64_t>(kFilletReach * kOne)) continue;
        const Point beside{under.x + corner.x, under.y};
        const Point over{under.x, under.y + corner.y};
        if (pixels.at(beside) != kEmpty && pixels.at(over) != kEmpty &&
            pixels.at(under + corner) == kEmpty)
            return across <= down ? beside : over;
    }
    return under;
}

Point shiftBetween(const Frame& from, const Frame& to, Vec2 local) {
    // This is where the first pixel would show if the body were not turned. Ties go the way that
    // they do in a stamp.
    const auto placeIn = [&](const Frame& frame) {
        constexpr double kHalf = 0.5 - 0x1p-24;
        return cellUnder(frame.toWorld(local) - local + Vec2{kHalf, kHalf});
    };
    return placeIn(to) - placeIn(from);
}

}  // namespace scree
