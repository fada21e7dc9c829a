// An endless emitter's rectangle is a window onto weather that has no edges.
//
// Each birth has a phase along three axes: two say where it lies within a tiling of the plane by
// the rectangle, and one is a lot that is drawn. As the emitter travels, its edge passes some
// phases. Those particles are removed, and as many are born in the past, at the opposite edge or at
// the new height. So the density is always that of an emitter at rest.
#pragma once

#include <array>
#include <cstdint>

#include "base/dice.hpp"
#include "occlusion/space.hpp"

namespace scree::occlusion {

bool isEndless(const EmitterDef& def);

class Field {
public:
    /// Three phases, packed. It is never zero, which marks a particle that is not in the field.
    using Phases = std::uint32_t;
    static constexpr int kPhaseBits = 10;
    static constexpr std::uint32_t kPhases = 1U << kPhaseBits;

    /// The phases along one axis that a move has passed. They wrap round.
    struct Band {
        int axis = 0;
        std::uint32_t first = 0;
        std::uint32_t count = 0;

        bool holds(Phases phases) const {
            return phases != 0 && ((phases >> axis * kPhaseBits) - first) % kPhases < count;
        }
    };

    /// A birthplace, whose x and y run from -0.5 to 0.5 over the rectangle. z is the lot.
    Phases phasesOf(Vec3 place) const;
    /// Returns a uniform birthplace within `band`.
    Vec3 placeIn(Band band, Rolls& rolls) const;

    /// Moves the window by `move`, which is in metres along the emitter's axes.
    std::array<Band, 3> travel(Vec3 move, const EmitterDef& def);

private:
    std::array<double, 3> edge_{};  ///< The phase at the window's low edge, from 0 up to kPhases.
    double slack_ = 0;              ///< m. Travel along the direction that is not yet followed.
};

}  // namespace scree::occlusion
