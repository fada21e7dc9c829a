#include "characters/body_contacts.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <utility>

#include <scree/world.hpp>

#include "characters/tuning.hpp"

namespace scree {
namespace {

/// In cells a tick. The rim of a spinning body may be faster, and is then met as if it were not.
constexpr double kTopTravel = 2 * kMaxBodySpeed * kTickSeconds;
/// Strength is measured against this, so that it does not vanish with the world's gravity.
constexpr double kUsualGravity = WorldDef{}.gravity;

Point rounded(Vec2 vector) {
    return cellUnder(vector + Vec2{0.5, 0.5});
}

bool yields(const Body& body, const Character& character) {
    return body.movable() && body.joints.empty() && body.massData.mass <= character.bears();
}

/// Returns the effective mass of a body, for an impulse along `axis` at a point.
double massAt(const Body& body, Vec2 at, Vec2 axis) {
    const double lever = cross(at - body.motion.position, axis);
    return 1 / (1 / body.massData.mass + lever * lever / body.turningInertia());
}

double reduced(double first, double second) {
    return first * second / (first + second);
}

/// Where its weight acts: under its middle, but never off the body, so toes do not tip a crate.
Vec2 weightPoint(const Character& character, const Body& body) {
    const Rect box = body.stamp.box();
    const double inset = std::min(2.0, box.width / 2.0);
    const Vec2 feet = character.feet();
    return {std::clamp(feet.x, box.x + inset, box.x + box.width - inset), feet.y};
}

/// How far the end of an arm moves as it turns.
Vec2 swingOf(Vec2 arm, double turn) {
    return turn == 0 ? Vec2{} : rotate(arm, direction(turn)) - arm;
}

Vec2 stampedCentre(const Body& body) {
    return body.stamp.frame().toWorld(body.massData.centre);
}

}  // namespace

Vec2 velocityOf(const Body& body, Vec2 at) {
    return atMost(body.motion.velocityAt(at - body.motion.position), kTopTravel * kTicksPerSecond);
}

const Body* BodyContacts::giveWay(Character& character) {
    if (bodies_.awake().empty()) return nullptr;
    const Body* bearer = bodies_.find(character.ground.body);
    if (bearer != nullptr && bearer->awake) carry(character, *bearer);
    const Body* fastest = nullptr;
    double top = kSlowestShove;
    for (const Body* body : bodies_.near(grow(character.box(), kBodyReach))) {
        if (!body->awake || !character.filter.meets(body->settings.filter)) continue;
        const Vec2 velocity = velocityOf(*body, character.middle());
        const double speed = length(velocity);
        if (speed <= kSlowestShove) continue;
        const bool shoved = body != bearer && shove(character, *body);
        if (!shoved && !obstacles_.overlaps(character.figure, character.corner, body->stamp))
            continue;
        if (body != bearer && !character.crushed)
            reportBlow(character, *body,
                       speed - dot(character.velocity + character.carried, unit(velocity)));
        if (speed > top) {
            fastest = body;
            top = speed;
        }
    }
    return fastest;
}

Squeeze BodyContacts::findSqueeze(const Character& character, const Body* presser) const {
    Squeeze squeeze;
    if (presser != nullptr && !yields(*presser, character))
        squeeze.pressed = unit(velocityOf(*presser, character.middle()));
    for (const Body* body : bodies_.near(character.box())) {
        if (yields(*body, character)) squeeze.yielding.push_back(&body->stamp);
    }
    return squeeze;
}

void BodyContacts::reportBlow(const Character& character, const Body& body, double closing) {
    if (closing < kSlowestBlow || body.pixels.count == 0) return;
    const Rect box = character.box();
    const Vec2 centre = body.motion.position;
    events_.add({.kind = EventKind::Impact,
                 .at = {std::clamp<double>(centre.x, box.x, box.x + box.width),
                        std::clamp<double>(centre.y, box.y, box.y + box.height)},
                 .size = 1.0 * body.pixels.count,
                 .speed = closing,
                 .material = body.pixels.anyMaterial(),
                 .body = body.id,
                 .character = character.id});
}

/// It moves by the same whole cells as the stamp, and so keeps its pixel on a deck.
void BodyContacts::carry(Character& character, const Body& body) {
    const Ground& ground = character.ground;
    const Motion& motion = body.motion;
    const Vec2 centre = body.massData.centre;
    const Vec2 arm = character.feet() - ground.bodyPosition;
    const Vec2 expected = motion.velocity * kTickSeconds;
    // The centre of mass jumps when a body is cut, or teleported.
    const bool jumped = length(stampedCentre(body) - ground.bodyPosition - expected) > kStampLag;
    const Vec2 way =
        jumped
            ? expected
            : cornerOf(shiftBetween({ground.bodyPosition - centre}, body.stamp.frame(), centre)) +
                  swingOf(arm, motion.angle - ground.bodyAngle);
    const Vec2 capped = atMost(way, kTopTravel);
    const Point whole = rounded(character.fraction + capped);
    character.fraction = {character.fraction.x + (capped.x - whole.x), 0};
    drag(character, whole, body);
}

/// As the body sees it, the character has come backwards along the body's way. It belongs where
/// that first brought it up against the stamp.
bool BodyContacts::shove(Character& character, const Body& body) {
    const Figure& figure = character.figure;
    const Vec2 way = velocityOf(body, character.middle()) * kTickSeconds;
    const double longest = std::max(std::abs(way.x), std::abs(way.y));
    const bool couldLeap = longest > std::min(figure.width, figure.height());
    if (!couldLeap && !obstacles_.overlaps(figure, character.corner, body.stamp)) return false;
    std::optional<Point> clear;
    // Start one cell farther, since a stamp lags behind its body.
    for (int cells = static_cast<int>(std::ceil(longest)) + 1; cells >= 0; --cells) {
        const Point offset = rounded(way * (cells / longest));
        if (!obstacles_.overlaps(figure, character.corner + offset, body.stamp)) {
            clear = offset;
        } else if (clear) {
            drag(character, *clear, body);
            return true;
        }
    }
    return false;
}

void BodyContacts::drag(Character& character, Point by, const Body& mover) {
    const Stamp* stamp = &mover.stamp;
    // What it is inside already does not hold it back, since other bodies may have moved too.
    const auto tryStep = [&](Point step) {
        if (!obstacles_.entersSolid(character.figure, character.corner, step, {&stamp, 1}))
            character.corner = character.corner + step;
    };
    const Point size{std::abs(by.x), std::abs(by.y)};
    for (Point done; done != size;) {
        if ((2 * done.x + 1) * size.y < (2 * done.y + 1) * size.x) {
            tryStep({by.x > 0 ? 1 : -1, 0});
            ++done.x;
        } else {
            tryStep({0, by.y > 0 ? 1 : -1});
            ++done.y;
        }
    }
}

void BodyContacts::collide(Character& character, const Body& body) {
    const Vec2 at = character.middle();
    const Vec2 velocity = velocityOf(body, at);
    const Vec2 axis = unit(velocity);
    const double closing = dot(velocity - character.velocity - character.carried, axis);
    if (closing <= 0) return;
    const double mass =
        body.movable() ? reduced(character.mass, massAt(body, at, axis)) : character.mass;
    character.velocity += axis * (closing * mass / character.mass);
    nudges_.push_back({&body, axis * (-closing * mass), at});
}

void BodyContacts::land(const Character& character, const Body& body, double speed) {
    if (!body.movable() || speed <= 0) return;
    const Vec2 at = weightPoint(character, body);
    nudges_.push_back({&body, {0, speed * reduced(character.mass, massAt(body, at, {0, 1}))}, at});
}

void BodyContacts::push(const Character& character, Point cell) {
    const Body* body = obstacles_.bodyAt(cell);
    if (body == nullptr || !body->movable() || body->id == character.ground.body) return;
    // It pushes as near to the height of the centre of mass as it can, so a crate stays upright.
    const Rect box = character.box();
    const Vec2 at{centreOf(cell).x,
                  std::clamp<double>(body->motion.position.y, box.y, box.y + box.height)};
    const Vec2 axis{character.steering.velocity.x > 0 ? 1.0 : -1.0, 0};
    const double lag =
        dot(character.steering.velocity + character.carried - velocityOf(*body, at), axis);
    const double most = character.strength * character.mass * kUsualGravity * kTickSeconds;
    const double impulse = std::min(lag * massAt(*body, at, axis), most);
    if (impulse <= 0) return;
    wake(*body);
    nudges_.push_back({body, axis * impulse, at});
}

bool BodyContacts::isOverhead(const Character& character, const Body& body, int reach) {
    for (int gap = 1; gap <= reach; ++gap) {
        const Point corner = character.corner + Point{0, -gap};
        if (!obstacles_.clearOfSolids(character.figure, corner))
            return obstacles_.overlaps(character.figure, corner, body.stamp);
    }
    return false;
}

bool BodyContacts::shrug(const Character& character) {
    if (bodies_.awake().empty() || !character.onGround || character.solid) return false;
    bool any = false;
    for (const Body* body : bodies_.near(grow(character.box(), kBodyReach))) {
        if (!body->awake || !yields(*body, character) || body->id == character.ground.body)
            continue;
        const Motion& motion = body->motion;
        const Rect box = character.box();
        const Vec2 head{std::clamp<double>(motion.position.x, box.x, box.x + box.width),
                        1.0 * box.y};
        const double falling = velocityOf(*body, head).y - character.carried.y;
        const double closing = falling + gravity_ * kTickSeconds;
        // The 2 cells are a margin for the rounding of the body's stamp.
        const int reach = static_cast<int>(closing * kTickSeconds) + 2;
        if (falling <= kSlowestShove || !isOverhead(character, *body, reach)) continue;
        reportBlow(character, *body, falling);
        const double side = motion.position.x < character.feet().x ? -1 : 1;
        const double away = (motion.velocity.x - character.carried.x) * side;
        const double speedUp = std::clamp(kShrugSpeed - away, 0.0, kShrugSpeed / 4);
        nudges_.push_back({body, {0, -closing * massAt(*body, head, {0, 1})}, head});
        nudges_.push_back({body, {side * speedUp * body->massData.mass, 0}, motion.position});
        any = true;
    }
    return any;
}

void BodyContacts::weigh(Character& character, const Ground& before, double mass) {
    Ground& ground = character.ground;
    const Body* body = bodies_.find(ground.body);
    if (body == nullptr) return;
    ground.bodyPosition = stampedCentre(*body);
    ground.bodyAngle = body->motion.angle;
    const Vec2 carried = velocityOf(*body, character.feet());
    const double gained = carried.y - std::exchange(character.carried, carried).y;
    if (!body->movable() || gravity_ == 0) return;

    // The impulse is corrected by how far the two would have drifted apart under the last one. So
    // it settles at the weight on a body that holds, and at nothing on one that falls freely.
    const bool stayed = before.body == ground.body;
    const Vec2 at = weightPoint(character, *body);
    const double resisting = massAt(*body, at, {0, 1});
    const double last = stayed ? before.impulse : 0;
    const double drift = (mass * gravity_ * kTickSeconds - last) / character.mass - gained;
    ground.impulse = std::clamp(last + drift * reduced(character.mass, resisting), 0.0,
                                kMostWeighing * resisting * gravity_ * kTickSeconds);
    // A steady weight is part of the balance in which a body sleeps.
    if (!stayed || character.velocity.x != 0) wake(*body);
    if (body->awake) nudges_.push_back({body, {0, ground.impulse}, at});
}

void BodyContacts::relieve(BodyId id) {
    const Body* body = bodies_.find(id);
    if (body != nullptr && body->movable() && gravity_ > 0) wake(*body);
}

void BodyContacts::finish() {
    for (const auto& [body, impulse, at] : nudges_) {
        if (!body->awake) wake(*body);
        editable_.find(body->id)->applyImpulse(impulse, cross(at - body->motion.position, impulse));
    }
    nudges_.clear();
}

}  // namespace scree
