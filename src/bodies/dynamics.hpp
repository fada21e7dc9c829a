// One tick of the bodies' motion: who takes part, what each can meet, and who falls asleep.
#pragma once

#include "base/disjoint_sets.hpp"
#include "base/recycled.hpp"
#include "bodies/actors.hpp"
#include "bodies/forces/surroundings.hpp"
#include "bodies/stamps/wader.hpp"
#include "bodies/terrain_edges.hpp"
#include "rigid/solver.hpp"

namespace scree {

class Dynamics {
public:
    Dynamics(Workspace& space, TerrainEdges& terrain, Stamper& stamper)
        : space_(space),
          terrain_(terrain),
          stamper_(stamper),
          surroundings_(space.bodies, space.cells, space.def.gravity) {}

    /// Shows what the stamps of disturbed sleepers no longer hide, so that their walls stay tight.
    void mendSleepers();
    /// Wakes those disturbed sleepers whose support has changed enough to move them.
    void checkSleepers();
    /// Moves the awake bodies, and their stamps. Returns those that were struck hard enough that
    /// they may shatter, in order.
    recycled::Vector<BodyId> step();

private:
    /// Actors that are solved together. It is named by the index of the first.
    struct Cluster {
        double knock = 0;  ///< How far one can be knocked: as far as the fastest moves.
        int size = 0;
        bool awake = false;
    };

    Actor prepare(Body& body);
    void findActors();
    /// Those that awake bodies might hit, all that those lean on, and those that cannot be moved
    /// and lie within `knock` cells of the reach of any.
    void addSleepers(int knock);
    /// The count of actors, if it is not one.
    std::size_t indexOf(BodyId id) const;
    /// Calls `visit(index)` for each actor that one is joined to.
    template <class Visit>
    void forEachJoined(const Actor& actor, const Visit& visit) const {
        if (!actor.jointed) return;
        for (const JointId id : actor.body->joints) {
            for (const JointEnd& end : space_.bodies.joints().at(id).ends) {
                if (const std::size_t index = indexOf(end.body); index < actors_.size())
                    visit(index);
            }
        }
    }
    /// Leaves the actors' sets in `sets_`.
    recycled::Vector<Cluster> findClusters();
    void move();
    /// Adds it to those to be solved, unless it is free.
    void enlist(Actor& actor, const Cluster& cluster, Neighbourhood& neighbourhood);
    /// After the solver has moved those that are not free.
    void finishMove(Actor& actor);
    void moveStamps();
    Wader startWading(Hull hull);
    void wade(std::span<Wader> waders);
    /// Holds the enclosures that it has pushed into, and in which more than `allowed` cells wait.
    Rect findSqueezed(const Wader& wader, int allowed);
    void holdBack(Wader& wader);
    /// These two let what waits beside a hull, and under it, out where a contact is not tight.
    void leakThroughChinks(const Hull& hull);
    void squeezeOut(const Hull& hull);
    /// Once its stamp and all near it have moved.
    void finish(Actor& actor);
    void breakJoints();
    void findCellLoads(Body& body);
    void countStillness(const Actor& actor);
    void settleIslands();

    Workspace& space_;
    TerrainEdges& terrain_;
    Stamper& stamper_;
    Surroundings surroundings_;
    recycled::Vector<Actor> actors_;  ///< In the order of their ids.
    recycled::Vector<Event> impacts_;
    recycled::Vector<BodyId> brittle_;
    DisjointSets sets_;
};

}  // namespace scree
