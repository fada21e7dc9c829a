// One tick of the bodies' motion: who takes part, what each can meet, and who falls asleep.
#pragma once

#include "base/disjoint_sets.hpp"
#include "base/recycled.hpp"
#include "coupling/forces/surroundings.hpp"
#include "coupling/stamps/stamper.hpp"
#include "coupling/terrain_edges.hpp"
#include "rigid/solver.hpp"

namespace scree {

class Dynamics {
public:
    Dynamics(Workspace& space, TerrainEdges& terrain, Stamper& stamper)
        : space_(space),
          terrain_(terrain),
          stamper_(stamper),
          surroundings_(space.cells, space.def.gravity) {}

    /// Wakes those disturbed sleepers whose support has changed enough to move them.
    void checkSleepers();
    /// Moves the awake bodies, and their stamps.
    void step();

private:
    /// A body that takes part in this tick.
    struct Actor {
        Body* body;
        BodyId id;      ///< The body's, so that a search need not fetch each body.
        double travel;  ///< The farthest that any of it can move by itself, in cells.
        Rect reach;
        Rect watched;
        bool wet;
    };

    Actor prepare(Body& body);
    void findActors();
    /// It must be an actor.
    std::size_t indexOf(const Body& body) const;
    bool acts(const Body& body) const;
    /// Joins the actors that could meet in this tick.
    void findClusters();
    void move();
    /// Adds it to those to be solved, or if it can meet nothing, moves it at once.
    void enlist(const Actor& actor, bool crowded, double knock, Neighbourhood& neighbourhood);
    void groundOverrunParticles();
    void moveStamps();
    void breakJoints();
    void findPresses(Body& body);
    void countStillness(const Actor& actor);
    void settleIslands();

    Workspace& space_;
    TerrainEdges& terrain_;
    Stamper& stamper_;
    Surroundings surroundings_;
    recycled::Vector<Actor> actors_;  ///< In the order of their ids.
    DisjointSets sets_;
};

}  // namespace scree
