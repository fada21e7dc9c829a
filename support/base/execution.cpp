#include "base/execution.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/isas.hpp"
#include "base/text.hpp"

namespace scree {

std::vector<std::int64_t> runnableTargets() {
    // Asking the CPU is slow in a virtual machine.
    static const std::int64_t kSupported = hwy::SupportedTargets();
    std::vector<std::int64_t> targets;
    for (const std::int64_t target : kVectorTargets) {
        if ((target & HWY_TARGETS & kSupported) != 0) targets.push_back(target);
    }
    return targets;
}

std::vector<std::string> supportedIsas() {
    std::vector<std::string> names;
    for (const std::int64_t target : runnableTargets()) {
        names.push_back(target == SCREE_NEON ? "neon" : foldCase(hwy::TargetName(target)));
    }
    names.emplace_back("scalar");
    return names;
}

Result<std::size_t> chooseIsa(const Execution& execution) {
    if (execution.threads < 0 || execution.threads > kMaxThreads) {
        return Error{
            fmt::format("threads is {}, but must be from 0 to {}", execution.threads, kMaxThreads)};
    }
    if (execution.isa.empty()) return std::size_t{0};
    const std::vector<std::string> names = supportedIsas();
    const auto found = std::ranges::find(names, foldCase(execution.isa));
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    return Error{fmt::format("this CPU has no instruction set {}; it has {}",
                             inQuotes(execution.isa), fmt::join(names, ", "))};
}

}  // namespace scree
