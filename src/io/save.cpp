#include <string>

#include <scree/files.hpp>

#include "input/file_system.hpp"
#include "io/material_file.hpp"
#include "io/save_container.hpp"

namespace scree {
namespace {

std::span<const std::byte> expect(SaveReader& reader, SectionTag tag) {
    const std::optional<SaveReader::Section> section = reader.next();
    if (!section || section->tag != tag) throw MalformedData("a section is missing");
    return section->body;
}

Result<World> readSave(SaveReader& reader, const LoadOptions& options) {
    const std::span<const std::byte> text = expect(reader, kMaterialsSection);
    Result<MaterialSet> materials =
        parseMaterials({reinterpret_cast<const char*>(text.data()), text.size()}, "materials", {});
    if (!materials) throw MalformedData(materials.error().message);

    Result<World> world =
        readWorld(expect(reader, kWorldSection), *std::move(materials), options.execution);
    if (!world) return world;
    Simulation& simulation = Simulation::of(*world);
    while (const auto section = reader.next()) readSection(simulation, section->tag, section->body);
    if (options.seed) simulation.def.seed = *options.seed;
    return world;
}

}  // namespace

std::vector<std::byte> encodeSave(const World& world) {
    SaveWriter writer;
    const auto add = [&](SectionTag tag, std::span<const std::byte> body) {
        writer.add(tag, body);
    };
    const std::string materials = writeMaterials(world.materials());
    add(kMaterialsSection, std::as_bytes(std::span(materials)));
    writeState(Simulation::of(world), add);
    writeWake(Simulation::of(world), add);
    return std::move(writer).finish();
}

Result<World> decodeSave(std::span<const std::byte> bytes, const LoadOptions& options) {
    try {
        SaveReader reader(bytes);
        return readSave(reader, options);
    } catch (const NewerSave& newer) {
        return Error{newer.what()};
    } catch (const std::bad_alloc&) {
        return Error{"there is not enough memory to open the save"};
    } catch (const MalformedData& fault) {
        return Error{std::string("the save is damaged: ") + fault.what()};
    }
}

Status saveWorld(const World& world, const std::filesystem::path& file) {
    return replaceFile(file, encodeSave(world));
}

}  // namespace scree
