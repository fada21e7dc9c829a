#include "render/renderer.hpp"

#include <algorithm>
#include <utility>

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

/// The cells that can bear on some pixels.
Rect bearingOn(Rect pixels, Rect world) {
    const Rect lit{pixels.x, pixels.y - kLitDepth, pixels.width, kLitDepth};
    return intersect(unite(grow(pixels, Haze::kReach), lit), world);
}

/// At least `rows` are known in it. A chunk remembers them until its cells change.
RowKinds kindsOf(const Grid& grid, Point chunk, const ChunkView& view, Bits rows,
                 const TileKernels& kernels) {
    if (view.uniform) {
        const Cell cell = view.cells->rows[0].get(0);
        return {kAllBits, allBitsIf(cell.empty()), allBitsIf(cell.solid()),
                allBitsIf(cell.kind() == kGas), kAllBits};
    }
    const Chunk& own = *grid.find(chunk);
    RowKinds& kinds = own.rowKinds;
    if (!std::exchange(own.summary.knowsRowKinds, true)) kinds = {};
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
    ChunkBands(const Grid& grid, Rect shown, TileKernels kernels)
        : grid_(grid),
          kernels_(kernels),
          cells_(bearingOn(shown, grid.limits())),
          chunks_(chunksUnder(cells_)),
          nextRow_(chunks_.y),
          seen_(std::size_t{4} * chunks_.width) {}

    /// Tiles must come from the top.
    void surround(Tile& tile) {
        const Rect bearing = bearingOn(tile.rect, tile.world);
        const Rect under = chunksUnder(bearing);
        for (auto& band : tile.chunks) band.fill(&kUnseen);
        tile.nearGas = false;
        for (int y = under.y; y < under.y + under.height; ++y) {
            while (nextRow_ <= y) look(nextRow_++);
            const int top = bearing.y - y * kChunkSide;
            const Bits rows =
                bitRange(std::max(top, 0), std::min(top + bearing.height, kChunkSide));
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
                                       kernels_)};
        });
    }

    const Grid& grid_;
    TileKernels kernels_;
    Rect cells_;
    Rect chunks_;
    int nextRow_;
    recycled::Vector<SeenChunk> seen_;
};

}  // namespace

Renderer::Renderer(const MaterialTable& materials, FindVeneers findVeneers, std::size_t isa)
    : looks_(makeLooks(materials)),
      kernels_(availableTileKernels().at(isa)),
      veneers_(std::move(findVeneers)) {}

void Renderer::render(const Grid& grid, const Particles* particles, bool bodies,
                      const Canvas& canvas) const {
    if (area(canvas.rect) == 0) return;
    const Rect shown = intersect(canvas.rect, grid.limits());
    if (shown != canvas.rect) clear(canvas);
    if (area(shown) == 0) return;
    if (particles != nullptr) index_.update(*particles);
    ChunkBands bands(grid, shown, kernels_);
    if (!easel_) easel_ = std::make_unique<Easel>(kernels_.streamLines);
    easel_->start(canvas, shown);
    Tile tile{.world = grid.limits(),
              .looks = looks_,
              .veneers = bodies ? &veneers_ : nullptr,
              .easel = easel_.get()};
    forEachChunkIn(shown, [&](Point chunk, Rect /*part*/) {
        tile.chunk = chunk;
        tile.rect = intersect(shown, cellsOf(chunk));
        bands.surround(tile);
        veneers_.moveTo(tile.rect);
        easel_->moveTo(tile.rect);
        if (particles != nullptr) {
            for (const std::uint32_t index : index_.near(chunk))
                fetchAhead(&particles->flying()[index]);
        }
        kernels_.draw(tile);
        if (particles != nullptr) drawParticles(particles->flying(), tile);
        easel_->finish();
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
    Easel& easel = *tile.easel;
    for (const std::uint32_t index : index_.near(tile.chunk)) {
        const Particle& particle = flying[index];
        const int y = particle.cell.y & kChunkLast;
        if (contains(rect, particle.cell) &&
            (hasBit(empty, y) || cells.rows[y].get(particle.cell.x & kChunkLast).airy())) {
            easel.put(particle.cell, pixelOf(particle));
        }
    }
}

}  // namespace scree
