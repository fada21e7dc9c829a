// Connected-component labelling: runs of equal cells are joined, row by row, by union-find.
#include "geometry/components.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "base/disjoint_sets.hpp"
#include "base/rect.hpp"
#include "base/recycled.hpp"
#include "geometry/runs.hpp"

namespace scree {
namespace {

/// Equal cells side by side, as indices into the mask.
struct Run {
    int begin = 0;
    int end = 0;
};

void appendRuns(const Mask& mask, int y, recycled::Vector<Run>& runs) {
    const int rowEnd = (y + 1) * mask.width;
    for (int at = y * mask.width; at < rowEnd;) {
        const int begin = at;
        at += runLength(&mask.cells[begin], rowEnd - begin);
        if (mask.cells[begin] != 0) runs.push_back({begin, at});
    }
}

}  // namespace

Components findComponents(const Mask& mask, Adjacency adjacency) {
    SCREE_ASSERT(std::ssize(mask.cells) == mask.width * mask.height);
    const int overlap = adjacency == Adjacency::Sides ? 1 : 0;
    recycled::Vector<Run> runs;
    DisjointSets sets;
    for (int y = 0, above = 0; y < mask.height; ++y) {
        const int first = static_cast<int>(runs.size());
        appendRuns(mask, y, runs);
        for (int i = first; i < std::ssize(runs); ++i) {
            sets.add();
            const Run& run = runs[i];
            while (above < first && runs[above].end + mask.width < run.begin + overlap) ++above;
            for (int j = above; j < first && runs[j].begin + mask.width <= run.end - overlap; ++j) {
                if (mask.cells[runs[j].begin] == mask.cells[run.begin]) sets.join(i, j);
            }
        }
        above = first;
    }

    Components components{recycled::Vector<int>(mask.cells.size(), -1), {}};
    for (int i = 0; i < std::ssize(runs); ++i) {
        int number = components.ofCell[runs[sets.find(i)].begin];
        if (number < 0) {
            number = static_cast<int>(components.sizes.size());
            components.sizes.push_back(0);
            components.boxes.emplace_back();
        }
        const int length = runs[i].end - runs[i].begin;
        std::fill_n(components.ofCell.begin() + runs[i].begin, length, number);
        components.sizes[number] += length;
        Rect& box = components.boxes[number];
        box = unite(box, {runs[i].begin % mask.width, runs[i].begin / mask.width, length, 1});
    }
    return components;
}

}  // namespace scree
