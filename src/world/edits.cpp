// The edits that can be scheduled. Each kind has three functions, and leaving one out fails to
// compile: applyEdit() does it, isReady() says whether all that it needs runs in a streamed world,
// and checkLoaded() validates one that a save holds.
#include "bodies/joining.hpp"
#include "destruction/blast.hpp"
#include "destruction/wounds.hpp"
#include "grid/paint.hpp"
#include "particles/walling.hpp"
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
    Stencil patch{box, std::vector(cellCount(box), Stencil::kKeep)};
    const auto copy = [&](auto list, Point cell) {
        if (whole == nullptr || (whole->*list).empty()) return;
        (patch.*list).resize(cellCount(box));
        (patch.*list)[indexIn(box, cell)] = (whole->*list)[indexIn(whole->rect, cell)];
    };
    body.stamp.forEachCell(box, [&](Point cell) {
        if (!allows(def.over, body.pixels.at(body.pixelAt(cell)))) return;
        patch.materials[indexIn(box, cell)] = paintedAt(def.shape, def.material, cell);
        copy(&Stencil::art, cell);
        copy(&Stencil::temperatures, cell);
        copy(&Stencil::crumbs, cell);
    });
    return {std::move(patch), def.material, def.temperature};
}

/// The pixels that a placement takes from a body.
std::vector<Point> findReplaced(const Body& body, const PlaceDef& def, const Grid& grid) {
    CellReader cells(grid);
    const bool isStencil = std::holds_alternative<Stencil>(def.shape);
    const Rect box = intersect(boundsOf(def.shape), grid.limits());
    std::vector<Point> pixels = findCovered(body, box, [&](Point cell, MaterialId own) {
        const MaterialId painted = paintedAt(def.shape, def.material, cell);
        return painted != Stencil::kKeep && allows(def.over, own) && !grid.frozen(chunkOf(cell)) &&
               !(isStencil && painted == cells.get(cell).id());
    });
    std::erase_if(pixels, [&](Point pixel) { return !allows(def.over, body.pixels.at(pixel)); });
    return pixels;
}

void finishPlacing(Simulation& world, Rect cells, std::span<Body* const> wounded, bool displaces) {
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

    const bool nearBodies = !std::as_const(world.bodies).near(cells).empty();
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

void applyEdit(Simulation& world, const PlaceDef& def) {
    world.place(def);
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
    pass.splitter.create(made.id, drawPixels(def, world.grid), def);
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

void applyEdit(Simulation& world, const NewJoint& made) {
    makeJoint(made.id, made.def, world.bodies, world.grid);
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

std::uint64_t Simulation::place(const PlaceDef& placement) {
    const Rect box = intersect(boundsOf(placement.shape), grid.limits());
    const bool displaces = moveParticlesAside(placement, grid, particles);
    // What is painted over some materials must see the stamps before any is lifted.
    const bool picky = !placement.over.empty();
    Painted painted = picky ? paint(grid, awake, placement) : Painted{};
    std::uint64_t erased = 0;
    std::vector<Body*> wounded;
    std::vector<PlaceDef> patches;
    for (Body* body : bodies.near(box)) {
        const std::vector<Point> pixels = findReplaced(*body, placement, grid);
        if (pixels.empty()) continue;
        if (picky) patches.push_back(patchOver(*body, placement));
        SerialPass pass(*this);
        for (const Point pixel : pixels) {
            // Painting finds these cells empty already, and so does not count them.
            erased +=
                paintedAt(placement.shape, placement.material, body->stamp.cellOf(pixel)) == kEmpty
                    ? 1
                    : 0;
            pass.stamper.erase(*body, pixel);
        }
        wounded.push_back(body);
    }
    if (!picky) painted = paint(grid, awake, placement);
    for (const PlaceDef& patch : patches) painted.cells += paint(grid, awake, patch).cells;
    if (painted.any || displaces || !wounded.empty()) finishPlacing(*this, box, wounded, displaces);
    return painted.cells + erased;
}

void Simulation::dropLooseTerrain(SerialPass& pass) {
    for (const auto [cell, supported] : losses) stress.noteCut(cell, supported != 0);
    scree::dropLooseTerrain(pass.space, pass.splitter, losses);
}

void Simulation::explode(const ExplosionDef& blastDef) {
    events.add({.kind = EventKind::Explosion, .at = blastDef.at, .size = blastDef.radius});
    SerialPass pass(*this);
    Blast blast(pass.space, blastDef, detonations);
    blast.dig(pass.stamper, pass.splitter);
    // What the blast has cut loose must become bodies now, so that it throws them too.
    collectIncidents();
    dropLooseTerrain(pass);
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
