#include "world/schedule.hpp"

#include <algorithm>

namespace scree {

void Schedule::insert(Entries::iterator before, std::uint64_t tick, Edit edit) {
    const auto entry = entries_.emplace_hint(before, tick, std::move(edit));
    if (const auto* body = std::get_if<NewBody>(&entry->second)) unmade_[body->id] = entry;
    if (const auto* joint = std::get_if<NewJoint>(&entry->second)) unmade_[joint->id] = entry;
}

Edit Schedule::take(Entries::iterator entry) {
    if (const auto* body = std::get_if<NewBody>(&entry->second)) unmade_.erase(body->id);
    if (const auto* joint = std::get_if<NewJoint>(&entry->second)) unmade_.erase(joint->id);
    return std::move(entries_.extract(entry).mapped());
}

void Schedule::replaceAll(const Entries& entries) {
    entries_.clear();
    unmade_.clear();
    for (const auto& [tick, edit] : entries) insert(entries_.end(), tick, edit);
}

void Schedule::applyDue(std::uint64_t tick, const std::function<bool(const Edit&)>& apply) {
    const auto later = entries_.upper_bound(tick);
    while (!entries_.empty() && entries_.begin()->first <= tick) {
        Edit due = take(entries_.begin());
        if (!apply(due)) insert(later, tick + 1, std::move(due));
    }
}

bool Schedule::callOff(std::variant<BodyId, JointId> id) {
    const auto found = unmade_.find(id);
    if (found == unmade_.end()) return false;
    take(found->second);
    return true;
}

bool Schedule::awaitsJoint(BodyId body) const {
    return std::any_of(unmade_.lower_bound(JointId{}), unmade_.end(), [&](const auto& unmade) {
        const JointDef& def = std::get<NewJoint>(unmade.second->second).def;
        return def.first == body || def.second == body;
    });
}

}  // namespace scree
