// All of a world's bodies and joints: which exist, where they are, and which are awake.
#pragma once

#include <functional>
#include <span>

#include "base/archive.hpp"
#include "base/history.hpp"
#include "base/recycled.hpp"
#include "bodies/body.hpp"
#include "grid/watchers.hpp"

namespace scree {

/// Any body that is handed out without `const` is taken to have changed, for the next snapshot.
class Bodies {
public:
    struct Version {
        History<Body>::Version bodies;
        recycled::Map<JointId, Joint> joints;
        recycled::Set<BodyId> disturbed;
        recycled::Map<BodyId, std::uint64_t> damaged;
    };

    struct Entry {
        BodyId id;
        Body* body;
    };

    BodyId newBodyId() { return BodyId{++lastBodyId}; }
    JointId newJointId() { return JointId{++lastJointId}; }

    /// Awake, and as yet nowhere.
    Body& add(BodyId id);
    /// With its joints. Its stamp must have been lifted.
    void remove(Body& body);
    /// The same, but it wakes nothing.
    void evict(Body& body);
    Body* find(BodyId id);
    const Body* find(BodyId id) const;
    const recycled::Map<BodyId, Body>& all() const { return all_; }

    void watch(Body& body, Rect cells);
    /// Those that watch any cell of a rectangle, in order.
    recycled::Vector<Body*> near(Rect cells);
    recycled::Vector<const Body*> near(Rect cells) const;
    recycled::Vector<Body*> sleepersNear(Rect cells);
    /// Null if the cell shows none.
    Body* shownAt(Point cell);
    const Body* shownAt(Point cell) const;

    /// In the order of their ids. Waking one, or putting one to sleep, moves all that follow it.
    std::span<const Entry> awake() const { return awake_; }
    /// Null unless it is awake.
    const Body* findAwake(BodyId id) const;
    /// Whether none is awake, or is waiting to be looked at.
    bool atRest() const { return awake_.empty() && disturbed.empty() && damaged.empty(); }
    bool anyAsleep() const { return awake_.size() < all_.size(); }
    /// Also starts its wait for sleep again. What it touches wakes in the next tick.
    void wake(Body& body);
    void wakeNeighbours(const Body& body);
    /// Adds those that watch any of some cells of one chunk to `disturbed`.
    void disturbSleepers(Point chunk, Rect cells);
    /// A held body only remembers that it is to wake.
    void setAwake(Body& body, bool awake);
    void freeze(Body& body);
    void thaw(Body& body);

    /// Its bodies must exist.
    void addJoint(const Joint& joint);
    void removeJoint(JointId id);
    Joint* findJoint(JointId id);
    const recycled::Map<JointId, Joint>& joints() const { return joints_; }
    /// In the world.
    Vec2 pointOf(const JointEnd& end) const;
    void wakeEnds(const Joint& joint);
    /// A body, and all that are joined to it, directly or through others. With a `kind`, only
    /// joints of that kind count.
    recycled::Set<BodyId> joinedTo(const Body& body, std::optional<JointKind> kind = {}) const;
    recycled::Set<BodyId> weldedTo(const Body& body) const {
        return joinedTo(body, JointKind::Weld);
    }

    /// Calls `visit(other)` for each body that one touches or is joined to.
    template <class Visit>
    void forEachLinked(const Body& body, const Visit& visit) {
        for (const BodyId id : body.neighbours) {
            if (Body* other = find(id)) visit(*other);
        }
        for (const JointId id : body.joints) {
            for (const JointEnd& end : joints_.at(id).ends) {
                if (end.body != kNoBody && end.body != body.id) visit(*find(end.body));
            }
        }
    }

    // Each of these transfers one record. Loading ignores `id`, and adds what it finds. The grid,
    // the last ids and the bodies that a record names must have been loaded before it.

    void transferBody(Archive& archive, const Grid& grid, BodyId id = {});
    /// Transfers how a frozen body will go on, which transferBody() leaves out.
    void transferFrozen(Archive& archive, BodyId id = {});
    void transferJoint(Archive& archive, JointId id = {});

    Version capture();
    /// Calls `changed` with the box of each stamp that it takes away or brings back.
    void restore(const Version& version, const std::function<void(Rect)>& changed);

    /// Sleepers round which cells have changed.
    recycled::Set<BodyId> disturbed;
    /// Those that have lost or changed pixels, and the tick from which each is to be remeshed.
    recycled::Map<BodyId, std::uint64_t> damaged;
    std::uint64_t lastBodyId = 0;
    std::uint64_t lastJointId = 0;

private:
    /// Passes on null.
    Body* noted(Body* body);
    Body* findShown(Point cell) const;
    void list(Body& body, bool awake);
    void eraseJoint(JointId id);
    void startHistory();

    recycled::Map<BodyId, Body> all_;
    recycled::Vector<Entry> awake_;
    recycled::Map<JointId, Joint> joints_;
    Watchers<Body> watchers_;
    Watchers<Body> sleepers_;  ///< Those of `watchers_` that are not in `awake_`.
    History<Body> history_;
};

}  // namespace scree
