#include "input/values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <locale>
#include <optional>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "input/file_system.hpp"
#include "input/text_faults.hpp"

namespace scree {
namespace {

using Kind = Value::Kind;

std::string describe(const Value& value) {
    switch (value.kind) {
        case Kind::Flag:
            return fmt::to_string(value.flag);
        case Kind::Integer:
            return fmt::to_string(value.integer);
        case Kind::Real:
            return fmt::to_string(value.real);
        case Kind::Text:
            return "the text " + inQuotes(value.text);
        case Kind::Date:
            return "a date or a time";
        case Kind::List:
            return fmt::format("a list of {}", value.items.size());
        case Kind::Table:
            break;
    }
    return "a table";
}

[[noreturn]] void failAsUnknown(const Value& entry, const Value& table,
                                const std::vector<std::string>& keys) {
    const bool isSection = table.key.empty() && !oneOrMany(&entry).empty() &&
                           oneOrMany(&entry).front().kind == Kind::Table;
    const std::string owner = table.key.empty() ? "" : " in " + inQuotes(table.key);
    std::string hint = didYouMean(entry.key, keys);
    if (hint.empty()) hint = fmt::format("; expected one of: {}", fmt::join(keys, ", "));
    fail(entry.where, fmt::format("unknown {} {}{}{}", isSection ? "table" : "key",
                                  inQuotes(entry.key), owner, hint));
}

/// The number that a text spells, if it does. Scripts and spreadsheets often quote them.
std::optional<Value> unquoted(const Value& value) {
    if (value.kind != Kind::Text || value.text.empty()) return std::nullopt;
    // Not every standard library has std::from_chars for doubles.
    const auto spells = [&](auto& number) {
        std::istringstream text(value.text);
        text.imbue(std::locale::classic());
        return text >> std::noskipws >> number && text.eof();
    };
    Value number{value.where, value.key, Kind::Real};
    if (!spells(number.real)) return std::nullopt;
    if (std::int64_t whole = 0; spells(whole)) {
        number.kind = Kind::Integer;
        number.integer = whole;
    }
    return number;
}

}  // namespace

void failAsNot(const Value& value, std::string_view expected) {
    fail(value.where,
         fmt::format("{} must be {}, not {}", inQuotes(value.key), expected, describe(value)));
}

bool isFalse(const Value& value) {
    return value.kind == Kind::Flag && !value.flag;
}

bool asFlag(const Value& value) {
    if (value.kind != Kind::Flag) failAsNot(value, "true or false");
    return value.flag;
}

const std::string& asText(const Value& value) {
    if (value.kind != Kind::Text) failAsNot(value, "text in quotes");
    return value.text;
}

double asNumber(const Value& value) {
    if (const std::optional<Value> number = unquoted(value)) return asNumber(*number);
    if (value.kind == Kind::Text && value.text.find(',') != std::string::npos)
        failAsNot(value, fmt::format("a number ({})", kDecimalPointHint));
    if (value.kind != Kind::Integer && value.kind != Kind::Real) failAsNot(value, "a number");
    if (!std::isfinite(value.real)) failAsNot(value, "a finite number");
    return value.real;
}

double asNumber(const Value& value, double least, double most) {
    const double number = asNumber(value);
    if (number < least || number > most)
        failAsNot(value, fmt::format("from {} to {}", least, most));
    return number;
}

std::int64_t asInteger(const Value& value, std::int64_t least, std::int64_t most) {
    if (const std::optional<Value> plain = unquoted(value)) return asInteger(*plain, least, most);
    const double number = asNumber(value);
    if (number != std::floor(number)) failAsNot(value, "a whole number");
    const bool isInteger = value.kind == Kind::Integer;
    if (isInteger || std::abs(number) < 0x1p63) {
        const std::int64_t whole = isInteger ? value.integer : static_cast<std::int64_t>(number);
        if (whole >= least && whole <= most) return whole;
    }
    failAsNot(value, fmt::format("from {} to {}", least, most));
}

int asInt(const Value& value, int least, int most) {
    return static_cast<int>(asInteger(value, least, most));
}

std::uint64_t asCount(const Value& value) {
    if (asNumber(value) < 0) failAsNot(value, "0 or more");
    return asInteger(value, 0, std::numeric_limits<std::int64_t>::max());
}

std::filesystem::path asFile(const Value& value, const std::filesystem::path& folder,
                             std::string_view what) {
    if (asText(value).empty()) failAsNot(value, fmt::format("the name of {}", what));
    std::filesystem::path file = locateFile(folder, value.text);
    std::error_code unknown;
    if (value.text.find_first_of("\b\t\n\f\r") != std::string::npos && !exists(file, unknown)) {
        fail(value.where,
             fmt::format("there is no file {}: {}", inQuotes(value.text), kBackslashHint));
    }
    return file;
}

Color parseColor(std::string_view text, std::uint8_t alpha, const Location& where) {
    const std::size_t length = text.size();
    const char* const end = text.data() + length;
    std::uint32_t bits = 0;
    if ((length != 4 && length != 7 && length != 9) || text[0] != '#' ||
        std::from_chars(text.data() + 1, end, bits, 16).ptr != end) {
        fail(where, inQuotes(text) + " is not a colour; write #rgb, #rrggbb or #rrggbbaa");
    }
    if (length == 4) bits = ((bits & 0xf00) << 8 | (bits & 0xf0) << 4 | (bits & 0xf)) * 0x11;
    if (length != 9) bits = bits << 8 | alpha;
    const auto channel = [bits](int shift) { return static_cast<std::uint8_t>(bits >> shift); };
    return {channel(24), channel(16), channel(8), channel(0)};
}

std::span<const Value> asTuple(const Value& value, std::size_t count, std::string_view form) {
    // [1,5, 2] is a list of three.
    if (value.kind == Kind::List && value.items.size() > count &&
        value.items.front().kind == Kind::Integer) {
        failAsNot(value, fmt::format("{} ({})", form, kDecimalPointHint));
    }
    if (value.kind != Kind::List || value.items.size() != count) failAsNot(value, form);
    return value.items;
}

std::span<const Value> oneOrMany(const Value* value) {
    if (value == nullptr) return {};
    if (value->kind == Kind::List) return value->items;
    return {value, 1};
}

std::span<const Value> asTable(const Value& value) {
    if (value.kind != Kind::Table) failAsNot(value, "a table");
    return value.items;
}

const Value* findKey(const Value& table, std::string_view key) {
    for (const Value& entry : asTable(table)) {
        if (entry.key.size() == key.size() && foldCase(entry.key) == key) return &entry;
    }
    return nullptr;
}

const Value& requireKey(const Value& table, std::string_view key) {
    const Value* entry = findKey(table, key);
    if (entry == nullptr) fail(table.where, fmt::format("{} needs '{}'", inQuotes(table.key), key));
    return *entry;
}

void allowKeys(const Value& table, const std::vector<std::string>& keys) {
    for (const Value& entry : asTable(table)) {
        if (std::find(keys.begin(), keys.end(), foldCase(entry.key)) == keys.end()) {
            failAsUnknown(entry, table, keys);
        }
    }
}

}  // namespace scree
