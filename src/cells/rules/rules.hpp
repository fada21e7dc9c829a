// The plain statement of each rule, one cell at a time. The vector kernels must match these.
#pragma once

#include "cells/plans.hpp"
#include "cells/tick.hpp"
#include "grid/vicinity.hpp"

namespace scree::rules {

// The scalar Kernels.
void fall(Chunk& chunk, Bits rows, const Tick& tick);
void rise(Chunk& chunk, Bits rows, const Tick& tick);
void drift(Chunk& chunk, const Tick& tick, Plan& plan);
void planSlides(Chunk& chunk, const Tick& tick, Plan& plan);
void planThermal(Chunk& chunk, const Tick& tick, Plan& plan);

/// What a planning rule works with.
struct Survey {
    Survey(Chunk& surveyed, const Tick& current, Plan& output)
        : chunk(surveyed), cells(surveyed), tick(current), plan(output) {}

    Chunk& chunk;
    const Vicinity cells;
    const Tick& tick;
    Plan& plan;

    Temperature temperature(int x, int y) const {
        return tick.materials.temperature(cells.get(x, y).id(), cells.heat(x, y));
    }
};

// Few cells slide or react. The vector kernels find those that might, and hand them to these.
void planSlidesInRow(const Survey& survey, int y, Bits columns);
void planChemistryInRow(const Survey& survey, int y, Bits columns);

/// Plans the drift of the row's two end cells, whose partners lie in other chunks.
void planCrossingDrifts(const Chunk& chunk, int y, const Tick& tick, Plan& plan);

}  // namespace scree::rules
