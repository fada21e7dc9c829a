#pragma once

#include <optional>
#include <string>

#include "sandbox/play/capture.hpp"
#include "sandbox/ui/workspace.hpp"

namespace scree::sandbox {

/// Takes screenshots and GIFs of a workspace, and tells where they went.
class Filming {
public:
    explicit Filming(Desk& desk) : desk_(desk) {}

    /// Files are named after `name`.
    void screenshot(Workspace& workspace, const std::string& name);
    void start(Workspace& workspace, const std::string& name);
    /// Does nothing unless it is recording.
    void finish();

    /// Call for each tick, and then addFrame() once the view is up to date.
    void countTick() { owed_ += static_cast<double>(desk_.slowdown) / kTicksPerSecond; }
    void addFrame(Workspace& workspace);
    /// The length of the GIF so far, while it is recording.
    std::optional<double> seconds() const;

private:
    void report(const Result<std::filesystem::path>& written);

    Desk& desk_;
    std::optional<GifRecording> gif_;
    double owed_ = 0;  ///< Seconds since the last frame.
};

}  // namespace scree::sandbox
