// What bodies and characters do to each other in one tick. A character meets a body's stamp, and
// answers with impulses. The solver sees only solid characters, as props.
#pragma once

#include "base/recycled.hpp"
#include "bodies/bodies.hpp"
#include "characters/easing.hpp"
#include "grid/event_log.hpp"

namespace scree {

/// Returns the velocity of the point of a body that lies at `at`, in cells/s.
Vec2 velocityOf(const Body& body, Vec2 at);

class BodyContacts {
public:
    BodyContacts(Bodies& bodies, Obstacles& obstacles, EventLog& events, double gravity)
        : bodies_(bodies),
          editable_(bodies),
          obstacles_(obstacles),
          events_(events),
          gravity_(gravity) {}

    /// Moves a character along with the body that bears it, and ahead of those that have run into
    /// it, as far as other solids allow. Returns the fastest body that is still inside it or has
    /// just moved it, if any.
    const Body* giveWay(Character& character);
    /// `presser` is what giveWay() returned.
    Squeeze findSqueeze(const Character& character, const Body* presser) const;
    /// Resolves an inelastic collision between the two, along the body's direction of travel.
    void collide(Character& character, const Body& body);
    /// The character comes down on a body at `speed`.
    void land(const Character& character, const Body& body, double speed);
    /// Pushes the body that shows at `cell`, towards the speed that the character is steered to.
    void push(const Character& character, Point cell);
    /// Tips light bodies off its head before they can crush it, unless it is solid and so props
    /// them up. Returns whether there were any.
    bool shrug(const Character& character);
    /// Passes a weight, given as a mass, on to the body that bears it. `before` is its last ground.
    void weigh(Character& character, const Ground& before, double mass);
    /// Wakes a body that a character's weight has left.
    void relieve(BodyId id);

    /// Applies the impulses. They wait, so that every character sees the bodies as they moved.
    void finish();

private:
    struct Nudge {
        const Body* body;
        Vec2 impulse;
        Vec2 at;
    };

    void wake(const Body& body) { editable_.wake(*editable_.find(body.id)); }
    /// Makes an event if a body has come at a character fast enough.
    void reportBlow(const Character& character, const Body& body, double closing);
    void carry(Character& character, const Body& body);
    /// Returns whether the body's way in this tick led through it.
    bool shove(Character& character, const Body& body);
    /// Moves a character by whole cells, sliding along any solid but `mover` that stops it.
    void drag(Character& character, Point by, const Body& mover);
    /// Whether a body is the first solid above it, within `reach` cells.
    bool isOverhead(const Character& character, const Body& body, int reach);

    /// The next snapshot copies every body that has been found in `editable_`.
    const Bodies& bodies_;
    Bodies& editable_;
    Obstacles& obstacles_;
    EventLog& events_;
    double gravity_;
    recycled::Vector<Nudge> nudges_;
};

}  // namespace scree
