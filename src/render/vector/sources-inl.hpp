// Finds the gas whose haze can show in a tile. Only gas near air can, so the blur skips all else.
#if defined(SCREE_SOURCES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_SOURCES_INL
#undef SCREE_SOURCES_INL
#else
#define SCREE_SOURCES_INL
#endif

#include "render/vector/shading-inl.hpp"
#include "render/vector/tile_area-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

/// Columns for each row, from Haze::kReach above a chunk to as far below it.
using HazeRows = std::array<Bits, kChunkSide + 2 * Haze::kReach>;

struct Sources {
    /// The columns with gas. Gas just beyond the chunk counts for the chunk's nearest column.
    HazeRows rows;
    // The rows of the tile that their haze can reach, without the end.
    int top;
    int bottom;
};

/// Finds the columns in which haze from each row would meet air of the tile. Returns whether any
/// do.
HWY_INLINE bool findAir(const TileArea& area, HazeRows& near) {
    constexpr int kWindow = 2 * Haze::kReach;
    std::array<Bits, kChunkSide + 2 * kWindow> air{};
    const Bits shown = bitRange(area.left, area.right);
    const SeenChunk& own = area.chunk(0, 0);
    std::array<Bits, 3> gassy{};
    for (int band = 0; band < 3; ++band) {
        for (const SeenChunk* chunk : (*area.chunks)[band]) gassy[band] |= chunk->rows.gassy;
    }
    static_assert(Haze::kReach == 3);
    const Bits reached = widen(widen(widen(gassy[1] | gassy[0] >> (kChunkSide - Haze::kReach) |
                                           gassy[2] << (kChunkSide - Haze::kReach))));
    Bits any = 0;
    for (Bits rows = bitRange(area.top, area.bottom) & reached & ~own.rows.solid; rows != 0;) {
        const int y = popLowest(rows);
        Bits found = allBitsIf(hasBit(own.rows.empty, y));
        if (found == 0) {
            for (const int x : Vectors(area.left, area.right))
                found |= toBits(airy(load(own.cells->rows[y].rank, x)), x);
        }
        any |= air[y + kWindow] = found & shown;
    }
    if (any == 0) return false;
    for (std::size_t index = 0; index < near.size(); ++index) {
        near[index] = 0;
        for (int row = 0; row <= kWindow; ++row) near[index] |= air[index + row];
    }
    return true;
}

/// Adds the sources in the row of three chunks whose top is at `origin`.
HWY_INLINE void addSources(const TileArea& area, int origin, const HazeRows& air, HazeRows& found) {
    const int top = std::max({area.top - Haze::kReach, area.worldTop, origin});
    const int bottom =
        std::min({area.bottom + Haze::kReach, area.worldBottom, origin + kChunkSide});
    if (top >= bottom) return;
    const auto scan = [&](int x, const auto& find) HWY_ATTR {
        const SeenChunk& chunk = area.chunk(x, origin);
        for (Bits rows = chunk.rows.gassy & bitRange(top - origin, bottom - origin); rows != 0;) {
            const int y = popLowest(rows);
            const int index = origin + y + Haze::kReach;
            found[index] |= find(chunk.cells->rows[y], air[index]);
        }
    };
    const auto gas = [](const CellRow& row, int x)
                         HWY_ATTR { return toBits(gaseous(load(row.rank, x)), x); };
    scan(0, [&](const CellRow& row, Bits near) HWY_ATTR {
        Bits columns = 0;
        for (const int x : Vectors(area.first, area.end)) columns |= gas(row, x);
        return columns & area.near & widen(widen(near));
    });
    constexpr int kInner = kChunkSide - Haze::kReachAcross;
    if (area.reachLeft < 0) {
        scan(-1, [&](const CellRow& row, Bits near) HWY_ATTR {
            return gas(row, kChunkSide - kLanes) >> kInner & allBitsIf(near << kInner != 0);
        });
    }
    if (area.reachRight > kChunkSide) {
        scan(kChunkSide, [&](const CellRow& row, Bits near) HWY_ATTR {
            return gas(row, 0) << kInner & allBitsIf(near >> kInner != 0);
        });
    }
}

/// Returns whether there are any sources. If not, `sources` may be left unset.
HWY_INLINE bool findSources(const TileArea& area, Sources& sources) {
    HazeRows air;
    if (!findAir(area, air)) return false;
    HazeRows& rows = sources.rows = {};
    for (const int origin : {-kChunkSide, 0, kChunkSide}) addSources(area, origin, air, rows);
    const auto some = [](Bits columns) { return columns != 0; };
    const auto first = static_cast<int>(std::ranges::find_if(rows, some) - rows.begin());
    const auto end = static_cast<int>(rows.rend() - std::find_if(rows.rbegin(), rows.rend(), some));
    sources.top = std::max(first - 2 * Haze::kReach, area.top);
    sources.bottom = std::min(end, area.bottom);
    return sources.top < sources.bottom;
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
