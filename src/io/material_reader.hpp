// Builds one set of materials from several files.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <scree/materials.hpp>

#include "input/document.hpp"
#include "io/idle_keys.hpp"

namespace scree {

/// Refuses an empty file, such as a failed export leaves, whose materials would silently be missed.
Value parseMaterialFile(std::string_view bytes, std::string_view name);

class MaterialReader {
public:
    /// `file` is blamed for a fault that has no line, such as one in `base`.
    MaterialReader(MaterialSet base, Location file);

    /// Adds a document that may hold nothing but materials and reactions.
    void addFile(Value document);
    /// Adds a document from writeMaterials(), in which every table is a material of its own.
    void addWrittenFile(Value document);
    /// Adds the materials and reactions of a document that outlives this reader.
    void addTables(const Value& document);

    /// Checks the whole set, which must wait until now since a material may name one of a later
    /// file.
    MaterialSet finish(Warnings& warnings) &&;

private:
    void addMaterial(const Value& table, const Value& siblings);
    void noteName(std::size_t index);
    /// The material that is spelt exactly so, or else the first in any letter case.
    std::optional<std::size_t> find(const std::string& name) const;
    void addReactions(const Value& document);
    std::size_t findParent(const Value& inherits, const Value& child, const Value& siblings) const;
    std::string suggestName(std::string_view typed) const;

    MaterialSet set_;
    Location file_;
    std::unordered_map<std::string, std::size_t> byExactName_;
    std::unordered_map<std::string, std::size_t> byFoldedName_;
    bool mergesTables_ = true;  ///< Whether a table may change a material that is already there.
    std::deque<Value> documents_;
    // The table that last defined each entry of the set; null for those of the base.
    std::vector<const Value*> materialTables_;
    std::vector<const Value*> reactionTables_;
    IdleKeys idleKeys_;
};

}  // namespace scree
