// Finds what is wrong with a set of materials, precisely enough to name a line of its file.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include <scree/materials.hpp>

namespace scree {

struct MaterialFault {
    bool inReaction = false;
    std::size_t index = 0;  ///< Into the set's materials or reactions.
    std::string key;        ///< As a file spells it, such as "burn.into"; empty for the whole.
    std::string message;    ///< Complete: it names the material and the key.
};

std::optional<MaterialFault> findFault(const MaterialSet& set);

}  // namespace scree
