// Graphs whose nodes are spans of cells along parallel lines: columns or rows.
#pragma once

#include <algorithm>
#include <numeric>
#include <span>

#include "base/recycled.hpp"

namespace scree {

/// The cells from `first` up to `end` on one line. Lists of them are sorted and disjoint.
struct Span {
    int line;
    int first;
    int end;

    int length() const { return end - first; }
};

inline constexpr int kNone = -1;

/// Spans on neighbouring lines that share the sides of some cells. `a` is on the lower line.
struct Link {
    int a;
    int b;
    int first;
    int end;
};

inline void findLinks(std::span<const Span> spans, recycled::Vector<Link>& links) {
    const auto place = [](int line, int along) { return (std::int64_t{line} << 32) + along; };
    links.clear();
    links.reserve(spans.size());
    const int count = static_cast<int>(spans.size());
    for (int a = 0, start = 0; a < count; ++a) {
        const Span own = spans[a];
        const std::int64_t from = place(own.line + 1, own.first);
        const std::int64_t to = place(own.line + 1, own.end);
        while (start < count && place(spans[start].line, spans[start].end) <= from) ++start;
        for (int b = start; b < count && place(spans[b].line, spans[b].first) < to; ++b) {
            links.push_back(
                {a, b, std::max(own.first, spans[b].first), std::min(own.end, spans[b].end)});
        }
    }
}

/// The span that holds a cell, or kNone.
inline int findSpan(std::span<const Span> spans, int line, int along) {
    const auto found = std::ranges::partition_point(spans, [&](const Span& span) {
        return std::pair(span.line, span.end) <= std::pair(line, along);
    });
    const bool holds = found != spans.end() && found->line == line && found->first <= along;
    return holds ? static_cast<int>(found - spans.begin()) : kNone;
}

}  // namespace scree
