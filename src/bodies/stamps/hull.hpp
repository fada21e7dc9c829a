// Bodies whose stamps move as one, so that nothing slips in at the seams between them.
#pragma once

#include <algorithm>

#include "base/recycled.hpp"
#include "bodies/bodies.hpp"

namespace scree {

/// One body, or several that are welded together.
class Hull {
public:
    explicit Hull(Body& body) : parts_{&body} {}

    /// Takes in the bodies that are welded to it and touch it, if `available(body)`, for as long as
    /// it spans no more than one body may.
    template <class Available>
    void addWelded(Bodies& bodies, const Available& available);

    const recycled::Vector<Body*>& parts() const { return parts_; }
    /// Welds give a little, which would open seams between the stamps. So this moves each part to
    /// where stiff welds would hold it. A hull is `closed` if its parts enclose something.
    recycled::Vector<Pose> align(recycled::Vector<Pose> poses, const Bodies& bodies,
                                 bool closed) const;
    /// The poses that the parts have now, aligned.
    recycled::Vector<Pose> poses(const Bodies& bodies, bool closed) const;

    bool shows(Point cell) const {
        return std::ranges::any_of(parts_,
                                   [&](const Body* part) { return part->stamp.shows(cell); });
    }
    /// Returns the part that shows at a cell, or the first part if none does.
    Body& partAt(Point cell) const {
        const auto found =
            std::ranges::find_if(parts_, [&](const Body* part) { return part->stamp.shows(cell); });
        return found != parts_.end() ? **found : *parts_.front();
    }
    /// The x of its centre of mass.
    double middle() const {
        double moment = 0;
        double mass = 0;
        for (const Body* part : parts_) {
            moment += part->massData.mass * part->motion.position.x;
            mass += part->massData.mass;
        }
        return moment / mass;
    }

private:
    /// This bounds the cost of displacement, in which each cell asks every part.
    static constexpr std::size_t kMostParts = 32;

    recycled::Vector<Body*> parts_;
};

template <class Available>
void Hull::addWelded(Bodies& bodies, const Available& available) {
    const auto sweptBy = [](const Body& body) {
        return unite(body.surroundings(), body.frame().cover(body.pixels.size()));
    };
    if (parts_.front()->joints.empty()) return;
    Rect whole = sweptBy(*parts_.front());
    for (std::size_t next = 0; next < parts_.size();) {
        const Body& part = *parts_[next++];
        for (const JointId id : part.joints) {
            const Joint& joint = bodies.joint(id);
            const BodyId otherId = joint.otherThan(part.id);
            if (joint.kind != JointKind::Weld || otherId == kNoBody) continue;
            Body& other = *bodies.find(otherId);
            const Rect both = unite(whole, sweptBy(other));
            const bool fits = parts_.size() < kMostParts &&
                              std::max(both.width, both.height) <= kMaxBodySide &&
                              overlap(part.surroundings(), other.surroundings());
            if (!fits || !available(other) || std::ranges::count(parts_, &other) > 0) continue;
            parts_.push_back(&other);
            whole = both;
        }
    }
}

}  // namespace scree
