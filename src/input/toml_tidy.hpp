// A pass over TOML text before the parser sees it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "input/input_error.hpp"

namespace scree {

/// Refuses text that is nested too deeply or has too many values, and respells as strict TOML what
/// has only one possible meaning: `True`, unquoted keys with accents, no-break spaces, and single
/// backslashes in the path of a picture or a material file. Every line keeps its number.
std::string tidyToml(std::string_view text, const Location& file, std::size_t maxValues);

}  // namespace scree
