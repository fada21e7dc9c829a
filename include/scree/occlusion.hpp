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
inline constexpr int kMaxDroplets = 64;                             ///< From one splash.
inline constexpr std::size_t kMaxParticles = std::size_t{1} << 24;  ///< Alive in one emitter.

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
    /// The rectangle's first side lies as near to this as it can, or to z if this is `direction`.
    Vec3 across{1, 0, 0};
    bool operator==(const Pose&) const = default;
};

/// A mask, in which layer 1 is the lowest bit.
using Layers = std::uint32_t;

/// Ids are never reused, and a zero id names nothing.
enum class MeshId : std::uint32_t {};
enum class EmitterId : std::uint32_t {};

/// Triangles block from both sides, whatever they look like. They need not form a closed shape.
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

/// What an orthographic camera sees of the meshes.
struct MapDef {
    /// The side of the square covered. By default 10, or more if the emitter needs it.
    std::optional<double> size;
    int resolution = 256;  ///< Texels along that side.
    Mode mode = Mode::Occlude;
    std::optional<Vec3> position;   ///< By default the emitter's, wherever it goes.
    std::optional<Vec3> direction;  ///< Likewise.
    /// Surfaces give shelter from this far behind the map's position onwards.
    double headroom = 0;
    /// Removes particles that are beside the square. Otherwise they fly on and hit nothing.
    bool cullOutside = false;
    bool operator==(const MapDef&) const = default;
};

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
    double speed = 0.15;    ///< The fastest droplet's, as a share of the particle's. From 0 to 1.
    double lifetime = 0.3;  ///< s
};

/// An emitter with no `count` and no `rate` still has a map, for sheltered() and exportMap().
struct EmitterDef {
    Pose pose;
    std::array<double, 2> size{};  ///< The emitting rectangle, which lies across the direction.
    std::size_t count = 0;         ///< Released when the emitter is added.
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
    double margin = 0.04;  ///< Particles touch this far from a surface, along the map's direction.
    Response response = Response::Cull;
    double restitution = 0.5;  ///< The share of normal speed that a bounce keeps. From 0 to 1.
    /// The share of tangential speed that a hit takes, and the coefficient of friction while
    /// sliding. From 0 to 1.
    double friction = 0;
    SplashDef splash;

    MapDef map;
};

/// In single precision, ready to upload as an instance.
struct Particle {
    std::array<float, 3> position;
    std::array<float, 3> velocity;
    float age;
    float lifetime;
    std::uint32_t id;  ///< Stays with the particle, while its place in the list changes.
    bool resting;
    bool droplet;
};

struct Hit {
    Vec3 point;
    Vec3 normal;       ///< Of unit length, and towards the side that was hit.
    double speed = 0;  ///< Towards the surface. cast() takes its segment to last a second.
    MeshId mesh{};     ///< Zero in a map from setDepthBuffer().
    /// False if there is nothing to see there: the particle entered shelter from the side, or was
    /// born in it. Draw no ripple for such a hit.
    bool onSurface = true;
};

struct CastHit : Hit {
    Vec3 restart;         ///< Just off the surface. Go on from here after a bounce.
    bool buried = false;  ///< The step began deep inside, and cannot go on.
};

struct EmitterStats {
    std::uint64_t emitted = 0;  ///< So far, without droplets.
    std::uint64_t skipped = 0;  ///< Never born, because kMaxParticles were alive.
    std::uint64_t hits = 0;     ///< So far.
    std::size_t alive = 0;      ///< With droplets.
};

/// A square picture from an orthographic camera at `view`, whose `across` points to the right.
struct DepthBuffer {
    Pose view;
    double size = 10;
    int resolution = 0;
    /// resolution² values, row by row. Infinity means that nothing is there.
    std::vector<float> depths;
    bool topRowFirst = false;  ///< OpenGL reads the bottom row first.
    /// Depths are metres from the view. With {near, far}, they run from 0 to 1 between those
    /// distances instead, and the farther end means nothing. For reversed Z, give {far, near}.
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
    Status moveMesh(MeshId mesh, const Transform& transform);
    Status setMeshLayers(MeshId mesh, Layers layers);
    Status removeMesh(MeshId mesh);

    Result<EmitterId> addEmitter(const EmitterDef& def);
    /// The emitter travels there during the next step, and emits along the way, unless it jumps.
    Status moveEmitter(EmitterId emitter, const Pose& pose, bool jump = false);
    /// `pose` and `count` are ignored. The new forces, map and response apply to the live
    /// particles.
    Status changeEmitter(EmitterId emitter, const EmitterDef& def);
    Status burst(EmitterId emitter, std::size_t count);
    /// Its particles go with it.
    Status removeEmitter(EmitterId emitter);

    /// Advances every emitter, by up to kMaxStep.
    Status step(double seconds);

    Result<EmitterStats> stats(EmitterId emitter) const;
    /// Replaces the contents of `particles` with the live ones, placed relative to `origin`.
    Status readParticles(EmitterId emitter, std::vector<Particle>& particles,
                         Vec3 origin = {}) const;
    /// The hits of the last step, valid until the next. A sliding particle hits only as it lands.
    Result<std::span<const Hit>> hits(EmitterId emitter) const;
    /// A digest of the particles and of every hit so far. It holds within one version of Scree.
    std::uint64_t hash() const;

    /// Whether the emitter's map has a surface in front of the point, by over half a texel. A point
    /// beside the map is not sheltered.
    Result<bool> sheltered(EmitterId emitter, Vec3 point);
    /// Writes 1 or 0 for each point. The two spans must have the same length.
    Status sheltered(EmitterId emitter, std::span<const Vec3> points,
                     std::span<std::uint8_t> answers);
    /// The first hit of a step from `from` to `to`, for a game that moves particles of its own.
    /// A miss is no error, so test both layers: `hit && *hit`.
    Result<std::optional<CastHit>> cast(EmitterId emitter, Vec3 from, Vec3 to);

    /// Stops the emitter's particles with the host's own picture, in Mode::Occlude, in place of the
    /// meshes. Without a buffer, the map shows the meshes again.
    Status setDepthBuffer(EmitterId emitter, const std::optional<DepthBuffer>& buffer);
    /// The first surface at the centre of each texel, in metres, with the top row first.
    Result<DepthBuffer> depthBuffer(EmitterId emitter);
    /// Rises whenever the map moves or is redrawn, and so should be exported again.
    Result<std::uint64_t> mapVersion(EmitterId emitter);
    /// The emitter's map for a shader that takes positions relative to `origin`.
    Result<MapTexture> exportMap(EmitterId emitter, Vec3 origin = {});

private:
    explicit Scene(std::unique_ptr<struct SceneState> state);

    std::unique_ptr<struct SceneState> state_;
};

}  // namespace scree::occlusion
