#include "bodies/mesh_lines.hpp"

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

}  // namespace

std::vector<MeshLine> findMeshLines(const Bodies& bodies, const Grid& terrainGrid, Rect cells) {
    using enum MeshLine::Kind;
    std::vector<MeshLine> lines;
    CellReader grid(terrainGrid);
    TerrainEdges terrain;
    recycled::Vector<TerrainEdge> edges;
    std::set<JointId> joints;
    for (const Body* body : bodies.near(cells)) {
        const Mesh mesh = meshMask(body->shape);
        for (const auto& triangle : mesh.triangles)
            addLoop(triangle, body->frame(), Triangle, lines);
        for (const Loop& loop : mesh.simplified)
            addLoop(loop, body->frame(), body->awake ? Outline : SleepingOutline, lines);
        terrain.gather(grow(body->stamp.box(), kTerrainShown), grid, edges);
        joints.insert(body->joints.begin(), body->joints.end());
    }
    for (const TerrainEdge& edge : edges)
        lines.push_back({edge.points[1], edge.points[2], Terrain});
    for (const JointId id : joints) {
        const auto& [first, second] = bodies.joints().at(id).ends;
        lines.push_back({bodies.pointOf(first), bodies.pointOf(second), MeshLine::Kind::Joint});
    }
    return lines;
}

}  // namespace scree
