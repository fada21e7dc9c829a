// The simulation. Create a world, place materials, and call step() 60 times a second.
// One thread at a time may use a world; separate worlds share nothing.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <scree/materials.hpp>
#include <scree/result.hpp>
#include <scree/types.hpp>

namespace scree {

inline constexpr int kMaxThreads = 256;

/// How a world uses the machine. It never changes a result.
struct Execution {
    int threads = 0;  ///< 0 uses every core.
    std::string isa;  ///< One of supportedIsas(), in any letter case; empty picks the fastest.
};

struct WorldDef {
    std::optional<Rect> bounds;  ///< Its edges are solid. Without bounds the world is endless.
    std::uint64_t seed = 1;
    double gravity = 300;  ///< cells/s², downwards. At 0 no cell moves.
    double ambient = 20;   ///< °C of the air
    /// Weight and pressure. Without them liquids only slump, and nothing packs or breaks.
    bool pressure = true;
    bool breakage = true;  ///< Whether pressure may crush materials and break structures.
};

/// A picture in materials: `rect.width` × `rect.height` entries, row by row.
struct Stencil {
    static constexpr MaterialId kKeep = 0xffff;  ///< Leaves the cell as it is.

    Rect rect;
    std::vector<MaterialId> materials;
    std::vector<Color> art;  ///< Empty, or a colour per entry, which solids keep.
};

struct PlaceDef {
    std::variant<Rect, Disc, Stencil> shape;
    MaterialId material = kEmpty;       ///< Fills a Rect or a Disc; a Stencil brings its own.
    std::optional<double> temperature;  ///< °C; the material's own if unset.
    std::uint64_t tick = 0;             ///< Applied once this many ticks have run.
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

/// Names a source or a drain. A world never reuses one.
enum class FlowId : std::uint64_t {};

class World {
public:
    /// Fails on a value out of range, a faulty material, or an instruction set that the CPU lacks.
    static Result<World> create(const WorldDef& def, MaterialSet materials,
                                const Execution& execution = {});

    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    /// Advances by one tick, 1/60 s.
    void step();

    /// Overwrites cells, now or at `def.tick`. Shapes are clipped to the world.
    Status place(PlaceDef def);
    /// Fills empty cells of a rectangle, at random, at a steady rate.
    Result<FlowId> addSource(const FlowDef& def);
    /// Empties cells of a rectangle, at random, at a steady rate.
    Result<FlowId> addDrain(const FlowDef& def);
    /// Fails if the flow has been removed or has reached its total.
    Status removeFlow(FlowId id);

    const WorldDef& def() const;
    /// The ticks run since the world was created, across saves.
    std::uint64_t tick() const;
    /// Whether no later tick will change a cell, unless the game does.
    bool atRest() const;
    /// How many 64×64 chunks the next tick will visit.
    int awakeChunks() const;
    /// A digest of all that can affect a later tick. It holds within one version of Scree.
    std::uint64_t hash() const;

    const MaterialSet& materials() const;
    /// Looks a name up in any letter case. The error suggests the nearest name.
    Result<MaterialId> findMaterial(std::string_view name) const;
    /// Empty if the id is unknown.
    std::string_view materialName(MaterialId id) const;
    /// Cells of each material, indexed by id. An endless world reports 0 for `empty`.
    std::vector<std::uint64_t> counts() const;

    // Each of these fills `out` row by row, and fails if it is shorter than the rectangle.
    // Cells outside the world read as empty.

    Status readMaterials(Rect rect, std::span<MaterialId> out) const;
    /// In °C.
    Status readTemperatures(Rect rect, std::span<float> out) const;
    /// In cells of water: the weight on a cell with its own, or in a liquid the head below its
    /// connected surface. It is 0 in gases, in falling cells, in solids that cannot be crushed,
    /// and everywhere if pressure is off.
    Status readPressures(Rect rect, std::span<float> out) const;
    /// One pixel per cell; empty cells are transparent, but for a haze near gas and spray.
    /// `glow`, unless it is empty, receives how
    /// much light each pixel gives off, 0 to 255, for a bloom pass.
    Status render(Rect rect, std::span<Color> out, std::span<std::uint8_t> glow = {}) const;

private:
    friend struct Simulation;
    explicit World(std::unique_ptr<struct Simulation> simulation);

    std::unique_ptr<struct Simulation> simulation_;
};

/// The instruction sets that this CPU can run, fastest first. The last, "scalar", is the plain
/// statement of the rules against which the others are tested.
std::vector<std::string> supportedIsas();

/// The library's version, as "major.minor.patch".
std::string_view version();

}  // namespace scree
