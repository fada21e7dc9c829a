#include "cli/recorder.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <scree/files.hpp>

namespace scree::cli {
namespace {

/// How long a GIF rests on its last frame before it loops.
constexpr double kLastFrameSeconds = 1;

struct SizeLimit {
    const char* unit;
    std::int64_t area;
    std::int64_t side;
};

constexpr SizeLimit kPngLimit{"pixels", kMaxPngPixels, kMaxPictureSide};
constexpr SizeLimit kGifLimit{"pixels", kMaxGifPixels, kMaxPictureSide};
constexpr SizeLimit kDumpLimit{"cells", kMaxDumpCells, kMaxSide};

Status checkSize(const std::filesystem::path& file, const std::optional<Rect>& region, int scale,
                 const SizeLimit& limit) {
    if (!region) {
        return Error{fmt::format("{}: the world is endless; choose a part with --region X,Y,W,H",
                                 file.string())};
    }
    const std::int64_t width = std::int64_t{region->width} * scale;
    const std::int64_t height = std::int64_t{region->height} * scale;
    if (width * height <= limit.area && std::max(width, height) <= limit.side) return {};
    return Error{
        fmt::format("{}: {}x{} {} is over the limit of {} in all and {} a side; choose a part with "
                    "--region X,Y,W,H{}",
                    file.string(), width, height, limit.unit, limit.area, limit.side,
                    scale > 1 ? " or lower --scale" : "")};
}

}  // namespace

Recorder::Recorder(const World& world, const OutputOptions& options)
    : world_(world),
      options_(options),
      region_(options.region ? options.region : world.def().bounds) {}

Status Recorder::open(TemporaryFiles& temporaries) {
    if (Status fits = checkSizes(); !fits) return fits;
    return files_.open(options_.files(), options_.gif, temporaries);
}

Status Recorder::beforeTick(std::uint64_t ticksDone) {
    if (ticksDone % options_.ticksPerFrame != 0) return {};
    return addFrame(static_cast<double>(options_.ticksPerFrame) / kTicksPerSecond);
}

Status Recorder::finish() {
    if (Status written = addFrame(kLastFrameSeconds); !written) return written;
    if (Status written = writePng(); !written) return written;
    if (options_.recording) {
        const Result<std::vector<std::byte>> bytes = encodeRecording(world_);
        if (!bytes) return bytes.error();
        if (Status written = files_.file(*options_.recording).write(*bytes); !written)
            return written;
    }
    if (options_.save) {
        if (Status written = files_.file(*options_.save).write(encodeSave(world_)); !written)
            return written;
    }
    for (const auto& [field, path] : options_.dumps) {
        if (Status written = dumpFields()[field].write(world_, *region_, files_.file(path));
            !written)
            return written;
    }
    return files_.close();
}

Status Recorder::checkSizes() const {
    if (options_.png) {
        if (Status fits = checkSize(*options_.png, region_, options_.scale, kPngLimit); !fits)
            return fits;
    }
    if (options_.gif) {
        if (Status fits = checkSize(*options_.gif, region_, options_.scale, kGifLimit); !fits)
            return fits;
    }
    if (options_.dumps.empty()) return {};
    return checkSize(options_.dumps.front().file, region_, 1, kDumpLimit);
}

Result<imaging::Picture> Recorder::takePicture() const {
    return imaging::takePicture(world_, *region_, *options_.view, options_.scale);
}

Status Recorder::addFrame(double seconds) {
    if (!options_.gif) return {};
    Result<imaging::Picture> picture = takePicture();
    if (!picture) return picture.error();
    return files_.addFrame(std::move(*picture), seconds);
}

Status Recorder::writePng() {
    if (!options_.png) return {};
    const Result<imaging::Picture> picture = takePicture();
    if (!picture) return picture.error();
    return files_.writePng(*options_.png, *picture);
}

}  // namespace scree::cli
