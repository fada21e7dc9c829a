// What a body is made of. This is the truth; the grid holds only a stamp of it.
#pragma once

#include <memory>
#include <vector>

#include "base/assert.hpp"
#include "bodies/topology.hpp"
#include "geometry/mask.hpp"
#include "geometry/runs.hpp"
#include "grid/cursor.hpp"
#include "rigid/records.hpp"

namespace scree {

/// A smaller piece of a body, or of loose terrain, falls apart into crumbs.
inline constexpr int kSmallestPiece = 16;

struct Pixels {
    Rect box() const { return {0, 0, width, height}; }
    Vec2 size() const { return cornerOf({width, height}); }
    std::size_t index(Point pixel) const { return indexIn(box(), pixel); }
    /// Returns kEmpty outside the box.
    MaterialId at(Point pixel) const {
        return contains(box(), pixel) ? materials[index(pixel)] : kEmpty;
    }
    Heat heatAt(Point pixel) const { return heat.empty() ? Heat{0} : heat[index(pixel)]; }
    Color artAt(Point pixel) const { return art.empty() ? kNoArt : art[index(pixel)]; }

    /// Returns the material of the first pixel.
    MaterialId anyMaterial() const {
        SCREE_ASSERT(count > 0);
        return *std::ranges::find_if(materials, [](MaterialId id) { return id != kEmpty; });
    }

    /// Whether every pixel of the box is solid.
    bool full() const { return count == area(box()); }
    /// The result is valid until a pixel is added or removed.
    const Topology& topology() const;
    bool hasCavities() const { return !full() && !topology().cavities.empty(); }

    /// Puts a material, or kEmpty, into a pixel of the box.
    void set(Point pixel, MaterialId material, Heat itsHeat = 0, Color itsArt = kNoArt);
    void setHeat(Point pixel, Heat value);
    /// Copies some solid pixels of a row of `other`, from `first` on, to empty ones from `to` on.
    void copyRun(const Pixels& other, Point first, Point to, int length);
    /// Moves a cell of terrain out of the grid, into the pixel at `cell - drawnAt`.
    void takeFrom(CellEditor& cells, Point cell);
    /// Sets `sole` from all the pixels. set() only ever notices that they have become mixed.
    void findSole();
    /// Removes a pixel, and returns it as a crumb.
    Matter take(Point pixel, const MaterialTable& table);

    /// Calls `visit(pixel, material)` for each pixel that is not empty, row by row.
    template <class Visit>
    void forEach(const Visit& visit) const {
        forEachIn(box(), visit);
    }
    template <class Visit>
    void forEachIn(Rect within, const Visit& visit) const {
        const Rect part = intersect(within, box());
        for (int y = part.y; y < part.y + part.height; ++y) {
            const MaterialId* row = &materials[index({0, y})];
            for (int x = part.x; x < part.x + part.width; ++x) {
                if (row[x] != kEmpty) visit(Point{x, y}, row[x]);
            }
        }
    }
    /// Calls `visit(first, count, material)` for each stretch of one material in a row.
    template <class Visit>
    void forEachRun(const Visit& visit) const {
        for (int y = 0; y < height; ++y) {
            const MaterialId* row = &materials[index({0, y})];
            for (int x = 0; x < width;) {
                const int run = runLength(row + x, width - x);
                if (row[x] != kEmpty) visit(Point{x, y}, run, row[x]);
                x += run;
            }
        }
    }
    /// The pixels of the box that lie within `reach` of a point, in both x and y.
    Rect around(Vec2 point, double reach) const;

    int width = 0;
    int height = 0;
    /// Where the first pixel was drawn in the world, so that it keeps the texture which it had.
    Point drawnAt;
    std::vector<MaterialId> materials;
    /// Empty while all are at rest. It lags behind the grid's heat until Stamper::readHeat().
    std::vector<Heat> heat;
    std::vector<Color> art;  ///< Empty if there is none.
    int count = 0;
    /// The material of all pixels. It may be kEmpty even if they share one.
    MaterialId sole = kEmpty;
    /// Null until topology() is called. Copies share it.
    mutable std::shared_ptr<const Topology> knownTopology;
};

/// Returns an empty box of pixels that covers a rectangle of the world.
Pixels blankPixels(Rect cells);
/// `def` must be valid.
Pixels drawPixels(const BodyDef& def, const Grid& grid);
Mask maskOf(const Pixels& pixels);
MassData weigh(const Pixels& pixels, const MaterialTable& table);
/// Returns the speed that shatters the most brittle pixel, in cells/s. It may be infinite.
double findShatteringSpeed(const Pixels& pixels, const MaterialTable& table);
/// Returns the distance from a point, in the body's coordinates, to a pixel's square.
double distanceToPixel(Vec2 point, Point pixel);

}  // namespace scree
