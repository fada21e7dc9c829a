#include "sandbox/play/options.hpp"

#include <charconv>
#include <cstdint>
#include <limits>

#include "base/os.hpp"

namespace scree::sandbox {
namespace {

constexpr int kLargestWindow = 16384;

template <class T>
std::optional<T> numberIn(std::string_view text, T least, T most) {
    T value{};
    const char* first = std::to_address(text.begin());
    const char* last = std::to_address(text.end());
    const auto [end, error] = std::from_chars(first, last, value);
    if (error != std::errc{} || end != last || !(value >= least && value <= most)) return {};
    return value;
}

std::optional<Point> sizeIn(std::string_view text) {
    const std::size_t cross = text.find('x');
    if (cross == std::string_view::npos) return {};
    const std::optional<int> width = numberIn(text.substr(0, cross), 1, kLargestWindow);
    const std::optional<int> height = numberIn(text.substr(cross + 1), 1, kLargestWindow);
    if (!width || !height) return {};
    return Point{*width, *height};
}

bool* switchNamed(std::string_view name, Options& options) {
    if (name == "--paused") return &options.paused;
    if (name == "--software") return &options.software;
    if (name == "--version") return &options.version;
    return name == "--help" || name == "-h" ? &options.help : nullptr;
}

Status setValue(std::string_view name, std::string_view value, Options& options) {
    const auto wants = [&](bool valid, const char* what) -> Status {
        if (valid) return {};
        return Error{std::string(name) + " needs " + what + ", not \"" + std::string(value) + '"'};
    };
    if (name == "--materials") {
        options.materials.push_back(os::pathOf(value));
        return wants(!value.empty(), "a file");
    }
    if (name == "--captures") {
        options.captures = os::pathOf(value);
        return wants(!value.empty(), "a folder");
    }
    if (name == "--size") {
        options.size = sizeIn(value);
        return wants(options.size.has_value(), "a width and a height, such as 1280x720");
    }
    if (name == "--ui-scale") {
        options.uiScale = numberIn(value, 0.75F, 4.0F);
        return wants(options.uiScale.has_value(), "a number from 0.75 to 4");
    }
    if (name == "--rewind-mb") {
        const auto megabytes = numberIn<std::size_t>(value, 0, 1 << 20);
        options.historyBytes = megabytes.value_or(0) << 20;
        return wants(megabytes.has_value(), "a whole number from 0 to 1048576");
    }
    if (name == "--seed") {
        options.load.seed =
            numberIn<std::uint64_t>(value, 0, std::numeric_limits<std::uint64_t>::max());
        return wants(options.load.seed.has_value(), "a whole number from 0");
    }
    if (name == "--threads") {
        const std::optional<int> threads = numberIn(value, 0, kMaxThreads);
        options.load.execution.threads = threads.value_or(0);
        return wants(threads.has_value(), "a whole number from 0 to 256");
    }
    return Error{"there is no option " + std::string(name)};
}

}  // namespace

Result<Options> parseOptions(std::span<const std::string_view> arguments) {
    Options options;
    bool hasScene = false;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string_view argument = arguments[i];
        if (bool* flag = switchNamed(argument, options)) {
            *flag = true;
        } else if (argument.starts_with('-')) {
            const std::size_t equals = argument.find('=');
            std::string_view value;
            if (equals != std::string_view::npos) {
                value = argument.substr(equals + 1);
            } else if (i + 1 < arguments.size()) {
                value = arguments[++i];
            }
            const Status set = setValue(argument.substr(0, equals), value, options);
            if (!set) return set.error();
        } else if (hasScene) {
            return Error{"it opens one scene, but was also given " + std::string(argument)};
        } else {
            options.scene = argument;
            hasScene = true;
        }
    }
    return options;
}

std::string_view usage() {
    return R"(Play with a Scree world. In the window, F1 lists the keys.

Usage: scree-sandbox [OPTIONS] [SCENE]

SCENE is a built-in scene (see `scree scenes`), `blank`, `cave`, a .toml scene in 2D or 3D, a .png,
a .scree save, a .screedb store, or a .glb, .gltf or .obj model. The default is the showcase.

Options:
  --materials FILE   Apply a material file on top of the scene's, and watch it; may be repeated
  --paused           Start paused
  --captures FOLDER  Where screenshots and GIFs go (default: the current folder)
  --rewind-mb N      The memory for undo and rewind (default: 256; 0 turns them off)
  --size WxH         The window's size
  --ui-scale X       The interface's size, from 0.75 to 4 (default: the display's)
  --software         Draw without OpenGL
  --seed N           Replace the scene's seed
  --threads N        Threads for the simulation (default: 0, every core)
  --version          Print the version
  -h, --help         Print this
)";
}

}  // namespace scree::sandbox
