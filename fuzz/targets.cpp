#include "fuzz/targets.hpp"

#include <array>

namespace scree::fuzz {

std::span<const Target> allTargets() {
    static const std::array kAll{
        callsTarget(),   masksTarget(), materialsTarget(), modelsTarget(), picturesTarget(),
        replaysTarget(), savesTarget(), scenesTarget(),    stagesTarget(), storesTarget()};
    return kAll;
}

}  // namespace scree::fuzz
