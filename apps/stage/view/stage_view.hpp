// A stage as a player would see it, drawn in software.
#pragma once

#include <optional>
#include <vector>

#include "stage/view/scenery.hpp"

namespace scree::stage {

inline constexpr int kMaxViewSide = 2560;  ///< pixels
/// Of one emitter. Of more, a share is drawn, and the same ones from frame to frame.
inline constexpr std::size_t kMaxDrawnParticles = 200'000;

/// A recent hit, which shows as a ripple, a wet spot or a flash.
struct Mark {
    Vec3 point;
    Vec3 normal;
    double time = 0;
    std::size_t emitter = 0;
};

/// Call after each step, of `seconds`. It drops the marks that have faded, and adds a bounded
/// number.
Status updateMarks(const Stage& stage, double seconds, std::vector<Mark>& marks);

/// One stage through one camera. Making it is slow, as it lights the still meshes; frames are
/// quick.
class StageView {
public:
    /// The camera must be aimed, and the sides be from 1 to kMaxViewSide.
    StageView(const Stage& stage, const Camera& camera, int width, int height);

    /// Asks the stage's maps what they shelter, which changes no result.
    Result<imaging::Image> draw(Stage& stage, const std::vector<Mark>& marks);

private:
    Lens lens_;
    Scenery scenery_;
    std::optional<Canvas> backdrop_;  ///< Kept if nothing in it moves.
    std::vector<occlusion::Particle> particles_;
};

}  // namespace scree::stage
