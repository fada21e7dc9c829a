#include "world/sensors.hpp"

#include <algorithm>

#include "grid/paint.hpp"

namespace scree {
namespace {

bool hasCellIn(const Character& character, const Shape& shape, Rect box) {
    const Rect part = intersect(character.box(), box);
    for (int y = part.y; y < part.y + part.height; ++y) {
        for (int x = part.x; x < part.x + part.width; ++x) {
            if (character.holds({x, y}) && covers(shape, {x, y})) return true;
        }
    }
    return false;
}

}  // namespace

SensorId Sensors::add(SensorDef def) {
    all.push_back({SensorId{++lastId}, std::make_shared<SensorDef>(std::move(def))});
    return all.back().id;
}

Rect Sensors::boxOf(const Sensor& sensor) const {
    return intersect(boundsOf(sensor.def->shape), grid_.limits());
}

recycled::Vector<Overlap> Sensors::findOverlaps(const Shape& shape, CollisionFilter filter) const {
    const Rect box = intersect(boundsOf(shape), grid_.limits());
    recycled::Vector<Overlap> found;
    characters_.forEachIn(box, [&](const Character& each) {
        if (finds(filter, each.filter) && hasCellIn(each, shape, box))
            found.push_back({kNoBody, each.id});
    });
    std::ranges::sort(found);
    for (const Body* body : bodies_.near(box)) {
        if (finds(filter, body->settings.filter) &&
            body->reaches(box, [&](Point cell) { return covers(shape, cell); }))
            found.push_back({body->id});
    }
    return found;
}

Event Sensors::eventOf(EventKind kind, const Sensor& sensor, Overlap what) const {
    Event event{.kind = kind,
                .at = middleOf(boxOf(sensor)),
                .body = what.body,
                .character = what.character,
                .sensor = sensor.id};
    if (const Body* body = bodies_.find(what.body)) event.at = body->motion.position;
    if (const auto found = characters_.all().find(what.character); found != characters_.all().end())
        event.at = found->second.feet();
    return event;
}

bool Sensors::inMemory(Overlap what) const {
    return bodies_.find(what.body) != nullptr || characters_.all().contains(what.character);
}

recycled::Vector<Overlap> Sensors::contentsOf(const Sensor& sensor) const {
    recycled::Vector<Overlap> found = findOverlaps(sensor.def->shape, sensor.def->filter);
    for (const Overlap each : sensor.parked) {
        if (!inMemory(each)) found.insert(std::ranges::lower_bound(found, each), each);
    }
    return found;
}

void Sensors::noteParked(Overlap what) {
    for (Sensor& sensor : all) {
        if (std::ranges::binary_search(sensor.inside, what) &&
            std::ranges::count(sensor.parked, what) == 0)
            sensor.parked.push_back(what);
    }
}

bool Sensors::atRest() const {
    return std::ranges::all_of(all, [&](const Sensor& sensor) {
        return std::ranges::equal(contentsOf(sensor), sensor.inside);
    });
}

void Sensors::look(EventLog& events) {
    std::size_t entered = 0;
    std::size_t left = 0;
    for (Sensor& sensor : all) {
        // With this much running round it, whatever was parked in it would have come back.
        const bool allBack =
            !sensor.parked.empty() && grid_.runsAll(grow(boxOf(sensor), 2 * kChunkSide));
        std::erase_if(sensor.parked, [&](Overlap each) { return allBack || inMemory(each); });
        const recycled::Vector<Overlap> now = contentsOf(sensor);
        std::vector<Overlap>& inside = sensor.inside;
        if (std::ranges::equal(now, inside)) continue;
        std::erase_if(inside, [&](Overlap each) {
            if (std::ranges::binary_search(now, each) || ++left > kMaxEventsPerKind) return false;
            events.add(eventOf(EventKind::Leave, sensor, each));
            return true;
        });
        for (const Overlap each : now) {
            const auto place = std::ranges::lower_bound(inside, each);
            if ((place != inside.end() && *place == each) || ++entered > kMaxEventsPerKind)
                continue;
            inside.insert(place, each);
            events.add(eventOf(EventKind::Enter, sensor, each));
        }
    }
}

}  // namespace scree
