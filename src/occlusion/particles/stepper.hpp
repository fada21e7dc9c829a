#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/workers.hpp"
#include "occlusion/particles/hit_list.hpp"
#include "occlusion/particles/mover.hpp"

namespace scree::occlusion {

/// Moves all the particles of a pool. What they give rise to is gathered in the order of the
/// blocks, whichever threads ran them.
class Stepper {
public:
    /// Removes the dead, and adds to `hits`. The pool's last particles were born during the step,
    /// and fly only for their `newbornSeconds`.
    void run(Pool& pool, std::span<const double> newbornSeconds, const Surroundings& around,
             SweepKernel kernel, Workers& workers, HitList& hits);

    /// From the last run. Their ids and times are not set yet.
    std::span<const Mote> droplets() const { return droplets_; }
    /// A hash of the points of all hits so far.
    std::uint64_t hitDigest() const { return hitDigest_; }

private:
    std::vector<Outcome> outcomes_;
    std::vector<std::uint32_t> dead_;
    std::vector<Mote> droplets_;
    std::uint64_t hitDigest_ = 0;
};

}  // namespace scree::occlusion
