#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>

#include "stage/models/gltf_file.hpp"

namespace scree::stage {

/// A glTF accessor whose bytes are known to exist. It reads in place, since many primitives may
/// each use a little of one large accessor.
class Accessor {
public:
    Accessor(GltfFile& file, const GltfValue& source, std::string_view place);

    std::size_t size() const { return size_; }
    std::size_t width() const { return width_; }  ///< Components in an element.
    bool holdsIndices() const;
    bool hasView() const { return !data_.empty(); }

    /// Four components of an element, from `first` on. Those past its width are 1.
    std::array<double, 4> at(std::size_t element, std::size_t first = 0) const;

private:
    void readSparse(GltfFile& file, const GltfValue& sparse, std::string_view place);
    double sparseIndex(std::size_t entry) const;
    const char* find(std::size_t element) const;

    std::size_t size_;
    std::size_t width_;
    std::size_t type_;
    bool normalized_;
    std::size_t stride_ = 0;
    std::string_view data_;  ///< Empty for all zeros.
    std::size_t sparseSize_ = 0;
    std::size_t sparseIndexType_ = 0;
    std::string_view sparseIndices_;
    std::string_view sparseValues_;
};

/// Checks each accessor once, on first use.
class Accessors {
public:
    explicit Accessors(GltfFile& file) : file_(file) {}

    /// Refuses one with fewer than `minSize` elements, or whose width is not in the range.
    const Accessor& get(const GltfValue& index, std::string_view place, std::size_t minWidth,
                        std::size_t maxWidth, std::size_t minSize = 0);

private:
    GltfFile& file_;
    std::map<std::size_t, Accessor> checked_;
};

}  // namespace scree::stage
