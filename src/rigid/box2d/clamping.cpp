#include "rigid/box2d/clamping.hpp"

#include <algorithm>

#include "rigid/box2d/contacts.hpp"
#include "rigid/solver.hpp"

namespace scree {
namespace {

/// The farthest that any of a body goes between two motions, in cells.
double travelBetween(const RigidBody& body, const Motion& to) {
    double radius = 0;
    for (const Polygon& piece : body.pieces) {
        for (const Point corner : std::span(piece.points).first(piece.count))
            radius = std::max(radius,
                              length(cornerOf(corner) * (1.0 / kMeshUnit) - body.massData.centre));
    }
    return length(to.position - body.motion.position) +
           radius * std::abs(to.angle - body.motion.angle);
}

}  // namespace

void clampMotions(b2World& world, std::span<RigidBody* const> bodies, Vec2 origin,
                  std::span<std::optional<Motion>> motions) {
    SCREE_ASSERT(motions.size() == bodies.size());
    const auto sweepOf = [&](std::size_t index) {
        if (index == kTerrain) return b2Sweep{b2Vec2_zero, b2Vec2_zero, b2Vec2_zero, 0, 0, 0};
        const Motion& from = bodies[index]->motion;
        const Motion to = motions[index].value_or(from);
        const double angle = withinATurn(from.angle);
        return b2Sweep{b2Vec2_zero,
                       toMetres(from.position - origin),
                       toMetres(to.position - origin),
                       static_cast<float>(angle),
                       static_cast<float>(angle + (to.angle - from.angle)),
                       0};
    };
    recycled::Vector<double> shares(bodies.size(), 1);
    for (b2Contact* each = world.GetContactList(); each != nullptr; each = each->GetNext()) {
        const std::size_t first = each->GetFixtureA()->GetBody()->GetUserData().index;
        const std::size_t second = each->GetFixtureB()->GetBody()->GetUserData().index;
        const auto isStopped = [&](std::size_t index) {
            return index == kTerrain || shares[index] == 0;
        };
        if (isStopped(first) && isStopped(second)) continue;
        b2TOIInput input{.sweepA = sweepOf(first), .sweepB = sweepOf(second), .tMax = 1};
        input.proxyA.Set(each->GetFixtureA()->GetShape(), each->GetChildIndexA());
        input.proxyB.Set(each->GetFixtureB()->GetShape(), each->GetChildIndexB());
        b2TOIOutput impact{};
        b2TimeOfImpact(&impact, &input);
        for (const std::size_t index : {first, second}) {
            if (index != kTerrain) shares[index] = std::min<double>(shares[index], impact.t);
        }
    }
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        const RigidBody& body = *bodies[index];
        if (shares[index] == 1 || !motions[index] || !body.movable()) continue;
        // One that touches already may still creep, as a slow body would.
        Motion& motion = *motions[index];
        const double travel = travelBetween(body, motion);
        const double share = std::max(shares[index], kSlowTravel / std::max(travel, kSlowTravel));
        motion.position = body.motion.position + (motion.position - body.motion.position) * share;
        motion.angle = body.motion.angle + (motion.angle - body.motion.angle) * share;
    }
}

}  // namespace scree
