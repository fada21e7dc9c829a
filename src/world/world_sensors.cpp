// The members of World for sensors and overlaps.
#include <scree/world.hpp>

#include <fmt/format.h>

#include "base/float_mode.hpp"
#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

Error missing(const Simulation& simulation, SensorId id) {
    const auto number = static_cast<std::uint64_t>(id);
    return Error{number != 0 && number <= simulation.sensors.lastId
                     ? fmt::format("sensor {} {}", number, simulation.whyGone())
                     : fmt::format("there is no sensor {}", number)};
}

}  // namespace

Result<SensorId> World::addSensor(SensorDef def) {
    const Call<&World::addSensor> call(*this, def);
    if (const Status status = validate(def, simulation_->grid); !status) return status.error();
    return simulation_->sensors.add(std::move(def));
}

Status World::removeSensor(SensorId id) {
    const Call<&World::removeSensor> call(*this, id);
    Sensors& sensors = simulation_->sensors;
    if (std::erase_if(sensors.all, [&](const Sensor& each) { return each.id == id; }) > 0)
        return {};
    return missing(*simulation_, id);
}

Result<SensorState> World::sensor(SensorId id) const {
    const Sensors& sensors = simulation_->sensors;
    const auto found = std::ranges::lower_bound(sensors.all, id, {}, &Sensor::id);
    if (found == sensors.all.end() || found->id != id) return missing(*simulation_, id);
    return sensors.stateOf(*found);
}

std::vector<SensorState> World::sensors() const {
    std::vector<SensorState> states;
    for (const Sensor& each : simulation_->sensors.all)
        states.push_back(simulation_->sensors.stateOf(each));
    return states;
}

Result<std::vector<Overlap>> World::overlaps(const Shape& shape, CollisionFilter filter) const {
    const StandardFloats floats;
    if (const Status status = validate(shape, simulation_->grid); !status) return status.error();
    const recycled::Vector<Overlap> found = simulation_->sensors.findOverlaps(shape, filter);
    return std::vector(found.begin(), found.end());
}

}  // namespace scree
