// How every program reads a SCENE argument.
#pragma once

#include <filesystem>
#include <system_error>

namespace scree {

/// True if there is such a file, or it has an extension or a slash. If not, it names a built-in
/// scene.
inline bool namesFile(const std::filesystem::path& path) {
    std::error_code unreadable;
    const std::filesystem::file_status found = std::filesystem::status(path, unreadable);
    // A folder that happens to share a built-in scene's name does not hide it.
    return (exists(found) && !is_directory(found)) || path.has_extension() ||
           path.has_parent_path();
}

}  // namespace scree
