// Matching and quoting the names that people type.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace scree {

/// The length of the UTF-8 character that `bytes` begins with, or 0 if it begins with none.
std::size_t utf8Length(std::string_view bytes);
bool isUtf8(std::string_view bytes);

/// Lowers ASCII letters, and the capitals of Latin-1, Greek and Cyrillic in UTF-8.
std::string foldCase(std::string_view text);

/// Writes each control character as "\x0a" or the like, so that a message stays one line.
std::string escapeControls(std::string_view text);
/// What a person typed, escaped, in quotes, and cut short if it is long.
std::string inQuotes(std::string_view typed);

/// "; did you mean 'sand'?" for the nearest of `names`, or nothing if none is near.
std::string didYouMean(std::string_view typed, std::span<const std::string> names);

}  // namespace scree
