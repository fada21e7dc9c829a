#include "cli/open_scene.hpp"

#include "base/os.hpp"
#include "common/scene_argument.hpp"
#include "scene3d/scene3d_files.hpp"

namespace scree::cli {

Result<World> openScene(const std::string& scene, const LoadOptions& options) {
    const bool isFile = namesFile(os::pathOf(scene));
    Result<World> world =
        isFile ? loadWorld(os::pathOf(scene), options) : loadBuiltinScene(scene, options);
    if (!world && (isFile ? scene3d::isScene3dFile(os::pathOf(scene))
                          : bool(scene3d::loadBuiltinScene3d(scene)))) {
        return Error{scene + ": is a 3D scene; open it with `scree occlude`"};
    }
    return world;
}

Result<scene3d::Scene3dDef> openScene3d(const std::string& scene) {
    if (namesFile(os::pathOf(scene))) return scene3d::loadScene3d(os::pathOf(scene));
    Result<scene3d::Scene3dDef> def = scene3d::loadBuiltinScene3d(scene);
    if (!def && loadBuiltinScene(scene)) {
        return Error{scene + ": is a 2D scene; open it with `scree run`"};
    }
    return def;
}

}  // namespace scree::cli
