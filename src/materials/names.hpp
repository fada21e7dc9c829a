// Resolves the names by which materials and reactions refer to each other.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <scree/materials.hpp>

namespace scree {

inline constexpr std::string_view kEmptyName = "empty";
inline constexpr std::string_view kSameName = "same";

class MaterialNames {
public:
    explicit MaterialNames(const MaterialSet& set);

    /// The first material that is spelt exactly so, or else the first in any letter case.
    std::optional<MaterialId> find(std::string_view name) const;
    /// The materials that a name or a "tag:NAME" stands for, in order; null if it is unknown.
    const std::vector<MaterialId>* select(std::string_view selector) const;

    /// "unknown material 'snad'; did you mean 'sand'?", or the like for a tag.
    std::string describeUnknown(std::string_view selector) const;

    const std::vector<std::string>& names() const { return names_; }

private:
    std::vector<std::string> names_;
    std::vector<std::string> tags_;
    std::unordered_map<std::string, std::vector<MaterialId>> selections_;
};

bool isTagSelector(std::string_view selector);

}  // namespace scree
