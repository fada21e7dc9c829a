#include "io/builtin.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <scree/files.hpp>

#include "base/text.hpp"
#include "io/material_reader.hpp"
#include "io/scene_reader.hpp"

namespace scree {
namespace {

Value parseEmbedded(std::string_view folder, const EmbeddedFile& file) {
    return parseDocument(file.text, fmt::format("{}/{}.toml", folder, file.name));
}

std::vector<EmbeddedFile> scenesInListOrder() {
    std::vector<EmbeddedFile> scenes = embeddedScenes();
    std::stable_partition(scenes.begin(), scenes.end(),
                          [](const EmbeddedFile& scene) { return scene.name == "showcase"; });
    return scenes;
}

EmbeddedFile findScene(std::string_view name) {
    std::vector<std::string> names;
    for (const EmbeddedFile& scene : scenesInListOrder()) {
        if (foldCase(scene.name) == foldCase(name)) return scene;
        names.emplace_back(scene.name);
    }
    std::string hint = didYouMean(name, names);
    if (hint.empty()) hint = fmt::format("; there are: {}", fmt::join(names, ", "));
    throw InputError(fmt::format("no built-in scene is named {}{}", inQuotes(name), hint));
}

}  // namespace

MaterialSet readBuiltinMaterials() {
    MaterialReader reader({}, Location::wholeFile("materials"));
    for (const EmbeddedFile& file : embeddedMaterials())
        reader.addFile(parseEmbedded("materials", file));
    Warnings unheard;
    return std::move(reader).finish(unheard);
}

// These two lists cannot report a faulty built-in file. Opening a scene does, and so do the tests.

MaterialSet builtinMaterials() {
    Result<MaterialSet> set = reported("materials", readBuiltinMaterials);
    return set ? *std::move(set) : MaterialSet{};
}

std::vector<SceneInfo> builtinScenes() {
    std::vector<SceneInfo> scenes;
    for (const EmbeddedFile& scene : scenesInListOrder()) {
        const Result<std::string> description =
            reported(scene.name, [&] { return readDescription(parseEmbedded("scenes", scene)); });
        scenes.push_back({std::string(scene.name), description ? *description : ""});
    }
    return scenes;
}

Result<World> loadBuiltinScene(std::string_view name, const LoadOptions& options) {
    return reported(name, [&] {
        const Value scene = parseEmbedded("scenes", findScene(name));
        return readScene(scene, {}, readBuiltinMaterials(), options);
    });
}

}  // namespace scree
