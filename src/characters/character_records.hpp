// A character as bytes (docs/characters.md).
#pragma once

#include "base/bytes.hpp"
#include "characters/character.hpp"
#include "grid/grid.hpp"

namespace scree {

void writeCharacter(const Character& character, ByteWriter& out);
/// Throws MalformedData.
Character readCharacter(ByteReader& in, const Grid& grid);

}  // namespace scree
