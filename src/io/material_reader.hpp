// Builds one set of materials from several files.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <scree/materials.hpp>

#include "input/document.hpp"
#include "io/idle_keys.hpp"

namespace scree {

/// Refuses a file of no bytes, as a failed export leaves. Its materials would silently be missed.
Value parseMaterialFile(std::string_view bytes, std::string_view name);

class MaterialReader {
public:
    /// `file` is blamed for a fault that has no line, such as one in `base`.
    MaterialReader(MaterialSet base, Location file);

    /// Adds a document that may hold nothing but materials and reactions.
    void addFile(Value document);
    /// Adds the materials and reactions of a document that outlives this reader.
    void addTables(const Value& document);

    /// Checks the whole set. Only now, since a material may name one of a later file.
    MaterialSet finish(Warnings& warnings) &&;

private:
    void addMaterial(const Value& table, const Value& siblings);
    void addReactions(const Value& document);
    std::size_t findParent(const Value& inherits, const Value& child, const Value& siblings) const;
    std::string suggestName(std::string_view typed) const;

    MaterialSet set_;
    Location file_;
    std::unordered_map<std::string, std::size_t> indices_;  ///< By name, in lower case.
    std::deque<Value> documents_;
    // The table that last defined each entry of the set; null for those of the base.
    std::vector<const Value*> materialTables_;
    std::vector<const Value*> reactionTables_;
    IdleKeys idleKeys_;
};

}  // namespace scree
