// How much can flow between two places in a body of liquid: the width of the narrowest point on
// the widest way between them. Transfers that share that point share what it lets through.
#pragma once

#include <vector>

#include "pressure/liquids/outlets.hpp"

namespace scree {

class Throats {
public:
    Throats(const LiquidRuns& liquid, const std::vector<Bank>& banks);

    /// Takes room for one more cell between two cells of one body, if there is any left in this
    /// tick at `speed`. `dither`, under kFlowUnit, rounds fractions of a cell.
    bool admit(Point from, Point to, int speed, int dither);

private:
    /// Spans joined from the widest link to the narrowest, so that the narrowest link on the way
    /// up from two spans to where they meet is their throat.
    class Tree {
    public:
        struct Node {
            int parent;
            int size = 1;
            int width = 0;  ///< Of the link to the parent.
            int order = 0;  ///< In which that link was joined; a parent's is later.
            int used = 0;
        };

        void build(int spanCount, std::vector<Link> links);
        /// Null if the two are one span, or are not joined.
        Node* throat(int a, int b);

    private:
        std::vector<Node> nodes_;
    };

    const LiquidRuns& liquid_;
    /// Links between columns measure sideways flow, and links between rows measure upright flow.
    Tree columns_;
    Tree rows_;
    /// A span's line is its y.
    std::vector<Span> rowSpans_;
};

}  // namespace scree
