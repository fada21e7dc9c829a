#include "grid/chunk_records.hpp"

#include <algorithm>

namespace scree {
namespace {

constexpr std::uint8_t kHasHeat = 1;
constexpr std::uint8_t kHasArt = 2;
/// Ranks and traits follow from the ids.
constexpr std::array kStoredPlanes = {&CellRow::idLow, &CellRow::idHigh, &CellRow::motion};

using PlaneRows = std::array<CellRow::Plane, kChunkSide>;

}  // namespace

void writePlanes(ChunkView chunk, ByteWriter& out) {
    const bool heat = !isBlank(chunk.heat);
    const bool art = !isBlank(chunk.art);
    out.put(static_cast<std::uint8_t>((heat ? kHasHeat : 0) | (art ? kHasArt : 0)));
    for (const auto plane : kStoredPlanes) {
        for (const CellRow& row : chunk.cells->rows) out.put(row.*plane);
    }
    if (heat) out.put(chunk.heat->rows);
    if (art) out.put(*chunk.art);
}

ChunkImage readPlanes(ByteReader& in, const MaterialTable& materials, Rect part) {
    const auto planes = in.get<std::uint8_t>();
    const auto idLow = in.get<PlaneRows>();
    const auto idHigh = in.get<PlaneRows>();
    const auto motion = in.get<PlaneRows>();
    const auto heat = in.getAll<HeatRow>((planes & kHasHeat) != 0 ? kChunkSide : 0);
    const auto art = in.getAll<ArtBlock::value_type>((planes & kHasArt) != 0 ? kChunkSide : 0);

    ChunkImage image{.cells = std::make_shared<CellBlock>()};
    if (!heat.empty()) image.heat = std::make_shared<HeatBlock>();
    if (!art.empty()) image.art = blankArt();
    for (int y = part.y; y < part.y + part.height; ++y) {
        for (int x = part.x; x < part.x + part.width; ++x) {
            const Cell stored{.idLow = idLow[y][x], .idHigh = idHigh[y][x]};
            require(stored.id() < materials.size(), "a cell has an unknown material");
            Cell cell = materials.restore(stored);
            const std::uint8_t allowed = cell.kind() == kPowder ? 0xff : 0xff & ~kPacked;
            if (cell.kind() != kFixed) cell.motion = motion[y][x] & allowed;
            image.cells->rows[y].put(x, cell);
            if (image.heat && !cell.empty()) image.heat->rows[y][x] = heat[y][x];
            if (image.art && art[y][x] != kNoArt && cell.terrain())
                (*image.art)[y][x] = opaque(art[y][x]);
        }
    }
    return image;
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
