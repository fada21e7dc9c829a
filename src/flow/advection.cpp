#include "flow/advection.hpp"

#include <cmath>

#include "flow/tuning.hpp"

namespace scree::flow {
namespace {

constexpr int kOldest = 255;

/// What one node's cells are to do.
struct Plan {
    Steps steps;
    std::uint8_t life = 0;
    std::uint8_t age = 0;
};

int lifeEarnedBy(float speed) {
    const float share = (speed - kCalmSpeed) / (kLivelySpeed - kCalmSpeed);
    return static_cast<int>(std::clamp(share, 0.0F, 1.0F) * kFullLife);
}

/// From the value at a node's low side to that at its high one, in kVelocityUnit.
Ramp rampAlong(int axis, const BySide& values, const Slot& slot) {
    const float low = values[2 * axis] * kVelocityUnit;
    const float slope = (values[2 * axis + 1] * kVelocityUnit - low) /
                        static_cast<float>(axis == 0 ? slot.width : slot.height);
    const float first = low + slope * (0.5F - static_cast<float>(axis == 0 ? slot.left : slot.top));
    return axis == 0 ? Ramp{first, slope, 0} : Ramp{first, 0, slope};
}

/// Adds how a velocity along an axis changes across it, from the bulk on either hand.
void addShear(int axis, const Slots& slots, int index, Ramp& ramp) {
    const int low = slots[index].bulkBeside[axis == 0 ? kUp : kLeft];
    const int high = slots[index].bulkBeside[axis == 0 ? kDown : kRight];
    const float change = slots[high != 0 ? high : index].meanVelocity(axis) -
                         slots[low != 0 ? low : index].meanVelocity(axis);
    const float slope =
        change * kVelocityUnit / (low != 0 && high != 0 ? 2 * kTileSide : kTileSide);
    (axis == 0 ? ramp.perRow : ramp.perColumn) = slope;
    ramp.first -= slope * (kTileSide - 1) / 2;
}

/// Tiles at a surface or beside a body keep losing their liquid, and so take their age from the
/// bulk.
int ageOf(const Advection& pass, const Slot& slot) {
    const Node& node = pass.nodes[slot.node];
    int age = node.before().age;
    if (slot.fill < 1 || node.isCut()) {
        for (const int other : slot.bulkBeside) {
            if (other != 0)
                age = std::max<int>(age, pass.nodes[pass.slots[other].node].before().age);
        }
    }
    return std::min(age + (pass.tick % kTicksPerAge == 0 ? 1 : 0), kOldest);
}

/// For bulk and skin.
Handout handOut(const Advection& pass, int index, Plan& plan) {
    const Slot& slot = pass.slots[index];
    const Node& node = pass.nodes[slot.node];
    const bool isBulk = slot.kind == Slot::Kind::Bulk;
    Handout handout{.followsGrid = isBulk};
    for (int axis = 0; axis < 2; ++axis) {
        handout.velocity[axis] = rampAlong(axis, slot.velocity, slot);
        handout.gain[axis] = rampAlong(axis, slot.gain, slot);
        if (isBulk) addShear(axis, pass.slots, index, handout.velocity[axis]);
    }

    const float across = slot.meanVelocity(0);
    const float down = slot.meanVelocity(1);
    const float speed = std::sqrt(across * across + down * down);
    const int age = speed > kYouthfulSpeed ? 0 : ageOf(pass, slot);
    const float weariness = static_cast<float>(age * age) / (kOldest * kOldest);
    const bool isRough = slot.atSurface || !isBulk || node.isCut();
    const int life = std::max<int>(
        node.life, lifeEarnedBy(speed * (isRough ? kRoughShare : 1) * (1 - weariness)));
    plan.age = static_cast<std::uint8_t>(age);
    plan.life = static_cast<std::uint8_t>(life);

    handout.smoothing = std::max({isBulk ? kSmoothingInBulk : kSmoothingInSkin,
                                  kSmoothingAtRest * (1 - 2 * speed), slot.viscosity});
    const float spent = static_cast<float>(std::max(kSpentLife - life, 0)) / kSpentLife;
    const bool touchesWall = node.isCut() || node.walledSides != 0;
    const float drag = touchesWall ? kWallDrag * slot.viscosity * slot.viscosity : 0;
    handout.kept = 1 - kDampingWhenSpent * spent - kDampingWhenOld * weariness - drag -
                   kSteadyLoss / (speed + kDeadSpeed);
    return handout;
}

/// How fast a wall or a wet cell is falling, in kVelocityUnit.
int fallSpeedAt(Spot spot) {
    const ChunkField* field = spot.patch->before;
    if (field != nullptr && field->carries(spot.x, spot.y) && spot.isWet())
        return field->velocities[spot.y][spot.x].y;
    return spot.isWet() ? spot.stored().speed() * (kVelocityUnit / 16) : 0;
}

/// Spray falls freely, and skids on what it comes to lie on. It may find patches, so it is serial.
void accelerateSpray(const Advection& pass, Slot& slot, Plan& plan) {
    const Node& node = pass.nodes[slot.node];
    const int pull =
        static_cast<int>(std::lround(std::min(pass.gravity, kTopSpeed) * kVelocityUnit));
    const float kept = 1 - kSkidLoss - kWallDrag * slot.viscosity * slot.viscosity;
    int fastest = 0;
    forEachLane(slot.moving, [&](int lane) {
        Velocity& own = slot.cells[lane];
        int down = std::min(own.y + pull, static_cast<int>(kTopSpeed * kVelocityUnit));
        const Spot below = pass.nodes.patches.near(node.spotOf(lane), {0, 1});
        if ((below.isWall() || below.isWet()) && down > 0 && fallSpeedAt(below) < pull) {
            down = 0;
            own.x = static_cast<std::int16_t>(static_cast<float>(own.x) * kept);
            if (static_cast<float>(std::abs(own.x)) < kSlowestSkid * kVelocityUnit)
                slot.moving &= static_cast<TileMask>(~bit(lane));
        }
        own.y = static_cast<std::int16_t>(down);
        fastest = std::max(fastest, std::abs(own.x) + std::abs(down));
    });
    const bool flies = static_cast<float>(fastest) > kLivelySpeed * kVelocityUnit;
    plan.life = std::max<std::uint8_t>(node.life, flies ? kSprayLife : 0);
}

/// Walks a side at a time, so that slanted walls hold. If it `bounces`, a wall takes away the speed
/// towards it.
Spot walk(Patches& patches, Spot from, Point way, Velocity& velocity, bool bounces) {
    forEachStep(way, [&](Point step) {
        const Spot next = patches.near(from, step);
        if (!next.isWall()) {
            from = next;
        } else if (bounces) {
            (step.x != 0 ? velocity.x : velocity.y) = 0;
        }
        return true;
    });
    return from;
}

Identity identityAt(const ChunkView& view, int x, int y) {
    const CellRow& row = view.cells->rows[y];
    const auto heat = static_cast<std::uint16_t>(view.heat != nullptr ? view.heat->rows[y][x] : 0);
    return Identity{row.idLow[x]} | Identity{row.idHigh[x]} << 8 | Identity{heat} << 16;
}

void lift(const Node& node, TileMask cells) {
    Patch& patch = *node.corner.patch;
    for (int row = 0; row < kTileSide; ++row) {
        const Bits bits = rowOf(cells, row, node.corner.x);
        const int y = node.corner.y + row;
        patch.wet[y] &= ~bits;
        patch.room[y] |= bits;
        patch.lifted[y] |= bits;
    }
}

bool isAllRoom(const Patch& patch, Rect cells) {
    if (std::min(cells.x, cells.y) < 0 ||
        std::max(cells.x + cells.width, cells.y + cells.height) > kChunkSide)
        return false;
    Bits room = kAllBits;
    for (int y = cells.y; y < cells.y + cells.height; ++y) room &= patch.room[y];
    return (~room & bitRange(cells.x, cells.x + cells.width)) == 0;
}

/// The usual case: the cells stay in their own patch, and can meet only each other.
void scatterWithin(const Node& node, const Slot& slot, const Steps& steps,
                   recycled::Vector<Surplus>& surplus) {
    Patch& patch = *node.corner.patch;
    const ChunkView view = patch.view;
    auto& velocities = patch.after->velocities;
    const Point corner{node.corner.x, node.corner.y};
    Bits late = 0;
    const auto land = [&](int lane) {
        const Point from = corner + laneOffset(lane);
        const int x = from.x + steps.x[lane];
        const int y = from.y + steps.y[lane];
        if (hasBit(patch.wet[y], x)) [[unlikely]] {
            late |= bit(lane);
            return;
        }
        patch.wet[y] |= bit(x);
        patch.landed[y][x] = identityAt(view, from.x, from.y);
        velocities[y][x] = slot.cells[lane];
    };
    if (slot.moving == kWholeTile) {
        for (int lane = 0; lane < kTileCells; ++lane) land(lane);
    } else {
        forEachLane(slot.moving, land);
    }
    forEachLane(late, [&](int lane) {
        const auto [x, y] = corner + laneOffset(lane);
        surplus.push_back({{&patch, x + steps.x[lane], y + steps.y[lane]},
                           {identityAt(view, x, y), slot.cells[lane]}});
    });
}

void scatter(Patches& patches, const Node& node, const Slot& slot, const Steps& steps,
             recycled::Vector<Surplus>& surplus) {
    Patch& patch = *node.corner.patch;
    const ChunkView view = patch.view;
    const Point corner{node.corner.x, node.corner.y};
    const auto arrive = [&](Spot to, Parcel parcel) {
        if (to.isVacant()) [[likely]] {
            to.land(parcel);
        } else {
            surplus.push_back({to, parcel});
        }
    };
    const Rect swept{corner.x + steps.least.x, corner.y + steps.least.y,
                     kTileSide + steps.most.x - steps.least.x,
                     kTileSide + steps.most.y - steps.least.y};
    if (isAllRoom(patch, swept)) return scatterWithin(node, slot, steps, surplus);
    if (!patches.holdsWall(patch, swept)) {
        return forEachLane(slot.moving, [&](int lane) {
            const auto [x, y] = corner + laneOffset(lane);
            arrive(patches.near(patch, x + steps.x[lane], y + steps.y[lane]),
                   {identityAt(view, x, y), slot.cells[lane]});
        });
    }
    forEachLane(slot.moving, [&](int lane) {
        const Spot from = node.spotOf(lane);
        const Point way{steps.x[lane], steps.y[lane]};
        Velocity velocity = slot.cells[lane];
        const Spot to = walk(patches, from, way, velocity, slot.kind != Slot::Kind::Bulk);
        // Otherwise a cell that is stuck in a corner would keep its node awake.
        if (to == from && way != Point{})
            velocity = {static_cast<std::int16_t>(velocity.x / 2),
                        static_cast<std::int16_t>(velocity.y / 2)};
        arrive(to, {identityAt(view, from.x, from.y), velocity});
    });
}

}  // namespace

recycled::Vector<Surplus> Advection::run() {
    recycled::Vector<Plan> plans(slots.end());
    for (int index = slots.bulkCount + 1; index < slots.end(); ++index) {
        if (slots[index].kind == Slot::Kind::Spray)
            accelerateSpray(*this, slots[index], plans[index]);
    }
    slots.forEach(workers, [&](int index) {
        Slot& slot = slots[index];
        Handout handout =
            slot.kind == Slot::Kind::Spray ? Handout{} : handOut(*this, index, plans[index]);
        handout.corner = nodes[slot.node].corner.cell();
        handout.tick = static_cast<std::uint32_t>(tick);
        kernels.advect(handout, slot.moving, slot.cells, plans[index].steps);
    });

    for (int index = 1; index < slots.end(); ++index) {
        Node& node = nodes[slots[index].node];
        lift(node, slots[index].moving);
        node.life = plans[index].life;
        TileState& tile = node.after();
        if (node.life > tile.life) tile = {0, node.life, plans[index].age, node.pressure};
    }
    recycled::Vector<Surplus> surplus;
    surplus.reserve(slots.end());
    for (int index = 1; index < slots.end(); ++index)
        scatter(nodes.patches, nodes[slots[index].node], slots[index], plans[index].steps, surplus);
    return surplus;
}

}  // namespace scree::flow
