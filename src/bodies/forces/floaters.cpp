#include "bodies/forces/floaters.hpp"

#include <utility>

#include "bodies/tuning.hpp"

namespace scree {

recycled::Vector<Rect> findStirring(const Bodies& bodies) {
    recycled::Vector<Rect> stirred;
    for (const auto& [id, body] : bodies.awake()) {
        if (body->support.sideDrag == 0) continue;
        const double speed =
            length(body->motion.velocity) + std::abs(body->motion.spin) * body->radius();
        if (speed > kStirringSpeed) stirred.push_back(grow(body->stamp.box(), 1));
    }
    return stirred;
}

Floater* Floaters::find(Point wall, Point beside) {
    if (last_ == nullptr || !contains(last_->stamp.box(), wall) || !last_->stamp.shows(wall))
        last_ = std::as_const(bodies_).shownAt(wall);
    if (last_ == nullptr || !last_->awake) return nullptr;
    const Body& body = *last_;
    const std::optional<Vec2> vessel = vessels_.velocityAt(beside);
    const auto [found, isNew] = all_.try_emplace({body.id, vessel.has_value()});
    Floater& floater = found->second;
    if (!isNew) return &floater;
    // What a vessel holds is carried along with it, so it neither feels that motion nor resists it.
    floater = {body.motion.position, body.motion.velocity - vessel.value_or(Vec2{}),
               body.motion.spin};
    if (vessel || !body.movable() || body.trend.tick != tick_) return &floater;
    floater.velocity += body.trend.velocity;
    floater.spin += body.trend.spin;
    floater.inverseMass = 1 / body.loadedMass();
    floater.inverseInertia = 1 / body.loadedInertia();
    return &floater;
}

void Floaters::finish() {
    for (const auto& [key, floater] : all_) {
        if (floater.inverseMass > 0) bodies_.find(key.first)->flowForce = floater.result;
    }
}

}  // namespace scree
