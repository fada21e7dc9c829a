#include <cstdio>
#include <exception>
#include <new>
#include <variant>

#include "cli/arguments.hpp"
#include "cli/backup.hpp"
#include "cli/console.hpp"
#include "cli/file_info.hpp"
#include "cli/listings.hpp"
#include "cli/occlude.hpp"
#include "cli/run.hpp"
#include "common/process.hpp"

namespace scree::cli {
namespace {

constexpr int kFailure = 1;
constexpr int kWrongUsage = 2;

struct Execute {
    Status operator()(const Text& answer) const { return print(answer.text); }
    Status operator()(const RunOptions& options) const { return run(options); }
    Status operator()(const ReplayOptions& options) const { return replay(options); }
    Status operator()(const OccludeOptions& options) const { return occlude(options); }
    Status operator()(const InfoOptions& options) const {
        return options.file ? showFileInfo(*options.file, options.json) : showInfo(options);
    }
    Status operator()(const BackupOptions& options) const { return backUp(options); }
    Status operator()(const MaterialsOptions& options) const { return listMaterials(options); }
    Status operator()(const ScenesOptions& options) const { return listScenes(options); }
};

/// Allocates nothing, as it also reports a lack of memory.
int fail(const char* message) {
    std::fprintf(stderr, "scree: %s\n", message);
    return kFailure;
}

int execute(int argc, const char* const* argv) {
    const Result<Command> command = parseArguments(argc, argv);
    if (!command) {
        fail((command.error().message + " (see scree --help)").c_str());
        return kWrongUsage;
    }
    const Status done = std::visit(Execute{}, *command);
    return done ? 0 : fail(done.error().message.c_str());
}

}  // namespace
}  // namespace scree::cli

int main(int argc, char** argv) {
    scree::process::prepareStandardStreams();
    try {
        return scree::cli::execute(argc, argv);
    } catch (const std::bad_alloc&) {
        return scree::cli::fail("out of memory");
    } catch (const std::exception& error) {
        return scree::cli::fail(error.what());
    }
}
