// How much input the readers accept. docs/scenes.md states each of these.
#pragma once

#include <cstddef>
#include <cstdint>

#include "input/text_limits.hpp"

namespace scree {

inline constexpr std::size_t kMaxPictureBytes = std::size_t{512} << 20;
inline constexpr std::size_t kMaxSaveBytes = std::size_t{2} << 30;
/// The bytes that a save may take once open, plus kSaveMemoryPerByte for each byte of the file.
/// So only a file that is compressed unusually well meets the limit.
inline constexpr std::uint64_t kMaxSaveMemory = std::uint64_t{2} << 30;
inline constexpr std::uint64_t kSaveMemoryPerByte = 64;
/// The chunks that all of a save's bodies watch, counted for each body.
inline constexpr std::int64_t kMaxWatchedChunks = std::int64_t{1} << 21;

inline constexpr std::size_t kMaxIncludes = 64;

inline constexpr std::size_t kMaxPolygonCorners = 4096;
inline constexpr int kMaxLineWidth = 4096;
/// The cells in all of a scene's pictures, polygons and lines, which are in memory together.
inline constexpr std::int64_t kMaxSceneStencilCells = std::int64_t{1} << 27;
/// The cells in the bounding boxes of all of a scene's placements, clipped to the world.
inline constexpr std::int64_t kMaxScenePlacedCells = std::int64_t{1} << 33;
/// The cells in the bounding boxes of all of a scene's bodies.
inline constexpr std::int64_t kMaxSceneBodyCells = std::int64_t{1} << 24;
/// Bodies of one tick whose middles lie in a square of 4 × 4 cells. Each pair is a contact.
inline constexpr std::int64_t kMaxSceneCrowd = 64;
/// The cells and chunks of all placements, where they cannot fill a chunk with one still material.
inline constexpr std::int64_t kMaxSceneDetailedCells = std::int64_t{1} << 28;
inline constexpr std::int64_t kMaxSceneDetailedChunks = std::int64_t{1} << 16;
/// The rows that each edge of each polygon crosses.
inline constexpr std::int64_t kMaxSceneCrossings = std::int64_t{1} << 26;
/// The cells of all sources and drains, which any tick may have to search.
inline constexpr std::int64_t kMaxSceneFlowCells = std::int64_t{1} << 24;
/// The cells in the bounding boxes of one tick's explosions.
inline constexpr std::int64_t kMaxSceneBlastCells = std::int64_t{1} << 24;

}  // namespace scree
