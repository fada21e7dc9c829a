#include "io/material_reader.hpp"

#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "input/values.hpp"
#include "io/material_table.hpp"
#include "materials/check.hpp"

namespace scree {
namespace {

/// The line of a key such as "burn.into", or of as much of it as the table spells out.
const Location& locateKey(const Value& table, std::string_view key) {
    const std::size_t dot = key.find('.');
    const Value* entry = findKey(table, key.substr(0, dot));
    if (entry == nullptr) return table.where;
    if (dot == std::string_view::npos || entry->kind != Value::Kind::Table) return entry->where;
    return locateKey(*entry, key.substr(dot + 1));
}

/// Why a material cannot inherit from `parent`, which its file has yet to define.
std::string explainLateParent(const Value& child, const Value& parent) {
    if (&child == &parent) return inQuotes(child.key) + " cannot inherit from itself";
    const Value* grandparent = findKey(parent, "inherits");
    if (grandparent != nullptr && foldCase(grandparent->text) == foldCase(child.key)) {
        return fmt::format("{} and {} inherit from each other", inQuotes(child.key),
                           inQuotes(parent.key));
    }
    return fmt::format("{} inherits {}, which comes later, on line {}; a parent must come first",
                       inQuotes(child.key), inQuotes(parent.key), parent.where.line);
}

}  // namespace

Value parseMaterialFile(std::string_view bytes, std::string_view name) {
    if (bytes.empty()) fail(Location::wholeFile(name), "is empty");
    return parseDocument(bytes, name);
}

MaterialReader::MaterialReader(MaterialSet base, Location file)
    : set_(std::move(base)),
      file_(std::move(file)),
      materialTables_(set_.materials.size()),
      reactionTables_(set_.reactions.size()),
      idleKeys_(set_.materials.size()) {
    for (std::size_t i = 0; i < set_.materials.size(); ++i) noteName(i);
}

void MaterialReader::noteName(std::size_t index) {
    byExactName_.emplace(set_.materials[index].name, index);
    byFoldedName_.emplace(foldCase(set_.materials[index].name), index);
}

std::optional<std::size_t> MaterialReader::find(const std::string& name) const {
    if (const auto exact = byExactName_.find(name); exact != byExactName_.end())
        return exact->second;
    const auto folded = byFoldedName_.find(foldCase(name));
    return folded != byFoldedName_.end() ? std::optional(folded->second) : std::nullopt;
}

void MaterialReader::addWrittenFile(Value document) {
    mergesTables_ = false;
    addFile(std::move(document));
    mergesTables_ = true;
}

void MaterialReader::addFile(Value document) {
    allowKeys(document, {"materials", "reaction"});
    addTables(documents_.emplace_back(std::move(document)));
}

void MaterialReader::addTables(const Value& document) {
    if (const Value* materials = findKey(document, "materials")) {
        if (materials->kind != Value::Kind::Table)
            failAsNot(*materials, "written as [materials.NAME]");
        for (const Value& table : materials->items) addMaterial(table, *materials);
    }
    addReactions(document);
}

MaterialSet MaterialReader::finish(Warnings& warnings) && {
    if (const std::optional<MaterialFault> fault = findFault(set_)) {
        const auto& tables = fault->inReaction ? reactionTables_ : materialTables_;
        const Value* table = fault->index < tables.size() ? tables[fault->index] : nullptr;
        fail(table != nullptr ? locateKey(*table, fault->key) : file_, fault->message);
    }
    idleKeys_.report(set_, warnings);
    for (std::size_t i = 0; i < reactionTables_.size(); ++i) {
        if (const Value* table = reactionTables_[i])
            warnOfIdleKeys(*table, set_.reactions[i], warnings);
    }
    return std::move(set_);
}

void MaterialReader::addMaterial(const Value& table, const Value& siblings) {
    if (table.kind != Value::Kind::Table) failAsNot(table, "under a [materials.NAME] heading");
    const std::optional<std::size_t> existing = mergesTables_ ? find(table.key) : std::nullopt;
    const bool isNew = !existing;
    const Value* inherits = findKey(table, "inherits");

    std::optional<std::size_t> parent = existing;
    if (inherits != nullptr) parent = findParent(*inherits, table, siblings);
    MaterialDef material = parent ? set_.materials[*parent] : MaterialDef{};
    material.name = isNew ? table.key : set_.materials[*existing].name;
    readMaterialKeys(table, material);
    idleKeys_.define(isNew ? set_.materials.size() : *existing, parent, table);

    if (!isNew) {
        set_.materials[*existing] = std::move(material);
        materialTables_[*existing] = &table;
        return;
    }
    if (inherits == nullptr && findKey(table, "state") == nullptr) {
        fail(table.where, fmt::format("the new material {} needs 'state' or 'inherits'{}",
                                      inQuotes(table.key), suggestName(table.key)));
    }
    if (set_.materials.size() + 1 >= kMaxMaterials) {
        fail(table.where, fmt::format("too many materials: the limit is {}, counting 'empty' and "
                                      "the built-in ones",
                                      kMaxMaterials));
    }
    set_.materials.push_back(std::move(material));
    noteName(set_.materials.size() - 1);
    materialTables_.push_back(&table);
}

void MaterialReader::addReactions(const Value& document) {
    std::vector<ReactionDef> reactions;
    std::vector<const Value*> tables;
    for (const Value& table : oneOrMany(findKey(document, "reaction"))) {
        reactions.push_back(readReaction(table));
        tables.push_back(&table);
    }
    // They go in front, so that they roll before the ones that they are meant to override.
    set_.reactions.insert(set_.reactions.begin(), std::move_iterator(reactions.begin()),
                          std::move_iterator(reactions.end()));
    reactionTables_.insert(reactionTables_.begin(), tables.begin(), tables.end());
}

std::size_t MaterialReader::findParent(const Value& inherits, const Value& child,
                                       const Value& siblings) const {
    const std::string name = foldCase(asText(inherits));
    if (const std::optional<std::size_t> known = find(inherits.text)) return *known;
    if (const Value* late = findKey(siblings, name))
        fail(inherits.where, explainLateParent(child, *late));
    fail(inherits.where, fmt::format("{} inherits the unknown material {}{}", inQuotes(child.key),
                                     inQuotes(inherits.text), suggestName(name)));
}

std::string MaterialReader::suggestName(std::string_view typed) const {
    std::vector<std::string> names;
    names.reserve(set_.materials.size());
    for (const MaterialDef& material : set_.materials) names.push_back(material.name);
    return didYouMean(typed, names);
}

}  // namespace scree
