// A glTF or GLB file, taken apart into its document and its buffers.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <tiny_gltf.h>

#include "input/input_error.hpp"

namespace scree::stage {

/// tinygltf checks no index or size in the document, so look things up with item() and view().
/// A `place` names the part of the file that is asking, for errors.
class GltfFile {
public:
    GltfFile(std::filesystem::path file, std::string bytes);
    GltfFile(const GltfFile&) = delete;
    GltfFile& operator=(const GltfFile&) = delete;

    const tinygltf::Model& document() const { return document_; }
    const std::vector<std::filesystem::path>& bufferFiles() const { return bufferFiles_; }

    template <class T>
    const T& item(const std::vector<T>& list, int index, std::string_view kind,
                  std::string_view place) const {
        checkIndex(index, list.size(), kind, place);
        return list[index];
    }

    void checkIndex(int index, std::size_t count, std::string_view kind,
                    std::string_view place) const;

    /// The bytes of a buffer view. Buffers are read on first use, so unused ones may be missing.
    std::string_view view(int index, std::string_view place);

    [[noreturn]] void refuse(std::string_view place, std::string_view cause) const;

private:
    std::string_view unpackGlb();
    void parse(std::string json);
    std::string_view buffer(int index, std::string_view place);
    std::string readUri(const std::string& uri, std::string_view place);

    std::filesystem::path file_;
    Location where_;
    std::string glb_;
    std::string_view binaryChunk_;
    tinygltf::Model document_;
    std::map<int, std::string> buffers_;
    std::vector<std::filesystem::path> bufferFiles_;
    std::size_t bufferBytes_ = 0;
};

/// A member of an object, or a null value if there is none.
const tinygltf::Value& member(const tinygltf::Value& object, const std::string& key);
const tinygltf::Value& member(const tinygltf::ExtensionMap& extensions, const std::string& name);

}  // namespace scree::stage
