#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sandbox/ui/workspace.hpp"

namespace scree::sandbox {

/// Explains a lens's colours, in a corner of the view. It draws into the current window.
void drawLegend(Lens lens, const World& world, Area view);

/// The cell under the pointer on the left, and the clock and the zoom on the right.
void drawStatusBar(const Desk& desk, Area area, const Document& document, std::optional<Point> cell,
                   double zoom);

/// The time of each stage of the tick, smoothed so that it can be read.
class Timings {
public:
    void addTick(const World& world);
    void addDrawing(double milliseconds);
    /// Into the current window.
    void draw(const Document& document, Area view) const;

private:
    struct Stage {
        std::string name;
        double milliseconds = 0;
    };

    std::vector<Stage> stages_;
    double drawing_ = 0;
};

}  // namespace scree::sandbox
