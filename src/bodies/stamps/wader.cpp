#include "bodies/stamps/wader.hpp"

#include <climits>
#include <cmath>

#include "bodies/tuning.hpp"

namespace scree {

Wader::Wader(Hull hull, recycled::Vector<Pose> starts, Workspace& space)
    : hull_(std::move(hull)), contents_(hull_, space), firstCrush_(INT_MAX) {
    SCREE_ASSERT(starts.size() == hull_.parts().size());
    starts = hull_.align(std::move(starts), space.bodies, contents_.hasChambers());
    const recycled::Vector<Pose> ends = hull_.poses(space.bodies, contents_.hasChambers());
    double direct = 0;
    for (const Body* part : hull_.parts()) {
        const Way& way =
            ways_.emplace_back(Way{part->stamp.frame(), starts[ways_.size()], ends[ways_.size()]});
        const Vec2 size = part->pixels.size();
        direct = std::max(direct, part->frameAt(way.end).distanceTo(way.stamp, size));
        lag_ = std::max(lag_, part->frameAt(way.start).distanceTo(way.stamp, size));
        travel_ = std::max(travel_, length(way.end.position - way.start.position) +
                                        part->radius() * std::abs(way.end.angle - way.start.angle));
    }
    const double needed =
        direct < kLongestStride ? 1 : std::ceil((lag_ + travel_) / kLongestStride);
    stride_ = (lag_ + travel_) / needed;
    steps_ = static_cast<int>(std::min<double>(needed, kMostSteps));
    if (steps_ < needed) placeBodies(steps_);
}

Pose Wader::poseAfter(int step, const Way& way) const {
    const double gone = step * stride_ - lag_;
    // The last step ends exactly where the solver put the body.
    if (step > 0 && gone > travel_ - stride_ / 2) return way.end;
    const double share = gone > 0 ? gone / travel_ : 0;
    return {way.start.position + (way.end.position - way.start.position) * share,
            way.start.angle + (way.end.angle - way.start.angle) * share};
}

void Wader::placeBodies(int step) {
    for (auto way = ways_.begin(); Body * part : hull_.parts()) {
        const Pose pose = poseAfter(step, *way++);
        part->motion.position = pose.position;
        part->motion.angle = pose.angle;
    }
}

Spill Wader::moveStamps(Stamper& stamper, Passage passage) {
    recycled::Vector<Frame> frames;
    for (const Body* part : hull_.parts()) {
        const Way& way = ways_[frames.size()];
        frames.push_back(taken_ > 0 ? part->frameAt(poseAfter(taken_, way)) : way.stamp);
    }
    return stamper.step(hull_, frames, passage);
}

void Wader::stepForward(Stamper& stamper) {
    SCREE_ASSERT(taken_ < steps_);
    ++taken_;
    const Spill spill = moveStamps(stamper, Passage::Forced);
    spilt_ = spilt_ || spill.buried > 0;
    if (spill.crushed > kRoundingCells) firstCrush_ = std::min(firstCrush_, taken_);
}

void Wader::stepBack(Stamper& stamper) {
    SCREE_ASSERT(taken_ > 0);
    placeBodies(--taken_);
    // A body that stood on the brink of its stamp's slack would try the same step in every tick.
    for (auto way = ways_.begin(); Body * part : hull_.parts()) {
        const Frame& stamp = way++->stamp;
        if (taken_ > 0) break;
        Motion& motion = part->motion;
        motion.angle += kRetreat * cross(part->frame().axis, stamp.axis);
        motion.position += (stamp.toWorld(part->massData.centre) - motion.position) * kRetreat;
    }
    moveStamps(stamper, Passage::Gentle);
}

Vec2 Wader::travelOf(std::size_t part, Vec2 arm) const {
    const Way& way = ways_[part];
    const Pose now = poseAfter(taken_, way);
    return now.position - way.start.position + tangent(arm) * (now.angle - way.start.angle);
}

}  // namespace scree
