// Bodies in the pressure solve, by the variational coupling of Batty, Bertails and Bridson. A body
// adds a term of rank three, so it and the liquid find their new velocities together. A force that
// was worked out afterwards would blow up, since the liquid that must move with a body can outweigh
// it.
#pragma once

#include "flow/patch.hpp"
#include "grid/floater.hpp"

namespace scree::flow {

class Coupling {
public:
    /// `gravity` is in cells/tick².
    Coupling(const FindFloater& find, float gravity) : find_(find), gravity_(gravity) {}

    /// Finds where the bulk of a node touches bodies.
    void findContacts(Place place);
    /// Takes from `residual` what the bodies would draw out of each node under the nodes'
    /// pressures.
    void subtractOutflow(Level::Values& residual);
    /// Adds the part of that which some pressures would cause to `product`.
    void apply(const Level::Values& pressures, Level::Values& product);
    /// Gives the bodies their forces, and the patches their hull faces.
    void finish();

private:
    /// Along x, along y and round the centre.
    using Triple = std::array<float, 3>;

    struct Party {
        Floater* floater;
        Triple velocity;  ///< Per tick, without the nodes' pressures.
        Triple mobility;
        Triple weightOfLiquid{};  ///< The impulse from how pressure varies within nodes.
        Triple impulse{};         ///< Scratch.
        // Sums over the cells that touch it.
        float cells = 0;
        float depth = 0;  ///< Below its centre.
        float extraPressure = 0;
    };

    /// All the cells at one side of a node that touch one body.
    struct Contact {
        Place place;
        int party;
        Side side;
        float area = 0;    ///< As a share of a tile's side.
        Triple outflow{};  ///< For each unit of the body's velocity.
    };

    Party& partyOf(Floater& floater);
    void addCell(Place place, Side side, Point cell, Floater& floater);
    template <class PressureAt>
    void sumImpulses(const PressureAt& pressureAt);
    /// After sumImpulses(). With `whole` it is for the body's whole velocity, and not only the
    /// gain.
    float outflowAt(const Contact& contact, bool whole) const;

    const FindFloater& find_;
    float gravity_;
    recycled::Vector<Party> parties_;
    recycled::Vector<Contact> contacts_;
};

}  // namespace scree::flow
