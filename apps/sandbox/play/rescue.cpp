#include "sandbox/play/rescue.hpp"

#include <algorithm>
#include <string>

#include "common/process.hpp"
#include "sandbox/play/capture.hpp"

namespace scree::sandbox {
namespace {

namespace fs = std::filesystem;

/// In bytes. With its ending it must fit in the 255 that file systems allow.
constexpr std::size_t kLongestStem = 200;

}  // namespace

std::vector<fs::path> rescueFolders(const fs::path& captures, const fs::path& sceneFolder) {
    std::vector<fs::path> folders;
    const auto add = [&](const fs::path& folder) {
        // Absolute, so that a message finds the file for someone who has since gone elsewhere.
        std::error_code gone;
        const fs::path whole =
            (fs::absolute(folder.empty() ? "." : folder, gone) / "").lexically_normal();
        if (!gone && std::ranges::count(folders, whole) == 0) folders.push_back(whole);
    };
    add(captures);
    add(sceneFolder);
    add(".");
    for (const fs::path& folder : process::spareFolders()) add(folder);
    return folders;
}

Rescued rescueEdits(Document& document, std::string_view name,
                    const std::vector<fs::path>& folders) {
    Rescued rescued;
    // If that fails, the moment on show is still worth keeping.
    if (const Status returned = document.returnToEdits(); !returned)
        rescued.failures.push_back(returned.error());
    const std::string stem = std::string(name.size() <= kLongestStem ? name : "scene") + "-unsaved";
    for (const fs::path& folder : folders) {
        const Result<fs::path> path = unusedPath(folder, stem, ".scree");
        if (!path) {
            rescued.failures.push_back(path.error());
            continue;
        }
        SaveFile file(*path);
        const Status saved = document.save(file);
        if (saved) {
            rescued.file = *path;
            break;
        }
        rescued.failures.push_back(saved.error());
    }
    return rescued;
}

}  // namespace scree::sandbox
