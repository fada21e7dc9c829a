#include "render/renderer.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "base/prefetch.hpp"
#include "render/haze.hpp"

namespace scree {
namespace {

void clear(const Canvas& canvas) {
    const Rect rect = canvas.rect;
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
        const std::size_t first = canvas.index({rect.x, y});
        std::fill_n(&canvas.colors[first], rect.width, Pixel{}.color);
        if (!canvas.glow.empty()) std::fill_n(&canvas.glow[first], rect.width, 0);
    }
}

/// The cells that can affect some pixels.
Rect cellsAffecting(Rect pixels, Rect world) {
    const Rect lit{pixels.x, pixels.y - kLitDepth, pixels.width, kLitDepth};
    return intersect(unite(grow(pixels, Haze::kReach), lit), world);
}

/// The kinds of at least `rows` of a chunk. The cache keeps them until its cells change.
RowKinds kindsOf(const Grid& grid, Point chunk, const ChunkView& view, Bits rows,
                 const TileKernels& kernels, ChunkCache<RowKinds>& cache) {
    if (view.uniform) {
        const Cell cell = view.cells->rows[0].get(0);
        return {kAllBits, allBitsIf(cell.empty()), allBitsIf(cell.solid()),
                allBitsIf(cell.kind() == kGas), kAllBits};
    }
    RowKinds& kinds = cache.of(*grid.find(chunk), [] { return RowKinds{}; });
    if (const Bits unknown = rows & ~kinds.known; unknown != 0) {
        const RowKinds more = kernels.classify(*view.cells, unknown);
        kinds = {kinds.known | unknown, kinds.empty | more.empty, kinds.solid | more.solid,
                 kinds.gassy | more.gassy, kinds.alike | more.alike};
    }
    return kinds;
}

/// The three rows of chunks round the tiles being drawn, so that each is looked at once.
class ChunkBands {
public:
    ChunkBands(const Grid& grid, Rect shown, TileKernels kernels, ChunkCache<RowKinds>& cache)
        : grid_(grid),
          kernels_(kernels),
          cache_(cache),
          cells_(cellsAffecting(shown, grid.limits())),
          chunks_(chunksUnder(cells_)),
          nextRow_(chunks_.y),
          seen_(std::size_t{4} * chunks_.width) {}

    /// Gives a tile the chunks around it. Tiles must come from the top down.
    void surround(Tile& tile) {
        const Rect cells = cellsAffecting(tile.rect, tile.world);
        const Rect under = chunksUnder(cells);
        SCREE_ASSERT(under.y + 4 >= nextRow_);
        for (auto& band : tile.chunks) band.fill(&kUnseen);
        tile.nearGas = false;
        for (int y = under.y; y < under.y + under.height; ++y) {
            while (nextRow_ <= y) look(nextRow_++);
            const int top = cells.y - y * kChunkSide;
            const Bits rows = bitRange(std::max(top, 0), std::min(top + cells.height, kChunkSide));
            for (int x = under.x; x < under.x + under.width; ++x) {
                const SeenChunk& seen = at({x, y});
                tile.chunks[y - tile.chunk.y + 1][x - tile.chunk.x + 1] = &seen;
                tile.nearGas |= (seen.rows.gassy & rows) != 0;
            }
        }
    }

private:
    SeenChunk& at(Point chunk) {
        return seen_[(chunk.y & 3) * chunks_.width + chunk.x - chunks_.x];
    }

    void look(int row) {
        const Rect band{cells_.x, row * kChunkSide, cells_.width, kChunkSide};
        forEachChunkIn(intersect(band, cells_), [&](Point chunk, Rect part) {
            const ChunkView view = grid_.view(chunk);
            at(chunk) = {view, kindsOf(grid_, chunk, view, bitRange(part.y, part.y + part.height),
                                       kernels_, cache_)};
        });
    }

    const Grid& grid_;
    TileKernels kernels_;
    ChunkCache<RowKinds>& cache_;
    Rect cells_;
    Rect chunks_;
    int nextRow_;
    recycled::Vector<SeenChunk> seen_;
};

}  // namespace

Renderer::Renderer(const MaterialTable& materials, FindBodyTexture findBodyTexture, std::size_t isa)
    : looks_(makeLooks(materials)),
      kernels_(availableTileKernels().at(isa)),
      bodyTextures_(std::move(findBodyTexture)) {}

void Renderer::render(const Grid& grid, const Particles* particles, bool bodies,
                      const Canvas& canvas) const {
    if (area(canvas.rect) == 0) return;
    const Rect shown = intersect(canvas.rect, grid.limits());
    if (shown != canvas.rect) clear(canvas);
    if (area(shown) == 0) return;
    if (particles != nullptr) index_.update(*particles);
    ChunkBands bands(grid, shown, kernels_, rowKinds_);
    if (!buffer_) buffer_ = std::make_unique<TileBuffer>(kernels_.streamLines);
    buffer_->start(canvas, shown);
    Tile tile{.world = grid.limits(),
              .looks = looks_,
              .bodyTextures = bodies ? &bodyTextures_ : nullptr,
              .buffer = buffer_.get()};
    forEachChunkIn(shown, [&](Point chunk, Rect /*part*/) {
        tile.chunk = chunk;
        tile.rect = intersect(shown, cellsOf(chunk));
        bands.surround(tile);
        bodyTextures_.moveTo(tile.rect);
        buffer_->moveTo(tile.rect);
        if (particles != nullptr) {
            for (const std::uint32_t index : index_.near(chunk))
                fetchAhead(&particles->flying()[index]);
        }
        kernels_.draw(tile);
        if (particles != nullptr) drawParticles(particles->flying(), tile);
        buffer_->finish();
    });
}

void Renderer::renderOpacity(const Grid& grid, const Canvas& canvas,
                             std::span<std::uint8_t> out) const {
    const Rect rect = canvas.rect;
    const Rect shown = intersect(rect, grid.limits());
    for (int y = rect.y; shown != rect && area(rect) > 0 && y < rect.y + rect.height; ++y)
        std::fill_n(&out[canvas.index({rect.x, y})], rect.width, 0);
    forEachChunkIn(shown, [&](Point chunk, Rect part) {
        const ChunkView view = grid.view(chunk);
        const Rect whole = cellsOf(chunk);
        for (int y = part.y; y < part.y + part.height; ++y) {
            const CellRow& row = view.cells->rows[y];
            std::uint8_t* first = &out[canvas.index({whole.x + part.x, whole.y + y})];
            if (view.uniform) {
                std::fill_n(first, part.width, looks_[row.id(0)].opacity);
            } else {
                for (int x = 0; x < part.width; ++x) first[x] = looks_[row.id(part.x + x)].opacity;
            }
        }
    });
}

Pixel Renderer::pixelOf(const Particle& particle) const {
    const auto& [cell, heat] = particle.matter;
    return shadeInFlight(looks_[cell.id()], cell, heat);
}

void Renderer::drawParticles(std::span<const Particle> flying, const Tile& tile) const {
    const Bits empty = tile.chunks[1][1]->rows.empty;
    const CellBlock& cells = *tile.chunks[1][1]->cells;
    const Rect rect = tile.rect;
    TileBuffer& buffer = *tile.buffer;
    for (const std::uint32_t index : index_.near(tile.chunk)) {
        const Particle& particle = flying[index];
        const int y = particle.cell.y & kChunkLast;
        if (contains(rect, particle.cell) &&
            (hasBit(empty, y) || cells.rows[y].get(particle.cell.x & kChunkLast).airy())) {
            buffer.put(particle.cell, pixelOf(particle));
        }
    }
}

}  // namespace scree
