#include "stage/models/gltf_scene.hpp"

#include <algorithm>
#include <array>
#include <cmath>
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
    int mesh = 0;
    int skin = -1;
    glm::dmat4 transform{1};
    std::span<const double> morphWeights;
    std::size_t copies = 1;
    std::array<const Accessor*, 3> instances{};  ///< Translations, rotations and scales.
};

class SceneReader {
public:
    explicit SceneReader(GltfFile& file)
        : file_(file), document_(file.document()), accessors_(file), meshes_(file, accessors_) {}

    Model read() {
        for (const tinygltf::Accessor& accessor : document_.accessors) {
            if (accessor.sparse.isSparse) shifts_ += std::max(accessor.sparse.count, 0);
        }
        checkLimit(shifts_, kMaxShifts, "sparse entries", "accessors");
        findParents();
        placeNodes();
        // Everything is counted before anything is made, so that a huge scene is refused at once.
        for (std::size_t node = 0; node < document_.nodes.size(); ++node) {
            if (shown_[node] && document_.nodes[node].mesh != -1) add(placementOf(node));
        }
        for (int mesh = 0; document_.nodes.empty() && mesh < std::ssize(document_.meshes); ++mesh) {
            add({.place = fmt::format("mesh {}", mesh),
                 .mesh = mesh,
                 .morphWeights = document_.meshes[mesh].weights});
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
        parents_.assign(document_.nodes.size(), -1);
        for (int node = 0; node < std::ssize(parents_); ++node) {
            for (const int child : document_.nodes[node].children) {
                const int other = file_.item(parents_, child, "child", nodeName(node));
                if (other != -1 && other != node) {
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
        const auto& scenes = document_.scenes;
        int chosen = document_.defaultScene;
        for (int scene = 0; chosen == -1 && scene < std::ssize(scenes); ++scene) {
            if (!scenes[scene].nodes.empty()) chosen = scene;
        }
        const bool all = chosen == -1 || scenes.empty();
        shown_.assign(document_.nodes.size(), all);
        if (all) return;
        for (const int node : file_.item(scenes, chosen, "scene", "the default scene").nodes) {
            file_.checkIndex(node, shown_.size(), "node", fmt::format("scene {}", chosen));
            shown_[node] = true;
        }
    }

    /// Visits parents before children, without recursion, so that any depth is safe.
    void placeNodes() {
        markScene();
        const std::size_t count = document_.nodes.size();
        transforms_.resize(count);
        std::vector<bool> met(count);
        std::vector<bool> placed(count);
        std::vector<bool> hidden(count);
        std::vector<int> line;
        for (int start = 0; start < std::ssize(parents_); ++start) {
            for (int node = start; node != -1 && !placed[node]; node = parents_[node]) {
                if (met[node])
                    file_.refuse(nodeName(node), "is its own ancestor: the nodes form a cycle");
                met[node] = true;
                line.push_back(node);
            }
            for (; !line.empty(); line.pop_back()) {
                const int node = line.back();
                const auto& visible = member(
                    member(document_.nodes[node].extensions, "KHR_node_visibility"), "visible");
                hidden[node] = visible.IsBool() && !visible.Get<bool>();
                transforms_[node] = localTransform(node);
                if (const int parent = parents_[node]; parent != -1) {
                    transforms_[node] = transforms_[parent] * transforms_[node];
                    shown_[node] = shown_[node] || shown_[parent];
                    hidden[node] = hidden[node] || hidden[parent];
                }
                shown_[node] = shown_[node] && !hidden[node];
                placed[node] = true;
            }
        }
    }

    glm::dmat4 localTransform(int index) const {
        const tinygltf::Node& node = document_.nodes[index];
        const auto has = [&](const std::vector<double>& values, std::size_t size,
                             std::string_view name) {
            if (!values.empty() && values.size() != size) {
                file_.refuse(nodeName(index), fmt::format("its {} needs {} numbers", name, size));
            }
            return !values.empty();
        };
        if (has(node.matrix, 16, "matrix")) {
            glm::dmat4 matrix(1);
            // The last row is fixed by the format.
            for (int i = 0; i < 12; ++i) matrix[i / 3][i % 3] = node.matrix[i / 3 * 4 + i % 3];
            return matrix;
        }
        const auto part = [&](const std::vector<double>& values, std::size_t size,
                              std::string_view name, Numbers numbers) {
            if (has(values, size, name)) std::copy_n(values.begin(), size, numbers.begin());
            return numbers;
        };
        const Numbers translation = part(node.translation, 3, "translation", kNoTranslation);
        const Numbers rotation = part(node.rotation, 4, "rotation", kNoRotation);
        return compose(translation, rotation, part(node.scale, 3, "scale", kNoScale));
    }

    Placement placementOf(std::size_t index) {
        const tinygltf::Node& node = document_.nodes[index];
        Placement placement{nodeName(index), node.mesh, node.skin, transforms_[index]};
        if (!isFinite(placement.transform))
            file_.refuse(placement.place, "its transform is NaN or infinite");
        const tinygltf::Mesh& mesh =
            file_.item(document_.meshes, node.mesh, "mesh", placement.place);
        placement.morphWeights = node.weights.empty() ? mesh.weights : node.weights;

        const auto& attributes =
            member(member(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
        constexpr std::array kNames{"TRANSLATION", "ROTATION", "SCALE"};
        std::size_t copies = 0;
        for (std::size_t i = 0; i < kNames.size(); ++i) {
            const tinygltf::Value& accessor = member(attributes, kNames[i]);
            if (!accessor.IsInt()) continue;
            const std::size_t width = i == 1 ? 4 : 3;
            placement.instances[i] =
                &accessors_.get(accessor.GetNumberAsInt(), placement.place, width, width, copies);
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
        for (const double weight :
             placement.morphWeights.first(std::min(size.parts, placement.morphWeights.size()))) {
            if (weight != 0) shifts_ += size.vertices;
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
        if (placement.skin == -1) return {};
        const tinygltf::Skin& skin =
            file_.item(document_.skins, placement.skin, "skin", placement.place);
        std::vector<glm::dmat4>& joints = skins_[placement.skin];
        if (!joints.empty()) return joints;
        const std::string place = fmt::format("skin {}", placement.skin);
        for (const int node : skin.joints)
            joints.push_back(file_.item(transforms_, node, "joint", place));
        if (skin.inverseBindMatrices == -1) return joints;

        const Accessor& binds =
            accessors_.get(skin.inverseBindMatrices, place, 16, 16, joints.size());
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
    const tinygltf::Model& document_;
    Accessors accessors_;
    MeshReader meshes_;
    std::vector<int> parents_;
    std::vector<bool> shown_;
    std::vector<glm::dmat4> transforms_;  ///< From each node's space to the scene's.
    std::map<int, MeshSize> sizes_;
    std::map<int, std::vector<glm::dmat4>> skins_;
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
