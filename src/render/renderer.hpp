// Cells as pixels. Nothing here affects the simulation.
#pragma once

#include <memory>
#include <vector>

#include "grid/chunk_cache.hpp"
#include "grid/grid.hpp"
#include "particles/particles.hpp"
#include "render/particle_index.hpp"
#include "render/tile.hpp"

namespace scree {

class Renderer {
public:
    /// `isa` is an index into supportedIsas().
    Renderer(const MaterialTable& materials, FindBodyTexture findBodyTexture, std::size_t isa = 0);

    /// Null `particles` leaves them out. A pixel is the same in whichever rectangle it is drawn. It
    /// depends on its own cell, on those up to kLitDepth above it, and on those within
    /// Haze::kReach.
    void render(const Grid& grid, const Particles* particles, bool bodies,
                const Canvas& canvas) const;

    /// Writes how much light each cell of a canvas stops, at the index that its colour has.
    void renderOpacity(const Grid& grid, const Canvas& canvas, std::span<std::uint8_t> out) const;

    Pixel pixelOf(const Particle& particle) const;
    const Look& look(MaterialId material) const { return looks_[material]; }

private:
    void drawParticles(std::span<const Particle> flying, const Tile& tile) const;

    std::vector<Look> looks_;
    TileKernels kernels_;
    // Kept between calls, so that a call need not allocate.
    mutable BodyTextures bodyTextures_;
    mutable ChunkCache<RowKinds> rowKinds_;
    mutable ParticleIndex index_;
    mutable std::unique_ptr<TileBuffer> buffer_;
};

}  // namespace scree
