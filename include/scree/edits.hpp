// Ways to change a world's cells (docs/game-loop.md). Shapes are clipped to the world.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <scree/types.hpp>

namespace scree {

struct PlaceDef {
    Shape shape;
    MaterialId material = kEmpty;       ///< Fills the shape, unless that is a Stencil.
    std::optional<double> temperature;  ///< °C; the material's own if unset.
    std::uint64_t tick = 0;             ///< Applied once this many ticks have run.
    /// If any are listed, it replaces only these. kEmpty alone paints behind everything.
    std::vector<MaterialId> over;
};

struct DigDef {
    Shape shape;       ///< Of a Stencil, every entry but Stencil::kKeep.
    double power = 1;  ///< Solids that are this hard, or immovable, stay.
    /// If any are listed, it takes only these. Otherwise it takes solids and powders.
    std::vector<MaterialId> only;
};

struct Amount {
    MaterialId material = kEmpty;
    std::uint64_t cells = 0;
    bool operator==(const Amount&) const = default;
};

/// A cell in flight. It rejoins the grid where it lands, and a solid does so as a crumb.
struct ParticleDef {
    MaterialId material = kEmpty;
    Vec2 position;
    Vec2 velocity;                      ///< cells/s, up to kMaxBodySpeed
    std::optional<double> temperature;  ///< °C; the material's own if unset.
};

/// A source or a drain.
struct FlowDef {
    Rect rect;
    /// What a source makes. A drain takes only this; with kEmpty, all but solids.
    MaterialId material = kEmpty;
    double rate = 60;                    ///< cells/s; what finds no room or no cell is skipped
    std::optional<std::uint64_t> total;  ///< Cells after which it stops; endless if unset.
    std::uint64_t tick = 0;              ///< Starts once this many ticks have run.
};

/// Names a source or a drain. Not reused, but for World::restore().
enum class FlowId : std::uint64_t {};

struct FlowState {
    FlowId id{};
    bool drains = false;
    FlowDef def;  ///< Clipped to the world. `total` is what remains.
};

}  // namespace scree
