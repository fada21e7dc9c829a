// Carries changes to the cells of a stamp back to the pixels that they show.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "bodies/stamps/stamper.hpp"

namespace scree {

/// Applies what the cell rules have done to stamped cells, before any cell has moved. A pixel that
/// shows twice changes once. The bodies are marked as damaged.
void absorbHits(Workspace& space, Stamper& stamper, std::span<const Point> cells);

/// The pixels of a body that lie under, or show in, the cells of `within` for which
/// `covers(cell, material)` holds. Pixels that do not show count, or they would bridge a cut.
std::vector<Point> findPixels(const Body& body, Rect within,
                              const std::function<bool(Point, MaterialId)>& covers);
/// Like findPixels(), but widened so that cutting them out leaves no corners that touch.
std::vector<Point> findCovered(const Body& body, Rect within,
                               const std::function<bool(Point, MaterialId)>& covers);

}  // namespace scree
