#pragma once

#include <cstddef>

#include "occlusion/meshes.hpp"
#include "occlusion/particles/pool.hpp"

namespace scree::occlusion {

/// Chooses the side of a map whose size is not given, so that it stays ahead of the particles that
/// wind, spread or the emitter's own travel take away from its centre.
class MapFit {
public:
    /// m
    double side(const EmitterDef& def) const;

    /// Looks at some of the particles, before a step in which the emitter moves by `move`. Returns
    /// whether the side has changed.
    bool review(const EmitterDef& def, const Pool& pool, Vec3 origin, const Meshes& meshes,
                Vec3 move, double seconds);

private:
    double growth_ = 1;       ///< The side, over the least that the emitter needs.
    double tooLargeFor_ = 0;  ///< s
    std::size_t turn_ = 0;
};

}  // namespace scree::occlusion
