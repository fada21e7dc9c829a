#include "grid/chunk_records.hpp"

#include <algorithm>

#include "base/assert.hpp"

namespace scree {
namespace {

constexpr std::uint8_t kHasHeat = 1;
constexpr std::uint8_t kHasArt = 2;
/// Ranks and traits follow from the ids.
constexpr std::array kStoredPlanes = {&CellRow::idLow, &CellRow::idHigh, &CellRow::motion};

}  // namespace

void transferPlanes(Archive& archive, ChunkImage& image) {
    SCREE_ASSERT(archive.loads() || image.cells != nullptr);
    auto planes = static_cast<std::uint8_t>((isBlank(image.heat.get()) ? 0 : kHasHeat) |
                                            (isBlank(image.art.get()) ? 0 : kHasArt));
    archive(planes);
    const bool warm = (planes & kHasHeat) != 0;
    const bool painted = (planes & kHasArt) != 0;
    if (archive.loads()) {
        image = {kEmpty, std::make_shared<CellBlock>(),
                 warm ? std::make_shared<HeatBlock>() : nullptr,
                 painted ? std::make_shared<ArtBlock>() : nullptr};
    }
    const auto cells = [&] {
        for (const auto plane : kStoredPlanes) {
            for (CellRow& row : image.cells->rows) archive(row.*plane);
        }
    };
    archive.fields<ChunkImage>(
        derived(image.fill), cells,
        [&] {
            if (warm) archive(image.heat->rows);
        },
        [&] {
            if (painted) archive(*image.art);
        });
}

void restoreCells(ChunkImage& image, const MaterialTable& materials, Rect part) {
    for (int y = 0; y < kChunkSide; ++y) {
        for (int x = 0; x < kChunkSide; ++x) {
            const Cell stored = contains(part, {x, y}) ? image.cells->rows[y].get(x) : Cell{};
            require(stored.id() < materials.size(), "a cell has an unknown material");
            Cell cell = materials.restore(stored);
            const std::uint8_t allowed = cell.falls() ? 0xff : 0xff & ~kPacked;
            if (cell.kind() != kFixed) cell.motion = stored.motion & allowed;
            image.cells->rows[y].put(x, cell);
            if (image.heat && cell.empty()) image.heat->rows[y][x] = 0;
            if (!image.art) continue;
            Color& art = (*image.art)[y][x];
            art = art != kNoArt && cell.terrain() ? opaque(art) : kNoArt;
        }
    }
}

Temperature transferAmbient(Archive& archive, Temperature now) {
    archive(added("heat.ambient", now));
    return now;
}

bool samePlanes(ChunkView a, ChunkView b) {
    const auto sameRow = [](const CellRow& first, const CellRow& second) {
        return std::ranges::all_of(kStoredPlanes,
                                   [&](auto plane) { return first.*plane == second.*plane; });
    };
    const bool sameCells =
        a.cells == b.cells || std::ranges::equal(a.cells->rows, b.cells->rows, sameRow);
    const bool sameHeat = a.heat == b.heat || (a.heat != nullptr && b.heat != nullptr
                                                   ? a.heat->rows == b.heat->rows
                                                   : isBlank(a.heat) && isBlank(b.heat));
    const bool sameArt =
        a.art == b.art || (a.art != nullptr && b.art != nullptr ? *a.art == *b.art
                                                                : isBlank(a.art) && isBlank(b.art));
    return sameCells && sameHeat && sameArt;
}

}  // namespace scree
