#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <scree/files.hpp>

namespace scree::sandbox {

struct Options {
    std::string scene = "showcase";
    std::vector<std::filesystem::path> materials;
    std::filesystem::path captures;  ///< The current folder if empty.
    LoadOptions load;
    std::size_t historyBytes = std::size_t{256} << 20;
    std::optional<Point> size;     ///< Of the window.
    std::optional<float> uiScale;  ///< The display's if unset.
    bool paused = false;
    bool software = false;
    std::string answer;  ///< The help or the version, to print instead of playing.
};

/// Takes the arguments after the program's name.
Result<Options> parseOptions(std::span<const std::string_view> arguments);

}  // namespace scree::sandbox
