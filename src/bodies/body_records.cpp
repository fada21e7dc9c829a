// Bodies and joints as records (docs/save-format.md).
#include <algorithm>

#include "base/text.hpp"
#include "bodies/bodies.hpp"
#include "grid/chunk_records.hpp"
#include "rigid/settings.hpp"

namespace scree {
namespace {

/// In cells: farther than anything of a body can be from the origin.
constexpr double kFar = kMaxCoordinate + 8 * kMaxJointReach;
/// In cells: the longest side of the rectangle that a body watches.
constexpr int kWidestWatch = 8 * kMaxBodySide;

void transferPixels(Archive& archive, Pixels& pixels, const MaterialTable& table) {
    bool warm = !pixels.heat.empty();
    bool painted = !pixels.art.empty();
    archive.fields<Pixels>(
        within(pixels.width, 1, kMaxBodySide), within(pixels.height, 1, kMaxBodySide),
        upTo(pixels.drawnAt, kFar),
        [&] {
            archive(warm, painted);
            archive.array(pixels.materials, cellCount(pixels.box()));
        },
        [&] { archive.array(pixels.heat, warm ? pixels.materials.size() : 0); },
        [&] { archive.array(pixels.art, painted ? pixels.materials.size() : 0); },
        derived(pixels.count), derived(pixels.sole), derived(pixels.knownTopology));
    const Temperature then = warm ? transferAmbient(archive, table.ambient()) : table.ambient();
    if (!archive.loads()) return;
    pixels.forEach([&](Point pixel, MaterialId material) {
        require(material < table.size() && table[material].cell.solid(), "a body is not solid");
        if (warm) pixels.setHeat(pixel, table.rebased(material, pixels.heatAt(pixel), then));
        ++pixels.count;
    });
    pixels.findSole();
}

void transferShape(Archive& archive, Body& body) {
    archive.array(body.shape.cells, body.pixels.materials.size());
    if (!archive.loads()) return;
    body.shape.width = body.pixels.width;
    body.shape.height = body.pixels.height;
    body.mesh();
}

void transferStamp(Archive& archive, Body& body, const Grid& grid) {
    Stamp& stamp = body.stamp;
    Frame frame = stamp.frame();
    archive(frame);
    recycled::Vector<Bits> possible;
    if (archive.loads()) {
        require(frame.distanceTo(body.frame(), body.pixels.size()) < kChunkSide,
                "a stamp lies far from its body");
        stamp.reset(frame, body.pixels.size(), grid.limits());
        stamp.cover(body.pixels);
        possible = stamp.rows;
    }
    archive.array(stamp.rows, stamp.rows.size());
    archive(stamp.hidden);
    if (!archive.loads()) return;

    require(std::ranges::equal(stamp.rows, possible,
                               [](Bits shown, Bits covered) { return (shown & ~covered) == 0; }),
            "a stamp shows a pixel that its body lacks");
    CellReader cells(grid);
    stamp.forEachCell(stamp.box(), [&](Point cell) {
        if (cells.get(cell).stamped()) return;
        // A stream leaves a chunk frozen if it cannot read it.
        require(grid.frozen(chunkOf(cell)), "the grid lacks a stamp");
        stamp.flip(cell);
        stamp.hidden.push_back(cell);
    });
    require(std::ranges::all_of(
                stamp.hidden,
                [&](Point cell) { return contains(stamp.box(), cell) && !stamp.shows(cell); }),
            "a stamp hides a cell that it could not show");
}

}  // namespace

static void transfer(Archive& archive, Frame& frame) {
    archive.fields<Frame>(upTo(frame.origin, kFar), frame.axis);
    archive.require(std::abs(length(frame.axis) - 1) < 1e-6, "a body's frame is not a rotation");
}

static void transfer(Archive& archive, Motion& motion) {
    archive.fields<Motion>(upTo(motion.position, kFar), upTo(motion.angle, kHuge),
                           upTo(motion.velocity, 2 * kMaxBodySpeed),
                           upTo(motion.spin, 2 * kMaxBodySpin));
}

static void transfer(Archive& archive, MassData& data) {
    archive.fields<MassData>(upTo(data.centre, kMaxBodySide), within(data.mass, 1e-7, kMaxForce),
                             within(data.inertia, 1e-8, kHuge), within(data.friction, 0, 100),
                             within(data.bounce, 0, 2));
}

static void transfer(Archive& archive, ContactImpulse& impulse) {
    archive.fields<ContactImpulse>(impulse.other, impulse.key, within(impulse.normal, 0, kHuge),
                                   upTo(impulse.tangent, kHuge));
}

static void transfer(Archive& archive, FlowForce& flow) {
    archive.fields<FlowForce>(upTo(flow.force, kHuge), upTo(flow.torque, kHuge),
                              upTo(flow.pressure, kHuge), upTo(flow.y, kHuge));
}

static void transfer(Archive& archive, Support& support) {
    archive.fields<Support>(upTo(support.force, kHuge), upTo(support.torque, kHuge),
                            within(support.stiffness, 0, kHuge), support.firmProbes,
                            within(support.sideDrag, 0, kHuge));
}

static void transfer(Archive& archive, Stillness::Spell& spell) {
    archive.fields<Stillness::Spell>(spell.frame, spell.ticks);
}

static void transfer(Archive& archive, Jostling& jostling) {
    archive.fields<Jostling>(within(jostling.ticks, 0, Jostling::kMostTicks), jostling.lastTick,
                             upTo(jostling.level, kHuge), upTo(jostling.firstLevel, kHuge));
}

static void transfer(Archive& archive, JointEnd& end) {
    archive.fields<JointEnd>(
        end.body,
        [&] { archive(upTo(end.anchor, end.body == kNoBody ? kFar : 4 * kMaxJointReach)); },
        within(end.clearance, 0, 2 * kMaxJointReach));
}

void Bodies::transferBody(Archive& archive, const Grid& grid, BodyId id) {
    archive(id);
    if (archive.loads()) {
        require(id != kNoBody && id <= BodyId{lastBodyId} && !all_.contains(id),
                "a body has a wrong id");
        add(id);
    }
    Body& body = all_.at(id);
    // These two also place the body in lists, so loading sets them through their functions.
    Rect watched = body.watched;
    bool awake = body.awake;
    // clang-format off
    archive.fields<Body, RigidBody>(
        derived(body.id),
        body.kinematic,
        body.name,
        [&] { transferPixels(archive, body.pixels, grid.materials()); },
        [&] { transferShape(archive, body); },
        body.motion,
        body.massData,
        added("body.settings", body.settings),
        [&] { if (archive.loads()) body.origin = body.massData.centre;
              archive(added("body.origin", upTo(body.origin, 2 * kMaxBodySide))); },
        added("body.carriedAt", [&](Archive& own) {
            own(body.carriedAt);
            own.require(length(body.carriedAt.value_or(Vec2{})) < kHuge, kOutOfRange); }),
        added("body.fewestCells", within(body.fewestCells, 1, kSmallestPiece)),
        within(body.shattersAbove, 1, INFINITY),
        body.impulses,
        body.neighbours,
        [&] { transferStamp(archive, body, grid); },
        [&] { archive(upTo(watched.x, kFar), upTo(watched.y, kFar),
                      within(watched.width, 0, kWidestWatch), within(watched.height, 0, kWidestWatch)); },
        body.support,
        added("body.flowForce", body.flowForce),
        derived(body.trend),
        body.cellLoads,
        [&] { archive.fields<Stillness>(body.stillness.spells); },
        added("body.jostling", body.jostling),
        awake,
        body.pinned,
        body.foundering,
        // transferFrozen() sets the first two, and transferJoint() the third.
        derived(body.frozen), derived(body.resumption), derived(body.joints),
        derived(body.pieces), derived(body.probes), derived(body.roundRadius), derived(body.noted),
        derived(body.fast), derived(body.external), derived(body.bearings), derived(body.belts),
        derived(body.contactForces), derived(body.impact));
    // clang-format on
    bool isDisturbed = disturbed.contains(id);
    std::optional<std::uint64_t> remeshTick;
    if (damaged.contains(id)) remeshTick = damaged.at(id);
    archive(isDisturbed, remeshTick);
    if (!archive.loads()) return;

    require(body.name.size() <= kMaxBodyName && isUtf8(body.name), "a body has a wrong name");
    require(static_cast<bool>(validate(body.settings)), kOutOfRange);
    require(intersect(watched, body.stamp.box()) == body.stamp.box(),
            "a body does not watch its stamp");
    watch(body, watched);
    setAwake(body, awake);
    if (isDisturbed) disturbed.insert(id);
    if (remeshTick) damaged[id] = *remeshTick;
}

void Bodies::transferFrozen(Archive& archive, BodyId id) {
    archive(id);
    archive.require(all_.contains(id) && !all_.at(id).awake, "an unknown or awake body is frozen");
    Body& body = all_.at(id);
    if (archive.loads()) noted(&body)->frozen = true;
    Resumption& next = body.resumption;
    archive.fields<Resumption>(upTo(next.velocity, 3 * kMaxBodySpeed),
                               upTo(next.spin, 2 * kMaxBodySpin), next.awake);
}

void Bodies::transferJoint(Archive& archive, JointId id) {
    Joint joint = archive.loads() ? Joint{} : joints_.at(id);
    Motor& motor = joint.motor;
    const auto impulses = [&](std::size_t first, std::size_t count) {
        return [&archive, some = std::span(joint.impulses).subspan(first, count)] {
            for (float& impulse : some) archive(upTo(impulse, kHuge));
        };
    };
    // clang-format off
    archive.fields<Joint>(
        joint.id,
        joint.kind,
        joint.ends,
        upTo(joint.angle, kHuge),
        within(joint.length, 0, 2 * kMaxJointReach),
        [&] { archive.fields<Motor>(upTo(motor.speed, kMaxBodySpeed), within(motor.torque, 0, kMaxForce)); },
        within(joint.breaksAbove, 0, kMaxForce),
        within(joint.strain, 0, kHuge),
        [&] { archive(impulses(0, 3), added("joint.limitImpulses", impulses(3, 2))); },
        added("joint.axis", joint.axis),
        added("joint.limits", joint.limits),
        added("joint.springMass", within(joint.springMass, 0, kMaxForce)),
        added("joint.spring", [&] { archive.fields<Spring>(within(joint.spring.frequency, 0, kMaxSpringFrequency),
                                                           within(joint.spring.damping, 0, kMaxSpringDamping)); }),
        added("joint.maxForce", within(joint.maxForce, 0, kMaxForce)),
        added("joint.friction", within(joint.friction, 0, kMaxJointFriction)),
        added("joint.tied", joint.tied));
    // clang-format on
    if (!archive.loads()) return;

    require(isKnown(joint.kind), "a joint is of an unknown kind");
    require(std::abs(length(joint.axis) - 1) < 1e-6 &&
                std::abs(motor.speed) <= topMotorSpeed(joint.kind) &&
                (!joint.limits || validate(*joint.limits, joint.kind)),
            kOutOfRange);
    require(joint.ends[1].body == kNoBody || !(joint.tied || traitsOf(joint.kind).hasTarget),
            "a joint must end on the world");
    require(joint.id <= JointId{lastJointId} && !joints_.contains(joint.id),
            "a joint has a wrong id");
    const auto& [first, second] = joint.ends;
    require(all_.contains(first.body) && first.body != second.body &&
                (second.body == kNoBody || all_.contains(second.body)),
            "a joint holds an unknown body");
    addJoint(joint);
}

}  // namespace scree
