#include "bodies/forces/vessels.hpp"

#include <utility>

#include "base/sorting.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

std::shared_ptr<const WeldedVessel> findVessel(std::span<const Body* const> parts,
                                               CellReader& cells) {
    Rect box;
    double mass = 0;
    for (const Body* part : parts) {
        box = unite(box, part->stamp.box());
        mass += part->massData.mass;
    }
    if (parts.size() == 1 || std::max(box.width, box.height) > kMaxBodySide ||
        !cells.holdsLoose(box))
        return nullptr;
    WeldedVessel vessel{Interior(parts)};
    if (vessel.interior.empty()) return nullptr;
    for (int chamber = 0; chamber < vessel.interior.chamberCount(); ++chamber) {
        vessel.interior.forEachCellOf(chamber, [&](Point cell) {
            if (const Cell found = cells.get(cell); found.falls())
                vessel.loading += cells.materials()[found.id()].mechanics.mass / mass;
        });
    }
    return recycled::makeShared<WeldedVessel>(std::move(vessel));
}

}  // namespace

const WeldedVessel* Vessels::of(const Body& body) {
    if (!bodies_.isWelded(body)) return nullptr;
    if (!byPart_.contains(body.id)) {
        recycled::Vector<const Body*> parts;
        for (const BodyId id : bodies_.weldedTo(body)) parts.push_back(bodies_.find(id));
        const std::shared_ptr<const WeldedVessel> vessel = findVessel(parts, cells_);
        for (const Body* part : parts) byPart_[part->id] = vessel;
    }
    return byPart_.at(body.id).get();
}

const recycled::Vector<Vessels::Moving>& Vessels::moving() {
    if (moving_) return *moving_;
    recycled::Vector<Moving>& found = moving_.emplace();
    for (const auto& [id, body] : bodies_.awake()) {
        if (const WeldedVessel* welded = of(*body)) {
            found.push_back({welded->interior.box(), body, welded});
        } else if (body->pixels.hasCavities()) {
            found.push_back({body->stamp.box(), body, nullptr});
        }
    }
    stableSort(found, {}, [](const Moving& vessel) { return area(vessel.box); });
    return found;
}

const Vessels::Moving* Vessels::vesselAt(Point cell) {
    for (const Moving& each : moving()) {
        if (contains(each.box, cell) &&
            (each.welded != nullptr ? each.welded->holds(cell)
                                    : each.body->cavityAt(cell) != Topology::kOutside))
            return &each;
    }
    return nullptr;
}

std::optional<Vec2> Vessels::velocityAt(Point cell) {
    const Moving* vessel = vesselAt(cell);
    return vessel != nullptr ? std::optional(vessel->body->motion.velocity) : std::nullopt;
}

recycled::Vector<Jolt> Vessels::findJolts(Bodies& bodies) {
    recycled::Vector<Jolt> jolts;
    for (const Moving& vessel : moving()) {
        const Vec2 now = vessel.body->motion.velocity;
        const Vec2 change =
            std::exchange(bodies.find(vessel.body->id)->carriedAt, now).value_or(now) - now;
        if (length(change) < kLeastJolt || !cells_.holdsLoose(vessel.box)) continue;
        const Rect box = vessel.box;
        for (Point cell{box.x, box.y}; cell.y < box.y + box.height; ++cell.y) {
            bool goesOn = false;
            for (cell.x = box.x; cell.x < box.x + box.width; ++cell.x) {
                const bool isOwn = cells_.get(cell).kind() == kLiquid && vesselAt(cell) == &vessel;
                if (isOwn && !goesOn) jolts.push_back({{cell.x, cell.y, 0, 1}, change});
                if (isOwn) ++jolts.back().cells.width;
                goesOn = isOwn;
            }
        }
    }
    return jolts;
}

}  // namespace scree
