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

void findChunks(const Grid& grid, RecentChunks<ChunkView>& recent, Tile& tile) {
    const Rect lit{tile.rect.x, tile.rect.y - kLitDepth, tile.rect.width, kLitDepth};
    const Rect bearing = intersect(unite(grow(tile.rect, Haze::kReach), lit), tile.world);
    tile.chunks = {};
    forEachChunkIn(bearing, [&](Point chunk, Rect /*part*/) {
        tile.chunks[chunk.y - tile.chunk.y + 1][chunk.x - tile.chunk.x + 1] =
            recent.get(chunk, [&] { return grid.view(chunk); });
    });
}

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
    if (particles != nullptr) index_.update(*particles);
    RecentChunks<ChunkView> recent;
    Tile tile{.world = grid.limits(),
              .looks = looks_,
              .veneers = bodies ? &veneers_ : nullptr,
              .canvas = canvas};
    forEachChunkIn(shown, [&](Point chunk, Rect /*part*/) {
        tile.chunk = chunk;
        tile.rect = intersect(shown, cellsOf(chunk));
        findChunks(grid, recent, tile);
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
