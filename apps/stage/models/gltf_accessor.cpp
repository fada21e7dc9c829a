#include "stage/models/gltf_accessor.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <type_traits>

#include <fmt/format.h>

#include "stage/models/reading.hpp"

namespace scree::stage {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF buffers are little-endian");

template <class T>
double load(const char* bytes, bool normalized) {
    T value{};
    std::memcpy(&value, bytes, sizeof value);
    if (!normalized || std::is_floating_point_v<T>) return value;
    return std::max(value / static_cast<double>(std::numeric_limits<T>::max()), -1.0);
}

double loadComponent(const char* bytes, int type, bool normalized) {
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return load<std::int8_t>(bytes, normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return load<std::uint8_t>(bytes, normalized);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return load<std::int16_t>(bytes, normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return load<std::uint16_t>(bytes, normalized);
        case TINYGLTF_COMPONENT_TYPE_INT:
            return load<std::int32_t>(bytes, normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return load<std::uint32_t>(bytes, normalized);
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return load<float>(bytes, normalized);
        default:
            return load<double>(bytes, normalized);
    }
}

/// 0 for a number that names no type.
std::size_t sizeOfType(int type) {
    return std::max(tinygltf::GetComponentSizeInBytes(type), 0);
}

bool isIndexType(int type) {
    return type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE ||
           type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
           type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

std::string_view slice(GltfFile& file, int view, std::size_t offset, std::size_t length,
                       std::string_view place) {
    const std::string_view bytes = file.view(view, place);
    if (offset > bytes.size() || length > bytes.size() - offset) {
        file.refuse(place, fmt::format("runs past the end of buffer view {}, which has {} bytes",
                                       view, bytes.size()));
    }
    return bytes.substr(offset, length);
}

}  // namespace

Accessor::Accessor(GltfFile& file, const tinygltf::Accessor& source, std::string_view place)
    : size_(source.count),
      width_(tinygltf::GetNumComponentsInType(source.type)),
      type_(source.componentType),
      normalized_(source.normalized) {
    const std::size_t elementBytes = width_ * sizeOfType(type_);
    if (elementBytes == 0) file.refuse(place, fmt::format("component type {} is unknown", type_));
    if (size_ > kMaxModelVertices) {
        file.refuse(place,
                    fmt::format("has more elements than the limit of {}", kMaxModelVertices));
    }
    if (source.bufferView != -1 && size_ > 0) {
        stride_ = file.item(file.document().bufferViews, source.bufferView, "buffer view", place)
                      .byteStride;
        if (stride_ == 0) stride_ = elementBytes;
        if (stride_ < elementBytes) file.refuse(place, "its stride is shorter than an element");
        data_ = slice(file, source.bufferView, source.byteOffset,
                      (size_ - 1) * stride_ + elementBytes, place);
    }
    if (source.sparse.isSparse) readSparse(file, source, place);
}

void Accessor::readSparse(GltfFile& file, const tinygltf::Accessor& source,
                          std::string_view place) {
    const auto& sparse = source.sparse;
    sparseSize_ = sparse.count;
    sparseIndexType_ = sparse.indices.componentType;
    if (sparseSize_ > size_) file.refuse(place, "its sparse count is out of range");
    if (!isIndexType(sparseIndexType_))
        file.refuse(place, "its sparse indices are not unsigned integers");
    sparseIndices_ = slice(file, sparse.indices.bufferView, sparse.indices.byteOffset,
                           sparseSize_ * sizeOfType(sparseIndexType_), place);
    sparseValues_ = slice(file, sparse.values.bufferView, sparse.values.byteOffset,
                          sparseSize_ * width_ * sizeOfType(type_), place);
    double previous = -1;
    for (std::size_t entry = 0; entry < sparseSize_; ++entry) {
        const double index = sparseIndex(entry);
        if (index <= previous || index >= static_cast<double>(size_)) {
            file.refuse(place,
                        fmt::format("sparse index {} is out of range or out of order", index));
        }
        previous = index;
    }
}

bool Accessor::holdsIndices() const {
    return isIndexType(type_) && !normalized_;
}

double Accessor::sparseIndex(std::size_t entry) const {
    return loadComponent(&sparseIndices_[entry * sizeOfType(sparseIndexType_)], sparseIndexType_,
                         false);
}

const char* Accessor::find(std::size_t element) const {
    const auto wanted = static_cast<double>(element);
    for (std::size_t low = 0, high = sparseSize_; low < high;) {
        const std::size_t middle = (low + high) / 2;
        const double index = sparseIndex(middle);
        if (index == wanted) return &sparseValues_[middle * width_ * sizeOfType(type_)];
        if (index < wanted) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return data_.empty() ? nullptr : &data_[element * stride_];
}

std::array<double, 4> Accessor::at(std::size_t element, std::size_t first) const {
    std::array<double, 4> values{1, 1, 1, 1};
    const char* const bytes = find(element);
    for (std::size_t i = first; i < std::min(width_, first + 4); ++i) {
        values[i - first] =
            bytes == nullptr ? 0 : loadComponent(bytes + i * sizeOfType(type_), type_, normalized_);
    }
    return values;
}

const Accessor& Accessors::get(int index, std::string_view place, std::size_t minWidth,
                               std::size_t maxWidth, std::size_t minSize) {
    const tinygltf::Accessor& source =
        file_.item(file_.document().accessors, index, "accessor", place);
    const std::string here = fmt::format("{}, accessor {}", place, index);
    const Accessor& accessor = checked_.try_emplace(index, file_, source, here).first->second;
    if (accessor.width() < minWidth || accessor.width() > maxWidth) {
        file_.refuse(
            here, fmt::format("has {} components where {} are needed", accessor.width(), maxWidth));
    }
    if (accessor.size() < minSize) {
        file_.refuse(here,
                     fmt::format("has {} elements where {} are needed", accessor.size(), minSize));
    }
    return accessor;
}

}  // namespace scree::stage
