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

    /// Adds a body that is awake, and has no pixels or stamp yet.
    Body& add(BodyId id);
    /// Removes a body and its joints, and wakes its neighbours. Its stamp must have been lifted.
    void remove(Body& body);
    /// Like remove(), but wakes nothing.
    void evict(Body& body);
    Body* find(BodyId id);
    const Body* find(BodyId id) const;
    const recycled::Map<BodyId, Body>& all() const { return all_; }

    void watch(Body& body, Rect cells);
    /// Returns the bodies that watch any cell of a rectangle, in the order of their ids.
    recycled::Vector<Body*> near(Rect cells);
    recycled::Vector<const Body*> near(Rect cells) const;
    recycled::Vector<Body*> sleepersNear(Rect cells);
    /// Returns the body whose stamp shows at a cell, or null. There is no plane of owners: the
    /// chunk's watchers are found in a map, and each keeps a bit per cell of its stamp.
    Body* shownAt(Point cell);
    const Body* shownAt(Point cell) const;
    /// Returns the first body that a solid hides at a cell and for which `wanted(body)` holds.
    template <class Wanted>
    const Body* hiddenAt(Point cell, const Wanted& wanted) const {
        const Body* first = nullptr;
        for (const Body* body : watchers_.of(chunkOf(cell))) {
            if (body->hiddenAt(cell) && wanted(*body) && (first == nullptr || body->id < first->id))
                first = body;
        }
        return first;
    }
    /// Returns the body that shows at a solid cell, or else the first that is hidden there.
    const Body* at(Point cell) const {
        const Body* shown = shownAt(cell);
        return shown != nullptr ? shown : hiddenAt(cell, [](const Body& /*body*/) { return true; });
    }

    /// The awake bodies, by id. Waking a body or putting one to sleep invalidates the span.
    std::span<const Entry> awake() const { return awake_; }
    /// Returns null unless the body exists and is awake.
    const Body* findAwake(BodyId id) const;
    /// Whether no body is awake, disturbed or damaged.
    bool atRest() const { return awake_.empty() && disturbed.empty() && damaged.empty(); }
    bool anyAsleep() const { return awake_.size() < all_.size(); }
    /// Wakes a body and restarts its wait for sleep. What it touches wakes in the next tick.
    void wake(Body& body);
    /// The same for what may be only the jostling of a crowd.
    void nudge(Body& body);
    void wakeNeighbours(const Body& body);
    /// Adds to `disturbed` the sleepers that watch any of `cells`, which lie in `chunk`.
    void disturbSleepers(Point chunk, Rect cells);
    /// A frozen body stays asleep, and only remembers to wake when it thaws.
    void setAwake(Body& body, bool awake);
    void freeze(Body& body);
    void thaw(Body& body);

    void addJoint(const Joint& joint);
    void removeJoint(JointId id);
    Joint* findJoint(JointId id);
    /// It must exist.
    const Joint& joint(JointId id) const { return *jointsById_.at(id); }
    const recycled::Map<JointId, Joint>& joints() const { return joints_; }
    /// The joints that are tied to terrain.
    const recycled::Set<JointId>& tied() const { return tied_; }
    /// Returns the end's anchor in world coordinates.
    Vec2 pointOf(const JointEnd& end) const;
    void wakeEnds(const Joint& joint);
    /// Returns a body and all that are joined to it, directly or through others. With a `kind`,
    /// only joints of that kind count.
    recycled::Set<BodyId> joinedTo(const Body& body, std::optional<JointKind> kind = {}) const;
    bool isWelded(const Body& body) const {
        return std::ranges::any_of(body.joints,
                                   [&](JointId id) { return joint(id).kind == JointKind::Weld; });
    }
    recycled::Set<BodyId> weldedTo(const Body& body) const {
        return joinedTo(body, JointKind::Weld);
    }

    /// Calls `visit(other)` for each body that `body` touches or is joined to.
    template <class Visit>
    void forEachLinked(const Body& body, const Visit& visit) {
        for (const BodyId id : body.neighbours) {
            if (Body* other = find(id)) visit(*other);
        }
        for (const JointId id : body.joints) {
            for (const JointEnd& end : joint(id).ends) {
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
    /// The bodies that have lost or changed pixels, each with the tick when its remeshing is due.
    recycled::Map<BodyId, std::uint64_t> damaged;
    std::uint64_t lastBodyId = 0;
    std::uint64_t lastJointId = 0;

private:
    /// Notes for the next snapshot that `body` may change, and returns it. It may be null.
    Body* noted(Body* body);
    Body* findShown(Point cell) const;
    void list(Body& body, bool awake);
    void eraseJoint(JointId id);
    void startHistory();

    recycled::Map<BodyId, Body> all_;
    recycled::Vector<Entry> awake_;
    recycled::Map<JointId, Joint> joints_;
    /// A tick looks each joint up some twenty times, which is too slow in the tree.
    recycled::HashMap<JointId, Joint*> jointsById_;
    recycled::Set<JointId> tied_;
    Watchers<Body> watchers_;
    Watchers<Body> sleepers_;  ///< Those of `watchers_` that are not in `awake_`.
    History<Body> history_;
};

}  // namespace scree
