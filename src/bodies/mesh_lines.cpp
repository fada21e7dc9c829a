#include "bodies/mesh_lines.hpp"

#include <numbers>

#include "bodies/terrain_edges.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

void addLoop(std::span<const Point> loop, const Frame& frame, MeshLine::Kind kind,
             std::vector<MeshLine>& lines) {
    const auto at = [&](std::size_t index) {
        return frame.toWorld(cornerOf(loop[index % loop.size()]) * (1.0 / kMeshUnit));
    };
    for (std::size_t index = 0; index < loop.size(); ++index)
        lines.push_back({at(index), at(index + 1), kind});
}

void addShape(const Body& body, std::vector<MeshLine>& lines) {
    using enum MeshLine::Kind;
    const MeshLine::Kind outline = body.awake ? Outline : SleepingOutline;
    if (const double radius = body.roundRadius; radius > 0) {
        constexpr int kSides = 32;
        const Frame centre = body.frame().from({radius, radius});
        const auto at = [&](int side) {
            return centre.toWorld(direction(2 * std::numbers::pi * side / kSides) * radius);
        };
        lines.push_back({centre.origin, at(0), Triangle});
        for (int side = 0; side < kSides; ++side)
            lines.push_back({at(side), at(side + 1), outline});
        return;
    }
    const Mesh mesh = meshMask(body.shape);
    for (const auto& triangle : mesh.triangles) addLoop(triangle, body.frame(), Triangle, lines);
    for (const Loop& loop : mesh.simplified) addLoop(loop, body.frame(), outline, lines);
}

}  // namespace

std::vector<MeshLine> findMeshLines(const Bodies& bodies, const Grid& terrainGrid, Rect cells) {
    std::vector<MeshLine> lines;
    CellReader grid(terrainGrid);
    TerrainEdges terrain;
    recycled::Vector<TerrainEdge> edges;
    std::set<JointId> joints;
    for (const Body* body : bodies.near(cells)) {
        addShape(*body, lines);
        terrain.gather(grow(body->stamp.box(), kTerrainShown), grid, edges);
        joints.insert(body->joints.begin(), body->joints.end());
    }
    for (const TerrainEdge& edge : edges)
        lines.push_back({edge.points[1], edge.points[2], MeshLine::Kind::Terrain});
    for (const JointId id : joints) {
        const auto& [first, second] = bodies.joint(id).ends;
        lines.push_back({bodies.pointOf(first), bodies.pointOf(second), MeshLine::Kind::Joint});
    }
    return lines;
}

}  // namespace scree
