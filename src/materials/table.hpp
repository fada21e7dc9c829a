// Materials compiled for the rules: names become ids, and real numbers become integers.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include <scree/materials.hpp>

#include "base/assert.hpp"
#include "base/dice.hpp"
#include "materials/cell.hpp"
#include "materials/filters.hpp"
#include "materials/names.hpp"
#include "materials/temperature.hpp"

namespace scree {

/// How far sideways a face looks for a cell to squeeze out.
inline constexpr int kPowderReach = 8;
inline constexpr int kMaxReach = 16;
/// The most cover that a squeeze can ask for: kPowderReach at the steepest slope.
inline constexpr int kMaxCover = 14;

/// As the product of a reaction: the cell stays what it is.
inline constexpr MaterialId kSame = 0xffff;

struct Spreading {
    int reach = 0;
    /// The cells that must lie on one which is k from an open face, for it to be squeezed out.
    /// The rise of this with k is the material's slope.
    std::array<std::uint8_t, kMaxReach + 1> cover{};
    Chance chance = kCertain;
    float friction = 0;  ///< Between its grains: the tangent of that slope. A fluid has none.
};

/// A chance of 0 switches off each of the rules below.
struct PhaseRule {
    Temperature threshold = 0;
    MaterialId into = kEmpty;
    Chance chance = 0;
};

struct DecayRule {
    Chance chance = 0;
    MaterialId into = kEmpty;
    Chance share = 0;
};

struct BurnRule {
    Temperature above = 0;
    Temperature temperature = 0;
    /// A fuel acts only when its byte roll is at most this, so that vectors can skip most cells of
    /// a slow fire. The chances below are raised to make up for that.
    std::uint8_t pace = 0;
    Chance spread = 0;
    DecayRule use;
    MaterialId flame = kEmpty;
    Chance flames = 0;
    bool needsAir = true;
    double blast = 0;
};

struct Reaction {
    std::vector<MaterialId> partners;  ///< Sorted.
    MaterialId leaderInto = kSame;
    MaterialId partnerInto = kSame;
    Chance chance = 0;
    int above = INT16_MIN - 1;
    int below = INT16_MAX + 1;
    std::optional<Temperature> temperature;
    /// Both sides name the same materials, so only one cell of a pair may roll.
    bool mutual = false;
    /// Where the partner may lie: a bit each for right, down, left and up.
    std::uint8_t sides = 0;
};

/// Pressure, in 1/256 of the weight of a cell of water.
using Load = std::int32_t;
inline constexpr Load kWaterWeight = 256;
/// Loads stop growing here, which is over 32,768 cells of the densest material.
inline constexpr Load kMaxLoad = 1 << 30;

/// What pressure does to a material. No load exceeds a limit of kMaxLoad.
struct Limits {
    Load weight = 0;
    Load packsAbove = kMaxLoad;
    Load yieldsAbove = kMaxLoad;
    Load crushAbove = kMaxLoad;
    MaterialId crushInto = kEmpty;
    MaterialId breaksInto = kEmpty;
    /// In Load per cell² of thickness, times a cell of lever; negative if it never breaks.
    std::int64_t strength = -1;
    double compression = 1;

    bool changesUnderLoad() const { return std::min(packsAbove, crushAbove) < kMaxLoad; }
};

/// How a material behaves in a body, and in a blast.
struct Mechanics {
    double mass = 0;  ///< The mass of one cell, in cells of water.
    double hardness = 0;
    double friction = 0;
    double bounce = 0;
    double shattersAbove = std::numeric_limits<double>::infinity();
    double surfaceSpeed = 0;  ///< cells/s, clockwise
    bool passable = false;
    bool platform = false;

    /// Whether a solid stops bodies and characters from every side.
    bool blocks() const { return !passable && !platform; }
};

struct Material {
    Cell cell;
    std::uint8_t looseRank = kEmptyRank;  ///< Its rank, or that of a solid's crumbs.
    Temperature rest = 0;
    std::optional<Temperature> initial;
    Spreading spreading;
    PhaseRule heated;
    PhaseRule cooled;
    DecayRule decay;
    std::optional<BurnRule> burn;
    Limits limits;
    Mechanics mechanics;
    float viscosity = 0;
    bool quenches = false;
    std::vector<std::uint16_t> leads;  ///< The reactions that this material rolls for.

    /// Whether it passes weight down. Any other solid carries its load away to its anchors.
    bool bearsLoad() const { return cell.falls() || limits.crushAbove < kMaxLoad; }
};

class MaterialTable {
public:
    /// `set` must be free of faults.
    MaterialTable(MaterialSet set, Temperature ambient);

    const Material& operator[](MaterialId id) const { return materials_[id]; }
    /// For a rule that needs a property just as it was given.
    const MaterialDef& def(MaterialId id) const {
        SCREE_ASSERT(id != kEmpty && id < size());
        return set_.materials[id - 1];
    }
    MaterialId size() const { return static_cast<MaterialId>(materials_.size()); }
    const std::vector<Reaction>& reactions() const { return reactions_; }
    const Filters& filters() const { return filters_; }
    Temperature ambient() const { return ambient_; }
    const MaterialSet& set() const { return set_; }
    const MaterialNames& names() const { return names_; }

    // These spare the worlds that have no such material from looking for it.
    bool hasBelts() const { return hasBelts_; }
    bool hasPassages() const { return hasPassages_; }  ///< Passable solids, or platforms.

    /// A new cell. Only what moves carries a shade; solids take theirs from their position.
    Cell cell(MaterialId id, unsigned shade) const {
        Cell made = materials_[id].cell;
        if (made.kind() != kFixed) made.idHigh |= static_cast<std::uint8_t>(shade << kShadeShift);
        return made;
    }

    /// A new cell that can move: for a solid, a crumb.
    Cell looseCell(MaterialId id, unsigned shade) const {
        Cell made = materials_[id].cell;
        if (!made.solid()) return cell(id, shade);
        return {
            0, materials_[id].looseRank, static_cast<std::uint8_t>(made.traits | kPowder),
            made.idLow,
            static_cast<std::uint8_t>((made.idHigh & kIdHighMask) | kCrumb | shade << kShadeShift)};
    }

    /// What a cell becomes when it turns into another material. A crumb stays loose, and what
    /// falls goes on falling.
    Cell successor(Cell old, MaterialId into, unsigned shade) const {
        Cell made = isCrumb(old) ? looseCell(into, shade) : cell(into, shade);
        if (old.falls() && made.falls()) made.motion = old.motion & kSpeedMask;
        return made;
    }
    bool isCrumb(Cell cell) const { return cell.falls() && materials_[cell.id()].cell.solid(); }

    /// A cell that shows a body's pixel of a solid.
    Cell stampedCell(MaterialId id) const {
        const Cell& own = materials_[id].cell;
        return {0, own.rank, own.traits, own.idLow,
                static_cast<std::uint8_t>((own.idHigh & kIdHighMask) | kStamped)};
    }

    /// Rebuilds a whole cell from the `idLow` and `idHigh` of `stored`.
    Cell restore(Cell stored) const {
        SCREE_ASSERT(stored.id() < size());
        if (!materials_[stored.id()].cell.solid()) return cell(stored.id(), stored.shade());
        if ((stored.idHigh & kCrumb) != 0) return looseCell(stored.id(), stored.shade());
        return (stored.idHigh & kStamped) != 0 ? stampedCell(stored.id()) : cell(stored.id(), 0);
    }

    /// The heat that puts a cell of this material at `temperature`. Air takes none.
    Heat heatAt(MaterialId id, Temperature temperature) const {
        return id == kEmpty ? Heat{0} : static_cast<Heat>(temperature - materials_[id].rest);
    }

    Heat initialHeat(MaterialId id) const {
        return heatAt(id, materials_[id].initial.value_or(ambient_));
    }

    /// The heat of a new cell at `celsius`, or else at its material's initial temperature.
    Heat placedHeat(MaterialId id, std::optional<double> celsius) const {
        return celsius ? heatAt(id, fromCelsius(*celsius)) : initialHeat(id);
    }
    Temperature temperature(MaterialId id, Heat heat) const {
        return static_cast<Temperature>(materials_[id].rest + heat);
    }

    /// The heat now of what had `heat` while the ambient was `then`. What was at rest stays so.
    Heat rebased(MaterialId id, Heat heat, Temperature then) const;

    /// Whether a phase change or fire starts in this material at its resting temperature.
    bool unstable(MaterialId id) const;
    /// Whether nothing happens to a resting cell that touches only its own kind.
    bool inertInBulk(MaterialId id) const;

private:
    void addReaction(const ReactionDef& def);

    MaterialSet set_;
    MaterialNames names_;
    Temperature ambient_;
    std::vector<Material> materials_;
    std::vector<Reaction> reactions_;
    Filters filters_;
    bool hasBelts_ = false;
    bool hasPassages_ = false;
};

}  // namespace scree
