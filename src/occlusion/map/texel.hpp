#pragma once

#include <array>
#include <span>

#include "occlusion/map/depth_map.hpp"
#include "occlusion/map/facet.hpp"

namespace scree::occlusion {

/// Gathers the patches of one texel while its tile is drawn. Patches are only ever merged into
/// larger ones, so a shape may grow but never shrinks.
class Texel {
public:
    /// A texel is unset until this is called.
    void clear() {
        count_ = 0;
        hiddenFrom_ = std::numeric_limits<float>::infinity();
    }

    /// Nothing from this depth on can be seen or reached.
    float hiddenFrom() const { return hiddenFrom_; }

    /// Returns a spare patch for the caller to fill in before accept().
    Patch& incoming() { return patches_[count_]; }
    /// Adds the incoming patch, which is the part of `facet` in this texel, centred on (x, y).
    void accept(const Facet& facet, double x, double y, const DepthMap& map);
    /// Adds the incoming patch as it is, to a texel that has room for it.
    void keep(Mode mode);

    std::span<const Patch> patches() const { return {patches_.data(), count_}; }

private:
    void hideFrom(float depth);
    void mergeDeepest();
    void mergeCheapest(const DepthMap& map);

    std::size_t count_;
    float hiddenFrom_;
    std::array<Patch, kMaxPatches + 1> patches_;  // Left unset: a tile has 100 KB of these.
};

}  // namespace scree::occlusion
