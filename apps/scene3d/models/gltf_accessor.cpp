// TinyGLTF describes accessors, but neither checks nor decodes them.
#include <cstring>
#include <limits>

#include "scene3d/models/gltf_file.hpp"

namespace scree::scene3d {
namespace {

template <class T>
double load(const unsigned char* bytes, std::size_t index, bool normalized) {
    T value{};
    std::memcpy(&value, bytes + index * sizeof value, sizeof value);
    if (!normalized || std::is_floating_point_v<T>) return value;
    return std::max(value / static_cast<double>(std::numeric_limits<T>::max()), -1.0);
}

double component(int type, const unsigned char* bytes, std::size_t i, bool normalized) {
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return load<std::int8_t>(bytes, i, normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return load<std::uint8_t>(bytes, i, normalized);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return load<std::int16_t>(bytes, i, normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return load<std::uint16_t>(bytes, i, normalized);
        case TINYGLTF_COMPONENT_TYPE_INT:
            return load<std::int32_t>(bytes, i, normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return load<std::uint32_t>(bytes, i, normalized);
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return load<float>(bytes, i, normalized);
        default:
            return load<double>(bytes, i, normalized);
    }
}

}  // namespace

glm::dvec4 Accessor::at(std::size_t element, int first) const {
    const int type = source->componentType;
    const unsigned char* bytes = data == nullptr ? nullptr : data + element * stride;
    const auto entry = std::ranges::lower_bound(sparseIndices, element);
    if (entry != sparseIndices.end() && *entry == element)
        bytes = sparseValues +
                (entry - sparseIndices.begin()) * width * tinygltf::GetComponentSizeInBytes(type);
    glm::dvec4 values(1);
    for (int i = first; i < std::min(width, first + 4); ++i)
        values[i - first] = bytes == nullptr ? 0 : component(type, bytes, i, source->normalized);
    return values;
}

/// No sum overflows, since the file was refused if any of its sizes is past 31 bits.
const unsigned char* GltfFile::slice(int view, std::size_t offset, std::size_t length,
                                     std::string_view place) const {
    const tinygltf::BufferView& range = item(model.bufferViews, view, "buffer view", place);
    const auto& bytes = item(model.buffers, range.buffer, "buffer", place).data;
    if (range.byteOffset + range.byteLength > bytes.size())
        refuse("{}: buffer view {} runs past the end of buffer {}", place, view, range.buffer);
    if (offset + length > range.byteLength)
        refuse("{}: runs past the end of buffer view {}", place, view);
    return bytes.data() + range.byteOffset + offset;
}

Accessor GltfFile::check(const tinygltf::Accessor& source, std::string_view place) {
    const auto bytesIn = [&](int type) {
        const int bytes = tinygltf::GetComponentSizeInBytes(type);
        if (bytes < 0) refuse("{}: component type {} is unknown", place, type);
        return static_cast<std::size_t>(bytes);
    };
    Accessor result{&source, source.count, tinygltf::GetNumComponentsInType(source.type)};
    const std::size_t elementBytes = result.width * bytesIn(source.componentType);
    Budget{kMaxModelVertices, "elements"}.spend(result.size, where, place);
    if (source.bufferView != -1 && result.size > 0) {
        const auto& view = item(model.bufferViews, source.bufferView, "buffer view", place);
        result.stride = view.byteStride == 0 ? elementBytes : view.byteStride;
        if (result.stride < elementBytes)
            refuse("{}: its stride is shorter than an element", place);
        result.data = slice(source.bufferView, source.byteOffset,
                            (result.size - 1) * result.stride + elementBytes, place);
    }
    if (!source.sparse.isSparse) return result;

    const auto count = static_cast<std::size_t>(source.sparse.count);
    sparseEntries_.spend(count, where, place);
    const auto& indices = source.sparse.indices;
    const auto& values = source.sparse.values;
    result.sparseValues = slice(values.bufferView, values.byteOffset, count * elementBytes, place);
    const unsigned char* const bytes = slice(indices.bufferView, indices.byteOffset,
                                             count * bytesIn(indices.componentType), place);
    for (double previous = -1; result.sparseIndices.size() < count;) {
        const double index =
            component(indices.componentType, bytes, result.sparseIndices.size(), false);
        const bool fits = index >= previous + 1 && index < static_cast<double>(result.size);
        if (!fits) refuse("{}: sparse index {} is out of range or out of order", place, index);
        result.sparseIndices.push_back(static_cast<std::uint32_t>(previous = index));
    }
    return result;
}

const Accessor& GltfFile::accessor(int index, std::string_view place, int minWidth, int maxWidth,
                                   std::size_t minSize) {
    const tinygltf::Accessor& source = item(model.accessors, index, "accessor", place);
    const std::string here = fmt::format("{}, accessor {}", place, index);
    Accessor& found = accessors_[index];
    if (found.source == nullptr) found = check(source, here);
    if (found.width < minWidth || found.width > maxWidth)
        refuse("{}: has {} components where {} are needed", here, found.width, maxWidth);
    if (found.size < minSize)
        refuse("{}: has {} elements where {} are needed", here, found.size, minSize);
    return found;
}

}  // namespace scree::scene3d
