#pragma once

#include <cstdint>
#include <optional>

#include <scree/world.hpp>

#include "cli/options.hpp"
#include "cli/output_set.hpp"

namespace scree::cli {

// Pictures are measured after scaling.
inline constexpr std::int64_t kMaxPngPixels = std::int64_t{8192} * 8192;
inline constexpr std::int64_t kMaxGifPixels = std::int64_t{4096} * 4096;
inline constexpr std::int64_t kMaxDumpCells = std::int64_t{16384} * 16384;
inline constexpr int kMaxPictureSide = imaging::kMaxGifSide;

/// Writes the files of one run. The world and the options must outlive it.
class Recorder {
public:
    Recorder(const World& world, const OutputOptions& options);

    /// Checks every size and opens every file, so that a mistake is reported before simulating.
    Status open(TemporaryFiles& temporaries);

    /// Call before each tick, with the number of ticks that this run has done.
    Status beforeTick(std::uint64_t ticksDone);

    /// Records the world as it ended, and closes the files.
    Status finish();

private:
    Status checkSizes() const;
    Result<imaging::Picture> takePicture() const;
    Status addFrame(double seconds);
    Status writePng();

    const World& world_;
    const OutputOptions& options_;
    std::optional<Rect> region_;  ///< Unset in an endless world without --region.
    OutputSet files_;
};

}  // namespace scree::cli
