// Fields of a world, or of 3D particles, as NumPy arrays.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include <scree/occlusion.hpp>
#include <scree/world.hpp>

#include "cli/output_file.hpp"

namespace scree::cli {

struct DumpField {
    std::string_view name;
    /// Writes a .npy file of shape (height, width).
    Status (*write)(const World& world, Rect region, OutputFile& file);
};

std::span<const DumpField> dumpFields();

using Triple = std::array<float, 3>;

struct Scene3dField {
    std::string_view name;
    Triple occlusion::Particle::*ofParticle;  ///< Null for the points of the hits.
};

inline constexpr std::array kScene3dFields{
    Scene3dField{"positions", &occlusion::Particle::position},
    Scene3dField{"velocities", &occlusion::Particle::velocity},
    Scene3dField{"hits", nullptr},
};

/// Writes a .npy file of shape (N, 3).
Status writeTriples(std::span<const Triple> rows, OutputFile& file);

}  // namespace scree::cli
