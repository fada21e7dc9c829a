// What the program asks of the heap.
#pragma once

#include <cstddef>

#include "base/recycled.hpp"

namespace scree::test {

/// The sanitizers have a heap of their own, of which these know nothing.
#ifdef __SANITIZE_THREAD__
inline constexpr bool kHeapIsWatched = false;
#else
inline constexpr bool kHeapIsWatched = recycled::kEnabled;
#endif

/// Blocks taken so far, by any library on any thread.
std::size_t allocations();
/// Makes malloc() fail once, when allocations() reaches `count`.
void failAllocation(std::size_t count);
/// In use, without the blocks that this thread keeps for later.
std::size_t heapBytes();

}  // namespace scree::test
