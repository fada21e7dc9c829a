// Plain values that the whole API shares. x runs right and y down, in cells.
// A later release may append fields, enumerators and kinds of Shape anywhere in the API.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

namespace scree {

inline constexpr int kTicksPerSecond = 60;

/// Every cell lies within this many cells of the origin, along each axis.
inline constexpr int kMaxCoordinate = 1 << 29;
/// The longest side of a bounded world, and of one shape.
inline constexpr int kMaxSide = 1 << 21;
/// The most cells in one shape's bounding box, after it is clipped to the world.
inline constexpr std::int64_t kMaxShapeCells = std::int64_t{1} << 32;
/// The most cells in a stencil, a picture or a view. It also limits the bounding box of a shape
/// that is dug, heated, counted, placed with `over`, or placed away from its resting temperature.
inline constexpr std::int64_t kMaxStencilCells = std::int64_t{1} << 26;
/// The most cells in the rectangle of a source or a drain.
inline constexpr std::int64_t kMaxFlowCells = std::int64_t{1} << 22;

inline constexpr double kMinTemperature = -273;  ///< °C
inline constexpr double kMaxTemperature = 3800;  ///< °C
inline constexpr double kMaxGravity = 10000;     ///< cells/s²

struct Point {
    int x = 0;
    int y = 0;
    bool operator==(const Point&) const = default;
};

/// A point or a vector. The cell (x, y) covers the points from (x, y) to (x + 1, y + 1).
struct Vec2 {
    double x = 0;
    double y = 0;
    bool operator==(const Vec2&) const = default;
};

/// Returns the cell that contains a point. The point must be finite and within kMaxCoordinate.
constexpr Point cellUnder(Vec2 point) {
    const Point cut{static_cast<int>(point.x), static_cast<int>(point.y)};
    return {cut.x - (point.x < cut.x ? 1 : 0), cut.y - (point.y < cut.y ? 1 : 0)};
}

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    bool operator==(const Rect&) const = default;
};

/// The cells no farther than `radius` from the cell (x, y).
struct Disc {
    int x = 0;
    int y = 0;
    int radius = 0;

    /// Returns a disc centred on the cell that contains `point`.
    static constexpr Disc around(Vec2 point, int radius) {
        return {cellUnder(point).x, cellUnder(point).y, radius};
    }
};

/// A stroke with round ends: the cells within `radius` of the line between two cells. With a radius
/// of 0 it is thin, but has no gaps.
struct Line {
    Point from;
    Point to;
    int radius = 0;
};

/// sRGB with straight alpha, in the byte order of an RGBA texture.
struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;
    bool operator==(const Color&) const = default;
};

/// In a stencil's art, keeps the material's own look.
inline constexpr Color kNoArt{0, 0, 0, 0};

/// A material's index in one world. Ids differ between worlds, so match materials by name.
using MaterialId = std::uint16_t;
inline constexpr MaterialId kEmpty = 0;

/// A picture made of materials: `rect.width` × `rect.height` entries, row by row.
struct Stencil {
    static constexpr MaterialId kKeep = 0xffff;  ///< Leaves the cell as it is.
    /// In `temperatures`, gives a cell the temperature that it would have without them.
    static constexpr float kUsualTemperature = -1000;

    Rect rect;
    std::vector<MaterialId> materials;
    /// Empty, or a colour for each entry, which a solid shows in place of its material's. An alpha
    /// of 0 means kNoArt, and any other alpha is opaque.
    std::vector<Color> art;
    std::vector<float> temperatures;  ///< Empty, or °C for each entry.
    /// Empty, or for each entry whether a solid is placed as a loose crumb. Only World::place() and
    /// generators heed it.
    std::vector<std::uint8_t> crumbs;
};

using Shape = std::variant<Rect, Disc, Stencil, Line>;

}  // namespace scree
