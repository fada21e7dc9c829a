#include "materials/table.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/text.hpp"
#include "base/vec2.hpp"
#include "materials/ranks.hpp"

namespace scree {
namespace {

static_assert(kMaxMaterials == (kIdHighMask + 1) << 8);
static_assert(kMaxReactions <= UINT16_MAX);

/// cells. The reach of the most viscous liquid.
constexpr int kThickestReach = 6;
/// The chance in a tick that even the most viscous liquid spreads, so that it does level out.
constexpr double kLeastSpreadChance = 1.0 / 64;
/// The share of ticks in which even the slowest fuel acts, so that it does not cool and go out.
constexpr double kLeastBurnPace = 0.125;

/// Reaction::sides, by Direction.
constexpr std::array<std::uint8_t, 6> kSidesOf{0b1111, 0b1000, 0b0010, 0b0100, 0b0001, 0b0101};

std::uint8_t kindOf(State state) {
    constexpr std::array kKinds = {kFixed, kPowder, kLiquid, kGas};
    return kKinds.at(static_cast<std::size_t>(state));
}

std::uint8_t conductivityLevel(double conductivity) {
    if (conductivity == 0) return 0;
    const double wanted = conductivity * kConductance.back();
    const auto error = [&](std::uint8_t conductance) { return std::abs(conductance - wanted); };
    const auto nearest =
        std::ranges::min_element(kConductance.begin() + 1, kConductance.end(), {}, error);
    return static_cast<std::uint8_t>(nearest - kConductance.begin());
}

Spreading compileSpreading(const MaterialDef& def) {
    Spreading spreading;
    // A solid spreads once it has crumbled.
    if (def.state == State::Powder || def.state == State::Solid) {
        const Vec2 slope = direction(def.slope * std::numbers::pi / 180);
        const long rise = std::lround(slope.y / slope.x * 64);
        spreading.reach = kPowderReach;
        spreading.friction = static_cast<float>(rise) / 64;
        for (int k = 1; k <= kPowderReach; ++k)
            spreading.cover.at(k) = static_cast<std::uint8_t>((k * rise + 63) / 64);
    } else {
        const double fluidity = def.state == State::Liquid ? 1 - def.viscosity : 1;
        spreading.reach =
            kThickestReach + static_cast<int>(fluidity * (kMaxReach - kThickestReach));
        spreading.cover.fill(1);
        spreading.chance = toChance(std::max(fluidity * fluidity, kLeastSpreadChance));
    }
    return spreading;
}

PhaseRule compilePhase(const std::optional<PhaseChange>& change, const MaterialNames& names) {
    if (!change) return {};
    return {fromCelsius(change->temperature), names.find(change->into).value(),
            toChance(change->chance)};
}

BurnRule compileBurn(const Burn& burn, const MaterialNames& names) {
    const double busiest = std::max({burn.spread, burn.chance, burn.flames, kLeastBurnPace});
    const double rolls = std::ceil(busiest * 256);
    const auto paced = [&](double chance) { return toChance(chance * 256 / rolls); };
    return {.above = fromCelsius(burn.above),
            .temperature = fromCelsius(burn.temperature),
            .pace = static_cast<std::uint8_t>(rolls - 1),
            .spread = paced(burn.spread),
            .use = {paced(burn.chance), names.find(burn.into).value(), toChance(burn.share)},
            .flame = names.find(burn.flame).value(),
            .flames = paced(burn.flames),
            .needsAir = burn.needsAir,
            .blast = burn.blast};
}

Limits compileLimits(const MaterialDef& def, const MaterialNames& names) {
    const auto toLoad = [](double pressure) {
        return static_cast<Load>(std::lround(pressure * kWaterWeight));
    };
    Limits limits{.weight = std::max(toLoad(def.density / 1000), 1)};
    if (def.state == State::Powder && def.packsAbove) {
        limits.packsAbove = toLoad(*def.packsAbove);
        if (def.yieldsAbove) limits.yieldsAbove = toLoad(*def.yieldsAbove);
    }
    if ((def.state == State::Powder || def.state == State::Solid) && def.crush) {
        limits.crushAbove = toLoad(def.crush->above);
        limits.crushInto = names.find(def.crush->into).value();
    }
    if (def.state == State::Solid && def.strength) {
        limits.strength = std::llround(*def.strength * kWaterWeight);
        limits.compression = def.compression;
        limits.breaksInto = names.find(def.breaksInto).value();
    }
    return limits;
}

Mechanics compileMechanics(const MaterialDef& def) {
    constexpr double kNever = std::numeric_limits<double>::infinity();
    if (def.state != State::Solid) return {.mass = def.density / 1000};
    return {def.density / 1000,
            def.immovable ? kNever : def.hardness,
            def.friction,
            def.bounce,
            def.shattersAbove.value_or(kNever),
            def.surfaceSpeed,
            def.passable,
            def.platform};
}

Material compileMaterial(const MaterialDef& def, const MaterialNames& names, Temperature ambient) {
    Material material;
    material.cell.traits = kindOf(def.state) | conductivityLevel(def.conductivity);
    if (def.temperature) material.initial = fromCelsius(*def.temperature);
    material.rest = def.holdsTemperature ? material.initial.value() : ambient;
    if (def.holdsTemperature) material.cell.traits |= kHolds;
    material.spreading = compileSpreading(def);
    material.heated = compilePhase(def.heated, names);
    material.cooled = compilePhase(def.cooled, names);
    if (def.decay) {
        material.decay = {toChance(def.decay->chance), names.find(def.decay->into).value(),
                          toChance(def.decay->share)};
    }
    if (def.burn) material.burn = compileBurn(*def.burn, names);
    material.limits = compileLimits(def, names);
    if (def.state == State::Solid && def.crush) material.cell.motion = kCrushable;
    material.mechanics = compileMechanics(def);
    if (def.state == State::Solid) material.cell.rank = kSolidRank;
    if (def.state == State::Solid && def.immovable) material.cell.idHigh = kImmovable;
    if (def.state == State::Liquid) material.viscosity = static_cast<float>(def.viscosity);
    material.quenches = def.quenches;
    return material;
}

}  // namespace

MaterialTable::MaterialTable(MaterialSet set, Temperature ambient)
    : set_(std::move(set)), names_(set_), ambient_(ambient) {
    materials_.push_back({.cell = {.traits = kAirConductivity}, .rest = ambient});
    for (const MaterialDef& def : set_.materials)
        materials_.push_back(compileMaterial(def, names_, ambient));
    for (const ReactionDef& def : set_.reactions) addReaction(def);

    const std::vector<std::uint8_t> ranks = rankByDensity(set_);
    for (std::size_t id = 0; id < materials_.size(); ++id) {
        Material& material = materials_[id];
        material.looseRank = ranks[id];
        hasBelts_ |= material.mechanics.surfaceSpeed != 0;
        hasPassages_ |= material.mechanics.passable || material.mechanics.platform;
        if (!material.cell.solid()) material.cell.rank = ranks[id];
        material.cell.idLow = static_cast<std::uint8_t>(id);
        material.cell.idHigh |= static_cast<std::uint8_t>(id >> 8);
        if (!material.leads.empty() || material.decay.chance > 0 ||
            unstable(static_cast<MaterialId>(id))) {
            material.cell.traits |= kVolatile;
        }
    }
    filters_ = buildFilters(*this);
}

bool MaterialTable::inertInBulk(MaterialId id) const {
    const auto withItself = [&](std::uint16_t led) {
        return std::ranges::binary_search(reactions_[led].partners, id);
    };
    return materials_[id].decay.chance == 0 && !unstable(id) &&
           std::ranges::none_of(materials_[id].leads, withItself);
}

Heat MaterialTable::rebased(MaterialId id, Heat heat, Temperature then) const {
    if (heat == 0 || id == kEmpty || set().materials[id - 1].holdsTemperature) return heat;
    return static_cast<Heat>(heat + then - ambient_);
}

bool MaterialTable::unstable(MaterialId id) const {
    const Material& material = materials_[id];
    return (material.heated.chance > 0 && material.rest > material.heated.threshold) ||
           (material.cooled.chance > 0 && material.rest < material.cooled.threshold) ||
           (material.burn && material.rest > material.burn->above);
}

void MaterialTable::addReaction(const ReactionDef& def) {
    if (def.chance == 0) return;
    const auto product = [&](const std::string& name) {
        return foldCase(name) == kSameName ? kSame : names_.find(name).value();
    };
    const std::vector<MaterialId>* leaders = names_.select(def.first);
    const std::vector<MaterialId>* partners = names_.select(def.second);
    Reaction reaction{.leaderInto = product(def.firstInto),
                      .partnerInto = product(def.secondInto),
                      .chance = toChance(def.chance),
                      .mutual = *leaders == *partners && def.direction == Direction::Any,
                      .sides = kSidesOf.at(static_cast<std::size_t>(def.direction))};
    // Empty cells do not keep a row awake, so the other side must be the one that rolls.
    if (leaders->front() == kEmpty) {
        std::swap(leaders, partners);
        std::swap(reaction.leaderInto, reaction.partnerInto);
        reaction.sides = (reaction.sides << 2 | reaction.sides >> 2) & 0xf;
    }
    reaction.partners = *partners;
    if (def.above) reaction.above = fromCelsius(*def.above);
    if (def.below) reaction.below = fromCelsius(*def.below);
    if (def.temperature) reaction.temperature = fromCelsius(*def.temperature);
    for (const MaterialId leader : *leaders)
        materials_[leader].leads.push_back(static_cast<std::uint16_t>(reactions_.size()));
    reactions_.push_back(std::move(reaction));
}

}  // namespace scree
