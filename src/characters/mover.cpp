#include "characters/mover.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "characters/easing.hpp"
#include "characters/tuning.hpp"

namespace scree {
namespace {

/// In cells/s. Gravity takes it no faster than it takes bodies and particles.
constexpr double kFastestFall = kMaxBodySpeed;

double approach(double value, double target, double most) {
    return std::abs(target - value) <= most ? target : value + std::copysign(most, target - value);
}

int signOf(double value) {
    return value > 0 ? 1 : -1;
}

}  // namespace

void Mover::step(const Currents& currents) {
    const Ground before = self_.ground;
    const Point start = self_.corner;
    dropThrough();
    giveWay();
    Immersion immersion = findImmersion(self_, obstacles_);
    if (!self_.crushed) {
        accelerate(immersion,
                   self_.depth > 0 ? findCurrent(self_, obstacles_.cells, currents) : Vec2{});
        jump(immersion);
        climbOut(immersion);
    }
    const Vec2 velocity = self_.velocity + self_.carried;
    if (self_.velocity != Vec2{} || self_.carried != Vec2{}) {
        travel();
        immersion = findImmersion(self_, obstacles_);
    }
    reportSplash(immersion, velocity);
    sense();
    weigh(before, immersion);
    push();
    const bool burdened = contacts_.shrug(self_);

    self_.steering.jump = 0;
    self_.graceTicks = self_.onGround ? Character::kGraceTicks : std::max(self_.graceTicks - 1, 0);
    const bool still = !burdened && self_.corner == start && idle(immersion);
    self_.stillTicks = still ? self_.stillTicks + 1 : 0;
}

/// It goes at once past the depth from which a platform would catch it again, so a tap is enough.
void Mover::dropThrough() {
    if (!self_.onGround || self_.steering.velocity.y <= 0 || gravity_ == 0) return;
    const bool onPlatform = obstacles_.cells.materials()[self_.ground.material].mechanics.platform;
    if (!onPlatform || !fits({0, 1})) return;
    self_.corner.y += fits({0, 2}) ? 2 : 1;
    leaveGround();
}

void Mover::arrive() {
    const Ground before = self_.ground;
    getFree(nullptr);
    self_.onGround =
        !self_.crushed && self_.velocity.y >= 0 && self_.fraction.y >= 0 && !fits({0, 1});
    if (self_.onGround) {
        self_.fraction.y = self_.velocity.y = 0;
    } else {
        self_.velocity += std::exchange(self_.carried, {});
    }
    self_.graceTicks = 0;
    sense();
    weigh(before, findImmersion(self_, obstacles_));
}

bool Mover::idle(const Immersion& immersion) const {
    if (self_.crushed) return true;
    const bool afloat = immersion.share > 0 || gravity_ == 0;
    const Vec2 wanted = self_.steering.velocity;
    return (self_.onGround || afloat) && wanted.x == 0 && (wanted.y == 0 || !afloat) &&
           length(self_.velocity) + length(self_.carried) < kStillSpeed;
}

void Mover::getFree(const Body* presser) {
    self_.crushed = !fits({}) && !easeOut(self_, obstacles_, contacts_.findSqueeze(self_, presser));
}

void Mover::giveWay() {
    const Body* presser = contacts_.giveWay(self_);
    getFree(presser);
    if (self_.crushed) {
        self_.velocity = self_.carried = {};
        self_.onGround = false;
        self_.graceTicks = 0;
        return;
    }
    if (self_.onGround) {
        // An upward velocity on the ground means that the game has thrown it.
        self_.velocity.y < 0 ? leaveGround() : followGround();
    } else if (presser != nullptr) {
        // A lift that rises into it is ground, however fast the character rises too.
        const std::optional<Point> under = findContact(self_, obstacles_, {0, 1});
        if (under && obstacles_.bodyAt(*under) == presser &&
            self_.velocity.y >= velocityOf(*presser, self_.feet()).y)
            return land();
    }
    if (presser != nullptr && presser->id != self_.ground.body) contacts_.collide(self_, *presser);
}

void Mover::accelerate(const Immersion& immersion, Vec2 current) {
    const MaterialTable& materials = obstacles_.cells.materials();
    Vec2& velocity = self_.velocity;
    Vec2 wanted = self_.steering.velocity;
    const double lift = std::min(immersion.displaced / self_.mass, kMostLift);
    const double gain = gravity_ * (1 - lift) * kTickSeconds;
    velocity.y = std::min(velocity.y + gain, std::max(velocity.y, kFastestFall));

    if (immersion.share > 0) {
        const double fluidity =
            immersion.liquid == kEmpty
                ? 1
                : std::max(1.0 * materials[immersion.liquid].spreading.chance / kCertain,
                           kLeastFluidity);
        wanted = wanted * (1 - immersion.share * (1 - kSwimmingPace * std::sqrt(fluidity)));
        wanted += current * (self_.onGround ? immersion.share : 1);
        if (!self_.onGround) velocity += std::exchange(self_.carried, {});
        // Drag is against its stroke, and implicit, so however thick the liquid it only ever slows.
        // A light character feels more of it, or it would bounce on the surface.
        const double drag = kWaterDrag * std::max(immersion.share, lift) / fluidity * kTickSeconds;
        velocity = wanted + (velocity - wanted) * (1 / (1 + drag));
        // The surface's spring is implicit too, as it is too stiff for a short, light character.
        const double spring =
            gravity_ * immersion.displaced / (immersion.share * self_.mass) / self_.figure.height();
        if (immersion.share < 1) velocity.y /= 1 + spring * kTickSeconds * kTickSeconds;
    }

    double rate = self_.airAcceleration;
    if (self_.onGround && gravity_ > 0) {
        const Ground& ground = self_.ground;
        const Mechanics* solid = ground.loose || ground.material == kEmpty
                                     ? nullptr
                                     : &materials[ground.material].mechanics;
        const double friction = solid != nullptr ? solid->friction : kFullGrip;
        rate = self_.acceleration * std::clamp(friction / kFullGrip, kLeastGrip, 1.0);
        if (solid != nullptr) wanted.x += solid->surfaceSpeed;
    }
    if (gravity_ == 0 && !self_.onGround) velocity += std::exchange(self_.carried, {});
    velocity.x = approach(velocity.x, wanted.x, rate * kTickSeconds);
    if (gravity_ == 0) velocity.y = approach(velocity.y, wanted.y, rate * kTickSeconds);
    if (!self_.onGround) return;
    if (velocity.y < 0) return leaveGround();
    velocity.y = 0;
}

bool Mover::surfaced(const Immersion& immersion) {
    const Point overhead = self_.corner + Point{self_.figure.width / 2, -1 - kSurfaceSlack};
    return immersion.share > 0 && !obstacles_.cells.get(overhead).stillLiquid();
}

void Mover::jump(const Immersion& immersion) {
    if (self_.steering.jump == 0) return;
    // A splash that it flies through is nothing to jump from.
    const bool swimming = 2 * immersion.displaced >= self_.mass && surfaced(immersion);
    if (!self_.onGround && self_.graceTicks == 0 && !swimming) return;
    // A rising lift adds to a jump, but a sinking one does not spoil it.
    const double lift = std::min(std::exchange(self_.carried.y, 0), 0.0);
    self_.velocity.y = std::min(lift - self_.steering.jump, self_.velocity.y);
    self_.onGround = false;
    self_.graceTicks = 0;
}

void Mover::climbOut(const Immersion& immersion) {
    const Vec2 wanted = self_.steering.velocity;
    if (wanted.x == 0 || wanted.y > 0 || gravity_ == 0 || !surfaced(immersion)) return;
    if (self_.onGround && 2 * immersion.depth < self_.figure.height()) return;
    const int side = signOf(wanted.x);
    if (findStep(side)) return;
    // The bank may be up to half its height above the surface.
    const int reach = immersion.depth + std::max(self_.figure.height() / 2, self_.stepHeight);
    if (const std::optional<int> rise = findRise(side, reach)) {
        if (self_.onGround) leaveGround();
        self_.velocity.y = std::min(self_.velocity.y, -std::sqrt(2 * gravity_ * (*rise + 1)));
        self_.graceTicks = 0;
    }
}

void Mover::travel() {
    self_.velocity = atMost(self_.velocity, kMaxCharacterSpeed);
    // On the ground, its bearer has moved it already.
    const Vec2 way = (self_.velocity + (self_.onGround ? Vec2{} : self_.carried)) * kTickSeconds;
    const int parts = static_cast<int>(std::max(std::abs(way.x), std::abs(way.y))) + 1;
    Vec2 part{way.x / parts, way.y / parts};
    for (int done = 0; done < parts && part != Vec2{}; ++done) {
        if (part.x != 0 && !moveAcross(part.x)) part.x = 0;
        if (part.y != 0 && !moveDown(part.y)) part.y = 0;
    }
}

bool Mover::moveAcross(double distance) {
    SCREE_ASSERT(std::abs(distance) <= 1);
    const int side = signOf(distance);
    double& past = self_.fraction.x;
    past += distance;
    while (past * side > 0) {
        const std::optional<int> rise = findStep(side);
        if (!rise) {
            past = 0;
            bump({side, 0});
            return false;
        }
        if (past * side <= 0.5) break;
        past -= side;
        self_.corner = self_.corner + Point{side, -*rise};
        if (*rise > 0) self_.fraction.y = 0;
        if (self_.onGround) followGround();
    }
    return true;
}

bool Mover::moveDown(double distance) {
    SCREE_ASSERT(std::abs(distance) <= 1);
    const int side = signOf(distance);
    double& past = self_.fraction.y;
    past += distance;
    while (past * side > 0) {
        if (!fits({0, side})) {
            past = 0;
            side > 0 ? land() : bump({0, side});
            return false;
        }
        if (past * side <= 0.5) break;
        past -= side;
        self_.corner.y += side;
    }
    return true;
}

std::optional<int> Mover::findRise(int side, int most) {
    for (int rise = 1; rise <= most && fits({0, -rise}); ++rise) {
        if (fits({side, -rise})) return rise;
    }
    return std::nullopt;
}

std::optional<int> Mover::findStep(int side) {
    SCREE_ASSERT(side == -1 || side == 1);
    if (fits({side, 0})) return 0;
    if (gravity_ == 0) return std::nullopt;
    // In the air it only slips over a corner, or every jump would reach a step higher.
    if (!self_.onGround && self_.depth == 0) return findRise(side, std::min(self_.stepHeight, 1));
    const bool heap = obstacles_.clearOfSolids(self_.figure, self_.corner + Point{side, 0});
    return findRise(side, self_.stepHeight + (heap ? kRoughness : 0));
}

void Mover::followGround() {
    const bool rough = self_.ground.loose || self_.ground.body != kNoBody;
    const int most = (gravity_ > 0 ? self_.stepHeight : 0) + (rough ? kRoughness : 0);
    for (int drop = 0; drop <= most; ++drop) {
        if (fits({0, drop + 1})) continue;
        self_.corner.y += drop;
        return;
    }
    leaveGround();
}

void Mover::leaveGround() {
    self_.velocity.y += std::exchange(self_.carried.y, 0);
    self_.onGround = false;
    if (self_.velocity.y < 0) self_.graceTicks = 0;
}

void Mover::land() {
    const Point cell = findContact(self_, obstacles_, {0, 1}).value();
    const std::optional<Point> bearer = findBearer(cell, obstacles_.cells);
    const Body* body = bearer ? obstacles_.bodyAt(*bearer) : nullptr;
    const Vec2 floor = body != nullptr ? velocityOf(*body, self_.feet()) : Vec2{};
    const Vec2 relative = self_.velocity + self_.carried - floor;
    reportImpact(cell, relative.y);
    if (body != nullptr) contacts_.land(self_, *body, relative.y);
    self_.velocity = {relative.x, 0};
    self_.carried = floor;
    self_.fraction.y = 0;
    self_.onGround = true;
}

void Mover::bump(Point step) {
    SCREE_ASSERT(std::abs(step.x) + std::abs(step.y) == 1 && step.y <= 0);
    const Point cell = findContact(self_, obstacles_, step).value();
    const Body* body = obstacles_.bodyAt(cell);
    const Vec2 axis = cornerOf(step);
    // It keeps pace with a body that gives way, so that pushing one is smooth.
    const double own = dot(self_.velocity + self_.carried, axis);
    const double other = body != nullptr ? dot(velocityOf(*body, centreOf(cell)), axis) : 0;
    if (!self_.onGround) self_.velocity += std::exchange(self_.carried, {});
    const double floor = dot(self_.carried, axis);
    const double kept = std::max(std::min(own, other) - floor, 0.0);
    (step.x != 0 ? self_.velocity.x : self_.velocity.y) = kept * (step.x + step.y);
    const bool wasTouching = step.x == 0  ? self_.ceiling
                             : step.x > 0 ? self_.wallRight
                                          : self_.wallLeft;
    const double steered = step.x != 0 ? std::abs(self_.steering.velocity.x) : 0;
    // Pressing on against a wall is no impact, but being thrown at it is.
    if (!wasTouching || own - floor > steered) reportImpact(cell, own - floor - kept);
}

void Mover::reportImpact(Point cell, double speed) {
    if (speed < kSlowestImpact) return;
    const Body* body = obstacles_.bodyAt(cell);
    events_.add({.kind = EventKind::Impact,
                 .at = centreOf(cell),
                 .size = 1.0 * self_.figure.cells(),
                 .speed = speed,
                 .otherMaterial = obstacles_.cells.get(cell).id(),
                 .otherBody = body != nullptr ? body->id : kNoBody,
                 .character = self_.id,
                 .otherCharacter = obstacles_.otherAt(cell)});
}

void Mover::reportSplash(const Immersion& immersion, Vec2 velocity) {
    if (self_.depth > 0 || immersion.depth == 0 || velocity.y < kSlowestSplash) return;
    events_.add({.kind = EventKind::Splash,
                 .at = self_.feet() - Vec2{0, 1.0 * immersion.depth},
                 .size = 1.0 * self_.figure.cells(),
                 .speed = length(velocity),
                 .material = immersion.liquid,
                 .character = self_.id});
}

void Mover::push() {
    const double heading = self_.steering.velocity.x;
    if (self_.crushed || heading == 0 || !(heading > 0 ? self_.wallRight : self_.wallLeft)) return;
    contacts_.push(self_, findContact(self_, obstacles_, {signOf(heading), 0}).value());
}

void Mover::sense() {
    self_.wallLeft = !findStep(-1);
    self_.wallRight = !findStep(1);
    self_.ceiling = !fits({0, -1});
    findGround();
}

void Mover::findGround() {
    Ground& ground = self_.ground = {};
    if (!self_.onGround) return;
    const std::optional<Point> cell = findContact(self_, obstacles_, {0, 1});
    if (!cell) return leaveGround();
    const Cell under = obstacles_.cells.get(*cell);
    ground.material = under.id();
    ground.loose = !under.solid();
    const std::optional<Point> bearer = findBearer(*cell, obstacles_.cells);
    if (!bearer) return;
    if (const Body* body = obstacles_.bodyAt(*bearer)) {
        ground.body = body->id;
    } else if (obstacles_.cells.limitsOf(obstacles_.cells.get(*bearer)).strength >= 0 &&
               contains(obstacles_.cells.limits(), *bearer)) {
        ground.cellLoad = {*bearer, 0, 1};
    }
}

void Mover::weigh(const Ground& before, const Immersion& immersion) {
    self_.liquid = immersion.liquid;
    self_.depth = immersion.depth;
    Ground& ground = self_.ground;
    const double mass = gravity_ > 0 ? std::max(self_.mass - immersion.displaced, 0.0) : 0;
    ground.cellLoad.down *= static_cast<Load>(mass * kWaterWeight);
    if (before.body != ground.body) contacts_.relieve(before.body);
    if (ground.body != kNoBody) {
        contacts_.weigh(self_, before, mass);
    } else if (self_.onGround) {
        self_.carried = {};
    }
}

}  // namespace scree
