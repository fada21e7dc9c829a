// The simulation. Create a world, place materials, and call step() 60 times a second.
// One thread at a time may use a world; separate worlds share nothing. A call that fails changes
// nothing. docs/game-loop.md shows these calls at work.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <scree/bodies.hpp>
#include <scree/casts.hpp>
#include <scree/characters.hpp>
#include <scree/drawing.hpp>
#include <scree/edits.hpp>
#include <scree/events.hpp>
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
    bool operator==(const WorldDef&) const = default;
};

/// A world as it was at one moment. It is cheap to copy, shares what has not changed with the world
/// and with other snapshots, and may outlive the world.
class SCREE_API Snapshot {
public:
    /// Holds nothing, and cannot be restored.
    Snapshot() = default;

    /// About how much memory it holds that `other` does not share: all of it, if that is empty.
    /// Costs what differs.
    std::size_t bytesApartFrom(const Snapshot& other) const;

private:
    friend class World;
    std::shared_ptr<const struct Moment> moment_;
};

class SCREE_API World {
public:
    /// Fails on a value out of range, a faulty material, or an instruction set that the CPU lacks.
    static Result<World> create(const WorldDef& def, MaterialSet materials,
                                const Execution& execution = {});

    /// One that has been moved from may only be assigned to or destroyed. So it is for every class.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    /// Advances by one tick, 1/60 s.
    void step();

    // Changing cells. Shapes are clipped to the world.

    /// Overwrites cells, now or at `def.tick`. A body loses the pixels
    /// that they cover. What is placed before the first tick stands as drawn.
    Status place(PlaceDef def);
    /// Removes cells and bodies' pixels, and returns how many of each material, in order of id.
    Result<std::vector<Amount>> dig(const DigDef& def);
    /// Warms every cell of a shape by `degrees` °C, or cools it, in steps of 1/16 °C. Empty cells
    /// hold no heat.
    Status addHeat(const Shape& shape, double degrees);
    /// Fails on kEmpty, and outside the world or in a frozen chunk.
    Status addParticle(const ParticleDef& def);
    /// Fills empty cells of a rectangle, at random, at a steady rate.
    Result<FlowId> addSource(const FlowDef& def);
    /// Empties cells of a rectangle, at random, at a steady rate.
    Result<FlowId> addDrain(const FlowDef& def);
    /// Fails if the flow has been removed, has reached its total, or is frozen out of memory.
    Status removeFlow(FlowId id);
    /// In the order of their ids.
    std::vector<FlowState> flows() const;

    // Bodies and joints.

    /// Makes a body, now or at `def.tick`, and moves powder and liquid out of its way. Parts of the
    /// shape that do not touch fall apart; the id is that of the largest.
    Result<BodyId> addBody(BodyDef def);
    /// Cuts the terrain in a shape loose, all but what is immovable. The id is of the largest
    /// piece. Fails if the shape holds none.
    Result<BodyId> turnIntoBody(const Shape& shape);
    /// Fixes a body where it lies, pixel for pixel. Its joints end. Fails if it lies partly in
    /// frozen chunks.
    Status turnIntoTerrain(BodyId id);
    /// Destroys a body with its cells and its joints, or calls off one that is yet to be made.
    Status removeBody(BodyId id);
    /// In cells/s and rad/s, up to kMaxBodySpeed and kMaxBodySpin.
    Status setVelocity(BodyId id, Vec2 velocity, double spin);
    /// In mass × cells/s, at a point of the world or else at the centre of mass. Kinematic and
    /// frozen bodies ignore these three.
    Status applyImpulse(BodyId id, Vec2 impulse, std::optional<Vec2> at = {});
    /// In mass × cells/s². It gives one tick's impulse at once, so call it before every step.
    Status applyForce(BodyId id, Vec2 force, std::optional<Vec2> at = {});
    /// The same, in force × cells.
    Status applyTorque(BodyId id, double torque);

    /// A joint follows the piece of a body that it lies on, and ends when that place is destroyed.
    Result<JointId> addJoint(const JointDef& def);
    Status removeJoint(JointId id);
    /// Fails unless the joint is a hinge.
    Status setMotor(JointId id, Motor motor);

    /// Digs, throws debris, heats, and pushes bodies, now or at `def.tick`.
    Status explode(const ExplosionDef& def);

    /// Fails if the body has been destroyed, is yet to be made, or is frozen out of memory.
    Result<BodyState> body(BodyId id) const;
    /// In the order of their ids.
    std::vector<BodyState> bodies() const;
    /// False once it has broken or been removed, until it is made, and while it is frozen out of
    /// memory.
    bool hasJoint(JointId id) const;
    /// In the order of their ids.
    std::vector<JointState> joints() const;
    /// Cells in flight, and any that wait for room in a sealed, full space.
    std::size_t particleCount() const;
    /// The meshes and joints of the bodies in a rectangle, and the terrain near them.
    Result<std::vector<MeshLine>> meshLines(Rect rect) const;

    // Characters.

    /// Fails if its feet are outside the world, or a value is out of range.
    Result<CharacterId> addCharacter(const CharacterDef& def);
    Status removeCharacter(CharacterId id);
    Status steer(CharacterId id, const Steering& steering);
    /// For a knock, a dash or a jet pack.
    Status setVelocity(CharacterId id, Vec2 velocity);
    /// Puts its feet there, without passing what lies between. It keeps its velocity.
    Status teleport(CharacterId id, Vec2 position);
    /// Fails if it has been removed, or is frozen out of memory.
    Result<CharacterState> character(CharacterId id) const;
    /// In the order of their ids.
    std::vector<CharacterState> characters() const;
    /// In the order of the materials' ids.
    Result<std::vector<Touching>> touching(CharacterId id) const;

    // Being told.

    /// Of the last step and the edits before it, by kind and then in a fixed order. They are valid
    /// until the next step, restore() or setMaterials(). A save holds none, so save after a step.
    std::span<const Event> events() const;
    /// How many more there were, beyond kMaxEventsPerKind. Here each cell counts as one.
    std::size_t droppedEvents() const;
    /// Whether reactions between two materials make events. With one material twice, so do its
    /// burning up, melting, freezing and decay. This is no part of a save or a snapshot.
    Status listen(MaterialId first, MaterialId second, bool wanted = true);

    // Time.

    /// Costs what has changed since the last snapshot or restore.
    Snapshot snapshot();
    /// Goes back, or forwards, to a snapshot of this world or of another. Ids that were given out
    /// after it will be given out again. A streamed world takes only its own, until something
    /// freezes or thaws.
    Status restore(const Snapshot& snapshot);
    /// Keeps every call that changes the world from now on, for saveRecording(), with the hash of
    /// one tick in `ticksPerHash`. A restore takes back the calls that it undoes. Fails on a
    /// streamed world.
    Status startRecording(int ticksPerHash = 1);
    void stopRecording();

    // Asking. References and names last until restore() or setMaterials().

    const WorldDef& def() const;
    /// The ticks run since the world was created, across saves.
    std::uint64_t tick() const;
    /// Whether no later tick will change a cell, unless the game does.
    bool atRest() const;
    /// How many 64×64 chunks the next tick will visit.
    int awakeChunks() const;
    /// For each of those, the band of rows that it will visit.
    std::vector<Rect> awakeRects() const;
    /// How long each part of the last step took, in their order.
    std::span<const StageTime> stageTimes() const;
    /// A digest of all that can affect a later tick. It holds within one version of Scree.
    std::uint64_t hash() const;

    const MaterialSet& materials() const;
    /// Redefines materials and replaces the reactions, in a live world. Materials are matched by
    /// name and keep their ids, new ones follow, and one that `set` lacks stays as it was.
    /// To add to what there is, start from materials(). Fails if a body, or a scheduled edit, could
    /// no longer be made of what it is.
    Status setMaterials(const MaterialSet& set);
    /// Looks a name up in any letter case. The error suggests the nearest name.
    Result<MaterialId> findMaterial(std::string_view name) const;
    /// Empty if the id is unknown.
    std::string_view materialName(MaterialId id) const;
    /// Cells of each material in the grid, in flight and in bodies, indexed by id. `empty` counts
    /// the grid's empty cells, or is 0 in an endless or a streamed world.
    std::vector<std::uint64_t> counts() const;

    /// The grid's cells within a shape, bodies' included, in order of id. Empty cells are left out.
    Result<std::vector<Amount>> countIn(const Shape& shape) const;

    /// The first cell that stops a ray, if any does. A miss is no error, so test both layers:
    /// `hit && *hit`.
    Result<std::optional<CastHit>> castRay(Vec2 from, Vec2 to, const CastFilter& filter = {}) const;
    /// The same for an upright box, whose centre moves from `from` to `to`.
    Result<std::optional<CastHit>> castBox(Vec2 size, Vec2 from, Vec2 to,
                                           const CastFilter& filter = {}) const;

    // One cell, as the calls below would read it.

    MaterialId materialAt(Point cell) const;
    float temperatureAt(Point cell) const;
    float pressureAt(Point cell) const;
    /// The body that the cell shows, if any.
    std::optional<BodyId> bodyAt(Point cell) const;

    // Each of these fills `out` row by row, and fails if it is shorter than the rectangle.
    // Cells outside the world read as empty. Bodies show, and cells in flight do not.

    Status readMaterials(Rect rect, std::span<MaterialId> out) const;
    /// In °C.
    Status readTemperatures(Rect rect, std::span<float> out) const;
    /// In cells of water: the weight on a cell with its own, or in a liquid the head below its
    /// connected surface. It is 0 in gases, in falling cells, in solids that cannot be crushed,
    /// and everywhere if pressure is off.
    Status readPressures(Rect rect, std::span<float> out) const;

    // Drawing.

    /// One pixel per cell; empty cells are transparent, but for a haze near gas and spray. A pixel
    /// is the same in whichever rectangle it is drawn. Fails if a buffer is too short.
    Status render(Rect rect, std::span<Color> out, const RenderOptions& options = {}) const;
    /// The parts of `view` that may look different from the last call, or were outside its view.
    /// They do not overlap. A world keeps one view, so for a split screen pass a rectangle round
    /// both.
    Result<std::vector<Rect>> takeDirtyRects(Rect view);
    /// The cells in flight.
    std::vector<ParticleState> particles() const;
    Result<BodyPicture> renderBody(BodyId id) const;

private:
    friend struct Simulation;
    explicit World(std::unique_ptr<struct Simulation> simulation);

    std::unique_ptr<struct Simulation> simulation_;
};

/// The library's version, as "major.minor.patch".
SCREE_API std::string_view version();

}  // namespace scree
