// The members of Streamer that take back what it has done since a snapshot.
#include "streaming/stream_events.hpp"
#include "streaming/streamer.hpp"
#include "world/freezing.hpp"

namespace scree {
namespace {

struct Mark {
    std::vector<Rect> areas;
    std::vector<StreamEvent> gathered;
    std::vector<StreamEvent> published;
};

/// The regions that undoing a deed changes.
ChunkSet regionsOf(const UndoLog::Deed& deed) {
    if (const auto* parked = std::get_if<UndoLog::Parked>(&deed)) return parked->parcel->regions();
    if (const auto* revived = std::get_if<UndoLog::Revived>(&deed))
        return revived->parcel->regions();
    if (const auto* thawed = std::get_if<UndoLog::Thawed>(&deed);
        thawed != nullptr && thawed->isNew)
        return {regionOf(thawed->chunk)};
    return {};
}

}  // namespace

std::shared_ptr<const void> Streamer::mark() {
    return std::make_shared<Mark>(Mark{manifest_.areas, gathered_, published_});
}

Status Streamer::rewind(const Simulation& world, const std::shared_ptr<const void>& era,
                        const void* mark) {
    const bool own = !inherited() && &world == &simulation();
    const bool sameEra = era == world.grid.era();
    std::optional<std::vector<UndoLog::Deed>> deeds;
    if (sameEra) deeds.emplace();
    if (!sameEra && own) deeds = log_.since(era);
    if (!deeds) {
        return Error{
            "a streamed world goes back only to its own snapshots, and past the freezing or "
            "thawing of a chunk only within its rollbackTicks"};
    }
    if (!own) return {};
    const Mark then = mark != nullptr ? *static_cast<const Mark*>(mark)
                                      : Mark{manifest_.areas, gathered_, published_};
    const std::vector<Point> unrun = generatedIn(then.gathered);
    try {
        for (const Point chunk : unrun) regions_.load(regionOf(chunk));
        for (const Point chunk : generatedIn(gathered_)) regions_.load(regionOf(chunk));
        for (const UndoLog::Deed& deed : *deeds) {
            for (const Point region : regionsOf(deed)) regions_.load(region);
        }
    } catch (const StreamError& fault) {
        return Error{fault.what()};
    }
    // Within an era, a snapshot may be from after the step that was to tell of these.
    for (const Point chunk : generatedIn(gathered_)) setVisited(chunk, true);
    for (const UndoLog::Deed& deed : *deeds)
        std::visit([&](const auto& each) { undo(each); }, deed);
    for (const Point chunk : unrun) setVisited(chunk, false);
    if (!sameEra) {
        log_.cut(era);
        simulation().grid.resumeEra(era_ = era);
        due_.clear();
        dueFor_.clear();
        frozenFor_.reset();
    }
    if (log_.enabled()) manifest_.areas = then.areas;
    gathered_ = then.gathered;
    published_ = then.published;
    return {};
}

void Streamer::undo(const UndoLog::Thawed& deed) {
    // A commit or a freeze may have stored what it has become since.
    simulation().grid.put(deed.chunk, deed.image);
    setAside(deed.chunk);
    if (deed.isNew) setVisited(deed.chunk, false);
}

void Streamer::undo(const UndoLog::Frozen& deed) {
    ahead_.erase(deed.chunk);
    simulation().grid.thaw(deed.chunk);
    forgetCells(simulation(), deed.chunk);
    stored_[deed.chunk] = deed.image;
    simulation().grid.put(deed.chunk, deed.image);
}

void Streamer::undo(const UndoLog::Parked& deed) {
    regions_.remove(*deed.parcel);
}

void Streamer::undo(const UndoLog::Revived& deed) {
    regions_.putBack(deed.parcel);
}

}  // namespace scree
