#include "stage/models/gltf_file.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <utility>

#include <fmt/format.h>

#include "input/text_faults.hpp"
#include "stage/models/gltf_screening.hpp"
#include "stage/models/reading.hpp"

namespace scree::stage {
namespace {

constexpr std::string_view kDraco = "KHR_draco_mesh_compression";

/// Whether the triangles come out right: we read the extension, or it has no bearing on them.
bool isSupported(std::string_view extension) {
    constexpr std::array<std::string_view, 19> kBeginnings{"KHR_mesh_quantization",
                                                           "EXT_mesh_gpu_instancing",
                                                           "KHR_node_visibility",
                                                           "KHR_materials_",
                                                           "EXT_materials_",
                                                           "ADOBE_materials_",
                                                           "KHR_texture_",
                                                           "EXT_texture_",
                                                           "MSFT_texture_",
                                                           "MSFT_packing_",
                                                           "KHR_lights_",
                                                           "EXT_lights_",
                                                           "KHR_technique",
                                                           "KHR_blend",
                                                           "KHR_animation_",
                                                           "KHR_xmp",
                                                           "KHR_audio",
                                                           "MSFT_lod",
                                                           "CESIUM_primitive_outline"};
    return std::any_of(kBeginnings.begin(), kBeginnings.end(),
                       [&](std::string_view start) { return extension.starts_with(start); });
}

/// The first extension that the file needs and we lack, or nothing.
std::string_view missingExtension(const tinygltf::Model& document) {
    for (const std::string& name : document.extensionsRequired) {
        if (!name.empty() && !isSupported(name)) return name;
    }
    // Some files have no uncompressed copy and still do not list Draco as required.
    for (const tinygltf::Mesh& mesh : document.meshes) {
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            const auto position = primitive.attributes.find("POSITION");
            if (position == primitive.attributes.end()) continue;
            const auto index = static_cast<std::size_t>(position->second);
            if (index < document.accessors.size() && document.accessors[index].bufferView < 0 &&
                primitive.extensions.contains(std::string(kDraco))) {
                return kDraco;
            }
        }
    }
    return {};
}

/// The last of tinygltf's messages, which is the one that stopped it.
std::string_view lastMessage(std::string_view messages) {
    constexpr std::size_t kLongest = 200;
    messages = messages.substr(0, messages.find("; last read"));
    messages = messages.substr(0, messages.find_last_not_of(".\n") + 1);
    messages.remove_prefix(messages.rfind('\n') + 1);
    if (messages.starts_with("[json.")) messages.remove_prefix(messages.find(' ') + 1);
    return messages.substr(0, kLongest);
}

std::size_t wordAt(std::string_view bytes, std::size_t offset) {
    std::size_t word = 0;
    for (int i = 3; i >= 0; --i) word = word << 8 | static_cast<std::uint8_t>(bytes[offset + i]);
    return word;
}

std::string percentDecoded(std::string_view uri) {
    std::string decoded;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned byte = 0;
        const bool escape =
            uri[i] == '%' && i + 2 < uri.size() &&
            std::from_chars(&uri[i + 1], &uri[i + 2] + 1, byte, 16).ptr == &uri[i + 2] + 1;
        decoded += escape ? static_cast<char>(byte) : uri[i];
        if (escape) i += 2;
    }
    return decoded;
}

}  // namespace

GltfFile::GltfFile(std::filesystem::path file, std::string bytes)
    : file_(std::move(file)), where_(Location::wholeFile(file_.string())) {
    if (bytes.starts_with("glTF")) {
        glb_ = std::move(bytes);
        parse(std::string(unpackGlb()));
    } else {
        parse(std::move(bytes));
    }
}

/// Returns the JSON. tinygltf's own reader lets the binary chunk run 8 bytes past the file.
std::string_view GltfFile::unpackGlb() {
    constexpr std::size_t kHeader = 12;
    constexpr std::size_t kChunkHeader = 8;
    if (glb_.size() < kHeader) fail(where_, "is truncated in its header");
    if (const std::size_t version = wordAt(glb_, 4); version != 2) {
        fail(where_, fmt::format("is glTF {}.0; export it as glTF 2.0", version));
    }
    const std::size_t length = wordAt(glb_, 8);
    if (length > glb_.size()) {
        fail(where_, fmt::format("is truncated: it has {} bytes of {}", glb_.size(), length));
    }
    std::string_view json;
    std::string_view rest =
        std::string_view(glb_).substr(kHeader, std::max(length, kHeader) - kHeader);
    while (rest.size() >= kChunkHeader && binaryChunk_.empty()) {
        const std::size_t size = wordAt(rest, 0);
        const std::string_view type = rest.substr(4, 4);
        rest.remove_prefix(kChunkHeader);
        if (size > rest.size()) fail(where_, "is truncated: a chunk runs past its end");
        if (type == "JSON") json = rest.substr(0, size);
        if (type.starts_with("BIN")) binaryChunk_ = rest.substr(0, size);
        rest.remove_prefix(size);
    }
    if (json.empty()) fail(where_, "has no JSON chunk");
    // Some exporters pad with zeros where there should be spaces.
    return json.substr(0, json.find('\0'));
}

void GltfFile::parse(std::string json) {
    if (json.starts_with(kByteOrderMark)) json.erase(0, kByteOrderMark.size());
    screenGltf(json, where_);
    // With its numbers spelt out in full, a file still fits tinygltf's 32 bits.
    static_assert(3.5 * kMaxModelBytes <= UINT32_MAX);
    std::string errors;
    std::string warnings;
    const bool parsed = tinygltf::TinyGLTF().LoadASCIIFromString(
        &document_, &errors, &warnings, json.data(), static_cast<unsigned>(json.size()), "");

    // These two are read first, and explain a failure better than tinygltf can.
    const std::string& version = document_.asset.version;
    if (!version.empty() && version != "2" && !version.starts_with("2.")) {
        fail(where_, fmt::format("is glTF {}; export it as glTF 2.0", inQuotes(version)));
    }
    if (const std::string& least = document_.asset.minVersion; !least.empty() && least != "2.0") {
        fail(where_, fmt::format("needs glTF {}; export it as glTF 2.0", inQuotes(least)));
    }
    if (const std::string_view name = missingExtension(document_); !name.empty()) {
        fail(where_,
             fmt::format("needs the extension {}, which is not supported; export without it",
                         inQuotes(name)));
    }
    if (!parsed && errors.starts_with("\"asset\"")) {
        fail(where_, "has no asset.version, so it is glTF 1.0 or not glTF; export it as glTF 2.0");
    }
    if (!parsed) fail(where_, fmt::format("is not valid glTF 2.0: {}", lastMessage(errors)));
}

void GltfFile::checkIndex(int index, std::size_t count, std::string_view kind,
                          std::string_view place) const {
    if (index >= 0 && static_cast<std::size_t>(index) < count) return;
    refuse(place, fmt::format("{} {} is out of range: the file has {}", kind, index, count));
}

std::string_view GltfFile::view(int index, std::string_view place) {
    const tinygltf::BufferView& view = item(document_.bufferViews, index, "buffer view", place);
    const std::string here = fmt::format("{}, buffer view {}", place, index);
    const std::string_view bytes = buffer(view.buffer, here);
    if (view.byteOffset > bytes.size() || view.byteLength > bytes.size() - view.byteOffset) {
        refuse(here, fmt::format("runs past the end of buffer {}, which has {} bytes", view.buffer,
                                 bytes.size()));
    }
    return bytes.substr(view.byteOffset, view.byteLength);
}

std::string_view GltfFile::buffer(int index, std::string_view place) {
    if (const auto known = buffers_.find(index); known != buffers_.end()) return known->second;
    // screenGltf() moved the list of buffers here.
    checkIndex(index, document_.extras.ArrayLen(), "buffer", place);
    const tinygltf::Value& entry = document_.extras.Get(index);
    const auto& uri = member(entry, "uri").Get<std::string>();
    if (uri.empty() && index == 0 && !binaryChunk_.empty()) return binaryChunk_;

    const std::string here = fmt::format("buffer {}", index);
    if (uri.empty()) refuse(here, "has no uri and no binary chunk");
    std::string bytes = readUri(uri, here);
    const double length = member(entry, "byteLength").GetNumberAsDouble();
    if (static_cast<double>(bytes.size()) < length) {
        refuse(here, fmt::format("{} is truncated: it has {} bytes of {}", inQuotes(uri),
                                 bytes.size(), length));
    }
    return buffers_[index] = std::move(bytes);
}

std::string GltfFile::readUri(const std::string& uri, std::string_view place) {
    if (uri.starts_with("data:")) {
        const std::size_t payload = uri.find(";base64,");
        std::vector<unsigned char> data;
        std::string type;
        // tinygltf knows only a few media types.
        if (payload == std::string::npos ||
            !tinygltf::DecodeDataURI(
                &data, type, "data:application/octet-stream" + uri.substr(payload), 0, false)) {
            refuse(place, "its data is not base64");
        }
        return {data.begin(), data.end()};
    }
    std::filesystem::path found = findCompanion(file_, percentDecoded(uri));
    // Not every exporter encodes, and a name may hold a '%'.
    if (found.empty()) found = findCompanion(file_, uri);
    if (found.empty()) refuse(place, fmt::format("the file {} is missing", inQuotes(uri)));

    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(found, error);
    if (!error && size > kMaxModelBytes - bufferBytes_) {
        refuse(place, fmt::format("the buffer files are past the limit of {} MB in all",
                                  kMaxModelBytes >> 20));
    }
    Result<std::string> bytes = readFile(found, kMaxModelBytes - bufferBytes_);
    if (!bytes) refuse(place, bytes.error().message);
    if (isLfsPointer(*bytes)) refuse(place, fmt::format("{} {}", inQuotes(uri), kLfsPointerCause));
    bufferFiles_.push_back(found);
    bufferBytes_ += bytes->size();
    return *std::move(bytes);
}

void GltfFile::refuse(std::string_view place, std::string_view cause) const {
    fail(where_, fmt::format("{}: {}", place, cause));
}

const tinygltf::Value& member(const tinygltf::Value& object, const std::string& key) {
    return member(object.Get<tinygltf::Value::Object>(), key);
}

const tinygltf::Value& member(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    static const tinygltf::Value kNull;
    const auto found = extensions.find(name);
    return found == extensions.end() ? kNull : found->second;
}

}  // namespace scree::stage
