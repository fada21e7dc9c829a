// The arena from which a Box2D world takes its memory.
#pragma once

#include <cstddef>
#include <span>

#include "base/recycled.hpp"

namespace scree {

/// While one exists, Box2D takes its memory on this thread from it, and nothing is freed until it
/// ends. So a world need not be destroyed, even if its step has thrown half way.
class Box2dMemory {
public:
    Box2dMemory();
    Box2dMemory(const Box2dMemory&) = delete;
    Box2dMemory& operator=(const Box2dMemory&) = delete;
    ~Box2dMemory();

    static Box2dMemory& inUse();
    void* take(std::size_t bytes);

private:
    using Block = std::span<std::byte>;

    Block addBlock(std::size_t bytes);

    recycled::Vector<Block> blocks_;
    Block room_;  ///< What is left for small requests.
};

}  // namespace scree
