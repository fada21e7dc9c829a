#include "scene3d/scene3d.hpp"

#include <chrono>
#include <numbers>
#include <utility>

namespace scree::scene3d {
namespace {

Error blame(const std::string& source, const Error& error) {
    return {source + ": " + error.message};
}

Vec3 travel(const Motion& motion, double time) {
    const double swing = direction(2 * std::numbers::pi * time / motion.period).y;
    return motion.velocity * time + motion.sway * swing;
}

}  // namespace

Result<Scene3d> Scene3d::create(Scene3dDef def, const Execution& execution) {
    Result<occlusion::Scene> scene = occlusion::Scene::create(def.seed, execution);
    if (!scene) return scene.error();
    Scene3d scene3d(std::move(def), *std::move(scene));
    if (const Status populated = scene3d.populate(); !populated) return populated.error();
    return scene3d;
}

Scene3d::Scene3d(Scene3dDef def, occlusion::Scene scene)
    : def_(std::move(def)), scene_(std::move(scene)), maps_(def_.emitters.size()) {}

Status Scene3d::populate() {
    for (const Prop& prop : def_.props) {
        const Result<occlusion::MeshId> mesh = scene_.addMesh(
            {prop.model->vertices, prop.model->indices, prop.transform, prop.layers});
        if (!mesh) return blame(prop.source, mesh.error());
        meshes_.push_back(*mesh);
    }
    for (const Emitter& emitter : def_.emitters) {
        const Result<occlusion::EmitterId> added = scene_.addEmitter(emitter.def);
        if (!added) return blame(emitter.source, added.error());
        emitters_.push_back(*added);
    }
    return {};
}

Status Scene3d::step(double seconds) {
    time_ += seconds;
    if (Status moved = move(); !moved) return moved;
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    Status stepped = scene_.step(seconds);
    lastStepMs_ = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    return stepped;
}

Status Scene3d::changeEmitter(std::size_t index, const Emitter& emitter) {
    const Status changed = scene_.changeEmitter(emitters_.at(index), emitter.def);
    if (!changed) return blame(emitter.source, changed.error());
    def_.emitters[index] = emitter;
    return scene_.moveEmitter(emitters_[index], poseOf(index), true);
}

Result<const occlusion::DepthBuffer*> Scene3d::depthBufferOf(std::size_t emitter) {
    const Result<std::uint64_t> version = scene_.mapVersion(emitters_.at(emitter));
    if (!version) return version.error();
    ReadMap& map = maps_[emitter];
    if (map.version != *version) {
        Result<occlusion::DepthBuffer> buffer = scene_.depthBuffer(emitters_[emitter]);
        if (!buffer) return buffer.error();
        map = {*version, *std::move(buffer)};
    }
    return &map.buffer;
}

Status Scene3d::move() {
    for (std::size_t i = 0; i < meshes_.size(); ++i) {
        if (!def_.props[i].motion) continue;
        const Status moved = scene_.moveMesh(meshes_[i], transformOf(i));
        if (!moved) return blame(def_.props[i].source, moved.error());
    }
    for (std::size_t i = 0; i < emitters_.size(); ++i) {
        if (!def_.emitters[i].motion) continue;
        const Status moved = scene_.moveEmitter(emitters_[i], poseOf(i));
        if (!moved) return blame(def_.emitters[i].source, moved.error());
    }
    return {};
}

Transform Scene3d::transformOf(std::size_t prop) const {
    const Prop& start = def_.props.at(prop);
    if (!start.motion) return start.transform;
    Transform now = turned(start.transform, start.motion->spin * time_);
    now.origin = now.origin + travel(*start.motion, time_);
    return now;
}

occlusion::Pose Scene3d::poseOf(std::size_t emitter) const {
    const Emitter& start = def_.emitters.at(emitter);
    const occlusion::Pose& pose = start.def.pose;
    if (!start.motion) return pose;
    const Vec3 turn = start.motion->spin * time_;
    return {pose.position + travel(*start.motion, time_), turned(pose.direction, turn),
            turned(pose.across, turn)};
}

}  // namespace scree::scene3d
