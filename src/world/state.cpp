// Walks the table of subsystems, to save, load, capture, restore and park the state.
#include "world/state.hpp"

#include "base/assert.hpp"
#include "world/subsystems.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

using Use = SectionKind::Use;

struct FoundKind {
    const Subsystem* subsystem = nullptr;
    const SectionKind* kind = nullptr;
};

FoundKind findKind(SectionTag tag) {
    for (const Subsystem& subsystem : subsystems()) {
        for (const SectionKind& kind : subsystem.sections) {
            if (kind.tag == tag && kind.transfer != nullptr) return {&subsystem, &kind};
        }
    }
    return {};
}

void load(Simulation& simulation, SectionTag tag, std::span<const std::byte> payload, bool parked) {
    const SectionKind* kind = findKind(tag).kind;
    require(kind != nullptr &&
                (kind->use == Use::RepeatedOrParked || (kind->use == Use::Parked) == parked),
            "it has an unknown section");
    Archive archive(payload);
    kind->transfer(archive, simulation);
    archive.finish();
}

/// Whether a snapshot holds it as the bytes of its first section.
bool isEncodedInSnapshots(const Subsystem& subsystem) {
    return subsystem.save == nullptr && subsystem.capture == nullptr;
}

}  // namespace

std::optional<SectionRule> findSectionRule(SectionTag tag) {
    const auto [subsystem, kind] = findKind(tag);
    if (kind == nullptr || kind->use == Use::Parked) return std::nullopt;
    return SectionRule{subsystem->group, static_cast<int>(subsystem - subsystems().data()),
                       kind->use != Use::Once, kind->memoryPerByte, kind->memoryBesides};
}

void saveState(const Simulation& simulation, const SectionSink& sink, unsigned groups) {
    // Saving shares its code with loading, but changes nothing.
    auto& world = const_cast<Simulation&>(simulation);
    SectionWriter write(sink);
    for (const Subsystem& subsystem : subsystems()) {
        if ((subsystem.group & groups) == 0) continue;
        if (subsystem.save != nullptr) {
            subsystem.save(world, write);
        } else {
            const SectionKind& kind = subsystem.sections.front();
            write(kind.tag, [&](Archive& archive) { kind.transfer(archive, world); });
        }
    }
}

void appendSection(ByteWriter& out, SectionTag tag, std::span<const std::byte> payload) {
    out.put(tag, static_cast<std::uint32_t>(payload.size()));
    out.putAll(payload);
}

void forEachSection(std::span<const std::byte> sections, const SectionSink& sink) {
    for (ByteReader in(sections); !in.rest.empty();) {
        const auto tag = in.get<SectionTag>();
        sink(tag, in.take(in.get<std::uint32_t>()));
    }
}

void requireValid(const Status& status) {
    if (!status) throw MalformedData(status.error().message);
}

Result<World> loadWorldSection(std::span<const std::byte> payload, MaterialSet materials,
                               const Execution& execution) {
    WorldDef def;
    Archive{payload}(def);
    requireValid(validate(def));
    Result<World> world = World::create(def, std::move(materials), execution);
    if (world) loadSection(Simulation::of(*world), kWorldSection, payload);
    return world;
}

void loadSection(Simulation& simulation, SectionTag tag, std::span<const std::byte> payload) {
    load(simulation, tag, payload, false);
}

void captureState(Simulation& simulation, Moment& moment) {
    Archive archive;
    for (const Subsystem& subsystem : subsystems()) {
        if (subsystem.capture != nullptr) subsystem.capture(simulation, moment);
        if (isEncodedInSnapshots(subsystem))
            subsystem.sections.front().transfer(archive, simulation);
    }
    const std::span<const std::byte> bytes = archive.finish();
    moment.records.assign(bytes.begin(), bytes.end());
}

void restoreState(Simulation& simulation, const Moment& moment) {
    SCREE_ASSERT(simulation.def == moment.def);
    Archive archive(moment.records);
    for (const Subsystem& subsystem : subsystems()) {
        if (subsystem.restore != nullptr) subsystem.restore(simulation, moment);
        if (isEncodedInSnapshots(subsystem))
            subsystem.sections.front().transfer(archive, simulation);
    }
}

void parkFrozen(Simulation& simulation, const Parking& parking) {
    for (const Subsystem& subsystem : subsystems()) {
        if (subsystem.park != nullptr) subsystem.park(simulation, parking);
    }
}

/// The world carries on after it meets damage, so it must keep none of a damaged parcel's bodies.
void unpark(Simulation& simulation, std::span<const std::byte> sections) {
    Bodies& bodies = simulation.bodies;
    std::vector<BodyId> newcomers;
    try {
        forEachSection(sections, [&](SectionTag tag, std::span<const std::byte> payload) {
            if (tag == kBodySection) {
                const auto id = ByteReader(payload).get<BodyId>();
                if (!bodies.all().contains(id)) newcomers.push_back(id);
            }
            load(simulation, tag, payload, true);
        });
    } catch (const MalformedData&) {
        for (const BodyId id : newcomers) {
            if (Body* body = bodies.find(id)) bodies.evict(*body);
        }
        throw;
    }
}

}  // namespace scree
