#include "io/material_table.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "input/values.hpp"
#include "materials/fields.hpp"

namespace scree {
namespace {

void read(const Value& value, bool& flag) {
    flag = asFlag(value);
}

void read(const Value& value, double& number) {
    number = asNumber(value);
}

void read(const Value& value, std::optional<double>& number) {
    number = isFalse(value) ? std::nullopt : std::optional(asNumber(value));
}

void read(const Value& value, std::string& text) {
    text = asText(value);
}

void read(const Value& value, std::vector<std::string>& names) {
    names.clear();
    for (const Value& item : oneOrMany(&value)) names.push_back(asText(item));
}

void read(const Value& value, Color& color) {
    color = parseColor(asText(value), color.a, value.where);
}

template <class Enum>
requires std::is_enum_v<Enum>
void read(const Value& value, Enum& choice) {
    const std::vector<std::string> names(namesOf(choice).begin(), namesOf(choice).end());
    const auto found = std::find(names.begin(), names.end(), foldCase(asText(value)));
    if (found == names.end()) {
        fail(value.where, fmt::format("'{}' must be one of {}, not {}{}", foldCase(value.key),
                                      fmt::join(names, ", "), inQuotes(value.text),
                                      didYouMean(value.text, names)));
    }
    choice = static_cast<Enum>(found - names.begin());
}

template <class Fields>
std::vector<std::string> keysOf(const Fields& fields, std::vector<std::string> keys = {}) {
    forEachField(fields, [&](const auto& field) { keys.emplace_back(field.key); });
    return keys;
}

template <class Fields>
void requireKeys(const Value& table, const Fields& fields) {
    forEachField(fields, [&](const auto& field) {
        if (field.rule.required) requireKey(table, field.key);
    });
}

template <class Owner, class Fields>
void readFields(const Value& table, Owner& owner, const Fields& fields);

template <class Owner, class T>
void readField(const Value& value, Owner& owner, const Field<Owner, T>& field) {
    read(value, owner.*field.member);
}

template <class Owner>
void readField(const Value& value, Owner& owner, const PairField<Owner>& field) {
    const std::span<const Value> names = asTuple(value, 2, "a list of two names");
    read(names[0], owner.*field.first);
    read(names[1], owner.*field.second);
}

template <class Owner, class T, class Fields>
void readField(const Value& value, Owner& owner, const TableField<Owner, T, Fields>& field) {
    std::optional<T>& table = owner.*field.member;
    if (isFalse(value)) {
        table.reset();
        return;
    }
    if (value.kind != Value::Kind::Table) failAsNot(value, "a table in { }, or false");
    allowKeys(value, keysOf(field.fields));
    if (!table) {
        requireKeys(value, field.fields);
        table = T{};
    }
    readFields(value, *table, field.fields);
}

template <class Owner, class Fields>
void readFields(const Value& table, Owner& owner, const Fields& fields) {
    forEachField(fields, [&](const auto& field) {
        if (const Value* value = findKey(table, field.key)) readField(*value, owner, field);
    });
}

}  // namespace

void readMaterialKeys(const Value& table, MaterialDef& material) {
    allowKeys(table, keysOf(kMaterialFields, {"inherits"}));
    readFields(table, material, kMaterialFields);
}

ReactionDef readReaction(const Value& table) {
    allowKeys(table, keysOf(kReactionFields));
    requireKeys(table, kReactionFields);
    ReactionDef reaction;
    readFields(table, reaction, kReactionFields);
    return reaction;
}

}  // namespace scree
