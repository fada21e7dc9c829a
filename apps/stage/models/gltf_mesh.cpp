#include "stage/models/gltf_mesh.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "stage/models/reading.hpp"

namespace scree::stage {
namespace {

constexpr int kMaxJointSets = 4;
// A primitive's modes. The lower ones draw points and lines.
constexpr std::size_t kTriangles = 4;
constexpr std::size_t kTriangleFan = 6;

glm::dvec4 vectorAt(const Accessor& accessor, std::size_t element) {
    const auto [x, y, z, w] = accessor.at(element);
    return {x, y, z, w};
}

/// A material's look, in linear light.
struct Paint {
    glm::dvec4 factor{1};
    bool neutral = true;  ///< Whether the colour is missing, or lies in a texture.
    bool blended = false;
    double transmission = 0;

    Color color(const glm::dvec4& vertexColor) const {
        const glm::dvec4 linear = factor * vertexColor;
        const auto channel = [&](double value, std::uint8_t neutralValue) {
            const double srgb =
                value <= 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
            return toChannel(neutral ? srgb * neutralValue / 255 : srgb);
        };
        // Clear glass should still show, and a blended texture is clear in places.
        constexpr double kClearest = 0.3;
        constexpr double kMostOpaqueBlend = 0.9;
        const double opacity = (blended ? std::min(linear.w, kMostOpaqueBlend) : 1) *
                               (1 - (1 - kClearest) * transmission);
        return {channel(linear.x, kNeutralColor.r), channel(linear.y, kNeutralColor.g),
                channel(linear.z, kNeutralColor.b),
                std::min<std::uint8_t>(toChannel(opacity), transmission > 0 ? 254 : 255)};
    }
};

Paint paintOf(const GltfValue& material, bool hasVertexColors) {
    Paint paint;
    const GltfValue& metal = member(material, "pbrMetallicRoughness");
    const GltfValue& glossy = member(material, "extensions", "KHR_materials_pbrSpecularGlossiness");
    GltfList factor = listOf(glossy, "diffuseFactor");
    if (factor.size() != 4) factor = listOf(metal, "baseColorFactor");
    for (int i = 0; i < 4 && factor.size() == 4; ++i) paint.factor[i] = numberOr(factor[i], 1);
    paint.neutral = (factor.empty() && !hasVertexColors) ||
                    isGiven(member(metal, "baseColorTexture", "index")) ||
                    glossy.contains("diffuseTexture");
    paint.blended = member(material, "alphaMode") == "BLEND";
    const GltfValue& glass = member(material, "extensions", "KHR_materials_transmission");
    paint.transmission = std::clamp(numberOr(member(glass, "transmissionFactor"), 0), 0.0, 1.0);
    return paint;
}

std::array<std::size_t, 3> cornersOf(std::size_t triangle, std::size_t mode) {
    if (mode == kTriangleFan) return {0, triangle + 1, triangle + 2};
    const std::size_t first = mode == kTriangles ? 3 * triangle : triangle;
    return {first, first + 1, first + 2};
}

}  // namespace

struct MeshReader::Primitive {
    const GltfValue& source;
    std::string place;
    std::size_t mode = kTriangles;
    const Accessor* positions = nullptr;
    const Accessor* indices = nullptr;
    std::size_t triangles = 0;
};

const Accessor* MeshReader::attribute(const Primitive& primitive, const std::string& name,
                                      std::size_t minWidth, std::size_t maxWidth) {
    const GltfValue& index = member(primitive.source, "attributes", name);
    if (index.is_null()) return nullptr;
    return &accessors_.get(index, primitive.place, minWidth, maxWidth,
                           primitive.positions == nullptr ? 0 : primitive.positions->size());
}

MeshReader::Primitive MeshReader::open(std::size_t mesh, std::size_t index) {
    Primitive primitive{primitivesOf(mesh)[index],
                        fmt::format("mesh {}, primitive {}", mesh, index)};
    const std::size_t mode = file_.whole(primitive.source, "mode", primitive.place, kTriangles);
    if (mode > kTriangleFan) file_.refuse(primitive.place, fmt::format("mode {} is unknown", mode));
    primitive.mode = mode;
    if (mode < kTriangles) return primitive;
    primitive.positions = attribute(primitive, "POSITION", 3, 3);
    if (primitive.positions == nullptr) return primitive;
    // Some files have no uncompressed copy and still do not list Draco as required.
    constexpr std::string_view kDraco = "KHR_draco_mesh_compression";
    if (!primitive.positions->hasView() && member(primitive.source, "extensions").contains(kDraco))
        file_.refuseExtension(kDraco);

    std::size_t corners = primitive.positions->size();
    if (const GltfValue& indices = member(primitive.source, "indices"); isGiven(indices)) {
        primitive.indices = &accessors_.get(indices, primitive.place, 1, 1);
        if (!primitive.indices->holdsIndices())
            file_.refuse(primitive.place, "its indices are not unsigned integers");
        corners = primitive.indices->size();
        if (corners > 0 && !primitive.indices->hasView())
            file_.refuse(primitive.place, "its indices have no buffer view");
    }
    if (corners >= 3) primitive.triangles = mode == kTriangles ? corners / 3 : corners - 2;
    return primitive;
}

MeshSize MeshReader::measure(std::size_t mesh) {
    MeshSize size;
    for (std::size_t i = 0; i < primitivesOf(mesh).size(); ++i) {
        const Primitive primitive = open(mesh, i);
        size.parts += 1 + listOf(primitive.source, "targets").size();
        if (primitive.triangles == 0) continue;
        size.triangles += primitive.triangles;
        size.vertices += std::min(primitive.positions->size(), 3 * primitive.triangles);
    }
    return size;
}

void MeshReader::append(std::size_t mesh, const MeshPose& pose, Model& model) {
    for (std::size_t i = 0; i < primitivesOf(mesh).size(); ++i) {
        const Primitive primitive = open(mesh, i);
        if (primitive.triangles == 0) continue;
        appendTriangles(primitive, model);
        appendVertices(primitive, pose, model);
        for (const std::uint32_t vertex : used_) renumbered_[vertex] = 0;
        used_.clear();
    }
}

void MeshReader::appendTriangles(const Primitive& primitive, Model& model) {
    const Accessor* const colors = attribute(primitive, "COLOR_0", 3, 4);
    Paint paint{.neutral = colors == nullptr};
    if (const GltfValue& material = member(primitive.source, "material"); isGiven(material)) {
        const std::size_t index = file_.index(material, "materials", "material", primitive.place);
        paint = paintOf(file_.list("materials")[index], colors != nullptr);
    }
    const Color plain = paint.color(glm::dvec4(1));
    const std::size_t vertices = primitive.positions->size();
    if (renumbered_.size() < vertices) renumbered_.resize(vertices);

    for (std::size_t triangle = 0; triangle < primitive.triangles; ++triangle) {
        std::array<std::size_t, 3> corners = cornersOf(triangle, primitive.mode);
        for (std::size_t& corner : corners) {
            if (primitive.indices != nullptr)
                corner = static_cast<std::size_t>(primitive.indices->at(corner)[0]);
            if (corner < vertices) continue;
            file_.refuse(
                primitive.place,
                fmt::format("index {} is out of range: there are {} vertices", corner, vertices));
        }
        const auto [a, b, c] = corners;
        // Strips are joined by repeating an index.
        if (a == b || b == c || c == a) continue;
        for (const std::size_t corner : corners) {
            if (renumbered_[corner] == 0) {
                used_.push_back(static_cast<std::uint32_t>(corner));
                renumbered_[corner] = static_cast<std::uint32_t>(used_.size());
            }
            model.indices.push_back(static_cast<std::uint32_t>(model.vertices.size()) +
                                    renumbered_[corner] - 1);
        }
        model.colors.push_back(
            colors == nullptr
                ? plain
                : paint.color((vectorAt(*colors, a) + vectorAt(*colors, b) + vectorAt(*colors, c)) /
                              3.0));
    }
}

void MeshReader::appendVertices(const Primitive& primitive, const MeshPose& pose, Model& model) {
    std::vector<glm::dvec4> points;
    points.reserve(used_.size());
    for (const std::uint32_t vertex : used_) {
        const glm::dvec4& point = points.emplace_back(vectorAt(*primitive.positions, vertex));
        // A transform would turn an infinity into NaN. It may also bring a far vertex near.
        if (std::isfinite(point.x + point.y + point.z)) continue;
        file_.refuse(primitive.place,
                     fmt::format("vertex {} {}", vertex, faultOf({point.x, point.y, point.z})));
    }
    const GltfList targets = listOf(primitive.source, "targets");
    for (std::size_t target = 0; target < std::min(targets.size(), pose.morphWeights.size());
         ++target) {
        const double weight = numberOr(pose.morphWeights[target], 0);
        const GltfValue& index = member(targets[target], "POSITION");
        if (weight == 0 || index.is_null()) continue;
        const Accessor& shifts =
            accessors_.get(index, primitive.place, 3, 3, primitive.positions->size());
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i] += glm::dvec4(weight, weight, weight, 0) * vectorAt(shifts, used_[i]);
        }
    }
    skin(primitive, pose, points);
    for (std::size_t i = 0; i < points.size(); ++i) {
        model.vertices.push_back({points[i].x, points[i].y, points[i].z});
        if (const std::string_view fault = faultOf(model.vertices.back()); !fault.empty()) {
            file_.refuse(primitive.place,
                         fmt::format("vertex {}, once placed, {}", used_[i], fault));
        }
    }
}

/// Takes the points to the scene's space.
void MeshReader::skin(const Primitive& primitive, const MeshPose& pose,
                      std::span<glm::dvec4> points) {
    std::vector<std::array<const Accessor*, 2>> sets;
    for (int set = 0; set < kMaxJointSets && !pose.joints.empty(); ++set) {
        const Accessor* const joints = attribute(primitive, fmt::format("JOINTS_{}", set), 4, 4);
        const Accessor* const weights = attribute(primitive, fmt::format("WEIGHTS_{}", set), 4, 4);
        if (joints != nullptr && weights != nullptr) sets.push_back({joints, weights});
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
        glm::dvec4 sum(0);
        double total = 0;
        for (const auto& [jointSet, weightSet] : sets) {
            const auto joints = jointSet->at(used_[i]);
            const auto weights = weightSet->at(used_[i]);
            for (std::size_t k = 0; k < 4; ++k) {
                if (weights[k] == 0) continue;
                const bool known =
                    joints[k] >= 0 && joints[k] < static_cast<double>(pose.joints.size());
                if (!known) {
                    file_.refuse(primitive.place,
                                 fmt::format("joint {} is out of range: the skin has {}", joints[k],
                                             pose.joints.size()));
                }
                sum += weights[k] * (pose.joints[static_cast<std::size_t>(joints[k])] * points[i]);
                total += weights[k];
            }
        }
        points[i] = total == 0 ? pose.transform * points[i] : sum / total;
    }
}

}  // namespace scree::stage
