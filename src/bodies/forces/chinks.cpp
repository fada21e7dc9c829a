#include "bodies/forces/chinks.hpp"

#include <algorithm>

#include "bodies/tuning.hpp"

namespace scree {

std::optional<Point> Chinks::growThrough(Enclosure& enclosure, std::int64_t wanted) {
    for (std::optional<Point> last;;) {
        while (enclosure.emptyCount() < wanted && enclosure.grow(cells_)) {
        }
        if (enclosure.emptyCount() >= wanted) return last;
        for (const Body* body : bodies_.near(enclosure.bounds())) {
            if (body->movable() && !body->neighbours.empty() && seen_.insert(body->id).second)
                addChinksOf(*body);
        }
        const auto leadsOut = std::ranges::find_if(chinks_, [&](const Chink& chink) {
            return (contains(enclosure.bounds(), chink[0]) ||
                    contains(enclosure.bounds(), chink[1])) &&
                   enclosure.contains(chink[0]) != enclosure.contains(chink[1]) &&
                   areUnparted(chink[0], chink[1]);
        });
        if (leadsOut == chinks_.end()) return last;
        last = (*leadsOut)[enclosure.contains((*leadsOut)[0]) ? 1 : 0];
        enclosure.enter(*last);
    }
}

void Chinks::addChinksOf(const Body& body) {
    for (const std::vector<Probe>& outline : body.probes) {
        std::optional<Point> before;
        int length = 0;
        // It goes on a little past the start, where a chink may lie too.
        for (std::size_t index = 0; index < outline.size() + kLongestChink; ++index) {
            const Point cell = body.cellBeside(outline[index % outline.size()]);
            if (cells_.rank(cell) != kSolidRank) {
                if (before && length > 0) chinks_.push_back({*before, cell});
                before = cell;
                length = 0;
            } else if (++length > kLongestChink || !isLoose(body, cell)) {
                before.reset();
            }
        }
    }
}

/// Whether the solid at a cell beside a body is one that it does not seal against.
bool Chinks::isLoose(const Body& body, Point cell) {
    if (touched_ == nullptr || !touched_->stamp.shows(cell)) touched_ = bodies_.shownAt(cell);
    const Body* other = touched_;
    if (other == nullptr || other == &body) return other != nullptr;
    return other->movable() && std::ranges::none_of(body.joints, [&](JointId joint) {
               return std::ranges::count(other->joints, joint) > 0;
           });
}

std::optional<Point> Chinks::findWayAlong(const Body& body, Point crushed) {
    const Vec2 place = body.stamp.frame().toLocal(centreOf(crushed));
    std::span<const Probe> outline;
    std::ptrdiff_t start = 0;
    double least = INFINITY;
    for (const std::vector<Probe>& each : body.probes) {
        for (const Probe& probe : each) {
            // In a thin wall the two sides lie equally near, and the cell came from the closed one.
            const double distance = length(probe.point - place);
            if (distance >= least || cells_.rank(body.cellBeside(probe)) != kSolidRank) continue;
            least = distance;
            outline = each;
            start = &probe - each.data();
        }
    }
    const std::ptrdiff_t count = std::ssize(outline);
    std::array<bool, 2> sealed{};
    for (int step = 0; step <= kLongestSqueeze && step < count; ++step) {
        for (const int way : {0, 1}) {
            const Point cell =
                body.cellBeside(outline[(start + count + (way == 0 ? step : -step)) % count]);
            sealed[way] = sealed[way] || (cells_.get(cell).stamped() && !isLoose(body, cell));
            if (!sealed[way] && cells_.rank(cell) != kSolidRank && areUnparted(crushed, cell))
                return cell;
        }
    }
    return std::nullopt;
}

bool Chinks::areUnparted(Point a, Point b) {
    const Rect near =
        intersect(grow(unite({a.x, a.y, 1, 1}, {b.x, b.y, 1, 1}), 2), cells_.limits());
    const Compartments compartments(bodies_, near);
    if (compartments.at(a) != compartments.at(b)) return false;
    Enclosure reached(a, Enclosure::Medium::OpenOrBody, near);
    reached.growFully(cells_);
    return reached.contains(b);
}

}  // namespace scree
