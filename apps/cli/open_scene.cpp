#include "cli/open_scene.hpp"

#include "base/os.hpp"
#include "common/scene_argument.hpp"
#include "stage/stage_files.hpp"

namespace scree::cli {

Result<World> openScene(const std::string& scene, const LoadOptions& options) {
    const bool isFile = namesFile(os::pathOf(scene));
    Result<World> world =
        isFile ? loadWorld(os::pathOf(scene), options) : loadBuiltinScene(scene, options);
    if (!world &&
        (isFile ? stage::isStageFile(os::pathOf(scene)) : bool(stage::loadBuiltinStage(scene)))) {
        return Error{scene + ": is a 3D scene; open it with `scree occlude`"};
    }
    return world;
}

Result<stage::StageDef> openStage(const std::string& scene) {
    if (namesFile(os::pathOf(scene))) return stage::loadStage(os::pathOf(scene));
    Result<stage::StageDef> def = stage::loadBuiltinStage(scene);
    if (!def && loadBuiltinScene(scene)) {
        return Error{scene + ": is a 2D scene; open it with `scree run`"};
    }
    return def;
}

}  // namespace scree::cli
