// One character's part of a tick. It moves a cell at a time along one axis, so it can pass neither
// a thin wall nor between two cells that touch at a corner.
#pragma once

#include <optional>

#include "characters/body_contacts.hpp"
#include "characters/senses.hpp"
#include "grid/event_log.hpp"

namespace scree {

class Mover {
public:
    Mover(Character& character, Obstacles& obstacles, BodyContacts& contacts, EventLog& events,
          double gravity)
        : self_(character),
          obstacles_(obstacles),
          contacts_(contacts),
          events_(events),
          gravity_(character.flies ? 0 : gravity) {}

    void step(const Currents& currents);
    /// Frees it where it has just been put, and finds what it touches there. No time passes.
    void arrive();

private:
    bool fits(Point offset) { return obstacles_.fits(self_.figure, self_.corner + offset); }

    /// Deals with what bodies and cells have done to it since it last moved.
    void giveWay();
    void dropThrough();
    void getFree(const Body* presser);
    void accelerate(const Immersion& immersion, Vec2 current);
    bool surfaced(const Immersion& immersion);
    void jump(const Immersion& immersion);
    /// Hauls a swimmer up a bank that it is steered against.
    void climbOut(const Immersion& immersion);
    void travel();
    // Each of these returns whether the way was free.
    bool moveAcross(double distance);
    bool moveDown(double distance);

    /// Returns how far it must rise to move a cell to one side, if that is at most `most`.
    std::optional<int> findRise(int side, int most);
    std::optional<int> findStep(int side);
    /// Follows the ground down a step, or else leaves it.
    void followGround();
    void leaveGround();
    void land();
    /// Stops against what lies one cell away, to one side or above.
    void bump(Point step);
    void reportImpact(Point cell, double speed);
    void reportSplash(const Immersion& immersion, Vec2 velocity);

    void sense();
    void findGround();
    void weigh(const Ground& before, const Immersion& immersion);
    void push();
    /// Whether it would stay where it is.
    bool idle(const Immersion& immersion) const;

    Character& self_;
    Obstacles& obstacles_;
    BodyContacts& contacts_;
    EventLog& events_;
    double gravity_;
};

}  // namespace scree
