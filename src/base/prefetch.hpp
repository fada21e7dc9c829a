#pragma once

namespace scree {

/// Asks for a line that will be wanted soon, but not at once. It goes only as far as the second
/// cache, which can wait for many more lines at a time than the first.
[[gnu::always_inline]] inline void fetchAhead(const void* line) {
    __builtin_prefetch(line, 0, 2);
}

}  // namespace scree
