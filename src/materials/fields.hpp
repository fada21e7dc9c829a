// The properties of materials and reactions. Reading, writing, checking, warnings about keys that
// cannot act, and the hash all follow these tables, so a new property is one row here.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

#include <scree/materials.hpp>

#include "base/field_count.hpp"

namespace scree {

/// Indexed by State.
inline constexpr std::array<std::string_view, 4> kStateNames{"solid", "powder", "liquid", "gas"};

/// Indexed by Direction.
inline constexpr std::array<std::string_view, 6> kDirectionNames{"any",  "up",    "down",
                                                                 "left", "right", "sideways"};

constexpr std::span<const std::string_view> namesOf(State /*any*/) {
    return kStateNames;
}
constexpr std::span<const std::string_view> namesOf(Direction /*any*/) {
    return kDirectionNames;
}

/// Sets of states, with a bit for each.
enum States : std::uint8_t { kSolids = 1, kPowders = 2, kLiquids = 4, kGases = 8, kAllStates = 15 };

struct Range {
    double least = 0;
    double most = 0;
};
inline constexpr Range kShare{0, 1};
inline constexpr Range kCelsius{kMinTemperature, kMaxTemperature};
inline constexpr Range kPressures{0, 4e6};  ///< In cells of water.

/// What is known of a property besides its type. A single text is always the name of a material.
struct FieldRule {
    Range range;                   ///< Of a number.
    unsigned states = kAllStates;  ///< Those in which it acts.
    /// A required key may still be left out of a table that only changes an inherited one.
    bool required = false;
    bool affectsTicks = true;  ///< If not, it is left out of the hash.
};

template <class Owner, class T>
struct Field {
    std::string_view key;
    T Owner::*member;
    FieldRule rule;
};

/// Two names under one key, as in `between = ["a", "b"]`.
template <class Owner>
struct PairField {
    std::string_view key;
    std::string Owner::*first;
    std::string Owner::*second;
    FieldRule rule{.required = true};
};

/// A table of further keys, or `false` for none.
template <class Owner, class T, class Fields>
struct TableField {
    std::string_view key;
    std::optional<T> Owner::*member;
    FieldRule rule;
    Fields fields;
};

template <class Owner, class T>
constexpr auto field(std::string_view key, T Owner::*member, FieldRule rule = {}) {
    return Field<Owner, T>{key, member, rule};
}

template <class Owner, class T, class... Fields>
constexpr auto tableField(std::string_view key, std::optional<T> Owner::*member, FieldRule rule,
                          Fields... fields) {
    static_assert(sizeof...(Fields) == countFields<T>(), "each property needs a row");
    return TableField<Owner, T, std::tuple<Fields...>>{key, member, rule, {fields...}};
}

template <class Fields, class Visit>
void forEachField(const Fields& fields, Visit visit) {
    std::apply([&](const auto&... each) { (visit(each), ...); }, fields);
}

// clang-format off
inline constexpr std::tuple kMaterialFields{
    field("state", &MaterialDef::state),
    field("density", &MaterialDef::density, {{0.001, 1e5}}),
    // Tags act only through the reactions that name them.
    field("tags", &MaterialDef::tags, {.affectsTicks = false}),
    field("color", &MaterialDef::color, {.affectsTicks = false}),
    field("grain", &MaterialDef::grain, {.range = kShare, .affectsTicks = false}),
    field("glow", &MaterialDef::glow, {.range = kShare, .affectsTicks = false}),
    field("slope", &MaterialDef::slope, {{10, 60}, kPowders | kSolids}),
    field("viscosity", &MaterialDef::viscosity, {kShare, kLiquids}),
    field("temperature", &MaterialDef::temperature, {kCelsius}),
    field("holds_temperature", &MaterialDef::holdsTemperature),
    field("conductivity", &MaterialDef::conductivity, {kShare}),
    field("quenches", &MaterialDef::quenches, {.states = kPowders | kLiquids | kGases}),
    tableField("heated", &MaterialDef::heated, {},
        field("above", &PhaseChange::temperature, {.range = kCelsius, .required = true}),
        field("into", &PhaseChange::into, {.required = true}),
        field("chance", &PhaseChange::chance, {kShare})),
    tableField("cooled", &MaterialDef::cooled, {},
        field("below", &PhaseChange::temperature, {.range = kCelsius, .required = true}),
        field("into", &PhaseChange::into, {.required = true}),
        field("chance", &PhaseChange::chance, {kShare})),
    tableField("decay", &MaterialDef::decay, {},
        field("chance", &Decay::chance, {kShare}),
        field("into", &Decay::into),
        field("share", &Decay::share, {kShare})),
    tableField("burn", &MaterialDef::burn, {},
        field("above", &Burn::above, {kCelsius}),
        field("temperature", &Burn::temperature, {kCelsius}),
        field("spread", &Burn::spread, {kShare}),
        field("chance", &Burn::chance, {kShare}),
        field("into", &Burn::into),
        field("share", &Burn::share, {kShare}),
        field("flame", &Burn::flame),
        field("flames", &Burn::flames, {kShare}),
        field("needs_air", &Burn::needsAir),
        field("blast", &Burn::blast, {{0, 100}})),
    field("packs_above", &MaterialDef::packsAbove, {kPressures, kPowders}),
    field("yields_above", &MaterialDef::yieldsAbove, {kPressures, kPowders}),
    tableField("crush", &MaterialDef::crush, {.states = kPowders | kSolids},
        field("above", &Crush::above, {.range = kPressures, .required = true}),
        field("into", &Crush::into, {.required = true})),
    field("strength", &MaterialDef::strength, {{0, 1e9}, kSolids}),
    field("breaks_into", &MaterialDef::breaksInto, {.states = kSolids}),
    field("immovable", &MaterialDef::immovable, {.states = kSolids}),
    field("hardness", &MaterialDef::hardness, {{0, 1000}, kSolids}),
    field("friction", &MaterialDef::friction, {{0, 10}, kSolids}),
    field("bounce", &MaterialDef::bounce, {kShare, kSolids}),
    field("shatters_above", &MaterialDef::shattersAbove, {{1, 10000}, kSolids}),
    field("surface_speed", &MaterialDef::surfaceSpeed, {{-960, 960}, kSolids}),
    field("passable", &MaterialDef::passable, {.states = kSolids}),
    field("platform", &MaterialDef::platform, {.states = kSolids}),
    field("opacity", &MaterialDef::opacity, {.range = kShare, .affectsTicks = false}),
    field("compression", &MaterialDef::compression, {{0.01, 1000}, kSolids}),
};

inline constexpr std::tuple kReactionFields{
    PairField<ReactionDef>{"between", &ReactionDef::first, &ReactionDef::second},
    PairField<ReactionDef>{"into", &ReactionDef::firstInto, &ReactionDef::secondInto},
    field("chance", &ReactionDef::chance, {kShare}),
    field("above", &ReactionDef::above, {kCelsius}),
    field("below", &ReactionDef::below, {kCelsius}),
    field("temperature", &ReactionDef::temperature, {kCelsius}),
    field("direction", &ReactionDef::direction),
};
// clang-format on

// A material's name is the name of its table, and a reaction's two pairs have a row each.
static_assert(std::tuple_size_v<decltype(kMaterialFields)> + 1 == countFields<MaterialDef>() &&
                  std::tuple_size_v<decltype(kReactionFields)> + 2 == countFields<ReactionDef>(),
              "each property needs a row");

/// Calls `visit(table, field, value)` for each property that is set, and for those in its tables.
/// `table` is the key of the table that holds it, or empty. Pairs are left out.
template <class Owner, class Fields, class Visit>
void forEachValue(const Owner& owner, const Fields& fields, const Visit& visit,
                  std::string_view table = {}) {
    forEachField(fields, [&](const auto& field) {
        if constexpr (requires { field.fields; }) {
            if (const auto& inner = owner.*field.member)
                forEachValue(*inner, field.fields, visit, field.key);
        } else if constexpr (requires { (owner.*field.member).has_value(); }) {
            if (const auto& value = owner.*field.member) visit(table, field, *value);
        } else if constexpr (requires { field.member; }) {
            visit(table, field, owner.*field.member);
        }
    });
}

}  // namespace scree
