#include "occlusion/support.hpp"

#include <numbers>

namespace scree::occlusion {

void PrintTo(const Vec3& vector, std::ostream* out) {
    *out << '(' << vector.x << ", " << vector.y << ", " << vector.z << ')';
}

namespace test {
namespace {

template <class Visit>
void forTriangles(const std::vector<MeshDef>& meshes, Visit visit) {
    for (const MeshDef& mesh : meshes) {
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            visit(mesh.vertices[mesh.indices[first]], mesh.vertices[mesh.indices[first + 1]],
                  mesh.vertices[mesh.indices[first + 2]]);
        }
    }
}

double distanceToSegment(Vec3 point, Vec3 a, Vec3 b) {
    const double share =
        a == b ? 0 : std::clamp(dot(point - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
    return length(point - between(a, b, share));
}

}  // namespace

MeshDef box(Vec3 low, Vec3 high) {
    MeshDef mesh{.indices = {0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                             2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5}};
    for (const double x : {low.x, high.x}) {
        for (const double y : {low.y, high.y}) {
            for (const double z : {low.z, high.z}) mesh.vertices.push_back({x, y, z});
        }
    }
    return mesh;
}

MeshDef quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    return {{a, b, c, d}, {0, 1, 2, 0, 2, 3}};
}

MeshDef ball(Vec3 centre, double radius, int rings) {
    MeshDef mesh;
    const auto around = static_cast<std::uint32_t>(2 * rings);
    for (int ring = 0; ring <= rings; ++ring) {
        for (std::uint32_t part = 0; part < around; ++part) {
            const double down = std::numbers::pi * ring / rings;
            const double round = std::numbers::pi * part / rings;
            const Vec3 out{std::sin(down) * std::cos(round), std::cos(down),
                           std::sin(down) * std::sin(round)};
            mesh.vertices.push_back(centre + out * radius);
            if (ring == rings) continue;
            const std::uint32_t here = ring * around + part;
            const std::uint32_t next = ring * around + (part + 1) % around;
            mesh.indices.insert(mesh.indices.end(),
                                {here, next, here + around, next, next + around, here + around});
        }
    }
    return mesh;
}

MeshDef ground() {
    return box({-500, -1, -500}, {500, 0, 500});
}

MeshDef roof() {
    return box({-2, 2.99, -2}, {2, 3, 2});
}

MeshDef turned(MeshDef mesh, Vec3 axis, double angle) {
    axis = unit(axis);
    for (Vec3& vertex : mesh.vertices) {
        vertex = axis * dot(vertex, axis) + flatten(vertex, axis) * std::cos(angle) +
                 cross(axis, vertex) * std::sin(angle);
    }
    return mesh;
}

Vec3 randomPoint(Rolls& rolls, double reach) {
    return {rolls.between(-reach, reach), rolls.between(-reach, reach),
            rolls.between(-reach, reach)};
}

std::vector<MeshDef> clutter(Rolls& rolls, int count) {
    std::vector<MeshDef> meshes;
    for (int index = 0; index < count; ++index) {
        const Vec3 centre = randomPoint(rolls, 1.5);
        const Vec3 half = index % 4 == 1 ? Vec3{1.2, 0.003, 0.005} : randomPoint(rolls, 0.7);
        MeshDef mesh = box(centre - half, centre + half);
        if (index % 4 == 2) mesh = ball(centre, rolls.between(0.05, 0.8), 6);
        if (index % 4 == 3)
            mesh = {{centre, randomPoint(rolls, 2), randomPoint(rolls, 2)}, {0, 1, 2}};
        // Upright shapes have walls that a camera overhead sees edge-on.
        const Vec3 axis = rolls.below(2) == 0 ? Vec3{0, 1, 0} : randomPoint(rolls, 1);
        meshes.push_back(turned(mesh, axis, rolls.below(4) == 0 ? 0 : rolls.between(0, 3)));
    }
    return meshes;
}

std::optional<RayHit> castRay(const std::vector<MeshDef>& meshes, Vec3 from, Vec3 to) {
    std::optional<RayHit> first;
    const Vec3 way = to - from;
    // Möller and Trumbore's method.
    forTriangles(meshes, [&](Vec3 a, Vec3 b, Vec3 c) {
        const Vec3 p = cross(way, c - a);
        const Vec3 q = cross(from - a, b - a);
        const double determinant = dot(b - a, p);
        if (std::abs(determinant) < 1e-14) return;
        const double u = dot(from - a, p) / determinant;
        const double v = dot(way, q) / determinant;
        const double share = dot(c - a, q) / determinant;
        if (u < 0 || v < 0 || u + v > 1 || share < 0 || share > (first ? first->share : 1)) return;
        const Vec3 normal = unit(cross(b - a, c - a));
        first = RayHit{share, dot(normal, way) < 0 ? normal : -normal};
    });
    return first;
}

double distanceTo(const std::vector<MeshDef>& meshes, Vec3 point) {
    double least = kInfinity;
    forTriangles(meshes, [&](Vec3 a, Vec3 b, Vec3 c) {
        const Vec3 normal = unit(cross(b - a, c - a));
        const auto inside = [&](Vec3 p, Vec3 q) {
            return dot(cross(q - p, point - p), normal) > 0;
        };
        if (inside(a, b) && inside(b, c) && inside(c, a)) {
            least = std::min(least, std::abs(dot(point - a, normal)));
        }
        least = std::min({least, distanceToSegment(point, a, b), distanceToSegment(point, b, c),
                          distanceToSegment(point, c, a)});
    });
    return least;
}

EmitterDef rain(std::size_t count, Response response) {
    return {.pose = {.position = {0, 10, 0}},
            .size = {8, 8},
            .count = count,
            .speed = 20,
            .margin = 0,
            .response = response,
            .map = {.size = 10, .resolution = 128}};
}

Shower::Shower(const std::vector<MeshDef>& defs, const EmitterDef& def, const Execution& execution,
               std::uint64_t seed)
    : scene(must(Scene::create(seed, execution))), emitter(must(scene.addEmitter(def))) {
    for (const MeshDef& mesh : defs) meshes.push_back(must(scene.addMesh(mesh)));
}

void Shower::run(double seconds, double rate) {
    for (long step = std::lround(seconds * rate); step > 0; --step) {
        must(scene.step(1 / rate));
        const std::span<const Hit> fresh = must(scene.hits(emitter));
        hits.insert(hits.end(), fresh.begin(), fresh.end());
    }
}

std::vector<Particle> Shower::particles() const {
    std::vector<Particle> particles;
    must(scene.readParticles(emitter, particles));
    return particles;
}

}  // namespace test
}  // namespace scree::occlusion
