// What a World hides: all of its state, and the order of a tick.
#pragma once

#include <cstdint>
#include <map>
#include <variant>

#include <scree/world.hpp>

#include "base/workers.hpp"
#include "cells/cell_passes.hpp"
#include "characters/characters.hpp"
#include "coupling/coupling.hpp"
#include "grid/grid.hpp"
#include "grid/wake.hpp"
#include "pressure/pressure.hpp"
#include "render/renderer.hpp"
#include "world/flows.hpp"
#include "world/journal.hpp"
#include "world/stage_clock.hpp"

namespace scree {

/// The cells that exist: the bounds, or all that coordinates can name.
Rect limitsOf(const WorldDef& def);

// A body and a joint have their ids from when they are asked for.
struct NewBody {
    BodyId id{};
    BodyDef def;
};
struct NewJoint {
    JointId id{};
    JointDef def;
};
using Edit = std::variant<PlaceDef, NewBody, NewJoint, ExplosionDef>;
using Schedule = std::multimap<std::uint64_t, Edit>;

struct Simulation {
    /// The arguments must be valid. `isa` is the index of that of `how`.
    Simulation(const WorldDef& worldDef, MaterialSet set, Execution how, std::size_t isa);

    static Simulation& of(World& world) { return *world.simulation_; }
    static const Simulation& of(const World& world) { return *world.simulation_; }

    void step();
    /// Applies a valid edit, or schedules it if its tick is yet to come.
    void edit(std::uint64_t when, Edit change);
    /// After cells have changed between ticks.
    void finishEdit();
    bool atRest() const;
    /// How an error goes on, after naming something that was once there.
    std::string_view whyGone() const {
        return grid.streamed() ? "no longer exists, or is frozen out of memory"
                               : "no longer exists";
    }
    /// The materials, for snapshots and streams to share. It changes only when they do.
    const std::shared_ptr<const MaterialSet>& sharedMaterials();

    /// Every member of World that changes it begins with this, and passes on its arguments.
    template <class... Argument>
    void record(Call call, const Argument&... arguments) {
        if (!journal) return;
        journal->calls.put(call);
        (encode(journal->calls, arguments), ...);
    }
    /// Carries on for a simulation that it replaces, in all that is no part of the state.
    void takeOverFrom(Simulation& other);

    WorldDef def;
    std::uint64_t tick = 0;
    MaterialTable materials;
    Grid grid;
    AwakeList awake;
    Flows flows;
    /// By tick, and within one in the order given.
    Schedule scheduled;
    std::map<BodyId, Schedule::iterator> unmadeBodies;
    std::map<JointId, Schedule::iterator> unmadeJoints;

    MaterialPairs heard;
    std::shared_ptr<Journal> journal;  ///< Null unless it is recording.
    /// Null until it is first asked for.
    std::shared_ptr<const MaterialSet> sharedSet;

    Execution execution;
    StageClock clock;
    Workers workers;
    CellPasses cells;
    Coupling coupling;
    Characters characters;
    Pressure pressure;
    Renderer renderer;

private:
    void applyDueEdits();
    void schedule(Schedule::iterator before, std::uint64_t when, Edit change);
    bool waitsForThaw(const Edit& change) const;
    void passOnLoads();
    void passOnFlow();
    void forgetChanges();
};

}  // namespace scree
