#include "rigid/box2d/memory.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include <box2d/b2_settings.h>

namespace scree {
namespace {

constexpr std::size_t kAlignment = alignof(std::max_align_t);
/// A thread keeps few blocks of any one size, so small requests share blocks that grow to 4 MB.
constexpr std::size_t kLargestShared = std::size_t{1} << 17;
constexpr std::size_t kMostDoublings = 5;

thread_local constinit Box2dMemory* memoryInUse = nullptr;

}  // namespace

Box2dMemory::Box2dMemory() {
    memoryInUse = this;
}

Box2dMemory::~Box2dMemory() {
    memoryInUse = nullptr;
    for (const Block block : blocks_)
        recycled::give(block.data(), {.bytes = block.size(), .list = true});
}

void* Box2dMemory::take(std::size_t bytes) {
    bytes = (bytes / kAlignment + 1) * kAlignment;
    if (bytes > kLargestShared) return addBlock(bytes).data();
    if (bytes > room_.size())
        room_ = addBlock(kLargestShared << std::min(blocks_.size(), kMostDoublings));
    return std::exchange(room_, room_.subspan(bytes)).data();
}

bool Box2dMemory::holds(const void* block) const {
    const std::less<const void*> before;
    return std::ranges::any_of(blocks_, [&](Block own) {
        return !before(block, own.data()) && before(block, own.data() + own.size());
    });
}

Box2dMemory::Block Box2dMemory::addBlock(std::size_t bytes) {
    // Nothing may throw once the block is taken.
    blocks_.reserve(std::bit_ceil(blocks_.size() + 1));
    void* block = recycled::take({.bytes = bytes, .list = true});
    return blocks_.emplace_back(static_cast<std::byte*>(block), bytes);
}

}  // namespace scree

#ifdef __ELF__
// Weak, so that a Box2D which is linked into the same program keeps its own.
[[gnu::weak, gnu::visibility("default")]] void* b2Alloc_Default(int32 size) {
    return scree::memoryInUse != nullptr ? scree::memoryInUse->take(size) : std::malloc(size);
}

[[gnu::weak, gnu::visibility("default")]] void b2Free_Default(void* mem) {
    if (scree::memoryInUse == nullptr || !scree::memoryInUse->holds(mem)) std::free(mem);
}
#endif
