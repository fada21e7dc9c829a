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
#include <scree/sensors.hpp>
#include <scree/types.hpp>

namespace scree {

inline constexpr std::size_t kMaxGameData = std::size_t{1} << 26;  ///< bytes

struct WorldDef {
    std::optional<Rect> bounds;  ///< Its edges are solid. Without bounds the world is endless.
    std::uint64_t seed = 1;
    double gravity = 300;  ///< cells/s², downwards. At 0 no cell moves.
    double ambient = 20;   ///< °C of the air
    /// Simulates weight and pressure. If false, liquids do not level, and nothing packs or breaks.
    bool pressure = true;
    bool breakage = true;  ///< Whether pressure may crush materials and break structures.
    bool detach = true;    ///< Whether terrain that is cut loose falls as a body.
    /// Whether liquid splashes, arcs and sloshes. Without it, liquid only falls, slides and levels,
    /// which is faster. It needs `pressure`.
    bool momentum = true;
    bool operator==(const WorldDef&) const = default;
};

/// A world as it was at one moment. It is cheap to copy, shares what has not changed with the world
/// and with other snapshots, and may outlive the world.
class SCREE_API Snapshot {
public:
    /// Holds nothing, and cannot be restored.
    Snapshot() = default;

    /// Estimates the bytes that this snapshot does not share with `other`, or all of its bytes if
    /// `other` is empty. The time taken grows with how much they differ.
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

    /// Like any object of Scree, a moved-from world may only be assigned to or destroyed.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    /// Advances by one tick, 1/60 s.
    void step();
    /// In cells/s². It is quick, unless gravity goes to 0 or from it. That copies the world.
    Status setGravity(double gravity);
    /// Sets the air's temperature, in °C. Cells that were at the old one follow at once. It copies
    /// and wakes the whole world, so change it in steps, not on every tick.
    Status setAmbient(double ambient);

    // Changing cells. Shapes are clipped to the world.

    /// Overwrites cells, now or at `def.tick`. A body loses the pixels that they cover. Terrain
    /// that is placed before the first tick stays where it is, even with no support. A Stencil
    /// leaves a cell that already has its material as it is, but for what else it gives that cell.
    Placed place(PlaceDef def);
    /// Removes cells and bodies' pixels, and returns how many of each material, in order of id.
    Result<std::vector<Amount>> dig(const DigDef& def);
    /// Warms every cell of a shape by `degrees` °C, or cools it, in steps of 1/16 °C. Empty cells
    /// hold no heat.
    Status addHeat(const Shape& shape, double degrees);
    // These three return how many cells they have changed.

    /// Tints terrain and bodies' pixels, as art. Loose cells take no colour.
    Result<std::uint64_t> stain(const StainDef& def);
    /// Turns one material into another, and keeps each cell's temperature. Between solids it also
    /// keeps art, and a body keeps its pixel. Neither material may be kEmpty.
    Result<std::uint64_t> convert(const Shape& shape, MaterialId from, MaterialId into);
    /// Gives powder and liquid a velocity.
    Result<std::uint64_t> push(const PushDef& def);

    /// Throws a new cell. Fails if it is kEmpty, or is outside the world or in a frozen chunk.
    Status addParticle(const ParticleDef& def);
    /// Fills empty cells of a rectangle, at random, at a steady rate.
    Result<FlowId> addSource(const FlowDef& def);
    /// Empties cells of a rectangle, at random, at a steady rate.
    Result<FlowId> addDrain(const FlowDef& def);
    /// Like addDrain(), but the cells come out in `outlet`, just as they were. If that is full,
    /// they push on through what fills it. The pump stalls while they can find no room.
    Result<FlowId> addPump(const FlowDef& intake, Rect outlet);
    /// Fails if the flow has been removed, has reached its total, or has been unloaded by a stream.
    Status removeFlow(FlowId id);
    /// Gives a flow, or a pump's intake, another rectangle. It keeps its pace and its total.
    Status moveFlow(FlowId id, Rect rect);
    /// Lists the sources, drains and pumps, in order of id.
    std::vector<FlowState> flows() const;

    // Bodies and joints.

    /// Makes a body, now or at `def.tick`, and moves powder and liquid out of its way. Parts of the
    /// shape that do not touch become separate bodies. Returns the id of the largest.
    Result<BodyId> addBody(BodyDef def);
    /// Cuts the terrain in a shape loose, except what is immovable. Returns the id of the largest
    /// piece. Fails if the shape has no such terrain.
    Result<BodyId> turnIntoBody(const Shape& shape);
    /// Turns a body's pixels into terrain where they lie, and removes its joints. Fails if it lies
    /// partly in frozen chunks.
    Status turnIntoTerrain(BodyId id);
    /// Destroys a body with its cells and its joints, or cancels one that is scheduled.
    Status removeBody(BodyId id);
    /// In cells/s and rad/s, up to kMaxBodySpeed and kMaxBodySpin.
    Status setVelocity(BodyId id, Vec2 velocity, double spin);
    /// Moves a body's centre of mass to `position`, ignoring what lies between. It keeps its
    /// velocity and what it encloses. The bodies that it is joined to do not move.
    Status teleport(BodyId id, Vec2 position, double angle);
    Status setKinematic(BodyId id, bool kinematic);
    Status configure(BodyId id, const BodySettings& settings);
    /// Applies an impulse, in mass × cells/s, at a point of the world or else at the centre of
    /// mass. Kinematic and frozen bodies ignore impulses, forces and torques.
    Status applyImpulse(BodyId id, Vec2 impulse, std::optional<Vec2> at = {});
    /// Applies a force, in mass × cells/s², as one tick's impulse. Call it before every step.
    Status applyForce(BodyId id, Vec2 force, std::optional<Vec2> at = {});
    /// Like applyForce(), for a torque in force × cells.
    Status applyTorque(BodyId id, double torque);

    /// If a body splits, a joint stays with its piece. It ends if the pixels there are destroyed.
    Result<JointId> addJoint(const JointDef& def);
    Status removeJoint(JointId id);
    // Each of these fails if the joint's kind has no such thing.
    Status setMotor(JointId id, Motor motor);
    Status setLimits(JointId id, std::optional<JointLimits> limits);
    /// A rope that is too short for its ends reels them in, by up to 8 cells a tick.
    Status setLength(JointId id, double length);
    /// Moves the point that a drag pulls to.
    Status setTarget(JointId id, Vec2 target);

    /// Digs, throws debris, heats, and pushes bodies, now or at `def.tick`.
    Status explode(const ExplosionDef& def);

    /// Fails if the body has been destroyed, is still scheduled, or has been unloaded by a stream.
    Result<BodyState> body(BodyId id) const;
    /// Lists the bodies, in order of id.
    std::vector<BodyState> bodies() const;
    /// Returns false if the joint has broken or been removed, is still scheduled, or has been
    /// unloaded by a stream.
    bool hasJoint(JointId id) const;
    Result<JointState> joint(JointId id) const;
    /// Lists the joints, in order of id.
    std::vector<JointState> joints() const;
    /// Counts the cells in flight, and those that wait for room in a sealed, full space.
    std::size_t particleCount() const;
    /// The meshes and joints of the bodies in a rectangle, and the terrain near them.
    Result<std::vector<MeshLine>> meshLines(Rect rect) const;

    // Characters.

    /// Fails if its feet are outside the world, or a value is out of range.
    Result<CharacterId> addCharacter(const CharacterDef& def);
    Status removeCharacter(CharacterId id);
    /// Changes all of a character but its position. Its feet stay where they are. Fails if a new
    /// shape has no room there, as when it would stand up under a low roof.
    Status configure(CharacterId id, const CharacterDef& def);
    /// Returns its settings, and where it is now.
    Result<CharacterDef> characterDef(CharacterId id) const;
    Status steer(CharacterId id, const Steering& steering);
    /// Overrides a character's velocity, as for knockback, a dash or a jet pack. In the air,
    /// steering does not brake what this adds to its sideways speed.
    Status setVelocity(CharacterId id, Vec2 velocity);
    /// Moves a character's feet to `position`, ignoring what lies between. It keeps its velocity.
    Status teleport(CharacterId id, Vec2 position);
    /// Fails if the character has been removed, or has been unloaded by a stream.
    Result<CharacterState> character(CharacterId id) const;
    /// Lists the characters, in order of id.
    std::vector<CharacterState> characters() const;
    /// Lists the materials in or next to a character's shape, in order of id.
    Result<std::vector<Touching>> touching(CharacterId id) const;

    // Sensors.

    /// From the next step on, it makes an Enter or a Leave event for each body and character that
    /// comes or goes. It looks once, at the end of each tick.
    Result<SensorId> addSensor(SensorDef def);
    Status removeSensor(SensorId id);
    Result<SensorState> sensor(SensorId id) const;
    /// Lists the sensors, in order of id.
    std::vector<SensorState> sensors() const;

    // Events.

    /// Returns the events of the last step and of the edits before it, by kind and then in a fixed
    /// order. The span is valid until the next step(), and as for the queries below. A save holds
    /// no events, so save after a step, or those of the edits since are lost.
    std::span<const Event> events() const;
    /// Counts the events that were dropped for exceeding kMaxEventsPerKind, one for each cell.
    std::size_t droppedEvents() const;
    /// Turns Reaction events on or off for a pair of materials. Pass one material twice to hear of
    /// its burning up, melting, freezing and decay too. Saves and snapshots do not keep this.
    Status listen(MaterialId first, MaterialId second, bool wanted = true);

    // Snapshots and recording.

    /// Captures the world. The cost grows with the changes since the last snapshot or restore.
    Snapshot snapshot();
    /// Returns to a snapshot, earlier or later, of this world or of another. Ids that were given
    /// out after it will be given out again. A streamed world accepts only its own snapshots, from
    /// the last StreamDef::rollbackTicks ticks or since something last froze or thawed.
    Status restore(const Snapshot& snapshot);
    /// Records every later call that changes the world, for saveRecording(), and the world's hash
    /// once every `ticksPerHash` ticks. restore() drops the calls that it undoes. Fails on a
    /// streamed world.
    Status startRecording(int ticksPerHash = 1);
    void stopRecording();

    /// A game's own state, such as an inventory, which saves and commits keep with the world. It is
    /// no part of a hash, a snapshot or a recording.
    Status setGameData(std::span<const std::byte> bytes);
    /// The bytes are valid until they are next set.
    std::span<const std::byte> gameData() const;

    // Queries. Returned references and names are valid until restore(), setMaterials(),
    // setGravity() or setAmbient().

    const WorldDef& def() const;
    /// The ticks run since the world was created, across saves.
    std::uint64_t tick() const;
    /// Returns true if no later tick will change a cell, unless the game edits the world.
    bool atRest() const;
    /// How many 64×64 chunks the next tick will visit.
    int awakeChunks() const;
    /// Lists, for each awake chunk, the band of rows that the next tick will visit.
    std::vector<Rect> awakeRects() const;
    /// How long each part of the last step took, in their order.
    std::span<const StageTime> stageTimes() const;
    /// A hash of all that can affect a later tick, comparable within one version of Scree.
    std::uint64_t hash() const;

    const MaterialSet& materials() const;
    /// Redefines materials and replaces all reactions, in a live world. Materials are matched by
    /// name and keep their ids. New ones are appended, and those that `set` lacks stay as they
    /// were. To add to the current set, start from materials(). Fails if a body or a scheduled edit
    /// could no longer be made of its material.
    Status setMaterials(const MaterialSet& set);
    /// Looks a name up in any letter case. The error suggests the nearest name.
    Result<MaterialId> findMaterial(std::string_view name) const;
    /// Returns an empty string if the id is unknown.
    std::string_view materialName(MaterialId id) const;
    /// Counts each material's cells in the grid, in flight and in bodies, indexed by id. The entry
    /// for kEmpty counts the grid's empty cells, or is 0 in an endless or a streamed world.
    std::vector<std::uint64_t> counts() const;

    /// Counts each material in a shape, bodies included, in order of id. Empty cells are left out.
    Result<std::vector<Amount>> countIn(const Shape& shape) const;

    /// Lists the characters and then the bodies that have a cell in a shape, in order of id.
    Result<std::vector<Overlap>> overlaps(const Shape& shape,
                                          CollisionFilter filter = kMeetsAll) const;

    /// Returns the first cell that stops a ray. A miss is an empty optional, not an error, so test
    /// `hit && *hit`.
    Result<std::optional<CastHit>> castRay(Vec2 from, Vec2 to, const CastFilter& filter = {}) const;
    /// Like castRay(), for an axis-aligned box whose centre moves from `from` to `to`.
    Result<std::optional<CastHit>> castBox(Vec2 size, Vec2 from, Vec2 to,
                                           const CastFilter& filter = {}) const;

    // Reading one cell. The values are those that readMaterials() and its siblings would give.

    MaterialId materialAt(Point cell) const;
    float temperatureAt(Point cell) const;
    /// Under a roof, in liquid that is not level, it may go by another surface than they do.
    float pressureAt(Point cell) const;
    /// Returns the velocity of the liquid or powder in the cell, in cells/s. It is 0 for anything
    /// else.
    Vec2 velocityAt(Point cell) const;
    /// Returns the body that occupies the cell, if any.
    std::optional<BodyId> bodyAt(Point cell) const;

    /// Copies a rectangle's cells with their art, temperatures and crumbs, for place(). The cells
    /// of bodies, and those that are frozen or outside the world, are Stencil::kKeep.
    Result<Stencil> read(Rect rect) const;

    // Each of these fills `out` row by row, and fails if it is shorter than the rectangle.
    // Cells outside the world read as empty. Bodies show, and cells in flight do not.

    Status readMaterials(Rect rect, std::span<MaterialId> out) const;
    /// In °C.
    Status readTemperatures(Rect rect, std::span<float> out) const;
    /// In cells of water: a cell's own weight plus the load on it, or in a liquid the depth below
    /// its connected surface. It is 0 in gases, in falling cells, in solids that cannot be crushed,
    /// and everywhere if pressure is off.
    Status readPressures(Rect rect, std::span<float> out) const;
    /// As a share of what breaks the terrain there. It is 0 in ground, which never bends, and in
    /// all else. Terrain may stand above 1, if it was drawn so. It solves every structure in the
    /// rectangle.
    Status readStresses(Rect rect, std::span<float> out) const;
    /// What a character with the default filter meets in each cell. The world's edges block.
    Status readObstacles(Rect rect, std::span<Obstacle> out) const;
    /// Gives the surface of those obstacles as polygons, for another physics engine. Staircases
    /// become slopes, to within a cell. The surfaces of rectangles that share a side meet exactly.
    /// A rectangle may be up to 1,000 cells a side.
    Result<std::vector<ObstaclePolygon>> obstaclePolygons(Rect rect) const;

    // Drawing.

    /// Draws one pixel per cell. Empty cells are transparent, except for a haze near gas and spray.
    /// A pixel does not depend on which rectangle it is drawn in. Fails if a buffer is too short.
    Status render(Rect rect, std::span<Color> out, const RenderOptions& options = {}) const;
    /// Returns the parts of `view` that may look different since the last call, or that were
    /// outside that call's view. They do not overlap. A world remembers only one view, so for a
    /// split screen pass a rectangle that covers both.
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
