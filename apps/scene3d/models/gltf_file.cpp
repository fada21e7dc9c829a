#include "scene3d/models/gltf_file.hpp"

#include <bit>
#include <climits>
#include <cstring>
#include <set>

#include <nlohmann/json.hpp>

#include "scene3d/models/gltf_compression.hpp"

namespace scree::scene3d {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF is little-endian");

/// Whether an extension leaves the triangles right: either we read it, or it does not affect them.
bool isSupported(std::string_view extension) {
    for (const char* start :
         {"KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "KHR_node_visibility",
          "KHR_materials_", "EXT_materials_", "ADOBE_materials_", "KHR_texture_", "EXT_texture_",
          "MSFT_texture_", "MSFT_packing_", "KHR_lights_", "EXT_lights_", "KHR_technique",
          "KHR_blend", "KHR_animation_", "KHR_xmp", "KHR_audio", "MSFT_lod", "CESIUM_primitive_"}) {
        if (extension.starts_with(start)) return true;
    }
    return extension == kDraco || extension == kMeshopt;
}

using Keys = std::set<std::string_view>;
const Keys kSceneKeys{"accessors", "bufferViews", "meshes", "nodes", "scene", "scenes", "skins"};
const Keys kIntegerKeys{"buffer",     "bufferView", "byteLength",
                        "byteOffset", "byteStride", "children",
                        "count",      "indices",    "inverseBindMatrices",
                        "joints",     "material",   "mesh",
                        "mode",       "nodes",      "scene",
                        "skin"};
const Keys kNumberKeys{"matrix", "rotation", "scale", "translation", "weights"};

/// TinyGLTF has no limits, and takes a value of the wrong type for a missing one. This pass over
/// the JSON keeps it from running out of stack or memory, and finds what it would misread.
class JsonCheck : public nlohmann::json::json_sax_t {
public:
    explicit JsonCheck(const GltfFile& file) : file_(file) {}

    bool null() override { return value(false, false, true); }
    bool boolean(bool /*flag*/) override { return value(false, false); }
    bool string(std::string& /*text*/) override { return value(false, false); }
    bool binary(binary_t& /*bytes*/) override { return value(false, false); }
    bool number_float(double /*number*/, const std::string& /*text*/) override {
        return value(true, false);
    }
    bool number_integer(std::int64_t number) override {
        // Some exporters write -1 for an index that is not given.
        return value(true, number == 0 || (number == -1 && !keys_.back().starts_with("byte")));
    }
    bool number_unsigned(std::uint64_t number) override {
        if (isIn("buffers") && keys_.back() == "byteLength" && !bufferLengths.empty())
            bufferBytes_.spend(bufferLengths.back() = number, file_.where);
        return value(true, number <= INT_MAX);
    }
    bool key(std::string& name) override {
        usesMeshopt = usesMeshopt || name == kMeshopt;
        keys_.back() = name;
        return true;
    }
    bool start_array(std::size_t /*size*/) override {
        if (keys_.size() > 200) file_.refuse("has more levels of nesting than the limit of 200");
        keys_.push_back(keys_.back().substr(0, 32));
        return value(true, true);
    }
    bool start_object(std::size_t size) override {
        start_array(size);
        if (isIn("buffers")) bufferLengths.push_back(0);
        if (isIn("materials")) materials_.spend(1, file_.where);
        objects_.spend(1, file_.where);
        return true;
    }
    bool end_array() override { return keys_.pop_back(), true; }
    bool end_object() override { return end_array(); }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        // The message begins with a code, and may end with a long quotation.
        const std::string_view cause = std::strchr(error.what(), ' ');
        file_.refuse("is truncated, or is not glTF:{}",
                     cutToBytes(cause.substr(0, cause.find("; last read")), 200));
    }

    std::vector<std::size_t> bufferLengths;
    bool usesMeshopt = false;
    std::string misread;  ///< Describes the first value of the wrong type.

private:
    /// Whether the parser is directly inside an item of one of the document's own lists.
    bool isIn(std::string_view list) const { return keys_.size() == 4 && keys_[1] == list; }

    bool value(bool isNumber, bool isInteger, bool isNull = false) {
        // TinyGLTF keeps each value under these keys as an object, whatever its type is.
        const bool freeForm = std::ranges::any_of(
            keys_, [](std::string_view key) { return key == "extras" || key == "extensions"; });
        (freeForm ? objects_ : values_).spend(1, file_.where);
        const std::string& key = keys_.back();
        if (freeForm || isInteger || keys_.size() < 2 || !misread.empty() ||
            !kSceneKeys.contains(keys_[1]))
            return true;
        const std::string& outer = keys_[keys_.size() - 2];
        // A null that is in no list does stand for a missing value.
        if (isNull && outer != key && outer != "attributes") return true;
        if (outer == "attributes" || outer == "targets" || kIntegerKeys.contains(key))
            misread = fmt::format(
                "{} in {} must be a whole number from 0 to {}, with no point "
                "or exponent",
                inQuotes(key), inQuotes(keys_[1]), INT_MAX);
        if (!isNumber && kNumberKeys.contains(key))
            misread = fmt::format("'{}' in {} is NaN, or no number", key, inQuotes(keys_[1]));
        return true;
    }

    const GltfFile& file_;
    std::vector<std::string> keys_{""};  ///< For each level of nesting, the key that is being read.
    Budget values_{20'000'000, "JSON values"};
    Budget objects_{2'000'000, "JSON objects and extra values"};
    Budget materials_{kMaxModelMaterials, "materials"};
    Budget bufferBytes_{kMaxModelBytes, "bytes of buffers"};
};

std::string_view jsonOf(std::string_view bytes, const GltfFile& file) {
    if (!bytes.starts_with("glTF")) return bytes;
    std::array<std::uint32_t, 5> header{};
    if (bytes.size() < sizeof header) file.refuse("is truncated in its header");
    std::memcpy(header.data(), bytes.data(), sizeof header);
    const auto [magic, version, length, jsonLength, jsonType] = header;
    if (version != 2) file.refuse("is glTF {}.0; export it as glTF 2.0", version);
    if (length > bytes.size())
        file.refuse("is truncated: it has {} bytes of {}", bytes.size(), length);
    return bytes.substr(sizeof header, jsonLength);
}

/// A file with meshopt has buffers that only stand for the decoded data. TinyGLTF would try to read
/// them, so this returns the file with one byte in place of each. `json` is a part of `bytes`.
std::string withoutFallbackBuffers(std::string_view bytes, std::string_view json) {
    const bool isBinary = bytes.starts_with("glTF");
    nlohmann::json root = nlohmann::json::parse(json);
    if (!root.contains("buffers") || !root["buffers"].is_array()) return std::string(bytes);
    bool isChunk = isBinary;
    for (nlohmann::json& buffer : root["buffers"]) {
        const bool isMarked = buffer.contains("extensions") &&
                              buffer["extensions"].contains(kMeshopt) &&
                              buffer["extensions"][kMeshopt].contains("fallback") &&
                              buffer["extensions"][kMeshopt]["fallback"] == true;
        if (isMarked || !(isChunk || buffer.contains("uri")))
            buffer = {{"byteLength", 1}, {"uri", "data:application/octet-stream;base64,AA=="}};
        isChunk = false;
    }
    std::string text = root.dump();
    if (!isBinary) return text;
    text.resize((text.size() + 3) / 4 * 4, ' ');
    std::array<std::uint32_t, 5> header{};
    std::memcpy(header.data(), bytes.data(), sizeof header);
    header[2] += static_cast<std::uint32_t>(text.size() - json.size());
    header[3] = static_cast<std::uint32_t>(text.size());
    text.insert(0, reinterpret_cast<const char*>(header.data()), sizeof header);
    return text.append(bytes.substr(sizeof header + json.size()));
}

}  // namespace

GltfFile::GltfFile(const std::filesystem::path& file, std::string_view bytes)
    : where(Location::wholeFile(file.string())) {
    const std::string_view json = jsonOf(bytes, *this);
    refuseWideText(json, where);
    // Some exporters pad with zeros where there should be spaces.
    requireUtf8(json.substr(0, json.find('\0')), where);
    JsonCheck check(*this);
    nlohmann::json::sax_parse(json, &check);
    const std::string rewritten = check.usesMeshopt ? withoutFallbackBuffers(bytes, json) : "";
    if (check.usesMeshopt) bytes = rewritten;

    tinygltf::TinyGLTF loader;
    std::string buffer;
    const auto yes = [](auto&&...) { return true; };
    const auto openUri = [&](const std::string& uri, std::string* name, void* /*user*/) {
        if (bufferFiles.empty()) checkRequirements();
        buffer = readBuffer(file, uri, check.bufferLengths.at(model.buffers.size()));
        *name = "buffer";
        return true;
    };
    const auto handOver = [&](std::vector<unsigned char>* out, auto&&...) {
        out->assign(buffer.begin(), buffer.end());
        return true;
    };
    loader.SetURICallbacks({nullptr, openUri, nullptr});
    loader.SetFsCallbacks(
        {yes, [](auto name, void*) { return name; }, handOver, yes, yes, nullptr});
    loader.SetImageLoader(yes, nullptr);
    loader.SetParseStrictness(tinygltf::ParseStrictness::Permissive);

    std::string errors;
    const auto size = static_cast<unsigned>(bytes.size());
    const char* const text = bytes.data();
    const auto* const binary = reinterpret_cast<const unsigned char*>(text);
    const bool loaded = bytes.starts_with("glTF")
                            ? loader.LoadBinaryFromMemory(&model, &errors, nullptr, binary, size)
                            : loader.LoadASCIIFromString(&model, &errors, nullptr, text, size, "");
    checkRequirements();
    // The last line is the fault at which it stopped.
    errors.erase(errors.find_last_not_of(".\n") + 1);
    errors.erase(0, errors.rfind('\n') + 1);
    if (errors.empty()) errors = "a part lacks a member that it needs, such as a skin's joints";
    if (!loaded) refuse("is not valid glTF 2.0: {}", cutToBytes(errors, 200));
    if (!check.misread.empty()) fail(where, check.misread);
    decompress(*this);
}

void GltfFile::checkRequirements() const {
    const tinygltf::Asset& asset = model.asset;
    if (asset.version != "2" && !asset.version.starts_with("2."))
        refuse("is glTF {}; export it as glTF 2.0", inQuotes(asset.version));
    if (!asset.minVersion.empty() && asset.minVersion != "2.0")
        refuse("needs glTF {}; export it as glTF 2.0", inQuotes(asset.minVersion));
    for (const std::string& name : model.extensionsRequired) {
        if (!isSupported(name))
            refuse("needs the extension {}, which is not supported; export without it",
                   inQuotes(name));
    }
}

std::string GltfFile::readBuffer(const std::filesystem::path& file, const std::string& uri,
                                 std::size_t length) {
    const std::string place =
        fmt::format("buffer {}: the file {}", model.buffers.size(), inQuotes(uri));
    // TinyGLTF would decode a '+' as a space.
    std::string name;
    for (const char c : uri) name += c == '+' ? "%2B" : std::string(1, c);
    tinygltf::URIDecode(std::string(name), &name, nullptr);
    std::filesystem::path found = findCompanion(file, name);
    // Not every exporter encodes, and a name may hold a '%'.
    if (found.empty()) found = findCompanion(file, uri);
    if (found.empty()) refuse("{} is missing", place);
    Result<std::string> bytes = readFile(found, bufferBytesLeft_);
    if (!bytes) refuse("{} cannot be read: {}", place, bytes.error().message);
    if (isLfsPointer(*bytes)) refuse("{} {}", place, kLfsPointerCause);
    if (bytes->size() < length)
        refuse("{} is truncated: it has {} bytes of {}", place, bytes->size(), length);
    bufferFiles.push_back(found);
    bufferBytesLeft_ -= bytes->size();
    // A file may be longer than its buffer, which TinyGLTF does not allow for.
    bytes->resize(length);
    return *std::move(bytes);
}

}  // namespace scree::scene3d
