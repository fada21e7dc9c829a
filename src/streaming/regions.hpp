// Things that have left memory, listed by the regions that they lie in, and which chunks have run.
#pragma once

#include <map>

#include "streaming/job_queue.hpp"
#include "streaming/packed_store.hpp"

namespace scree {

/// Something that is frozen: joined bodies, a character, a flow, or a chunk's loose ends. Every
/// region that it overlaps has a copy, so that no region depends on another.
struct Parcel {
    /// The regions that its boxes overlap.
    ChunkSet regions() const;

    std::uint64_t id = 0;
    /// Whether it comes back only once all of its boxes run, or as soon as any part does.
    bool needsAll = false;
    std::vector<Rect> boxes;  ///< Inside the world.
    Blob sections;
};

using Parcels = std::vector<std::shared_ptr<const Parcel>>;

inline constexpr std::string_view kVisitedField = "region.visited";

struct RegionRecord {
    Parcels parcels;
    /// A row of bits for each row of chunks, set for those that have ever run.
    std::array<std::uint16_t, kRegionSide / kChunkSide> visited{};
};

/// Throws StreamError.
RegionRecord readRegion(PackedStore& packed, Point region, Rect limits);

/// Calls that need a region wait for it, and throw StreamError before they change anything.
class Regions {
public:
    Regions(PackedStore& packed, JobQueue& jobs, Rect limits)
        : packed_(packed), jobs_(jobs), limits_(limits) {}

    /// Starts to read these regions, and keeps them in memory.
    void want(ChunkSet regions);
    /// Writes back and drops the regions that are not wanted.
    void trim();
    /// Writes the regions that have changed.
    void flush();

    /// Gives the parcel a new id, and lists it in each region that it overlaps.
    std::shared_ptr<const Parcel> add(Parcel parcel);
    /// Lists a parcel that has been removed again.
    void putBack(const std::shared_ptr<const Parcel>& parcel);
    /// The parcels that overlap a chunk. Removing them cannot then fail, until trim().
    Parcels over(Point chunk);
    void remove(const Parcel& parcel);
    /// Whether a chunk has ever run.
    bool visited(Point chunk);
    void setVisited(Point chunk, bool ran);
    /// Reads a region now, so that no call fails for want of it until trim().
    void load(Point position) { require(position); }

    std::uint64_t lastId = 0;

private:
    static constexpr int kLastChunk = kRegionSide / kChunkSide - 1;

    struct Region {
        Ahead<RegionRecord> stored;  ///< Valid until the record has arrived.
        RegionRecord record;
        bool changed = false;
    };

    Region& request(Point position);
    Region& require(Point position);
    void writeBack(Point position, Region& region);

    PackedStore& packed_;
    JobQueue& jobs_;
    Rect limits_;
    ChunkSet wanted_;
    std::map<Point, Region, TopDown> regions_;
};

}  // namespace scree
