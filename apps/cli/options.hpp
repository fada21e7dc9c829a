// What the command line asks for, once it has been checked.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <scree/files.hpp>

#include "cli/dump.hpp"
#include "imaging/view.hpp"

namespace scree::cli {

inline constexpr std::uint64_t kDefaultTicks = 600;
/// Where --until-rest gives up without --ticks: an hour of simulated time.
inline constexpr std::uint64_t kRestTicks = 60 * 60 * kTicksPerSecond;
inline constexpr int kScene3dFramesPerSecond = 20;

struct DumpRequest {
    std::size_t field = 0;  ///< An index into dumpFields() or kScene3dFields.
    std::filesystem::path file;
};

/// The files that a run writes. Only a 2D run has `save` and `recording`, and only a 3D one
/// `depth`.
struct OutputPaths {
    std::optional<std::filesystem::path> png;
    std::optional<std::filesystem::path> gif;
    std::optional<std::filesystem::path> save;
    std::optional<std::filesystem::path> recording;
    std::optional<std::filesystem::path> depth;
    std::vector<DumpRequest> dumps;

    std::vector<std::filesystem::path> files() const {
        std::vector<std::filesystem::path> all;
        for (const auto* file : {&png, &gif, &save, &recording, &depth}) {
            if (*file) all.push_back(**file);
        }
        for (const DumpRequest& dump : dumps) all.push_back(dump.file);
        return all;
    }
};

struct OutputOptions : OutputPaths {
    std::optional<Rect> region;  ///< Of pictures and dumps; the world's bounds if unset.
    const imaging::View* view = &imaging::views().front();
    int scale = 1;
    int ticksPerFrame = 3;
};

struct RunOptions {
    std::string scene = "showcase";
    LoadOptions load;
    std::optional<std::uint64_t> ticks;
    bool untilRest = false;
    OutputOptions output;
    bool json = false;
};

/// Its `scene` is the recording.
struct ReplayOptions : RunOptions {};

struct Scene3dOutputOptions : OutputPaths {
    int width = 800;
    int height = 450;
    std::optional<int> stepsPerFrame;  ///< By default, what comes nearest kScene3dFramesPerSecond.
    std::optional<occlusion::Vec3> camera;
    std::optional<occlusion::Vec3> target;
    double orbitDegrees = 0;
    double zoom = 1;
};

struct OccludeOptions {
    std::string scene = "hut";
    LoadOptions load;
    double seconds = 3;
    double rate = 60;  ///< Hz
    Scene3dOutputOptions output;
    bool json = false;
};

struct InfoOptions {
    std::optional<std::string> file;
    bool json = false;
};

struct BackupOptions {
    std::string store;
    std::string backup;
    bool json = false;
};

struct MaterialsOptions {
    std::optional<std::string> scene;
    bool json = false;
};

struct ScenesOptions {
    bool json = false;
};

/// The answer to --help or --version.
struct Text {
    std::string text;
};

using Command = std::variant<Text, RunOptions, ReplayOptions, OccludeOptions, InfoOptions,
                             BackupOptions, MaterialsOptions, ScenesOptions>;

}  // namespace scree::cli
