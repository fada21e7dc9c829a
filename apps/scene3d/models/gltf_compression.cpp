#include "scene3d/models/gltf_compression.hpp"

#include <climits>
#include <cstring>
#include <new>
#include <stdexcept>

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

namespace scree::scene3d {
namespace {

using Bytes = std::vector<unsigned char>;
using tinygltf::Value;

/// No meshopt codec spends less than 2 bits on 256 bytes.
constexpr std::size_t kMeshoptBestRatio = 1024;

/// Whether meshopt can decode such elements. It asserts this, and does not check it.
bool isDecodable(std::string_view mode, std::string_view filter, std::size_t count,
                 std::size_t stride) {
    if (mode == "TRIANGLES" || mode == "INDICES")
        return filter == "NONE" && (stride == 2 || stride == 4) &&
               (mode == "INDICES" || count % 3 == 0);
    if (mode != "ATTRIBUTES" || stride == 0 || stride % 4 != 0 || stride > 256) return false;
    return filter == "NONE" || filter == "EXPONENTIAL" || (filter == "OCTAHEDRAL" && stride <= 8) ||
           (filter == "QUATERNION" && stride == 8);
}

bool shapesTriangles(std::string_view attribute) {
    return attribute == "POSITION" || attribute == "COLOR_0" || attribute.starts_with("JOINTS_") ||
           attribute.starts_with("WEIGHTS_");
}

class Decompressor {
public:
    explicit Decompressor(GltfFile& file) : file_(file), gltf_(file.model) {}

    void run() {
        for (std::size_t view = 0; view < gltf_.bufferViews.size(); ++view) {
            place_ = fmt::format("buffer view {}", view);
            if (gltf_.bufferViews[view].extensions.contains(kMeshopt))
                decodeMeshopt(gltf_.bufferViews[view]);
        }
        for (std::size_t mesh = 0; mesh < gltf_.meshes.size(); ++mesh) {
            std::size_t number = 0;
            for (tinygltf::Primitive& primitive : gltf_.meshes[mesh].primitives) {
                place_ = fmt::format("mesh {}, primitive {}", mesh, number++);
                if (primitive.mode >= TINYGLTF_MODE_TRIANGLES &&
                    primitive.extensions.contains(kDraco))
                    decodeDraco(primitive);
            }
        }
    }

private:
    int whole(const Value& object, const std::string& key) const {
        const double number = object.Has(key) && object.Get(key).IsNumber()
                                  ? object.Get(key).GetNumberAsDouble()
                                  : -1;
        if (number < 0 || number > INT_MAX || number != std::floor(number))
            file_.refuse("{}: its compression needs {} as a whole number from 0 to {}", place_,
                         inQuotes(key), INT_MAX);
        return static_cast<int>(number);
    }

    Bytes allocate(std::size_t size) {
        decoded_.spend(size, file_.where, place_);
        return Bytes(size);
    }

    void keep(Bytes bytes, tinygltf::BufferView& view) {
        view.buffer = static_cast<int>(gltf_.buffers.size());
        view.byteOffset = 0;
        view.byteLength = bytes.size();
        gltf_.buffers.emplace_back().data = std::move(bytes);
    }

    void decodeMeshopt(tinygltf::BufferView& view) {
        const Value& keys = view.extensions.at(kMeshopt);
        const auto word = [&](const char* key) {
            return keys.Has(key) && keys.Get(key).IsString() ? keys.Get(key).Get<std::string>()
                                                             : "NONE";
        };
        const std::string mode = word("mode");
        const std::string filter = word("filter");
        const std::size_t count = whole(keys, "count");
        const std::size_t stride = whole(keys, "byteStride");
        const std::size_t offset = keys.Has("byteOffset") ? whole(keys, "byteOffset") : 0;
        const std::size_t length = whole(keys, "byteLength");
        const int buffer = whole(keys, "buffer");
        const Bytes& source = file_.item(gltf_.buffers, buffer, "buffer", place_).data;
        if (offset + length > source.size())
            file_.refuse("{}: its meshopt data runs past the end of buffer {}", place_, buffer);
        if (!isDecodable(mode, filter, count, stride))
            file_.refuse(
                "{}: meshopt has no mode {} with the filter {} for {} elements of {} bytes", place_,
                inQuotes(mode), inQuotes(filter), count, stride);
        if (count * stride / kMeshoptBestRatio > length)
            file_.refuse("{}: its meshopt data is too short for {} elements", place_, count);

        Bytes bytes = allocate(count * stride);
        int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) =
            meshopt_decodeVertexBuffer;
        if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
        if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
        if (decode(bytes.data(), count, stride, source.data() + offset, length) != 0)
            file_.refuse("{}: its meshopt data is damaged", place_);
        if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
        if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
        if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
        keep(std::move(bytes), view);
    }

    std::unique_ptr<draco::Mesh> readDraco(int view) const {
        const std::size_t length =
            file_.item(gltf_.bufferViews, view, "buffer view", place_).byteLength;
        draco::DecoderBuffer source;
        source.Init(reinterpret_cast<const char*>(file_.slice(view, 0, length, place_)), length);
        std::string cause = "it asks for too much memory";
        try {
            auto mesh = draco::Decoder().DecodeMeshFromBuffer(&source);
            if (mesh.ok()) return std::move(mesh).value();
            cause = mesh.status().error_msg_string();
        } catch (const std::exception& error) {
            // Draco allocates whatever the counts in its data ask for.
            cause += fmt::format(" ({})", error.what());
        }
        file_.refuse("{}: its Draco data is damaged: {}", place_, cause);
    }

    /// Returns the index of a new accessor, since primitives may share the old ones.
    int addAccessor(Bytes bytes, std::size_t count, int type, int componentType) {
        tinygltf::Accessor& accessor = gltf_.accessors.emplace_back();
        accessor.bufferView = static_cast<int>(gltf_.bufferViews.size());
        accessor.count = count;
        accessor.type = type;
        accessor.componentType = componentType;
        keep(std::move(bytes), gltf_.bufferViews.emplace_back());
        return static_cast<int>(gltf_.accessors.size()) - 1;
    }

    int addAttribute(draco::Mesh& mesh, int id, const tinygltf::Accessor& described) {
        const int index = mesh.GetAttributeIdByUniqueId(id);
        const int width = tinygltf::GetNumComponentsInType(described.type);
        if (index < 0 || width > 4 || mesh.attribute(index)->num_components() != width)
            file_.refuse("{}: its Draco data has no attribute {} of {} components", place_, id,
                         width);
        draco::PointAttribute& attribute = *mesh.attribute(index);
        attribute.set_normalized(described.normalized);
        const std::size_t stride = width * sizeof(float);
        Bytes bytes = allocate(mesh.num_points() * stride);
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
            std::array<float, 4> values{};
            if (!attribute.ConvertValue(attribute.mapped_index(point), values.data()))
                file_.refuse("{}: its Draco attribute {} is damaged", place_, id);
            std::memcpy(&bytes[point.value() * stride], values.data(), stride);
        }
        return addAccessor(std::move(bytes), mesh.num_points(), described.type,
                           TINYGLTF_COMPONENT_TYPE_FLOAT);
    }

    void decodeDraco(tinygltf::Primitive& primitive) {
        const Value& keys = primitive.extensions.at(kDraco);
        const std::unique_ptr<draco::Mesh> mesh = readDraco(whole(keys, "bufferView"));
        if (!keys.Has("attributes") || !keys.Get("attributes").Has("POSITION"))
            file_.refuse("{}: its Draco data names no 'POSITION'", place_);
        const Value& ids = keys.Get("attributes");
        for (auto& [name, accessor] : primitive.attributes) {
            if (!shapesTriangles(name) || !ids.Has(name)) continue;
            accessor = addAttribute(*mesh, whole(ids, name),
                                    file_.item(gltf_.accessors, accessor, "accessor", place_));
        }
        constexpr std::size_t kFaceBytes = 3 * sizeof(std::uint32_t);
        Bytes bytes = allocate(mesh->num_faces() * kFaceBytes);
        for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
            const auto& [a, b, c] = mesh->face(face);
            const std::array<std::uint32_t, 3> corners{a.value(), b.value(), c.value()};
            std::memcpy(&bytes[face.value() * kFaceBytes], corners.data(), kFaceBytes);
        }
        primitive.indices = addAccessor(std::move(bytes), std::size_t{3} * mesh->num_faces(),
                                        TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
    }

    GltfFile& file_;
    tinygltf::Model& gltf_;
    std::string place_;
    Budget decoded_{kMaxModelBytes, "bytes of decompressed data"};
};

}  // namespace

void decompress(GltfFile& file) {
    Decompressor(file).run();
}

}  // namespace scree::scene3d
