// Graphs whose nodes are spans of cells along parallel lines: columns or rows.
#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

namespace scree {

/// The cells from `first` up to `end` on one line. Lists of them are sorted and disjoint.
struct Span {
    int line;
    int first;
    int end;

    int length() const { return end - first; }
    std::pair<int, int> start() const { return {line, first}; }
};

inline constexpr int kNone = -1;

/// Spans on neighbouring lines that share the sides of some cells. `a` is on the lower line.
struct Link {
    int a;
    int b;
    int first;
    int end;
};

inline void findLinks(std::span<const Span> spans, std::vector<Link>& links) {
    links.clear();
    const int count = static_cast<int>(spans.size());
    for (int a = 0, start = 0; a < count; ++a) {
        const Span& own = spans[a];
        while (start < count && std::pair(spans[start].line, spans[start].end) <=
                                    std::pair(own.line + 1, own.first)) {
            ++start;
        }
        for (int b = start; b < count && spans[b].line == own.line + 1 && spans[b].first < own.end;
             ++b) {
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
