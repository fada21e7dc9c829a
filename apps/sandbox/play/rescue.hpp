// Keeps unsaved edits when the sandbox must end and cannot ask where they should go.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "sandbox/play/document.hpp"

namespace scree::sandbox {

/// The folders to try, best first: the captures', the scene's, the current one, the user's data,
/// and those for temporary files.
std::vector<std::filesystem::path> rescueFolders(const std::filesystem::path& captures,
                                                 const std::filesystem::path& sceneFolder);

struct Rescued {
    std::optional<std::filesystem::path> file;  ///< None if every folder failed.
    std::vector<Error> failures;                ///< Of the folders before it.
};

/// Saves to a new file, `name`-unsaved-1.scree or the like, in the first folder that takes it.
Rescued rescueEdits(Document& document, std::string_view name,
                    const std::vector<std::filesystem::path>& folders);

}  // namespace scree::sandbox
