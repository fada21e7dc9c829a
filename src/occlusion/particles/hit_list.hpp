#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <scree/occlusion.hpp>

namespace scree::occlusion {

/// The hits of one step. The particles of a burst tend to land together, and fresh pages of memory
/// would then cost a third of that step. So room is written to beforehand, a little in each step.
class HitList {
public:
    std::span<const Hit> all() const { return std::span(room_).first(count_); }

    /// Empties the list, and goes on making room for `expected` hits.
    void restart(std::size_t expected) {
        constexpr std::size_t kRoomPerStep = 16384;
        count_ = 0;
        if (expected <= room_.size()) return;
        if (expected > room_.capacity()) room_.reserve(std::max(expected, 2 * room_.size()));
        room_.resize(std::min(expected, room_.size() + kRoomPerStep));
    }

    void add(std::span<const Hit> hits) {
        if (count_ + hits.size() > room_.size()) room_.resize(count_ + hits.size());
        std::ranges::copy(hits, room_.begin() + static_cast<std::ptrdiff_t>(count_));
        count_ += hits.size();
    }

private:
    std::vector<Hit> room_;
    std::size_t count_ = 0;
};

}  // namespace scree::occlusion
