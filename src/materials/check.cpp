#include "materials/check.hpp"

#include <algorithm>
#include <unordered_set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "materials/fields.hpp"
#include "materials/names.hpp"

namespace scree {
namespace {

constexpr std::size_t kLongestName = 64;
/// Each material lists the reactions that it leads, so a tag multiplies them.
constexpr std::size_t kMaxReactionEntries = std::size_t{1} << 22;

/// Checks one material or reaction, and keeps the first fault.
class Checker {
public:
    Checker(const MaterialNames& names, std::string subject)
        : names_(names), subject_(std::move(subject)) {}

    void fail(std::string_view key, std::string_view cause) {
        if (!fault_)
            fault_ = {.key = std::string(key), .message = fmt::format("{}: {}", subject_, cause)};
    }

    /// Checks each property by its row.
    template <class Def, class Fields>
    void properties(const Def& def, const Fields& fields) {
        forEachValue(def, fields,
                     [&]<class T>(std::string_view table, const auto& field, const T& value) {
                         const std::string key =
                             fmt::format("{}{}{}", table, table.empty() ? "" : ".", field.key);
                         if constexpr (std::is_same_v<T, std::string>) material(key, value);
                         if constexpr (std::is_same_v<T, double>)
                             range(key, value, field.rule.range);
                         if constexpr (std::is_enum_v<T>) {
                             if (static_cast<std::size_t>(value) >= namesOf(value).size())
                                 fail(key, fmt::format("{} is not one of {}", key,
                                                       fmt::join(namesOf(value), ", ")));
                         }
                     });
    }

    void range(std::string_view key, double value, Range allowed) {
        if (value >= allowed.least && value <= allowed.most) return;
        fail(key, fmt::format("{} is {}, but must be from {} to {}", key, value, allowed.least,
                              allowed.most));
    }

    void material(std::string_view key, std::string_view name) {
        if (!names_.find(name)) fail(key, fmt::format("{}: {}", key, names_.describeUnknown(name)));
    }

    bool isSame(std::string_view a, std::string_view b) const {
        return names_.find(a) == names_.find(b);
    }

    void word(std::string_view key, std::string_view text) {
        const auto banned = [](unsigned char letter) { return letter < ' ' || letter == ':'; };
        if (text.empty() || text.size() > kLongestName || std::ranges::any_of(text, banned) ||
            !isUtf8(text)) {
            fail(key,
                 fmt::format(
                     "a name or tag takes 1 to {} bytes of UTF-8, with no colon and no control "
                     "character",
                     kLongestName));
        }
    }

    std::optional<MaterialFault> faultAt(bool inReaction, std::size_t index) {
        if (fault_) {
            fault_->inReaction = inReaction;
            fault_->index = index;
        }
        return fault_;
    }

private:
    const MaterialNames& names_;
    std::string subject_;
    std::optional<MaterialFault> fault_;
};

void checkMaterial(Checker& check, const MaterialDef& def) {
    check.word("", def.name);
    for (const std::string& tag : def.tags) check.word("tags", tag);
    check.properties(def, kMaterialFields);

    // What follows concerns two properties at once.
    if (def.holdsTemperature && !def.temperature)
        check.fail("holds_temperature", "holds_temperature needs a temperature");
    if (def.heated && def.cooled && def.cooled->temperature > def.heated->temperature)
        check.fail("cooled.below", "cooled.below must not be over heated.above");
    if (def.burn && def.burn->temperature < def.burn->above + 1)
        check.fail("burn.temperature", "burn.temperature must be over burn.above");
    if (def.passable && def.platform) check.fail("platform", "a platform cannot also be passable");
    if (def.crush && check.isSame(def.crush->into, def.name))
        check.fail("crush.into", "crush.into must be another material");
    if (def.strength && def.state == State::Solid && check.isSame(def.breaksInto, def.name))
        check.fail("breaks_into", "breaks_into must be another material");
}

void checkReaction(Checker& check, const MaterialNames& names, const ReactionDef& def) {
    for (const std::string& selector : {def.first, def.second}) {
        if (names.select(selector) == nullptr)
            check.fail("between", "between: " + names.describeUnknown(selector));
    }
    if (names.find(def.first) == kEmpty && names.find(def.second) == kEmpty)
        check.fail("between", "at least one of the two cells must not be empty");
    for (const std::string& product : {def.firstInto, def.secondInto}) {
        if (foldCase(product) != kSameName) check.material("into", product);
    }
    check.properties(def, kReactionFields);
    if (def.above && def.below && *def.above >= *def.below)
        check.fail("below", "below must be over above, or the reaction can never happen");
}

std::optional<MaterialFault> findMaterialFault(const MaterialSet& set, const MaterialNames& names) {
    std::unordered_set<std::string> tags;
    for (std::size_t index = 0; index < set.materials.size(); ++index) {
        const MaterialDef& def = set.materials[index];
        Checker check(names, "material " + inQuotes(def.name));
        checkMaterial(check, def);
        if (foldCase(def.name) == kSameName || foldCase(def.name) == kEmptyName)
            check.fail("", "that name is reserved");
        if (names.find(def.name) != index + 1) check.fail("", "it is defined twice");
        for (const std::string& tag : def.tags) tags.insert(foldCase(tag));
        if (tags.size() > kMaxTags) check.fail("tags", fmt::format("more than {} tags", kMaxTags));
        if (auto fault = check.faultAt(false, index)) return fault;
    }
    return std::nullopt;
}

std::optional<MaterialFault> findReactionFault(const MaterialSet& set, const MaterialNames& names) {
    std::size_t entries = 0;
    for (std::size_t index = 0; index < set.reactions.size(); ++index) {
        const ReactionDef& def = set.reactions[index];
        Checker check(names, fmt::format("reaction of {} with {}", inQuotes(def.first),
                                         inQuotes(def.second)));
        checkReaction(check, names, def);
        if (auto fault = check.faultAt(true, index)) return fault;
        entries += names.select(def.first)->size() + names.select(def.second)->size();
        if (entries > kMaxReactionEntries) {
            check.fail("between", fmt::format("with their tags spelt out, the reactions name "
                                              "materials more than {} times",
                                              kMaxReactionEntries));
            return check.faultAt(true, index);
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<MaterialFault> findFault(const MaterialSet& set) {
    if (set.materials.size() >= kMaxMaterials) {
        return MaterialFault{false, kMaxMaterials - 1, "",
                             fmt::format("more than {} materials", kMaxMaterials)};
    }
    if (set.reactions.size() > kMaxReactions)
        return MaterialFault{true, 0, "", fmt::format("more than {} reactions", kMaxReactions)};
    const MaterialNames names(set);
    if (auto fault = findMaterialFault(set, names)) return fault;
    return findReactionFault(set, names);
}

}  // namespace scree
