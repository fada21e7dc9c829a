#include "bodies/stamps/hull.hpp"

#include "bodies/tuning.hpp"

namespace scree {
namespace {

/// Where a weld would hold `part` if it were perfectly stiff, and `base` lay at `pose`.
Pose weldedPose(const Joint& weld, const Body& base, Pose pose, const Body& part) {
    const int own = weld.sideOf(part.id);
    const double angle = pose.angle + (own == 0 ? weld.angle : -weld.angle);
    const Vec2 anchor = base.frameAt(pose).toWorld(weld.ends[1 - own].anchor);
    return {anchor + rotate(part.massData.centre - weld.ends[own].anchor, direction(angle)), angle};
}

}  // namespace

recycled::Vector<Pose> Hull::align(recycled::Vector<Pose> poses, const Bodies& bodies,
                                   bool closed) const {
    if (parts_.size() == 1) return poses;
    SCREE_ASSERT(poses.size() == parts_.size());
    // A part that terrain has stopped must not be drawn into that terrain.
    const auto first = std::ranges::max_element(parts_, {}, [](const Body* part) {
        const bool grounded = !part->impulses.empty() && part->impulses.front().other == kNoBody;
        return std::tuple(grounded, part->massData.mass, part->id);
    });
    recycled::Vector<std::ptrdiff_t> order{first - parts_.begin()};
    for (std::size_t next = 0; next < order.size(); ++next) {
        const Body& base = *parts_[order[next]];
        for (const JointId id : base.joints) {
            const Joint& joint = bodies.joint(id);
            const std::ptrdiff_t index =
                std::ranges::find(parts_, joint.otherThan(base.id), &Body::id) - parts_.begin();
            if (joint.kind != JointKind::Weld || index == std::ssize(parts_) ||
                std::ranges::count(order, index) > 0)
                continue;
            const Body& part = *parts_[index];
            const Pose stiff = weldedPose(joint, base, poses[order[next]], part);
            if (part.frameAt(stiff).distanceTo(part.frameAt(poses[index]), part.pixels.size()) <
                (closed ? kMostShiftIfClosed : kMostShiftIfOpen))
                poses[index] = stiff;
            order.push_back(index);
        }
    }
    for (Pose& pose : poses) pose.position += {-kSeamOffset, -kSeamOffset};
    return poses;
}

recycled::Vector<Pose> Hull::poses(const Bodies& bodies, bool closed) const {
    recycled::Vector<Pose> solved;
    for (const Body* part : parts_) solved.push_back({part->motion.position, part->motion.angle});
    return align(std::move(solved), bodies, closed);
}

}  // namespace scree
