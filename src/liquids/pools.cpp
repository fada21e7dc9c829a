#include "liquids/pools.hpp"

namespace scree {
namespace {

constexpr int kMostGrains = 4;

/// Whether a run lies under the one before it, with at most a few sinking grains between them.
bool continuesColumn(const LiquidRuns& liquid, CellReader& cells, int run) {
    if (run == liquid.size() || liquid.runs[run].cap == Cap::Liquid) return run < liquid.size();
    const Span& above = liquid.spans[run - 1];
    const Span& span = liquid.spans[run];
    if (above.line != span.line || span.first - above.end > kMostGrains) return false;
    for (int y = above.end; y < span.first; ++y) {
        if (!cells.get({span.line, y}).falls()) return false;
    }
    return true;
}

/// Whether a solid stands over the lower of two neighbouring surfaces, below the higher one.
bool walledApart(CellReader& cells, const Span& a, const Span& b) {
    const Span& lower = a.first > b.first ? a : b;
    for (int y = lower.first - 2; y >= std::min(a.first, b.first); --y) {
        if (cells.get({lower.line, y}).solid()) return true;
    }
    return false;
}

}  // namespace

void Pools::find(const LiquidRuns& liquid, CellReader& cells) {
    recycled::Vector<Span> stacks;
    recycled::Vector<int> topRuns;
    stacks.reserve(liquid.size());
    topRuns.reserve(liquid.size());
    for (int run = 0; run < liquid.size(); ++run) {
        if (liquid.runs[run].cap != Cap::Open) continue;
        stacks.push_back(liquid.spans[run]);
        topRuns.push_back(run);
        while (continuesColumn(liquid, cells, run + 1)) {
            stacks.back().end = liquid.spans[++run].end;
        }
    }
    // Where a stack touches two in the next column, the surface goes on through the upper one.
    recycled::Vector<Link> links;
    findLinks(stacks, links);
    recycled::Vector<int> next(stacks.size(), kNone);
    recycled::Vector<bool> followsOne(stacks.size());
    for (const Link& link : links) {
        if (next[link.a] != kNone || followsOne[link.b] ||
            walledApart(cells, stacks[link.a], stacks[link.b]))
            continue;
        next[link.a] = link.b;
        followsOne[link.b] = true;
    }

    ofRun.assign(liquid.size(), kNone);
    for (int start = 0; start < static_cast<int>(stacks.size()); ++start) {
        if (followsOne[start]) continue;
        for (int stack = start; stack != kNone; stack = next[stack]) {
            for (int run = topRuns[stack];
                 run < liquid.size() && liquid.spans[run].line == stacks[stack].line &&
                 liquid.spans[run].end <= stacks[stack].end;
                 ++run) {
                ofRun[run] = start;
            }
        }
    }
}

}  // namespace scree
