#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cli/options.hpp"
#include "cli/output_set.hpp"
#include "stage/view/stage_view.hpp"

namespace scree::cli {

/// Writes the files of one 3D run. The stage and the options must outlive it.
class StageRecorder {
public:
    StageRecorder(stage::Stage& stage, const OccludeOptions& options);

    /// Aims the camera and opens every file, so that a mistake costs no simulation.
    Status open(TemporaryFiles& temporaries);

    /// Call before each step that follows the prewarm, with the number of those that are done.
    Status beforeStep(std::uint64_t stepsDone);
    /// Call after every step, with its length.
    Status afterStep(double seconds);

    /// Records the stage as it ended, and closes the files.
    Status finish();

private:
    Status addFrame();
    Status writePictures();
    Status writeDump(const DumpRequest& dump);

    stage::Stage& stage_;
    const StageOutputOptions& options_;
    std::uint64_t stepsPerFrame_;
    double frameSeconds_;
    bool keepsHits_ = false;
    std::vector<Triple> hits_;
    std::vector<stage::Mark> marks_;
    std::optional<stage::StageView> view_;  ///< Only for --png and --gif.
    OutputSet files_;
};

}  // namespace scree::cli
