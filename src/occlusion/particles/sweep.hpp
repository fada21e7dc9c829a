#pragma once

#include <cstdint>
#include <span>

#include "occlusion/map/depth_map.hpp"
#include "occlusion/particles/flight.hpp"

namespace scree::occlusion {

/// What is the same for every particle in one step.
struct Sweep {
    const DepthMap& map;
    Transform toMap;  ///< From the emitter's origin.
    double margin;    ///< texels
    bool cullOutside;
    Flight flight;
    Moment end;
};

/// Moves those of a block's first `count` particles that clearly hit nothing and survive the step.
/// Writes the slots of the others to `left`, in order, and returns how many there are. It may leave
/// too many for the scalar rule, but never too few, so every kernel gives the same result. `next`
/// is only prefetched, so another thread may be at work on it.
using SweepKernel = std::size_t (*)(const Sweep& sweep, Block& block, const Block& next,
                                    std::size_t count, std::uint16_t* left);

/// `isa` is an index into supportedIsas().
SweepKernel sweepKernel(std::size_t isa);

}  // namespace scree::occlusion
