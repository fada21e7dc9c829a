#include "pressure/pressure.hpp"

#include <utility>

#include "pressure/bending.hpp"
#include "pressure/compaction.hpp"

namespace scree {
namespace {

/// Loads change slowly, and cost more to work out than a tick of movement.
constexpr std::uint64_t kTicksPerWeighing = 8;
constexpr std::uint64_t kTicksPerBending = 2 * kTicksPerWeighing;

ChunkSet chunksOf(const Disturbances& disturbances) {
    const recycled::Vector<Point> chunks = disturbances.chunks();
    return {chunks.begin(), chunks.end()};
}

}  // namespace

Pressure::Pressure(const WorldDef& def, Grid& grid, AwakeList& awake, Workers& workers,
                   EventLog& events, PressureKernels kernels, FindPresses findPresses)
    : def_(def),
      grid_(grid),
      awake_(awake),
      events_(events),
      masks_(grid, workers, kernels),
      liquid_(grid, masks_),
      loads_(grid, masks_, workers, kernels),
      levelling_(grid, awake, workers, liquid_, def.gravity),
      findPresses_(std::move(findPresses)) {}

void Pressure::step(std::uint64_t tick) {
    collect();
    if (!enabled()) return;
    const bool edited = std::exchange(edited_, false);
    if (edited || tick % kTicksPerWeighing == 0) weigh();
    // A tick after a weighing, so that no tick pays for both.
    if (edited || tick % kTicksPerBending == 1) bend(tick);
    levelling_.step(def_.seed, tick, pressed_);
    awake_.spread();
}

void Pressure::collect() {
    current_.reset();
    if (enabled()) {
        const Disturbances changes(std::span(awake_.stirred).subspan(collected_));
        unweighed_.add(changes);
        levelling_.disturb(changes);
    }
    collected_ = awake_.stirred.size();
}

void Pressure::endTick() {
    collect();
    collected_ = 0;
}

void Pressure::press(Point cell) {
    if (enabled() && grid_.holds(chunkOf(cell))) pressed_.add(chunkOf(cell));
}

void Pressure::edited(Rect cells) {
    if (!enabled()) return;
    current_.reset();
    edited_ = true;
    forEachChunkIn(cells, [&](Point chunk, Rect part) {
        const bool bears =
            grid_.materials()[grid_.view(chunk).cells->rows[part.y].id(part.x)].bearsLoad();
        if (bears || loads_.passesLoadDown(chunk)) unweighed_.add(chunk);
    });
}

void Pressure::admit(std::span<const Point> chunks, std::uint64_t tick) {
    spread();
    if (!enabled()) return;
    Disturbances waiting = std::exchange(unweighed_, {});
    const Disturbances waitingBeams = std::exchange(pressed_, {});
    // A beam that is pressed in no such chunk matters only if it runs on through the side.
    constexpr Extent kSides{kAllBits, bit(0) | bit(kChunkLast)};
    for (const Point chunk : chunks) {
        waiting.remove(chunk);
        unweighed_.add(chunk, kSides);
    }
    // Packing changes no load.
    if (!weigh()) unweighed_.clear();
    bend(tick);
    unweighed_.add(waiting);
    pressed_.add(waitingBeams);
}

bool Pressure::weigh() {
    CellEditor cells(grid_, awake_);
    Compaction compaction(cells, def_.breakage);
    for (const auto& [chunk, limited] : loads_.revise(chunksOf(unweighed_))) {
        pressed_.add(chunk, unweighed_.extentIn(chunk));
        if (limited) compaction.judge(chunk, loads_.plane(chunk));
        loads_.dropPlanes();
    }
    unweighed_.clear();
    compaction.apply(events_);
    spread();
    return compaction.crushedAny();
}

void Pressure::bend(std::uint64_t tick) {
    const Disturbances pressed = std::exchange(pressed_, {});
    if (!def_.breakage) return;
    // A beam may lie just across the border from what changed.
    Disturbances nearby = pressed;
    for (const auto& [chunk, extent] : pressed.all()) {
        for (const Point side : {Point{0, -1}, Point{0, 1}, Point{-1, 0}, Point{1, 0}}) {
            if (grid_.holds(chunk + side)) nearby.add(chunk + side);
        }
    }
    CellEditor cells(grid_, awake_);
    BeamFinder finder(cells, masks_, findPresses_);
    masks_.prepare(nearby.chunks());
    for (const auto& [chunk, extent] : nearby.all()) {
        if (grid_.holds(chunk)) finder.find(chunk, extent);
    }
    Bending bending(cells, loads_, def_.detach);
    bending.judge(finder.beams(), liquid_);
    loads_.dropPlanes();
    bending.apply(Dice(def_.seed, tick, Purpose::Burst), events_);
    spread();
}

void Pressure::spread() {
    awake_.spread();
    collect();
}

void Pressure::prepareReading() const {
    if (current_) return;
    ChunkSet changed = chunksOf(unweighed_);
    for (const Chunk* chunk : awake_.chunks()) {
        if (chunk->changed.rows != 0) changed.insert(chunk->position());
    }
    current_ = loads_.draft();
    current_->revise(changed);
}

void Pressure::read(Rect rect, std::span<float> out) const {
    std::fill_n(out.begin(), area(rect), 0.0F);
    if (!enabled()) return;
    prepareReading();
    const Rect inside = intersect(rect, grid_.limits());
    const auto put = [&](Point cell, Load load) {
        out[indexIn(rect, cell)] = static_cast<float>(load) / kWaterWeight;
    };
    forEachChunkIn(inside, [&](Point chunk, Rect part) {
        if (grid_.find(chunk) == nullptr) return;
        const LoadPlane& plane = current_->plane(chunk);
        const Rect origin = cellsOf(chunk);
        for (int y = part.y; y < part.y + part.height; ++y) {
            for (int x = part.x; x < part.x + part.width; ++x)
                put({origin.x + x, origin.y + y}, plane.rows[y][x]);
        }
        current_->dropPlanes();
    });

    liquid_.begin();
    liquid_.flood(inside);
    liquid_.finish();
    liquid_.findHeads();
    for (int run = 0; run < liquid_.size(); ++run) {
        const Span& span = liquid_.spans[run];
        const Rect part = intersect({span.line, span.first, 1, span.length()}, inside);
        for (int y = part.y; y < part.y + part.height; ++y)
            put({span.line, y}, liquid_.pressureIn(run, y));
    }
}

void Pressure::write(ByteWriter& out) const {
    out.put(edited_);
    unweighed_.write(out);
    pressed_.write(out);
    levelling_.write(out);
}

void Pressure::read(ByteReader& in, std::uint64_t tick) {
    current_.reset();
    edited_ = in.get<std::uint8_t>() != 0;
    unweighed_.read(in, grid_);
    pressed_.read(in, grid_);
    levelling_.read(in, tick);
}

}  // namespace scree
