// The plain statement of each rule, one cell at a time. The vector kernels must match these.
#pragma once

#include "base/compiler.hpp"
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

    SCREE_ALWAYS_INLINE Temperature temperature(int x, int y) const {
        const Cell cell = cells.get(x, y);
        // Most rest at the ambient temperature, and then their ids need not be fetched.
        const Temperature rest =
            (cell.traits & kHolds) != 0 ? tick.materials[cell.id()].rest : tick.materials.ambient();
        return static_cast<Temperature>(rest + cells.heat(x, y));
    }
};

/// The cells of a row that may open to the left, and to the right.
struct Faces {
    Bits left = 0;
    Bits right = 0;
};

// Few cells slide or react. The vector kernels find those that might, and hand them to these.
void planSlidesInRow(const Survey& survey, int y, Faces faces);
/// Of `columns`, only those in `partnered` may touch a partner in a reaction that they lead.
void planChemistryInRow(const Survey& survey, int y, Bits columns, Bits partnered);

/// Plans the drift of the row's two end cells, whose partners lie in other chunks.
void planCrossingDrifts(const Chunk& chunk, int y, const Tick& tick, Plan& plan);

}  // namespace scree::rules
