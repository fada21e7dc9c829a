// A hull on its way through matter within one tick, in steps of under a cell.
#pragma once

#include "base/recycled.hpp"
#include "bodies/stamps/contents.hpp"
#include "bodies/stamps/stamper.hpp"

namespace scree {

class Wader {
public:
    /// `starts` has the pose of each part before the solver moved it. This lifts their contents.
    Wader(Hull hull, recycled::Vector<Pose> starts, Workspace& space);

    const Hull& hull() const { return hull_; }
    int steps() const { return steps_; }
    int stepsTaken() const { return taken_; }
    /// Whether any cell has had to look for room.
    bool spilt() const { return spilt_; }
    /// Whether one of the steps that it has taken closed up a place that held cells.
    bool crushes() const { return taken_ >= firstCrush_; }
    /// How far its steps have brought a point of one of its parts, which lies at `arm`.
    Vec2 travelOf(std::size_t part, Vec2 arm) const;

    void stepForward(Stamper& stamper);
    /// Undoes a step, and puts the bodies back too.
    void stepBack(Stamper& stamper);
    void putContentsBack(Workspace& space) const { contents_.putBack(hull_, space); }

private:
    struct Way {
        Frame stamp;  ///< Before the first step.
        Pose start;
        Pose end;
    };

    Pose poseAfter(int step, const Way& way) const;
    void placeBodies(int step);
    Spill moveStamps(Stamper& stamper, Passage passage);

    Hull hull_;
    Contents contents_;
    recycled::Vector<Way> ways_;
    /// The longest distances, in cells: from stamp to start, from start to end, and of one step.
    double lag_ = 0;
    double travel_ = 0;
    double stride_ = 0;
    int steps_ = 1;
    int taken_ = 0;
    int firstCrush_;
    bool spilt_ = false;
};

}  // namespace scree
