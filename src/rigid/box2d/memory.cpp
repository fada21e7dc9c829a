#include "rigid/box2d/memory.hpp"

#include <cstdlib>

#include <box2d/b2_settings.h>

namespace scree {
namespace {

thread_local constinit Box2dMemory* memoryInUse = nullptr;

}  // namespace

Box2dMemory::Box2dMemory() {
    memoryInUse = this;
}

Box2dMemory::~Box2dMemory() {
    memoryInUse = nullptr;
    // Box2D leaves blocks behind if memory runs out.
    while (!sizes_.empty()) give(sizes_.begin()->first);
}

void* Box2dMemory::take(std::size_t bytes) {
    void* block = recycled::take({.bytes = bytes, .list = true});
    sizes_.emplace(block, bytes);
    return block;
}

bool Box2dMemory::give(void* block) {
    const auto entry = sizes_.extract(block);
    if (entry) recycled::give(block, {.bytes = entry.mapped(), .list = true});
    return !entry.empty();
}

}  // namespace scree

#ifdef __ELF__
// Weak, so that a Box2D which is linked into the same program keeps its own.
[[gnu::weak, gnu::visibility("default")]] void* b2Alloc_Default(int32 size) {
    return scree::memoryInUse != nullptr ? scree::memoryInUse->take(size) : std::malloc(size);
}

[[gnu::weak, gnu::visibility("default")]] void b2Free_Default(void* mem) {
    if (scree::memoryInUse == nullptr || !scree::memoryInUse->give(mem)) std::free(mem);
}
#endif
