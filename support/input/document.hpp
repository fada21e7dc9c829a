// A TOML file as a tree that keeps the file's order and lines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "input/input_error.hpp"
#include "input/text_limits.hpp"

namespace scree {

struct Value {
    enum class Kind : std::uint8_t { Flag, Integer, Real, Text, Date, List, Table };

    Location where;
    std::string key;  ///< As typed. The items of a list carry the list's key.
    Kind kind = Kind::Table;

    bool flag = false;
    std::int64_t integer = 0;
    double real = 0;  ///< Also set for an integer.
    std::string text;
    std::vector<Value> items;  ///< Of a list or a table.
};

/// Parses TOML, which is UTF-8, and returns its top-level table. Two keys of a table must differ in
/// more than letter case.
Value parseDocument(std::string_view bytes, std::string_view name,
                    std::size_t maxValues = kMaxValues);
/// Parses TOML that Scree wrote, in which keys that differ only in letter case are different keys.
Value parseWrittenDocument(std::string_view bytes, std::string_view name, std::size_t maxValues);

}  // namespace scree
