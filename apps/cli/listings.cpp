#include "cli/listings.hpp"

#include <algorithm>
#include <array>
#include <thread>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/os.hpp"
#include "cli/console.hpp"
#include "cli/open_scene.hpp"
#include "cli/recorder.hpp"
#include "scene3d/scene3d_files.hpp"
#include "scene3d/view/scene3d_view.hpp"

namespace scree::cli {
namespace {

struct Limit {
    const char* key;
    const char* meaning;
    std::int64_t value;
};

constexpr std::array kLimits{
    Limit{"world_side", "cells along a world's side", kMaxSide},
    Limit{"body_side", "cells along a body's side", kMaxBodySide},
    Limit{"materials", "materials", kMaxMaterials},
    Limit{"reactions", "reactions", kMaxReactions},
    Limit{"threads", "threads", kMaxThreads},
    Limit{"png_pixels", "pixels in a --png", kMaxPngPixels},
    Limit{"gif_pixels", "pixels in a --gif frame", kMaxGifPixels},
    Limit{"dump_cells", "cells in a --dump", kMaxDumpCells},
    Limit{"triangles", "triangles in a 3D scene", scene3d::kMaxScene3dTriangles},
    Limit{"emitters", "emitters in a 3D scene", scene3d::kMaxEmitters},
    Limit{"emitter_particles", "live particles of an emitter", occlusion::kMaxParticles},
    Limit{"map_resolution", "texels along a depth map's side", occlusion::kMaxResolution},
    Limit{"view_side", "pixels along a 3D picture's side", scene3d::kMaxViewSide},
};

std::string nameOf(State state) {
    constexpr std::array kNames{"solid", "powder", "liquid", "gas"};
    return kNames.at(static_cast<std::size_t>(state));
}

std::string hexOf(Color color) {
    const std::string rgb = fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
    return color.a == 255 ? rgb : fmt::format("{}{:02x}", rgb, color.a);
}

std::string describeBehaviour(const MaterialDef& material) {
    std::vector<std::string> notes;
    if (material.temperature)
        notes.push_back(fmt::format("starts at {:g} °C", *material.temperature));
    if (const auto& change = material.heated) {
        notes.push_back(fmt::format("{} above {:g} °C", change->into, change->temperature));
    }
    if (const auto& change = material.cooled) {
        notes.push_back(fmt::format("{} below {:g} °C", change->into, change->temperature));
    }
    if (material.burn) notes.push_back(fmt::format("burns above {:g} °C", material.burn->above));
    if (const auto& decay = material.decay) {
        notes.push_back(decay->into == "empty" ? "fades" : "decays to " + decay->into);
    }
    if (material.quenches) notes.emplace_back("puts out fire");
    return fmt::to_string(fmt::join(notes, ", "));
}

std::string materialsAsTable(const std::vector<MaterialDef>& materials) {
    Table table{{"ID", "NAME", "STATE", "KG/M³", "COLOR", "BEHAVIOUR"}};
    for (const MaterialDef& material : materials) {
        table.push_back({fmt::to_string(table.size()), material.name, nameOf(material.state),
                         fmt::format("{:g}", material.density), hexOf(material.color),
                         describeBehaviour(material)});
    }
    return formatTable(table);
}

std::string materialsAsJson(const std::vector<MaterialDef>& materials) {
    Json entries = Json::array();
    for (const MaterialDef& material : materials) {
        entries.push_back({{"id", entries.size() + 1},
                           {"name", material.name},
                           {"state", nameOf(material.state)},
                           {"density", material.density},
                           {"color", hexOf(material.color)},
                           {"tags", material.tags}});
    }
    return formatJson({{"materials", entries}});
}

Json scenesAsJson(const std::vector<SceneInfo>& scenes) {
    Json entries = Json::array();
    for (const auto& [name, description] : scenes)
        entries.push_back({{"name", name}, {"description", description}});
    return entries;
}

std::string scenesAsTable(const std::vector<SceneInfo>& scenes) {
    Table table;
    for (const auto& [name, description] : scenes) table.push_back({"", name, description});
    return formatTable(table);
}

}  // namespace

Status showInfo(const InfoOptions& options) {
    const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
    if (options.json) {
        Json info{{"version", version()}, {"isas", supportedIsas()}, {"cores", cores}};
        for (const Limit& limit : kLimits) info["limits"][limit.key] = limit.value;
        return print(formatJson(info));
    }
    Table table{
        {"Version", std::string(version())},
        {"Instruction sets",
         fmt::format("{} (the first is the default)", fmt::join(supportedIsas(), ", "))},
        {"Cores", fmt::to_string(cores)},
    };
    for (const Limit& limit : kLimits) {
        table.push_back({&limit == kLimits.data() ? "Limits" : "",
                         fmt::format("{} {}", limit.value, limit.meaning)});
    }
    return print(formatTable(table));
}

Status listMaterials(const MaterialsOptions& options) {
    const auto format = options.json ? materialsAsJson : materialsAsTable;
    if (!options.scene) return print(format(builtinMaterials().materials));
    const Result<World> world = openScene(*options.scene);
    if (world) return print(format(world->materials().materials));
    if (!scene3d::isMaterialFile(os::pathOf(*options.scene))) return world.error();
    const Result<MaterialSet> set = loadMaterials(os::pathOf(*options.scene), builtinMaterials());
    return set ? print(format(set->materials)) : set.error();
}

Status listScenes(const ScenesOptions& options) {
    std::vector<SceneInfo> scenes3d;
    for (const std::string& name : scene3d::builtinScene3dNames()) {
        const Result<scene3d::Scene3dDef> def = scene3d::loadBuiltinScene3d(name);
        if (!def) return def.error();
        scenes3d.push_back({name, def->description});
    }
    if (options.json) {
        return print(formatJson(
            {{"scenes", scenesAsJson(builtinScenes())}, {"scenes_3d", scenesAsJson(scenes3d)}}));
    }
    return print(fmt::format("2D, for scree run:\n{}\n3D, for scree occlude:\n{}",
                             scenesAsTable(builtinScenes()), scenesAsTable(scenes3d)));
}

}  // namespace scree::cli
