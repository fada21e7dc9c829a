// Box2D's packaged build asks malloc() for each world's memory, through two functions. Where the
// loader lets another library's definitions stand first, ours do.
#pragma once

#include <cstddef>

#include "base/recycled.hpp"

namespace scree {

/// While one exists, Box2D takes recycled memory on this thread. It must outlive what Box2D makes.
/// Any other use of Box2D, such as a game's own, still gets malloc() and free().
class Box2dMemory {
public:
    Box2dMemory();
    Box2dMemory(const Box2dMemory&) = delete;
    Box2dMemory& operator=(const Box2dMemory&) = delete;
    ~Box2dMemory();

    void* take(std::size_t bytes);
    /// Returns false for a block that is not one of its own.
    bool give(void* block);

private:
    recycled::HashMap<void*, std::size_t> sizes_;
};

}  // namespace scree
