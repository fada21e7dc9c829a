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
    std::shared_ptr<const void> era;  ///< See Grid::era().
    History<ChunkImage>::Version chunks;
    Loads::Version loads;
    Bodies::Version bodies;
    Particles::Records particles;
    std::vector<Wake> wakes;
    std::vector<Flow> flows;
    Schedule::Entries scheduled;
    EventLog events;
    /// All the subsystems that have no member above, as a save holds them.
    std::vector<std::byte> records;
    Journal::Mark mark;
};

void captureState(Simulation& simulation, Moment& moment);
/// The simulation must have the moment's def and materials.
void restoreState(Simulation& simulation, const Moment& moment);

}  // namespace scree
