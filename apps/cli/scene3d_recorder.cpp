#include "cli/scene3d_recorder.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "scene3d/view/depth_picture.hpp"

namespace scree::cli {
namespace {

Result<scene3d::Camera> aim(scene3d::Camera camera, const Scene3dOutputOptions& options) {
    camera.position = options.camera.value_or(camera.position);
    camera.target = options.target.value_or(camera.target);
    camera = orbited(camera, options.orbitDegrees * std::numbers::pi / 180, options.zoom);
    if (!camera.isAimed()) return Error{"the camera is at its target; change --camera or --target"};
    return camera;
}

}  // namespace

Scene3dRecorder::Scene3dRecorder(scene3d::Scene3d& scene3d, const OccludeOptions& options)
    : scene3d_(scene3d),
      options_(options.output),
      stepsPerFrame_(options_.stepsPerFrame.value_or(
          std::max(1L, std::lround(options.rate / kScene3dFramesPerSecond)))),
      frameSeconds_(static_cast<double>(stepsPerFrame_) / options.rate) {
    for (const DumpRequest& dump : options_.dumps) {
        keepsHits_ = keepsHits_ || kScene3dFields.at(dump.field).ofParticle == nullptr;
    }
}

Status Scene3dRecorder::open(TemporaryFiles& temporaries) {
    const Result<scene3d::Camera> camera = aim(scene3d_.def().camera, options_);
    if (!camera) return camera.error();
    if (Status opened = files_.open(options_.files(), options_.gif, temporaries); !opened) {
        return opened;
    }
    if (options_.png || options_.gif)
        view_.emplace(scene3d_, *camera, options_.width, options_.height);
    return {};
}

Status Scene3dRecorder::beforeStep(std::uint64_t stepsDone) {
    return stepsDone % stepsPerFrame_ == 0 ? addFrame() : Status{};
}

Status Scene3dRecorder::afterStep(double seconds) {
    if (keepsHits_) {
        const auto hits = scene3d_.scene().hits(scene3d_.emitterId(0));
        if (!hits) return hits.error();
        for (const occlusion::Hit& hit : *hits) {
            const auto [x, y, z] = hit.point;
            hits_.push_back({static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
        }
    }
    return view_ ? updateMarks(scene3d_, seconds, marks_) : Status{};
}

Status Scene3dRecorder::finish() {
    // Weather has no end to rest on, so the last frame is as short as the others.
    if (Status added = addFrame(); !added) return added;
    if (Status written = writePictures(); !written) return written;
    for (const DumpRequest& dump : options_.dumps) {
        if (Status written = writeDump(dump); !written) return written;
    }
    return files_.close();
}

Status Scene3dRecorder::addFrame() {
    if (!options_.gif) return {};
    Result<imaging::Image> image = view_.value().draw(scene3d_, marks_);
    if (!image) return image.error();
    return files_.addFrame({*std::move(image)}, frameSeconds_);
}

Status Scene3dRecorder::writePictures() {
    if (options_.depth) {
        const Result<occlusion::DepthBuffer> map =
            scene3d_.scene().depthBuffer(scene3d_.emitterId(0));
        if (!map) return map.error();
        if (Status written = files_.writePng(*options_.depth, {scene3d::drawDepthMap(*map)});
            !written) {
            return written;
        }
    }
    if (!options_.png) return {};
    Result<imaging::Image> image = view_.value().draw(scene3d_, marks_);
    if (!image) return image.error();
    return files_.writePng(*options_.png, {*std::move(image)});
}

Status Scene3dRecorder::writeDump(const DumpRequest& dump) {
    const auto member = kScene3dFields.at(dump.field).ofParticle;
    if (member == nullptr) return writeTriples(hits_, files_.file(dump.file));
    std::vector<occlusion::Particle> particles;
    if (Status read = scene3d_.scene().readParticles(scene3d_.emitterId(0), particles); !read)
        return read;
    std::vector<Triple> rows;
    rows.reserve(particles.size());
    for (const occlusion::Particle& particle : particles) rows.push_back(particle.*member);
    return writeTriples(rows, files_.file(dump.file));
}

}  // namespace scree::cli
