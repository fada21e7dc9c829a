// Triangles from the files that modelling tools export (docs/models.md).
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include <scree/occlusion.hpp>
#include <scree/result.hpp>
#include <scree/types.hpp>

namespace scree::scene3d {

/// Every node's transform is already applied. Each vertex is finite and belongs to a triangle.
struct Model {
    std::vector<occlusion::Vec3> vertices;
    std::vector<std::uint32_t> indices;        ///< Three to a triangle, in either winding.
    std::vector<Color> colors;                 ///< One to a triangle. Glass has an alpha below 255.
    std::vector<std::filesystem::path> files;  ///< All that it was read from.
    std::vector<std::string> warnings;
};

/// Whether the name ends in .gltf, .glb or .obj, in any letter case.
bool isModelFile(const std::filesystem::path& file);

/// Opens a glTF, GLB or OBJ file that has at least one triangle. Errors begin with the file's name.
Result<Model> loadModel(const std::filesystem::path& file);

}  // namespace scree::scene3d
