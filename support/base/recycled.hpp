// Containers for the tick, on thread-local free lists by size class. Each thread reuses the blocks
// that it frees, so a steady tick asks the heap for nothing. A tick that is the busiest so far, or
// that makes or reshapes a body, does allocate. So does every tick with one pile of over about
// 6,000 awake crates, whose lists outgrow the largest kept block. Any thread may free any block.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

#if defined(__SANITIZE_ADDRESS__)
#define SCREE_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SCREE_SANITIZED
#endif
#endif

namespace scree::recycled {

/// Recycling would hide a use after free from AddressSanitizer.
#ifdef SCREE_SANITIZED
inline constexpr bool kEnabled = false;
#else
inline constexpr bool kEnabled = true;
#endif

inline constexpr std::size_t kWidestAlignment = 64;

struct Request {
    std::size_t bytes;
    bool list;     ///< A list's size varies from tick to tick, so it is rounded up to a power of 2.
    bool aligned;  ///< Whether it needs kWidestAlignment.
};

void* take(Request request);
void give(void* block, Request request) noexcept;
/// The bytes that take() asks of the heap.
std::size_t blockSize(Request request);
/// Frees all that this thread keeps.
void release() noexcept;

template <class T>
struct Allocator {
    using value_type = T;  // NOLINT(readability-identifier-naming)

    Allocator() = default;
    template <class Other>
    Allocator(const Allocator<Other>& /*other*/) {}

    T* allocate(std::size_t count) { return static_cast<T*>(take(requestFor(count))); }
    void deallocate(T* block, std::size_t count) {
        give(static_cast<void*>(block), requestFor(count));
    }
    bool operator==(const Allocator&) const = default;

private:
    static Request requestFor(std::size_t count) {
        static_assert(alignof(T) <= kWidestAlignment);
        // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
        return {count * sizeof(T), count > 1, alignof(T) > __STDCPP_DEFAULT_NEW_ALIGNMENT__};
    }
};

template <class T>
using Vector = std::vector<T, Allocator<T>>;
template <class Key, class Less = std::less<Key>>
using Set = std::set<Key, Less, Allocator<Key>>;
template <class Key, class Value, class Less = std::less<Key>>
using Map = std::map<Key, Value, Less, Allocator<std::pair<const Key, Value>>>;
template <class Key, class Value, class Hash = std::hash<Key>>
using HashMap =
    std::unordered_map<Key, Value, Hash, std::equal_to<>, Allocator<std::pair<const Key, Value>>>;

template <class T, class... Arguments>
std::shared_ptr<T> makeShared(Arguments&&... arguments) {
    return std::allocate_shared<T>(Allocator<T>(), std::forward<Arguments>(arguments)...);
}

}  // namespace scree::recycled
