// The simulation. Create a world, place materials, and call step() 60 times a second.
// One thread at a time may use a world; separate worlds share nothing.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <scree/bodies.hpp>
#include <scree/execution.hpp>
#include <scree/materials.hpp>
#include <scree/result.hpp>
#include <scree/types.hpp>

namespace scree {

struct WorldDef {
    std::optional<Rect> bounds;  ///< Its edges are solid. Without bounds the world is endless.
    std::uint64_t seed = 1;
    double gravity = 300;  ///< cells/s², downwards. At 0 no cell moves.
    double ambient = 20;   ///< °C of the air
    /// Weight and pressure. Without them liquids only slump, and nothing packs or breaks.
    bool pressure = true;
    bool breakage = true;  ///< Whether pressure may crush materials and break structures.
    bool detach = true;    ///< Whether terrain that is cut loose falls as a body.
};

struct PlaceDef {
    Shape shape;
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

    /// Overwrites cells, now or at `def.tick`. Shapes are clipped to the world. A body loses the
    /// pixels that they cover. What is placed before the first tick stands as drawn.
    Status place(PlaceDef def);
    /// Fills empty cells of a rectangle, at random, at a steady rate.
    Result<FlowId> addSource(const FlowDef& def);
    /// Empties cells of a rectangle, at random, at a steady rate.
    Result<FlowId> addDrain(const FlowDef& def);
    /// Fails if the flow has been removed or has reached its total.
    Status removeFlow(FlowId id);

    /// Makes a body, now or at `def.tick`, and moves powder and liquid out of its way. Parts of the
    /// shape that do not touch fall apart; the id is that of the largest.
    Result<BodyId> addBody(BodyDef def);
    /// Destroys a body with its cells and its joints, or calls off one that is yet to be made.
    Status removeBody(BodyId id);
    Status setVelocity(BodyId id, Vec2 velocity, double spin);
    /// At a point of the world, or else at the centre of mass. Kinematic bodies ignore these three.
    Status applyImpulse(BodyId id, Vec2 impulse, std::optional<Vec2> at = {});
    /// For the next tick.
    Status applyForce(BodyId id, Vec2 force, std::optional<Vec2> at = {});
    Status applyTorque(BodyId id, double torque);

    /// A joint follows the piece of a body that it lies on, and ends when that place is destroyed.
    Result<JointId> addJoint(const JointDef& def);
    Status removeJoint(JointId id);
    /// Fails unless the joint is a hinge.
    Status setMotor(JointId id, Motor motor);

    /// Digs, throws debris, heats, and pushes bodies, now or at `def.tick`.
    Status explode(const ExplosionDef& def);

    /// Fails if the body has been destroyed, or is yet to be made.
    Result<BodyState> body(BodyId id) const;
    /// In the order of their ids.
    std::vector<BodyState> bodies() const;
    /// False once it has broken or been removed, and until it is made.
    bool hasJoint(JointId id) const;
    /// Cells in flight, and any that wait for room in a sealed, full space.
    std::size_t particleCount() const;
    /// The meshes and joints of the bodies in a rectangle, and the terrain near them.
    Result<std::vector<MeshLine>> meshLines(Rect rect) const;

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
    /// Cells of each material in the grid, in flight and in bodies, indexed by id. `empty` counts
    /// the grid's empty cells, or is 0 in an endless world.
    std::vector<std::uint64_t> counts() const;

    // Each of these fills `out` row by row, and fails if it is shorter than the rectangle.
    // Cells outside the world read as empty. Bodies show in all, and cells in flight in render().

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

/// The library's version, as "major.minor.patch".
std::string_view version();

}  // namespace scree
