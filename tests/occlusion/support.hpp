// Meshes and scenes for the tests, and a ray cast that shares no code with the library's.
#pragma once

#include <optional>
#include <ostream>
#include <stdexcept>
#include <vector>

#include <scree/occlusion.hpp>

#include "base/dice.hpp"
#include "occlusion/space.hpp"

namespace scree::occlusion {

void PrintTo(const Vec3& vector, std::ostream* out);

namespace test {

inline constexpr double kGravity = 9.8;

template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return *std::move(result);
}

inline void must(const Status& status) {
    if (!status) throw std::runtime_error(status.error().message);
}

MeshDef box(Vec3 low, Vec3 high);
MeshDef quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d);
MeshDef ball(Vec3 centre, double radius, int rings);
/// Its top is at y = 0.
MeshDef ground();
/// 4 m square, with its top at y = 3.
MeshDef roof();
/// `mesh`, with the turn applied to its vertices.
MeshDef turned(MeshDef mesh, Vec3 axis, double angle);

Vec3 randomPoint(Rolls& rolls, double reach);
/// Boxes, beams, balls and loose triangles, at any angle, within 4 m of the origin.
std::vector<MeshDef> clutter(Rolls& rolls, int count);

struct RayHit {
    double share;
    Vec3 normal;  ///< Against the ray.
};

/// Tries every triangle. Transforms are ignored.
std::optional<RayHit> castRay(const std::vector<MeshDef>& meshes, Vec3 from, Vec3 to);
double distanceTo(const std::vector<MeshDef>& meshes, Vec3 point);

/// 8 m square, 10 m up, with no margin and a map of 10 m.
EmitterDef rain(std::size_t count = 2000, Response response = Response::Cull);

/// A scene with one emitter.
struct Shower {
    Shower(const std::vector<MeshDef>& defs, const EmitterDef& def,
           const Execution& execution = {1}, std::uint64_t seed = 1);

    /// Adds to `hits`.
    void run(double seconds, double rate = 60);
    std::vector<Particle> particles() const;
    EmitterStats stats() const { return must(scene.stats(emitter)); }
    bool sheltered(Vec3 point) { return must(scene.sheltered(emitter, point)); }
    std::optional<CastHit> cast(Vec3 from, Vec3 to) { return must(scene.cast(emitter, from, to)); }

    Scene scene;
    std::vector<MeshId> meshes;
    EmitterId emitter{};
    std::vector<Hit> hits;
};

inline Vec3 positionOf(const Particle& particle) {
    return {particle.position[0], particle.position[1], particle.position[2]};
}

inline Vec3 velocityOf(const Particle& particle) {
    return {particle.velocity[0], particle.velocity[1], particle.velocity[2]};
}

}  // namespace test
}  // namespace scree::occlusion
