// Materials are data: these structs mirror the keys of a material file (docs/materials.md).
// Materials refer to each other by name, in any letter case. A chance is per tick, from 0 to 1.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <scree/types.hpp>

namespace scree {

inline constexpr int kMaxMaterials = 8192;  ///< `empty` included
inline constexpr int kMaxReactions = 16384;
inline constexpr int kMaxTags = 256;

enum class State : std::uint8_t { Solid, Powder, Liquid, Gas };

/// Melting, boiling, freezing or condensing. The cell keeps its temperature.
struct PhaseChange {
    double temperature = 0;  ///< °C
    std::string into;
    double chance = 1;
    bool operator==(const PhaseChange&) const = default;
};

/// A change that needs no cause, such as smoke thinning out.
struct Decay {
    double chance = 0.01;
    std::string into = "empty";
    double share = 1;  ///< The share of decayed cells that become `into`; the rest vanish.
    bool operator==(const Decay&) const = default;
};

/// Makes a material a fuel. A cell burns while it is hotter than `above` and touches air.
struct Burn {
    double above = 300;        ///< °C
    double temperature = 800;  ///< °C that a burning cell keeps itself at
    double spread = 0.05;      ///< Chance of catching from a neighbour hotter than `above`.
    double chance = 0.01;      ///< Chance of a burning cell being used up.
    std::string into = "empty";
    double share = 1;  ///< The share of used-up cells that become `into`; the rest become flames.
    std::string flame = "fire";
    double flames = 0.2;   ///< Chance of putting a flame into an empty neighbour.
    bool needsAir = true;  ///< If false, it also burns when buried.
    double blast = 0;      ///< The area, in cells, that each used-up cell adds to an explosion.
    bool operator==(const Burn&) const = default;
};

/// Compaction or crushing, of a powder or a solid.
struct Crush {
    double above = 100;  ///< Pressure, in cells of water.
    std::string into;
    bool operator==(const Crush&) const = default;
};

struct MaterialDef {
    std::string name;
    State state = State::Solid;
    double density = 1000;  ///< kg/m³
    std::vector<std::string> tags;

    Color color{128, 128, 128, 255};  ///< Also its key in a picture. Alpha makes it translucent.
    double grain = 0.1;               ///< How much its cells differ in brightness, 0 to 1.
    double glow = 0;                  ///< Light that it gives at any temperature, 0 to 1.

    double slope = 34;     ///< A powder's angle of repose, 10 to 60 degrees.
    double viscosity = 0;  ///< A liquid's, from 0 (water) to 1 (barely creeps).

    std::optional<double> temperature;  ///< °C of a new cell; the world's ambient if unset.
    bool holdsTemperature = false;      ///< Returns to `temperature` instead of the ambient.
    double conductivity = 0.1;          ///< From 0 (none) to 1 (metal).
    bool quenches = false;              ///< Puts out burning cells, unless it is solid.

    std::optional<PhaseChange> heated;  ///< Happens above the change's temperature.
    std::optional<PhaseChange> cooled;  ///< Happens below the change's temperature.
    std::optional<Decay> decay;
    std::optional<Burn> burn;

    // Pressures are in cells of water (docs/pressure.md).
    std::optional<double> packsAbove;   ///< A grain loaded past this stops sliding until it falls.
    std::optional<double> yieldsAbove;  ///< Past this, even a packed grain gives way.
    std::optional<Crush> crush;
    /// A solid breaks where its bending moment exceeds strength × thickness², or never if unset.
    std::optional<double> strength;
    std::string breaksInto = "empty";

    // For solids (docs/bodies.md).
    bool immovable = false;  ///< Anchors the terrain that touches it, and no blast digs it.
    double hardness = 0.2;   ///< The power that an explosion must exceed to dig it.
    double friction = 0.6;
    double bounce = 0;  ///< The share of its speed that a body keeps in an impact, 0 to 1.
    /// The speed of impact, in cells/s, that shatters a body.
    std::optional<double> shattersAbove;
    /// cells/s at which it carries what lies on it, clockwise: its top moves to the right.
    double surfaceSpeed = 0;
    bool passable = false;  ///< Characters, bodies and casts pass it, as they would grass.
    bool platform = false;  ///< It stops characters and bodies only as they come down on it.

    /// How much light it stops, 0 to 1, for RenderOptions::opacity. It is `color.a` / 255 if unset.
    std::optional<double> opacity;
    /// How many times more a solid with a `strength` bears in compression than in tension.
    double compression = 1;

    bool operator==(const MaterialDef&) const = default;
};

/// Where one cell lies from another.
enum class Direction : std::uint8_t { Any, Up, Down, Left, Right, Sideways };

/// Two cells that share a side change together.
struct ReactionDef {
    /// Each is a material's name, "empty", or "tag:NAME" for every material with that tag.
    std::string first;
    std::string second;
    /// Each is a material's name, "empty", or "same" to leave that cell as it is.
    std::string firstInto;
    std::string secondInto;
    double chance = 1;
    std::optional<double> above;  ///< °C that the hotter cell must exceed
    std::optional<double> below;  ///< °C that the hotter cell must stay under
    /// °C of the products. If unset, a product takes its material's `temperature`, or else keeps
    /// that of the cell which it replaces.
    std::optional<double> temperature;
    Direction direction = Direction::Any;  ///< Where `second` must lie from `first`.

    bool operator==(const ReactionDef&) const = default;
};

/// A world's materials and reactions. `empty` is implied, so `materials[i]` gets the id i + 1.
struct MaterialSet {
    std::vector<MaterialDef> materials;
    std::vector<ReactionDef> reactions;  ///< If several match a pair, earlier ones are tried first.
    bool operator==(const MaterialSet&) const = default;
};

}  // namespace scree
