#include "pressure/liquids/throats.hpp"

#include <climits>

namespace scree {

Throats::Throats(const LiquidRuns& liquid, const std::vector<Bank>& banks) : liquid_(liquid) {
    std::vector<Link> links = liquid.links;
    std::erase_if(links, [&](const Link& link) {
        return liquid.runs[link.a].body != liquid.runs[link.b].body;
    });
    columns_.build(liquid.size(), links);

    // Every row of a body begins at a left bank and ends at the next right bank.
    struct Edge {
        int y;
        int x;
        int body;
        auto operator<=>(const Edge&) const = default;
    };
    std::array<std::vector<Edge>, 2> edges;
    for (const Bank& bank : banks) {
        for (int y = bank.first; y < bank.end; ++y) {
            edges[bank.side > 0 ? 1 : 0].push_back(
                {y, liquid.spans[bank.run].line, liquid.runs[bank.run].body});
        }
    }
    for (std::vector<Edge>& side : edges) std::ranges::sort(side);
    for (std::size_t index = 0; index < edges[0].size(); ++index) {
        rowSpans_.push_back({edges[0][index].y, edges[0][index].x, edges[1][index].x + 1});
    }
    findLinks(rowSpans_, links);
    std::erase_if(links,
                  [&](const Link& link) { return edges[0][link.a].body != edges[0][link.b].body; });
    rows_.build(static_cast<int>(rowSpans_.size()), std::move(links));
}

bool Throats::admit(Point from, Point to, int speed, int dither) {
    const std::array throats = {
        columns_.throat(findSpan(liquid_.spans, from.x, from.y),
                        findSpan(liquid_.spans, to.x, to.y)),
        rows_.throat(findSpan(rowSpans_, from.y, from.x), findSpan(rowSpans_, to.y, to.x))};
    for (const Tree::Node* throat : throats) {
        if (throat != nullptr &&
            throat->used >= (std::int64_t{throat->width} * speed + dither) / kFlowUnit)
            return false;
    }
    for (Tree::Node* throat : throats) {
        if (throat != nullptr) ++throat->used;
    }
    return true;
}

void Throats::Tree::build(int spanCount, std::vector<Link> links) {
    for (int index = 0; index < spanCount; ++index)
        nodes_.push_back({.parent = index, .order = INT_MAX});
    const auto root = [&](int index) {
        while (nodes_[index].parent != index) index = nodes_[index].parent;
        return index;
    };
    std::ranges::stable_sort(links, {}, [](const Link& link) { return link.first - link.end; });
    int order = 0;
    for (const Link& link : links) {
        int small = root(link.a);
        int large = root(link.b);
        if (small == large) continue;
        if (nodes_[small].size > nodes_[large].size) std::swap(small, large);
        nodes_[large].size += nodes_[small].size;
        nodes_[small] = {large, nodes_[small].size, link.end - link.first, order++};
    }
}

Throats::Tree::Node* Throats::Tree::throat(int a, int b) {
    Node* last = nullptr;
    while (a != b) {
        if (nodes_[a].order > nodes_[b].order) std::swap(a, b);
        if (nodes_[a].parent == a) return nullptr;
        last = &nodes_[a];
        a = last->parent;
    }
    return last;
}

}  // namespace scree
