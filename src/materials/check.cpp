#include "materials/check.hpp"

#include <algorithm>
#include <unordered_set>

#include <fmt/format.h>

#include "base/text.hpp"
#include "materials/names.hpp"

namespace scree {
namespace {

constexpr std::size_t kLongestName = 64;
constexpr double kMaxDensity = 100000;
constexpr double kMaxPressure = 4e6;
constexpr double kMaxBlast = 100;
constexpr double kMaxHardness = 1000;
constexpr double kMaxFriction = 10;
constexpr double kMaxImpact = 10000;
constexpr double kMaxStrength = 1e9;
/// Each material lists the reactions that it leads, so a tag multiplies them.
constexpr std::size_t kMaxReactionEntries = std::size_t{1} << 22;

/// Checks one material or reaction, and keeps the first fault.
class Checker {
public:
    Checker(const MaterialNames& names, std::string subject)
        : names_(names), subject_(std::move(subject)) {}

    void fail(std::string_view key, std::string_view cause) {
        if (!fault_) {
            fault_ = {.key = std::string(key), .message = fmt::format("{}: {}", subject_, cause)};
        }
    }

    void range(std::string_view key, double value, double low, double high) {
        if (!(value >= low && value <= high)) {
            fail(key, fmt::format("{} is {}, but must be from {} to {}", key, value, low, high));
        }
    }

    void share(std::string_view key, double value) { range(key, value, 0, 1); }

    void temperature(std::string_view key, std::optional<double> value) {
        if (value) range(key, *value, kMinTemperature, kMaxTemperature);
    }

    void material(std::string_view key, std::string_view name) {
        if (!names_.find(name)) fail(key, fmt::format("{}: {}", key, names_.describeUnknown(name)));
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

void checkPhaseChanges(Checker& check, const MaterialDef& def) {
    if (def.heated) {
        check.temperature("heated.above", def.heated->temperature);
        check.material("heated.into", def.heated->into);
        check.share("heated.chance", def.heated->chance);
    }
    if (def.cooled) {
        check.temperature("cooled.below", def.cooled->temperature);
        check.material("cooled.into", def.cooled->into);
        check.share("cooled.chance", def.cooled->chance);
    }
    if (def.heated && def.cooled && def.cooled->temperature > def.heated->temperature) {
        check.fail("cooled.below", "cooled.below must not be over heated.above");
    }
}

void checkBurn(Checker& check, const Burn& burn) {
    check.temperature("burn.above", burn.above);
    check.temperature("burn.temperature", burn.temperature);
    if (burn.temperature < burn.above + 1) {
        check.fail("burn.temperature", "burn.temperature must be over burn.above");
    }
    check.share("burn.spread", burn.spread);
    check.share("burn.chance", burn.chance);
    check.material("burn.into", burn.into);
    check.share("burn.share", burn.share);
    check.material("burn.flame", burn.flame);
    check.share("burn.flames", burn.flames);
    check.range("burn.blast", burn.blast, 0, kMaxBlast);
}

void checkLimits(Checker& check, const MaterialDef& def) {
    check.range("packs_above", def.packsAbove.value_or(0), 0, kMaxPressure);
    check.range("yields_above", def.yieldsAbove.value_or(0), 0, kMaxPressure);
    if (def.crush) {
        check.range("crush.above", def.crush->above, 0, kMaxPressure);
        check.material("crush.into", def.crush->into);
        if (foldCase(def.crush->into) == foldCase(def.name)) {
            check.fail("crush.into", "crush.into must be another material");
        }
    }
    check.range("strength", def.strength.value_or(0), 0, kMaxStrength);
    check.material("breaks_into", def.breaksInto);
    if (def.strength && def.state == State::Solid &&
        foldCase(def.breaksInto) == foldCase(def.name)) {
        check.fail("breaks_into", "breaks_into must be another material");
    }
}

void checkMaterial(Checker& check, const MaterialDef& def) {
    check.word("", def.name);
    for (const std::string& tag : def.tags) check.word("tags", tag);
    if (def.state > State::Gas) check.fail("state", "state is not solid, powder, liquid or gas");
    check.range("density", def.density, 0.001, kMaxDensity);
    check.share("grain", def.grain);
    check.share("glow", def.glow);
    check.range("slope", def.slope, 10, 60);
    check.share("viscosity", def.viscosity);
    check.temperature("temperature", def.temperature);
    if (def.holdsTemperature && !def.temperature) {
        check.fail("holds_temperature", "holds_temperature needs a temperature");
    }
    check.share("conductivity", def.conductivity);
    checkPhaseChanges(check, def);
    if (def.decay) {
        check.share("decay.chance", def.decay->chance);
        check.material("decay.into", def.decay->into);
        check.share("decay.share", def.decay->share);
    }
    if (def.burn) checkBurn(check, *def.burn);
    checkLimits(check, def);
    check.range("hardness", def.hardness, 0, kMaxHardness);
    check.range("friction", def.friction, 0, kMaxFriction);
    check.share("bounce", def.bounce);
    check.range("shatters_above", def.shattersAbove.value_or(1), 1, kMaxImpact);
}

void checkReaction(Checker& check, const MaterialNames& names, const ReactionDef& def) {
    for (const std::string& selector : {def.first, def.second}) {
        if (names.select(selector) == nullptr) {
            check.fail("between", "between: " + names.describeUnknown(selector));
        }
    }
    if (names.find(def.first) == kEmpty && names.find(def.second) == kEmpty) {
        check.fail("between", "at least one of the two cells must not be empty");
    }
    for (const std::string& product : {def.firstInto, def.secondInto}) {
        if (foldCase(product) != kSameName) check.material("into", product);
    }
    check.share("chance", def.chance);
    check.temperature("above", def.above);
    check.temperature("below", def.below);
    check.temperature("temperature", def.temperature);
    if (def.above && def.below && *def.above >= *def.below) {
        check.fail("below", "below must be over above, or the reaction can never happen");
    }
}

std::optional<MaterialFault> findMaterialFault(const MaterialSet& set, const MaterialNames& names) {
    std::unordered_set<std::string> tags;
    for (std::size_t index = 0; index < set.materials.size(); ++index) {
        const MaterialDef& def = set.materials[index];
        Checker check(names, "material " + inQuotes(def.name));
        checkMaterial(check, def);
        if (foldCase(def.name) == kSameName || foldCase(def.name) == kEmptyName) {
            check.fail("", "that name is reserved");
        }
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
    if (set.reactions.size() > kMaxReactions) {
        return MaterialFault{true, 0, "", fmt::format("more than {} reactions", kMaxReactions)};
    }
    const MaterialNames names(set);
    if (auto fault = findMaterialFault(set, names)) return fault;
    return findReactionFault(set, names);
}

}  // namespace scree
