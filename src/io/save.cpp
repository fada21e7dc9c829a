#include "io/save.hpp"

#include <scree/files.hpp>

#include "base/float_mode.hpp"
#include "input/file_system.hpp"
#include "io/material_file.hpp"

namespace scree {
namespace {

constexpr SectionTag kGameDataSection = tagOf("GAME");

std::span<const std::byte> expect(const std::optional<SaveReader::Section>& section,
                                  SectionTag tag) {
    if (!section || section->tag != tag) throw MalformedData("a section is missing");
    return section->payload;
}

Result<World> readSave(SaveReader& reader, const LoadOptions& options) {
    const std::optional<SaveReader::Section> first = reader.next();
    if (first && first->tag == kRecordingSection)
        return Error{"it is a recording, which `scree replay` plays, and not a save"};
    Result<World> world = readStart(first, reader, options.execution);
    if (!world) return world;
    Simulation& simulation = Simulation::of(*world);
    SectionReader sections(simulation);
    while (const auto section = reader.next()) {
        if (section->tag != kGameDataSection) {
            sections.read(section->tag, section->payload);
        } else if (const Status set = world->setGameData(section->payload); !set) {
            throw MalformedData(set.error().message);
        }
    }
    if (options.seed) simulation.def.seed = *options.seed;
    return world;
}

}  // namespace

void writeMaterials(const MaterialSet& set, SaveWriter& writer) {
    const std::string text = writeMaterials(set);
    writer.add(kMaterialsSection, std::as_bytes(std::span(text)));
}

MaterialSet readMaterials(std::span<const std::byte> payload) {
    Result<MaterialSet> set =
        parseWrittenMaterials({reinterpret_cast<const char*>(payload.data()), payload.size()});
    if (!set) throw MalformedData(set.error().message);
    return *std::move(set);
}

void writeWorld(const World& world, SaveWriter& writer) {
    writeMaterials(world.materials(), writer);
    saveState(Simulation::of(world), std::bind_front(&SaveWriter::add, &writer));
}

Result<World> readStart(const std::optional<SaveReader::Section>& first, SaveReader& reader,
                        const Execution& execution) {
    MaterialSet materials = readMaterials(expect(first, kMaterialsSection));
    return loadWorldSection(expect(reader.next(), kWorldSection), std::move(materials), execution);
}

std::vector<std::byte> encodeSave(const World& world) {
    const StandardFloats floats;
    SaveWriter writer;
    writeWorld(world, writer);
    if (!world.gameData().empty()) writer.add(kGameDataSection, world.gameData());
    return std::move(writer).finish();
}

Result<World> decodeSave(std::span<const std::byte> bytes, const LoadOptions& options) {
    const StandardFloats floats;
    return readGuarded(bytes, [&](SaveReader& reader) { return readSave(reader, options); });
}

Status saveWorld(const World& world, const std::filesystem::path& file) {
    return replaceFile(file, encodeSave(world));
}

}  // namespace scree
