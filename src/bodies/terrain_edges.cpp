#include "bodies/terrain_edges.hpp"

#include <utility>

#include "bodies/tuning.hpp"
#include "geometry/chains.hpp"

namespace scree {
namespace {

constexpr int kTileSide = kChunkSide + 2;

/// Traces the terrain of a chunk that blocks, and with `platforms` those too. `tile` is scratch.
recycled::Vector<Chain> chainsOf(Point chunk, bool platforms, CellReader& grid, Mask& tile) {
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
    if (!grid.materials().hasPassages()) return traceChains(tile);
    bool anyPlatform = false;
    for (int index = 0; index < kTileSide * kTileSide; ++index) {
        if (tile.cells[index] == 0) continue;
        const Cell cell =
            grid.get({cells.x - 1 + index % kTileSide, cells.y - 1 + index / kTileSide});
        const Mechanics& own = grid.materials()[cell.id()].mechanics;
        tile.cells[index] = own.blocks() || (platforms && own.platform) ? 1 : 0;
        anyPlatform |= own.platform;
    }
    return platforms && !anyPlatform ? recycled::Vector<Chain>{} : traceChains(tile);
}

struct Finish {
    double friction = kBarrierFriction;
    double speed = 0;
    bool platform = false;
    bool operator==(const Finish&) const = default;
};

/// That of the chunk's own cell under a point of its outline.
Finish finishAt(Vec2 point, Vec2 inwards, Point chunk, CellReader& grid) {
    for (const double depth : {0.5, 1.0, 1.5}) {
        const Point cell = cellUnder(point + inwards * depth);
        const Cell found = grid.get(cell);
        if (chunkOf(cell) != chunk || !found.terrain() || found.barrier()) continue;
        const Mechanics& own = grid.materials()[found.id()].mechanics;
        if (own.platform || !own.passable) return {own.friction, own.surfaceSpeed, own.platform};
    }
    return {};
}

/// Calls `visit(from, to, finish)` for each stretch of an edge that has one finish.
template <class Visit>
void forEachStretch(Vec2 from, Vec2 to, Point chunk, CellReader& grid, const Visit& visit) {
    const Vec2 inwards = tangent(unit(to - from));
    const int steps = std::max(static_cast<int>(length(to - from) / kSurfaceStep), 1);
    const auto at = [&](double step) { return from + (to - from) * (step / steps); };
    Vec2 start = from;
    Finish finish = finishAt(at(0.5), inwards, chunk, grid);
    for (int step = 1; step < steps; ++step) {
        const Finish next = finishAt(at(step + 0.5), inwards, chunk, grid);
        if (next != finish)
            visit(std::exchange(start, at(step)), at(step), std::exchange(finish, next));
    }
    visit(start, to, finish);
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
    trace(chunk, false, grid, own.edges);
    if (grid.materials().hasPassages()) trace(chunk, true, grid, own.edges);
    return own;
}

void TerrainEdges::trace(Point chunk, bool platforms, CellReader& grid,
                         recycled::Vector<Edge>& edges) {
    const Vec2 origin = cornerOf(chunk) * kChunkSide;
    for (const Chain& chain : chainsOf(chunk, platforms, grid, tile_)) {
        const auto count = static_cast<int>(chain.points.size());
        const auto at = [&](int index) {
            return origin + cornerOf(chain.points[(index + count) % count]) * (1.0 / kMeshUnit);
        };
        for (int index = 0; index < (chain.closed ? count : count - 1); ++index) {
            const Vec2 first = at(index);
            const Vec2 last = at(index + 1);
            if (platforms && -unit(last - first).x > kSteepestPlatform) continue;
            forEachStretch(first, last, chunk, grid, [&](Vec2 from, Vec2 to, Finish finish) {
                if (platforms && !finish.platform) return;
                edges.push_back({{{from == first ? at(index - 1) : first, from, to,
                                   to == last ? at(index + 2) : last},
                                  finish.friction,
                                  finish.speed,
                                  keyOf(from, to)},
                                 boxOf(from, to),
                                 {!chain.closed && index == 0 && from == first,
                                  !chain.closed && index == count - 2 && to == last}});
            });
        }
    }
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
