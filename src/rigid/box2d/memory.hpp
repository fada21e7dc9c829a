// Box2D's packaged build asks malloc() for each world's memory, through two functions. Where the
// loader lets another library's definitions stand first, ours do.
#pragma once

#include <cstddef>
#include <span>

#include "base/recycled.hpp"

namespace scree {

/// While one exists, Box2D takes its memory on this thread from it, and nothing is freed until it
/// ends. Any other use of Box2D, such as a game's own, still gets malloc() and free().
class Box2dMemory {
public:
    Box2dMemory();
    Box2dMemory(const Box2dMemory&) = delete;
    Box2dMemory& operator=(const Box2dMemory&) = delete;
    ~Box2dMemory();

    void* take(std::size_t bytes);
    bool holds(const void* block) const;

private:
    using Block = std::span<std::byte>;

    Block addBlock(std::size_t bytes);

    recycled::Vector<Block> blocks_;
    Block room_;  ///< What is left for small requests.
};

}  // namespace scree
