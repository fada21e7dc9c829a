#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cli/options.hpp"
#include "cli/output_set.hpp"
#include "scene3d/view/scene3d_view.hpp"

namespace scree::cli {

/// Writes the files of one 3D run. The 3D scene and the options must outlive it.
class Scene3dRecorder {
public:
    Scene3dRecorder(scene3d::Scene3d& scene3d, const OccludeOptions& options);

    /// Aims the camera and opens every file, so that a mistake is reported before simulating.
    Status open(TemporaryFiles& temporaries);

    /// Call before each step after the prewarm, with the number of such steps done so far.
    Status beforeStep(std::uint64_t stepsDone);
    /// Call after every step, with its length.
    Status afterStep(double seconds);

    /// Records the 3D scene as it ended, and closes the files.
    Status finish();

private:
    Status addFrame();
    Status writePictures();
    Status writeDump(const DumpRequest& dump);

    scene3d::Scene3d& scene3d_;
    const Scene3dOutputOptions& options_;
    std::uint64_t stepsPerFrame_;
    double frameSeconds_;
    bool keepsHits_ = false;
    std::vector<Triple> hits_;
    std::vector<scene3d::Mark> marks_;
    std::optional<scene3d::Scene3dView> view_;  ///< Only for --png and --gif.
    OutputSet files_;
};

}  // namespace scree::cli
