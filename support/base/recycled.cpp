#include "base/recycled.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <new>
#include <utility>

#include "base/compiler.hpp"

namespace scree::recycled {
namespace {

constexpr int kSmallestShift = 5;
constexpr int kLargestShift = 22;
/// 4 MB. Larger blocks go back to the heap.
constexpr std::size_t kLargestKept = std::size_t{1} << kLargestShift;
/// There are 2⁴ size classes to each doubling, so a chunk's planes waste at most a sixteenth.
constexpr int kStepShift = 4;
/// A thread keeps 16 blocks of each size, or as many as make up kLargestKept if that is more.
constexpr std::size_t kAlwaysKept = 16;

struct FreeBlock {
    FreeBlock* next;
};

struct Shelf {
    FreeBlock* first;
    std::size_t count;
};

/// One thread's free lists. It has no destructor, since a static world outlives its thread's data.
struct Cupboard {
    /// By size, and then by whether they are aligned.
    std::array<std::array<Shelf, 2>, (kLargestShift - kSmallestShift + 1) << kStepShift> shelves;
    bool closed;
};

void clearOut(Cupboard& cupboard) noexcept;

#ifdef SCREE_THREAD_LOCALS_GO_EARLY
/// It is on the heap, so that it is still there to be cleared out.
Cupboard& ownCupboard() noexcept {
    static constinit Cupboard closed{.shelves = {}, .closed = true};
    thread_local constinit Cupboard* own = nullptr;
    if (own != nullptr) return *own;
    own = new (std::nothrow) Cupboard{};
    if (own == nullptr) return closed;
    const auto close = [](void* cupboard) {
        clearOut(*static_cast<Cupboard*>(cupboard));
        delete static_cast<Cupboard*>(cupboard);
        own = &closed;
    };
    atThreadExit(close, own);
    return *own;
}
#else
Cupboard& ownCupboard() noexcept {
    thread_local constinit Cupboard own{};
    return own;
}

struct Janitor {
    ~Janitor() {
        release();
        ownCupboard().closed = true;
    }
};
#endif

struct Size {
    std::size_t bytes;
    std::size_t index;
};

Size roundUp(Request request) {
    std::size_t bytes = std::max(request.bytes, std::size_t{1} << kSmallestShift);
    if (request.list) bytes = std::bit_ceil(bytes);
    const auto doubling = static_cast<std::size_t>(std::bit_width(bytes)) - 1;
    const std::size_t steps = ((bytes - 1) >> (doubling - kStepShift)) + 1;
    return {steps << (doubling - kStepShift),
            ((doubling - kSmallestShift) << kStepShift) + steps - (1U << kStepShift)};
}

/// Aligns by hand within a plain block. Before version 2.38, glibc cannot reuse a freed aligned
/// block for a request of the same size, which nearly doubles the memory of a set of snapshots.
void* fromHeap(std::size_t bytes, bool aligned) {
    if (!aligned) return operator new(bytes);
    if (!kEnabled) return operator new (bytes, std::align_val_t{kWidestAlignment});
    auto* const plain = static_cast<unsigned char*>(operator new(bytes + kWidestAlignment));
    const std::size_t skipped =
        kWidestAlignment - reinterpret_cast<std::uintptr_t>(plain) % kWidestAlignment;
    plain[skipped - 1] = static_cast<unsigned char>(skipped);
    return plain + skipped;
}

void toHeap(void* block, bool aligned) {
    if (!aligned) return operator delete(block);
    if (!kEnabled) return operator delete (block, std::align_val_t{kWidestAlignment});
    auto* const start = static_cast<unsigned char*>(block);
    operator delete(start - start[-1]);
}

void clearOut(Cupboard& cupboard) noexcept {
    if (cupboard.closed) return;
    for (std::array<Shelf, 2>& shelves : cupboard.shelves) {
        for (const int aligned : {0, 1}) {
            for (FreeBlock* block = std::exchange(shelves[aligned], {}).first; block != nullptr;)
                toHeap(std::exchange(block, block->next), aligned != 0);
        }
    }
}

}  // namespace

void* take(Request request) {
    if (!kEnabled || request.bytes > kLargestKept) return fromHeap(request.bytes, request.aligned);
    const Size size = roundUp(request);
    Shelf& shelf = ownCupboard().shelves[size.index][request.aligned ? 1 : 0];
    if (shelf.first == nullptr) return fromHeap(size.bytes, request.aligned);
    --shelf.count;
    return std::exchange(shelf.first, shelf.first->next);
}

void give(void* block, Request request) noexcept {
    Cupboard& cupboard = ownCupboard();
    if (!kEnabled || request.bytes > kLargestKept || cupboard.closed)
        return toHeap(block, request.aligned);
    const Size size = roundUp(request);
    Shelf& shelf = cupboard.shelves[size.index][request.aligned ? 1 : 0];
    if (shelf.count >= kAlwaysKept && shelf.count * size.bytes >= kLargestKept)
        return toHeap(block, request.aligned);
#ifndef SCREE_THREAD_LOCALS_GO_EARLY
    if (shelf.count == 0) {
        thread_local const Janitor kJanitor;
    }
#endif
    ++shelf.count;
    shelf.first = new (block) FreeBlock{shelf.first};
}

std::size_t blockSize(Request request) {
    const bool kept = kEnabled && request.bytes <= kLargestKept;
    return (kept ? roundUp(request).bytes : request.bytes) +
           (request.aligned ? kWidestAlignment : 0);
}

void release() noexcept {
    clearOut(ownCupboard());
}

}  // namespace scree::recycled
