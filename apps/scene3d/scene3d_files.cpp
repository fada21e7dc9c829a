#include "scene3d/scene3d_files.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "input/embedded_file.hpp"
#include "input/file_system.hpp"
#include "input/values.hpp"
#include "scene3d/fitted_rain.hpp"
#include "scene3d/scene3d_reader.hpp"

namespace scree {

/// cmake/Embed.cmake generates this from scenes/3d/.
std::vector<EmbeddedFile> embeddedScenes3d();

namespace scene3d {
namespace {

Value parseFile(const std::filesystem::path& file) {
    return parseDocument(orThrow(readFile(file, kMaxTextBytes)), file.string());
}

bool hasNoWorldBut(const std::filesystem::path& file, const char* table, const char* otherTable) {
    const Result<Value> scene = reported(file.string(), [&] { return parseFile(file); });
    return scene && findKey(*scene, "world") == nullptr &&
           (findKey(*scene, table) != nullptr || findKey(*scene, otherTable) != nullptr);
}

Scene3dDef openAny(const std::filesystem::path& file) {
    if (isModelFile(file)) {
        Model model = orThrow(loadModel(file));
        std::vector<std::filesystem::path> files = model.files;
        std::vector<std::string> warnings = model.warnings;
        Scene3dDef scene3d = fitRain(std::move(model), file.string());
        scene3d.modelFiles = std::move(files);
        scene3d.warnings = std::move(warnings);
        return scene3d;
    }
    constexpr std::string_view kFlat = "is a 2D scene; open it with `scree run`";
    const Location where = Location::wholeFile(file.string());
    const std::string extension = foldCase(file.extension().string());
    if (extension == ".png" || extension == ".scree") fail(where, kFlat);
    if (extension != ".toml" && !extension.empty()) {
        fail(where, fmt::format("cannot open {} files; give a .toml scene, or a .glb, .gltf or "
                                ".obj model",
                                inQuotes(extension)));
    }
    const Value scene = parseFile(file);
    if (findKey(scene, "world") != nullptr && findKey(scene, "emitter") == nullptr) {
        fail(where, kFlat);
    }
    return readScene3d(scene, file.parent_path());
}

Scene3dDef openBuiltin(std::string_view name) {
    std::string listed;
    for (const EmbeddedFile& file : embeddedScenes3d()) {
        if (file.name == foldCase(name)) {
            return readScene3d(
                parseDocument(file.text, fmt::format("scenes/3d/{}.toml", file.name)), {});
        }
        listed += fmt::format("{}{}", listed.empty() ? "" : ", ", file.name);
    }
    std::string hint = didYouMean(name, builtinScene3dNames());
    if (hint.empty()) hint = "; there are: " + listed;
    throw InputError(fmt::format("no built-in 3D scene is named {}{}", inQuotes(name), hint));
}

}  // namespace

Result<Scene3dDef> loadScene3d(const std::filesystem::path& file) {
    return reported(file.string(), [&] { return openAny(file); });
}

bool isScene3dFile(const std::filesystem::path& file) {
    return isModelFile(file) || hasNoWorldBut(file, "emitter", "mesh");
}

bool isMaterialFile(const std::filesystem::path& file) {
    return hasNoWorldBut(file, "materials", "reaction");
}

std::vector<std::string> builtinScene3dNames() {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : embeddedScenes3d()) names.emplace_back(file.name);
    return names;
}

Result<Scene3dDef> loadBuiltinScene3d(std::string_view name) {
    return reported(name, [&] { return openBuiltin(name); });
}

}  // namespace scene3d
}  // namespace scree
