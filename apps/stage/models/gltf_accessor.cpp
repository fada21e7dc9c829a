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

// The component types, which are OpenGL's constants. The format lacks kInt and kDouble, but some
// exporters write them.
constexpr std::size_t kByte = 5120;
constexpr std::size_t kUnsignedByte = 5121;
constexpr std::size_t kShort = 5122;
constexpr std::size_t kUnsignedShort = 5123;
constexpr std::size_t kInt = 5124;
constexpr std::size_t kUnsignedInt = 5125;
constexpr std::size_t kFloat = 5126;
constexpr std::size_t kDouble = 5130;

template <class T>
double load(const char* bytes, bool normalized) {
    T value{};
    std::memcpy(&value, bytes, sizeof value);
    if (!normalized || std::is_floating_point_v<T>) return value;
    return std::max(value / static_cast<double>(std::numeric_limits<T>::max()), -1.0);
}

double loadComponent(const char* bytes, std::size_t type, bool normalized) {
    if (type == kFloat) return load<float>(bytes, normalized);
    if (type == kByte) return load<std::int8_t>(bytes, normalized);
    if (type == kUnsignedByte) return load<std::uint8_t>(bytes, normalized);
    if (type == kShort) return load<std::int16_t>(bytes, normalized);
    if (type == kUnsignedShort) return load<std::uint16_t>(bytes, normalized);
    if (type == kInt) return load<std::int32_t>(bytes, normalized);
    if (type == kUnsignedInt) return load<std::uint32_t>(bytes, normalized);
    return load<double>(bytes, normalized);
}

/// Returns 0 for a number that names no type.
std::size_t sizeOfType(std::size_t type) {
    if (type == kByte || type == kUnsignedByte) return 1;
    if (type == kShort || type == kUnsignedShort) return 2;
    if (type == kInt || type == kUnsignedInt || type == kFloat) return 4;
    return type == kDouble ? 8 : 0;
}

bool isIndexType(std::size_t type) {
    return type == kUnsignedByte || type == kUnsignedShort || type == kUnsignedInt;
}

/// The components in an element, or 0 for a name that is unknown.
std::size_t widthOf(const GltfValue& type) {
    static const GltfValue kWidths{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4},
                                   {"MAT2", 4},   {"MAT3", 9}, {"MAT4", 16}};
    return type.is_string() ? kWidths.value(type.get<std::string>(), 0U) : 0;
}

std::size_t viewOf(const GltfFile& file, const GltfValue& owner, std::string_view place) {
    return file.index(member(owner, "bufferView"), "bufferViews", "buffer view", place);
}

/// The bytes that an accessor, or a part of a sparse one, names by its view and its offset.
std::string_view slice(GltfFile& file, const GltfValue& owner, std::size_t length,
                       std::string_view place) {
    const std::size_t view = viewOf(file, owner, place);
    const std::size_t offset = file.whole(owner, "byteOffset", place, 0);
    const std::string_view bytes = file.view(view, place);
    if (offset + length > bytes.size()) {
        file.refuse(place, fmt::format("runs past the end of buffer view {}, which has {} bytes",
                                       view, bytes.size()));
    }
    return bytes.substr(offset, length);
}

}  // namespace

Accessor::Accessor(GltfFile& file, const GltfValue& source, std::string_view place)
    : size_(file.whole(source, "count", place)),
      width_(widthOf(member(source, "type"))),
      type_(file.whole(source, "componentType", place)),
      normalized_(member(source, "normalized") == true) {
    const std::size_t elementBytes = width_ * sizeOfType(type_);
    if (width_ == 0) file.refuse(place, "its type is unknown");
    if (elementBytes == 0) file.refuse(place, fmt::format("component type {} is unknown", type_));
    if (size_ > kMaxModelVertices) {
        file.refuse(place,
                    fmt::format("has more elements than the limit of {}", kMaxModelVertices));
    }
    if (isGiven(member(source, "bufferView")) && size_ > 0) {
        const GltfValue& view = file.list("bufferViews")[viewOf(file, source, place)];
        stride_ = file.whole(view, "byteStride", place, 0);
        if (stride_ == 0) stride_ = elementBytes;
        if (stride_ < elementBytes) file.refuse(place, "its stride is shorter than an element");
        data_ = slice(file, source, (size_ - 1) * stride_ + elementBytes, place);
    }
    if (source.contains("sparse")) readSparse(file, source["sparse"], place);
}

void Accessor::readSparse(GltfFile& file, const GltfValue& sparse, std::string_view place) {
    const GltfValue& indices = member(sparse, "indices");
    sparseSize_ = file.whole(sparse, "count", place);
    sparseIndexType_ = file.whole(indices, "componentType", place);
    if (sparseSize_ > size_) file.refuse(place, "its sparse count is out of range");
    if (!isIndexType(sparseIndexType_))
        file.refuse(place, "its sparse indices are not unsigned integers");
    sparseIndices_ = slice(file, indices, sparseSize_ * sizeOfType(sparseIndexType_), place);
    sparseValues_ =
        slice(file, member(sparse, "values"), sparseSize_ * width_ * sizeOfType(type_), place);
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

const Accessor& Accessors::get(const GltfValue& index, std::string_view place, std::size_t minWidth,
                               std::size_t maxWidth, std::size_t minSize) {
    const std::size_t number = file_.index(index, "accessors", "accessor", place);
    const GltfValue& source = file_.list("accessors")[number];
    const std::string here = fmt::format("{}, accessor {}", place, number);
    const Accessor& accessor = checked_.try_emplace(number, file_, source, here).first->second;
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
