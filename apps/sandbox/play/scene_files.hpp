// Where a world comes from, and reloading it when that changes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include <scree/files.hpp>

#include "sandbox/play/document.hpp"
#include "sandbox/play/file_watch.hpp"

namespace scree::sandbox {

/// Names an empty world, where a built-in scene's name can stand.
inline constexpr const char* kBlankScene = "blank";
/// Names the endless cave, which is kept among the user's data.
inline constexpr const char* kCaveScene = "cave";

enum class SceneKind : std::uint8_t { World, Store, Weather, Materials };

/// Returns the kind of scene in a file or a built-in name, even if it has errors.
SceneKind kindOf(const std::string& scene);

/// The extension in lower case, with its dot.
std::string extensionOf(const std::filesystem::path& file);

enum class Reload : std::uint8_t {
    Nothing,
    Materials,  ///< The world plays on with the new ones.
    Scene,      ///< The world has started over.
    Withheld,   ///< Starting over would lose edits, so only the materials are new.
};

class SceneFiles {
public:
    /// `scene` is a file or a built-in name. The material files apply on top of its own.
    SceneFiles(std::string scene, std::vector<std::filesystem::path> materials,
               LoadOptions options);

    /// Reads everything afresh, and watches what it read.
    Result<World> load();
    /// Applies another material file to the live world, and watches it.
    Status addMaterials(const std::filesystem::path& file, Document& document);
    /// Brings the document up to date with the disk. After an error it is as it was.
    Result<Reload> poll(Document& document);
    /// Returns the warnings of the files that were last read, once.
    std::vector<std::string> takeWarnings() { return std::exchange(warnings_, {}); }

private:
    Result<World> read();
    WarningHandler keepWarnings();
    bool sameLayout(World& fresh) const;

    std::string scene_;
    std::vector<std::filesystem::path> materials_;
    LoadOptions options_;
    FileWatch watch_;
    std::vector<std::string> warnings_;
    Snapshot start_;              ///< Of a scene file, as the document began.
    bool layoutInDoubt_ = false;  ///< The scene or a picture has changed since.
};

}  // namespace scree::sandbox
