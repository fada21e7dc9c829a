// The edits that can be scheduled. Each kind has three functions, and leaving one out fails to
// compile: applyEdit() does it, isReady() says whether all that it needs runs in a streamed world,
// and checkLoaded() validates one that a save holds.
#include <limits>

#include "destruction/blast.hpp"
#include "destruction/wounds.hpp"
#include "grid/paint.hpp"
#include "particles/walling.hpp"
#include "rigid/joint_kinds.hpp"
#include "world/pass.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

Rect cellsAround(Vec2 point, double reach) {
    const Point cell = cellUnder(point);
    return grow({cell.x, cell.y, 1, 1}, static_cast<int>(reach));
}

// A placement.

/// The part of a placement that goes where a body shows one of the materials that it replaces.
PlaceDef patchOver(const Body& body, const PlaceDef& def) {
    const Rect box = intersect(body.stamp.box(), boundsOf(def.shape));
    const auto* whole = std::get_if<Stencil>(&def.shape);
    const bool hasArt = whole != nullptr && !whole->art.empty();
    Stencil patch{box, std::vector(cellCount(box), Stencil::kKeep),
                  std::vector<Color>(hasArt ? cellCount(box) : 0)};
    body.stamp.forEachCell(box, [&](Point cell) {
        if (!allows(def.over, body.pixels.at(body.pixelAt(cell)))) return;
        patch.materials[indexIn(box, cell)] = paintedAt(def.shape, def.material, cell);
        if (hasArt) patch.art[indexIn(box, cell)] = whole->art[indexIn(whole->rect, cell)];
    });
    return {std::move(patch), def.material, def.temperature};
}

void applyEdit(Simulation& world, const PlaceDef& def) {
    const Rect cells = intersect(boundsOf(def.shape), world.grid.limits());
    const bool nearBodies = !std::as_const(world.bodies).near(cells).empty();
    const bool displaces = moveParticlesAside(def, world.grid, world.particles);
    // What is painted over some materials must see the stamps before any is lifted.
    const bool picky = !def.over.empty();
    if (picky) paint(world.grid, world.awake, def);
    std::vector<Body*> wounded;
    std::vector<PlaceDef> patches;
    for (Body* body : world.bodies.near(cells)) {
        std::vector<Point> pixels = findCovered(*body, cells, [&](Point cell, MaterialId own) {
            return allows(def.over, own) && covers(def.shape, cell) &&
                   !world.grid.frozen(chunkOf(cell));
        });
        std::erase_if(pixels,
                      [&](Point pixel) { return !allows(def.over, body->pixels.at(pixel)); });
        if (pixels.empty()) continue;
        if (picky) patches.push_back(patchOver(*body, def));
        SerialPass pass(world);
        for (const Point pixel : pixels) pass.stamper.erase(*body, pixel);
        wounded.push_back(body);
    }
    if (!picky) paint(world.grid, world.awake, def);
    for (const PlaceDef& patch : patches) paint(world.grid, world.awake, patch);

    const std::size_t earlierLosses = world.losses.size();
    recycled::Vector<Point> hits;
    forEachChunkIn(cells, [&](Point position, Rect /*part*/) {
        if (Chunk* chunk = world.grid.find(position)) world.collectIncidents(*chunk, hits);
    });
    // Until the first tick a level is being drawn, and carving it out cuts nothing loose.
    if (world.tick == 0) world.losses.resize(earlierLosses);
    world.lostToEdit = !world.losses.empty();
    // Filling a whole chunk notes no reshaped cells.
    world.terrainChanged(cells);
    world.particles.waiting.stir(cells);

    if (!wounded.empty() || displaces) {
        SerialPass pass(world);
        for (Body* body : wounded) pass.splitter.split(*body);
        pass.finish();
    }
    world.awake.dirty.add(cells);
    world.flows.unblock();
    world.stress.noteEdit(cells);
    world.characters.disturb(cells);
    // A level is drawn with many placements, and the next tick wakes round all of them at once.
    if (nearBodies) world.finishEdit();
}

bool isReady(const Simulation& world, const PlaceDef& def) {
    return world.grid.runsAll(boundsOf(def.shape));
}

Status checkLoaded(const Simulation& world, const PlaceDef& def) {
    return validate(def, world.grid);
}

// A new body.

void applyEdit(Simulation& world, const NewBody& made) {
    const BodyDef& def = made.def;
    SerialPass pass(world);
    pass.splitter.create(made.id, drawPixels(def, world.grid),
                         {{}, def.angle, def.velocity, def.spin}, def.kinematic, def.name);
    pass.finish();
    world.finishEdit();
}

bool isReady(const Simulation& world, const NewBody& made) {
    return world.grid.runsAll(boundsOf(made.def.shape));
}

Status checkLoaded(const Simulation& world, const NewBody& made) {
    const bool isFree = made.id != kNoBody && made.id <= BodyId{world.bodies.lastBodyId} &&
                        world.bodies.find(made.id) == nullptr &&
                        world.schedule.findUnmade(made.id) == nullptr;
    return isFree ? validate(made.def, world.grid) : Error{"a body has a wrong id"};
}

// A new joint.

JointEnd endOn(const Body* body, Vec2 point) {
    if (body == nullptr) return {kNoBody, point};
    JointEnd end{body->id, body->frame().toLocal(point), std::numeric_limits<double>::max()};
    body->pixels.forEach([&](Point pixel, MaterialId /*material*/) {
        end.clearance = std::min(end.clearance, distanceToPixel(end.anchor, pixel));
    });
    return end;
}

/// Does nothing if one of the bodies is gone.
void applyEdit(Simulation& world, const NewJoint& made) {
    const JointDef& def = made.def;
    Bodies& bodies = world.bodies;
    const Body* first = bodies.find(def.first);
    const Body* second = def.second ? bodies.find(*def.second) : nullptr;
    if (first == nullptr || (def.second && second == nullptr)) return;
    const Vec2 from =
        traitsOf(def.kind).hasLength ? def.from.value_or(first->motion.position) : def.at;
    const Joint joint{.id = made.id,
                      .kind = def.kind,
                      .ends = {endOn(first, from), endOn(second, def.at)},
                      .angle = first->motion.angle - (second != nullptr ? second->motion.angle : 0),
                      .length = def.length.value_or(length(def.at - from)),
                      .motor = def.motor,
                      .breaksAbove = def.breaksAbove.value_or(kMaxForce)};
    // Bodies may have moved since the joint was scheduled.
    const bool reaches = std::ranges::all_of(
        joint.ends, [](const JointEnd& end) { return end.clearance <= 2 * kMaxJointReach; });
    if (!reaches || joint.length > 2 * kMaxJointReach) return;
    bodies.addJoint(joint);
    bodies.wakeEnds(joint);
}

bool isReady(const Simulation& world, const NewJoint& made) {
    return world.grid.runsAll(cellsAround(made.def.at, 0)) &&
           world.schedule.findUnmade(made.def.first) == nullptr &&
           world.schedule.findUnmade(made.def.second.value_or(kNoBody)) == nullptr;
}

Status checkLoaded(const Simulation& world, const NewJoint& made) {
    const bool isFree = made.id <= JointId{world.bodies.lastJointId} &&
                        !world.bodies.joints().contains(made.id) &&
                        world.schedule.findUnmade(made.id) == nullptr;
    return isFree ? validate(made.def) : Error{"a joint has a wrong id"};
}

// An explosion.

void applyEdit(Simulation& world, const ExplosionDef& def) {
    world.explode(def);
    world.finishEdit();
}

bool isReady(const Simulation& world, const ExplosionDef& def) {
    return world.grid.runsAll(cellsAround(def.at, def.radius));
}

Status checkLoaded(const Simulation& world, const ExplosionDef& def) {
    return validate(def, world.grid);
}

}  // namespace

void Simulation::explode(const ExplosionDef& blastDef) {
    events.add({.kind = EventKind::Explosion, .at = blastDef.at, .size = blastDef.radius});
    SerialPass pass(*this);
    Blast blast(pass.space, blastDef, detonations);
    blast.dig(pass.stamper, pass.splitter);
    // What the blast has cut loose must become bodies now, so that it throws them too.
    collectIncidents();
    dropLooseTerrain(pass.space, pass.splitter, losses);
    collectIncidents();
    const Rect crater = cellsAround(blastDef.at, blastDef.radius + 2);
    if (pass.space.cells.holdsLoose(crater)) momentum.stir(crater);
    blast.pushBodies();
    characters.knockAll(std::bind_front(&Blast::pushOn, &blast));
    pass.finish();
}

void Simulation::edit(std::uint64_t when, Edit change) {
    if (when > tick) return schedule.add(when, std::move(change));
    std::visit([&](const auto& each) { applyEdit(*this, each); }, change);
}

void Simulation::applyDueEdits() {
    const auto applyIfReady = [&](const auto& each) {
        const bool ready = !grid.streamed() || isReady(*this, each);
        if (ready) applyEdit(*this, each);
        return ready;
    };
    schedule.applyDue(tick, [&](const Edit& due) { return std::visit(applyIfReady, due); });
}

Status Simulation::validateLoaded(const Edit& change) const {
    return std::visit([&](const auto& each) { return checkLoaded(*this, each); }, change);
}

}  // namespace scree
