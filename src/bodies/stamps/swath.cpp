#include "bodies/stamps/swath.hpp"

#include <algorithm>

namespace scree {
namespace {

/// The cells along a hull are looked at from their neighbours.
constexpr int kWindowMargin = 3;

}  // namespace

void Swath::map(Rect changed) {
    window_ = grow(changed, kWindowMargin);
    if (std::ssize(tags_) < area(window_)) tags_.resize(cellCount(window_));
    // A cell that one body has left and another has taken was never open.
    for (const Point cell : vacated) tag(cell).vacated = true;
    std::erase_if(covered, [&](const Covered& each) { return tag(each.cell).vacated; });
    std::erase_if(vacated, [&](Point cell) {
        tag(cell).vacated = cells_.rank(cell) != kSolidRank;
        return !tag(cell).vacated;
    });
    for (int index = 0; index < std::ssize(covered); ++index)
        tag(covered[index].cell).covered = index;
}

void Swath::clear() {
    for (const Covered& each : covered) tag(each.cell) = {};
    for (const Point cell : vacated) tag(cell) = {};
    covered.clear();
    vacated.clear();
    outlets_.clear();
}

bool Swath::leads(Point from, Point to) {
    const auto isOpen = [&](Point cell) { return cells_.rank(cell) != kSolidRank; };
    const auto steps = [&](Point a, Point b) {
        if (coveredAt(b) >= 0) return !isVacated(a);
        return isOpen(b) && (coveredAt(a) < 0 || !isVacated(b));
    };
    const auto goesBy = [&](Point corner) { return steps(from, corner) && steps(corner, to); };
    if (!isOpen(to)) return false;
    if (from.x == to.x || from.y == to.y) return steps(from, to);
    return goesBy({from.x, to.y}) || goesBy({to.x, from.y});
}

bool Swath::crossesNewWall(Point from, Point to) const {
    const int index = coveredAt(from);
    if (index < 0 || coveredAt(to) >= 0) return false;
    const auto& [cell, matter, body, compartment] = covered[index];
    return body->cavityAt(to) !=
           (compartment.body == body ? compartment.cavity : Topology::kOutside);
}

Swath::Outlet Swath::outletOf(int index, const Bodies& bodies) {
    SCREE_ASSERT(index >= 0 && index < std::ssize(covered));
    if (outlets_.empty()) findOutlets(bodies);
    return *outlets_[index];
}

void Swath::findOutlets(const Bodies& bodies) {
    const Compartments compartments(bodies, window_);
    outlets_.resize(covered.size());
    recycled::Vector<int> reached;
    for (int index = 0; index < std::ssize(covered); ++index) {
        Covered& each = covered[index];
        if (each.compartment == Compartment{})
            each.compartment = compartments.at(each.cell, each.body);
        for (const Point side : kSidesUpFirst) {
            const Point beside = each.cell + side;
            if (tag(beside).covered >= 0 || tag(beside).vacated ||
                cells_.rank(beside) == kSolidRank || compartments.at(beside) != each.compartment)
                continue;
            outlets_[index] = {beside};
            reached.push_back(index);
            break;
        }
    }
    spreadOutlets(reached);

    // What is crushed waits under the hull, unless that could let it out of a closed body.
    for (int index = 0; index < std::ssize(covered); ++index) {
        if (outlets_[index]) continue;
        const Covered& each = covered[index];
        const std::optional<Point> nearest =
            compartments.findNearest(each.compartment, each.cell, cells_);
        outlets_[index] = {nearest.value_or(each.cell), true};
        reached = {index};
        spreadOutlets(reached);
    }
}

void Swath::spreadOutlets(recycled::Vector<int>& reached) {
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const int from = reached[next];
        for (const Point side : kSidesUpFirst) {
            const int to = tag(covered[from].cell + side).covered;
            if (to < 0 || outlets_[to] || covered[to].compartment != covered[from].compartment)
                continue;
            outlets_[to] = outlets_[from];
            reached.push_back(to);
        }
    }
}

}  // namespace scree
