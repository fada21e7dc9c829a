#include "cli/stage_recorder.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "stage/view/depth_picture.hpp"

namespace scree::cli {
namespace {

Result<stage::Camera> aim(stage::Camera camera, const StageOutputOptions& options) {
    camera.position = options.camera.value_or(camera.position);
    camera.target = options.target.value_or(camera.target);
    camera = orbited(camera, options.orbitDegrees * std::numbers::pi / 180, options.zoom);
    if (!camera.isAimed()) return Error{"the camera is at its target; change --camera or --target"};
    return camera;
}

}  // namespace

StageRecorder::StageRecorder(stage::Stage& stage, const OccludeOptions& options)
    : stage_(stage),
      options_(options.output),
      stepsPerFrame_(options_.stepsPerFrame.value_or(
          std::max(1L, std::lround(options.rate / kStageFramesPerSecond)))),
      frameSeconds_(static_cast<double>(stepsPerFrame_) / options.rate) {
    for (const DumpRequest& dump : options_.dumps) {
        keepsHits_ = keepsHits_ || kStageFields.at(dump.field).ofParticle == nullptr;
    }
}

Status StageRecorder::open(TemporaryFiles& temporaries) {
    const Result<stage::Camera> camera = aim(stage_.def().camera, options_);
    if (!camera) return camera.error();
    if (Status opened = files_.open(options_.files(), options_.gif, temporaries); !opened) {
        return opened;
    }
    if (options_.png || options_.gif)
        view_.emplace(stage_, *camera, options_.width, options_.height);
    return {};
}

Status StageRecorder::beforeStep(std::uint64_t stepsDone) {
    return stepsDone % stepsPerFrame_ == 0 ? addFrame() : Status{};
}

Status StageRecorder::afterStep(double seconds) {
    if (keepsHits_) {
        const auto hits = stage_.scene().hits(stage_.emitterId(0));
        if (!hits) return hits.error();
        for (const occlusion::Hit& hit : *hits) {
            const auto [x, y, z] = hit.point;
            hits_.push_back({static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
        }
    }
    return view_ ? updateMarks(stage_, seconds, marks_) : Status{};
}

Status StageRecorder::finish() {
    // Weather has no end to rest on, so the last frame is as short as the others.
    if (Status added = addFrame(); !added) return added;
    if (Status written = writePictures(); !written) return written;
    for (const DumpRequest& dump : options_.dumps) {
        if (Status written = writeDump(dump); !written) return written;
    }
    return files_.close();
}

Status StageRecorder::addFrame() {
    if (!options_.gif) return {};
    Result<imaging::Image> image = view_.value().draw(stage_, marks_);
    if (!image) return image.error();
    return files_.addFrame({*std::move(image)}, frameSeconds_);
}

Status StageRecorder::writePictures() {
    if (options_.depth) {
        const Result<occlusion::DepthBuffer> map = stage_.scene().depthBuffer(stage_.emitterId(0));
        if (!map) return map.error();
        if (Status written = files_.writePng(*options_.depth, {stage::drawDepthMap(*map)});
            !written) {
            return written;
        }
    }
    if (!options_.png) return {};
    Result<imaging::Image> image = view_.value().draw(stage_, marks_);
    if (!image) return image.error();
    return files_.writePng(*options_.png, {*std::move(image)});
}

Status StageRecorder::writeDump(const DumpRequest& dump) {
    const auto member = kStageFields.at(dump.field).ofParticle;
    if (member == nullptr) return writeTriples(hits_, files_.file(dump.file));
    std::vector<occlusion::Particle> particles;
    if (Status read = stage_.scene().readParticles(stage_.emitterId(0), particles); !read)
        return read;
    std::vector<Triple> rows;
    rows.reserve(particles.size());
    for (const occlusion::Particle& particle : particles) rows.push_back(particle.*member);
    return writeTriples(rows, files_.file(dump.file));
}

}  // namespace scree::cli
