// All that a stream does to a world besides filling its grid: chunks freeze and thaw, and what lies
// in frozen chunks is parked out of memory (docs/streaming.md).
#pragma once

#include <scree/streaming.hpp>

#include "world/simulation.hpp"

namespace scree {

/// Drops what the caches know of a chunk whose cells have been replaced.
void forgetCells(Simulation& world, Point chunk);

/// Takes the stamps out of chunks that are about to freeze.
void prepareToFreeze(Simulation& world, std::span<const Point> chunks);
void freezeChunk(Simulation& world, Point chunk);
/// Wakes chunks that have thawed and have their cells. `revive()` must unpark what lies in them.
void finishThaw(Simulation& world, std::span<const Point> chunks,
                const std::function<void()>& revive);

/// Where things go as they leave memory.
struct Parking {
    /// Takes over some sections until any of `boxes` runs, or with `needsAll` until all of them
    /// do. If it returns false, what the sections describe must stay in memory.
    std::function<bool(std::vector<Rect> boxes, bool needsAll, std::vector<std::byte> sections)>
        take;
    bool anyFroze = false;  ///< Whether chunks have frozen since the last time.
};

/// Comes before each tick. It freezes or thaws the bodies at the edge of what runs, and parks all
/// that lies beyond that.
void parkFrozen(Simulation& simulation, const Parking& parking);
/// Brings back what was parked. Throws MalformedData.
void unpark(Simulation& simulation, std::span<const std::byte> sections);
/// Appends an event of some kind for each id that parked sections hold. They must be sound.
void reportParked(std::span<const std::byte> sections, StreamEvent::Kind kind,
                  std::vector<StreamEvent>& events);
/// An empty world in which nothing runs, and into which any of the things that `world` has parked
/// can be unparked.
World makeParkingWorld(const World& world);

}  // namespace scree
