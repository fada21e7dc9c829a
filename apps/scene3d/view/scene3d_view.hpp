// A 3D scene as a player would see it, drawn in software.
#pragma once

#include <optional>
#include <vector>

#include "scene3d/view/scenery.hpp"

namespace scree::scene3d {

inline constexpr int kMaxViewSide = 2560;  ///< pixels
/// Per emitter. Above this, only a share is drawn, with the same particles in every frame.
inline constexpr std::size_t kMaxDrawnParticles = 200'000;

/// A recent hit, which shows as a ripple, a wet spot or a flash.
struct Mark {
    Vec3 point;
    Vec3 normal;
    double time = 0;
    std::size_t emitter = 0;
    double hits = 1;  ///< How many hits it stands for.
};

/// Call after each step, of `seconds`. It drops the marks that have faded, and adds a bounded
/// number.
Status updateMarks(const Scene3d& scene3d, double seconds, std::vector<Mark>& marks);

/// Draws one 3D scene. Construction is slow, as it lights the still meshes. A frame is quick, and
/// quicker if the camera and the weather's maps have not changed.
class Scene3dView {
public:
    /// Fits shadows and haze to this camera, once. Every camera must be isAimed(), and every side
    /// from 1 to kMaxViewSide.
    Scene3dView(const Scene3d& scene3d, const Camera& camera, int width, int height);

    /// For the frames that follow.
    void aim(const Camera& camera, int width, int height, Finish finish);

    /// Asks the 3D scene for its maps, which changes no result.
    Result<imaging::Image> draw(Scene3d& scene3d, const std::vector<Mark>& marks);

private:
    double clearDistance_;  ///< m
    Lens lens_;
    Finish finish_ = Finish::Fine;
    Scenery scenery_;
    Weather weather_;
    std::optional<Canvas> backdrop_;  ///< All that does not move.
    std::vector<occlusion::Particle> particles_;
};

}  // namespace scree::scene3d
