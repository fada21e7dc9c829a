#include "occlusion/particles/mover.hpp"

#include <algorithm>

#include "occlusion/particles/directions.hpp"
#include "occlusion/tuning.hpp"

namespace scree::occlusion {
namespace {

/// Returns the skin: how far off a surface a particle is left, in metres. It is 0.1 mm, unless the
/// map is finer than that or floats are coarser.
double skinAt(Vec3 position, const DepthMap& map) {
    return std::max(std::min(1e-4, map.frame.texel / 64), largestPart(position) * 0x1p-21);
}

std::optional<Contact> castTo(Floats to, const Mote& mote, const Sweep& sweep) {
    return cast(sweep.map, apply(sweep.toMap, widen(mote.position)), apply(sweep.toMap, widen(to)),
                sweep.margin);
}

/// Returns false, and leaves the particle where it is, if there is a contact on its way.
SCREE_ALWAYS_INLINE inline bool flyIfFree(Mote& mote, const Flight& flight, const Sweep& sweep,
                                          Contact& contact) {
    const Floats to = flight.position(mote.position, mote.velocity);
    if (cast(sweep.map, apply(sweep.toMap, widen(mote.position)), apply(sweep.toMap, widen(to)),
             sweep.margin, contact))
        return false;
    mote.position = to;
    mote.velocity = flight.velocity(mote.velocity);
    return true;
}

/// A particle's step from its first contact on.
class Journey {
public:
    Journey(Mote& mote, double seconds, const Surroundings& around, Outcome& outcome)
        : mote_(mote),
          around_(around),
          def_(around.def),
          map_(around.sweep.map),
          outcome_(outcome),
          seconds_(seconds),
          acceleration_(accelerationOf(def_)),
          rolls_(around.key + mix64(mote.id)) {}

    /// Returns whether the particle survives.
    bool run(Flight flight, Contact& contact) {
        const Vec3 start = widen(mote_.position);
        for (int contacts = 0; contacts < kMaxContactsInStep; ++contacts) {
            if (!(contact.buried ? escape(contact) : touch(contact, flight))) return false;
            if ((mote_.flags & kResting) != 0) return true;
            flight = Flight(acceleration_, def_.drag, seconds_);
            if (flyIfFree(mote_, flight, around_.sweep, contact)) return true;
        }
        const bool wedged = length(widen(mote_.position) - start) < skinAt(start, map_);
        if (wedged && canRest_) rest();
        return true;
    }

    /// The usual response, as seen from the surface.
    bool strike(Hit hit, Vec3 surfaceVelocity) {
        const Vec3 relative = widen(mote_.velocity) - surfaceVelocity;
        hit.speed = -dot(relative, hit.normal);
        mote_.flags &= static_cast<std::uint8_t>(~kResting);
        if (hit.speed <= 0) return true;
        if (def_.response == Response::Cull || (mote_.flags & kDroplet) != 0) {
            report(hit);
            return false;
        }
        if (def_.response == Response::Stick && (mote_.flags & kLanded) != 0) {
            rest();
            return true;
        }
        if (!respond(hit, flatten(relative, hit.normal), hit.speed,
                     skinAt(widen(mote_.position), map_)))
            return false;
        if (def_.response != Response::Stick) {
            mote_.flags &= static_cast<std::uint8_t>(~kResting);
            mote_.velocity = narrow(widen(mote_.velocity) + surfaceVelocity);
        }
        return true;
    }

private:
    /// Returns how far a move advances towards the face that it enters, in metres.
    double closingOn(const Contact& contact, Vec3 move) const {
        return -dot(move, map_.frame.axes.toWorld(contact.entry));
    }

    /// Goes towards `to`, and stops a skin short of the contact. Returns the share gone.
    double stopShort(const Contact& contact, Floats to, double skin) {
        const double closing = closingOn(contact, widen(to) - widen(mote_.position));
        if (contact.share * closing <= skin) return 0;
        const double share = contact.share - skin / closing;
        mote_.position = narrow(between(widen(mote_.position), widen(to), share));
        return share;
    }

    /// Moves the particle by `by`. Returns false if a surface stopped it on the way.
    bool lift(Vec3 by, double skin) {
        const Floats to = narrow(widen(mote_.position) + by);
        const std::optional<Contact> blocked = castTo(to, mote_, around_.sweep);
        if (blocked) {
            stopShort(*blocked, to, skin);
        } else {
            mote_.position = to;
        }
        return !blocked;
    }

    /// Brings the particle a skin off the surface, and returns the normal of what it then faces.
    Vec3 liftOff(const Contact& contact, Vec3 move, double skin) {
        const Axes& axes = map_.frame.axes;
        const Vec3 normal = axes.toWorld(contact.normal);
        if (contact.lift == Vec3{}) {
            const double gap = contact.share * closingOn(contact, move);
            if (gap <= skin / 2) lift(normal * (skin - gap), skin);
            return normal;
        }
        const Vec3 way = unit(axes.toWorld(contact.lift));
        const double distance = length(contact.lift) * map_.frame.texel + skin / dot(way, normal);
        // A lip that it cannot get over is a wall.
        return lift(way * distance, skin) || contact.entry == Vec3{} ? normal
                                                                     : axes.toWorld(contact.entry);
    }

    /// Flies up to a contact, and responds to it.
    bool touch(const Contact& contact, const Flight& flight) {
        const Floats to = flight.position(mote_.position, mote_.velocity);
        const Floats endVelocity = flight.velocity(mote_.velocity);
        const Vec3 from = widen(mote_.position);
        const Vec3 move = widen(to) - from;
        const Vec3 point = from + move * contact.share;
        const double skin = skinAt(point, map_);
        const double share = stopShort(contact, to, skin);
        const Vec3 stop = widen(mote_.position);
        const Vec3 normal = liftOff(contact, move, skin);
        const Vec3 before = widen(mote_.velocity);
        Vec3 velocity = between(before, widen(endVelocity), share);
        const double seconds = seconds_;
        seconds_ *= 1 - share;

        if (dot(move, normal) > 0) {
            // It was already leaving, and only caught the lip of the next texel.
            mote_.velocity = narrow(velocity);
            return true;
        }
        // The step is a chord of the true arc. Taking the speed from the height fallen, and not
        // from the chord's time, keeps a bounce from gaining energy.
        const double gained = seconds > 0 ? dot(widen(endVelocity) - before, normal) / seconds : 0;
        const double began = dot(before, normal);
        const auto approachAt = [&](Vec3 place) {
            return std::sqrt(std::max(began * began + 2 * gained * dot(place - from, normal), 0.0));
        };
        velocity = flatten(velocity, normal);

        const Hit hit{around_.origin + point, normal, approachAt(stop), contact.mesh,
                      contact.onSurface};
        if (def_.response == Response::Cull || (mote_.flags & kDroplet) != 0) {
            report(hit);
            return false;
        }
        return respond(hit, velocity, approachAt(widen(mote_.position)), skin);
    }

    /// `along` is the velocity along the surface. `rebound` is the hit's speed, less what lifting
    /// the particle off the surface took. Returns whether the particle survives.
    bool respond(const Hit& hit, Vec3 along, double rebound, double skin) {
        const double pressing = std::max(-dot(accelerationOf(def_), hit.normal), 0.0);
        // A slower hop cannot be simulated: it ends within a step, or within the skin.
        const double slowest = pressing * around_.seconds + std::sqrt(4 * pressing * skin);
        const double speed = std::sqrt(dot(along, along) + hit.speed * hit.speed);
        const bool grazes =
            (mote_.flags & kLanded) != 0 && hit.speed <= slowest + kGentleBend * speed;
        // Snow must not stick to the side of a shadow. It slips down that, to land at its foot.
        const bool slips = def_.response == Response::Stick && !hit.onSurface;
        if (!grazes && !slips) report(hit);

        if (def_.response == Response::Splash) {
            if (hit.onSurface) splash(hit.normal, speed);
            return false;
        }
        if (def_.response == Response::Stick && !slips) {
            rest();
            return true;
        }
        const double friction = hit.onSurface ? def_.friction : 0;
        Vec3 velocity = along * (1 - friction);
        if (grazes) {
            // It is part of a slide, whose friction goes with the impulse that it takes.
            velocity = along - unit(along) * std::min(friction * hit.speed, length(along));
        } else if (def_.response == Response::Bounce) {
            velocity = velocity + hit.normal * (rebound * def_.restitution);
        } else if (def_.response == Response::Scatter) {
            velocity = randomFrom(hit.normal, rolls_) *
                       (length(along + hit.normal * rebound) * def_.restitution);
        }
        if (dot(velocity, hit.normal) > slowest + kLeastFriction * speed) {
            mote_.velocity = narrow(velocity);
            acceleration_ = accelerationOf(def_);
            support_ = {};
            canRest_ = false;
        } else {
            if (hit.onSurface) mote_.flags |= kLanded;
            slide(velocity, hit, friction);
        }
        return true;
    }

    /// For the rest of the step, the surface cancels any acceleration into it.
    void slide(Vec3 velocity, const Hit& hit, double friction) {
        const Vec3 acceleration = accelerationOf(def_);
        velocity = flatten(velocity, hit.normal);
        acceleration_ =
            dot(acceleration, hit.normal) < 0 ? flatten(acceleration, hit.normal) : acceleration;

        constexpr double kLeastFold = 0.01;
        const Vec3 fold = cross(support_, hit.normal);
        const bool wedges = dot(velocity + acceleration_ * seconds_, support_) < 0;
        if (wedges && length(fold) > kLeastFold) {
            const Vec3 groove = unit(fold);
            velocity = groove * dot(velocity, groove);
            acceleration_ = groove * dot(acceleration, groove);
            friction = std::max(friction, friction_);
        }
        canRest_ = hit.onSurface || (wedges && canRest_);
        support_ = hit.normal;
        friction_ = friction;

        const double braking =
            std::max(friction, kLeastFriction) * length(acceleration - acceleration_);
        const Vec3 coming = velocity + acceleration_ * seconds_;
        mote_.velocity = narrow(velocity);
        if (length(coming) > braking * seconds_) {
            acceleration_ = acceleration_ - unit(coming) * braking;
        } else if (canRest_ && length(acceleration_) <= braking) {
            rest();
        }
    }

    void rest() {
        mote_.velocity = {};
        mote_.flags |= kResting | kLanded;
    }

    void splash(Vec3 normal, double speed) {
        for (int droplet = 0; droplet < def_.splash.droplets; ++droplet) {
            const double share = def_.splash.speed * rolls_.between(0.4, 1);
            outcome_.droplets.push_back(
                {.position = mote_.position,
                 .velocity = narrow(randomFrom(normal, rolls_) * (speed * share)),
                 .flags = kDroplet});
        }
    }

    /// A particle that is inside is pushed aside if it is within a texel of the open, as when a
    /// mesh creeps over it. Otherwise it is removed.
    bool escape(const Contact& contact) {
        const bool lasts = def_.response != Response::Cull && def_.response != Response::Splash &&
                           (mote_.flags & kDroplet) == 0;
        const Vec3 here = widen(mote_.position);
        if (lasts && map_.mode == Mode::Occlude) {
            for (const Vec3 way : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, -1, 0}}) {
                const Floats aside = narrow(here + map_.frame.axes.toWorld(way) * map_.frame.texel);
                if (castTo(aside, {aside}, around_.sweep)) continue;
                mote_.position = aside;
                return true;
            }
        }
        report({around_.origin + here, map_.frame.axes.toWorld(contact.normal),
                length(widen(mote_.velocity)), contact.mesh, false});
        return false;
    }

    void report(const Hit& hit) {
        if ((mote_.flags & kDroplet) == 0) outcome_.hits.push_back(hit);
    }

    Mote& mote_;
    const Surroundings& around_;
    const EmitterDef& def_;
    const DepthMap& map_;
    Outcome& outcome_;
    double seconds_;     ///< What is left of the step.
    Vec3 acceleration_;  ///< Without what surfaces cancel, and with their friction.
    Rolls rolls_;

    // The surface along which it last slid in this step.
    Vec3 support_;
    double friction_ = 0;
    bool canRest_ = false;  ///< Whether it can rest on that. It cannot on the side of a shadow.
};

}  // namespace

bool move(Mote& mote, double seconds, const Surroundings& around, Outcome& outcome) {
    if ((mote.flags & kResting) != 0) return true;
    const Sweep& sweep = around.sweep;
    const Flight flight = seconds == around.seconds
                              ? sweep.flight
                              : Flight(accelerationOf(around.def), around.def.drag, seconds);
    Contact& contact = outcome.contact;
    if (!flyIfFree(mote, flight, sweep, contact) &&
        !Journey(mote, seconds, around, outcome).run(flight, contact))
        return false;
    return !sweep.cullOutside || sweep.map.covers(apply(sweep.toMap, widen(mote.position)));
}

bool strike(Mote& mote, Hit hit, Vec3 surfaceVelocity, const Surroundings& around,
            Outcome& outcome) {
    return Journey(mote, around.seconds, around, outcome).strike(hit, surfaceVelocity);
}

bool isSupported(const Mote& mote, const Sweep& sweep) {
    const Vec3 here = apply(sweep.toMap, widen(mote.position));
    const double reach = 4 * skinAt(widen(mote.position), sweep.map) / sweep.map.frame.texel;
    for (const Vec3 way : {Vec3{0, 0, 1}, Vec3{0, 0, -1}, Vec3{1, 0, 0}, Vec3{-1, 0, 0},
                           Vec3{0, 1, 0}, Vec3{0, -1, 0}}) {
        const std::optional<Contact> contact =
            cast(sweep.map, here, here + way * reach, sweep.margin);
        // If it begins inside, the surface has risen, and must lift it.
        if (contact) return contact->entry != Vec3{} && contact->onSurface;
    }
    return false;
}

}  // namespace scree::occlusion
