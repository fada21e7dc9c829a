// What a Stream hides: which chunks run, and what is on its way to or from the store. Only the
// areas and the world decide what happens; the jobs decide only how long it takes.
#pragma once

#include <atomic>
#include <unordered_map>

#include "base/forks.hpp"
#include "streaming/chunk_source.hpp"
#include "streaming/head.hpp"
#include "streaming/undo_log.hpp"

namespace scree {

class Streamer final : public StreamHistory {
public:
    /// Errors begin with `name`. Throws StreamError.
    Streamer(std::unique_ptr<Store> store, std::string name, StreamDef def);

    Status setAreas(std::span<const Rect> areas);
    Status step();
    std::future<Status> startCommit();
    StreamStatus status() const;
    std::span<const StreamEvent> events() const { return published_; }

    std::shared_ptr<const void> mark() override;
    Status rewind(const Simulation& world, const std::shared_ptr<const void>& era,
                  const void* mark) override;

    /// Whether this is a child of fork(), which may use only the world and the manifest.
    bool inherited() const { return !home_.isThisOne(); }
    /// Closes such a child's copies of the store's files, which would keep them locked if the
    /// parent were killed.
    void abandonFiles();

    World& world() { return world_; }
    Manifest& manifest() { return manifest_; }

private:
    World openWorld(StreamDef& def);
    void loadRunningChunks();
    void greetRunningChunks();
    Simulation& simulation() { return Simulation::of(world_); }
    /// Catches up with any new materials of the world. Fails if the world has been replaced.
    Status followWorld();

    /// The chunks of each area with a margin, in cells, round it.
    std::vector<Rect> chunksNear(int margin);
    void readAhead();
    void request(Point chunk);
    /// Waits for a chunk to be loaded, and returns it. Throws StreamError.
    LoadedChunk take(Point chunk);
    void install(Point chunk, const LoadedChunk& loaded);
    /// Brings `due_` up to date.
    void findDue();
    /// The distance to the nearest area, in cells.
    int distanceTo(Point chunk) const;
    std::size_t thawingQuota() const;
    /// Thaws up to `most` of the chunks that are due, the nearest first.
    Status thaw(std::size_t most);
    /// Freezes the chunks that are far from all areas. Returns whether there were any.
    bool freeze();
    /// Stores and freezes one chunk. Returns it as the store has it.
    ChunkImage setAside(Point chunk);
    /// Adds an event if a chunk that has thawed has never run before, and returns whether it did.
    bool greet(Point chunk);
    /// Notes that the chunks which have been greeted since the last step have now run.
    Status noteVisits();
    void setVisited(Point chunk, bool visited);
    /// Freezes or parks what lies at the edge of the running chunks, or beyond it.
    Status park(bool anyFroze);
    /// Writes a running chunk if it has changed.
    void keep(Point chunk, ChunkImage& stored);
    /// Brings back those parcels that may now run.
    Status revive(Parcels parcels);
    void note(UndoLog::Deed deed) { log_.add(era_, world_.tick(), std::move(deed)); }
    void undo(const UndoLog::Thawed& deed);
    void undo(const UndoLog::Frozen& deed);
    void undo(const UndoLog::Parked& deed);
    void undo(const UndoLog::Revived& deed);

    HomeProcess home_;
    std::unique_ptr<Store> store_;
    Generator generator_;
    PackedStore packed_;
    std::atomic<int> commitsUnderWay_ = 0;
    /// It comes after all that its jobs use, so that it is destroyed, and finishes them, first.
    JobQueue jobs_;

    Manifest manifest_;
    bool isNew_ = false;
    World world_;
    /// The world's era, as it was when the last thaw or parking ended.
    std::shared_ptr<const void> era_;
    /// It owns nothing, and only lets the world tell whether this still exists.
    std::shared_ptr<StreamHistory> self_{this, [](StreamHistory* /*self*/) {}};
    UndoLog log_;
    std::vector<StreamEvent> gathered_;
    std::vector<StreamEvent> published_;
    /// In a store that did not always note visits, the chunks that were generated and have not run.
    ChunkSet unrun_;
    Regions regions_;
    std::shared_ptr<const MaterialSet> materials_;
    std::shared_ptr<const ChunkSource> source_;
    /// Each running chunk as the store or the generator would give it, without cells if unknown.
    /// A chunk shares these planes until it changes, so most comparisons are of pointers.
    std::unordered_map<Point, ChunkImage, PointHash> stored_;
    std::unordered_map<Point, Ahead<LoadedChunk>, PointHash> ahead_;
    /// The chunks within the margin that are still frozen.
    std::vector<Point> due_;

    // These only save looking again, while the areas stay within the same chunks.
    std::vector<Rect> readFor_;
    std::vector<Rect> dueFor_;
    std::optional<std::vector<Rect>> frozenFor_;
};

}  // namespace scree
