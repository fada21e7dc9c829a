#include "geometry/smoothing.hpp"

#include <algorithm>
#include <span>

#include "geometry/plane.hpp"
#include "geometry/tuning.hpp"

namespace scree::geometry {
namespace {

/// The riser of a stair, one cell high.
bool isStep(const Side& side) {
    return side.length == 1 && side.before != side.after;
}

/// The border doubles back: the side is the end of a bar or the bottom of a slot.
bool isCap(const Side& side) {
    return side.before == side.after && side.before != Turn::Unknown;
}

bool isFirm(const Side& side) {
    return side.length >= kFirmSide || isCap(side);
}

class PathSmoother {
public:
    PathSmoother(std::span<const Side> sides, bool closed, recycled::Vector<Knot>& knots)
        : sides_(sides),
          count_(static_cast<int>(sides.size())),
          closed_(closed),
          knots_(knots),
          begin_(static_cast<int>(knots.size())) {
        for (const Side& side : sides) perimeter_ += side.length;
    }

    Path run() {
        if (!closed_) add(sides_.front().from, true);
        bool squareBefore = closed_ && endsSquare(count_ - 1);
        for (int i = 0; i < count_; ++i) {
            const bool squareAfter = endsSquare(i);
            if (squareBefore) add(sides_[i].from, true);
            if (isLoose(i)) {
                addLooseSide(i, squareBefore || squareAfter);
            } else {
                addSide(i, squareBefore, squareAfter);
            }
            squareBefore = squareAfter;
        }
        if (closed_) {
            close();
        } else {
            add(sides_.back().to, true);
        }
        return {begin_, static_cast<int>(knots_.size()), closed_};
    }

private:
    /// Only a closed path has sides before its first and after its last.
    const Side& side(int i) const {
        return sides_[i < 0 ? i + count_ : i < count_ ? i : i - count_];
    }

    /// Whether the side leads on into a neighbouring tile.
    bool isLoose(int i) const { return !closed_ && (i == 0 || i == count_ - 1); }

    bool isTread(int i) const {
        return side(i).length <= kLongestTread && !isCap(side(i)) && isStep(side(i - 1)) &&
               isStep(side(i + 1));
    }

    /// A side whose far end is out of sight is a tread if it carries on a flight of stairs.
    bool isLooseTread(int i) const {
        const int inward = i == 0 ? 1 : -1;
        if (count_ < 2 || side(i).length > kLongestTread || !isStep(side(i + inward))) return false;
        if (count_ == 2) return true;
        const int beyond = i + 2 * inward;
        if (isLoose(beyond)) return side(beyond).length <= kLongestTread;
        return isTread(beyond) && side(i).length <= side(beyond).length + 2;
    }

    bool holdsCorner(int i) const {
        if (side(i).length != 2 || isCap(side(i))) return isFirm(side(i));
        return isLoose(i) || isFirm(side(i - 1)) || isFirm(side(i + 1));
    }

    /// A pinch is never square: cutting it leaves a bridge between the two cells.
    bool endsSquare(int i) const {
        if (!closed_ && i == count_ - 1) return false;
        return !side(i).pinched && holdsCorner(i) && holdsCorner(i + 1);
    }

    void add(Point at, bool pinned) {
        if (std::ssize(knots_) > begin_ && knots_.back().at == at) {
            knots_.back().pinned = knots_.back().pinned || pinned;
        } else {
            knots_.push_back({at, pinned});
        }
    }

    void addLooseSide(int i, bool square) {
        if (count_ == 1 || square || isLooseTread(i)) return;
        const Side& here = side(i);
        add(i == 0 ? here.to - here.heading : here.from + here.heading, true);
    }

    void addSide(int i, bool squareBefore, bool squareAfter) {
        const Side& here = side(i);
        if (squareBefore && squareAfter) return;
        if (here.length == 1) {
            // A lone bump or pit is left to the steps beside it.
            const bool bump = isCap(here) && isStep(side(i - 1)) && isStep(side(i + 1));
            if (!bump) add(here.from + here.heading, false);
            return;
        }
        // The middles of a staircase's risers lie much nearer to its slope than its treads do.
        if (isTread(i)) return;

        const bool prominent = squareBefore || squareAfter || here.length >= kLongSide ||
                               (closed_ && here.length * kSidesPerPerimeter >= perimeter_);
        const bool level = here.length >= kFirmSide && prominent;
        const Point inset = here.heading * (level ? 1 : 2);
        if (!squareBefore) add(here.from + inset, level);
        if (!squareAfter) add(here.to - inset, level);
    }

    /// Starts the loop on a pinned knot, and repeats that knot at the end.
    void close() {
        const std::span loop(knots_.begin() + begin_, knots_.end());
        if (std::ssize(loop) <= kTinyLoop) {
            for (Knot& knot : loop) knot.pinned = true;
        }
        auto first = std::find_if(loop.begin(), loop.end(), [](Knot knot) { return knot.pinned; });
        if (first == loop.end()) {
            // An extreme point is a corner of the shape, never the middle of a slope.
            first = std::min_element(loop.begin(), loop.end(), [](Knot a, Knot b) {
                return a.at.y != b.at.y ? a.at.y < b.at.y : a.at.x < b.at.x;
            });
            first->pinned = true;
        }
        std::rotate(loop.begin(), first, loop.end());
        const Knot start = loop.front();
        knots_.push_back(start);
    }

    std::span<const Side> sides_;
    int count_;
    bool closed_;
    recycled::Vector<Knot>& knots_;
    int begin_;
    int perimeter_ = 0;  ///< In cells.
};

}  // namespace

Contours smooth(const Borders& borders) {
    Contours contours;
    contours.knots.reserve(borders.sides.size() + 2 * borders.paths.size());
    contours.paths.reserve(borders.paths.size());
    for (const Path& path : borders.paths) {
        const auto sides = std::span(borders.sides).subspan(path.begin, path.end - path.begin);
        contours.paths.push_back(PathSmoother(sides, path.closed, contours.knots).run());
    }
    return contours;
}

}  // namespace scree::geometry
