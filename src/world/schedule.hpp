// The edits that wait for their tick.
#pragma once

#include <functional>
#include <map>

#include "world/calls.hpp"

namespace scree {

class Schedule {
public:
    /// By tick, and within one tick in the order in which they were given.
    using Entries = std::multimap<std::uint64_t, Edit>;

    const Entries& all() const { return entries_; }
    void add(std::uint64_t tick, Edit edit) {
        insert(entries_.upper_bound(tick), tick, std::move(edit));
    }
    void replaceAll(const Entries& entries);
    /// Calls `apply(edit)` for each that is due by `tick`. If that returns false, the edit waits
    /// for the next tick, ahead of those that are due then.
    void applyDue(std::uint64_t tick, const std::function<bool(const Edit&)>& apply);

    /// Returns the entry that will make a body or a joint, or null if there is none.
    template <class Id>
    const Entries::value_type* findUnmade(Id id) const {
        const auto found = unmade_.find(id);
        return found != unmade_.end() ? &*found->second : nullptr;
    }
    /// Removes the entry that would make a body or a joint. Returns whether there was one.
    bool callOff(std::variant<BodyId, JointId> id);
    /// Whether a joint is still to be made on a body.
    bool awaitsJoint(BodyId body) const;

private:
    void insert(Entries::iterator before, std::uint64_t tick, Edit edit);
    Edit take(Entries::iterator entry);

    Entries entries_;
    std::map<std::variant<BodyId, JointId>, Entries::iterator> unmade_;
};

}  // namespace scree
