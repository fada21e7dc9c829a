#include "soak/heap.hpp"

#include <malloc.h>

#include <atomic>

namespace scree::test {
namespace {

std::atomic<std::size_t> calls = 0;
std::atomic<std::size_t> doomedCall = 0;

}  // namespace

std::size_t allocations() {
    return calls;
}

void failAllocation(std::size_t count) {
    doomedCall = count;
}

std::size_t heapBytes() {
    recycled::release();
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

}  // namespace scree::test

#if !defined(SCREE_SANITIZED) && !defined(__SANITIZE_THREAD__)
// These stand before glibc's own for every library, and for operator new.
// NOLINTBEGIN(*-reserved-identifier,readability-*)
extern "C" {

void* __libc_malloc(std::size_t bytes);
void* __libc_calloc(std::size_t count, std::size_t bytes);
void* __libc_realloc(void* block, std::size_t bytes);

void* malloc(std::size_t bytes) noexcept {
    return ++scree::test::calls == scree::test::doomedCall ? nullptr : __libc_malloc(bytes);
}

void* calloc(std::size_t count, std::size_t bytes) noexcept {
    ++scree::test::calls;
    return __libc_calloc(count, bytes);
}

void* realloc(void* block, std::size_t bytes) noexcept {
    ++scree::test::calls;
    return __libc_realloc(block, bytes);
}

void* aligned_alloc(std::size_t alignment, std::size_t bytes) noexcept {
    ++scree::test::calls;
    return memalign(alignment, bytes);
}
}
// NOLINTEND(*-reserved-identifier,readability-*)
#endif
