// A glTF or GLB file as TinyGLTF reads it, and checked ways to follow its indices.
#pragma once

#include <map>

#include <tiny_gltf.h>
#include <glm/vec4.hpp>

#include "scene3d/models/reading.hpp"

namespace scree::scene3d {

/// An accessor whose bytes are known to exist. It reads in place, since many primitives may each
/// use a little of one large accessor.
struct Accessor {
    const tinygltf::Accessor* source = nullptr;
    std::size_t size = 0;
    int width = 0;  ///< The components in an element.
    std::size_t stride = 0;
    const unsigned char* data = nullptr;  ///< Null if the elements are all zero.
    std::vector<std::uint32_t> sparseIndices;
    const unsigned char* sparseValues = nullptr;

    /// Returns four components of an element, from `first` on. Those past its width are 1.
    glm::dvec4 at(std::size_t element, int first = 0) const;
};

/// A `place` names the part of the file that is being read, for errors.
class GltfFile {
public:
    GltfFile(const std::filesystem::path& file, std::string_view bytes);

    template <class Item>
    const Item& item(const std::vector<Item>& list, int index, std::string_view kind,
                     std::string_view place) const {
        if (index >= 0 && index < std::ssize(list)) return list[index];
        refuse("{}: {} {} is out of range: the file has {}", place, kind, index, list.size());
    }

    /// Refuses one with fewer than `minSize` elements, or whose width is not in the range.
    const Accessor& accessor(int index, std::string_view place, int minWidth, int maxWidth,
                             std::size_t minSize = 0);

    /// Returns `length` bytes of a buffer view, from `offset` on.
    const unsigned char* slice(int view, std::size_t offset, std::size_t length,
                               std::string_view place) const;

    template <class... Values>
    [[noreturn]] void refuse(fmt::format_string<Values...> cause, Values&&... values) const {
        fail(where, fmt::format(cause, std::forward<Values>(values)...));
    }

    Location where;
    tinygltf::Model model;
    std::vector<std::filesystem::path> bufferFiles;

private:
    void checkRequirements() const;
    std::string readBuffer(const std::filesystem::path& file, const std::string& uri,
                           std::size_t length);
    Accessor check(const tinygltf::Accessor& source, std::string_view place);

    std::map<int, Accessor> accessors_;
    std::size_t bufferBytesLeft_ = kMaxModelBytes;
    Budget sparseEntries_{200'000'000, "sparse entries"};
};

}  // namespace scree::scene3d
