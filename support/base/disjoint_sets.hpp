#pragma once

#include <algorithm>
#include <numeric>

#include "base/assert.hpp"
#include "base/recycled.hpp"

namespace scree {

/// Union-find with path halving. A set is named by its lowest member, in any order of joins.
class DisjointSets {
public:
    void reset(std::size_t count) {
        parents_.resize(count);
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    void add() { parents_.push_back(parents_.size()); }

    std::size_t find(std::size_t member) {
        SCREE_ASSERT(member < parents_.size());
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    void join(std::size_t a, std::size_t b) {
        const std::size_t first = find(a);
        const std::size_t second = find(b);
        parents_[std::max(first, second)] = std::min(first, second);
    }

private:
    recycled::Vector<std::size_t> parents_;
};

}  // namespace scree
