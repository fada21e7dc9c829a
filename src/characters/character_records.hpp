// A character as a record (docs/characters.md).
#pragma once

#include "base/archive.hpp"
#include "characters/character.hpp"
#include "grid/grid.hpp"

namespace scree {

void transfer(Archive& archive, Character& character, const Grid& grid);

}  // namespace scree
