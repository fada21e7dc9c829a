#include "stress/stress.hpp"

#include <utility>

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
               EventLog& events, MaskCache& masks, LoadKernels kernels, Sources sources)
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

bool Stress::bendsIn(std::uint64_t tick) const {
    // Bending comes a tick after a weighing, so that no tick pays for both.
    return enabled() && (edited_ || tick % stress_tuning::kTicksPerBending == 1);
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
    const Disturbances waitingBeams = std::exchange(unjudged, {});
    // A beam that is loaded in none of these chunks matters only if it runs on through a side.
    constexpr Extent kSides{kAllBits, bit(0) | bit(kChunkLast)};
    for (const Point chunk : chunks) {
        waiting.remove(chunk);
        unweighed_.add(chunk, kSides);
    }
    const bool crushed = weigh();
    awake_.report();
    // Packing changes no load.
    if (!crushed) unweighed_.clear();
    bend(tick);
    edited_ = edited;
    unweighed_.add(waiting);
    unjudged.add(waitingBeams);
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

void Stress::bend(std::uint64_t tick) {
    edited_ = false;
    const Disturbances due = std::exchange(unjudged, {});
    if (!def_.breakage) return;
    // A beam may lie just across the border from what changed.
    Disturbances nearby = due;
    for (const auto& [chunk, extent] : due.all()) {
        for (const Point side : kSidesUpFirst) {
            if (grid_.holds(chunk + side)) nearby.add(chunk + side);
        }
    }
    CellEditor cells(grid_, awake_);
    BeamFinder finder(cells, masks_, sources_.findCellLoads);
    masks_.prepare(nearby.chunks());
    for (const auto& [chunk, extent] : nearby.all()) {
        if (grid_.holds(chunk)) finder.find(chunk, extent);
    }
    Bending bending(cells, loads, sources_.liquid, def_.detach);
    bending.judge(finder.beams());
    loads.dropPlanes();
    bending.apply(Dice(def_.seed, tick, Purpose::Burst), events_);
}

Loads& Stress::currentLoads() const {
    if (current_) return *current_;
    ChunkSet changed = chunksOf(unweighed_);
    for (const Chunk* chunk : awake_.chunks()) {
        if (chunk->changed.rows != 0) changed.insert(chunk->position());
    }
    current_ = loads.draft();
    current_->revise(changed);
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
}

}  // namespace scree
