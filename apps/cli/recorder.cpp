#include "cli/recorder.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <scree/files.hpp>

#include "imaging/png_encoder.hpp"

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
    for (const std::filesystem::path& path : options_.files()) {
        Result<OutputFile> file = OutputFile::open(path, temporaries);
        if (!file) return file.error();
        files_.emplace(path, std::move(*file));
    }
    if (options_.gif) {
        gif_.emplace([&file = files_.at(*options_.gif)](std::span<const std::byte> bytes) {
            return file.write(bytes);
        });
    }
    return {};
}

Status Recorder::beforeTick(std::uint64_t ticksDone) {
    if (!gif_ || ticksDone % options_.ticksPerFrame != 0) return {};
    return addFrame(static_cast<double>(options_.ticksPerFrame) / kTicksPerSecond);
}

Status Recorder::finish() {
    if (Status written = finishGif(); !written) return written;
    if (Status written = writePng(); !written) return written;
    if (options_.save) {
        if (Status written = files_.at(*options_.save).write(encodeSave(world_)); !written)
            return written;
    }
    for (const auto& [field, path] : options_.dumps) {
        if (Status written = field->write(world_, *region_, files_.at(path)); !written)
            return written;
    }
    for (auto& [path, file] : files_) {
        if (Status closed = file.close(); !closed) return closed;
    }
    return {};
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
    Result<imaging::Picture> picture = takePicture();
    if (!picture) return picture.error();
    return gif_->add(std::move(*picture), seconds);
}

Status Recorder::finishGif() {
    if (!gif_) return {};
    if (Status added = addFrame(kLastFrameSeconds); !added) return added;
    return gif_->finish();
}

Status Recorder::writePng() {
    if (!options_.png) return {};
    const Result<imaging::Picture> picture = takePicture();
    if (!picture) return picture.error();
    const Result<std::vector<std::byte>> bytes = imaging::encodePng(*picture);
    if (!bytes) return Error{options_.png->string() + ": " + bytes.error().message};
    return files_.at(*options_.png).write(*bytes);
}

}  // namespace scree::cli
