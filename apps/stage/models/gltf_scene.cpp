#include "stage/models/gltf_scene.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include "stage/models/gltf_mesh.hpp"
#include "stage/models/reading.hpp"

namespace scree::stage {
namespace {

/// Primitives and morph targets, counted once for each node that shows them.
constexpr std::size_t kMaxParts = 4'000'000;
/// Vertices moved by morph targets, and entries of sparse accessors.
constexpr std::size_t kMaxShifts = 200'000'000;

constexpr std::size_t kNoParent = SIZE_MAX;

using Numbers = std::array<double, 4>;
constexpr Numbers kNoTranslation{0, 0, 0, 0};
constexpr Numbers kNoRotation{0, 0, 0, 1};
constexpr Numbers kNoScale{1, 1, 1, 1};

glm::dmat4 compose(const Numbers& translation, const Numbers& rotation, const Numbers& scale) {
    // Rounded rotations are not quite of unit length, which would scale the mesh.
    glm::dquat turn(rotation[3], rotation[0], rotation[1], rotation[2]);
    glm::dmat4 matrix = glm::mat4_cast(glm::normalize(turn));
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale[axis];
    matrix[3] = {translation[0], translation[1], translation[2], 1};
    return matrix;
}

bool isFinite(const glm::dmat4& matrix) {
    const glm::dvec4 sum = matrix * glm::dvec4(1);
    return std::isfinite(sum.x + sum.y + sum.z + sum.w);
}

std::string nodeName(std::size_t node) {
    return fmt::format("node {}", node);
}

/// One showing of a mesh, or one for each instance.
struct Placement {
    std::string place;
    std::size_t mesh = 0;
    const GltfValue* skin = nullptr;
    glm::dmat4 transform{1};
    GltfList morphWeights;
    std::size_t copies = 1;
    std::array<const Accessor*, 3> instances{};  ///< Translations, rotations and scales.
};

class SceneReader {
public:
    explicit SceneReader(GltfFile& file)
        : file_(file), nodes_(file.list("nodes")), accessors_(file), meshes_(file, accessors_) {}

    Model read() {
        for (const GltfValue& accessor : file_.list("accessors"))
            shifts_ += file_.whole(member(accessor, "sparse"), "count", "a sparse accessor", 0);
        checkLimit(shifts_, kMaxShifts, "sparse entries", "accessors");
        findParents();
        placeNodes();
        // Everything is counted before anything is made, so that a huge scene is refused at once.
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            if (shown_[node] && isGiven(member(nodes_[node], "mesh"))) add(placementOf(node));
        }
        const GltfList meshes = file_.list("meshes");
        for (std::size_t mesh = 0; nodes_.empty() && mesh < meshes.size(); ++mesh) {
            add({.place = fmt::format("mesh {}", mesh),
                 .mesh = mesh,
                 .morphWeights = listOf(meshes[mesh], "weights")});
        }
        Model model;
        model.vertices.reserve(vertices_);
        model.indices.reserve(3 * triangles_);
        model.colors.reserve(triangles_);
        for (const Placement& placement : placements_) append(placement, model);
        return model;
    }

private:
    void findParents() {
        parents_.assign(nodes_.size(), kNoParent);
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            for (const GltfValue& entry : listOf(nodes_[node], "children")) {
                const std::size_t child = file_.index(entry, "nodes", "child", nodeName(node));
                if (const std::size_t other = parents_[child];
                    other != kNoParent && other != node) {
                    file_.refuse(nodeName(child),
                                 fmt::format("is a child of both node {} and node {}; nodes must "
                                             "form trees, with no cycle",
                                             other, node));
                }
                parents_[child] = node;
            }
        }
    }

    /// Marks the default scene's nodes, or else the first scene's that has any, or else all.
    void markScene() {
        const GltfList scenes = file_.list("scenes");
        const GltfValue& preferred = member(file_.document(), "scene");
        std::size_t chosen = 0;
        while (chosen < scenes.size() && listOf(scenes[chosen], "nodes").empty()) ++chosen;
        if (isGiven(preferred) && !scenes.empty())
            chosen = file_.index(preferred, "scenes", "scene", "the default scene");
        shown_.assign(nodes_.size(), chosen == scenes.size());
        if (chosen == scenes.size()) return;
        for (const GltfValue& node : listOf(scenes[chosen], "nodes"))
            shown_[file_.index(node, "nodes", "node", fmt::format("scene {}", chosen))] = true;
    }

    /// Visits parents before children, without recursion, so that any depth is safe.
    void placeNodes() {
        markScene();
        const std::size_t count = nodes_.size();
        transforms_.resize(count);
        std::vector<bool> met(count);
        std::vector<bool> placed(count);
        std::vector<bool> hidden(count);
        std::vector<std::size_t> line;
        for (std::size_t start = 0; start < count; ++start) {
            for (std::size_t node = start; node != kNoParent && !placed[node];
                 node = parents_[node]) {
                if (met[node])
                    file_.refuse(nodeName(node), "is its own ancestor: the nodes form a cycle");
                met[node] = true;
                line.push_back(node);
            }
            for (; !line.empty(); line.pop_back()) {
                const std::size_t node = line.back();
                hidden[node] =
                    member(nodes_[node], "extensions", "KHR_node_visibility", "visible") == false;
                transforms_[node] = localTransform(node);
                if (const std::size_t parent = parents_[node]; parent != kNoParent) {
                    transforms_[node] = transforms_[parent] * transforms_[node];
                    shown_[node] = shown_[node] || shown_[parent];
                    hidden[node] = hidden[node] || hidden[parent];
                }
                shown_[node] = shown_[node] && !hidden[node];
                placed[node] = true;
            }
        }
    }

    /// Returns false, and leaves `numbers` as they are, if the node has no such list.
    bool readNumbers(std::size_t node, std::string_view key, std::span<double> numbers) const {
        const GltfList list = listOf(nodes_[node], key);
        if (!list.empty() && list.size() != numbers.size())
            file_.refuse(nodeName(node),
                         fmt::format("its {} needs {} numbers", key, numbers.size()));
        for (std::size_t i = 0; i < list.size(); ++i) {
            // JavaScript writes NaN and infinity as null.
            if (!list[i].is_number())
                file_.refuse(nodeName(node), fmt::format("its '{}' is NaN or infinite", key));
            numbers[i] = list[i].get<double>();
        }
        return !list.empty();
    }

    glm::dmat4 localTransform(std::size_t node) const {
        if (std::array<double, 16> numbers{}; readNumbers(node, "matrix", numbers)) {
            glm::dmat4 matrix(1);
            // The last row is fixed by the format.
            for (int i = 0; i < 12; ++i) matrix[i / 3][i % 3] = numbers[i / 3 * 4 + i % 3];
            return matrix;
        }
        Numbers translation = kNoTranslation;
        Numbers rotation = kNoRotation;
        Numbers scale = kNoScale;
        readNumbers(node, "translation", std::span(translation).first(3));
        readNumbers(node, "rotation", rotation);
        readNumbers(node, "scale", std::span(scale).first(3));
        return compose(translation, rotation, scale);
    }

    Placement placementOf(std::size_t index) {
        const GltfValue& node = nodes_[index];
        const std::string place = nodeName(index);
        Placement placement{place, file_.index(member(node, "mesh"), "meshes", "mesh", place),
                            &member(node, "skin"), transforms_[index], listOf(node, "weights")};
        if (!isFinite(placement.transform)) file_.refuse(place, "its transform is NaN or infinite");
        if (placement.morphWeights.empty())
            placement.morphWeights = listOf(file_.list("meshes")[placement.mesh], "weights");

        const auto& attributes =
            member(node, "extensions", "EXT_mesh_gpu_instancing", "attributes");
        constexpr std::array kNames{"TRANSLATION", "ROTATION", "SCALE"};
        std::size_t copies = 0;
        for (std::size_t i = 0; i < kNames.size(); ++i) {
            const GltfValue& accessor = member(attributes, kNames[i]);
            if (accessor.is_null()) continue;
            const std::size_t width = i == 1 ? 4 : 3;
            placement.instances[i] = &accessors_.get(accessor, place, width, width, copies);
            if (copies == 0) copies = placement.instances[i]->size();
            placement.copies = std::min(copies, placement.instances[i]->size());
            if (placement.copies == 0) break;
        }
        return placement;
    }

    void add(Placement placement) {
        const auto [known, isNew] = sizes_.try_emplace(placement.mesh);
        if (isNew) known->second = meshes_.measure(placement.mesh);
        const MeshSize& size = known->second;
        if (size.triangles == 0 || placement.copies == 0) return;

        // The first check keeps the product from overflowing.
        checkLimit(size.triangles, kMaxModelTriangles, "triangles", placement.place);
        triangles_ += size.triangles * placement.copies;
        checkLimit(triangles_, kMaxModelTriangles, "triangles", placement.place);
        vertices_ += size.vertices * placement.copies;
        parts_ += size.parts;
        checkLimit(parts_, kMaxParts, "primitives and morph targets", placement.place);
        for (const GltfValue& weight :
             placement.morphWeights.first(std::min(size.parts, placement.morphWeights.size()))) {
            if (numberOr(weight, 0) != 0) shifts_ += size.vertices;
        }
        checkLimit(shifts_, kMaxShifts, "morphed vertices", placement.place);
        placements_.push_back(std::move(placement));
    }

    void checkLimit(std::size_t count, std::size_t limit, std::string_view things,
                    std::string_view place) const {
        if (count > limit)
            file_.refuse(place,
                         fmt::format("the scene has more {} than the limit of {}", things, limit));
    }

    std::span<const glm::dmat4> jointsOf(const Placement& placement) {
        if (placement.skin == nullptr || !isGiven(*placement.skin)) return {};
        const std::size_t index = file_.index(*placement.skin, "skins", "skin", placement.place);
        std::vector<glm::dmat4>& joints = skins_[index];
        if (!joints.empty()) return joints;
        const GltfValue& skin = file_.list("skins")[index];
        const std::string place = fmt::format("skin {}", index);
        for (const GltfValue& node : listOf(skin, "joints"))
            joints.push_back(transforms_[file_.index(node, "nodes", "joint", place)]);
        const GltfValue& matrices = member(skin, "inverseBindMatrices");
        if (!isGiven(matrices)) return joints;

        const Accessor& binds = accessors_.get(matrices, place, 16, 16, joints.size());
        for (std::size_t joint = 0; joint < joints.size(); ++joint) {
            glm::dmat4 bind(1);
            for (int column = 0; column < 4; ++column) {
                const Numbers numbers = binds.at(joint, 4 * column);
                bind[column] = {numbers[0], numbers[1], numbers[2], bind[column].w};
            }
            joints[joint] *= bind;
        }
        return joints;
    }

    void append(const Placement& placement, Model& model) {
        MeshPose pose{placement.morphWeights, jointsOf(placement)};
        if (placement.instances == decltype(placement.instances){}) {
            pose.transform = placement.transform;
            meshes_.append(placement.mesh, pose, model);
            return;
        }
        Model mesh;
        meshes_.append(placement.mesh, pose, mesh);
        for (std::size_t copy = 0; copy < placement.copies; ++copy)
            appendInstance(placement, copy, mesh, model);
    }

    void appendInstance(const Placement& placement, std::size_t copy, const Model& mesh,
                        Model& model) const {
        const auto part = [&](std::size_t i, const Numbers& otherwise) {
            return placement.instances[i] == nullptr ? otherwise : placement.instances[i]->at(copy);
        };
        const glm::dmat4 transform =
            placement.transform *
            compose(part(0, kNoTranslation), part(1, kNoRotation), part(2, kNoScale));
        const auto first = static_cast<std::uint32_t>(model.vertices.size());
        for (const occlusion::Vec3& vertex : mesh.vertices) {
            const glm::dvec4 point = transform * glm::dvec4(vertex.x, vertex.y, vertex.z, 1);
            model.vertices.push_back({point.x, point.y, point.z});
            if (const std::string_view fault = faultOf(model.vertices.back()); !fault.empty()) {
                file_.refuse(placement.place, fmt::format("instance {} {}", copy, fault));
            }
        }
        for (const std::uint32_t index : mesh.indices) model.indices.push_back(first + index);
        model.colors.insert(model.colors.end(), mesh.colors.begin(), mesh.colors.end());
    }

    const GltfFile& file_;
    GltfList nodes_;
    Accessors accessors_;
    MeshReader meshes_;
    std::vector<std::size_t> parents_;
    std::vector<bool> shown_;
    std::vector<glm::dmat4> transforms_;  ///< From each node's space to the scene's.
    std::map<std::size_t, MeshSize> sizes_;
    std::map<std::size_t, std::vector<glm::dmat4>> skins_;
    std::vector<Placement> placements_;
    std::size_t triangles_ = 0;
    std::size_t vertices_ = 0;
    std::size_t parts_ = 0;
    std::size_t shifts_ = 0;
};

}  // namespace

Model readGltf(const std::filesystem::path& file, std::string bytes) {
    GltfFile gltf(file, std::move(bytes));
    Model model = SceneReader(gltf).read();
    model.files = gltf.bufferFiles();
    return model;
}

}  // namespace scree::stage
