// What a world tells a game after each step (docs/game-loop.md).
#pragma once

#include <cstddef>
#include <cstdint>

#include <scree/bodies.hpp>
#include <scree/characters.hpp>
#include <scree/sensors.hpp>
#include <scree/types.hpp>

namespace scree {

/// The most events of one kind in a step. Each kind has its own limit, so that a large fire cannot
/// crowd out an explosion.
inline constexpr std::size_t kMaxEventsPerKind = 256;

enum class EventKind : std::uint8_t {
    /// `body` or `character` struck `otherBody`, `otherCharacter`, or else the terrain or powder.
    /// If both are set, `body` struck `character`.
    Impact,
    Splash,       ///< `body`, `character` or some particles fell into the liquid `material`.
    Split,        ///< `otherBody` broke off `body` or the terrain. It is zero if only crumbs did.
    Break,        ///< Cells of `material` gave way under a load.
    Explosion,    ///< `size` is its radius.
    JointBroken,  ///< `joint` snapped, or what it was fixed to was destroyed.
    Reaction,     ///< `material` reacted with `otherMaterial`. See World::listen().
    Enter,        ///< `body` or `character` has come into `sensor`.
    Leave,        ///< `body` or `character` has left `sensor`, or no longer exists.
    Creak,        ///< Terrain of `material` is close to giving way. `size` is its stress, up to 1.
};

/// Cells of one material in one 64×64 chunk share an event, which lies at their middle. Fields that
/// do not apply are zero. A body that an event names may no longer exist.
struct Event {
    EventKind kind = EventKind::Impact;
    Vec2 at;
    double size = 0;   ///< How many cells took part, or an explosion's radius.
    double speed = 0;  ///< cells/s, of an impact or a splash.
    MaterialId material = kEmpty;
    MaterialId otherMaterial = kEmpty;
    BodyId body{};
    BodyId otherBody{};
    JointId joint{};
    CharacterId character{};
    CharacterId otherCharacter{};
    SensorId sensor{};
    bool operator==(const Event&) const = default;
};

}  // namespace scree
