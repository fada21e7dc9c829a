// Which bodies and characters are in a shape, and the sensors that tell when that changes.
#pragma once

#include <memory>
#include <vector>

#include "characters/characters.hpp"
#include "world/calls.hpp"

namespace scree {

struct Sensor {
    SensorId id{};
    std::shared_ptr<SensorDef> def =
        std::make_shared<SensorDef>();  ///< Snapshots share it, so it never changes.
    std::vector<Overlap> inside;        ///< In order.
    /// Those of them that may have left memory in a streamed world, and so have not left.
    std::vector<Overlap> parked;
};

inline void transfer(Archive& archive, Sensor& sensor) {
    archive.fields<Sensor>(sensor.id, *sensor.def, sensor.inside,
                           added("sensor.parked", sensor.parked));
}

class Sensors {
public:
    Sensors(const Grid& grid, const Bodies& bodies, const Characters& characters)
        : grid_(grid), bodies_(bodies), characters_(characters) {}

    SensorId add(SensorDef def);
    Rect boxOf(const Sensor& sensor) const;
    SensorState stateOf(const Sensor& sensor) const {
        return {sensor.id, boxOf(sensor), sensor.def->userData, sensor.inside};
    }
    /// Makes the events of what has come and gone. Any beyond the limit wait for the next call.
    void look(EventLog& events);
    void noteParked(Overlap what);
    /// Whether look() would have nothing to tell.
    bool atRest() const;
    /// In order. The shape must be valid.
    recycled::Vector<Overlap> findOverlaps(const Shape& shape, CollisionFilter filter) const;

    std::vector<Sensor> all;  ///< In order of id.
    std::uint64_t lastId = 0;

private:
    /// What is in a sensor, in memory or not.
    recycled::Vector<Overlap> contentsOf(const Sensor& sensor) const;
    bool inMemory(Overlap what) const;
    Event eventOf(EventKind kind, const Sensor& sensor, Overlap what) const;

    const Grid& grid_;
    const Bodies& bodies_;
    const Characters& characters_;
};

}  // namespace scree
