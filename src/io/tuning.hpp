// The tolerances with which a picture's colours are matched with keys.
#pragma once

namespace scree::picture_tuning {

// Colours, as by squaredDistance().

/// How far a colour may lie from a key. It allows for a colour profile, or a past life as a JPEG.
inline constexpr int kNearEnough = 24 * 24;
/// How far a colour may lie from a true blend of two others, and still pass for one.
inline constexpr int kTrueBlend = 12 * 12;
/// How far sharpening or compression may move the colour of an edge past its key.
inline constexpr int kOvershoot = 48 * 48;

/// pixels. A soft edge may be this wide.
inline constexpr int kEdgeReach = 4;

}  // namespace scree::picture_tuning
