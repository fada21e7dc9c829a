#include "bodies/terrain_edges.hpp"

#include <utility>

#include "bodies/tuning.hpp"
#include "geometry/chains.hpp"

namespace scree {
namespace {

constexpr int kTileSide = kChunkSide + 2;

/// Traces a chunk's terrain. `tile` is scratch space.
recycled::Vector<Chain> chainsOf(Point chunk, CellReader& grid, Mask& tile) {
    const Rect cells = cellsOf(chunk);
    std::array<Bits, kTileSide> rows{};
    Bits any = 0;
    for (int y = 0; y < kTileSide; ++y)
        any |= rows[y] = grid.terrainRow({cells.x, cells.y + y - 1}).terrain;
    if (any == 0) return {};

    tile.width = tile.height = kTileSide;
    tile.cells.resize(std::size_t{kTileSide} * kTileSide);
    auto out = tile.cells.begin();
    for (int y = 0; y < kTileSide; ++y) {
        *out++ = grid.get({cells.x - 1, cells.y + y - 1}).terrain() ? 1 : 0;
        for (int x = 0; x < kChunkSide; ++x) *out++ = hasBit(rows[y], x) ? 1 : 0;
        *out++ = grid.get({cells.x + kChunkSide, cells.y + y - 1}).terrain() ? 1 : 0;
    }
    return traceChains(tile);
}

/// Returns the friction of the chunk's own cell under the edge's middle.
double frictionOf(Vec2 from, Vec2 to, Point chunk, CellReader& grid) {
    const Vec2 inwards = tangent(unit(to - from));
    for (const double depth : {0.5, 1.0, 1.5}) {
        const Point cell = cellUnder((from + to) * 0.5 + inwards * depth);
        const Cell found = grid.get(cell);
        if (chunkOf(cell) != chunk || !found.terrain() || found.barrier()) continue;
        return grid.materials()[found.id()].mechanics.friction;
    }
    return kBarrierFriction;
}

std::uint64_t keyOf(Vec2 from, Vec2 to) {
    const auto pack = [](Vec2 point) {
        return mix64(mix64(std::bit_cast<std::uint64_t>(point.x)) +
                     std::bit_cast<std::uint64_t>(point.y));
    };
    return mix64(pack(from)) + pack(to);
}

Rect boxOf(Vec2 from, Vec2 to) {
    const Point a = cellUnder(from);
    const Point b = cellUnder(to);
    return unite({a.x, a.y, 1, 1}, {b.x, b.y, 1, 1});
}

}  // namespace

bool TerrainEdges::gather(Rect cells, CellReader& grid, recycled::Vector<TerrainEdge>& found) {
    bool any = false;
    // An edge may lie on the border of its chunk, or a little outside.
    forEachChunkIn(intersect(grow(cells, 1), grow(grid.limits(), 1)),
                   [&](Point chunk, Rect /*part*/) {
                       for (Edge& edge : traced(chunk, grid).edges) {
                           if (!overlap(edge.box, cells)) continue;
                           any = true;
                           if (std::exchange(edge.list, list_) != list_)
                               found.push_back(stitched(edge, chunk, grid));
                       }
                   });
    return any;
}

void TerrainEdges::invalidate(Rect cells) {
    const Rect chunks = chunksUnder(grow(cells, 1));
    if (area(chunks) > std::ssize(chunks_)) {
        std::erase_if(chunks_, [&](const auto& each) { return contains(chunks, each.first); });
    } else {
        forEachChunkIn(grow(cells, 1), [&](Point chunk, Rect /*part*/) { chunks_.erase(chunk); });
    }
}

void TerrainEdges::trim() {
    std::erase_if(chunks_, [](const auto& each) { return !each.second.used; });
    for (auto& [chunk, entry] : chunks_) entry.used = false;
}

TerrainEdges::Traced& TerrainEdges::traced(Point chunk, CellReader& grid) {
    const auto [entry, fresh] = chunks_.try_emplace(chunk);
    Traced& own = entry->second;
    own.used = true;
    if (!fresh) return own;
    const Vec2 origin = cornerOf(chunk) * kChunkSide;
    for (const Chain& chain : chainsOf(chunk, grid, tile_)) {
        const auto count = static_cast<int>(chain.points.size());
        const auto at = [&](int index) {
            return origin + cornerOf(chain.points[(index + count) % count]) * (1.0 / kMeshUnit);
        };
        for (int index = 0; index < (chain.closed ? count : count - 1); ++index) {
            const Vec2 from = at(index);
            const Vec2 to = at(index + 1);
            own.edges.push_back(
                {{{at(index - 1), from, to, at(index + 2)},
                  frictionOf(from, to, chunk, grid),
                  keyOf(from, to)},
                 boxOf(from, to),
                 {!chain.closed && index == 0, !chain.closed && index == count - 2}});
        }
    }
    return own;
}

TerrainEdge TerrainEdges::stitched(const Edge& edge, Point chunk, CellReader& grid) {
    TerrainEdge made = edge.edge;
    for (const int end : {0, 1}) {
        if (!edge.loose[end]) continue;
        const Vec2 join = made.points[1 + end];
        Vec2& ghost = made.points[3 * end];
        ghost = join + (join - made.points[2 - end]);
        const Point cell = cellUnder(join);
        forEachChunkIn(grow({cell.x, cell.y, 1, 1}, 2), [&](Point other, Rect /*part*/) {
            if (other == chunk) return;
            for (const Edge& next : traced(other, grid).edges) {
                if (next.loose[1 - end] && next.edge.points[2 - end] == join)
                    ghost = next.edge.points[1 + end];
            }
        });
    }
    return made;
}

}  // namespace scree
