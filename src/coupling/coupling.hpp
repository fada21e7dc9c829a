// Makes one world of cells, particles and bodies (docs/bodies.md): when each part runs, and what it
// remembers. Every def that it is given must be valid.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "coupling/damage/detonations.hpp"
#include "coupling/damage/loose_terrain.hpp"
#include "coupling/terrain_edges.hpp"
#include "grid/event_log.hpp"
#include "grid/shift.hpp"

namespace scree {

class Blast;

class Coupling {
public:
    /// `tick` is the world's own counter.
    Coupling(const WorldDef& def, const std::uint64_t& tick, Grid& grid, AwakeList& awake);

    // The parts of a tick, in order.

    /// Drops loose terrain, remeshes what is damaged, and moves the bodies.
    void moveBodies();
    /// Takes in what the cell rules have done to terrain and to stamps.
    void collectIncidents();
    /// Lets the liquid that has flowed in this tick carry what floats on it.
    void drift(std::span<const Shift> shifts);
    /// Throws a cell of the grid. `velocity` is in cells/s.
    void launch(Point cell, Vec2 velocity);
    /// Moves particles, and sets off explosives.
    void moveParticles();
    /// Takes note of the changes that the awake list has seen.
    void collectChanges();
    /// Frees caches that have gone unused.
    void tidy() { terrain_.trim(); }
    bool atRest() const;

    // Edits. The caller spreads the wake.

    void place(const PlaceDef& def);
    void addBody(BodyId id, const BodyDef& def);
    void removeBody(Body& body);
    /// Does nothing if one of its bodies is gone.
    void addJoint(JointId id, const JointDef& def);
    void explode(const ExplosionDef& def);
    std::vector<Amount> dig(const DigDef& def);
    void addHeat(const Shape& shape, double degrees);
    /// Does nothing if the shape holds no terrain that can move.
    std::optional<BodyId> turnIntoBody(const Shape& shape);
    void turnIntoTerrain(Body& body);
    /// After the materials have changed.
    void reweighBodies();
    /// A snapshot has replaced them.
    void forgetTerrain(Rect cells) { terrain_.invalidate(cells); }

    // Streaming. The caller spreads the wake.

    /// Takes the stamps out of chunks that are about to freeze.
    void withdrawStamps(std::span<const Point> chunks);
    /// Shows what they can of the stamps in chunks that have thawed.
    void mendStamps(std::span<const Point> chunks);
    /// Removes the particles, cuts and explosives that are in frozen chunks, as bytes by chunk.
    std::map<Point, ByteWriter, TopDown> takeLooseEnds();
    /// Takes back those of one chunk. Throws MalformedData.
    void readLooseEnds(ByteReader& in);

    void findPresses(Rect cells, recycled::Vector<Press>& found) const;
    std::vector<MeshLine> meshLines(Rect cells) const;

    /// All but the bodies, the joints and the particles.
    void write(ByteWriter& out) const;
    /// Throws MalformedData.
    void read(ByteReader& in);

    Bodies bodies;
    Particles particles;
    EventLog events;
    /// Called for each explosion once it has dug, for what else it may push.
    std::function<void(Blast&)> onBlast;

private:
    /// The tools of one serial pass.
    struct Pass;

    void collectFrom(Chunk& chunk, recycled::Vector<Point>& hits);
    std::vector<Loss> readLosses(ByteReader& in) const;
    void terrainChanged(Rect cells);
    void stirWaiting();
    void remeshDamaged(Pass& pass);

    const WorldDef& def_;
    const std::uint64_t& tick_;
    Grid& grid_;
    AwakeList& awake_;
    TerrainEdges terrain_;
    Detonations detonations_;
    std::vector<Loss> losses_;
    /// An edit is looked into in the next tick; a fire's losses wait for more.
    bool edited_ = false;
};

}  // namespace scree
