#include "coupling/coupling.hpp"

#include <iterator>
#include <limits>
#include <tuple>
#include <utility>

#include "coupling/damage/blast.hpp"
#include "coupling/damage/wounds.hpp"
#include "coupling/dynamics.hpp"
#include "coupling/forces/currents.hpp"
#include "coupling/pass.hpp"
#include "grid/paint.hpp"
#include "particles/walling.hpp"

namespace scree {
namespace {

constexpr std::uint64_t kTicksPerLooseSearch = 4;
constexpr std::uint64_t kTicksPerSleeperCheck = 4;
/// A tick's budget for remeshing, in the area of the bodies' boxes.
constexpr std::int64_t kMostRemeshed = 1 << 16;

JointEnd endOn(const Body* body, Vec2 point) {
    if (body == nullptr) return {kNoBody, point};
    JointEnd end{body->id, body->frame().toLocal(point), std::numeric_limits<double>::max()};
    body->pixels.forEach([&](Point pixel, MaterialId /*material*/) {
        end.clearance = std::min(end.clearance, distanceToPixel(end.anchor, pixel));
    });
    return end;
}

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

}  // namespace

Coupling::Coupling(const WorldDef& def, const std::uint64_t& tick, Grid& grid, AwakeList& awake)
    : particles(grid, def.gravity), def_(def), tick_(tick), grid_(grid), awake_(awake) {}

void Coupling::moveBodies() {
    const bool searches = std::exchange(edited_, false) || tick_ % kTicksPerLooseSearch == 0;
    if (atRest()) return;
    Pass pass(*this);
    if (searches && !losses_.empty()) {
        dropLooseTerrain(pass.space, pass.splitter, losses_);
        collectIncidents();
    }
    remeshDamaged(pass);

    Dynamics dynamics(pass.space, terrain_, pass.stamper);
    dynamics.mendSleepers();
    if (tick_ % kTicksPerSleeperCheck == 0) dynamics.checkSleepers();
    for (const BodyId id : dynamics.step()) pass.splitter.shatterIfStruck(*bodies.find(id));
    pass.finish();
}

void Coupling::remeshDamaged(Pass& pass) {
    recycled::Vector<std::pair<std::uint64_t, BodyId>> due;
    for (const auto& [id, tick] : bodies.damaged) {
        if (tick <= tick_) due.emplace_back(tick, id);
    }
    std::ranges::sort(due);
    std::int64_t work = 0;
    for (const auto& [tick, id] : due) {
        if (work >= kMostRemeshed) break;
        Body& body = *bodies.find(id);
        work += area(body.pixels.box());
        pass.splitter.split(body);
    }
}

void Coupling::collectIncidents() {
    recycled::Vector<Point> hits;
    for (Chunk* chunk : awake_.chunks()) collectFrom(*chunk, hits);
    if (hits.empty()) return;
    Pass pass(*this);
    absorbHits(pass.space, pass.stamper, hits);
}

void Coupling::collectFrom(Chunk& chunk, recycled::Vector<Point>& hits) {
    if (chunk.reshaped.rows != 0)
        terrainChanged(std::exchange(chunk.reshaped, {}).cellsIn(chunk.position()));
    if (chunk.incidents.empty()) return;
    for (const Incident& incident : std::exchange(chunk.incidents, {})) {
        if (incident.kind == Incident::Kind::StampHit) {
            hits.push_back(incident.cell);
        } else if (incident.kind == Incident::Kind::Detonation) {
            detonations_.add(incident.cell, incident.material, grid_.materials());
        } else if (incident.kind == Incident::Kind::Reaction) {
            events.addCell({.kind = EventKind::Reaction,
                            .material = incident.material,
                            .otherMaterial = incident.partner},
                           incident.cell);
        } else if (def_.detach) {
            losses_.push_back(
                {incident.cell, incident.kind == Incident::Kind::FootingLost ? 1 : 0});
        }
    }
}

void Coupling::terrainChanged(Rect cells) {
    terrain_.invalidate(cells);
    if (!bodies.anyAsleep()) return;
    for (Body* body : bodies.sleepersNear(cells)) {
        if (overlap(grow(body->stamp.box(), 2), cells)) bodies.wake(*body);
    }
}

void Coupling::drift(std::span<const Shift> shifts) {
    if (!shifts.empty() && !bodies.all().empty()) addCurrents(shifts, bodies, grid_);
}

void Coupling::launch(Point cell, Vec2 velocity) {
    CellEditor cells(grid_, awake_);
    if (cells.get(cell).falls()) particles.launch(cells.take(cell), centreOf(cell), velocity);
}

void Coupling::moveParticles() {
    for (const ExplosionDef& def : detonations_.take(grid_.materials())) explode(def);
    if (particles.flying().empty() && particles.waiting.empty()) return;
    CellEditor cells(grid_, awake_);
    particles.step(cells, events);
    if (particles.waiting.empty()) return;
    awake_.spread();
    stirWaiting();
    particles.waiting.admitStirred(cells);
}

void Coupling::stirWaiting() {
    if (particles.waiting.empty()) return;
    CellReader cells(grid_);
    for (const auto& [chunk, extent] : awake_.stirred)
        particles.waiting.notice(chunk, extent.rows, cells);
}

void Coupling::collectChanges() {
    stirWaiting();
    if (!bodies.anyAsleep()) return;
    for (const auto& [chunk, extent] : awake_.stirred)
        bodies.disturbSleepers(chunk, extent.cellsIn(chunk));
}

bool Coupling::atRest() const {
    return bodies.awake().empty() && bodies.disturbed.empty() && bodies.damaged.empty() &&
           losses_.empty() && detonations_.empty() && particles.atRest();
}

void Coupling::place(const PlaceDef& def) {
    const Rect cells = intersect(boundsOf(def.shape), grid_.limits());
    const bool displaces = moveParticlesAside(def, grid_, particles);
    // What is painted over some materials must see the stamps before any is lifted.
    const bool picky = !def.over.empty();
    if (picky) paint(grid_, awake_, def);
    std::vector<Body*> wounded;
    std::vector<PlaceDef> patches;
    for (Body* body : bodies.near(cells)) {
        std::vector<Point> pixels = findCovered(*body, cells, [&](Point cell, MaterialId own) {
            return allows(def.over, own) && covers(def.shape, cell) && !grid_.frozen(chunkOf(cell));
        });
        std::erase_if(pixels,
                      [&](Point pixel) { return !allows(def.over, body->pixels.at(pixel)); });
        if (pixels.empty()) continue;
        if (picky) patches.push_back(patchOver(*body, def));
        Pass pass(*this);
        for (const Point pixel : pixels) pass.stamper.erase(*body, pixel);
        wounded.push_back(body);
    }
    if (!picky) paint(grid_, awake_, def);
    for (const PlaceDef& patch : patches) paint(grid_, awake_, patch);

    const std::size_t earlierLosses = losses_.size();
    recycled::Vector<Point> hits;
    forEachChunkIn(cells, [&](Point position, Rect /*part*/) {
        if (Chunk* chunk = grid_.find(position)) collectFrom(*chunk, hits);
    });
    // Until the first tick a level is being drawn, and carving it out cuts nothing loose.
    if (tick_ == 0) losses_.resize(earlierLosses);
    edited_ = !losses_.empty();
    // Whole chunks are replaced without a trace.
    terrainChanged(cells);
    particles.waiting.stir(cells);

    if (wounded.empty() && !displaces) return;
    Pass pass(*this);
    for (Body* body : wounded) pass.splitter.split(*body);
    pass.finish();
}

void Coupling::addBody(BodyId id, const BodyDef& def) {
    Pass pass(*this);
    pass.splitter.create(id, drawPixels(def, grid_), {{}, def.angle, def.velocity, def.spin},
                         def.kinematic, def.name);
    pass.finish();
}

void Coupling::removeBody(Body& body) {
    Pass(*this).stamper.lift(body);
    bodies.remove(body);
}

void Coupling::addJoint(JointId id, const JointDef& def) {
    const Body* first = bodies.find(def.first);
    const Body* second = def.second ? bodies.find(*def.second) : nullptr;
    if (first == nullptr || (def.second && second == nullptr)) return;
    const Vec2 from =
        def.kind == JointKind::Rope ? def.from.value_or(first->motion.position) : def.at;
    const Joint joint{.id = id,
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

void Coupling::explode(const ExplosionDef& def) {
    events.add({.kind = EventKind::Explosion, .at = def.at, .size = def.radius});
    Pass pass(*this);
    Blast blast(pass.space, def, detonations_);
    blast.dig(pass.stamper, pass.splitter);
    collectIncidents();
    dropLooseTerrain(pass.space, pass.splitter, losses_);
    collectIncidents();
    blast.pushBodies();
    if (onBlast) onBlast(blast);
    pass.finish();
}

void Coupling::findPresses(Rect cells, recycled::Vector<Press>& found) const {
    for (const Body* body : bodies.near(cells)) {
        std::ranges::copy_if(body->presses, std::back_inserter(found),
                             [&](const Press& press) { return contains(cells, press.cell); });
    }
}

void Coupling::write(ByteWriter& out) const {
    out.put(bodies.lastBodyId, bodies.lastJointId, edited_);
    // The order in which cells were lost has no effect, so it is no part of the state.
    std::vector<Loss> sorted = losses_;
    std::ranges::sort(sorted, {}, &Loss::order);
    out.putList(sorted);
    detonations_.write(out);
}

void Coupling::read(ByteReader& in) {
    bodies.lastBodyId = in.get<std::uint64_t>();
    bodies.lastJointId = in.get<std::uint64_t>();
    require(std::max(bodies.lastBodyId, bodies.lastJointId) < std::uint64_t{1} << 62,
            "an id is out of range");
    edited_ = in.getFlag();
    losses_ = readLosses(in);
    detonations_.read(in, grid_);
}

std::vector<Loss> Coupling::readLosses(ByteReader& in) const {
    std::vector<Loss> losses = in.getList<Loss>();
    require(std::ranges::all_of(
                losses, [&](const Loss& loss) { return contains(grid_.limits(), loss.cell); }),
            "a cut lies outside the world");
    return losses;
}

}  // namespace scree
