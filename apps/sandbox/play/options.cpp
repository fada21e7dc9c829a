#include "sandbox/play/options.hpp"

#include <cstdint>
#include <limits>

#include "common/flags.hpp"

namespace scree::sandbox {

Result<Options> parseOptions(std::span<const std::string_view> arguments) {
    constexpr int kLargestWindow = 16384;
    Options options;
    CLI::App app("Play with a Scree world. In the window, F1 lists the keys.", "scree-sandbox");
    // Otherwise, on Windows, CLI11 would take a path that begins with a slash for a flag.
    app.allow_windows_style_options(false);
    app.set_version_flag("--version", fmt::format("scree-sandbox {}", version()));
    app.add_option("SCENE", options.scene, "What to open (default: the showcase)")->type_name("");
    app.option_defaults()->take_last();
    app.footer(
        "SCENE is a built-in scene (see `scree scenes`), `blank`, `cave`, a .toml scene in 2D or "
        "3D,\n"
        "a .png, a .scree save, a .screedb store, or a .glb, .gltf or .obj model.");
    addValue(app, "--materials", "FILE",
             "Apply a material file on top of the scene's, and watch it; may be repeated",
             [&](const std::string& text) {
                 options.materials.push_back(readPath("--materials", text));
             })
        ->trigger_on_parse();
    app.add_flag("--paused", options.paused, "Start paused");
    addValue(app, "--captures", "FOLDER",
             "Where screenshots and GIFs go (default: the current folder)",
             [&](const std::string& text) { options.captures = readPath("--captures", text); });
    std::size_t megabytes = options.historyBytes >> 20;
    addNumber(
        app, "--rewind-mb", megabytes, 0, 1 << 20,
        fmt::format("The memory for undo and rewind (default: {}; 0 turns them off)", megabytes));
    addValue(app, "--size", "WxH", "The window's size", [&](const std::string& text) {
        const auto [width, height] = readSize(text, kLargestWindow);
        options.size = Point{width, height};
    });
    addNumber(app, "--ui-scale", options.uiScale, 0.75F, 4.0F,
              "The interface's size, from 0.75 to 4 (default: the display's)");
    app.add_flag("--software", options.software, "Draw without OpenGL");
    addNumber(app, "--seed", options.load.seed, std::uint64_t{0},
              std::numeric_limits<std::uint64_t>::max(), "Replace the scene's seed");
    addNumber(app, "--threads", options.load.execution.threads, 0, kMaxThreads,
              "Threads for the simulation (default: 0, every core)");
    try {
        // CLI11 takes a list from its end.
        app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::CallForHelp&) {
        options.answer = app.help();
    } catch (const CLI::CallForVersion& answer) {
        options.answer = fmt::format("{}\n", answer.what());
    } catch (const CLI::ExtrasError&) {
        return Error{fmt::format("'{}' was not expected", app.remaining().at(0))};
    } catch (const CLI::ParseError& error) {
        return Error{error.what()};
    }
    options.historyBytes = megabytes << 20;
    return options;
}

}  // namespace scree::sandbox
