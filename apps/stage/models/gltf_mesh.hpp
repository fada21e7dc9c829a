#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <glm/mat4x4.hpp>

#include "stage/models/gltf_accessor.hpp"
#include "stage/models/gltf_file.hpp"
#include "stage/models/model.hpp"

namespace scree::stage {

/// What reading a mesh will cost, known without reading it.
struct MeshSize {
    std::size_t triangles = 0;
    std::size_t vertices = 0;  ///< At most.
    std::size_t parts = 0;     ///< Primitives and their morph targets.
};

struct MeshPose {
    GltfList morphWeights;
    std::span<const glm::dmat4> joints;  ///< From the mesh's space to the scene's. None if rigid.
    glm::dmat4 transform{1};             ///< For vertices that no joint moves.
};

/// Turns the primitives of glTF meshes into coloured triangles.
class MeshReader {
public:
    MeshReader(const GltfFile& file, Accessors& accessors) : file_(file), accessors_(accessors) {}

    MeshSize measure(std::size_t mesh);
    void append(std::size_t mesh, const MeshPose& pose, Model& model);

private:
    struct Primitive;

    GltfList primitivesOf(std::size_t mesh) const {
        return listOf(file_.list("meshes")[mesh], "primitives");
    }
    Primitive open(std::size_t mesh, std::size_t index);
    const Accessor* attribute(const Primitive& primitive, const std::string& name,
                              std::size_t minWidth, std::size_t maxWidth);
    void appendTriangles(const Primitive& primitive, Model& model);
    void appendVertices(const Primitive& primitive, const MeshPose& pose, Model& model);
    void skin(const Primitive& primitive, const MeshPose& pose, std::span<glm::dvec4> points);

    const GltfFile& file_;
    Accessors& accessors_;
    std::vector<std::uint32_t> used_;        ///< The primitive's vertices, in the model's order.
    std::vector<std::uint32_t> renumbered_;  ///< 1 + a vertex's place in `used_`, or 0.
};

}  // namespace scree::stage
