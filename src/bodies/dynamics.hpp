// One tick of the bodies' motion: who takes part, what each can meet, and who falls asleep. Box2D's
// cost grows faster than its world does, so bodies are solved in clusters, found by union-find:
// those that touch, are joined, or may be swept against each other.
#pragma once

#include "base/disjoint_sets.hpp"
#include "base/recycled.hpp"
#include "bodies/actors.hpp"
#include "bodies/forces/chinks.hpp"
#include "bodies/forces/surroundings.hpp"
#include "bodies/stamps/wader.hpp"
#include "bodies/terrain_edges.hpp"
#include "rigid/solver.hpp"

namespace scree {

class Dynamics {
public:
    /// Appends the solid characters in a rectangle, in any order.
    using FindProps = std::function<void(Rect cells, recycled::Vector<Prop>& found)>;
    /// A body's impact on a solid character.
    struct Blow {
        CharacterId character;
        Vec2 velocity;  ///< With which the body came at it.
        double mass;
    };
    struct TerrainBlow {
        BodyId body;
        Vec2 velocity;  ///< With which it came at the terrain.
        CellLoad load;
    };
    /// What a step leaves for other rooms to do.
    struct Outcome {
        /// The bodies that were struck hard enough that they may shatter, in order.
        recycled::Vector<BodyId> brittle;
        recycled::Vector<Blow> blows;
        recycled::Vector<TerrainBlow> terrainBlows;
    };

    /// `findProps` may be null.
    Dynamics(Workspace& space, TerrainEdges& terrain, Stamper& stamper, Currents currents,
             FindProps findProps)
        : space_(space),
          terrain_(terrain),
          stamper_(stamper),
          findProps_(std::move(findProps)),
          surroundings_(space.bodies, space.cells, space.def.gravity, std::move(currents)) {}

    /// Shows what the stamps of disturbed sleepers no longer hide, so that their walls stay tight.
    void mendSleepers();
    /// Wakes those disturbed sleepers whose support has changed enough to move them.
    void checkSleepers();
    /// Moves the awake bodies, and their stamps.
    Outcome step();

private:
    /// Actors that are solved together. A cluster is stored at the index of its first actor.
    struct Cluster {
        double knock = 0;  ///< How many cells a member can be knocked: the fastest one's travel.
        int size = 0;
        bool awake = false;
    };

    Actor prepare(Body& body);
    void findActors();
    /// Adds the sleepers that awake bodies might hit, all that are linked to those, and the
    /// immovable ones within `knock` cells of any actor's reach.
    void addSleepers(int knock);
    /// Returns the index of a body's actor, or `actors_.size()` if it has none.
    std::size_t indexOf(BodyId id) const;
    /// Calls `visit(index)` for each end of the actor's joints that is an actor, itself included.
    template <class Visit>
    void forEachJoined(const Actor& actor, const Visit& visit) const {
        if (!actor.jointed) return;
        for (const JointId id : actor.body->joints) {
            for (const JointEnd& end : space_.bodies.joint(id).ends) {
                if (const std::size_t index = indexOf(end.body); index < actors_.size())
                    visit(index);
            }
        }
    }
    /// Leaves the actors' sets in `sets_`.
    recycled::Vector<Cluster> findClusters();
    void move();
    /// Adds an actor to the neighbourhood, unless it can meet nothing and so skips Box2D.
    void enlist(Actor& actor, const Cluster& cluster, Neighbourhood& neighbourhood);
    /// Adds the terrain and the props that a body could meet, and returns whether there are any.
    bool gatherFixed(const Body& body, Rect reach, Neighbourhood& neighbourhood);
    /// Call after the solver has run. Moves a free actor, and takes in the result for any actor.
    void finishMove(Actor& actor);
    void moveStamps();
    Wader startWading(Hull hull);
    void wade(std::span<Wader> waders);
    /// Returns the bounds of the enclosures that it squeezes, where over `allowed` cells wait.
    Rect findSqueezed(const Wader& wader, int allowed);
    void holdBack(Wader& wader);
    /// These let cells that wait beside a hull, or under it, out through contacts that do not seal.
    void leakThroughChinks(const Hull& hull, Chinks& chinks);
    void squeezeOut(const Hull& hull);
    /// Finds the actor's loads, stillness and impact. Call once all stamps near it have moved.
    void finish(Actor& actor);
    void breakJoints();
    void findCellLoads(Body& body);
    void findTerrainBlow(const Body& body);
    CellLoad loadOf(Point cell, Vec2 force) const;
    void countStillness(const Actor& actor);
    void settleIslands();

    Workspace& space_;
    TerrainEdges& terrain_;
    Stamper& stamper_;
    FindProps findProps_;
    Surroundings surroundings_;
    recycled::Vector<Actor> actors_;  ///< In the order of their ids.
    recycled::Vector<Event> impacts_;
    Outcome outcome_;
    DisjointSets sets_;
};

}  // namespace scree
