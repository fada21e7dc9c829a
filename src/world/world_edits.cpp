// The members of World that take, warm and throw cells, and cut them loose, and that tell of
// changes.
#include <scree/world.hpp>

#include "base/float_mode.hpp"
#include "destruction/wounds.hpp"
#include "grid/paint.hpp"
#include "world/pass.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

std::vector<Amount> digOut(Simulation& world, const DigDef& def) {
    SerialPass pass(world);
    const MaterialTable& table = world.grid.materials();
    const auto takes = [&](Cell cell) {
        if (cell.empty() || cell.barrier()) return false;
        if (cell.solid() && table[cell.id()].mechanics.hardness >= def.power) return false;
        return def.only.empty() ? cell.solid() || cell.kind() == kPowder
                                : allows(def.only, cell.id());
    };
    std::map<MaterialId, std::uint64_t> taken;

    const Rect cells = intersect(boundsOf(def.shape), world.grid.limits());
    for (Body* body : world.bodies.near(cells)) {
        std::vector<Point> pixels = findCovered(*body, cells, [&](Point cell, MaterialId own) {
            return takes(table[own].cell) && covers(def.shape, cell) &&
                   !world.grid.frozen(chunkOf(cell));
        });
        std::erase_if(pixels,
                      [&](Point pixel) { return !takes(table[body->pixels.at(pixel)].cell); });
        if (pixels.empty()) continue;
        for (const Point pixel : pixels) {
            ++taken[body->pixels.at(pixel)];
            pass.stamper.erase(*body, pixel);
        }
        pass.splitter.split(*body);
    }
    forEachCellOf(def.shape, world.grid, takes, [&](Point cell) {
        if (!pass.space.cells.get(cell).stamped()) ++taken[pass.space.cells.take(cell).cell.id()];
    });
    pass.finish();
    world.finishCut();
    return toAmounts(taken);
}

void warm(Simulation& world, const Shape& shape, double degrees) {
    CellEditor cells(world.grid, world.awake);
    const MaterialTable& table = world.grid.materials();
    forEachCellOf(
        shape, world.grid, [](Cell cell) { return !cell.empty(); },
        [&](Point cell) {
            const Site site = cells.site(cell);
            const MaterialId material = site.get().id();
            const double now = toCelsius(table.temperature(material, site.heat()));
            const double next = std::clamp(now + degrees, kMinTemperature, kMaxTemperature);
            site.chunk->setHeat(site.x, site.y, table.heatAt(material, fromCelsius(next)));
        });
}

}  // namespace

Result<std::vector<Amount>> World::dig(const DigDef& def) {
    const Call<&World::dig> call(*this, def);
    if (const Status status = validate(def, simulation_->grid); !status) return status.error();
    return digOut(*simulation_, def);
}

Status World::addHeat(const Shape& shape, double degrees) {
    const Call<&World::addHeat> call(*this, shape, degrees);
    constexpr double kSpan = kMaxTemperature - kMinTemperature;
    Status status = validateRange("degrees", degrees, -kSpan, kSpan);
    if (status) status = validate(shape, simulation_->grid);
    if (!status) return status;
    warm(*simulation_, shape, degrees);
    simulation_->finishEdit();
    return {};
}

Status World::addParticle(const ParticleDef& def) {
    const Call<&World::addParticle> call(*this, def);
    if (Status status = validate(def, simulation_->grid); !status) return status;
    const MaterialTable& table = simulation_->materials;
    Particles& particles = simulation_->particles;
    const Heat heat = table.placedHeat(def.material, def.temperature);
    const auto number = static_cast<std::uint32_t>(tick() + particles.flying().size());
    particles.launch({table.looseCell(def.material, mix32(number) % kShadeCount), heat},
                     def.position, def.velocity);
    return {};
}

Result<BodyId> World::turnIntoBody(const Shape& shape) {
    const Call<&World::turnIntoBody> call(*this, shape);
    Status status = validate(shape, simulation_->grid);
    if (status) status = validateBodySpan(shape, simulation_->grid);
    if (!status) return status.error();
    SerialPass pass(*simulation_);
    const Grid& grid = simulation_->grid;
    Pixels pixels = blankPixels(intersect(boundsOf(shape), grid.limits()));
    const auto isLoosened = [](Cell cell) { return cell.terrain() && !cell.immovable(); };
    forEachCellOf(shape, grid, isLoosened,
                  [&](Point cell) { pixels.takeFrom(pass.space.cells, cell); });
    if (pixels.count == 0) return Error{"the shape holds no terrain that can move"};
    const BodyId id = simulation_->bodies.newBodyId();
    pass.splitter.create(id, std::move(pixels));
    pass.finish();
    simulation_->finishCut();
    return id;
}

std::span<const Event> World::events() const {
    return simulation_->events.published();
}

std::size_t World::droppedEvents() const {
    return simulation_->events.dropped();
}

Status World::listen(MaterialId first, MaterialId second, bool wanted) {
    Status status = validate(std::array{first, second}, simulation_->grid);
    if (status && wanted) simulation_->heard.insert(std::minmax(first, second));
    if (status && !wanted) simulation_->heard.erase(std::minmax(first, second));
    return status;
}

Result<std::vector<Rect>> World::takeDirtyRects(Rect view) {
    const StandardFloats floats;
    if (const Status status = validateView(view); !status) return status.error();
    DirtyMap& dirty = simulation_->awake.dirty;
    const auto addParticles = [&] {
        for (const Particle& particle : simulation_->particles.flying()) dirty.add(particle.cell);
    };
    addParticles();
    std::vector<Rect> rects = dirty.take(view);
    // Where they are drawn now must be drawn again once they have gone.
    addParticles();
    return rects;
}

}  // namespace scree
