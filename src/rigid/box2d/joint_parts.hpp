// The parts that several kinds of joint have, in Box2D's terms.
#pragma once

#include "rigid/box2d/joints.hpp"

namespace scree {

/// Box2D measures its body B against A, and a joint measures its first body against its second.
template <class Def>
Def jointDefBetween(const SolverEnd& first, const SolverEnd& second) {
    Def def;
    def.bodyA = second.body;
    def.bodyB = first.body;
    def.localAnchorA = second.anchor;
    def.localAnchorB = first.anchor;
    return def;
}

/// How far the first body has turned against the second since the joint was made.
inline double bendOf(const Joint& joint, const SolverEnd& first, const SolverEnd& second) {
    return first.angle - second.angle - joint.angle;
}

/// The angle between Box2D's bodies at which bendOf() is 0.
inline float referenceAngleOf(const Joint& joint, const SolverEnd& first, const SolverEnd& second) {
    return first.body->GetAngle() - second.body->GetAngle() -
           static_cast<float>(bendOf(joint, first, second));
}

inline b2Vec2 axisOf(const Joint& joint) {
    return {static_cast<float>(joint.axis.x), static_cast<float>(joint.axis.y)};
}

/// Sets the limits of a slider's or a wheel's def.
template <class Def>
void limitTravel(const Joint& joint, Def& def) {
    if (!joint.limits) return;
    def.enableLimit = true;
    def.lowerTranslation = toMetres(joint.limits->lower);
    // Box2D takes limits that are closer than this to lie at 0.
    def.upperTranslation =
        std::max(toMetres(joint.limits->upper), def.lowerTranslation + 2.5F * b2_linearSlop);
}

/// The torque with which a pivot resists turning, in force × cells.
double pivotFrictionOf(const Joint& joint);

/// Returns the joint's motor, or if that is weaker a brake of `friction`. The motor slows as it
/// nears a limit, or the two would fight with ever greater impulses. `place` is in the unit of the
/// limits, and is nothing if they do not lie the motor's way.
/// `rate` is how fast the joint moves now.
Motor motorOf(const Joint& joint, double friction, double rate, std::optional<double> place);

inline double spinBetween(const SolverEnd& first, const SolverEnd& second) {
    return first.body->GetAngularVelocity() - second.body->GetAngularVelocity();
}

/// What a hinge must allow for, so that its ends still meet after a step along their arcs.
b2JointUserData curveOfHinge(const SolverEnd& first, const SolverEnd& second);
/// The same for a rope, whose line turns too.
b2JointUserData curveOfRope(const SolverEnd& first, const SolverEnd& second);

/// Sets the motor of a hinge's or a wheel's def.
template <class Def>
void setTurningMotor(Motor motor, Def& def) {
    def.enableMotor = motor.torque > 0;
    def.motorSpeed = static_cast<float>(motor.speed);
    def.maxMotorTorque = toMetres(motor.torque * kMetresPerCell);
}

/// Sets the stiffness and the damping of a def.
template <class Def>
void setSpring(const Joint& joint, Def& def) {
    const double rate = 2 * std::numbers::pi * joint.spring.frequency;
    def.stiffness = static_cast<float>(joint.springMass * rate * rate);
    def.damping = static_cast<float>(2 * joint.springMass * joint.spring.damping * rate);
}

/// Ropes and springs share this.
template <>
inline JointImpulses b2Internals::impulsesOf<b2DistanceJoint>(b2Joint& joint) {
    auto& own = static_cast<b2DistanceJoint&>(joint);
    return {&own.m_impulse, &own.m_lowerImpulse, &own.m_upperImpulse};
}

/// Applies a tick of the friction in the two pivots of a rope or a spring, which Box2D has no
/// motor for.
void resistSwinging(const Joint& joint, const SolverEnd& first, const SolverEnd& second);

}  // namespace scree
