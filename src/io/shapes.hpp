// Draws polygons and lines as stencils. Coordinates lie within kMaxCoordinate.
#pragma once

#include <cstdint>
#include <vector>

#include <scree/world.hpp>

namespace scree {

/// The cells whose centres are inside it, by the even-odd rule.
struct PolygonShape {
    /// The cell (x, y) reaches from the corner (x, y) to the corner (x + 1, y + 1).
    struct Corner {
        double x = 0;
        double y = 0;
    };
    std::vector<Corner> corners;
};

/// A band with flat ends that holds both end cells. Its cells are joined by their sides.
struct Stroke {
    Point from;
    Point to;
    int width = 1;
};

Rect boundingBox(const PolygonShape& polygon);
Rect boundingBox(const Stroke& line);

/// How often the polygon's edges cross a row of `window`. Drawing it takes a step for each.
std::int64_t countCrossings(const PolygonShape& polygon, Rect window);

/// A stencil that changes no cell yet.
Stencil blankStencil(Rect rect);

// Each draws the part of its shape that lies in `window`.

Stencil draw(const PolygonShape& polygon, Rect window, MaterialId material);
Stencil draw(const Stroke& line, Rect window, MaterialId material);

}  // namespace scree
