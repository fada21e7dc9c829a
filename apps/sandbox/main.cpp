#include <cstdio>
#include <exception>
#include <new>
#include <vector>

#include "common/process.hpp"
#include "sandbox/play/options.hpp"
#include "sandbox/ui/app.hpp"

namespace scree::sandbox {
namespace {

constexpr int kFailure = 1;
constexpr int kWrongUsage = 2;

/// Allocates nothing, as it also reports a lack of memory.
int fail(const char* message) {
    std::fprintf(stderr, "scree-sandbox: %s\n", message);
    return kFailure;
}

int execute(const std::vector<std::string_view>& arguments) {
    const Result<Options> options = parseOptions(arguments);
    if (!options) {
        fail((options.error().message + " (see scree-sandbox --help)").c_str());
        return kWrongUsage;
    }
    if (!options->answer.empty()) {
        std::fputs(options->answer.c_str(), stdout);
        return 0;
    }
    process::shareOneHeap();
    const Status played = play(*options);
    return played ? 0 : fail(played.error().message.c_str());
}

}  // namespace
}  // namespace scree::sandbox

int main(int argc, char** argv) {
    scree::process::prepareStandardStreams();
    try {
        return scree::sandbox::execute({argv + 1, argv + argc});
    } catch (const std::bad_alloc&) {
        return scree::sandbox::fail("out of memory");
    } catch (const std::exception& error) {
        return scree::sandbox::fail(error.what());
    }
}
