#include "streaming/streamer.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "base/assert.hpp"
#include "base/checks.hpp"
#include "base/text.hpp"
#include "grid/chunk_records.hpp"
#include "streaming/file_store.hpp"
#include "streaming/stream_events.hpp"
#include "streaming/tuning.hpp"
#include "world/freezing.hpp"

namespace scree {
namespace {

bool anyContains(std::span<const Rect> rects, Point point) {
    return std::ranges::any_of(rects, [&](Rect rect) { return contains(rect, point); });
}

/// Along the axis on which they are farther apart.
int gapBetween(Rect a, Rect b) {
    return std::max(
        {a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height, 0});
}

template <class Visit>
void forEachPointIn(std::span<const Rect> rects, const Visit& visit) {
    for (const Rect rect : rects) {
        for (int y = rect.y; y < rect.y + rect.height; ++y) {
            for (int x = rect.x; x < rect.x + rect.width; ++x) visit(Point{x, y});
        }
    }
}

void orThrow(const Status& status) {
    if (!status) throw StreamError(status.error().message);
}

}  // namespace

Streamer::Streamer(std::unique_ptr<Store> store, std::string name, StreamDef def)
    : store_(std::move(store)),
      generator_(std::move(def.generator)),
      packed_(*store_, std::move(name), def.readOnly),
      jobs_(def.background.value_or(!def.execution.parallelFor)),
      world_(openWorld(def)),
      era_(simulation().grid.era()),
      log_(def.rollbackTicks),
      regions_(packed_, jobs_, simulation().grid.limits()) {
    simulation().stream = self_;
    orThrow(followWorld());
    if (isNew_) {
        manifest_.notesVisits = true;
        manifest_.generator = generator_.name;
        orThrow(startCommit().get());
        return;
    }
    if (generator_.name != manifest_.generator && (generator_.fill || !def.readOnly)) {
        orThrow(
            packed_.error(fmt::format("it was made with the generator {}, not {}",
                                      inQuotes(manifest_.generator), inQuotes(generator_.name))));
    }
    // No job has been added yet, so this thread may still use `packed_`.
    loadRunningChunks();
    readRest(packed_, simulation());
    regions_.lastId = manifest_.lastParcelId;
    packed_.setCommittedTick(world_.tick());
    greetRunningChunks();
    if (!def.materials.materials.empty()) orThrow(world_.setMaterials(def.materials));
}

void Streamer::abandonFiles() {
    if (auto* own = dynamic_cast<FileStore*>(store_.get())) own->abandon();
}

World Streamer::openWorld(StreamDef& def) {
    orThrow(validateRange("rollbackTicks", def.rollbackTicks, 0, kMaxRollbackTicks));
    if (std::optional<World> stored = readOutline(packed_, def.materials, def.execution, manifest_))
        return *std::move(stored);
    if (def.readOnly) orThrow(packed_.error("the store holds no world"));
    if (def.materials.materials.empty()) def.materials = builtinMaterials();
    Result<World> made = World::create(def.world, std::move(def.materials), def.execution);
    if (!made) orThrow(made.error());
    isNew_ = true;
    Simulation::of(*made).grid.startStreaming();
    return *std::move(made);
}

void Streamer::loadRunningChunks() {
    Grid& grid = simulation().grid;
    for (const Point chunk : ChunkSet(grid.running().begin(), grid.running().end())) {
        try {
            install(chunk, source_->load(chunk, true));
        } catch (const StreamError&) {
            // One bad chunk must not cost the whole world. setAreas() will report it.
            grid.freeze(chunk);
        }
    }
    era_ = grid.era();
}

void Streamer::greetRunningChunks() {
    const Grid& grid = simulation().grid;
    for (const Point chunk : ChunkSet(grid.running().begin(), grid.running().end())) {
        try {
            greet(chunk);
        } catch (const StreamError&) {
            // A bad region must not cost the whole world either.
            unrun_.erase(chunk);
        }
    }
}

Status Streamer::followWorld() {
    if (simulation().grid.era() != era_)
        return Error{"the stream's world has been replaced by another"};
    if (simulation().sharedMaterials() == materials_) return {};
    source_ = std::make_shared<const ChunkSource>(packed_, generator_, simulation());
    materials_ = simulation().sharedMaterials();
    // The chunks that were read ahead hold ranks and traits from the old materials.
    ahead_.clear();
    // The generator might not give these again, if a material now starts at another temperature.
    for (auto& [chunk, stored] : stored_) stored = {};
    readFor_.clear();
    return {};
}

Status Streamer::setAreas(std::span<const Rect> areas) {
    Status status = validateAreas(areas);
    if (status) status = followWorld();
    if (!status) return status;
    // A paused game moves its areas with no step between, and must not fill the memory.
    if (!std::ranges::equal(areas, manifest_.areas) && freeze()) {
        status = park(true);
        dropRoundTrips(gathered_);
    }
    manifest_.areas = std::vector(areas.begin(), areas.end());
    readAhead();
    findDue();
    if (std::ranges::all_of(
            due_, [&](Point chunk) { return distanceTo(chunk) >= stream_tuning::kLeastMargin; }))
        return status;
    frozenFor_.reset();
    const Status thawed = thaw(due_.size());
    return thawed ? status : thawed;
}

Status Streamer::step() {
    if (Status status = followWorld(); !status) return status;
    readAhead();
    findDue();
    const Status thawed = thaw(thawingQuota());
    const Status parked = park(freeze());
    dropRoundTrips(gathered_);
    // Not until now, so that a commit never holds a visit that the game has not been told of.
    const Status noted = noteVisits();
    world_.step();
    log_.trim(world_.tick());
    published_.swap(gathered_);
    gathered_.clear();
    return firstError({thawed, parked, noted});
}

bool Streamer::greet(Point chunk) {
    if (regions_.visited(chunk)) unrun_.erase(chunk);
    const bool isNew = manifest_.notesVisits ? !regions_.visited(chunk) : unrun_.contains(chunk);
    if (isNew) gathered_.push_back({StreamEvent::Kind::Generated, cellsOf(chunk)});
    return isNew;
}

void Streamer::setVisited(Point chunk, bool visited) {
    regions_.setVisited(chunk, visited);
    if (visited) unrun_.erase(chunk);
    if (!visited && !manifest_.notesVisits) unrun_.insert(chunk);
}

Status Streamer::noteVisits() {
    try {
        for (const Point chunk : generatedIn(gathered_)) setVisited(chunk, true);
    } catch (const StreamError& fault) {
        return Error{fault.what()};
    }
    return {};
}

Status Streamer::park(bool anyFroze) {
    Status status;
    const auto take = [&](std::vector<Rect> boxes, bool needsAll, Blob sections) {
        try {
            const auto parcel = regions_.add({0, needsAll, std::move(boxes), std::move(sections)});
            note(UndoLog::Parked{parcel});
            reportParked(parcel->sections, StreamEvent::Kind::Unloaded, gathered_);
            // Restoring an earlier snapshot brings the thing back, and so must drop its parcel.
            simulation().grid.startEra();
            return true;
        } catch (const StreamError& fault) {
            if (status) status = Error{fault.what()};
            return false;
        }
    };
    parkFrozen(simulation(), {take, anyFroze});
    era_ = simulation().grid.era();
    regions_.trim();
    return status;
}

Status Streamer::revive(Parcels parcels) {
    std::ranges::sort(parcels, {}, &Parcel::id);
    parcels.erase(std::ranges::unique(parcels, {}, &Parcel::id).begin(), parcels.end());
    const auto runs = [&](Rect box) { return simulation().grid.runsAll(box); };
    Status status;
    for (const auto& parcel : parcels) {
        if (parcel->needsAll && !std::ranges::all_of(parcel->boxes, runs)) continue;
        try {
            unpark(simulation(), parcel->sections);
            regions_.remove(*parcel);
            note(UndoLog::Revived{parcel});
            reportParked(parcel->sections, StreamEvent::Kind::Loaded, gathered_);
        } catch (const MalformedData& fault) {
            const Rect box = parcel->boxes.front();
            if (!status) continue;
            status = packed_.error(fmt::format("what is frozen at [{}, {}] is damaged: {}", box.x,
                                               box.y, fault.what()));
        }
    }
    return status;
}

std::future<Status> Streamer::startCommit() {
    if (const Status status = followWorld(); !status)
        return jobs_.add(
            [this, status] { return packed_.attempt([&] { return Status(status); }); });
    // Each commit holds a copy of what changed, so they must not pile up behind a slow disk.
    if (commitsUnderWay_ >= stream_tuning::kMostCommitsUnderWay) jobs_.add([] {}).wait();
    for (auto& [chunk, stored] : stored_) keep(chunk, stored);
    regions_.flush();
    manifest_.lastParcelId = regions_.lastId;
    ++commitsUnderWay_;
    return jobs_.add([this, head = Head(simulation(), manifest_), tick = world_.tick()] {
        head.write(packed_);
        Status status = packed_.commit(tick);
        --commitsUnderWay_;
        return status;
    });
}

StreamStatus Streamer::status() const {
    // Read first, so that the outcome of a commit that has ended is in the rest.
    const bool committing = commitsUnderWay_ > 0;
    StreamStatus status = packed_.status();
    status.committing = committing;
    status.runningChunks = static_cast<int>(stored_.size());
    return status;
}

std::vector<Rect> Streamer::chunksNear(int margin) {
    std::vector<Rect> chunks;
    chunks.reserve(manifest_.areas.size());
    for (const Rect rect : manifest_.areas)
        chunks.push_back(chunksUnder(intersect(grow(rect, margin), simulation().grid.limits())));
    return chunks;
}

void Streamer::readAhead() {
    const std::vector<Rect> read =
        std::exchange(readFor_, chunksNear(stream_tuning::kReadingMargin));
    if (read == readFor_) return;
    const std::vector<Rect> kept = chunksNear(stream_tuning::kReadingMargin + kChunkSide);
    std::erase_if(ahead_, [&](const auto& entry) { return !anyContains(kept, entry.first); });
    ChunkSet regions;
    for (const Rect chunks : kept) {
        const Point first = regionOf({chunks.x, chunks.y});
        const Point last = regionOf({chunks.x + chunks.width - 1, chunks.y + chunks.height - 1});
        const Rect under{first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
        forEachPointIn({&under, 1}, [&](Point region) { regions.insert(region); });
    }
    regions_.want(std::move(regions));
    // The nearest first.
    for (const int margin : {kStreamMargin, stream_tuning::kReadingMargin}) {
        forEachPointIn(chunksNear(margin), [&](Point chunk) {
            if (!anyContains(read, chunk) && !stored_.contains(chunk)) request(chunk);
        });
    }
}

void Streamer::request(Point chunk) {
    const auto [entry, added] = ahead_.try_emplace(chunk);
    if (added)
        entry->second =
            jobs_.addAhead([source = source_, chunk] { return source->load(chunk, false); });
}

LoadedChunk Streamer::take(Point chunk) {
    request(chunk);
    return ahead_.extract(chunk).mapped().result.get();
}

void Streamer::install(Point chunk, const LoadedChunk& loaded) {
    Grid& grid = simulation().grid;
    SCREE_ASSERT(!grid.frozen(chunk));
    grid.put(chunk, loaded.image);
    stored_[chunk] = loaded.asStored ? grid.lend(chunk) : ChunkImage{};
    gathered_.push_back({StreamEvent::Kind::Thawed, cellsOf(chunk)});
    if (!loaded.wasStored && !manifest_.notesVisits) unrun_.insert(chunk);
}

void Streamer::findDue() {
    const std::vector<Rect> known = std::exchange(dueFor_, chunksNear(kStreamMargin));
    if (known == dueFor_) return;
    std::erase_if(due_, [&](Point chunk) { return !anyContains(dueFor_, chunk); });
    forEachPointIn(dueFor_, [&](Point chunk) {
        if (!anyContains(known, chunk) && !stored_.contains(chunk)) due_.push_back(chunk);
    });
    // Areas may overlap.
    std::ranges::sort(due_, TopDown());
    due_.erase(std::unique(due_.begin(), due_.end()), due_.end());
}

int Streamer::distanceTo(Point chunk) const {
    int nearest = INT_MAX;
    for (const Rect rect : manifest_.areas)
        nearest = std::min(nearest, gapBetween(rect, cellsOf(chunk)));
    return nearest;
}

std::size_t Streamer::thawingQuota() const {
    double quota = 0;
    for (const Point chunk : due_)
        quota += 1 / (1 + std::max(distanceTo(chunk) - stream_tuning::kLeastMargin, 0) /
                              stream_tuning::kThawingPace);
    return static_cast<std::size_t>(std::ceil(quota));
}

Status Streamer::thaw(std::size_t most) {
    if (due_.empty()) return {};
    std::ranges::sort(due_, {},
                      [&](Point chunk) { return std::tuple(distanceTo(chunk), chunk.y, chunk.x); });
    Simulation& world = simulation();
    Status status;
    std::vector<Point> thawed;
    Parcels parcels;
    for (const Point chunk : due_) {
        if (thawed.size() == most) break;
        try {
            const Parcels over = regions_.over(chunk);
            const LoadedChunk loaded = take(chunk);
            world.grid.thaw(chunk);
            install(chunk, loaded);
            const bool isNew = greet(chunk);
            if (log_.enabled()) note(UndoLog::Thawed{chunk, world.grid.lend(chunk), isNew});
            parcels.insert(parcels.end(), over.begin(), over.end());
            thawed.push_back(chunk);
        } catch (const StreamError& fault) {
            if (status) status = Error{fault.what()};
        }
    }
    if (thawed.empty()) return status;
    std::erase_if(due_, [&](Point chunk) { return stored_.contains(chunk); });
    Status revived;
    finishThaw(world, thawed, [&] { revived = revive(std::move(parcels)); });
    era_ = world.grid.era();
    return status ? revived : status;
}

bool Streamer::freeze() {
    std::vector<Rect> kept = chunksNear(stream_tuning::kFreezingMargin);
    if (kept == frozenFor_) return false;
    std::vector<Point> leaving;
    for (const auto& [chunk, stored] : stored_) {
        if (!anyContains(kept, chunk)) leaving.push_back(chunk);
    }
    frozenFor_ = std::move(kept);
    if (leaving.empty()) return false;
    std::ranges::sort(leaving, TopDown());

    prepareToFreeze(simulation(), leaving);
    for (const Point chunk : leaving) {
        note(UndoLog::Frozen{chunk, setAside(chunk)});
        gathered_.push_back({StreamEvent::Kind::Frozen, cellsOf(chunk)});
    }
    return true;
}

ChunkImage Streamer::setAside(Point chunk) {
    ChunkImage image = std::move(stored_.extract(chunk).mapped());
    keep(chunk, image);
    if (anyContains(readFor_, chunk))
        ahead_[chunk] =
            Ahead<LoadedChunk>::ready({.image = simulation().grid.lend(chunk), .wasStored = true});
    freezeChunk(simulation(), chunk);
    return image;
}

void Streamer::keep(Point chunk, ChunkImage& stored) {
    Grid& grid = simulation().grid;
    SCREE_ASSERT(!grid.frozen(chunk));
    if (stored.cells && samePlanes(viewOf(stored), grid.view(chunk))) return;
    stored = grid.lend(chunk);
    jobs_.add([this, chunk, image = stored, ambient = grid.materials().ambient()]() mutable {
        packed_.write(RecordKey::of(RecordKey::Kind::Chunk, chunk), [&](Archive& archive) {
            transferPlanes(archive, image);
            if (!isBlank(image.heat.get())) transferAmbient(archive, ambient);
        });
    });
}

}  // namespace scree
