#include "stage/models/gltf_file.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <utility>

#include <fmt/format.h>

#include "input/text_faults.hpp"
#include "stage/models/reading.hpp"

namespace scree::stage {
namespace {

/// Whether the triangles come out right: we read the extension, or it has no bearing on them.
bool isSupported(std::string_view extension) {
    constexpr std::array kBeginnings{"KHR_mesh_quantization",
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

std::string_view textOf(const GltfValue& value) {
    return value.is_string() ? value.get_ref<const std::string&>() : std::string_view();
}

/// Follows the parser through the JSON without keeping any of it, and refuses a document that is
/// malformed or would take too much memory.
class JsonCheck : public GltfValue::json_sax_t {
public:
    JsonCheck(std::size_t bytes, const Location& where) : bytes_(bytes), where_(where) {}

    bool null() override { return count(values_, 20'000'000, "JSON values"); }
    bool boolean(bool /*value*/) override { return null(); }
    bool number_integer(std::int64_t /*value*/) override { return null(); }
    bool number_unsigned(std::uint64_t /*value*/) override { return null(); }
    bool number_float(double /*value*/, const std::string& /*text*/) override { return null(); }
    bool string(std::string& /*value*/) override { return null(); }
    bool binary(binary_t& /*value*/) override { return null(); }
    bool key(std::string& /*key*/) override { return true; }
    bool start_array(std::size_t /*size*/) override {
        return null() && count(depth_, 200, "levels of nesting");
    }
    bool start_object(std::size_t size) override {
        return start_array(size) && count(objects_, 2'000'000, "JSON objects");
    }
    bool end_array() override { return depth_-- > 0; }
    bool end_object() override { return end_array(); }
    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const GltfValue::exception& error) override {
        if (position > bytes_) fail(where_, "is truncated: its JSON is not closed");
        // The message begins with a code, and may end with a long quotation.
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find(' ') + 1);
        cause = cutToBytes(cause.substr(0, cause.find("; last read")), 200);
        fail(where_, fmt::format("is not valid glTF 2.0: {}", cause));
    }

private:
    bool count(std::size_t& counter, std::size_t limit, std::string_view things) const {
        if (++counter <= limit) return true;
        fail(where_, fmt::format("has more {} than the limit of {}", things, limit));
    }

    std::size_t bytes_;
    const Location& where_;
    std::size_t depth_ = 0;
    std::size_t objects_ = 0;
    std::size_t values_ = 0;
};

/// Stops at the padding, or at any other character that is not a digit of base64.
std::string base64Decoded(std::string_view text) {
    constexpr std::string_view kDigits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::size_t bits = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::size_t digit = kDigits.find(text[i]);
        if (digit == std::string_view::npos) break;
        // Of each four digits, the last three each complete a byte.
        bits = bits << 6 | digit;
        if (i % 4 > 0) bytes += static_cast<char>(bits >> (6 - i % 4 * 2));
    }
    return bytes;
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

GltfList listOf(const GltfValue& object, std::string_view key) {
    const GltfValue& list = member(object, key);
    return list.is_array() ? GltfList(list.get_ref<const GltfValue::array_t&>()) : GltfList();
}

GltfFile::GltfFile(std::filesystem::path file, std::string bytes)
    : file_(std::move(file)), where_(Location::wholeFile(file_.string())) {
    if (bytes.starts_with("glTF")) {
        glb_ = std::move(bytes);
        parse(unpackGlb());
    } else {
        parse(bytes);
    }
    checkRequirements();
}

/// Notes the binary chunk, and returns the JSON.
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
    return json;
}

void GltfFile::parse(std::string_view json) {
    if (json.starts_with(kByteOrderMark)) json.remove_prefix(kByteOrderMark.size());
    refuseWideText(json, where_);
    const std::size_t start = json.find_first_not_of(" \t\r\n");
    if (start == std::string_view::npos || json[start] != '{')
        fail(where_, "is not glTF: it begins with neither JSON nor a GLB header");
    // Some exporters pad with zeros where there should be spaces.
    json = json.substr(0, json.find('\0'));
    requireUtf8(json, where_);
    JsonCheck check(json.size(), where_);
    GltfValue::sax_parse(json, &check);
    document_ = GltfValue::parse(json);
}

void GltfFile::checkRequirements() const {
    const std::string_view version = textOf(member(document_, "asset", "version"));
    if (version.empty())
        fail(where_, "has no asset.version, so it is glTF 1.0 or not glTF; export it as glTF 2.0");
    if (version != "2" && !version.starts_with("2."))
        fail(where_, fmt::format("is glTF {}; export it as glTF 2.0", inQuotes(version)));
    const std::string_view least = textOf(member(document_, "asset", "minVersion"));
    if (!least.empty() && least != "2.0")
        fail(where_, fmt::format("needs glTF {}; export it as glTF 2.0", inQuotes(least)));
    for (const GltfValue& name : list("extensionsRequired")) {
        if (!textOf(name).empty() && !isSupported(textOf(name))) refuseExtension(textOf(name));
    }
    if (list("materials").size() > kMaxModelMaterials)
        fail(where_, fmt::format("has more materials than the limit of {}", kMaxModelMaterials));
}

std::size_t GltfFile::index(const GltfValue& value, std::string_view key, std::string_view kind,
                            std::string_view place) const {
    const double number = numberOr(value, NAN);
    const std::size_t count = list(key).size();
    if (number != std::floor(number))
        refuse(place, fmt::format("its {} is missing, or is not a whole number", kind));
    if (number < 0 || number >= static_cast<double>(count))
        refuse(place, fmt::format("{} {} is out of range: the file has {}", kind, number, count));
    return static_cast<std::size_t>(number);
}

std::size_t GltfFile::whole(const GltfValue& object, std::string_view key, std::string_view place,
                            std::optional<std::size_t> otherwise) const {
    const GltfValue& value = member(object, key);
    if (value.is_null() && otherwise) return *otherwise;
    // glTF lets a whole number be written as 1.0 or 1e3.
    const double number = numberOr(value, -1);
    if (number < 0 || number != std::floor(number))
        refuse(place, fmt::format("its '{}' must be a whole number from 0", key));
    // This is past every limit, but low enough that a count times a stride cannot overflow.
    constexpr double kCeiling = 1e11;
    return static_cast<std::size_t>(std::min(number, kCeiling));
}

std::string_view GltfFile::view(std::size_t number, std::string_view place) {
    const GltfValue& entry = list("bufferViews")[number];
    const std::string here = fmt::format("{}, buffer view {}", place, number);
    const std::size_t source = index(member(entry, "buffer"), "buffers", "buffer", here);
    const std::size_t offset = whole(entry, "byteOffset", here, 0);
    const std::size_t length = whole(entry, "byteLength", here);
    const std::string_view bytes = buffer(source);
    if (offset + length > bytes.size()) {
        refuse(here, fmt::format("runs past the end of buffer {}, which has {} bytes", source,
                                 bytes.size()));
    }
    return bytes.substr(offset, length);
}

std::string_view GltfFile::buffer(std::size_t number) {
    if (const auto known = buffers_.find(number); known != buffers_.end()) return known->second;
    const GltfValue& entry = list("buffers")[number];
    const std::string_view uri = textOf(member(entry, "uri"));
    if (uri.empty() && number == 0 && !binaryChunk_.empty()) return binaryChunk_;

    const std::string here = fmt::format("buffer {}", number);
    if (uri.empty()) refuse(here, "has no uri and no binary chunk");
    std::string bytes = readUri(uri, here);
    if (const std::size_t length = whole(entry, "byteLength", here, 0); bytes.size() < length) {
        refuse(here, fmt::format("{} is truncated: it has {} bytes of {}", inQuotes(uri),
                                 bytes.size(), length));
    }
    return buffers_[number] = std::move(bytes);
}

std::string GltfFile::readUri(std::string_view uri, std::string_view place) {
    if (uri.starts_with("data:")) {
        constexpr std::string_view kMark = ";base64,";
        const std::size_t mark = uri.find(kMark);
        if (mark == std::string_view::npos) refuse(place, "its data is not base64");
        return base64Decoded(uri.substr(mark + kMark.size()));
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

void GltfFile::refuseExtension(std::string_view name) const {
    fail(where_, fmt::format("needs the extension {}, which is not supported; export without it",
                             inQuotes(name)));
}

}  // namespace scree::stage
