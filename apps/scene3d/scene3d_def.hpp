// What a 3D scene file says (docs/occlusion-scenes.md).
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <scree/occlusion.hpp>
#include <scree/types.hpp>

#include "scene3d/camera.hpp"
#include "scene3d/models/model.hpp"

namespace scree::scene3d {

inline constexpr std::size_t kMaxScene3dTriangles = 20'000'000;
inline constexpr std::size_t kMaxEmitters = 64;
// Of all emitters together: four at their own limits.
inline constexpr std::size_t kMaxScene3dParticles = 4 * occlusion::kMaxParticles;
inline constexpr std::size_t kMaxScene3dTexels = std::size_t{1} << 26;
inline constexpr double kMaxPrewarm = 600;  ///< s

struct Motion {
    Vec3 velocity;
    Vec3 sway;          ///< The farthest that it swings, either way.
    double period = 4;  ///< Of the sway, in seconds.
    Vec3 spin;          ///< About its own position. The length is in rad/s.
};

struct Prop {
    std::string source;  ///< "file:line", for errors.
    std::shared_ptr<const Model> model;
    Transform transform;
    std::optional<Motion> motion;
    occlusion::Layers layers = 1;
    std::optional<Color> color;  ///< Replaces the model's own.
    bool glows = false;
    bool counted = true;  ///< False for the ground under a bare model, which reports leave out.
};

enum class Look : std::uint8_t { Rain, Snow, Hail, Sparks, Spray };

struct Emitter {
    std::string source;  ///< "file:line", for errors.
    occlusion::EmitterDef def;
    std::optional<Motion> motion;
    Look look = Look::Rain;
    std::optional<Color> color;      ///< By default the look's.
    std::optional<double> diameter;  ///< As drawn. By default the look's.
};

enum class Sky : std::uint8_t { Overcast, Day, Dusk, Night };

struct Scene3dDef {
    std::string description;
    std::uint64_t seed = 1;
    double prewarm = 0;  ///< Seconds to run before anyone looks, so that the air is already full.
    Sky sky = Sky::Overcast;
    Camera camera;
    std::vector<Prop> props;
    std::vector<Emitter> emitters;                  ///< At least one.
    std::vector<std::filesystem::path> modelFiles;  ///< With their buffers and libraries.
    std::vector<std::string> warnings;              ///< Each is "file:line: warning: cause".
};

/// The box round a prop where it starts.
inline Bounds boundsOf(const Prop& prop) {
    Bounds bounds;
    for (const Vec3 vertex : prop.model->vertices) bounds.add(apply(prop.transform, vertex));
    return bounds;
}

}  // namespace scree::scene3d
