#include "render/renderer.hpp"

#include <algorithm>
#include <utility>

#include "base/prefetch.hpp"
#include "render/haze.hpp"

namespace scree {
namespace {

/// A drop in flight looks like liquid that falls at this speed.
constexpr std::uint8_t kDropFoam = 40;

void clear(const Canvas& canvas) {
    const Rect rect = canvas.rect;
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
        const std::size_t first = canvas.index({rect.x, y});
        std::fill_n(&canvas.colors[first], rect.width, Pixel{}.color);
        if (!canvas.glow.empty()) std::fill_n(&canvas.glow[first], rect.width, 0);
    }
}

/// The cells that can bear on some pixels.
Rect bearingOn(Rect pixels, Rect world) {
    const Rect lit{pixels.x, pixels.y - kLitDepth, pixels.width, kLitDepth};
    return intersect(unite(grow(pixels, Haze::kReach), lit), world);
}

/// Adds those of `rows` that are not yet known.
void classify(const CellBlock& cells, Bits rows, RowKinds& kinds) {
    for (Bits left = rows & ~kinds.known; left != 0;) fetchAhead(&cells.rows[popLowest(left)].rank);
    for (Bits left = rows & ~kinds.known; left != 0;) {
        const int y = popLowest(left);
        // Less one, the ranks of gases are the lowest of all, then come the rest, then emptiness.
        std::uint8_t least = UINT8_MAX;
        std::uint8_t all = UINT8_MAX;
        for (const std::uint8_t rank : cells.rows[y].rank) {
            least = std::min(least, static_cast<std::uint8_t>(rank - 1));
            all &= rank;
        }
        kinds.empty |= bitIf(least == UINT8_MAX, y);
        kinds.solid |= bitIf(all == kSolidRank, y);
        kinds.gassy |= bitIf(least < kLastGasRank, y);
    }
    kinds.known |= rows;
}

/// At least `rows` are known in it. A chunk remembers them until its cells change.
RowKinds kindsOf(const Grid& grid, Point chunk, const ChunkView& view, Bits rows) {
    if (view.uniform) {
        const Cell cell = view.cells->rows[0].get(0);
        const auto allIf = [](bool holds) { return holds ? kAllBits : 0; };
        return {kAllBits, allIf(cell.empty()), allIf(cell.solid()), allIf(cell.kind() == kGas)};
    }
    const Chunk& own = *grid.find(chunk);
    if (!std::exchange(own.summary.knowsRowKinds, true)) own.rowKinds = {};
    classify(*view.cells, rows, own.rowKinds);
    return own.rowKinds;
}

/// The three rows of chunks round the tiles being drawn, so that each is looked at once.
class ChunkBands {
public:
    ChunkBands(const Grid& grid, Rect shown)
        : grid_(grid),
          cells_(bearingOn(shown, grid.limits())),
          chunks_(chunksUnder(cells_)),
          nextRow_(chunks_.y),
          seen_(std::size_t{4} * chunks_.width) {}

    /// Tiles must come from the top.
    void surround(Tile& tile) {
        tile.chunks = {};
        tile.nearGas = false;
        forEachChunkIn(bearingOn(tile.rect, tile.world), [&](Point chunk, Rect part) {
            while (nextRow_ <= chunk.y) look(nextRow_++);
            const SeenChunk& seen = at(chunk);
            tile.chunks[chunk.y - tile.chunk.y + 1][chunk.x - tile.chunk.x + 1] = seen;
            tile.nearGas |= (seen.rows.gassy & bitRange(part.y, part.y + part.height)) != 0;
        });
    }

private:
    SeenChunk& at(Point chunk) {
        return seen_[(chunk.y & 3) * chunks_.width + chunk.x - chunks_.x];
    }

    void look(int row) {
        const Rect band{cells_.x, row * kChunkSide, cells_.width, kChunkSide};
        forEachChunkIn(intersect(band, cells_), [&](Point chunk, Rect part) {
            const ChunkView view = grid_.view(chunk);
            at(chunk) = {view, kindsOf(grid_, chunk, view, bitRange(part.y, part.y + part.height))};
        });
    }

    const Grid& grid_;
    Rect cells_;
    Rect chunks_;
    int nextRow_;
    recycled::Vector<SeenChunk> seen_;
};

}  // namespace

Renderer::Renderer(const MaterialTable& materials, FindVeneers findVeneers, std::size_t isa)
    : looks_(makeLooks(materials)),
      drawTile_(availableTileKernels().at(isa)),
      veneers_(std::move(findVeneers)) {}

void Renderer::render(const Grid& grid, const Particles* particles, bool bodies,
                      const Canvas& canvas) const {
    if (area(canvas.rect) == 0) return;
    const Rect shown = intersect(canvas.rect, grid.limits());
    if (shown != canvas.rect) clear(canvas);
    if (area(shown) == 0) return;
    if (particles != nullptr) index_.update(*particles);
    ChunkBands bands(grid, shown);
    CanvasScout scout(canvas, shown);
    Tile tile{.world = grid.limits(),
              .looks = looks_,
              .veneers = bodies ? &veneers_ : nullptr,
              .canvas = canvas,
              .scout = &scout};
    forEachChunkIn(shown, [&](Point chunk, Rect /*part*/) {
        tile.chunk = chunk;
        tile.rect = intersect(shown, cellsOf(chunk));
        bands.surround(tile);
        veneers_.moveTo(tile.rect);
        if (particles != nullptr) {
            for (const std::uint32_t index : index_.near(chunk))
                fetchAhead(&particles->flying()[index]);
        }
        drawTile_(tile);
        if (particles != nullptr) drawParticles(particles->flying(), tile);
    });
}

Pixel Renderer::pixelOf(const Particle& particle) const {
    Cell cell = particle.matter.cell;
    cell.motion = kDropFoam;
    return shade(looks_[cell.id()], cell, particle.matter.heat, 0);
}

void Renderer::drawParticles(std::span<const Particle> flying, const Tile& tile) const {
    const Bits empty = tile.chunks[1][1].rows.empty;
    for (const std::uint32_t index : index_.near(tile.chunk)) {
        const Particle& particle = flying[index];
        if (contains(tile.rect, particle.cell) &&
            (hasBit(empty, particle.cell.y & kChunkLast) || tile.get(particle.cell).airy())) {
            tile.canvas.put(particle.cell, pixelOf(particle));
        }
    }
}

}  // namespace scree
