// libFuzzer's entry points. It passes over arguments that begin with two dashes, which are ours:
//   scree_fuzz --target=NAME [--seed-into=FOLDER] [libFuzzer's flags, folders and files]
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "fuzz/mutation.hpp"

namespace scree::fuzz {
namespace {

Target chosen;

std::string_view option(std::span<char*> arguments, std::string_view start) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(start)) return argument.substr(start.size());
    }
    return {};
}

void start(std::span<char*> arguments) {
    for (const Target& target : allTargets()) {
        if (target.name == option(arguments, "--target=")) chosen = target;
    }
    if (chosen.run == nullptr) {
        std::cerr << "name one of these targets:";
        for (const Target& target : allTargets()) std::cerr << ' ' << target.name;
        std::cerr << '\n';
        std::exit(2);
    }
    const std::filesystem::path folder = option(arguments, "--seed-into=");
    if (folder.empty()) return;
    std::filesystem::create_directories(folder);
    int number = 0;
    for (const std::string& seed : chosen.seeds())
        std::ofstream(folder / ("seed-" + std::to_string(++number)), std::ios::binary) << seed;
}

std::string_view viewOf(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage)
extern "C" {

int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    start({*arguments, static_cast<std::size_t>(*count)});
    return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen.run(viewOf(data, size));
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                    unsigned seed) {
    Rolls rolls(seed);
    return mutate(chosen.form, std::string(viewOf(data, size)), rolls)
        .copy(reinterpret_cast<char*>(data), room);
}

std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* data, std::size_t size,
                                      const std::uint8_t* other, std::size_t otherSize,
                                      std::uint8_t* out, std::size_t room, unsigned seed) {
    Rolls rolls(seed);
    return cross(chosen.form, std::string(viewOf(data, size)), viewOf(other, otherSize), rolls)
        .copy(reinterpret_cast<char*>(out), room);
}
}
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)

}  // namespace scree::fuzz
