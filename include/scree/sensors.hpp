// Which bodies and characters are in a shape, now or as they come and go (docs/game-loop.md).
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include <scree/bodies.hpp>
#include <scree/characters.hpp>
#include <scree/types.hpp>

namespace scree {

/// A body or a character that has a cell in a shape. The other id is zero.
struct Overlap {
    BodyId body{};
    CharacterId character{};
    auto operator<=>(const Overlap&) const = default;
};

/// Never reused, unless World::restore() goes back to before the sensor was added.
enum class SensorId : std::uint64_t {};

/// A place in the world that makes an event when something enters or leaves it.
struct SensorDef {
    Shape shape;  ///< A Stencil acts as a mask of every entry but Stencil::kKeep.
    CollisionFilter filter = kMeetsAll;
    std::uint64_t userData = 0;  ///< For the game's use.
};

struct SensorState {
    SensorId id{};
    Rect box;  ///< The bounds of its shape, clipped to the world.
    std::uint64_t userData = 0;
    std::vector<Overlap> inside;  ///< What has entered and not left, in order.
};

}  // namespace scree
