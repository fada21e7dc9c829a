#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace scree::geometry {

/// Union-find. A set is named by its lowest member.
class DisjointSets {
public:
    explicit DisjointSets(int count = 0) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    int add() { return parents_.emplace_back(static_cast<int>(parents_.size())); }

    int find(int member) {
        while (parents_[member] != member) {
            parents_[member] = parents_[parents_[member]];
            member = parents_[member];
        }
        return member;
    }

    /// Returns the name of the union.
    int join(int a, int b) {
        a = find(a);
        b = find(b);
        return parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<int> parents_;
};

}  // namespace scree::geometry
