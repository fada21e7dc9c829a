// How each subsystem takes what lies in frozen chunks out of memory.
#include <algorithm>

#include "world/subsystems.hpp"
#include "world/tuning.hpp"

namespace scree {
namespace {

Rect roomFor(const Body& body) {
    return grow(body.surroundings(), world_tuning::kBodyMargin);
}

/// The part of `box` inside the world, or the nearest cell if it has strayed beyond the edge.
Rect clampedTo(Rect box, Rect limits) {
    if (overlap(box, limits)) return intersect(box, limits);
    return {std::clamp(box.x, limits.x, limits.x + limits.width - 1),
            std::clamp(box.y, limits.y, limits.y + limits.height - 1), 1, 1};
}

/// The sections that `fill(write)` writes, end to end.
std::vector<std::byte> sectionsOf(const std::function<void(SectionWriter&)>& fill) {
    ByteWriter sections;
    const SectionSink append = std::bind_front(appendSection, std::ref(sections));
    SectionWriter write(append);
    fill(write);
    return std::move(sections.bytes);
}

/// The velocity of a point of a body, which for a frozen one is that with which it will go on.
Vec2 paceAt(const Body& body, Vec2 point) {
    const Motion& motion = body.motion;
    const Motion resumed{motion.position, motion.angle, body.resumption.velocity,
                         body.resumption.spin};
    return (body.frozen ? resumed : motion).velocityAt(point - motion.position);
}

/// Whether two bodies that touch are moving as one.
bool rideTogether(const Body& first, const Body& second) {
    const Vec2 between = (first.motion.position + second.motion.position) * 0.5;
    const Vec2 own = paceAt(first, between);
    const Vec2 other = paceAt(second, between);
    const double slower = std::min(length(own), length(other));
    return slower > world_tuning::kSlowestRide && length(own - other) < slower / 2;
}

/// A body, and all that are joined to it or ride with it, directly or through others.
recycled::Set<BodyId> groupOf(const Body& body, const Bodies& bodies) {
    recycled::Set<BodyId> group{body.id};
    for (recycled::Vector<const Body*> open{&body}; !open.empty();) {
        const Body& member = *open.back();
        open.pop_back();
        const auto add = [&](const Body* other, bool joined) {
            if (other != nullptr && (joined || rideTogether(member, *other)) &&
                group.insert(other->id).second)
                open.push_back(other);
        };
        for (const JointId id : member.joints)
            add(bodies.find(bodies.joints().at(id).otherThan(member.id)), true);
        for (const BodyId id : member.neighbours) add(bodies.find(id), false);
    }
    return group;
}

/// The bodies of a group freeze, thaw and leave memory together.
void parkGroup(Simulation& world, const recycled::Set<BodyId>& group, const Parking& parking) {
    Bodies& bodies = world.bodies;
    const Grid& grid = world.grid;
    bool free = true;
    std::vector<Rect> boxes;
    for (const BodyId id : group) {
        const Body& body = bodies.all().at(id);
        free = free && grid.runsAll(roomFor(body));
        boxes.push_back(clampedTo(body.surroundings(), grid.limits()));
    }
    for (const BodyId id : group) {
        const bool frozen = bodies.all().at(id).frozen;
        if (frozen && free) bodies.thaw(*bodies.find(id));
        if (!frozen && !free) bodies.freeze(*bodies.find(id));
    }
    if (std::ranges::any_of(boxes, [&](Rect box) { return grid.runsAny(box); })) return;
    // A joint that is made while its body is out of memory would be lost.
    if (std::ranges::any_of(group, [&](BodyId id) { return world.schedule.awaitsJoint(id); }))
        return;

    std::vector<std::byte> sections = sectionsOf([&](SectionWriter& write) {
        std::set<JointId> joints;
        for (const BodyId id : group) {
            write(kBodySection, [&](Archive& archive) { bodies.transferBody(archive, grid, id); });
            write(kFrozenBodySection,
                  [&](Archive& archive) { bodies.transferFrozen(archive, id); });
            joints.insert(bodies.all().at(id).joints.begin(), bodies.all().at(id).joints.end());
        }
        for (const JointId id : joints)
            write(kJointSection, [&](Archive& archive) { bodies.transferJoint(archive, id); });
    });
    if (!parking.take(std::move(boxes), false, std::move(sections))) return;
    for (const BodyId id : group) {
        world.sensors.noteParked({id});
        bodies.evict(*bodies.find(id));
    }
}

/// What belongs to a chunk without being in the grid.
struct LooseEnds {
    void transfer(Archive& archive, const Grid& grid) {
        archive.fields<LooseEnds>([&] { scree::transfer(archive, particles, grid); },
                                  [&] { scree::transfer(archive, losses, grid); },
                                  [&] { detonations.transfer(archive, grid); });
    }

    void returnTo(Simulation& world) && {
        world.particles.readmit(particles);
        world.losses.insert(world.losses.end(), losses.begin(), losses.end());
        world.detonations.readmit(std::move(detonations));
    }

    Particles::Records particles;
    std::vector<Loss> losses;
    Detonations detonations;
};

}  // namespace

void parkBodies(Simulation& world, const Parking& parking) {
    const Bodies& bodies = world.bodies;
    std::set<BodyId> atEdge;
    for (const auto& [id, body] : bodies.all()) {
        if (body.frozen || !world.grid.runsAll(roomFor(body))) atEdge.insert(atEdge.end(), id);
    }
    while (!atEdge.empty()) {
        const recycled::Set<BodyId> group = groupOf(*bodies.find(*atEdge.begin()), bodies);
        for (const BodyId id : group) atEdge.erase(id);
        parkGroup(world, group, parking);
    }
}

void parkCharacters(Simulation& world, const Parking& parking) {
    Characters& characters = world.characters;
    for (auto next = characters.all().begin(); next != characters.all().end();) {
        const Character& character = (next++)->second;
        const Rect room =
            clampedTo(grow(character.box(), world_tuning::kCharacterMargin), world.grid.limits());
        if (world.grid.runsAll(room)) continue;
        const auto fill = [&](SectionWriter& write) {
            write(kParkedCharacterSection,
                  [&](Archive& archive) { characters.transferOne(archive, character.id); });
        };
        if (!parking.take({room}, true, sectionsOf(fill))) continue;
        world.sensors.noteParked({kNoBody, character.id});
        characters.remove(*characters.find(character.id));
    }
}

void parkFlows(Simulation& world, const Parking& parking) {
    std::erase_if(world.flows.all, [&](const Flow& flow) {
        if (area(flow.def.rect) == 0 || world.grid.runsAny(flow.def.rect)) return false;
        const auto fill = [&](SectionWriter& write) {
            write(kFlowSection, [&](Archive& archive) { archive(flow); });
        };
        return parking.take({flow.def.rect}, false, sectionsOf(fill));
    });
}

void parkSensors(Simulation& world, const Parking& parking) {
    std::erase_if(world.sensors.all, [&](const Sensor& sensor) {
        const Rect box = world.sensors.boxOf(sensor);
        if (area(box) == 0 || world.grid.runsAny(box)) return false;
        const auto fill = [&](SectionWriter& write) {
            // It cannot see what leaves memory after it has.
            Sensor blind = sensor;
            blind.parked = blind.inside;
            write(kSensorSection, [&](Archive& archive) { archive(blind); });
        };
        return parking.take({box}, false, sectionsOf(fill));
    });
}

void reportParked(std::span<const std::byte> sections, StreamEvent::Kind kind,
                  std::vector<StreamEvent>& events) {
    forEachSection(sections, [&](SectionTag tag, std::span<const std::byte> payload) {
        // Each of these records begins with its id.
        const auto report = [&]<class Id>(SectionTag own, Id StreamEvent::*id) {
            if (tag == own)
                events.emplace_back(StreamEvent{kind}).*id = ByteReader(payload).get<Id>();
        };
        report(kBodySection, &StreamEvent::body);
        report(kJointSection, &StreamEvent::joint);
        report(kParkedCharacterSection, &StreamEvent::character);
        report(kFlowSection, &StreamEvent::flow);
        report(kSensorSection, &StreamEvent::sensor);
    });
}

void parkLooseEnds(Simulation& world, const Parking& parking) {
    if (!parking.anyFroze) return;
    std::map<Point, LooseEnds, TopDown> ends;
    const Particles::Records taken = world.particles.takeFrozen();
    for (const auto list : {&Particles::Records::flying, &Particles::Records::waiting}) {
        for (const Particle& particle : taken.*list)
            (ends[chunkOf(particle.cell)].particles.*list).push_back(particle);
    }
    std::erase_if(world.losses, [&](const Loss& loss) {
        const bool frozen = world.grid.frozen(chunkOf(loss.cell));
        if (frozen) ends[chunkOf(loss.cell)].losses.push_back(loss);
        return frozen;
    });
    for (auto& [chunk, own] : world.detonations.takeFrozen(world.grid))
        ends[chunk].detonations = std::move(own);

    for (auto& each : ends) {
        const auto fill = [&](SectionWriter& write) {
            write(kLooseEndsSection,
                  [&](Archive& archive) { each.second.transfer(archive, world.grid); });
        };
        if (!parking.take({clampedTo(cellsOf(each.first), world.grid.limits())}, false,
                          sectionsOf(fill)))
            std::move(each.second).returnTo(world);
    }
}

void loadLooseEnds(Archive& archive, Simulation& world) {
    LooseEnds ends;
    ends.transfer(archive, world.grid);
    std::move(ends).returnTo(world);
}

}  // namespace scree
