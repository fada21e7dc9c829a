#include "coupling/body_records.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "coupling/record_values.hpp"

namespace scree {
namespace {

/// Farther than anything of a body can be from the origin.
constexpr double kFar = kMaxCoordinate + 8 * kMaxJointReach;
constexpr int kWidestWatch = 8 * kMaxBodySide;

Frame getFrame(ByteReader& in) {
    const Frame frame{getVec2(in, kFar), in.get<Vec2>()};
    require(std::abs(length(frame.axis) - 1) < 1e-6, "a body's frame is not a rotation");
    return frame;
}

void putPixels(ByteWriter& out, const Pixels& pixels) {
    out.put(pixels.width, pixels.height, pixels.drawnAt, !pixels.heat.empty(), !pixels.art.empty());
    out.putAll(std::span(pixels.materials));
    out.putAll(std::span(pixels.heat));
    out.putAll(std::span(pixels.art));
}

Pixels getPixels(ByteReader& in, const MaterialTable& table) {
    Pixels pixels{getWithin<int>(in, 1, kMaxBodySide),
                  getWithin<int>(in, 1, kMaxBodySide),
                  {getWithin<int>(in, -kFar, kFar), getWithin<int>(in, -kFar, kFar)}};
    const bool warm = in.getFlag();
    const bool painted = in.getFlag();
    const auto cells = cellCount(pixels.box());
    pixels.materials = in.getAll<MaterialId>(cells);
    pixels.heat = in.getAll<Heat>(warm ? cells : 0);
    pixels.art = in.getAll<Color>(painted ? cells : 0);
    pixels.forEach([&](Point /*pixel*/, MaterialId material) {
        require(material < table.size() && table[material].cell.solid(), "a body is not solid");
        ++pixels.count;
    });
    return pixels;
}

void putMotion(ByteWriter& out, const Body& body) {
    const auto& [position, angle, velocity, spin] = body.motion;
    const auto& [centre, mass, inertia, friction, bounce] = body.bulk;
    out.put(position, angle, velocity, spin, centre, mass, inertia, friction, bounce,
            body.shattersAbove);
    out.put(std::uint64_t{body.touches.size()});
    for (const Touch& touch : body.touches)
        out.put(touch.other, touch.key, touch.normal, touch.tangent);
    out.putList(body.neighbours);
}

void getMotion(ByteReader& in, Body& body) {
    body.motion = {getVec2(in, kFar), getWithin(in, -kHuge, kHuge), getVec2(in, 2 * kMaxBodySpeed),
                   getWithin(in, -2 * kMaxBodySpin, 2 * kMaxBodySpin)};
    body.bulk = {getVec2(in, kMaxBodySide), getWithin(in, 1e-7, kMaxForce),
                 getWithin(in, 1e-8, kHuge), getWithin(in, 0, 100), getWithin(in, 0, 2)};
    body.shattersAbove = getWithin(in, 1, INFINITY);
    for (auto count = in.get<std::uint64_t>(); count > 0; --count) {
        body.touches.push_back({in.get<BodyId>(), in.get<std::uint64_t>(),
                                getWithin<float>(in, 0, kHuge),
                                getWithin<float>(in, -kHuge, kHuge)});
    }
    in.getList(body.neighbours);
}

void getStamp(ByteReader& in, Body& body, const Grid& grid) {
    Stamp& stamp = body.stamp;
    stamp.reset(getFrame(in), body.pixels.size(), grid.limits());
    require(stamp.frame().distanceTo(body.frame(), body.pixels.size()) < kChunkSide,
            "a stamp lies far from its body");
    stamp.cover(body.pixels);
    for (Bits& row : stamp.rows) {
        const auto shown = in.get<Bits>();
        require((shown & ~row) == 0, "a stamp shows a pixel that its body lacks");
        row = shown;
    }
    CellReader cells(grid);
    in.getList(stamp.hidden);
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

void writeBody(const Body& body, const Bodies& bodies, ByteWriter& out) {
    out.put(body.id, body.kinematic);
    out.putText(body.name);
    putPixels(out, body.pixels);
    out.putAll(std::span(body.shape.cells));
    putMotion(out, body);
    out.put(body.stamp.frame().origin, body.stamp.frame().axis);
    out.putAll(std::span(body.stamp.rows));
    out.putList(body.stamp.hidden);

    const auto& [force, torque, stiffness, firmProbes, sideDrag] = body.support;
    out.put(body.watched, force, torque, stiffness, firmProbes, sideDrag);
    out.putList(body.presses);
    for (const auto& [frame, ticks] : body.stillness.spells)
        out.put(frame.origin, frame.axis, ticks);
    out.put(body.awake, body.pinned, body.foundering, bodies.disturbed.contains(body.id));
    const auto damaged = bodies.damaged.find(body.id);
    out.putOptional(damaged != bodies.damaged.end() ? std::optional(damaged->second)
                                                    : std::nullopt);
}

void readBody(ByteReader& in, Bodies& bodies, const Grid& grid) {
    const auto id = in.get<BodyId>();
    require(id != kNoBody && id <= BodyId{bodies.lastBodyId} && bodies.find(id) == nullptr,
            "a body has a wrong id");
    Body& body = bodies.add(id);
    body.kinematic = in.getFlag();
    body.name = in.getText();
    require(body.name.size() <= kMaxBodyName && isUtf8(body.name), "a body has a wrong name");
    body.pixels = getPixels(in, grid.materials());
    body.pixels.findSole();
    const auto shape = in.getAll<std::uint8_t>(body.pixels.materials.size());
    body.shape = {body.pixels.width, body.pixels.height, {shape.begin(), shape.end()}};
    body.mesh();
    getMotion(in, body);
    getStamp(in, body, grid);

    const Rect watched{getWithin<int>(in, -kFar, kFar), getWithin<int>(in, -kFar, kFar),
                       getWithin<int>(in, 0, kWidestWatch), getWithin<int>(in, 0, kWidestWatch)};
    require(intersect(watched, body.stamp.box()) == body.stamp.box(),
            "a body does not watch its stamp");
    bodies.watch(body, watched);
    body.support = {getVec2(in, kHuge), getWithin(in, -kHuge, kHuge), getWithin(in, 0, kHuge),
                    in.get<int>(), getWithin(in, 0, kHuge)};
    in.getList(body.presses);
    for (Stillness::Spell& spell : body.stillness.spells) spell = {getFrame(in), in.get<int>()};
    bodies.setAwake(body, in.getFlag());
    body.pinned = in.getFlag();
    body.foundering = in.getFlag();
    if (in.getFlag()) bodies.disturbed.insert(id);
    if (const auto due = in.getOptional<std::uint64_t>()) bodies.damaged[id] = *due;
}

void writeHold(const Body& body, ByteWriter& out) {
    out.put(body.id, body.resumption.velocity, body.resumption.spin, body.resumption.awake);
}

void readHold(ByteReader& in, Bodies& bodies) {
    Body* body = bodies.find(in.get<BodyId>());
    require(body != nullptr && !body->awake, "an unknown or awake body is held");
    body->held = true;
    body->resumption = {in.get<Vec2>(), in.get<double>(), in.getFlag()};
    require(length(body->resumption.velocity) <= 3 * kMaxBodySpeed &&
                std::abs(body->resumption.spin) <= 2 * kMaxBodySpin,
            "a held body is too fast");
}

void writeJoint(const Joint& joint, ByteWriter& out) {
    out.put(joint.id, joint.kind);
    for (const JointEnd& end : joint.ends) out.put(end.body, end.anchor, end.clearance);
    out.put(joint.angle, joint.length, joint.motor.speed, joint.motor.torque, joint.breaksAbove,
            joint.strain);
    for (const float impulse : joint.impulses) out.put(impulse);
}

void readJoint(ByteReader& in, Bodies& bodies) {
    Joint joint{in.get<JointId>(),
                JointKind{getWithin<std::uint8_t>(in, 0, static_cast<int>(JointKind::Rope))}};
    require(joint.id <= JointId{bodies.lastJointId} && bodies.findJoint(joint.id) == nullptr,
            "a joint has a wrong id");
    for (JointEnd& end : joint.ends) {
        end.body = in.get<BodyId>();
        end.anchor = getVec2(in, end.body == kNoBody ? kFar : 4 * kMaxJointReach);
        end.clearance = getWithin(in, 0, 2 * kMaxJointReach);
    }
    const auto& [first, second] = joint.ends;
    require(bodies.find(first.body) != nullptr && first.body != second.body &&
                (second.body == kNoBody || bodies.find(second.body) != nullptr),
            "a joint holds an unknown body");
    joint.angle = getWithin(in, -kHuge, kHuge);
    joint.length = getWithin(in, 0, 2 * kMaxJointReach);
    joint.motor = {getWithin(in, -kMaxBodySpin, kMaxBodySpin), getWithin(in, 0, kMaxForce)};
    joint.breaksAbove = getWithin(in, 0, kMaxForce);
    joint.strain = getWithin(in, 0, kHuge);
    for (float& impulse : joint.impulses) impulse = getWithin<float>(in, -kHuge, kHuge);
    bodies.addJoint(joint);
}

}  // namespace scree
