#pragma once

#include "world/simulation.hpp"

namespace scree {

/// What a Snapshot holds. The parts that can be large while they lie still are shared.
struct Moment {
    struct Wake {
        Point chunk;
        Awake now;
        Awake next;
        Extent changed;
        Extent warmed;
    };

    WorldDef def;
    std::shared_ptr<const MaterialSet> materials;
    std::uint64_t tick = 0;
    std::shared_ptr<const void> era;  ///< See Grid::era().
    History<ChunkImage>::Version chunks;
    Loads::Version loads;
    Bodies::Version bodies;
    Particles::Records particles;
    std::vector<Wake> wakes;
    std::vector<Flow> flows;
    std::uint64_t lastFlowId = 0;
    Schedule scheduled;
    EventLog events;
    /// The small records of coupling, characters and pressure, as a save holds them.
    ByteWriter records;
    Journal::Mark mark;
};

}  // namespace scree
