#include "liquids/throats.hpp"

#include <climits>

#include "base/sorting.hpp"

namespace scree {

void Throats::find(const recycled::Vector<bool>& wanted) {
    found_ = true;
    recycled::Vector<Link> links = liquid_.links;
    std::erase_if(links, [&](const Link& link) {
        return !wanted[liquid_.runs[link.a].volume] ||
               liquid_.runs[link.a].volume != liquid_.runs[link.b].volume;
    });
    columns_.build(liquid_.size(), links);

    // Every row of a body begins at a left bank and ends at the next right bank.
    struct Edge {
        int y;
        int x;
        int volume;
    };
    std::array<recycled::Vector<Edge>, 2> edges;
    for (recycled::Vector<Edge>& side : edges) side.reserve(2 * banks_.size());
    for (const Bank& bank : banks_) {
        if (!wanted[liquid_.runs[bank.run].volume]) continue;
        for (int y = bank.first; y < bank.end; ++y) {
            edges[bank.side > 0 ? 1 : 0].push_back(
                {y, liquid_.spans[bank.run].line, liquid_.runs[bank.run].volume});
        }
    }
    for (recycled::Vector<Edge>& side : edges) {
        radixSort(side, &Edge::x);
        radixSort(side, &Edge::y);
    }
    rowSpans_.resize(edges[0].size());
    for (std::size_t index = 0; index < edges[0].size(); ++index)
        rowSpans_[index] = {edges[0][index].y, edges[0][index].x, edges[1][index].x + 1};
    findLinks(rowSpans_, links);
    std::erase_if(links, [&](const Link& link) {
        return edges[0][link.a].volume != edges[0][link.b].volume;
    });
    rows_.build(static_cast<int>(rowSpans_.size()), links);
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

void Throats::Tree::build(int spanCount, const recycled::Vector<Link>& links) {
    recycled::Vector<Passage> passages(links.size());
    std::ranges::transform(links, passages.begin(), [](const Link& link) {
        return Passage{link.a, link.b, link.end - link.first};
    });
    const recycled::Vector<Passage> detours = join(spanCount, passages);
    if (detours.empty()) return;
    addDetours(spanCount, passages, detours);
    join(spanCount, passages);
}

recycled::Vector<Throats::Tree::Passage> Throats::Tree::join(int spanCount,
                                                             recycled::Vector<Passage>& passages) {
    nodes_.resize(spanCount);
    for (int index = 0; index < spanCount; ++index)
        nodes_[index] = {.parent = index, .order = INT_MAX};
    const auto root = [&](int index) {
        // Most are within two steps of it, and a root is its own parent.
        index = nodes_[nodes_[index].parent].parent;
        while (nodes_[index].parent != index) index = nodes_[index].parent;
        return index;
    };
    radixSort(passages, [](const Passage& each) { return -each.width; });
    recycled::Vector<Passage> detours;
    int joined = 0;
    for (const Passage passage : passages) {
        int small = root(passage.a);
        int large = root(passage.b);
        if (small == large) {
            detours.push_back(passage);
            continue;
        }
        if (nodes_[small].size > nodes_[large].size) std::swap(small, large);
        nodes_[large].size += nodes_[small].size;
        nodes_[small] = {large, nodes_[small].size, passage.width, joined};
        passages[joined++] = passage;
    }
    passages.resize(joined);
    return detours;
}

/// Widens every passage of the forest by the detours that lead round it.
void Throats::Tree::addDetours(int spanCount, recycled::Vector<Passage>& forest,
                               const recycled::Vector<Passage>& detours) {
    // Leaves are peeled off one by one. Exclusive ors leave a leaf with its last passage, and the
    // span at the other end of that.
    struct Joins {
        int count = 0;
        int passage = 0;
        int parent = 0;
        int peeled = INT_MAX;
    };
    recycled::Vector<Joins> spans(spanCount);
    const auto toggle = [&](int span, int passage, int other, int change) {
        spans[span].count += change;
        spans[span].passage ^= passage;
        spans[span].parent ^= other;
    };
    for (int index = 0; index < std::ssize(forest); ++index) {
        toggle(forest[index].a, index, forest[index].b, 1);
        toggle(forest[index].b, index, forest[index].a, 1);
    }
    for (int start = 0, count = 0; start < spanCount; ++start) {
        for (int leaf = start; spans[leaf].count == 1; leaf = spans[leaf].parent) {
            spans[leaf].count = 0;
            spans[leaf].peeled = count++;
            toggle(spans[leaf].parent, spans[leaf].passage, leaf, -1);
        }
    }
    for (auto [a, b, width] : detours) {
        while (a != b) {
            if (spans[a].peeled > spans[b].peeled) std::swap(a, b);
            forest[spans[a].passage].width += width;
            a = spans[a].parent;
        }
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
