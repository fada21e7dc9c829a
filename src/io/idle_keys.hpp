// Finds the keys of materials and reactions that cannot act, such as `immovable` on a powder.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <scree/materials.hpp>

#include "input/warnings.hpp"

namespace scree {

/// Follows each key from the table where it was written to every material that inherits it. A key
/// is named only if it acts in none of them, so a parent may hold keys for its children.
class IdleKeys {
public:
    /// The set begins with `materials` materials that no table of the user's has defined.
    explicit IdleKeys(std::size_t materials) : written_(materials) {}

    /// Notes that the material at `index` is now a copy of `parent`, if any, changed by `table`,
    /// which must outlive this object.
    void define(std::size_t index, std::optional<std::size_t> parent, const Value& table);
    void report(const MaterialSet& set, Warnings& warnings) const;

private:
    /// By material and rule: where the key that the rule is about was written, or null.
    std::vector<std::vector<const Value*>> written_;
};

void warnOfIdleKeys(const Value& table, const ReactionDef& reaction, Warnings& warnings);

}  // namespace scree
