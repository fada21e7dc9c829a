#include "flow/coupling.hpp"

#include "base/vec2.hpp"
#include "flow/tuning.hpp"

namespace scree::flow {

Coupling::Party& Coupling::partyOf(Floater& floater) {
    if (floater.number >= 0) return parties_[floater.number];
    floater.number = static_cast<int>(parties_.size());
    const auto perTick = [](double speed) {
        return static_cast<float>(std::clamp<double>(speed * kTickSeconds, -kTopSpeed, kTopSpeed));
    };
    const auto mobility = static_cast<float>(floater.inverseMass);
    return parties_.emplace_back(
        Party{&floater,
              {perTick(floater.velocity.x), perTick(floater.velocity.y), perTick(floater.spin)},
              {mobility, mobility, static_cast<float>(floater.inverseInertia)}});
}

void Coupling::findContacts(Place place) {
    const Bits stamps = window(place.corner(), &Patch::stamps);
    if (stamps == 0) return;
    // Under the surface, a gap that a body has just left is a part of the liquid.
    const TileMask cells =
        place.slots().surfaceSides[place.index] != 0 ? place.wet() : place.open();
    for (const Side side : kSides) {
        forEachLane(cells & tileInWindow(stamps, kSideSteps[side]), [&](int lane) {
            const Point cell = place.spotOf(lane).cell();
            if (Floater* floater = find_(cell + kSideSteps[side], cell))
                addCell(place, side, cell, *floater);
        });
    }
}

void Coupling::addCell(Place place, Side side, Point cell, Floater& floater) {
    Party& party = partyOf(floater);
    if (contacts_.empty() || contacts_.back().place != place || contacts_.back().side != side ||
        contacts_.back().party != floater.number)
        contacts_.push_back({place, floater.number, side});
    const Vec2 normal = cornerOf(kSideSteps[side]);
    const Vec2 arm = centreOf(cell) + normal * 0.5 - floater.centre;
    const Triple along{static_cast<float>(normal.x), static_cast<float>(normal.y),
                       static_cast<float>(cross(arm, normal))};
    const float belowCentre =
        static_cast<float>((cell.y & 3) * 2 + kSideSteps[side].y + 1 - kTileSide) / 2;
    const float extra = place.slots().density[place.index] * gravity_ * belowCentre;
    Contact& contact = contacts_.back();
    contact.area += 1.0F / kTileSide;
    for (int axis = 0; axis < 3; ++axis) {
        contact.outflow[axis] += along[axis] / kTileSide;
        party.weightOfLiquid[axis] += along[axis] * extra;
    }
    party.cells += 1;
    party.depth += static_cast<float>(arm.y);
    party.extraPressure += extra;
}

/// A node's pressure is a quarter of that on a cell's side, and its areas are in tiles.
template <class PressureAt>
void Coupling::sumImpulses(const PressureAt& pressureAt) {
    for (Party& party : parties_) party.impulse = {};
    for (const Contact& contact : contacts_) {
        for (int axis = 0; axis < 3; ++axis)
            parties_[contact.party].impulse[axis] +=
                kTileCells * contact.outflow[axis] * pressureAt(contact.place);
    }
}

float Coupling::outflowAt(const Contact& contact, bool whole) const {
    const Party& party = parties_[contact.party];
    float outflow = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const float impulse = party.impulse[axis] + (whole ? party.weightOfLiquid[axis] : 0);
        outflow += contact.outflow[axis] *
                   (party.mobility[axis] * impulse + (whole ? party.velocity[axis] : 0));
    }
    return outflow;
}

void Coupling::subtractOutflow(Level::Values& residual) {
    sumImpulses([](Place place) { return place.pressure(); });
    for (const Contact& contact : contacts_)
        residual[contact.place.unknown()] -= outflowAt(contact, true);
}

void Coupling::apply(const Level::Values& pressures, Level::Values& product) {
    sumImpulses([&](Place place) { return pressures[place.unknown()]; });
    for (const Contact& contact : contacts_)
        product[contact.place.unknown()] += outflowAt(contact, false);
}

void Coupling::finish() {
    // Liquid comes away from a hull that it would have to pull on. Otherwise the suction in a
    // pocket between bodies could grow until it threw them.
    const auto pressureAt = [&](Place place) {
        return std::max(place.pressure(),
                        -kCavitatingHead * gravity_ * place.slots().density[place.index]);
    };
    sumImpulses(pressureAt);
    for (const Contact& contact : contacts_) {
        const float speed = signOf(contact.side) * outflowAt(contact, true) / contact.area;
        contact.place.patch->hullFaces.push_back(
            {contact.place.index, contact.side, contact.area, speed});
        parties_[contact.party].extraPressure +=
            kTileCells * contact.area * pressureAt(contact.place);
        contact.place.patch->rough.add(contact.place.index);
    }
    constexpr double kPerSecondSquared = kTicksPerSecond * kTicksPerSecond;
    for (const Party& party : parties_) {
        const auto forceAlong = [&](int axis) {
            const float impulse = party.impulse[axis] + party.weightOfLiquid[axis];
            const float most = kHardestPush / std::max(party.mobility[axis], 1e-20F);
            return std::clamp(impulse, -most, most) * kPerSecondSquared;
        };
        party.floater->result = {{forceAlong(0), forceAlong(1)},
                                 forceAlong(2),
                                 party.extraPressure / (party.cells * gravity_),
                                 party.floater->centre.y + party.depth / party.cells};
    }
}

}  // namespace scree::flow
