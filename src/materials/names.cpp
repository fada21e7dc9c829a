#include "materials/names.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace scree {
namespace {

constexpr std::string_view kTagPrefix = "tag:";

// A selection is filed under one of these two keys. Their first characters keep them apart.
std::string exactKey(std::string_view name) {
    return fmt::format("={}", name);
}

std::string anyCaseKey(std::string_view selector) {
    return fmt::format("~{}", foldCase(selector));
}

}  // namespace

bool isTagSelector(std::string_view selector) {
    return foldCase(selector).starts_with(kTagPrefix);
}

MaterialNames::MaterialNames(const MaterialSet& set) {
    names_.emplace_back(kEmptyName);
    selections_[anyCaseKey(kEmptyName)] = {kEmpty};
    for (const MaterialDef& material : set.materials) {
        const auto id = static_cast<MaterialId>(names_.size());
        names_.push_back(material.name);
        selections_.try_emplace(exactKey(material.name), 1, id);
        selections_.try_emplace(anyCaseKey(material.name), 1, id);
        for (const std::string& tag : material.tags) {
            const std::string selector = std::string(kTagPrefix) + foldCase(tag);
            std::vector<MaterialId>& members = selections_[anyCaseKey(selector)];
            if (members.empty()) tags_.push_back(selector);
            if (members.empty() || members.back() != id) members.push_back(id);
        }
    }
}

std::optional<MaterialId> MaterialNames::find(std::string_view name) const {
    const std::vector<MaterialId>* members = select(name);
    if (members == nullptr || isTagSelector(name)) return std::nullopt;
    return members->front();
}

const std::vector<MaterialId>* MaterialNames::select(std::string_view selector) const {
    auto found = selections_.find(exactKey(selector));
    if (found == selections_.end()) found = selections_.find(anyCaseKey(selector));
    return found != selections_.end() ? &found->second : nullptr;
}

std::string MaterialNames::describeUnknown(std::string_view selector) const {
    if (!isTagSelector(selector)) {
        const std::string hint =
            foldCase(selector) == "air" ? "; the air is 'empty'" : didYouMean(selector, names_);
        return fmt::format("unknown material {}{}", inQuotes(selector), hint);
    }
    if (select(selector) != nullptr)
        return fmt::format("{} is a tag, where one material is needed", inQuotes(selector));
    return fmt::format("no material has {}{}", inQuotes(selector), didYouMean(selector, tags_));
}

}  // namespace scree
