// The members of World that take, warm, throw and convert cells, and that tell of changes.
#include <scree/world.hpp>

#include <fmt/format.h>

#include "base/float_mode.hpp"
#include "grid/paint.hpp"
#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace scree {

Result<std::vector<Amount>> World::dig(const DigDef& def) {
    const StandardFloats floats;
    simulation_->record(Call::Dig, def);
    if (const Status status = validate(def, simulation_->grid); !status) return status.error();
    std::vector<Amount> taken = simulation_->coupling.dig(def);
    simulation_->finishEdit();
    return taken;
}

Status World::addHeat(const Shape& shape, double degrees) {
    const StandardFloats floats;
    simulation_->record(Call::AddHeat, shape, degrees);
    constexpr double kSpan = kMaxTemperature - kMinTemperature;
    Status status = validateRange("degrees", degrees, -kSpan, kSpan);
    if (status) status = validate(shape, simulation_->grid);
    if (!status) return status;
    simulation_->coupling.addHeat(shape, degrees);
    simulation_->finishEdit();
    return {};
}

Status World::addParticle(const ParticleDef& def) {
    const StandardFloats floats;
    simulation_->record(Call::AddParticle, def);
    if (Status status = validate(def, simulation_->grid); !status) return status;
    const MaterialTable& table = simulation_->materials;
    Particles& particles = simulation_->coupling.particles;
    const Heat heat = def.temperature ? table.heatAt(def.material, fromCelsius(*def.temperature))
                                      : table.initialHeat(def.material);
    const auto number = static_cast<std::uint32_t>(tick() + particles.flying().size());
    particles.launch({table.looseCell(def.material, mix32(number) % kShadeCount), heat},
                     def.position, def.velocity);
    return {};
}

Result<BodyId> World::turnIntoBody(const Shape& shape) {
    const StandardFloats floats;
    simulation_->record(Call::TurnIntoBody, shape);
    Status status = validate(shape, simulation_->grid);
    if (status) status = validateBodySpan(shape, simulation_->grid);
    if (!status) return status.error();
    const std::optional<BodyId> id = simulation_->coupling.turnIntoBody(shape);
    if (!id) return Error{"the shape holds no terrain that can move"};
    simulation_->finishEdit();
    return *id;
}

std::span<const Event> World::events() const {
    return simulation_->coupling.events.published();
}

std::size_t World::droppedEvents() const {
    return simulation_->coupling.events.dropped();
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
        for (const Particle& particle : simulation_->coupling.particles.flying())
            dirty.add(particle.cell);
    };
    addParticles();
    std::vector<Rect> rects = dirty.take(view);
    // Where they are drawn now must be drawn again once they have gone.
    addParticles();
    return rects;
}

}  // namespace scree
