// How much TOML the readers accept. docs/scenes.md states each of these.
#pragma once

#include <cstddef>
#include <string_view>

#include "input/input_error.hpp"

namespace scree {

inline constexpr std::size_t kMaxTextBytes = std::size_t{16} << 20;
/// Of brackets, and of the parts of a dotted key. The TOML parser recurses on both.
inline constexpr int kMaxNesting = 16;
/// In one text file. A parsed value takes a hundred times the memory of its shortest spelling.
inline constexpr std::size_t kMaxValues = std::size_t{1} << 19;

/// Fails at the line where TOML text passes kMaxNesting or `maxValues`. It runs before the parser,
/// which would by then have used up the stack or the memory.
void holdToLimits(std::string_view text, const Location& file, std::size_t maxValues);

}  // namespace scree
