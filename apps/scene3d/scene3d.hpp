#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <scree/occlusion.hpp>

#include "scene3d/scene3d_def.hpp"

namespace scree::scene3d {

/// A 3D scene in play: the library's Scene, with the meshes and emitters moving as they were told.
/// Indices are those of the definition's lists.
class Scene3d {
public:
    /// The clock starts at 0. Running through `def.prewarm` is left to the caller.
    static Result<Scene3d> create(Scene3dDef def, const Execution& execution = {});

    Status step(double seconds);
    /// Replaces an emitter's definition, pose included. Its live particles carry on under the new
    /// one, and `count` releases no more.
    Status changeEmitter(std::size_t index, const Emitter& emitter);

    const Scene3dDef& def() const { return def_; }
    occlusion::Scene& scene() { return scene_; }
    const occlusion::Scene& scene() const { return scene_; }
    occlusion::EmitterId emitterId(std::size_t emitter) const { return emitters_.at(emitter); }

    /// Scene::depthBuffer(), which is read again only if the map has changed. Valid until the next
    /// call.
    Result<const occlusion::DepthBuffer*> depthBufferOf(std::size_t emitter);

    double time() const { return time_; }
    /// The wall time of the last Scene::step().
    double lastStepMs() const { return lastStepMs_; }

    Transform transformOf(std::size_t prop) const;
    occlusion::Pose poseOf(std::size_t emitter) const;

private:
    struct ReadMap {
        std::optional<std::uint64_t> version;
        occlusion::DepthBuffer buffer;
    };

    Scene3d(Scene3dDef def, occlusion::Scene scene);
    Status populate();
    Status move();

    Scene3dDef def_;
    occlusion::Scene scene_;
    std::vector<occlusion::MeshId> meshes_;
    std::vector<occlusion::EmitterId> emitters_;
    std::vector<ReadMap> maps_;
    double time_ = 0;
    double lastStepMs_ = 0;
};

}  // namespace scree::scene3d
