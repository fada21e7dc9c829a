#include "flow/aggregation.hpp"

#include <array>
#include <bit>

#include "base/compiler.hpp"
#include "base/disjoint_sets.hpp"

namespace scree::flow {
namespace {

/// Calls `visit(side, row, own)` for each row of blocks in the pages. `row` is its first unknown,
/// and `own` the coarse one at that place. `side` is a constant, so that a row's loop fits vectors.
template <class Visit>
void forEachBlockRow(const Level& fine, const Level& coarse, const Visit& visit) {
    const auto run = [&](auto side) {
        int own = coarse.first();
        for (int row = fine.first(), end = fine.firstLoose(); row < end;
             row += 2 * side, own += side / 2)
            visit(side, row, own);
    };
    if (fine.side == 16) run(std::integral_constant<int, 16>());
    if (fine.side == 8) run(std::integral_constant<int, 8>());
    if (fine.side == 4) run(std::integral_constant<int, 4>());
    if (fine.side == 2) run(std::integral_constant<int, 2>());
}

/// Adds the two rows of a row of blocks, and then each pair in the sum.
template <int Side, class Value>
SCREE_ALWAYS_INLINE inline void sumBlocks(const Value& valueAt, float* sums) {
    std::array<float, Side> columns;
    for (int x = 0; x < Side; ++x) columns[x] = valueAt(x) + valueAt(x + Side);
    for (int x = 0; x < Side / 2; ++x) sums[x] = columns[2 * x] + columns[2 * x + 1];
}

float oneIfPositive(float value) {
    return value > 0 ? 1 : 0;
}

class Aggregation {
public:
    Aggregation(Level& fine, Level& coarse) : fine_(fine), coarse_(coarse), side_(fine.side) {
        coarse.side = fine.side / 2;
        coarse.chunks = fine.chunks;
        coarse.loosePlaces.clear();
    }

    void run() {
        findStrays();
        for (const int at : fine_.strays) takeEdgesOf(at);
        findParents();
        coarse_.reset();
        sumChildren(fine_, fine_.ground.data(), coarse_, coarse_.ground);
        sumPageEdges();
        for (const auto* edges : {&fine_.looseEdges, &strayEdges_}) {
            for (const Level::Edge& edge : *edges) {
                const int from = fine_.parentOf(edge.from);
                const int to = fine_.parentOf(edge.to);
                if (from != to) coarse_.join({from, to, edge.weight}, coarse_.looseEdges);
            }
        }
    }

private:
    void findStrays() {
        fine_.strays.clear();
        fine_.strayParents.resize(fine_.diagonal.size());
        fine_.inPlace.assign(fine_.diagonal.size(), 0);
        forEachBlockRow(fine_, coarse_, [&](auto side, int row, int /*own*/) {
            const float* diagonal = &fine_.diagonal[row];
            const float* toNext = &fine_.toNext[row];
            const float* toBelow = &fine_.toBelow[row];
            std::array<float, 2 * side> used;
            for (int x = 0; x < 2 * side; ++x) used[x] = oneIfPositive(diagonal[x]);
            std::ranges::copy(used, &fine_.inPlace[row]);
            // A block has as many pieces as it has unknowns, less the edges that join them.
            std::array<float, side> unjoined;
            std::array<float, side> across;
            for (int x = 0; x < side; ++x) {
                unjoined[x] = used[x] + used[x + side] - oneIfPositive(toBelow[x]);
                across[x] = oneIfPositive(toNext[x]) + oneIfPositive(toNext[x + side]);
            }
            for (int x = 0; x < side; x += 2) {
                if (unjoined[x] + unjoined[x + 1] - across[x] > 1) splitBlock(row + x);
            }
        });
        for (int at = side_ > 1 ? fine_.firstLoose() : fine_.first(); at < fine_.end(); ++at) {
            if (fine_.diagonal[at] > 0) addStray(at);
        }
    }

    /// Only the first piece stays in place.
    void splitBlock(int corner) {
        const std::array members{corner, corner + 1, corner + side_, corner + side_ + 1};
        const std::array weights{fine_.toNext[corner], fine_.toBelow[corner],
                                 fine_.toBelow[corner + 1], fine_.toNext[corner + side_]};
        constexpr std::array kEnds{0b0011U, 0b0101U, 0b1010U, 0b1100U};
        unsigned piece = 1;
        while (fine_.inPlace[members[std::countr_zero(piece)]] == 0) piece *= 2;
        for (const int edge : {0, 1, 2, 3, 2, 1}) {
            if (weights[edge] > 0 && (piece & kEnds[edge]) != 0) piece |= kEnds[edge];
        }
        for (int member = 0; member < 4; ++member) {
            if (fine_.inPlace[members[member]] != 0 && (piece >> member & 1) == 0)
                addStray(members[member]);
        }
    }

    /// Until it has a parent, it keeps its place in the list there.
    void addStray(int at) {
        fine_.inPlace[at] = 0;
        fine_.strayParents[at] = static_cast<int>(fine_.strays.size());
        fine_.strays.push_back(at);
    }

    /// Beyond a chunk it rounds towards 0, or the two sides of an axis would never meet.
    Point halved(Point place) const {
        return side_ > 1 ? Point{place.x >> 1, place.y >> 1} : Point{place.x / 2, place.y / 2};
    }

    bool isStray(int at) const { return fine_.inPlace[at] == 0; }

    void takeEdgesOf(int at) {
        for (const int stride : {1, side_}) {
            const Level::Values& weights = stride == 1 ? fine_.toNext : fine_.toBelow;
            if (side_ < 2 || at >= fine_.firstLoose()) return;
            if (weights[at] > 0) strayEdges_.push_back({at, at + stride, weights[at]});
            if (weights[at - stride] > 0 && !isStray(at - stride))
                strayEdges_.push_back({at - stride, at, weights[at - stride]});
        }
    }

    /// Strays that are joined within a block share a parent: that of an unknown which is in place,
    /// or else a loose one.
    void findParents() {
        DisjointSets sets;
        sets.reset(fine_.strays.size());
        recycled::Vector<std::pair<int, int>> homes;
        for (const auto* edges : {&fine_.looseEdges, &strayEdges_}) {
            for (auto [from, to, weight] : *edges) {
                if (!isStray(from)) std::swap(from, to);
                if (!isStray(from) || halved(fine_.placeOf(from)) != halved(fine_.placeOf(to)))
                    continue;
                if (isStray(to)) {
                    sets.join(fine_.strayParents[from], fine_.strayParents[to]);
                } else {
                    homes.emplace_back(fine_.strayParents[from], fine_.parentOf(to));
                }
            }
        }
        recycled::Vector<int> parents(fine_.strays.size());
        for (const auto& [stray, parent] : homes) parents[sets.find(stray)] = parent;
        for (std::size_t stray = 0; stray < fine_.strays.size(); ++stray) {
            int& parent = parents[sets.find(stray)];
            if (parent == 0) {
                parent = coarse_.end();
                coarse_.loosePlaces.push_back(halved(fine_.placeOf(fine_.strays[stray])));
            }
            fine_.strayParents[fine_.strays[stray]] = parent;
        }
    }

    /// Those that lead from one block to the next, between unknowns that are in place.
    void sumPageEdges() {
        forEachBlockRow(fine_, coarse_, [&](auto side, int row, int own) {
            const float* inPlace = &fine_.inPlace[row];
            const float* toNext = &fine_.toNext[row];
            const float* toBelow = &fine_.toBelow[row];
            std::array<float, side> right;
            std::array<float, side> down;
            for (int x = 0; x < side; ++x) {
                const int lower = x + side;
                right[x] = toNext[x] * inPlace[x] * inPlace[x + 1] +
                           toNext[lower] * inPlace[lower] * inPlace[lower + 1];
                down[x] = toBelow[lower] * inPlace[lower] * inPlace[lower + side];
            }
            for (int x = 0; x < side / 2; ++x) coarse_.toNext[own + x] = right[2 * x + 1];
            for (int x = 0; x < side / 2; ++x)
                coarse_.toBelow[own + x] = down[2 * x] + down[2 * x + 1];
        });
    }

    Level& fine_;
    Level& coarse_;
    int side_;
    recycled::Vector<Level::Edge> strayEdges_;  ///< Those of the pages that have a stray at an end.
};

}  // namespace

void aggregate(Level& fine, Level& coarse) {
    Aggregation(fine, coarse).run();
}

void sumChildren(const Level& fine, const float* values, const Level& coarse, Level::Values& sums) {
    forEachBlockRow(fine, coarse, [&](auto side, int row, int own) {
        const float* inPlace = &fine.inPlace[row];
        sumBlocks<side>([&](int x) { return values[row + x] * inPlace[x]; }, &sums[own]);
    });
    std::fill(sums.begin() + coarse.firstLoose(), sums.end(), 0.0F);
    for (const int at : fine.strays) sums[fine.strayParents[at]] += values[at];
}

void addCorrections(const Level& coarse, float scale, Level& fine) {
    forEachBlockRow(fine, coarse, [&](auto side, int row, int own) {
        std::array<float, side> added;
        for (int x = 0; x < side / 2; ++x)
            added[2 * x] = added[2 * x + 1] = scale * coarse.correction[own + x];
        const float* __restrict inPlace = &fine.inPlace[row];
        float* __restrict correction = &fine.correction[row];
        for (int x = 0; x < side; ++x) correction[x] += added[x] * inPlace[x];
        for (int x = 0; x < side; ++x) correction[x + side] += added[x] * inPlace[x + side];
    });
    for (const int at : fine.strays)
        fine.correction[at] += scale * coarse.correction[fine.strayParents[at]];
}

}  // namespace scree::flow
