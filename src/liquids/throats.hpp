// How much can flow between two places in a body of liquid: the width of the narrowest cut across
// the widest way between them and the ways beside it. Transfers that share that point share what it
// lets through.
#pragma once

#include "base/recycled.hpp"
#include "liquids/outlets.hpp"

namespace scree {

class Throats {
public:
    Throats(const LiquidRuns& liquid, const recycled::Vector<Bank>& banks)
        : liquid_(liquid), banks_(banks) {}

    /// Only for the bodies that are `wanted`, by their number. Those of one body are the same
    /// whichever others are.
    void find(const recycled::Vector<bool>& wanted);
    bool found() const { return found_; }
    /// The liquid has changed.
    void forget() { found_ = false; }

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

        void build(int spanCount, const recycled::Vector<Link>& links);
        /// Null if the two are one span, or are not joined.
        Node* throat(int a, int b);

    private:
        struct Passage {
            int a;
            int b;
            int width;
        };

        /// Keeps the passages that join two trees, and returns the rest.
        recycled::Vector<Passage> join(int spanCount, recycled::Vector<Passage>& passages);
        static void addDetours(int spanCount, recycled::Vector<Passage>& forest,
                               const recycled::Vector<Passage>& detours);

        recycled::Vector<Node> nodes_;
    };

    const LiquidRuns& liquid_;
    const recycled::Vector<Bank>& banks_;
    bool found_ = false;
    /// Links between columns measure sideways flow, and links between rows measure upright flow.
    Tree columns_;
    Tree rows_;
    /// A span's line is its y.
    recycled::Vector<Span> rowSpans_;
};

}  // namespace scree
