// Finds the gas whose haze can show in a tile, so that the blur may skip all else.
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

struct Sources {
    /// From Haze::kReach above the chunk: the columns that have a source of haze. One that lies
    /// just beyond the chunk counts for the nearest column in it.
    std::array<Bits, kChunkSide + 2 * Haze::kReach> rows;
    // The rows of the tile that their haze can reach, without the end.
    int top;
    int bottom;
};

/// Those of one row that lie within reach of the columns of `air`.
HWY_INLINE Bits sourcesIn(const TileArea& area, int y, Bits air) {
    constexpr int kInner = kChunkSide - Haze::kReachAcross;
    const auto gassy = [&](int x) { return hasBit(area.chunk(x, y).rows.gassy, y & kChunkLast); };
    Bits found = 0;
    if (gassy(0)) {
        for (const int x : Vectors(area.first, area.end))
            found |= toBits(gaseous(load(area.row(0, y).rank, x)), x);
    }
    found &= area.near & widen(widen(air));
    if (area.reachLeft < 0 && air << kInner != 0 && gassy(-1)) {
        constexpr int kLast = kChunkSide - kLanes;
        found |= toBits(gaseous(load(area.row(-1, y).rank, kLast)), kLast) >> kInner;
    }
    if (area.reachRight > kChunkSide && air >> kInner != 0 && gassy(kChunkSide)) {
        found |= toBits(gaseous(load(area.row(kChunkSide, y).rank, 0)), 0) << kInner;
    }
    return found;
}

/// Returns whether there are any. If not, `sources` may be left unset.
HWY_INLINE bool findSources(const TileArea& area, Sources& sources) {
    constexpr int kWindow = 2 * Haze::kReach;
    std::array<Bits, kChunkSide + 2 * kWindow> air{};
    const Bits shown = bitRange(area.left, area.right);
    const SeenChunk& own = area.chunk(0, 0);
    std::array<Bits, 3> gassy{};
    for (int band = 0; band < 3; ++band) {
        for (const SeenChunk& chunk : (*area.chunks)[band]) gassy[band] |= chunk.rows.gassy;
    }
    static_assert(Haze::kReach == 3);
    const Bits reached = widen(widen(widen(gassy[1] | gassy[0] >> (kChunkSide - Haze::kReach) |
                                           gassy[2] << (kChunkSide - Haze::kReach))));
    Bits any = 0;
    for (Bits rows = bitRange(area.top, area.bottom) & reached & ~own.rows.solid; rows != 0;) {
        const int y = popLowest(rows);
        Bits found = hasBit(own.rows.empty, y) ? kAllBits : 0;
        if (found == 0) {
            for (const int x : Vectors(area.left, area.right))
                found |= toBits(airy(load(own.cells->rows[y].rank, x)), x);
        }
        any |= air[y + kWindow] = found & shown;
    }
    if (any == 0) return false;

    for (std::size_t index = 0; index < sources.rows.size(); ++index) {
        sources.rows[index] = 0;
        for (int row = 0; row <= kWindow; ++row) sources.rows[index] |= air[index + row];
    }
    sources.top = area.bottom;
    sources.bottom = area.top;
    for (int y = area.top - Haze::kReach; y < area.bottom + Haze::kReach; ++y) {
        Bits& near = sources.rows[y + Haze::kReach];
        const bool matters = near != 0 && hasBit(gassy[(y >> kChunkShift) + 1], y & kChunkLast) &&
                             y >= area.worldTop && y < area.worldBottom;
        near = matters ? sourcesIn(area, y, near) : 0;
        if (near == 0) continue;
        sources.top = std::clamp(y - Haze::kReach, area.top, sources.top);
        sources.bottom = std::min(y + Haze::kReach + 1, area.bottom);
    }
    return sources.top < sources.bottom;
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
