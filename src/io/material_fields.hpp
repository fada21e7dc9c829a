// The keys of a material file. Reading, writing and "did you mean" all follow these lists, so a new
// key is one line here.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include <scree/materials.hpp>

namespace scree {

/// Indexed by State.
inline constexpr std::array<std::string_view, 4> kStateNames{"solid", "powder", "liquid", "gas"};

/// A required key may still be left out of a table that only changes an inherited one.
enum class Need : bool { Optional, Required };

template <class Owner, class T>
struct Field {
    std::string_view key;
    T Owner::*member;
    Need need = Need::Optional;
};

/// Two names under one key, as in `between = ["a", "b"]`.
template <class Owner>
struct PairField {
    std::string_view key;
    std::string Owner::*first;
    std::string Owner::*second;
    Need need = Need::Required;
};

/// A table of further keys, or `false` for none.
template <class Owner, class T, class Fields>
struct TableField {
    std::string_view key;
    std::optional<T> Owner::*member;
    Fields fields;
    Need need = Need::Optional;
};

template <class Owner, class T>
constexpr auto field(std::string_view key, T Owner::*member, Need need = Need::Optional) {
    return Field<Owner, T>{key, member, need};
}

template <class Owner, class T, class... Fields>
constexpr auto tableField(std::string_view key, std::optional<T> Owner::*member, Fields... fields) {
    return TableField<Owner, T, std::tuple<Fields...>>{key, member, {fields...}};
}

template <class Fields, class Visit>
void forEachField(const Fields& fields, Visit visit) {
    std::apply([&](const auto&... each) { (visit(each), ...); }, fields);
}

// clang-format off
inline constexpr std::tuple kMaterialFields{
    field("state", &MaterialDef::state),
    field("density", &MaterialDef::density),
    field("tags", &MaterialDef::tags),
    field("color", &MaterialDef::color),
    field("grain", &MaterialDef::grain),
    field("glow", &MaterialDef::glow),
    field("slope", &MaterialDef::slope),
    field("viscosity", &MaterialDef::viscosity),
    field("temperature", &MaterialDef::temperature),
    field("holds_temperature", &MaterialDef::holdsTemperature),
    field("conductivity", &MaterialDef::conductivity),
    field("quenches", &MaterialDef::quenches),
    tableField("heated", &MaterialDef::heated,
        field("above", &PhaseChange::temperature, Need::Required),
        field("into", &PhaseChange::into, Need::Required),
        field("chance", &PhaseChange::chance)),
    tableField("cooled", &MaterialDef::cooled,
        field("below", &PhaseChange::temperature, Need::Required),
        field("into", &PhaseChange::into, Need::Required),
        field("chance", &PhaseChange::chance)),
    tableField("decay", &MaterialDef::decay,
        field("chance", &Decay::chance),
        field("into", &Decay::into),
        field("share", &Decay::share)),
    tableField("burn", &MaterialDef::burn,
        field("above", &Burn::above),
        field("temperature", &Burn::temperature),
        field("spread", &Burn::spread),
        field("chance", &Burn::chance),
        field("into", &Burn::into),
        field("share", &Burn::share),
        field("flame", &Burn::flame),
        field("flames", &Burn::flames),
        field("needs_air", &Burn::needsAir),
        field("blast", &Burn::blast)),
    field("packs_above", &MaterialDef::packsAbove),
    field("yields_above", &MaterialDef::yieldsAbove),
    tableField("crush", &MaterialDef::crush,
        field("above", &Crush::above, Need::Required),
        field("into", &Crush::into, Need::Required)),
    field("strength", &MaterialDef::strength),
    field("breaks_into", &MaterialDef::breaksInto),
    field("immovable", &MaterialDef::immovable),
    field("hardness", &MaterialDef::hardness),
    field("friction", &MaterialDef::friction),
    field("bounce", &MaterialDef::bounce),
    field("shatters_above", &MaterialDef::shattersAbove),
};

inline constexpr std::tuple kReactionFields{
    PairField<ReactionDef>{"between", &ReactionDef::first, &ReactionDef::second},
    PairField<ReactionDef>{"into", &ReactionDef::firstInto, &ReactionDef::secondInto},
    field("chance", &ReactionDef::chance),
    field("above", &ReactionDef::above),
    field("below", &ReactionDef::below),
    field("temperature", &ReactionDef::temperature),
};
// clang-format on

}  // namespace scree
