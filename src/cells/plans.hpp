// Sliding, heat and chemistry first plan from a grid that nobody writes, and then apply the plans.
// So no cell's decision depends on the order of chunks, or on which of them are awake. A sweep that
// moved cells as it went would carry changes sideways into sleeping chunks within the tick.
#pragma once

#include <cstdint>
#include <memory>

#include "base/compiler.hpp"
#include "base/recycled.hpp"
#include "cells/tick.hpp"
#include "grid/chunk.hpp"

namespace scree {

/// Cells in the planning chunk's coordinates; they may lie in its neighbours.
struct Offset {
    std::int8_t x = 0;
    std::int8_t y = 0;

    static Offset of(int column, int row) {
        return {static_cast<std::int8_t>(column), static_cast<std::int8_t>(row)};
    }
    bool inside() const { return ((x | y) & ~kChunkLast) == 0; }
    bool operator==(const Offset&) const = default;
};

/// Two cells trade places, unless either has been taken by another move.
struct alignas(8) Move {
    Offset from;
    Offset to;
    std::uint8_t fromRank;
    std::uint8_t toRank;
};

/// What a change does to one of its cells.
struct Outcome {
    Offset at;
    MaterialId was = kEmpty;
    MaterialId into = kSame;
    bool setsTemperature = false;
    Temperature temperature = 0;
    std::uint8_t shade = 0;
    bool detonates = false;
};

/// Two cells change together, unless either has already changed. They may be the same cell.
struct Change {
    Outcome first;
    Outcome second;
};

/// Steps that stay inside their chunk run in parallel; the few that cross a border run after.
template <class Step>
struct Steps {
    recycled::Vector<Step> inside;
    recycled::Vector<Step> crossing;

    SCREE_ALWAYS_INLINE void add(Step step, bool staysInside) {
        (staysInside ? inside : crossing).push_back(step);
    }
};

struct alignas(64) Plan {
    Steps<Move> slides;
    recycled::Vector<Move> crossingDrifts;
    Steps<Change> changes;

    /// Only the rows in `warmed` are valid.
    std::unique_ptr<HeatBlock> nextHeat;
    Extent warmed;

    HeatRow& nextHeatRow(int y) {
        if (!nextHeat) nextHeat = std::make_unique<HeatBlock>();
        return nextHeat->rows[y];
    }
};

// Each of these empties what it applies.
void applySlides(Chunk& chunk, recycled::Vector<Move>& moves, const Tick& tick);
void applyDrifts(Chunk& chunk, recycled::Vector<Move>& moves);
void applyHeat(Chunk& chunk, Plan& plan);
void applyChanges(Chunk& chunk, recycled::Vector<Change>& changes, const Tick& tick);

}  // namespace scree
