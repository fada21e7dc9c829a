// Heat conduction by explicit finite differences, on a five-point stencil. Heat crosses each side
// at the lower of the two conductivities. Empty cells are air at the ambient temperature.
#include <algorithm>

#include "cells/rules/rules.hpp"
#include "cells/tuning.hpp"

namespace scree::rules {
namespace {

int saturate(int value) {
    return std::clamp<int>(value, INT16_MIN, INT16_MAX);
}

/// `share` is in 1/32768.
int scaled(int value, int share) {
    return (value * share + (1 << 14)) >> 15;
}

int conductance(Cell cell) {
    return kConductance[cell.traits & kConductivityMask] << kConductanceShift;
}

Heat nextHeat(const Survey& survey, int x, int y) {
    const Cell cell = survey.cells.get(x, y);
    if (cell.id() == kEmpty) return 0;

    const int temperature = survey.temperature(x, y);
    const int excess = saturate(temperature - survey.tick.materials[cell.id()].rest);
    int inflow = -scaled(excess, (cell.traits & kHolds) != 0 ? cell_tuning::kHoldingShare
                                                             : cell_tuning::kCoolingShare);
    for (const auto& [dx, dy] : {Point{-1, 0}, Point{1, 0}, Point{0, -1}, Point{0, 1}}) {
        const int share =
            std::min(conductance(cell), conductance(survey.cells.get(x + dx, y + dy)));
        inflow += scaled(saturate(survey.temperature(x + dx, y + dy) - temperature), share);
    }
    // Inflow within these bounds only makes up for the pull towards rest, and changes nothing.
    const int low =
        excess > 0 ? cell_tuning::kSteadyPull : -cell_tuning::kSteadyPull - cell_tuning::kDeadBand;
    const int high =
        excess < 0 ? -cell_tuning::kSteadyPull : cell_tuning::kSteadyPull + cell_tuning::kDeadBand;
    return static_cast<Heat>(survey.cells.heat(x, y) + inflow - std::clamp(inflow, low, high));
}

}  // namespace

void planThermal(Chunk& chunk, const Tick& tick, Plan& plan) {
    const Survey survey(chunk, tick, plan);
    for (Bits rows = chunk.now.thermal; rows != 0;) {
        const int y = popLowest(rows);
        HeatRow& next = plan.nextHeatRow(y);
        for (int x = 0; x < kChunkSide; ++x) {
            next[x] = nextHeat(survey, x, y);
            if (next[x] != chunk.heatAt(x, y)) plan.warmed.add(y, bit(x));
        }
        planChemistryInRow(survey, y, kAllBits, kAllBits);
    }
}

}  // namespace scree::rules
