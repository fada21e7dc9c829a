// The memory that objects really take, with what the allocators add to each block.
#pragma once

#include <cstddef>
#include <string>
#include <type_traits>
#include <vector>

#include "base/recycled.hpp"

namespace scree {

/// The real size of a heap block. Common allocators add a word and round up to 16 bytes.
constexpr std::size_t heapFootprint(std::size_t bytes) {
    return bytes == 0 ? 0 : (bytes + sizeof(void*) + 15) / 16 * 16 + (bytes <= 8 ? 16 : 0);
}

/// The real size of an object from makeShared(), whose block holds the reference counts too.
template <class T>
std::size_t sharedFootprint() {
    constexpr std::size_t kCounts = alignof(T) > 16 ? alignof(T) : 16;
    return heapFootprint(recycled::blockSize(
        {sizeof(T) + kCounts, false, alignof(T) > __STDCPP_DEFAULT_NEW_ALIGNMENT__}));
}

// These give what a container points to, without the container itself or what its items point to.

inline std::size_t footprintOf(const std::string& text) {
    return text.capacity() > std::string().capacity() ? heapFootprint(text.capacity() + 1) : 0;
}

template <class T, class Allocator>
std::size_t footprintOf(const std::vector<T, Allocator>& list) {
    const std::size_t bytes = list.capacity() * sizeof(T);
    if (bytes == 0 || std::is_same_v<Allocator, std::allocator<T>>) return heapFootprint(bytes);
    return heapFootprint(recycled::blockSize({bytes, list.capacity() > 1, false}));
}

/// A map or a set, whose nodes each hold three links and a colour.
template <class Tree>
requires requires {
    typename Tree::node_type;
}
std::size_t footprintOf(const Tree& tree) {
    constexpr std::size_t kNode = 4 * sizeof(void*) + sizeof(typename Tree::value_type);
    return tree.size() * heapFootprint(recycled::blockSize({kNode, false, false}));
}

}  // namespace scree
