// Matching and quoting the names that people type.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace scree {

/// Returns the longest prefix that is valid UTF-8.
std::string_view validUtf8Start(std::string_view bytes);
inline bool isUtf8(std::string_view bytes) {
    return validUtf8Start(bytes).size() == bytes.size();
}

// These three count each byte of invalid UTF-8 as one character.
std::string_view firstCharacter(std::string_view text);
std::size_t countCharacters(std::string_view text);
/// As many whole characters from the start of `text` as fit in `most` bytes.
std::string_view cutToBytes(std::string_view text, std::size_t most);

/// Converts the letters of every alphabet to lower case. No other letter becomes an ASCII one, so
/// that "ſame" does not turn into a reserved word. Invalid UTF-8 stays as it is.
std::string foldCase(std::string_view text);

/// Writes each control character as "\x0a" or the like, so that a message stays one line.
std::string escapeControls(std::string_view text);
/// What a person typed, escaped, in quotes, and cut short if it is long.
std::string inQuotes(std::string_view typed);

/// "; did you mean 'sand'?" for the nearest of `names`, or nothing if none is near.
std::string didYouMean(std::string_view typed, std::span<const std::string> names);

}  // namespace scree
