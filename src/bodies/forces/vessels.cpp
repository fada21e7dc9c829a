#include "bodies/forces/vessels.hpp"

#include "base/sorting.hpp"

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

recycled::Vector<Vessels::Moving> Vessels::findMoving() {
    recycled::Vector<Moving> found;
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

std::optional<Vec2> Vessels::velocityAt(Point cell) {
    if (!moving_) moving_ = findMoving();
    for (const auto& [box, body, welded] : *moving_) {
        if (contains(box, cell) &&
            (welded != nullptr ? welded->holds(cell) : body->cavityAt(cell) != Topology::kOutside))
            return body->motion.velocity;
    }
    return std::nullopt;
}

}  // namespace scree
