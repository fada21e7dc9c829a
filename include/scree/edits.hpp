// Ways to change a world's cells (docs/game-loop.md). Shapes are clipped to the world.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <scree/result.hpp>
#include <scree/types.hpp>

namespace scree {

struct PlaceDef {
    Shape shape;
    MaterialId material = kEmpty;       ///< Fills the shape, unless that is a Stencil.
    std::optional<double> temperature;  ///< °C; the material's own if unset.
    std::uint64_t tick = 0;             ///< Applied once this many ticks have run.
    /// If not empty, only these materials are replaced. {kEmpty} fills only empty cells.
    std::vector<MaterialId> over;
};

/// What World::place() returns.
class [[nodiscard]] Placed : public Status {
public:
    explicit Placed(std::uint64_t count) : cells(count) {}
    Placed(Error error) : Status(std::move(error)) {}
    using Status::operator=;

    /// How many cells it has changed to another material, or from crumbs or a body to terrain. It
    /// is 0 for a placement that is scheduled.
    std::uint64_t cells = 0;
};

struct StainDef {
    Shape shape;
    Color color;  ///< Its alpha is the share of each cell's colour that it replaces.
    std::vector<MaterialId> only;  ///< If not empty, only these materials are stained.
};

struct PushDef {
    Shape shape;
    Vec2 velocity;                 ///< cells/s, up to kMaxBodySpeed
    std::vector<MaterialId> only;  ///< If not empty, only these materials are pushed.
};

struct DigDef {
    Shape shape;       ///< A Stencil acts as a mask of every entry but Stencil::kKeep.
    double power = 1;  ///< Solids that are at least this hard, or immovable, are not dug.
    /// If not empty, only these materials are dug. Otherwise solids and powders are.
    std::vector<MaterialId> only;
};

struct Amount {
    MaterialId material = kEmpty;
    std::uint64_t cells = 0;
    bool operator==(const Amount&) const = default;
};

/// A cell in flight. It rejoins the grid where it lands. A solid lands as a crumb, which keeps its
/// material but moves like a powder.
struct ParticleDef {
    MaterialId material = kEmpty;
    Vec2 position;
    Vec2 velocity;                      ///< cells/s, up to kMaxBodySpeed
    std::optional<double> temperature;  ///< °C; the material's own if unset.
};

/// A source, a drain, or the intake of a pump.
struct FlowDef {
    Rect rect;
    /// What a source makes, or a drain removes. A drain of kEmpty removes all but solids.
    MaterialId material = kEmpty;
    double rate = 60;  ///< cells/s. What cannot be added or removed is not made up later.
    std::optional<std::uint64_t> total;  ///< It stops after this many cells; endless if unset.
    std::uint64_t tick = 0;              ///< Starts once this many ticks have run.
};

/// Names a source, a drain or a pump. Never reused, unless World::restore() goes back to before it.
enum class FlowId : std::uint64_t {};

struct FlowState {
    FlowId id{};
    bool drains = false;
    FlowDef def;                 ///< Clipped to the world. `total` is what remains.
    std::optional<Rect> outlet;  ///< Set for a pump, which also `drains`.
};

}  // namespace scree
