#pragma once

#include "world/simulation.hpp"

namespace scree {

/// What a Snapshot holds. Large parts that seldom change are shared with other snapshots.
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
    std::shared_ptr<const void> era;         ///< See Grid::era().
    std::shared_ptr<const void> streamMark;  ///< See StreamHistory.
    History<ChunkImage>::Version chunks;
    Loads::Version loads;
    Bodies::Version bodies;
    Particles::Records particles;
    flow::Field field;
    std::vector<Wake> wakes;
    std::vector<Flow> flows;
    std::vector<Sensor> sensors;
    Schedule::Entries scheduled;
    EventLog events;
    /// All the subsystems that have no member above, as a save holds them.
    std::vector<std::byte> records;
    Journal::Mark mark;
};

void captureState(Simulation& simulation, Moment& moment);
void restoreState(Simulation& simulation, const Moment& moment);

}  // namespace scree
