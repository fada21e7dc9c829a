#include "bodies/bodies.hpp"

#include <algorithm>
#include <utility>

namespace scree {
namespace {

template <class Map, class Key>
auto* findIn(Map& map, Key key) {
    const auto found = map.find(key);
    return found != map.end() ? &found->second : nullptr;
}

recycled::Vector<Body*> findWatching(const Watchers<Body>& among, Rect cells) {
    recycled::Vector<Body*> found;
    among.forEach(cells, [&](Body& body, Point /*chunk*/) {
        if (overlap(body.watched, cells)) found.push_back(&body);
    });
    std::ranges::sort(found, {}, &Body::id);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

}  // namespace

Body& Bodies::add(BodyId id) {
    SCREE_ASSERT(id != kNoBody && !all_.contains(id));
    Body& body = all_[id];
    body.id = id;
    setAwake(body, true);
    return body;
}

void Bodies::remove(Body& body) {
    wakeNeighbours(body);
    evict(body);
}

void Bodies::evict(Body& body) {
    noted(&body);
    while (!body.joints.empty()) eraseJoint(body.joints.back());
    watch(body, {});
    const BodyId id = body.id;
    disturbed.erase(id);
    damaged.erase(id);
    list(body, false);
    all_.erase(id);
}

Body* Bodies::find(BodyId id) {
    return noted(findIn(all_, id));
}

const Body* Bodies::find(BodyId id) const {
    return findIn(all_, id);
}

void Bodies::watch(Body& body, Rect cells) {
    const Rect before = std::exchange(body.watched, cells);
    watchers_.move(body, before, cells);
    if (!body.awake) sleepers_.move(body, before, cells);
}

recycled::Vector<Body*> Bodies::near(Rect cells) {
    recycled::Vector<Body*> found = findWatching(watchers_, cells);
    for (Body* body : found) noted(body);
    return found;
}

recycled::Vector<const Body*> Bodies::near(Rect cells) const {
    const recycled::Vector<Body*> found = findWatching(watchers_, cells);
    return {found.begin(), found.end()};
}

recycled::Vector<Body*> Bodies::sleepersNear(Rect cells) {
    recycled::Vector<Body*> found = findWatching(sleepers_, cells);
    for (Body* body : found) noted(body);
    return found;
}

Body* Bodies::shownAt(Point cell) {
    return noted(findShown(cell));
}

const Body* Bodies::shownAt(Point cell) const {
    return findShown(cell);
}

Body* Bodies::findShown(Point cell) const {
    const std::span<Body* const> watchers = watchers_.of(chunkOf(cell));
    const auto found =
        std::ranges::find_if(watchers, [&](Body* body) { return body->stamp.shows(cell); });
    return found != watchers.end() ? *found : nullptr;
}

void Bodies::wake(Body& body) {
    body.jostling.ticks = 0;
    nudge(body);
}

void Bodies::nudge(Body& body) {
    body.stillness.restart();
    setAwake(body, true);
}

void Bodies::wakeNeighbours(const Body& body) {
    forEachLinked(body, [&](Body& other) { wake(other); });
}

void Bodies::disturbSleepers(Point chunk, Rect cells) {
    for (const Body* body : sleepers_.of(chunk)) {
        if (!body->frozen && overlap(body->watched, cells)) disturbed.insert(body->id);
    }
}

void Bodies::setAwake(Body& body, bool awake) {
    if (body.frozen && awake) body.resumption.awake = true;
    noted(&body)->awake = awake && !body.frozen;
    list(body, body.awake);
    if (body.awake) disturbed.erase(body.id);
}

void Bodies::list(Body& body, bool awake) {
    const auto place = std::ranges::lower_bound(awake_, body.id, {}, &Entry::id);
    const bool listed = place != awake_.end() && place->id == body.id;
    if (listed == awake) return;
    if (awake) {
        awake_.insert(place, {body.id, &body});
        sleepers_.move(body, body.watched, {});
    } else {
        awake_.erase(place);
        sleepers_.move(body, {}, body.watched);
    }
}

const Body* Bodies::findAwake(BodyId id) const {
    const auto place = std::ranges::lower_bound(awake_, id, {}, &Entry::id);
    return place != awake_.end() && place->id == id ? place->body : nullptr;
}

void Bodies::freeze(Body& body) {
    body.resumption = {std::exchange(body.motion.velocity, {}), std::exchange(body.motion.spin, 0),
                       body.awake};
    body.frozen = body.pinned = true;
    setAwake(body, false);
    disturbed.erase(body.id);
}

void Bodies::thaw(Body& body) {
    const Resumption resumption = std::exchange(body.resumption, {});
    body.frozen = body.pinned = false;
    body.motion.velocity = resumption.velocity;
    body.motion.spin = resumption.spin;
    setAwake(body, resumption.awake);
    // What it lay on or floated in may have changed meanwhile.
    if (!body.awake) disturbed.insert(body.id);
}

Body* Bodies::noted(Body* body) {
    if (body != nullptr && history_.started() && !std::exchange(body->noted, true))
        history_.note(static_cast<std::uint64_t>(body->id));
    return body;
}

void Bodies::startHistory() {
    if (history_.started()) return;
    history_.start();
    for (auto& [id, body] : all_) noted(&body);
}

Bodies::Version Bodies::capture() {
    startHistory();
    Version version{history_.take([&](std::uint64_t id) -> std::shared_ptr<const Body> {
                        Body* body = findIn(all_, BodyId{id});
                        if (body == nullptr) return nullptr;
                        body->noted = false;
                        return std::make_shared<const Body>(*body);
                    }),
                    joints_, disturbed, damaged};
    for (const auto& [id, body] : awake_) noted(body);
    return version;
}

void Bodies::restore(const Version& version, const std::function<void(Rect)>& changed) {
    startHistory();
    history_.restore(version.bodies,
                     [&](std::uint64_t number, const std::shared_ptr<const Body>& wanted) {
                         const BodyId id{number};
                         if (Body* body = findIn(all_, id)) {
                             changed(body->stamp.box());
                             watch(*body, {});
                             if (wanted == nullptr) list(*body, false);
                         }
                         if (wanted == nullptr) {
                             all_.erase(id);
                             return;
                         }
                         Body& body = all_[id] = *wanted;
                         body.watched = {};
                         list(body, body.awake);
                         watch(body, wanted->watched);
                         changed(body.stamp.box());
                     });
    for (const auto& [id, body] : awake_) noted(body);
    joints_ = version.joints;
    tied_.clear();
    jointsById_.clear();
    for (auto& [id, joint] : joints_) {
        jointsById_[id] = &joint;
        if (joint.tied) tied_.insert(id);
    }
    disturbed = version.disturbed;
    damaged = version.damaged;
}

void Bodies::addJoint(const Joint& joint) {
    SCREE_ASSERT(all_.contains(joint.ends[0].body));
    SCREE_ASSERT(joint.ends[1].body == kNoBody || all_.contains(joint.ends[1].body));
    jointsById_[joint.id] = &(joints_[joint.id] = joint);
    if (joint.tied) tied_.insert(joint.id);
    for (const JointEnd& end : joint.ends) {
        if (Body* body = find(end.body)) body->joints.push_back(joint.id);
    }
}

void Bodies::removeJoint(JointId id) {
    wakeEnds(joints_.at(id));
    eraseJoint(id);
}

void Bodies::eraseJoint(JointId id) {
    for (const JointEnd& end : joints_.at(id).ends) {
        if (Body* body = find(end.body)) std::erase(body->joints, id);
    }
    jointsById_.erase(id);
    joints_.erase(id);
    tied_.erase(id);
}

Joint* Bodies::findJoint(JointId id) {
    const auto found = jointsById_.find(id);
    return found != jointsById_.end() ? found->second : nullptr;
}

Vec2 Bodies::pointOf(const JointEnd& end) const {
    const Body* body = find(end.body);
    return body != nullptr ? body->frame().toWorld(end.anchor) : end.anchor;
}

recycled::Set<BodyId> Bodies::joinedTo(const Body& body, std::optional<JointKind> kind) const {
    recycled::Set<BodyId> found{body.id};
    for (recycled::Vector<const Body*> open{&body}; !open.empty();) {
        const Body& part = *open.back();
        open.pop_back();
        for (const JointId id : part.joints) {
            const Joint& joint = joints_.at(id);
            for (const JointEnd& end : joint.ends) {
                if (joint.kind == kind.value_or(joint.kind) && end.body != kNoBody &&
                    found.insert(end.body).second)
                    open.push_back(find(end.body));
            }
        }
    }
    return found;
}

void Bodies::wakeEnds(const Joint& joint) {
    for (const JointEnd& end : joint.ends) {
        if (Body* body = find(end.body)) wake(*body);
    }
}

}  // namespace scree
