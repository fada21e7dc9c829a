// The records that hold a stream's running world, all but its cells (docs/streaming.md).
#pragma once

#include "streaming/packed_store.hpp"

namespace scree {

/// Chunks thaw within this many cells of an area, and freeze once they are twice as far.
inline constexpr int kStreamMargin = 128;

/// What a stream keeps beside its world.
struct Manifest {
    std::string generator;
    std::vector<Rect> areas;
    std::uint64_t lastParcelId = 0;
    /// False in a store that was begun before regions noted which chunks have run.
    bool notesVisits = false;
};

void transfer(Archive& archive, Manifest& manifest);
Status validateAreas(std::span<const Rect> areas);

/// A copy of the head at one moment, which a job can write later.
class Head {
public:
    Head(Simulation& simulation, const Manifest& manifest);
    void write(PackedStore& packed) const;

private:
    std::map<HeadPart, ByteWriter> sections_;
    std::shared_ptr<const MaterialSet> materials_;
    std::shared_ptr<const Blob> gameData_;
};

// A world is read in three steps: its outline, its running chunks, and the rest. These throw
// StreamError.

/// A world whose running chunks are as yet empty, or nothing if the store is new. It gains those
/// of `more` that it lacks, since a generator may need them.
std::optional<World> readOutline(PackedStore& packed, const MaterialSet& more,
                                 const Execution& execution, Manifest& manifest);
void readRest(PackedStore& packed, Simulation& simulation);

}  // namespace scree
