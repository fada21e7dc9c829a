#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/material_file.hpp"
#include "materials/fields.hpp"

namespace scree {
namespace {

std::string spell(bool flag) {
    return fmt::to_string(flag);
}

/// The shortest spelling that reads back as the same number.
std::string spell(double number) {
    return fmt::to_string(number);
}

std::string spell(const std::string& text) {
    std::string spelt = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < 0x20 || byte == 0x7f || letter == '"' || letter == '\\') {
            spelt += fmt::format("\\u{:04x}", byte);
        } else {
            spelt += letter;
        }
    }
    return spelt + '"';
}

template <class Enum>
requires std::is_enum_v<Enum> std::string spell(Enum choice) {
    return fmt::format("\"{}\"", namesOf(choice)[static_cast<std::size_t>(choice)]);
}

std::string spell(Color color) {
    return fmt::format("\"#{:02x}{:02x}{:02x}{:02x}\"", color.r, color.g, color.b, color.a);
}

std::string spell(const std::vector<std::string>& names) {
    std::string list;
    for (const std::string& name : names) list += (list.empty() ? "" : ", ") + spell(name);
    return "[" + list + "]";
}

std::string spell(const std::optional<double>& number) {
    return number ? spell(*number) : "";
}

template <class Owner, class Fields>
std::string spellFields(const Owner& owner, const Fields& fields, std::string_view separator);

// Each spellField() returns nothing for a field that is unset.

template <class Owner, class T>
std::string spellField(const Owner& owner, const Field<Owner, T>& field) {
    return spell(owner.*field.member);
}

template <class Owner>
std::string spellField(const Owner& owner, const PairField<Owner>& field) {
    return fmt::format("[{}, {}]", spell(owner.*field.first), spell(owner.*field.second));
}

template <class Owner, class T, class Fields>
std::string spellField(const Owner& owner, const TableField<Owner, T, Fields>& field) {
    const std::optional<T>& table = owner.*field.member;
    return table ? "{ " + spellFields(*table, field.fields, ", ") + " }" : "";
}

/// Spells defaults too, so that the text keeps its meaning when a default changes.
template <class Owner, class Fields>
std::string spellFields(const Owner& owner, const Fields& fields, std::string_view separator) {
    std::vector<std::string> entries;
    forEachField(fields, [&](const auto& field) {
        const std::string value = spellField(owner, field);
        if (!value.empty()) entries.push_back(fmt::format("{} = {}", field.key, value));
    });
    return fmt::to_string(fmt::join(entries, separator));
}

}  // namespace

std::string writeMaterials(const MaterialSet& set) {
    std::string text;
    for (const MaterialDef& material : set.materials) {
        text += fmt::format("[materials.{}]\n{}\n\n", spell(material.name),
                            spellFields(material, kMaterialFields, "\n"));
    }
    for (const ReactionDef& reaction : set.reactions)
        text += fmt::format("[[reaction]]\n{}\n\n", spellFields(reaction, kReactionFields, "\n"));
    return text;
}

}  // namespace scree
