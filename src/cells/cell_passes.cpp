#include "cells/cell_passes.hpp"

#include "base/assert.hpp"
#include "cells/tuning.hpp"

namespace scree {

template <class Task>
void CellPasses::forEachColumn(const Task& task) {
    const std::span<Chunk* const> chunks = awake_.chunksToEdit();
    columns_.clear();
    for (std::size_t first = 0, end = 1; first < chunks.size(); ++end) {
        if (end == chunks.size() || chunks[end]->position().x != chunks[first]->position().x) {
            columns_.push_back(chunks.subspan(first, end - first));
            first = end;
        }
    }
    workers_.run(columns_.size(), chunks.size() >= cell_tuning::kChunksWorthSharing,
                 [&](std::size_t index) { task(columns_[index]); });
}

template <class Task>
void CellPasses::forEachPlan(const Task& task) {
    const std::span<Chunk* const> chunks = awake_.chunksToEdit();
    if (plans_.size() < chunks.size()) plans_.resize(chunks.size());
    workers_.run(chunks.size(), chunks.size() >= cell_tuning::kChunksWorthSharing,
                 [&](std::size_t index) { task(*chunks[index], plans_[index]); });
}

template <class Task>
void CellPasses::forEachPlanInOrder(const Task& task) {
    const std::span<Chunk* const> chunks = awake_.chunksToEdit();
    SCREE_ASSERT(plans_.size() >= chunks.size());
    for (std::size_t index = 0; index < chunks.size(); ++index) task(*chunks[index], plans_[index]);
}

void CellPasses::fall(const Tick& tick) {
    forEachColumn([&](Column column) { fallColumn(column, tick); });
}

void CellPasses::rise(const Tick& tick) {
    forEachColumn([&](Column column) { riseColumn(column, tick); });
}

void CellPasses::heatAndReact(const Tick& tick) {
    forEachPlan([&](Chunk& chunk, Plan& plan) { kernels_.planThermal(chunk, tick, plan); });
    forEachPlan([&](Chunk& chunk, Plan& plan) {
        applyHeat(chunk, plan);
        applyChanges(chunk, plan.changes.inside, tick);
    });
    forEachPlanInOrder(
        [&](Chunk& chunk, Plan& plan) { applyChanges(chunk, plan.changes.crossing, tick); });
}

void CellPasses::fallColumn(Column column, const Tick& tick) const {
    for (std::size_t left = column.size(); left > 0; --left) {
        Chunk* awake = column[left - 1];
        // A change in a chunk's top row carries on into the sleeping chunks above it.
        for (Chunk* chunk = awake; chunk != nullptr && (chunk == awake || !chunk->listed);
             chunk = chunk->neighbour(0, -1)) {
            const Bits carried = chunk->neighbour(0, 1)->changed.rows << kChunkLast;
            kernels_.fall(*chunk, chunk->now.motion | carried, tick);
            if (!hasBit(chunk->changed.rows, 0)) break;
        }
    }
}

void CellPasses::riseColumn(Column column, const Tick& tick) const {
    for (Chunk* awake : column) {
        for (Chunk* chunk = awake; chunk != nullptr && (chunk == awake || !chunk->listed);
             chunk = chunk->neighbour(0, 1)) {
            const Bits carried = chunk->neighbour(0, -1)->changed.rows >> kChunkLast;
            kernels_.rise(*chunk, chunk->now.motion | carried, tick);
            if (!hasBit(chunk->changed.rows, kChunkLast)) break;
        }
    }
}

void CellPasses::slideAndDrift(const Tick& tick) {
    const auto slideAcross = [&] {
        forEachPlanInOrder(
            [&](Chunk& chunk, Plan& plan) { applySlides(chunk, plan.slides.crossing, tick); });
    };
    forEachPlan([&](Chunk& chunk, Plan& plan) { kernels_.planSlides(chunk, tick, plan); });
    // Neither kind of move may always win, or chunk borders would show.
    if (tick.crossingFirst) slideAcross();
    forEachPlan([&](Chunk& chunk, Plan& plan) {
        applySlides(chunk, plan.slides.inside, tick);
        kernels_.drift(chunk, tick, plan);
    });
    if (!tick.crossingFirst) slideAcross();
    forEachPlanInOrder([&](Chunk& chunk, Plan& plan) { applyDrifts(chunk, plan.crossingDrifts); });
}

}  // namespace scree
