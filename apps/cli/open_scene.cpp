#include "cli/open_scene.hpp"

#include <filesystem>
#include <system_error>

namespace scree::cli {

Result<World> openScene(const std::string& scene, const LoadOptions& options) {
    const std::filesystem::path path = scene;
    std::error_code unreadable;
    const std::filesystem::file_status found = std::filesystem::status(path, unreadable);
    // A folder that happens to share a built-in scene's name does not hide it.
    const bool isFile =
        (exists(found) && !is_directory(found)) || path.has_extension() || path.has_parent_path();
    return isFile ? loadWorld(path, options) : loadBuiltinScene(scene, options);
}

}  // namespace scree::cli
