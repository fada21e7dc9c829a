#include "stress/stress.hpp"

#include <utility>

#include "base/sorting.hpp"
#include "stress/compaction.hpp"
#include "stress/tuning.hpp"

namespace scree {
namespace {

ChunkSet chunksOf(const Disturbances& disturbances) {
    const recycled::Vector<Point> chunks = disturbances.chunks();
    return {chunks.begin(), chunks.end()};
}

}  // namespace

Stress::Stress(const WorldDef& def, Grid& grid, AwakeList& awake, Workers& workers,
               EventLog& events, MaskCache& masks, LoadKernels kernels, LoadSources sources)
    : loads(grid, masks, workers, kernels),
      def_(def),
      grid_(grid),
      awake_(awake),
      events_(events),
      masks_(masks),
      sources_(std::move(sources)) {
    if (enabled()) awake.subscribe(unweighed_);
}

bool Stress::weighsIn(std::uint64_t tick) const {
    return enabled() && (edited_ || tick % stress_tuning::kTicksPerWeighing == 0);
}

bool Stress::judgesIn(std::uint64_t tick) const {
    // Judging comes a tick after a weighing, so that no tick pays for both.
    return enabled() &&
           (edited_ || !deferred_.empty() || (heritage_ == Heritage::Unseen && def_.breakage) ||
            tick % stress_tuning::kTicksPerJudgement == 1);
}

void Stress::noteLoad(Point cell) {
    if (enabled() && grid_.holds(chunkOf(cell))) unjudged.add(chunkOf(cell));
}

void Stress::noteEdit(Rect cells) {
    if (!enabled()) return;
    forgetReading();
    edited_ = true;
    forEachChunkIn(cells, [&](Point chunk, Rect part) {
        const bool bears =
            grid_.materials()[grid_.view(chunk).cells->rows[part.y].id(part.x)].bearsLoad();
        if (bears || loads.passesLoadDown(chunk)) unweighed_.add(chunk);
    });
}

void Stress::admit(std::span<const Point> chunks, std::uint64_t tick) {
    awake_.report();
    if (!enabled()) return;
    const bool edited = edited_;
    Disturbances waiting = std::exchange(unweighed_, {});
    const Disturbances waitingStructures = std::exchange(unjudged, {});
    for (const Point chunk : chunks) {
        waiting.remove(chunk);
        unweighed_.add(chunk);
    }
    const bool crushed = weigh();
    awake_.report();
    // Packing changes no load.
    if (!crushed) unweighed_.clear();
    Cuts waitingCuts = std::exchange(cuts_, {});
    if (heritage_ != Heritage::None) allowLoads(chunks);
    edited_ = true;
    judge(tick);
    cuts_ = std::move(waitingCuts);
    edited_ = edited;
    unweighed_.add(waiting);
    unjudged.add(waitingStructures);
}

bool Stress::weigh() {
    awake_.report();
    CellEditor cells(grid_, awake_);
    Compaction compaction(cells, def_.breakage);
    for (const auto& [chunk, limited] : loads.revise(chunksOf(unweighed_))) {
        unjudged.add(chunk, unweighed_.extentIn(chunk));
        if (limited) compaction.judge(chunk, loads.plane(chunk));
        loads.dropPlanes();
    }
    unweighed_.clear();
    compaction.apply(events_);
    return compaction.crushedAny();
}

void Stress::noteCut(Point cell, bool support) {
    if (!enabled() || !def_.breakage) return;
    Cut& cut = cuts_[chunkOf(cell)];
    cut.cells[cell.y & kChunkLast] |= bit(cell.x & kChunkLast);
    cut.supports[cell.y & kChunkLast] |= bitIf(support, cell.x & kChunkLast);
}

void Stress::seedLoads(Judgement& judgement, Point chunk, CellReader& cells) const {
    const Rect whole = cellsOf(chunk);
    if (masks_.get(chunk).any.solid == 0) return;
    for (int y = whole.y; Bits faces : findLoadedFaces(masks_, chunk)) {
        // Most wet faces with no strength are plants, which would be traced for nothing.
        while (faces != 0) {
            const Point cell{whole.x + popLowest(faces), y};
            if (cells.limitsOf(cells.get(cell)).strength >= 0)
                judgement.seed(cell, bit(cell.x & kChunkLast));
        }
        ++y;
    }
    recycled::Vector<CellLoad> cellLoads;
    sources_.findCellLoads(whole, cellLoads);
    for (const CellLoad& load : cellLoads) judgement.seedLoad(load);
}

void Stress::allowLoads(std::span<const Point> chunks) {
    CellReader cells(grid_);
    const Cuts none;
    for (const Point chunk : chunks) {
        Judgement judgement(cells, loads, sources_, none, def_.detach, Thick::IsGround);
        seedLoads(judgement, chunk, cells);
        judgement.traceAll();
        judgement.allowLoads(allowances_);
        loads.dropPlanes();
    }
}

void Stress::forget(Point chunk) {
    loads.forget(chunk);
    allowances_.forget(chunk);
}

void Stress::traceLoads(Judgement& judgement, CellReader& cells, int budget, Rolls rolls) {
    recycled::Vector<Point> chunks = deferred_.chunks();
    deferred_.clear();
    if (chunks.empty()) return;
    // If some must wait, it is not always the same ones.
    std::ranges::rotate(chunks,
                        chunks.begin() + rolls.below(static_cast<std::uint32_t>(chunks.size())));
    budget += judgement.blockCount();
    for (const Point chunk : chunks) {
        if (!grid_.holds(chunk)) continue;
        if (judgement.blockCount() >= budget--) {
            deferred_.add(chunk);
            continue;
        }
        seedLoads(judgement, chunk, cells);
        judgement.trace(chunk);
    }
}

void Stress::judge(std::uint64_t tick) {
    // In between, it only goes on with the loads that the last one has left.
    const bool inTurn =
        std::exchange(edited_, false) || tick % stress_tuning::kTicksPerJudgement == 1;
    const Disturbances due = inTurn ? std::exchange(unjudged, {}) : Disturbances{};
    const Cuts cuts = inTurn ? std::exchange(cuts_, {}) : Cuts{};
    if (!def_.breakage) return;
    if (heritage_ == Heritage::Unseen) {
        heritage_ = Heritage::Allowed;
        recycled::Vector<Point> all;
        for (const ChunkEntry& entry : grid_.entries()) all.push_back(entry.position);
        allowLoads(all);
    }
    // A face may lie just across the border from what changed.
    for (const Point chunk : due.chunks()) {
        deferred_.add(chunk);
        for (const Point side : kSidesUpFirst) {
            if (grid_.holds(chunk + side)) deferred_.add(chunk + side);
        }
    }
    CellEditor cells(grid_, awake_);
    const Dice dice(def_.seed, tick, Purpose::Burst);
    Judgement light(cells, loads, sources_, cuts, def_.detach, Thick::IsGround);
    Judgement heavy(cells, loads, sources_, cuts, def_.detach, Thick::IsWeighed);
    for (const auto& [chunk, cut] : cuts) light.seedRound(chunk, cut.cells);
    light.traceAll();
    for (const auto& [chunk, cut] : cuts) {
        if (light.liesBetweenMasses(chunk, cut.cells)) heavy.seedRound(chunk, cut.cells);
    }
    heavy.traceAll();
    // The first tick is behind a loading screen, and a world in which nothing changes has time to
    // spare.
    int budget = inTurn ? stress_tuning::kBlocksInTurn : stress_tuning::kBlocksInBetween;
    if (!inTurn && unweighed_.empty() && unjudged.empty()) budget = stress_tuning::kMostBlocks;
    if (tick == 0) budget = INT32_MAX / 2;
    traceLoads(light, cells, budget, dice.at({}));
    light.judge({}, allowances_, events_);
    heavy.judge({}, allowances_, events_);
    loads.dropPlanes();
    light.cracks.insert(light.cracks.end(), heavy.cracks.begin(), heavy.cracks.end());
    crumble(std::move(light.cracks), cells, dice, events_);
}

recycled::Vector<double> Stress::strike(std::span<const CellLoad> blows, std::uint64_t tick) {
    recycled::Vector<double> overloads(blows.size());
    if (!enabled() || !def_.breakage) return overloads;
    CellEditor cells(grid_, awake_);
    const Cuts none;
    Judgement judgement(cells, loads, sources_, none, def_.detach, Thick::IsGround);
    for (const CellLoad& blow : blows) judgement.seedLoad(blow);
    judgement.traceAll();
    judgement.judge(blows, allowances_, events_);
    loads.dropPlanes();
    std::ranges::transform(blows, overloads.begin(),
                           [&](const CellLoad& blow) { return judgement.overloadAt(blow.cell); });
    crumble(std::move(judgement.cracks), cells, Dice(def_.seed, tick, Purpose::Burst), events_);
    return overloads;
}

void Stress::readStress(Rect cells, const std::function<void(Point, double)>& put) const {
    CellReader reader(grid_);
    const Cuts none;
    Judgement judgement(reader, currentLoads(), sources_, none, true, Thick::IsWeighed);
    forEachChunkIn(cells, [&](Point chunk, Rect part) {
        const Rect whole = cellsOf(chunk);
        for (int y = part.y; y < part.y + part.height; ++y)
            judgement.seed({whole.x, whole.y + y}, bitRange(part.x, part.x + part.width));
    });
    judgement.traceAll();
    judgement.read(put);
    currentLoads().dropPlanes();
}

Loads& Stress::currentLoads() const {
    if (!current_) current_ = loads.draft();
    if (!std::exchange(outdated_, false)) return *current_;
    recycled::Vector<Point> changed = unweighed_.chunks();
    for (const Chunk* chunk : awake_.chunks()) {
        if (chunk->changed.rows != 0) changed.push_back(chunk->position());
    }
    stableSort(changed, TopDown());
    current_->restart(std::move(changed));
    return *current_;
}

Load Stress::read(Point cell) const {
    Loads& current = currentLoads();
    if (current.planeCount() > stress_tuning::kMostPlanesKept) current.dropPlanes();
    return grid_.find(chunkOf(cell)) != nullptr ? current.at(cell) : 0;
}

void Stress::transfer(Archive& archive) {
    if (archive.loads()) forgetReading();
    archive(edited_);
    unweighed_.transfer(archive, grid_);
    unjudged.transfer(archive, grid_);
    std::vector<std::pair<Point, Cut>> cuts;
    if (!archive.loads()) cuts.assign(cuts_.begin(), cuts_.end());
    archive(added("stress.cuts", [&](Archive& list) {
        list.list(cuts, [&](std::pair<Point, Cut>& each) {
            list(each.first, each.second.cells, each.second.supports);
            list.require(contains(chunksUnder(grid_.limits()), each.first),
                         "a chunk lies outside the world");
        });
    }));
    if (archive.loads()) deferred_.clear();
    archive(added("stress.deferred", [&](Archive& list) { deferred_.transfer(list, grid_); }));
    if (archive.loads()) cuts_ = {cuts.begin(), cuts.end()};
    archive(added("stress.allowances", [&](Archive& list) { allowances_.transfer(list); }));
    // Only what an earlier release wrote lacks this field.
    if (archive.loads()) heritage_ = Heritage::Unseen;
    archive(added("stress.heritage", heritage_));
    archive.require(heritage_ <= Heritage::Allowed, kOutOfRange);
}

}  // namespace scree
