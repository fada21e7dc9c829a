// The tuning of meshing. Only this room's sources include this file.
#pragma once

namespace scree {
inline namespace mesh_tuning {

// Smoothing.
inline constexpr int kLongestTread = 16;  ///< cells. Stairs with longer treads are terraces.
inline constexpr int kLongSide = 8;       ///< cells. Such a side stays level, unless it is a tread.
inline constexpr int kFirmSide = 3;       ///< cells. Shorter sides, as on curves, square no corner.
inline constexpr int kSidesPerPerimeter = 16;  ///< A firm side of 1/16 of a loop stays level.
inline constexpr int kTinyLoop = 6;  ///< knots. So small a loop needs all to keep its area.

// Tiles. Among many holes, ear clipping leaves long needles, which are slow to make and to mend.
// Tiles add pieces, so only masks far more intricate than a usual body are cut into them.
inline constexpr int kMostCornersUncut = 16384;  ///< A mask with more corners is cut into tiles.
inline constexpr int kMostLoopsUncut = 1024;     ///< So is a mask with more loops.
inline constexpr int kMeshTileSide = 64;         ///< cells.
inline constexpr int kMostLoopsInTile = 128;     ///< A tile with more is quartered.

}  // namespace mesh_tuning
}  // namespace scree
