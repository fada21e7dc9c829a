// How much can flow between two places in a body of liquid: the width of the narrowest cut across
// the widest way between them and the ways beside it. Transfers that share that point share what it
// lets through.
#pragma once

#include <vector>

#include "pressure/liquids/outlets.hpp"

namespace scree {

class Throats {
public:
    /// Only for the bodies that are `wanted`, by their number.
    Throats(const LiquidRuns& liquid, const std::vector<Bank>& banks,
            const std::vector<bool>& wanted);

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

        void build(int spanCount, const std::vector<Link>& links);
        /// Null if the two are one span, or are not joined.
        Node* throat(int a, int b);

    private:
        struct Passage {
            int a;
            int b;
            int width;
        };

        /// Keeps the passages that join two trees, and returns the rest.
        std::vector<Passage> join(int spanCount, std::vector<Passage>& passages);
        static void addDetours(int spanCount, std::vector<Passage>& forest,
                               const std::vector<Passage>& detours);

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
