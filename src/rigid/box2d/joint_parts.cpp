#include "rigid/box2d/joint_parts.hpp"

#include "rigid/tuning.hpp"

namespace scree {
namespace {

float inverseOf(float value) {
    return value > 0 ? 1 / value : 0;
}

/// A point that turns at w on an arm r falls w² r t² / 2 short of its tangent in a time t. Returns
/// that as a velocity over a tick.
b2Vec2 curveOf(b2Vec2 arm, float spin) {
    if (std::abs(spin) > kFastestSwing) return b2Vec2_zero;
    return (-spin * spin * static_cast<float>(kTickSeconds / 2)) * arm;
}

b2Vec2 curveBetween(const SolverEnd& first, const SolverEnd& second) {
    const auto curveAt = [](const SolverEnd& end) {
        return curveOf(end.point() - end.body->GetPosition(), end.body->GetAngularVelocity());
    };
    return curveAt(first) - curveAt(second);
}

}  // namespace

b2JointUserData curveOfHinge(const SolverEnd& first, const SolverEnd& second) {
    const b2Vec2 curve = curveBetween(first, second);
    return {curve.x, curve.y};
}

b2JointUserData curveOfRope(const SolverEnd& first, const SolverEnd& second) {
    const b2Vec2 line = first.point() - second.point();
    const b2Vec2 velocity = first.body->GetLinearVelocityFromWorldPoint(first.point()) -
                            second.body->GetLinearVelocityFromWorldPoint(second.point());
    const float spin = b2Cross(line, velocity) * inverseOf(line.LengthSquared());
    const b2Vec2 curve = curveBetween(first, second) - curveOf(line, spin);
    return {curve.x, curve.y};
}

double pivotFrictionOf(const Joint& joint) {
    return std::min(joint.friction * joint.strain * kPivotRadius, kMaxForce);
}

Motor motorOf(const Joint& joint, double friction, double rate, std::optional<double> place) {
    Motor motor = joint.motor;
    if (motor.torque <= friction) return {0, friction};
    // Friction helps a motor that is being turned backwards, or its load would swing for ever.
    if (rate * motor.speed <= 0) motor.torque += friction;
    if (joint.limits && place) {
        motor.speed =
            std::clamp(motor.speed, std::min(joint.limits->lower - *place, 0.0) * kTicksPerSecond,
                       std::max(joint.limits->upper - *place, 0.0) * kTicksPerSecond);
    }
    return motor;
}

// A pivot's rate is its body's spin less the line's. An angular impulse there turns the body, and
// the line passes its reaction to both ends as a couple, so no momentum is lost.
void resistSwinging(const Joint& joint, const SolverEnd& first, const SolverEnd& second) {
    const b2Vec2 line = first.point() - second.point();
    const float most = toMetres(pivotFrictionOf(joint) * kMetresPerCell * kTickSeconds);
    if (most == 0 || line.Length() < toMetres(1.0)) return;
    const b2Vec2 across = (1 / line.LengthSquared()) * line.Skew();
    const std::array ends{&first, &second};
    for (const SolverEnd* pivot : ends) {
        const auto linear = [&](const SolverEnd* end) { return end == &first ? -across : across; };
        const auto angular = [&](const SolverEnd* end) {
            return b2Cross(end->point() - end->body->GetPosition(), linear(end)) +
                   (end == pivot ? 1.0F : 0.0F);
        };
        float rate = 0;
        float mobility = 0;
        for (const SolverEnd* end : ends) {
            const b2Body& body = *end->body;
            rate += b2Dot(linear(end), body.GetLinearVelocity()) +
                    angular(end) * body.GetAngularVelocity();
            mobility += inverseOf(body.GetMass()) * across.LengthSquared() +
                        inverseOf(body.GetInertia()) * angular(end) * angular(end);
        }
        const float impulse = std::clamp(-rate * inverseOf(mobility), -most, most);
        for (const SolverEnd* end : ends) {
            end->body->ApplyLinearImpulseToCenter(impulse * linear(end), false);
            end->body->ApplyAngularImpulse(impulse * angular(end), false);
        }
    }
}

}  // namespace scree
