#include "io/idle_keys.hpp"

#include <array>
#include <unordered_set>

#include <fmt/format.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "input/values.hpp"
#include "materials/fields.hpp"
#include "materials/names.hpp"

namespace scree {
namespace {

bool namesEmpty(std::string_view name) {
    return foldCase(name) == kEmptyName;
}

struct KeyRule {
    std::string_view table;  ///< Empty for a key of the material itself.
    std::string_view key;
    /// Why the key cannot act in a material of a fitting state, or nothing if it can.
    std::string (*whyIdle)(const MaterialDef& def) = nullptr;
    unsigned states = kAllStates;
};

std::string idleIf(bool idle, const MaterialDef& def, std::string_view reason) {
    return idle ? fmt::format("{} {}", inQuotes(def.name), reason) : "";
}

std::string whyIdle(const KeyRule& rule, const MaterialDef& def) {
    const auto fits = [&](State state) {
        return (rule.states >> static_cast<int>(state) & 1) != 0;
    };
    if (fits(def.state)) return rule.whyIdle != nullptr ? rule.whyIdle(def) : "";
    const auto nameOf = [](State state) { return kStateNames[static_cast<std::size_t>(state)]; };
    std::string wanted;
    for (const State state : {State::Powder, State::Liquid, State::Gas, State::Solid}) {
        if (fits(state))
            wanted += fmt::format("{}a {}", wanted.empty() ? "" : " or ", nameOf(state));
    }
    return fmt::format("it is for {}, and {} is a {}", wanted, inQuotes(def.name),
                       nameOf(def.state));
}

std::string whyPackingIsIdle(const MaterialDef& def) {
    if (!def.packsAbove) return idleIf(true, def, "has no 'packs_above'");
    return idleIf(def.yieldsAbove && *def.yieldsAbove <= *def.packsAbove, def,
                  "never packs, since 'yields_above' is not over 'packs_above'");
}

std::string whyBreaksIntoIsIdle(const MaterialDef& def) {
    return idleIf(!def.strength, def, "has no 'strength', and so never cracks");
}

std::string whyHardnessIsIdle(const MaterialDef& def) {
    return idleIf(def.immovable, def, "is immovable, and so is never dug");
}

std::string whyDecayIntoIsIdle(const MaterialDef& def) {
    return idleIf(def.decay && (def.decay->chance == 0 || def.decay->share == 0) &&
                      !namesEmpty(def.decay->into),
                  def, "decays with a 'chance' or a 'share' of 0");
}

std::string whyDecayShareIsIdle(const MaterialDef& def) {
    if (!def.decay) return "";
    if (def.decay->chance == 0) return idleIf(true, def, "decays with a 'chance' of 0");
    return idleIf(namesEmpty(def.decay->into) && def.decay->share < 1, def,
                  "decays into nothing; give 'into' a material");
}

std::string whyBurnIntoIsIdle(const MaterialDef& def) {
    return idleIf(
        def.burn && (def.burn->chance == 0 || def.burn->share == 0) && !namesEmpty(def.burn->into),
        def, "burns with a 'chance' or a 'share' of 0");
}

std::string whyBurnShareIsIdle(const MaterialDef& def) {
    return idleIf(def.burn && def.burn->chance == 0, def, "burns with a 'chance' of 0");
}

std::string whyFlamesIsIdle(const MaterialDef& def) {
    return idleIf(def.burn && def.burn->flames > 0 && namesEmpty(def.burn->flame), def,
                  "has 'empty' for its 'flame'");
}

/// The keys whose use depends on other keys.
constexpr auto kDependentKeys = std::to_array<KeyRule>({
    {"", "packs_above", whyPackingIsIdle},
    {"", "yields_above", whyPackingIsIdle},
    {"", "breaks_into", whyBreaksIntoIsIdle},
    {"", "hardness", whyHardnessIsIdle},
    {"decay", "into", whyDecayIntoIsIdle},
    {"decay", "share", whyDecayShareIsIdle},
    {"burn", "into", whyBurnIntoIsIdle},
    {"burn", "share", whyBurnShareIsIdle},
    {"burn", "flames", whyFlamesIsIdle},
});

/// The dependent keys, and the keys that act only in some states.
std::vector<KeyRule> listKeyRules() {
    std::vector<KeyRule> rules(kDependentKeys.begin(), kDependentKeys.end());
    forEachField(kMaterialFields, [&](const auto& field) {
        if (field.rule.states == kAllStates) return;
        const auto known = std::ranges::find(rules, field.key, &KeyRule::key);
        (known != rules.end() ? *known : rules.emplace_back(KeyRule{"", field.key})).states =
            field.rule.states;
    });
    return rules;
}

const std::vector<KeyRule>& keyRules() {
    static const std::vector<KeyRule> kRules = listKeyRules();
    return kRules;
}

}  // namespace

void IdleKeys::define(std::size_t index, std::optional<std::size_t> parent, const Value& table) {
    SCREE_ASSERT(index <= written_.size() && (!parent || *parent < written_.size()));
    std::vector<const Value*> written = parent ? written_[*parent] : std::vector<const Value*>();
    written.resize(keyRules().size());
    for (std::size_t rule = 0; rule < keyRules().size(); ++rule) {
        const KeyRule& about = keyRules()[rule];
        const Value* value = about.table.empty() ? &table : findKey(table, about.table);
        if (value != nullptr && !isFalse(*value)) value = findKey(*value, about.key);
        // `false` takes a key or a whole table away, which always has an effect.
        if (value != nullptr) written[rule] = isFalse(*value) ? nullptr : value;
    }
    if (index == written_.size()) written_.emplace_back();
    written_[index] = std::move(written);
}

void IdleKeys::report(const MaterialSet& set, Warnings& warnings) const {
    SCREE_ASSERT(written_.size() == set.materials.size());
    const auto forEachKey = [&](const auto& visit) {
        for (std::size_t index = 0; index < written_.size(); ++index) {
            for (std::size_t rule = 0; rule < written_[index].size(); ++rule) {
                if (const Value* key = written_[index][rule])
                    visit(key, whyIdle(keyRules()[rule], set.materials[index]));
            }
        }
    };
    std::unordered_set<const Value*> settled;
    forEachKey([&](const Value* key, const std::string& reason) {
        if (reason.empty()) settled.insert(key);
    });
    forEachKey([&](const Value* key, const std::string& reason) {
        if (settled.insert(key).second) warnings.addIdle(key, reason);
    });
}

void warnOfIdleKeys(const Value& table, const ReactionDef& reaction, Warnings& warnings) {
    const auto leavesNothing = [](std::string_view before, std::string_view after) {
        return namesEmpty(after) || (namesEmpty(before) && foldCase(after) == kSameName);
    };
    if (leavesNothing(reaction.first, reaction.firstInto) &&
        leavesNothing(reaction.second, reaction.secondInto)) {
        warnings.addIdle(findKey(table, "temperature"), "the reaction leaves only empty cells");
    }
}

}  // namespace scree
