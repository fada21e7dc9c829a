#include "soak/heap.hpp"

#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <new>

namespace scree::test {
namespace {

std::atomic<std::size_t> calls = 0;

[[maybe_unused]] void* counted(void* block) {
    if (block == nullptr) throw std::bad_alloc();
    ++calls;
    return block;
}

}  // namespace

std::size_t allocations() {
    return calls;
}

std::size_t heapBytes() {
    recycled::release();
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

}  // namespace scree::test

#if !defined(SCREE_SANITIZED) && !defined(__SANITIZE_THREAD__)
// The standard library's other forms call these, and its operator delete calls free().
// NOLINTBEGIN(misc-new-delete-overloads)
[[gnu::noinline]] void* operator new(std::size_t bytes) {
    return scree::test::counted(std::malloc(bytes));
}

[[gnu::noinline]] void* operator new(std::size_t bytes, std::align_val_t alignment) {
    return scree::test::counted(memalign(static_cast<std::size_t>(alignment), bytes));
}
// NOLINTEND(misc-new-delete-overloads)
#endif
