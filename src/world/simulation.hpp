// What a World hides: all of its state. The rooms meet only here.
#pragma once

#include <cstdint>

#include <scree/world.hpp>

#include "base/workers.hpp"
#include "bodies/dynamics.hpp"
#include "bodies/terrain_edges.hpp"
#include "casts/obstacles.hpp"
#include "cells/cell_passes.hpp"
#include "characters/characters.hpp"
#include "destruction/detonations.hpp"
#include "destruction/loose_terrain.hpp"
#include "flow/momentum.hpp"
#include "liquids/gauge.hpp"
#include "liquids/levelling.hpp"
#include "render/renderer.hpp"
#include "stress/stress.hpp"
#include "world/flows.hpp"
#include "world/journal.hpp"
#include "world/schedule.hpp"
#include "world/sensors.hpp"
#include "world/stage_clock.hpp"

namespace scree {

/// The cells that exist: the bounds, or all that coordinates can name.
Rect limitsOf(const WorldDef& def);

/// A stream's part in the snapshots of its world.
class StreamHistory {
public:
    virtual ~StreamHistory() = default;
    /// Returns what a snapshot must hold for rewind().
    virtual std::shared_ptr<const void> mark() = 0;
    /// Makes the chunks run that did in an era, and takes back all that the stream has done since.
    virtual Status rewind(const Simulation& world, const std::shared_ptr<const void>& era,
                          const void* mark) = 0;
};

struct Simulation {
    /// The arguments must be valid. `isa` is the index of the instruction set that `how` names.
    Simulation(const WorldDef& worldDef, MaterialSet set, Execution how, std::size_t isa);

    static Simulation& of(World& world) { return *world.simulation_; }
    static const Simulation& of(const World& world) { return *world.simulation_; }

    /// Runs one tick. See tick.cpp.
    void step();
    bool atRest() const;

    // These are in edits.cpp.

    /// Applies a valid edit, or schedules it if its tick is yet to come.
    void edit(std::uint64_t when, Edit change);
    void applyDueEdits();
    /// Applies a valid placement now. Returns how many cells it has changed.
    std::uint64_t place(const PlaceDef& placement);
    /// Makes bodies of what `losses` have freed, and has what they have weakened judged.
    void dropLooseTerrain(struct SerialPass& pass);
    /// Sets off an explosion now. The caller finishes the edit, or the stage.
    void explode(const ExplosionDef& blastDef);
    /// Checks an edit that a save holds.
    Status validateLoaded(const Edit& change) const;

    /// Hands what has happened to terrain and to stamps to the rooms that it concerns.
    void collectIncidents();
    /// Does so for one chunk, but only appends the stamps' cells that were hit to `hits`.
    void collectIncidents(Chunk& chunk, recycled::Vector<Point>& hits);
    /// Drops the outlines of some terrain that has changed, and wakes the bodies beside it.
    void terrainChanged(Rect changed);
    /// Tells the waiting cells of the changes in this tick so far.
    void stirWaiting();
    /// Tells all that sleeps of the changes since the last call.
    void announceChanges();
    /// Must follow each edit that changes cells.
    void finishEdit();

    /// Must follow each edit that may have removed terrain, in place of finishEdit().
    void finishCut();
    /// Changes gravity without waking anything. Returns false, and changes nothing, if it would go
    /// to 0 or from it.
    bool adjustGravity(double gravity);

    /// The end of an error message about a body, joint, flow or character that once existed.
    std::string_view whyGone() const {
        return grid.streamed() ? "no longer exists, or is frozen out of memory"
                               : "no longer exists";
    }
    /// The materials, for snapshots and streams to share. It changes only when they do.
    const std::shared_ptr<const MaterialSet>& sharedMaterials();
    /// Takes all that is not state from the simulation that this one replaces.
    void takeOverFrom(Simulation& other);

    Execution execution;
    Workers workers;

    // The state. subsystems.cpp has a row for each part of it.
    WorldDef def;
    std::uint64_t tick = 0;
    MaterialTable materials;
    Grid grid;
    AwakeList awake;
    EventLog events;
    Particles particles;
    Flows flows;
    Schedule schedule;
    Bodies bodies;
    /// The terrain that has been removed since the last search for loose pieces.
    std::vector<Loss> losses;
    /// Whether an edit caused any of `losses`. If so, they are searched in the next tick, whereas
    /// the losses of a fire wait for more.
    bool lostToEdit = false;
    Detonations detonations;
    Characters characters;
    Sensors sensors;
    flow::Momentum momentum;
    // Caches, which must be constructed before `levelling` and `stress`.
    mutable MaskCache masks;
    mutable LiquidRuns liquidRuns;
    mutable Gauge gauge{grid, liquidRuns.weights()};
    Levelling levelling;
    Stress stress;

    // None of the rest affects a later tick.
    recycled::Vector<Dynamics::TerrainBlow> blows;  ///< Empty between ticks.
    CellPasses cells;
    TerrainEdges terrainEdges;
    mutable BlockCache castBlocks;
    Renderer renderer;
    StageClock clock;
    MaterialPairs heard;
    /// It is replaced and never changed, so that a commit can share it.
    std::shared_ptr<const std::vector<std::byte>> gameData =
        std::make_shared<std::vector<std::byte>>();
    std::weak_ptr<StreamHistory> stream;
    std::shared_ptr<Journal> journal;               ///< Null unless it is recording.
    std::shared_ptr<const MaterialSet> sharedSet;   ///< Null until it is first asked for.
    mutable std::vector<std::byte> materialDigest;  ///< Empty until it is first asked for.
};

/// Each member of World that changes it begins by making one of these from its arguments. That
/// records the call, and sets the floating-point mode for as long as it lasts.
template <auto Member>
class Call {
public:
    explicit Call(World& world, const auto&... arguments) {
        if (Journal* journal = Simulation::of(world).journal.get())
            journal->add<Member>(arguments...);
    }

private:
    StandardFloats floats_;
};

}  // namespace scree
