#include "streaming/chunk_source.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "grid/chunk_records.hpp"
#include "grid/paint.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

constexpr std::size_t kChunkCells = std::size_t{kChunkSide} * kChunkSide;

/// Empties the cells that are stamps, and returns whether there were any.
bool removeStamps(const ChunkImage& image) {
    bool found = false;
    for (int y = 0; y < kChunkSide; ++y) {
        for (int x = 0; x < kChunkSide; ++x) {
            if (!image.cells->rows[y].get(x).stamped()) continue;
            image.cells->rows[y].put(x, {});
            if (image.heat) image.heat->rows[y][x] = 0;
            found = true;
        }
    }
    return found;
}

void rebaseHeat(const ChunkImage& image, const MaterialTable& materials, Temperature then) {
    if (then == materials.ambient()) return;
    for (int y = 0; y < kChunkSide; ++y) {
        for (int x = 0; x < kChunkSide; ++x) {
            Heat& heat = image.heat->rows[y][x];
            heat = materials.rebased(image.cells->rows[y].get(x).id(), heat, then);
        }
    }
}

}  // namespace

ChunkSource::ChunkSource(PackedStore& packed, const Generator& generator,
                         const Simulation& simulation)
    : packed_(packed),
      generator_(generator),
      seed_(simulation.def.seed),
      limits_(simulation.grid.limits()),
      materials_(simulation.materials.set(), simulation.materials.ambient()) {
    for (const std::string& name : generator.palette) {
        const std::optional<MaterialId> id = materials_.names().find(name);
        if (!id)
            throw StreamError("the generator's palette: " +
                              materials_.names().describeUnknown(name));
        palette_.push_back(*id);
    }
}

LoadedChunk ChunkSource::load(Point chunk, bool keepStamps) const {
    const RecordKey key = RecordKey::of(RecordKey::Kind::Chunk, chunk);
    LoadedChunk loaded;
    loaded.wasStored = packed_.read(key, [&](std::span<const std::byte> payload) {
        Archive archive(payload);
        transferPlanes(archive, loaded.image);
        const Temperature then = transferAmbient(archive, materials_.ambient());
        archive.finish();
        restoreCells(loaded.image, materials_, partOfChunk(chunk, limits_));
        if (loaded.image.heat) rebaseHeat(loaded.image, materials_, then);
        loaded.asStored = keepStamps || !removeStamps(loaded.image);
    });
    try {
        if (!loaded.wasStored && generator_.fill) loaded.image = generate(chunk);
    } catch (const std::exception& fault) {
        throw StreamError(fmt::format("{} cannot be generated: {}", key.describe(), fault.what()));
    } catch (...) {
        throw StreamError(key.describe() +
                          " cannot be generated: the generator threw an exception");
    }
    return loaded;
}

ChunkImage ChunkSource::generate(Point chunk) const {
    Stencil stencil{cellsOf(chunk), std::vector<MaterialId>(kChunkCells)};
    generator_.fill(seed_, stencil);
    require(stencil.materials.size() == kChunkCells &&
                (stencil.art.empty() || stencil.art.size() == kChunkCells),
            "the generator must give 4,096 materials, and as many colours or none");
    stencil.rect = cellsOf(chunk);
    requireValid(validateEntries(stencil));
    const auto [least, most] = std::ranges::minmax(stencil.materials);
    require(most < palette_.size(), "the generator gave an index beyond its palette");
    const bool uniform = least == most && stencil.art.empty() && stencil.temperatures.empty() &&
                         stencil.crumbs.empty() && materials_.initialHeat(palette_[most]) == 0;
    return uniform ? ChunkImage{palette_[most]} : toImage(stencil, partOfChunk(chunk, limits_));
}

ChunkImage ChunkSource::toImage(const Stencil& stencil, Rect part) const {
    ChunkImage image{.cells = std::make_shared<CellBlock>()};
    if (!stencil.art.empty()) image.art = blankArt();
    for (int y = part.y; y < part.y + part.height; ++y) {
        for (int x = part.x; x < part.x + part.width; ++x) {
            const int index = y * kChunkSide + x;
            const MaterialId id = palette_[stencil.materials[index]];
            const bool loose = !stencil.crumbs.empty() && stencil.crumbs[index] != 0;
            const Cell cell = loose ? materials_.looseCell(id, placedShade(x, y))
                                    : materials_.cell(id, placedShade(x, y));
            image.cells->rows[y].put(x, cell);
            if (image.art && cell.solid() && stencil.art[index].a != 0)
                (*image.art)[y][x] = opaque(stencil.art[index]);
            if (const Heat heat = materials_.placedHeat(id, temperatureAt(stencil, index));
                heat != 0) {
                if (!image.heat) image.heat = std::make_shared<HeatBlock>();
                image.heat->rows[y][x] = heat;
            }
        }
    }
    return image;
}

}  // namespace scree
