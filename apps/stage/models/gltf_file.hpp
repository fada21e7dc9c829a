// A glTF or GLB file, taken apart into its JSON document and its buffers.
//
// nlohmann/json parses the document. The libraries that are made for glTF each refuse or misread
// some valid files; docs/models.md names the cases.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "input/input_error.hpp"

namespace scree::stage {

using GltfValue = nlohmann::json;
using GltfList = std::span<const GltfValue>;

/// The member at the end of a path of keys, or a null value if there is none.
template <class... Keys>
const GltfValue& member(const GltfValue& object, std::string_view key, const Keys&... deeper) {
    static const GltfValue kNull;
    const auto found = object.find(key);
    if (found == object.end()) return kNull;
    if constexpr (sizeof...(deeper) > 0) return member(*found, deeper...);
    return *found;
}

/// The items of a member that is a list. Any other member has none.
GltfList listOf(const GltfValue& object, std::string_view key);

inline double numberOr(const GltfValue& value, double otherwise) {
    return value.is_number() ? value.get<double>() : otherwise;
}

/// Whether an optional index is given. Some exporters write -1 for none.
inline bool isGiven(const GltfValue& index) {
    return !index.is_null() && numberOr(index, 0) != -1;
}

/// Nothing in the document is trusted, so read its indices and sizes through this class. A `place`
/// names the part of the file that is being read, for errors.
class GltfFile {
public:
    GltfFile(std::filesystem::path file, std::string bytes);
    GltfFile(const GltfFile&) = delete;
    GltfFile& operator=(const GltfFile&) = delete;

    const GltfValue& document() const { return document_; }
    /// One of the document's own lists, such as "nodes".
    GltfList list(std::string_view key) const { return listOf(document_, key); }
    const std::vector<std::filesystem::path>& bufferFiles() const { return bufferFiles_; }

    /// Returns `value` if it is an index into list(key). Errors call the item a `kind`.
    std::size_t index(const GltfValue& value, std::string_view key, std::string_view kind,
                      std::string_view place) const;
    /// A member that is a count, an offset or a code. It may be missing if there is an `otherwise`.
    std::size_t whole(const GltfValue& object, std::string_view key, std::string_view place,
                      std::optional<std::size_t> otherwise = {}) const;

    /// The bytes of a buffer view. Buffers are read on first use, so unused ones may be missing.
    std::string_view view(std::size_t number, std::string_view place);

    [[noreturn]] void refuse(std::string_view place, std::string_view cause) const;
    [[noreturn]] void refuseExtension(std::string_view name) const;

private:
    std::string_view unpackGlb();
    void parse(std::string_view json);
    void checkRequirements() const;
    std::string_view buffer(std::size_t number);
    std::string readUri(std::string_view uri, std::string_view place);

    std::filesystem::path file_;
    Location where_;
    std::string glb_;
    std::string_view binaryChunk_;
    GltfValue document_;
    std::map<std::size_t, std::string> buffers_;
    std::vector<std::filesystem::path> bufferFiles_;
    std::size_t bufferBytes_ = 0;
};

}  // namespace scree::stage
