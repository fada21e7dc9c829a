// Says how to mend text that a parser has refused. Nothing here changes the text.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "input/input_error.hpp"

namespace scree {

inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
inline constexpr std::string_view kNotUtf8 = "this is not UTF-8 text; save it as UTF-8";
inline constexpr std::string_view kDecimalPointHint = "a decimal takes a point, as in 0.5";
inline constexpr std::string_view kBackslashHint =
    "a backslash in \"...\" begins an escape; write the path with /, or in '...'";

/// Fails at the line of the first byte that is zero, as in UTF-16, or is no part of UTF-8.
void requireUtf8(std::string_view bytes, const Location& file);

/// Where the TOML parser stopped, and why. Both numbers count from 1, and the column in characters.
struct SyntaxFault {
    std::size_t line = 0;
    std::size_t column = 0;
    std::string_view description;
};

/// Returns the cause and its fix if the fault is a common mistake, and otherwise the parser's own
/// words. `text` must be UTF-8.
std::string explainToml(std::string_view text, const SyntaxFault& fault);

}  // namespace scree
