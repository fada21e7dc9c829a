// What is fuzzed (docs/fuzzing.md). The targets are plain functions, so that the tests run them
// too.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scree::fuzz {

/// How a target's inputs are laid out, and so how they are best changed.
enum class Form : std::uint8_t { Bytes, Text, Sections };

using Inputs = std::vector<std::string>;

struct Target {
    std::string_view name;
    Form form = Form::Bytes;
    /// Returns whether Scree took the input. Throws if it broke a promise.
    bool (*run)(std::string_view input) = nullptr;
    /// Inputs to start from, all of which Scree takes.
    Inputs (*seeds)() = nullptr;
};

Target callsTarget();
Target masksTarget();
Target materialsTarget();
Target modelsTarget();
Target picturesTarget();
Target replaysTarget();
Target savesTarget();
Target scenesTarget();
Target stagesTarget();
Target storesTarget();

std::span<const Target> allTargets();

}  // namespace scree::fuzz
