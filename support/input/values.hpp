// Reads a document's values as what they should be. Each function throws an error that names the
// value's line and key if it is something else. Keys match in any letter case.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <scree/types.hpp>

#include "input/document.hpp"

namespace scree {

/// Throws "'key' must be `expected`, not ...".
[[noreturn]] void failAsNot(const Value& value, std::string_view expected);

bool isFalse(const Value& value);
bool asFlag(const Value& value);
const std::string& asText(const Value& value);
/// Never NaN or infinite.
double asNumber(const Value& value);
double asNumber(const Value& value, double least, double most);
/// Accepts 20.0 for 20.
std::int64_t asInteger(const Value& value, std::int64_t least, std::int64_t most);
int asInt(const Value& value, int least, int most);
/// A tick, a seed or a number of cells: any whole number from 0 up.
std::uint64_t asCount(const Value& value);

/// The file that a text names, as by locateFile(). `what` is for the error, as in "a PNG file".
std::filesystem::path asFile(const Value& value, const std::filesystem::path& folder,
                             std::string_view what);

/// "#rgb", "#rrggbb" or "#rrggbbaa". The first two get the alpha given here.
Color parseColor(std::string_view text, std::uint8_t alpha, const Location& where);

/// A list of exactly `count` items. `form` shows them in the error, as in "[x, y]".
std::span<const Value> asTuple(const Value& value, std::size_t count, std::string_view form);
/// The items of a list. Any other value is a list of one, and a missing value a list of none.
std::span<const Value> oneOrMany(const Value* value);
std::span<const Value> asTable(const Value& value);

/// Returns null if the table lacks `key`, which must be in lower case.
const Value* findKey(const Value& table, std::string_view key);
const Value& requireKey(const Value& table, std::string_view key);
/// Refuses a key that is not in `keys`, and suggests the nearest that is.
void allowKeys(const Value& table, const std::vector<std::string>& keys);

}  // namespace scree
