// 3D particles that a depth map stops, so that rain stays out of doors (docs/occlusion.md).
// Link scree::occlusion. It needs neither the 2D engine nor a GL context.
//
// Units are metres and seconds. The defaults take y as up.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <scree/execution.hpp>
#include <scree/result.hpp>

namespace scree::occlusion {

/// The largest coordinate, length, speed, acceleration or rate.
inline constexpr double kMaxMagnitude = 1e9;
inline constexpr double kMaxLifetime = 1e6;  ///< s
inline constexpr double kMaxStep = 10;       ///< s
inline constexpr double kMinMapSize = 1e-6;  ///< m
inline constexpr int kMaxResolution = 4096;
inline constexpr int kMaxDroplets = 64;  ///< The most from one splash.
/// The most alive in one emitter.
inline constexpr std::size_t kMaxParticles = std::size_t{1} << 24;

struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;
    bool operator==(const Vec3&) const = default;
};

/// Takes a point p to origin + x·p.x + y·p.y + z·p.z. It may scale, shear and mirror.
struct Transform {
    Vec3 x{1, 0, 0};
    Vec3 y{0, 1, 0};
    Vec3 z{0, 0, 1};
    Vec3 origin;
    bool operator==(const Transform&) const = default;
};

/// Where an emitter or a map is, and which way it faces. The vectors may have any length.
struct Pose {
    Vec3 position;
    Vec3 direction{0, -1, 0};
    /// Sets the roll: the rectangle's first side is aligned with this vector as closely as
    /// possible, or with the z axis if this is parallel to `direction`.
    Vec3 across{1, 0, 0};
    bool operator==(const Pose&) const = default;
};

/// A bit mask of layers, in which layer 1 is the lowest bit.
using Layers = std::uint32_t;

/// Ids are never reused, and a zero id names nothing.
enum class MeshId : std::uint32_t {};
enum class EmitterId : std::uint32_t {};

/// Triangles block particles from both sides. They need not form a closed shape.
struct MeshDef {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;  ///< Three to a triangle.
    Transform transform;
    Layers layers = 1;
};

enum class Mode : std::uint8_t {
    Occlude,  ///< Everything behind the first surface is sheltered. For weather.
    Collide,  ///< Up to eight surfaces in a texel, with free space between. For sparks indoors.
};

/// A depth map: what an orthographic camera sees of the meshes.
struct MapDef {
    /// The side of the square that the map covers. If unset, it is 10 or more, and grows to hold
    /// the particles.
    std::optional<double> size;
    int resolution = 256;  ///< Texels along that side.
    Mode mode = Mode::Occlude;
    std::optional<Vec3> position;   ///< If unset, the map follows the emitter's position.
    std::optional<Vec3> direction;  ///< If unset, the map follows the emitter's direction.
    /// Surfaces up to this far behind the map's position also give shelter.
    double headroom = 0;
    /// Removes particles that are outside the map's square. Otherwise they fly on and hit nothing.
    bool cullOutside = false;
    bool operator==(const MapDef&) const = default;
};

/// What happens to a particle that hits a surface.
enum class Response : std::uint8_t {
    Cull,     ///< It is removed.
    Stick,    ///< It stays until its life ends or the surface moves away.
    Bounce,   ///< It is reflected, and slides once its bounces have died down.
    Slide,    ///< It runs along the surface.
    Scatter,  ///< It leaves in a random direction, with `restitution` times its speed.
    Splash,   ///< Droplets replace it. They end at the next surface, and report no hit.
};

struct SplashDef {
    int droplets = 4;
    double speed = 0.15;    ///< The fastest droplet's speed as a share of the particle's, 0 to 1.
    double lifetime = 0.3;  ///< s
};

/// An emitter with no `count` and no `rate` still has a map, for sheltered() and exportMap().
struct EmitterDef {
    Pose pose;
    std::array<double, 2> size{};  ///< The emitting rectangle, which lies across the direction.
    std::size_t count = 0;         ///< Particles released at once when the emitter is added.
    double rate = 0;               ///< Particles a second.

    double speed = 0;
    double speedJitter = 0;  ///< Each particle is slower by up to this share. From 0 to 1.
    double spread = 0;       ///< The half angle of the cone of directions. From 0 to π radians.
    double lifetime = 10;
    double lifetimeJitter = 0;  ///< Each life is shorter by up to this share. From 0 to 1.

    Vec3 gravity{0, -9.8, 0};
    Vec3 wind;        ///< The air's velocity. Particles are born with it, on top of their speed.
    double drag = 0;  ///< Per second. Velocity settles at wind + gravity / drag.

    Layers layers = 1;     ///< Only meshes on one of these stop its particles.
    double margin = 0.04;  ///< Particles hit this far from a surface, along the map's direction.
    Response response = Response::Cull;
    double restitution = 0.5;  ///< The share of normal speed that a bounce keeps. From 0 to 1.
    /// The share of tangential speed that a hit takes, and the coefficient of friction while
    /// sliding. From 0 to 1.
    double friction = 0;
    SplashDef splash;

    MapDef map;

    /// Makes the rectangle a window onto weather that has no edges. However the emitter moves, the
    /// particles round it are as dense as at rest, and the rectangle keeps its roll. Otherwise they
    /// trail behind it. If unset, it is on when both sides are 4 m or more. It needs a `rate`.
    std::optional<bool> endless;
};

/// A live particle, in single precision and ready to upload as instance data.
struct Particle {
    std::array<float, 3> position;
    std::array<float, 3> velocity;
    float age;
    float lifetime;
    std::uint32_t id;  ///< Stays the same while the particle's index in the list changes.
    bool resting;
    bool droplet;
};

struct Hit {
    Vec3 point;
    Vec3 normal;       ///< Of unit length, and towards the side that was hit.
    double speed = 0;  ///< The speed towards the surface. cast() assumes a step of one second.
    MeshId mesh{};     ///< Zero in a map from setDepthBuffer().
    /// False if there is no surface at the point, because the particle entered shelter from the
    /// side or was born in it. Draw no ripple for such a hit.
    bool onSurface = true;
};

struct CastHit : Hit {
    Vec3 restart;         ///< A point just off the surface, from which to continue after a bounce.
    bool buried = false;  ///< The step began deep inside a solid, so remove the particle.
};

struct EmitterStats {
    std::uint64_t emitted = 0;  ///< Particles born so far, not counting droplets.
    std::uint64_t skipped = 0;  ///< Never born, because kMaxParticles were alive.
    std::uint64_t hits = 0;     ///< Hits so far.
    std::size_t alive = 0;      ///< Live particles, droplets included.
};

/// A square picture from an orthographic camera at `view`, whose `across` points to the right.
struct DepthBuffer {
    Pose view;
    double size = 10;
    int resolution = 0;
    /// resolution² values, row by row. Infinity means that nothing is there.
    std::vector<float> depths;
    bool topRowFirst = false;  ///< OpenGL reads the bottom row first.
    /// If unset, depths are metres from the view. If {near, far}, they run from 0 to 1 between
    /// those distances, and the farther end means no surface. For reversed Z, give {far, near}.
    std::optional<std::array<double, 2>> range;
};

/// An RGBA32F texture for shaders/scree_occlusion.glsl, which alone knows its layout.
struct MapTexture {
    int width = 0;
    int height = 0;
    std::vector<float> rgba;
};

/// Meshes, and the emitters whose particles they stop. One seed and one sequence of calls give one
/// result, on any thread count and instruction set.
///
/// A call with an unknown id or a value out of range returns an error and changes nothing. Use a
/// scene from one thread at a time. A map is redrawn by the first call that needs it after a
/// change.
class SCREE_API Scene {
public:
    static Result<Scene> create(std::uint64_t seed = 1, const Execution& execution = {});
    Scene(Scene&& other) noexcept;
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();

    Result<MeshId> addMesh(MeshDef def);
    /// In Mode::Collide the mesh pushes the particles in its way during the next step, unless it
    /// would have to move at over 100 m/s.
    Status moveMesh(MeshId mesh, const Transform& transform);
    Status setMeshLayers(MeshId mesh, Layers layers);
    Status removeMesh(MeshId mesh);

    Result<EmitterId> addEmitter(const EmitterDef& def);
    /// The emitter travels to `pose` during the next step, and emits along the way. With `jump` it
    /// moves there at once.
    Status moveEmitter(EmitterId emitter, const Pose& pose, bool jump = false);
    /// `pose` and `count` are ignored. The new forces, map and response apply to the live
    /// particles.
    Status changeEmitter(EmitterId emitter, const EmitterDef& def);
    /// Releases `count` more particles at once.
    Status burst(EmitterId emitter, std::size_t count);
    /// Removes the emitter and its particles.
    Status removeEmitter(EmitterId emitter);

    /// Advances every emitter by `seconds`, which may be at most kMaxStep.
    Status step(double seconds);

    Result<EmitterStats> stats(EmitterId emitter) const;
    /// Replaces the contents of `particles` with the live ones, placed relative to `origin`.
    Status readParticles(EmitterId emitter, std::vector<Particle>& particles,
                         Vec3 origin = {}) const;
    /// The hits of the last step, valid until the next. A sliding particle hits only as it lands.
    Result<std::span<const Hit>> hits(EmitterId emitter) const;
    /// A hash of the particles and of every hit so far, comparable within one version of Scree.
    std::uint64_t hash() const;

    /// Returns whether the emitter's map has a surface more than half a texel in front of the
    /// point. A point outside the map's square is not sheltered.
    Result<bool> sheltered(EmitterId emitter, Vec3 point);
    /// Writes 1 or 0 for each point. The two spans must have the same length.
    Status sheltered(EmitterId emitter, std::span<const Vec3> points,
                     std::span<std::uint8_t> answers);
    /// Returns the first hit of a step from `from` to `to`, for a game that moves its own
    /// particles. A miss is an empty optional, not an error, so test `hit && *hit`.
    Result<std::optional<CastHit>> cast(EmitterId emitter, Vec3 from, Vec3 to);

    /// Replaces the meshes in the emitter's map with the game's own depth buffer, which always acts
    /// as Mode::Occlude. Pass std::nullopt to use the meshes again.
    Status setDepthBuffer(EmitterId emitter, const std::optional<DepthBuffer>& buffer);
    /// Returns the depth in metres of the first surface at each texel's centre, top row first.
    Result<DepthBuffer> depthBuffer(EmitterId emitter);
    /// Returns a number that rises whenever the map moves or is redrawn. Export it again then.
    Result<std::uint64_t> mapVersion(EmitterId emitter);
    /// The emitter's map for a shader that takes positions relative to `origin`.
    Result<MapTexture> exportMap(EmitterId emitter, Vec3 origin = {});

private:
    explicit Scene(std::unique_ptr<struct SceneState> state);

    std::unique_ptr<struct SceneState> state_;
};

}  // namespace scree::occlusion
