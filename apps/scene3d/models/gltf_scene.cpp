// Poses the meshes of a glTF scene, and turns them into coloured triangles.
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "scene3d/models/gltf_file.hpp"

namespace scree::scene3d {
namespace {

using tinygltf::Value;

const glm::dvec4 kNoRotation{0, 0, 0, 1};

/// A member of one of an object's extensions, or a null value.
const Value& extension(const tinygltf::ExtensionMap& all, const char* name, const char* key) {
    static const Value kNull;
    const auto found = all.find(name);
    return found != all.end() && found->second.Has(key) ? found->second.Get(key) : kNull;
}

double numberOr(const Value& value, double otherwise) {
    return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

glm::dmat4 compose(glm::dvec3 translation, glm::dvec4 rotation, glm::dvec3 scale) {
    // Rounded rotations are not quite of unit length, which would scale the mesh.
    const glm::dquat turn(rotation.w, rotation.x, rotation.y, rotation.z);
    glm::dmat4 matrix = glm::mat4_cast(glm::normalize(turn));
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale[axis];
    matrix[3] = {translation, 1};
    return matrix;
}

/// A material's look, in linear light.
struct Paint {
    Paint(const tinygltf::Material& material, bool hasVertexColors)
        : factor(glm::make_vec4(material.pbrMetallicRoughness.baseColorFactor.data())),
          blended(material.alphaMode == "BLEND") {
        const char* const glossy = "KHR_materials_pbrSpecularGlossiness";
        const Value& diffuse = extension(material.extensions, glossy, "diffuseFactor");
        const bool hasDiffuse = diffuse.ArrayLen() == 4;
        for (int i = 0; i < 4 && hasDiffuse; ++i) factor[i] = numberOr(diffuse.Get(i), 1);
        neutral = !(hasDiffuse || hasVertexColors || material.values.contains("baseColorFactor")) ||
                  material.pbrMetallicRoughness.baseColorTexture.index >= 0 ||
                  extension(material.extensions, glossy, "diffuseTexture").IsObject();
        const Value& glass =
            extension(material.extensions, "KHR_materials_transmission", "transmissionFactor");
        transmission = std::clamp(numberOr(glass, 0), 0.0, 1.0);
    }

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

    glm::dvec4 factor;
    bool blended;
    bool neutral;  ///< Whether the colour is missing, or lies in a texture.
    double transmission;
};

/// A primitive that has triangles, with its accessors checked. Those that it lacks are null.
struct Primitive {
    std::string place;
    const tinygltf::Material* material = nullptr;
    int mode = 0;
    std::size_t triangles = 0;
    const Accessor* positions = nullptr;
    const Accessor* indices = nullptr;
    const Accessor* colors = nullptr;
    std::vector<const Accessor*> targets;
    std::vector<std::array<const Accessor*, 2>> jointsAndWeights;
};

/// A node's place in the scene.
struct Placement {
    int parent = -1;
    glm::dmat4 transform{1};  ///< From the node's space to the scene's.
    bool inScene = false;
    bool hidden = false;
    std::size_t copies = 1;
    std::array<const Accessor*, 3> instances{};  ///< Translations, rotations and scales.

    glm::dmat4 ofInstance(std::size_t copy) const {
        const auto part = [&](std::size_t i, glm::dvec4 otherwise) {
            return instances[i] == nullptr ? otherwise : instances[i]->at(copy);
        };
        return transform *
               compose(part(0, glm::dvec4(0)), part(1, kNoRotation), part(2, glm::dvec4(1)));
    }
};

class SceneReader {
public:
    explicit SceneReader(GltfFile& file) : file_(file), gltf_(file.model) {}

    Model read() {
        placeNodes();
        // Everything is counted before anything is made, so that a huge scene is refused at once.
        std::vector<std::size_t> shown;
        for (std::size_t node = 0; node < placements_.size(); ++node) {
            if (!placements_[node].inScene || placements_[node].hidden ||
                gltf_.nodes[node].mesh == -1)
                continue;
            measure(gltf_.nodes[node], placements_[node], fmt::format("node {}", node));
            if (placements_[node].copies > 0) shown.push_back(node);
        }
        for (const std::size_t node : shown) {
            for (const Primitive& primitive : meshes_[gltf_.nodes[node].mesh])
                append(primitive, gltf_.nodes[node], placements_[node]);
        }
        builder_.model.files = file_.bufferFiles;
        return std::move(builder_.model);
    }

private:
    /// Visits parents before children, without recursion, so that any depth is safe.
    void placeNodes() {
        const std::vector<tinygltf::Node>& nodes = gltf_.nodes;
        // The default scene is shown, or else the first that has nodes, or else every node.
        const auto first =
            std::ranges::find_if(gltf_.scenes, [](auto& s) { return !s.nodes.empty(); });
        const tinygltf::Scene* scene = first == gltf_.scenes.end() ? nullptr : &*first;
        if (gltf_.defaultScene != -1 && !gltf_.scenes.empty())
            scene = &file_.item(gltf_.scenes, gltf_.defaultScene, "scene", "the default scene");
        placements_.resize(nodes.size(), {.inScene = scene == nullptr});
        for (const int node : scene == nullptr ? std::vector<int>() : scene->nodes) {
            file_.item(nodes, node, "node", "the scene");
            placements_[node].inScene = true;
        }
        for (int node = 0; node < std::ssize(nodes); ++node) {
            for (const int child : nodes[node].children) {
                file_.item(nodes, child, "child", fmt::format("node {}", node));
                if (const int other = std::exchange(placements_[child].parent, node); other != -1)
                    file_.refuse(
                        "node {}: is a child of both node {} and node {}; nodes must form trees, "
                        "with no cycle",
                        child, other, node);
            }
        }
        std::vector<int> order;
        for (int node = 0; node < std::ssize(nodes); ++node) {
            if (placements_[node].parent == -1) order.push_back(node);
        }
        for (std::size_t i = 0; i < order.size(); ++i) {
            const tinygltf::Node& node = nodes[order[i]];
            Placement& own = placements_[order[i]];
            const Placement parent = own.parent == -1 ? Placement() : placements_[own.parent];
            const Value& visible = extension(node.extensions, "KHR_node_visibility", "visible");
            own.transform = parent.transform * localTransform(node, order[i]);
            own.inScene = own.inScene || parent.inScene;
            own.hidden = parent.hidden || (visible.IsBool() && !visible.Get<bool>());
            order.insert(order.end(), node.children.begin(), node.children.end());
        }
        if (order.size() < nodes.size()) file_.refuse("its nodes form a cycle");
    }

    glm::dmat4 localTransform(const tinygltf::Node& node, int index) const {
        const auto given = [&](const std::vector<double>& list, std::size_t size, const char* key) {
            if (!list.empty() && list.size() != size)
                file_.refuse("node {}: its {} needs {} numbers", index, key, size);
            return !list.empty();
        };
        // The last row is fixed by the format.
        if (given(node.matrix, 16, "matrix"))
            return {glm::dmat4x3(glm::make_mat4(node.matrix.data()))};
        return compose(
            given(node.translation, 3, "translation") ? glm::make_vec3(node.translation.data())
                                                      : glm::dvec3(0),
            given(node.rotation, 4, "rotation") ? glm::make_vec4(node.rotation.data())
                                                : kNoRotation,
            given(node.scale, 3, "scale") ? glm::make_vec3(node.scale.data()) : glm::dvec3(1));
    }

    Primitive open(const tinygltf::Primitive& source, const std::string& place) {
        Primitive result{place, &plainMaterial_, source.mode};
        const auto find = [&](const auto& all, const std::string& name, int least, int most) {
            const std::size_t size = result.positions == nullptr ? 0 : result.positions->size;
            return all.contains(name) ? &file_.accessor(all.at(name), place, least, most, size)
                                      : nullptr;
        };
        if (source.mode > TINYGLTF_MODE_TRIANGLE_FAN)
            file_.refuse("{}: mode {} is unknown", place, source.mode);
        if (source.mode >= TINYGLTF_MODE_TRIANGLES)
            result.positions = find(source.attributes, "POSITION", 3, 3);
        if (result.positions == nullptr) return result;
        std::size_t corners = result.positions->size;
        if (source.indices != -1) {
            result.indices = &file_.accessor(source.indices, place, 1, 1);
            corners = result.indices->size;
            if (corners > 0 && result.indices->data == nullptr)
                file_.refuse("{}: its indices have no buffer view", place);
        }
        if (corners >= 3)
            result.triangles = source.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : corners - 2;
        if (source.material != -1)
            result.material = &file_.item(gltf_.materials, source.material, "material", place);
        result.colors = find(source.attributes, "COLOR_0", 3, 4);
        for (const auto& target : source.targets)
            result.targets.push_back(find(target, "POSITION", 3, 3));
        for (const char set : {'0', '1', '2', '3'}) {
            const Accessor* const joints =
                find(source.attributes, std::string("JOINTS_") + set, 4, 4);
            const Accessor* const weights =
                find(source.attributes, std::string("WEIGHTS_") + set, 4, 4);
            if (joints != nullptr && weights != nullptr)
                result.jointsAndWeights.push_back({joints, weights});
        }
        return result;
    }

    /// Opens all that a node uses, and counts it against the limits.
    void measure(const tinygltf::Node& node, Placement& placement, const std::string& place) {
        const tinygltf::Mesh& mesh = file_.item(gltf_.meshes, node.mesh, "mesh", place);
        const auto [opened, isNew] = meshes_.try_emplace(node.mesh);
        for (std::size_t i = 0; isNew && i < mesh.primitives.size(); ++i) {
            Primitive primitive =
                open(mesh.primitives[i], fmt::format("mesh {}, primitive {}", node.mesh, i));
            if (primitive.triangles > 0) opened->second.push_back(std::move(primitive));
        }
        if (node.skin != -1 && !skins_.contains(node.skin))
            skins_[node.skin] = jointsOf(file_.item(gltf_.skins, node.skin, "skin", place), place);

        const Value& attributes =
            extension(node.extensions, "EXT_mesh_gpu_instancing", "attributes");
        constexpr std::array kNames{"TRANSLATION", "ROTATION", "SCALE"};
        for (std::size_t i = 0, needed = 0; i < kNames.size() && placement.copies > 0; ++i) {
            if (!attributes.Has(kNames[i])) continue;
            const double index = std::clamp(numberOr(attributes.Get(kNames[i]), -1), -1.0, 1e9);
            const int width = i == 1 ? 4 : 3;
            placement.instances[i] =
                &file_.accessor(static_cast<int>(index), place, width, width, needed);
            if (needed == 0) placement.copies = needed = placement.instances[i]->size;
        }
        if (placement.copies == 0) return;
        for (const Primitive& primitive : opened->second) {
            triangles_.spend(primitive.triangles * placement.copies, file_.where, place);
            parts_.spend(1 + primitive.targets.size(), file_.where, place);
            const std::size_t vertices =
                std::min(primitive.positions->size, 3 * primitive.triangles);
            shifts_.spend(morphsOf(primitive, node).size() * vertices * placement.copies,
                          file_.where, place);
        }
    }

    /// The targets that move a primitive, and their weights.
    std::vector<std::pair<const Accessor*, double>> morphsOf(const Primitive& primitive,
                                                             const tinygltf::Node& node) const {
        const auto& weights = node.weights.empty() ? gltf_.meshes[node.mesh].weights : node.weights;
        std::vector<std::pair<const Accessor*, double>> morphs;
        for (std::size_t i = 0; i < std::min(primitive.targets.size(), weights.size()); ++i) {
            if (primitive.targets[i] != nullptr && weights[i] != 0)
                morphs.emplace_back(primitive.targets[i], weights[i]);
        }
        return morphs;
    }

    /// Each matrix leads from the mesh's space to the scene's.
    std::vector<glm::dmat4> jointsOf(const tinygltf::Skin& skin, std::string_view place) {
        std::vector<glm::dmat4> joints;
        joints.reserve(skin.joints.size());
        for (const int node : skin.joints)
            joints.push_back(file_.item(placements_, node, "joint", place).transform);
        if (skin.inverseBindMatrices == -1) return joints;
        const Accessor& binds =
            file_.accessor(skin.inverseBindMatrices, place, 16, 16, joints.size());
        for (std::size_t i = 0; i < joints.size(); ++i)
            joints[i] *= glm::dmat4(
                glm::dmat4x3(binds.at(i), binds.at(i, 4), binds.at(i, 8), binds.at(i, 12)));
        return joints;
    }

    /// The weighted sum of where the joints take a point. Its w is 0 if no joint moves it.
    glm::dvec4 skinned(const Primitive& primitive, int skin, std::size_t vertex, glm::dvec4 point) {
        glm::dvec4 sum(0);
        for (const auto& [jointSet, weightSet] : primitive.jointsAndWeights) {
            const glm::dvec4 joints = glm::clamp(jointSet->at(vertex), -1.0, 1e9);
            const glm::dvec4 weights = weightSet->at(vertex);
            for (int k = 0; k < 4; ++k) {
                const int joint = std::isnan(joints[k]) ? -1 : static_cast<int>(joints[k]);
                if (weights[k] != 0)
                    sum += weights[k] *
                           (file_.item(skins_[skin], joint, "joint", primitive.place) * point);
            }
        }
        return sum;
    }

    std::array<std::size_t, 3> cornersOf(const Primitive& primitive, std::size_t triangle) const {
        const std::size_t first =
            primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 * triangle : triangle;
        std::array corners{primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : first, first + 1,
                           first + 2};
        if (primitive.indices == nullptr) return corners;
        for (std::size_t& corner : corners) {
            const double index = primitive.indices->at(corner).x;
            const std::size_t size = primitive.positions->size;
            if (index != std::floor(index) || index < 0 || index >= static_cast<double>(size))
                file_.refuse("{}: index {} is out of range: there are {} vertices", primitive.place,
                             index, size);
            corner = static_cast<std::size_t>(index);
        }
        return corners;
    }

    void append(const Primitive& primitive, const tinygltf::Node& node,
                const Placement& placement) {
        const auto morphs = morphsOf(primitive, node);
        const bool instanced = placement.instances != decltype(placement.instances){};
        glm::dmat4 transform = placement.transform;
        const auto vertexAt = [&](std::size_t vertex) {
            glm::dvec4 point = primitive.positions->at(vertex);
            for (const auto& [shifts, weight] : morphs)
                point += glm::dvec4(weight, weight, weight, 0) * shifts->at(vertex);
            const glm::dvec4 sum =
                node.skin == -1 ? glm::dvec4(0) : skinned(primitive, node.skin, vertex, point);
            if (sum.w != 0) point = sum / sum.w;
            // Joints lead to the scene's space by themselves.
            if (sum.w == 0 || instanced) point = transform * point;
            const occlusion::Vec3 placed{point.x, point.y, point.z};
            if (const std::string_view fault = faultOf(placed); !fault.empty())
                file_.refuse("{}: vertex {}, once placed, {}", primitive.place, vertex, fault);
            return placed;
        };
        const Accessor* const colors = primitive.colors;
        const Paint paint(*primitive.material, colors != nullptr);
        Color color = paint.color(glm::dvec4(1));
        for (std::size_t copy = 0; copy < placement.copies; ++copy) {
            if (instanced) transform = placement.ofInstance(copy);
            builder_.beginMesh(primitive.positions->size);
            for (std::size_t triangle = 0; triangle < primitive.triangles; ++triangle) {
                const auto [a, b, c] = cornersOf(primitive, triangle);
                // Strips are joined by repeating an index.
                if (a == b || b == c || c == a) continue;
                if (colors != nullptr)
                    color = paint.color((colors->at(a) + colors->at(b) + colors->at(c)) / 3.0);
                builder_.addTriangle({a, b, c}, color, vertexAt);
            }
        }
    }

    GltfFile& file_;
    const tinygltf::Model& gltf_;
    const tinygltf::Material plainMaterial_{};
    std::vector<Placement> placements_;
    std::map<int, std::vector<Primitive>> meshes_;
    std::map<int, std::vector<glm::dmat4>> skins_;
    Budget triangles_{kMaxModelTriangles, "triangles"};
    Budget parts_{4'000'000, "primitives and morph targets"};
    Budget shifts_{200'000'000, "morphed vertices"};
    ModelBuilder builder_;
};

}  // namespace

Model readGltf(const std::filesystem::path& file, std::string_view bytes) {
    GltfFile gltf(file, bytes);
    // A file with no nodes shows each of its meshes.
    if (std::vector<tinygltf::Node>& nodes = gltf.model.nodes; nodes.empty()) {
        for (int mesh = 0; mesh < std::ssize(gltf.model.meshes); ++mesh)
            nodes.emplace_back().mesh = mesh;
        gltf.model.scenes.clear();
    }
    return SceneReader(gltf).read();
}

}  // namespace scree::scene3d
