#include "streaming/parking.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "characters/character_records.hpp"
#include "coupling/body_records.hpp"

namespace scree {
namespace {

/// In cells. A body stops this far from a frozen chunk, which is more than it moves in a tick, so
/// that it never hits one.
constexpr int kBodyMargin = 20;
constexpr int kCharacterMargin = 8;

Rect roomFor(const Body& body) {
    return grow(body.surroundings(), kBodyMargin);
}

std::set<BodyId> findJoined(const Bodies& bodies, BodyId first) {
    std::set<BodyId> group{first};
    for (std::vector open{first}; !open.empty();) {
        const Body& body = *bodies.find(open.back());
        open.pop_back();
        for (const JointId joint : body.joints) {
            for (const JointEnd& end : bodies.joints().at(joint).ends) {
                if (end.body != kNoBody && group.insert(end.body).second) open.push_back(end.body);
            }
        }
    }
    return group;
}

/// A joint that is made while its body is out of memory would be lost.
bool awaitsJoint(const Simulation& simulation, const std::set<BodyId>& group) {
    return std::ranges::any_of(simulation.unmadeJoints, [&](const auto& unmade) {
        const JointDef& def = std::get<NewJoint>(unmade.second->second).def;
        return group.contains(def.first) || group.contains(def.second.value_or(kNoBody));
    });
}

template <class Write>
void addSection(ByteWriter& sections, SectionTag tag, const Write& write) {
    ByteWriter body;
    write(body);
    appendSection(sections, tag, body.bytes());
}

ByteWriter writeGroup(const Bodies& bodies, const std::set<BodyId>& group) {
    ByteWriter sections;
    std::set<JointId> joints;
    for (const BodyId id : group) {
        const Body& body = *bodies.find(id);
        addSection(sections, kBodySection, [&](ByteWriter& out) { writeBody(body, bodies, out); });
        addSection(sections, kHeldSection, [&](ByteWriter& out) { writeHold(body, out); });
        joints.insert(body.joints.begin(), body.joints.end());
    }
    for (const JointId id : joints)
        addSection(sections, kJointSection,
                   [&](ByteWriter& out) { writeJoint(bodies.joints().at(id), out); });
    return sections;
}

/// The nearest cells inside the world, for something that may have strayed beyond its edge.
Rect clamped(Rect box, Rect limits) {
    if (overlap(box, limits)) return intersect(box, limits);
    return {std::clamp(box.x, limits.x, limits.x + limits.width - 1),
            std::clamp(box.y, limits.y, limits.y + limits.height - 1), 1, 1};
}

/// The world plays on after damage, so it must keep none of a damaged parcel's bodies.
void unpack(Simulation& simulation, const Parcel& parcel) {
    Bodies& bodies = simulation.coupling.bodies;
    std::vector<BodyId> added;
    try {
        forEachSection(parcel.sections, [&](SectionTag tag, std::span<const std::byte> body) {
            if (tag == kBodySection) {
                const auto id = ByteReader(body).get<BodyId>();
                if (!bodies.all().contains(id)) added.push_back(id);
            }
            readParcelSection(simulation, tag, body);
        });
    } catch (const MalformedData&) {
        for (const BodyId id : added) {
            if (Body* body = bodies.find(id)) bodies.evict(*body);
        }
        throw;
    }
}

}  // namespace

void readParcelSection(Simulation& simulation, SectionTag tag, std::span<const std::byte> body) {
    ByteReader in(body);
    if (tag == kCharacterSection) {
        simulation.characters.readmit(readCharacter(in, simulation.grid));
    } else if (tag == kLooseEndsSection) {
        simulation.coupling.readLooseEnds(in);
    } else {
        require(tag == kBodySection || tag == kHeldSection || tag == kJointSection ||
                    tag == kFlowSection,
                "it has an unknown section");
        return readSection(simulation, tag, body);
    }
    require(in.done(), "a section is too long");
}

void Parking::update() {
    updateBodies();
    parkCharacters();
    parkFlows();
}

void Parking::updateBodies() {
    const Bodies& bodies = simulation_.coupling.bodies;
    std::set<BodyId> atEdge;
    for (const auto& [id, body] : bodies.all()) {
        if (body.held || !simulation_.grid.runsAll(roomFor(body))) atEdge.insert(atEdge.end(), id);
    }
    while (!atEdge.empty()) {
        const std::set<BodyId> group = findJoined(bodies, *atEdge.begin());
        for (const BodyId id : group) atEdge.erase(id);
        updateGroup(group);
    }
}

void Parking::updateGroup(const std::set<BodyId>& group) {
    Bodies& bodies = simulation_.coupling.bodies;
    const Grid& grid = simulation_.grid;
    bool free = true;
    std::vector<Rect> boxes;
    for (const BodyId id : group) {
        const Body& body = bodies.all().at(id);
        free = free && grid.runsAll(roomFor(body));
        boxes.push_back(clamped(body.surroundings(), grid.limits()));
    }
    for (const BodyId id : group) {
        const bool held = bodies.all().at(id).held;
        if (held && free) bodies.release(*bodies.find(id));
        if (!held && !free) bodies.hold(*bodies.find(id));
    }
    if (std::ranges::any_of(boxes, [&](Rect box) { return grid.runsAny(box); })) return;
    if (awaitsJoint(simulation_, group)) return;
    if (!park(std::move(boxes), false, writeGroup(bodies, group))) return;
    for (const BodyId id : group) bodies.evict(*bodies.find(id));
}

void Parking::parkCharacters() {
    Characters& characters = simulation_.characters;
    for (auto next = characters.all().begin(); next != characters.all().end();) {
        const Character& character = (next++)->second;
        const Rect room =
            clamped(grow(character.box(), kCharacterMargin), simulation_.grid.limits());
        if (simulation_.grid.runsAll(room)) continue;
        ByteWriter sections;
        addSection(sections, kCharacterSection,
                   [&](ByteWriter& out) { writeCharacter(character, out); });
        if (park({room}, true, sections)) characters.remove(*characters.find(character.id));
    }
}

void Parking::parkFlows() {
    std::erase_if(simulation_.flows.all, [&](const Flow& flow) {
        if (area(flow.def.rect) == 0 || simulation_.grid.runsAny(flow.def.rect)) return false;
        ByteWriter sections;
        addSection(sections, kFlowSection, [&](ByteWriter& out) { writeFlow(flow, out); });
        return park({flow.def.rect}, false, sections);
    });
}

void Parking::parkLooseEnds() {
    for (const auto& [chunk, ends] : simulation_.coupling.takeLooseEnds()) {
        ByteWriter sections;
        appendSection(sections, kLooseEndsSection, ends.bytes());
        if (!park({clamped(cellsOf(chunk), simulation_.grid.limits())}, false, sections))
            readParcelSection(simulation_, kLooseEndsSection, ends.bytes());
    }
}

bool Parking::park(std::vector<Rect> boxes, bool needsAll, const ByteWriter& sections) {
    try {
        regions_.add(
            {0, needsAll, std::move(boxes), {sections.bytes().begin(), sections.bytes().end()}});
        // A rollback would bring it back beside its parcel.
        simulation_.grid.startEra();
        return true;
    } catch (const StreamError& fault) {
        if (status) status = Error{fault.what()};
        return false;
    }
}

void Parking::revive(Parcels parcels) {
    std::ranges::sort(parcels, {}, &Parcel::id);
    parcels.erase(std::ranges::unique(parcels, {}, &Parcel::id).begin(), parcels.end());
    const auto runs = [&](Rect box) { return simulation_.grid.runsAll(box); };
    for (const auto& parcel : parcels) {
        if (parcel->needsAll && !std::ranges::all_of(parcel->boxes, runs)) continue;
        try {
            unpack(simulation_, *parcel);
            regions_.remove(*parcel);
        } catch (const MalformedData& fault) {
            const Rect box = parcel->boxes.front();
            if (status)
                status = Error{fmt::format("what is frozen at [{}, {}] is damaged: {}", box.x,
                                           box.y, fault.what())};
        }
    }
}

}  // namespace scree
