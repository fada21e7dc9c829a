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

struct DumpRequest {
    const DumpField* field = nullptr;
    std::filesystem::path file;
};

struct OutputOptions {
    std::optional<std::filesystem::path> png;
    std::optional<std::filesystem::path> gif;
    std::optional<std::filesystem::path> save;
    std::vector<DumpRequest> dumps;

    std::optional<Rect> region;  ///< Of pictures and dumps; the world's bounds if unset.
    const imaging::View* view = &imaging::views().front();
    int scale = 1;
    int ticksPerFrame = 3;

    std::vector<std::filesystem::path> files() const {
        std::vector<std::filesystem::path> all;
        for (const auto* file : {&png, &gif, &save}) {
            if (*file) all.push_back(**file);
        }
        for (const DumpRequest& dump : dumps) all.push_back(dump.file);
        return all;
    }
};

struct RunOptions {
    std::string scene = "showcase";
    LoadOptions load;
    std::optional<std::uint64_t> ticks;
    bool untilRest = false;
    OutputOptions output;
    bool json = false;
};

struct InfoOptions {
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

using Command = std::variant<Text, RunOptions, InfoOptions, MaterialsOptions, ScenesOptions>;

}  // namespace scree::cli
