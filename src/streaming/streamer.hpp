// What a Stream hides: which chunks run, and what is on its way to or from the store. Only the
// areas and the world decide what happens; the jobs decide only how long it takes.
#pragma once

#include <atomic>
#include <unordered_map>

#include "base/forks.hpp"
#include "streaming/chunk_source.hpp"
#include "streaming/head.hpp"
#include "streaming/regions.hpp"

namespace scree {

class Streamer {
public:
    /// Errors begin with `name`. Throws StreamError.
    Streamer(std::unique_ptr<Store> store, std::string name, StreamDef def);

    Status setAreas(std::span<const Rect> areas);
    Status step();
    std::future<Status> startCommit();
    StreamStatus status() const;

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
    /// Freezes or parks what lies at the edge of the running chunks, or beyond it.
    Status park(bool anyFroze);
    /// Writes a running chunk if it has changed.
    void keep(Point chunk, ChunkImage& stored);
    /// Brings back those parcels that may now run.
    Status revive(Parcels parcels);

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
    std::shared_ptr<const void> era_;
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
