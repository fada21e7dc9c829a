#include "render/renderer.hpp"

#include <algorithm>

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

bool holdsGas(const CellBlock& cells, int top, int rows) {
    // Less one, the ranks of gases are the lowest of all.
    CellRow::Plane least;
    least.fill(kLastGasRank);
    for (const CellRow& row : std::span(cells.rows).subspan(top, rows)) {
        for (int x = 0; x < kChunkSide; ++x)
            least[x] = std::min(least[x], static_cast<std::uint8_t>(row.rank[x] - 1));
    }
    std::uint8_t lowest = kLastGasRank;
    for (const std::uint8_t rank : least) lowest = std::min(lowest, rank);
    return lowest < kLastGasRank;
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
        forEachChunkIn(bearingOn(tile.rect, tile.world), [&](Point chunk, Rect /*part*/) {
            while (nextRow_ <= chunk.y) look(nextRow_++);
            const Seen& seen = at(chunk);
            tile.chunks[chunk.y - tile.chunk.y + 1][chunk.x - tile.chunk.x + 1] = seen.view;
            tile.nearGas |= seen.gas;
        });
    }

private:
    struct Seen {
        ChunkView view;
        bool gas = false;
    };

    Seen& at(Point chunk) { return seen_[(chunk.y & 3) * chunks_.width + chunk.x - chunks_.x]; }

    void look(int row) {
        const Rect band{cells_.x, row * kChunkSide, cells_.width, kChunkSide};
        forEachChunkIn(intersect(band, cells_), [&](Point chunk, Rect part) {
            const ChunkView view = grid_.view(chunk);
            const Chunk* own = view.uniform ? nullptr : grid_.find(chunk);
            const bool gas = (own == nullptr || !own->summary.freeOfGas) &&
                             holdsGas(*view.cells, part.y, view.uniform ? 1 : part.height);
            if (own != nullptr && part.height == kChunkSide) own->summary.freeOfGas = !gas;
            at(chunk) = {view, gas};
        });
    }

    const Grid& grid_;
    Rect cells_;
    Rect chunks_;
    int nextRow_;
    std::vector<Seen> seen_;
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
    Tile tile{.world = grid.limits(),
              .looks = looks_,
              .veneers = bodies ? &veneers_ : nullptr,
              .canvas = canvas};
    forEachChunkIn(shown, [&](Point chunk, Rect /*part*/) {
        tile.chunk = chunk;
        tile.rect = intersect(shown, cellsOf(chunk));
        bands.surround(tile);
        veneers_.moveTo(tile.rect);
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
    for (const std::uint32_t index : index_.near(tile.chunk)) {
        const Particle& particle = flying[index];
        if (contains(tile.rect, particle.cell) && tile.get(particle.cell).airy()) {
            tile.canvas.put(particle.cell, pixelOf(particle));
        }
    }
}

}  // namespace scree
