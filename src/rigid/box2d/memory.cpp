#include "rigid/box2d/memory.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/assert.hpp"

namespace scree {
namespace {

constexpr std::size_t kAlignment = alignof(std::max_align_t);
/// A thread keeps few blocks of any one size, so small requests share blocks that grow to 4 MB.
constexpr std::size_t kLargestShared = std::size_t{1} << 17;
constexpr std::size_t kMostDoublings = 5;

thread_local constinit Box2dMemory* memoryInUse = nullptr;

}  // namespace

Box2dMemory::Box2dMemory() {
    SCREE_ASSERT(memoryInUse == nullptr);
    memoryInUse = this;
}

Box2dMemory::~Box2dMemory() {
    memoryInUse = nullptr;
    for (const Block block : blocks_)
        recycled::give(block.data(), {.bytes = block.size(), .list = true});
}

Box2dMemory& Box2dMemory::inUse() {
    SCREE_ASSERT(memoryInUse != nullptr);
    return *memoryInUse;
}

void* Box2dMemory::take(std::size_t bytes) {
    bytes = (bytes / kAlignment + 1) * kAlignment;
    if (bytes > kLargestShared) return addBlock(bytes).data();
    if (bytes > room_.size())
        room_ = addBlock(kLargestShared << std::min(blocks_.size(), kMostDoublings));
    return std::exchange(room_, room_.subspan(bytes)).data();
}

Box2dMemory::Block Box2dMemory::addBlock(std::size_t bytes) {
    // Nothing may throw once the block is taken.
    blocks_.reserve(std::bit_ceil(blocks_.size() + 1));
    void* block = recycled::take({.bytes = bytes, .list = true});
    return blocks_.emplace_back(static_cast<std::byte*>(block), bytes);
}

}  // namespace scree
