#include "input/document.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "base/text.hpp"
#include "input/text_faults.hpp"

namespace scree {
namespace {

using Kind = Value::Kind;

Location locate(const Location& file, const toml::source_region& region) {
    return {file.file, static_cast<int>(region.begin.line)};
}

Value convert(const toml::node& node, std::string_view key, Location where);

/// The parser sorts a table by key, but the order of materials gives their ids.
std::vector<Value> convertEntries(const toml::table& table, const Location& file) {
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    entries.reserve(table.size());
    for (const auto& [key, node] : table) entries.emplace_back(&key, &node);
    std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
        return a.first->source().begin < b.first->source().begin;
    });
    std::vector<Value> items;
    items.reserve(entries.size());
    for (const auto& [key, node] : entries) {
        items.push_back(convert(*node, key->str(), locate(file, key->source())));
    }
    return items;
}

Value convert(const toml::node& node, std::string_view key, Location where) {
    Value value{.where = std::move(where), .key = std::string(key), .kind = Kind::Date};
    if (const auto* flag = node.as_boolean()) {
        value.kind = Kind::Flag;
        value.flag = flag->get();
    } else if (const auto* integer = node.as_integer()) {
        value.kind = Kind::Integer;
        value.integer = integer->get();
        value.real = static_cast<double>(value.integer);
    } else if (const auto* real = node.as_floating_point()) {
        value.kind = Kind::Real;
        value.real = real->get();
    } else if (const auto* text = node.as_string()) {
        value.kind = Kind::Text;
        value.text = text->get();
    } else if (const auto* list = node.as_array()) {
        value.kind = Kind::List;
        value.items.reserve(list->size());
        for (const toml::node& item : *list) {
            value.items.push_back(convert(item, key, locate(value.where, item.source())));
        }
    } else if (const auto* table = node.as_table()) {
        value.kind = Kind::Table;
        value.items = convertEntries(*table, value.where);
    }
    return value;
}

/// Makes one list of [[place]] and [[Place]], and one table of [materials.a] and [Materials.b].
void joinSpellings(Value& root) {
    std::vector<Value> sections;
    std::unordered_map<std::string, std::size_t> indices;
    for (Value& section : root.items) {
        const auto [index, isNew] = indices.emplace(foldCase(section.key), sections.size());
        if (isNew || section.items.empty() || sections[index->second].kind != section.kind) {
            sections.push_back(std::move(section));
            continue;
        }
        std::vector<Value>& items = sections[index->second].items;
        std::move(section.items.begin(), section.items.end(), std::back_inserter(items));
        std::stable_sort(items.begin(), items.end(), [](const Value& a, const Value& b) {
            return a.where.line < b.where.line;
        });
    }
    root.items = std::move(sections);
}

void refuseRepeatedKeys(const Value& value) {
    std::unordered_map<std::string, const Value*> seen;
    for (const Value& item : value.items) {
        refuseRepeatedKeys(item);
        if (value.kind != Kind::Table) continue;
        const auto [earlier, isNew] = seen.emplace(foldCase(item.key), &item);
        if (isNew) continue;
        fail(item.where,
             fmt::format("{} repeats {} of line {}; letter case does not count", inQuotes(item.key),
                         inQuotes(earlier->second->key), earlier->second->where.line));
    }
}

toml::table parseToml(std::string_view text, const Location& file) {
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        requireUtf8(text, file);
        const toml::source_position at = error.source().begin;
        fail(locate(file, error.source()),
             explainToml(text, {at.line, at.column, error.description()}));
    }
}

}  // namespace

Value parseWrittenDocument(std::string_view bytes, std::string_view name, std::size_t maxValues) {
    const Location file = Location::wholeFile(name);
    holdToLimits(bytes, file, maxValues);
    return convert(parseToml(bytes, file), "", file);
}

Value parseDocument(std::string_view bytes, std::string_view name, std::size_t maxValues) {
    Value root = parseWrittenDocument(bytes, name, maxValues);
    joinSpellings(root);
    refuseRepeatedKeys(root);
    return root;
}

}  // namespace scree
