#include "cli/arguments.hpp"

#include <limits>
#include <set>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/os.hpp"
#include "cli/output_file.hpp"
#include "common/flags.hpp"
#include "scene3d/view/scene3d_view.hpp"

namespace scree::cli {
namespace {

constexpr int kMaxScale = 64;
constexpr int kMaxTicksPerFrame = 36000;
constexpr double kMaxSeconds = 1e6;
constexpr double kMaxRate = 1e4;
constexpr std::uint64_t kAnyCount = std::numeric_limits<std::uint64_t>::max();

constexpr const char* kRunExamples = R"(
  scree run --gif showcase.gif --scale 2         Film the built-in showcase
  scree run cave.toml --until-rest --png end.png Let a scene settle, and picture it
  scree run --view heat --png heat.png           See temperatures
  scree run boats --view mesh --gif mesh.gif     See the shapes that bodies collide by
  scree run --ticks 300 --save half.scree        Stop half way...
  scree run half.scree --ticks 300 --json        ...and carry on, with a report for scripts
  scree run --dump material=cells.npy            Write the cells as a NumPy array)";

constexpr const char* kOccludeExamples = R"(
  scree occlude --png hut.png                    Picture rain on the built-in hut
  scree occlude house.glb --gif rain.gif         Film rain on a model of your own
  scree occlude house.glb --depth map.png        See the depth map that stops the rain
  scree occlude snow --orbit 90 --png side.png   Look from another side
  scree occlude yard.toml --dump hits=hits.npy   Write where particles have landed)";

std::string footerWith(const std::string& examples) {
    return "Examples:" + examples +
           "\n\nExit status: 0 success, 1 bad input or a failed read or write, 2 wrong usage.";
}

Rect readRegion(const std::string& text) {
    const std::string flag = "--region";
    const std::vector<std::string> parts = CLI::detail::split(text, ',');
    if (parts.size() != 4)
        throw CLI::ValidationError(flag, "expected X,Y,W,H, such as 0,0,640,360");
    const auto part = [&](int index, int least, int most) {
        return readNumber(flag, CLI::detail::trim_copy(parts[index]), least, most);
    };
    const int width = part(2, 1, kMaxSide);
    const int height = part(3, 1, kMaxSide);
    return {part(0, -kMaxCoordinate, kMaxCoordinate - width),
            part(1, -kMaxCoordinate, kMaxCoordinate - height), width, height};
}

occlusion::Vec3 readPoint(const std::string& flag, const std::string& text) {
    const std::vector<std::string> parts = CLI::detail::split(text, ',');
    if (parts.size() != 3) throw CLI::ValidationError(flag, "expected X,Y,Z, such as 8,2.5,-6");
    const auto part = [&](int index) {
        return readNumber(flag, CLI::detail::trim_copy(parts[index]), -occlusion::kMaxMagnitude,
                          occlusion::kMaxMagnitude);
    };
    return {part(0), part(1), part(2)};
}

template <class Entry>
std::vector<std::string> namesOf(std::span<const Entry> entries) {
    std::vector<std::string> names;
    for (const Entry& entry : entries) names.emplace_back(entry.name);
    return names;
}

/// The index of a name, in any letter case.
std::size_t readChoice(const std::string& flag, const std::string& text,
                       const std::vector<std::string>& names) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (CLI::detail::to_lower(names[i]) == CLI::detail::to_lower(text)) return i;
    }
    throw CLI::ValidationError(flag,
                               fmt::format("'{}' is not one of {}", text, fmt::join(names, ", ")));
}

DumpRequest readDump(const std::string& text, const std::vector<std::string>& fields) {
    const std::string flag = "--dump";
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) {
        throw CLI::ValidationError(
            flag, fmt::format("expected FIELD=FILE, such as {0}={0}.npy", fields.front()));
    }
    return {readChoice(flag, text.substr(0, equals), fields),
            readPath(flag, text.substr(equals + 1))};
}

/// Refuses a run that would write over one of its own outputs or over its scene, or that has
/// mixed up --png and --gif.
void checkOutputs(const OutputPaths& output, const std::string& scene, bool mayBeSave = true) {
    std::set<std::filesystem::path> seen;
    for (const std::filesystem::path& file : output.files()) {
        if (!seen.insert(resolvePath(file)).second) {
            throw CLI::ValidationError(file.string(), "given for more than one output");
        }
        const bool updatesSave = mayBeSave && file == output.save &&
                                 CLI::detail::to_lower(file.extension().string()) == ".scree";
        std::error_code missing;
        if (!updatesSave && std::filesystem::equivalent(file, os::pathOf(scene), missing)) {
            throw CLI::ValidationError(file.string(), "this output would overwrite the scene");
        }
    }
    for (const auto& [file, wrong] : {std::pair(output.png, ".gif"), {output.gif, ".png"}}) {
        if (file && CLI::detail::to_lower(file->extension().string()) == wrong)
            throw CLI::ValidationError(file->string(),
                                       fmt::format("write it with --{}", wrong + 1));
    }
}

void addFile(CLI::App& app, const std::string& flag, std::optional<std::filesystem::path>& target,
             const std::string& help) {
    addValue(app, flag, "FILE", help,
             [flag, &target](const std::string& text) { target = readPath(flag, text); });
}

void addExecutionFlags(CLI::App& app, LoadOptions& load) {
    addNumber(app, "--threads", load.execution.threads, 0, kMaxThreads,
              "Threads to use (0, for every core)");
    const std::vector<std::string> isas = supportedIsas();
    addValue(app, "--isa", "NAME", fmt::format("Instruction set: {}", fmt::join(isas, ", ")),
             [isas, &load](const std::string& text) {
                 load.execution.isa = isas[readChoice("--isa", text, isas)];
             });
}

void addLoadFlags(CLI::App& app, LoadOptions& load) {
    addNumber(app, "--seed", load.seed, std::uint64_t{0}, kAnyCount, "Replace the scene's seed");
    addExecutionFlags(app, load);
}

void addSimulationFlags(CLI::App& app, ReplayOptions& replay) {
    app.add_option("FILE", replay.scene, "A recording")->type_name("")->required();
    addNumber(app, "--ticks", replay.ticks, std::uint64_t{0}, kAnyCount, "Ticks to play (all)");
    addExecutionFlags(app, replay.load);
}

void addSimulationFlags(CLI::App& app, RunOptions& run) {
    app.add_option("SCENE", run.scene,
                   "A .toml, .png or .scree file, or a built-in scene (showcase)")
        ->type_name("");
    addNumber(app, "--ticks", run.ticks, std::uint64_t{0}, kAnyCount,
              fmt::format("Ticks of 1/60 s to run ({})", kDefaultTicks));
    app.add_flag("--until-rest", run.untilRest,
                 fmt::format("Stop once at rest; without --ticks, give up after {}", kRestTicks));
    addLoadFlags(app, run.load);
}

void addSimulationFlags(CLI::App& app, OccludeOptions& occlude) {
    app.add_option("SCENE", occlude.scene,
                   "A .toml scene, a .glb, .gltf or .obj model, or a built-in scene (hut)")
        ->type_name("");
    addNumber(app, "--seconds", occlude.seconds, 0.0, kMaxSeconds,
              fmt::format("Seconds to run ({})", occlude.seconds));
    addNumber(app, "--rate", occlude.rate, 1 / occlusion::kMaxStep, kMaxRate,
              fmt::format("Steps a second ({})", occlude.rate));
    addLoadFlags(app, occlude.load);
}

void addOutputFlags(CLI::App& app, OutputPaths& output, const std::vector<std::string>& fields) {
    addFile(app, "--png", output.png, "Write a picture of the end");
    addFile(app, "--gif", output.gif, "Write a film of the run");
    const auto readDumps = [&output, fields](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) output.dumps.push_back(readDump(text, fields));
    };
    app.add_option_function<std::vector<std::string>>(
           "--dump", readDumps, fmt::format("Write a NumPy array of: {}", fmt::join(fields, ", ")))
        ->type_name("FIELD=FILE")
        ->allow_extra_args(false);
}

void addPictureFlags(CLI::App& app, OutputOptions& output) {
    addValue(app, "--region", "X,Y,W,H", "The cells in pictures and dumps (the whole world)",
             [&output](const std::string& text) { output.region = readRegion(text); });
    const std::vector<std::string> views = namesOf(imaging::views());
    addValue(app, "--view", "NAME", fmt::format("What pictures show: {}", fmt::join(views, ", ")),
             [views, &output](const std::string& text) {
                 output.view = &imaging::views()[readChoice("--view", text, views)];
             });
    addNumber(app, "--scale", output.scale, 1, kMaxScale, "Pixels to a cell's side (1)");
    addNumber(app, "--every", output.ticksPerFrame, 1, kMaxTicksPerFrame,
              fmt::format("Ticks to a GIF frame ({})", output.ticksPerFrame));
}

void addPictureFlags(CLI::App& app, Scene3dOutputOptions& output) {
    addValue(app, "--size", "WxH",
             fmt::format("Pixels in --png and --gif ({}x{})", output.width, output.height),
             [&output](const std::string& text) {
                 std::tie(output.width, output.height) = readSize(text, scene3d::kMaxViewSide);
             });
    addValue(app, "--camera", "X,Y,Z", "Where to look from (the scene's choice)",
             [&output](const std::string& text) { output.camera = readPoint("--camera", text); });
    addValue(app, "--target", "X,Y,Z", "What to look at (the scene's choice)",
             [&output](const std::string& text) { output.target = readPoint("--target", text); });
    addNumber(app, "--orbit", output.orbitDegrees, -360.0, 360.0,
              "Degrees to walk round the target, to the right (0)");
    addNumber(app, "--zoom", output.zoom, 0.01, 100.0, "How many times nearer to go (1)");
    addNumber(
        app, "--every", output.stepsPerFrame, 1, kMaxTicksPerFrame,
        fmt::format("Steps to a GIF frame (for {} frames a second)", kScene3dFramesPerSecond));
}

void addFiles(CLI::App& app, BackupOptions& backup) {
    app.add_option("STORE", backup.store, "The store to copy, at its last commit")
        ->type_name("")
        ->required();
    app.add_option("BACKUP", backup.backup, "The file to make or replace")
        ->type_name("")
        ->required();
}

/// Adds a subcommand that, if it is given, leaves its options in `chosen`.
template <class Options>
CLI::App& addCommand(CLI::App& app, const std::string& name, const std::string& help,
                     Options& options, std::optional<Command>& chosen) {
    CLI::App& command = *app.add_subcommand(name, help);
    command.add_flag("--json", options.json, "Print one JSON object and nothing else");
    command.callback([&options, &chosen] { chosen = options; });
    return command;
}

}  // namespace

Result<Command> parseArguments(int argc, const char* const* argv) {
    RunOptions run;
    ReplayOptions replay;
    OccludeOptions occlude;
    MaterialsOptions materials;
    ScenesOptions scenes;
    InfoOptions info;
    BackupOptions backup;
    std::optional<Command> chosen;

    CLI::App app("Scree simulates sand, liquids, gases and fire, cell by cell, and weather in 3D.",
                 "scree");
    // Otherwise, on Windows, CLI11 would take a path that begins with a slash for a flag.
    app.allow_windows_style_options(false);
    app.set_version_flag("--version", fmt::format("scree {}", version()));
    app.require_subcommand(0, 1);
    CLI::App& runApp =
        addCommand(app, "run", "Simulate a 2D scene; defaults are in brackets", run, chosen);
    addSimulationFlags(runApp, run);
    addOutputFlags(runApp, run.output, namesOf(dumpFields()));
    addFile(runApp, "--save", run.output.save, "Write a .scree save to carry on from");
    addFile(runApp, "--record", run.output.recording, "Write a recording, for scree replay");
    addPictureFlags(runApp, run.output);
    CLI::App& replayApp = addCommand(
        app, "replay", "Play a recording, and name the first tick that differs", replay, chosen);
    addSimulationFlags(replayApp, replay);
    addOutputFlags(replayApp, replay.output, namesOf(dumpFields()));
    addFile(replayApp, "--save", replay.output.save, "Write a .scree save to carry on from");
    addPictureFlags(replayApp, replay.output);
    CLI::App& occludeApp =
        addCommand(app, "occlude", "Simulate 3D particles that a depth map stops", occlude, chosen);
    addSimulationFlags(occludeApp, occlude);
    addOutputFlags(occludeApp, occlude.output, namesOf<Scene3dField>(kScene3dFields));
    addFile(occludeApp, "--depth", occlude.output.depth, "Write the depth map as a PNG");
    addPictureFlags(occludeApp, occlude.output);
    addValue(addCommand(app, "materials", "List the materials", materials, chosen), "SCENE", "",
             "List those of a scene, or of a material file, too",
             [&materials](const std::string& text) { materials.scene = text; });
    addCommand(app, "scenes", "List the built-in scenes", scenes, chosen);
    addValue(addCommand(app, "info", "Show the version and limits, or check a file", info, chosen),
             "FILE", "", "A save or a store to describe and verify",
             [&info](const std::string& text) { info.file = text; });
    addFiles(
        addCommand(app, "backup", "Copy a store, even while a game has it open", backup, chosen),
        backup);
    // Set last, or every subcommand would inherit it.
    app.footer(footerWith(std::string(kRunExamples) + kOccludeExamples));
    runApp.footer(footerWith(kRunExamples));
    occludeApp.footer(footerWith(kOccludeExamples));

    try {
        app.parse(argc, argv);
        checkOutputs(run.output, run.scene);
        checkOutputs(replay.output, replay.scene, false);
        checkOutputs(occlude.output, occlude.scene);
    } catch (const CLI::CallForHelp&) {
        return Command{Text{app.help()}};
    } catch (const CLI::CallForVersion& answer) {
        return Command{Text{fmt::format("{}\n", answer.what())}};
    } catch (const CLI::ExtrasError&) {
        // CLI11's own message lists every unexpected argument, backwards.
        return Error{fmt::format("'{}' was not expected", app.remaining(true).at(0))};
    } catch (const CLI::ParseError& error) {
        return Error{error.what()};
    }
    if (!chosen)
        return Error{"expected a command: run, replay, occlude, materials, scenes, info or backup"};
    return *std::move(chosen);
}

}  // namespace scree::cli
