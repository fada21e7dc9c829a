#include "streaming/head.hpp"

#include <fmt/format.h>

#include "io/material_file.hpp"
#include "io/save.hpp"
#include "materials/names.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

constexpr SectionTag kManifestSection = tagOf("STRM");

HeadPart partOf(SectionTag tag) {
    if (tag == kManifestSection) return HeadPart::Outline;
    const std::optional<SectionRule> rule = findSectionRule(tag);
    if (!rule) throw MalformedData("it has an unknown section");
    if ((rule->group & (kWorldState | kRunningState)) != 0) return HeadPart::Outline;
    require(rule->group != kCellState, "a section is out of order");
    if (rule->group == kBodyState) return HeadPart::Bodies;
    return rule->group == kLoadState ? HeadPart::Loads : HeadPart::Others;
}

void readPart(PackedStore& packed, HeadPart part,
              const std::function<void(std::span<const std::byte>)>& decode) {
    if (packed.read(RecordKey::of(part), decode)) return;
    throw StreamError(packed.error(RecordKey::of(part).describe() + " is missing").message);
}

void readManifest(std::span<const std::byte> payload, Manifest& manifest) {
    Archive archive(payload);
    archive(manifest);
    archive.finish();
    requireValid(validateAreas(manifest.areas));
}

MaterialSet extended(MaterialSet set, const MaterialSet& more) {
    const MaterialNames names(set);
    for (const MaterialDef& def : more.materials) {
        if (!names.find(def.name)) set.materials.push_back(def);
    }
    return set;
}

}  // namespace

void transfer(Archive& archive, Manifest& manifest) {
    archive.fields<Manifest>(manifest.generator, manifest.areas, manifest.lastParcelId,
                             added("stream.notesVisits", manifest.notesVisits));
}

Status validateAreas(std::span<const Rect> areas) {
    if (areas.size() > kMaxAreas)
        return Error{
            fmt::format("there are {} areas, but the limit is {}", areas.size(), kMaxAreas)};
    std::int64_t cells = 0;
    for (const Rect rect : areas) {
        if (Status status = validateView(rect); !status) return status;
        cells += area(grow(rect, kStreamMargin));
    }
    if (cells <= kMaxAreaCells) return {};
    return Error{fmt::format("the areas cover {} cells with their margins, but the limit is {}",
                             cells, kMaxAreaCells)};
}

Head::Head(Simulation& simulation, const Manifest& manifest)
    : materials_(simulation.sharedMaterials()), gameData_(simulation.gameData) {
    const auto add = [&](SectionTag tag, std::span<const std::byte> payload) {
        appendSection(sections_[partOf(tag)], tag, payload);
    };
    saveState(simulation, add, kAllState & ~kCellState);
    Archive own;
    own(manifest);
    add(kManifestSection, own.finish());
    sections_.try_emplace(HeadPart::Loads);
}

void Head::write(PackedStore& packed) const {
    const auto writeRaw = [&](HeadPart part, const auto& bytes) {
        packed.write(RecordKey::of(part),
                     [&](Archive& archive) { archive.saveRaw(std::as_bytes(std::span(bytes))); });
    };
    for (const auto& [part, sections] : sections_) writeRaw(part, sections.bytes);
    packed.write(RecordKey::of(HeadPart::Materials), [&](Archive& archive) {
        const std::string text = writeMaterials(*materials_);
        archive.saveRaw(std::as_bytes(std::span(text)));
    });
    writeRaw(HeadPart::GameData, *gameData_);
}

std::optional<World> readOutline(PackedStore& packed, const MaterialSet& more,
                                 const Execution& execution, Manifest& manifest) {
    std::optional<World> world;
    MaterialSet materials;
    const auto readOne = [&](SectionTag tag, std::span<const std::byte> payload) {
        require(partOf(tag) == HeadPart::Outline && (tag == kWorldSection) != world.has_value(),
                "a section is out of order");
        if (tag == kManifestSection) return readManifest(payload, manifest);
        if (world) return loadSection(Simulation::of(*world), tag, payload);
        Result<World> made = loadWorldSection(payload, extended(materials, more), execution);
        if (!made) throw StreamError(made.error().message);
        world = *std::move(made);
    };
    const bool any = packed.read(
        RecordKey::of(HeadPart::Materials),
        [&](std::span<const std::byte> payload) { materials = readMaterials(payload); });
    if (!any && !packed.read(RecordKey::of(HeadPart::Outline), [](std::span<const std::byte>) {}))
        return world;
    if (!any) throw StreamError(packed.error("its materials are missing").message);
    readPart(packed, HeadPart::Outline, [&](std::span<const std::byte> sections) {
        forEachSection(sections, readOne);
        require(world && Simulation::of(*world).grid.streamed(), "a section is missing");
    });
    return world;
}

void readRest(PackedStore& packed, Simulation& simulation) {
    MemoryBudget budget(0);
    for (const HeadPart part : {HeadPart::Bodies, HeadPart::Others, HeadPart::Loads}) {
        SectionReader reader(simulation);
        readPart(packed, part, [&](std::span<const std::byte> sections) {
            forEachSection(sections, [&](SectionTag tag, std::span<const std::byte> payload) {
                require(partOf(tag) == part, "a section is out of order");
                budget.charge(tag, payload.size());
            });
            forEachSection(sections, [&](SectionTag tag, std::span<const std::byte> payload) {
                reader.read(tag, payload);
            });
        });
    }
    readPart(packed, HeadPart::GameData, [&](std::span<const std::byte> payload) {
        simulation.gameData = std::make_shared<Blob>(payload.begin(), payload.end());
    });
}

}  // namespace scree
