#include "streaming/head.hpp"

#include <fmt/format.h>

#include "io/material_file.hpp"
#include "io/save.hpp"
#include "materials/names.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

constexpr SectionTag kManifestSection = {'S', 'T', 'R', 'M'};

HeadPart partOf(SectionTag tag) {
    if (tag == kWorldSection || tag == kRunningSection || tag == kManifestSection)
        return HeadPart::Outline;
    if (tag == kCouplingSection || tag == kBodySection || tag == kHeldSection ||
        tag == kJointSection)
        return HeadPart::Bodies;
    return tag == kLoadSection ? HeadPart::Loads : HeadPart::Others;
}

void readPart(Archive& archive, HeadPart part,
              const std::function<void(std::span<const std::byte>)>& decode) {
    if (archive.read(RecordKey::of(part), decode)) return;
    throw StreamError(archive.error(RecordKey::of(part).describe() + " is missing").message);
}

void readManifest(std::span<const std::byte> body, Manifest& manifest) {
    ByteReader in(body);
    manifest.generator = in.getText();
    manifest.areas = in.getList<Rect>();
    manifest.lastParcelId = in.get<std::uint64_t>();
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
    : materials_(simulation.sharedMaterials()), gameData_(manifest.gameData) {
    const auto add = [&](SectionTag tag, std::span<const std::byte> body) {
        appendSection(sections_[partOf(tag)], tag, body);
    };
    writeOutline(simulation, add);
    ByteWriter own;
    own.putText(manifest.generator);
    own.putList(manifest.areas);
    own.put(manifest.lastParcelId);
    add(kManifestSection, own.bytes());
    writeRecords(simulation, add);
    writeWake(simulation, add);
    sections_.try_emplace(HeadPart::Loads);
}

void Head::write(Archive& archive) const {
    for (const auto& part : sections_)
        archive.write(RecordKey::of(part.first), [&](ByteWriter& out) { out = part.second; });
    archive.write(RecordKey::of(HeadPart::Materials), [&](ByteWriter& out) {
        const std::string text = writeMaterials(*materials_);
        out.putAll(std::span(text));
    });
    archive.write(RecordKey::of(HeadPart::GameData),
                  [&](ByteWriter& out) { out.putAll(std::span(*gameData_)); });
}

std::optional<World> readOutline(Archive& archive, const MaterialSet& more,
                                 const Execution& execution, Manifest& manifest) {
    std::optional<World> world;
    MaterialSet materials;
    const auto readOne = [&](SectionTag tag, std::span<const std::byte> body) {
        require(partOf(tag) == HeadPart::Outline && (tag == kWorldSection) != world.has_value(),
                "a section is out of order");
        if (tag == kManifestSection) return readManifest(body, manifest);
        if (world) return readSection(Simulation::of(*world), tag, body);
        Result<World> made = readWorld(body, extended(materials, more), execution);
        if (!made) throw StreamError(made.error().message);
        world = *std::move(made);
    };
    const bool any =
        archive.read(RecordKey::of(HeadPart::Materials),
                     [&](std::span<const std::byte> body) { materials = readMaterials(body); });
    if (!any && !archive.read(RecordKey::of(HeadPart::Outline), [](std::span<const std::byte>) {}))
        return world;
    if (!any) throw StreamError(archive.error("its materials are missing").message);
    readPart(archive, HeadPart::Outline, [&](std::span<const std::byte> sections) {
        forEachSection(sections, readOne);
        require(world && Simulation::of(*world).grid.streamed(), "a section is missing");
    });
    return world;
}

void readRest(Archive& archive, Simulation& simulation, Manifest& manifest) {
    MemoryBudget budget(0);
    SectionReader reader(simulation);
    for (const HeadPart part : {HeadPart::Bodies, HeadPart::Others, HeadPart::Loads}) {
        readPart(archive, part, [&](std::span<const std::byte> sections) {
            forEachSection(sections, [&](SectionTag tag, std::span<const std::byte> body) {
                require(partOf(tag) == part, "a section is out of order");
                budget.charge(tag, body.size());
            });
            forEachSection(sections, [&](SectionTag tag, std::span<const std::byte> body) {
                reader.read(tag, body);
            });
        });
    }
    readPart(archive, HeadPart::GameData, [&](std::span<const std::byte> body) {
        manifest.gameData = std::make_shared<Blob>(body.begin(), body.end());
    });
}

}  // namespace scree
