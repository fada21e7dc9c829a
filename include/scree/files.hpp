// Scenes, material files, saves and recordings (docs/scenes.md, docs/materials.md,
// docs/save-format.md).
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <scree/materials.hpp>
#include <scree/result.hpp>
#include <scree/world.hpp>

namespace scree {

/// Receives warnings about what is valid in a file but has no effect, such as `immovable` on a
/// powder or a placement outside the world. Each is one line, "file:line: warning: cause", and
/// comes after the load has succeeded. If the handler is empty, warnings go to standard error.
using WarningHandler = std::function<void(const std::string& warning)>;

/// Returns the bytes of a file in place of the file system, for a game that keeps its files in a
/// pack. The files that a scene names come joined to the scene's folder.
using FileReader = std::function<Result<std::string>(const std::filesystem::path& file)>;

/// The materials and reactions that are compiled into the library.
SCREE_API MaterialSet builtinMaterials();

/// Returns `base` with the materials and reactions of a TOML file added.
SCREE_API Result<MaterialSet> loadMaterials(const std::filesystem::path& file, MaterialSet base,
                                            const WarningHandler& onWarning = {},
                                            const FileReader& reader = {});

/// Like loadMaterials(), but reads TOML text. Errors begin with `sourceName`.
SCREE_API Result<MaterialSet> parseMaterials(std::string_view text, std::string_view sourceName,
                                             MaterialSet base,
                                             const WarningHandler& onWarning = {});

struct LoadOptions {
    Execution execution;
    std::optional<std::uint64_t> seed;  ///< Replaces the seed of the scene or the save.
    /// Unless null, receives the path of each file that the load tries to read, for hot reloading.
    std::vector<std::filesystem::path>* filesRead = nullptr;
    WarningHandler onWarning;
    FileReader reader;
    /// What a scene or a picture starts from, in place of the built-in materials. A save has its
    /// own.
    std::optional<MaterialSet> materials;
};

/// Opens a `.toml` scene, a colour-keyed `.png` or a `.scree` save.
SCREE_API Result<World> loadWorld(const std::filesystem::path& file,
                                  const LoadOptions& options = {});

struct SceneInfo {
    std::string name;
    std::string description;
};

/// The scenes that are compiled into the library, "showcase" first.
SCREE_API std::vector<SceneInfo> builtinScenes();

/// Opens one of builtinScenes(), named in any letter case.
SCREE_API Result<World> loadBuiltinScene(std::string_view name, const LoadOptions& options = {});

/// Writes a save. The file is replaced whole or not at all.
SCREE_API Status saveWorld(const World& world, const std::filesystem::path& file);

/// Returns the bytes of a save, for a game that keeps them in a file of its own.
SCREE_API std::vector<std::byte> encodeSave(const World& world);

/// Opens what encodeSave() wrote. It continues exactly as the saved world would have.
SCREE_API Result<World> decodeSave(std::span<const std::byte> bytes,
                                   const LoadOptions& options = {});

/// Writes what has happened since World::startRecording(), and leaves the recording running. The
/// file is replaced whole or not at all.
SCREE_API Status saveRecording(const World& world, const std::filesystem::path& file);
/// Returns the bytes that saveRecording() would write.
SCREE_API Result<std::vector<std::byte>> encodeRecording(const World& world);

/// Plays a recording back, and checks the world against the recorded hashes.
class SCREE_API Replay {
public:
    static Result<Replay> open(const std::filesystem::path& file, const Execution& execution = {});
    Replay(Replay&& other) noexcept;
    Replay& operator=(Replay&& other) noexcept;
    ~Replay();

    /// Makes the recorded calls of the next tick. Fails, and names the tick, if the hash then
    /// differs.
    Status step();
    bool finished() const;
    /// The world, to read, draw or take events from. Changing it makes the replay diverge.
    World& world();
    /// The tick at which the recording ends.
    std::uint64_t lastTick() const;

private:
    explicit Replay(std::unique_ptr<struct Playback> playback);

    std::unique_ptr<struct Playback> playback_;
};

}  // namespace scree
