// What must be true of a world's structures between any two ticks.
#pragma once

#include <map>
#include <string>

#include <scree/world.hpp>

namespace scree::test {

/// It remembers which chunks it has found sound, so that it reads only those that have changed.
class Validator {
public:
    /// Describes the first thing that is wrong with the grid, sleep or stamps. It is empty if all
    /// is well.
    std::string findFault(const World& world);

private:
    std::map<std::pair<int, int>, std::uint64_t> soundRevisions_;
};

}  // namespace scree::test
