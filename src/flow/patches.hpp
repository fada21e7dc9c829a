// The patches that one tick of flow works on. They are made only as they are needed, and kept for
// as long as they are.
#pragma once

#include "base/workers.hpp"
#include "flow/patch.hpp"
#include "flow/plane_kernels.hpp"

namespace scree::flow {

class Patches {
public:
    Patches(const Grid& grid, Workers& workers, std::size_t isa)
        : grid_(grid),
          workers_(workers),
          kernels_(availableKernels().at(isa)),
          planeKernels_(availablePlaneKernels().at(isa)) {}

    /// Starts a tick, with a patch for each chunk of a field, and those within its cells' reach.
    void begin(const Field& field);
    /// Frees the patches that this tick did not use.
    void end();
    void clear();

    // These three may make patches, so a parallel pass must not call them.
    Patch& at(Point chunk);
    /// Links a node's patch to those that its links and its window lie in.
    void surround(Place place) {
        const Point corner = tileCorner(place.tile());
        if (std::min(corner.x, corner.y) == 0 ||
            std::max(corner.x, corner.y) == kChunkSide - kTileSide)
            surroundEdge(*place.patch, corner);
    }
    /// Lists the patches that are awake, and links each to those that its cells can reach.
    void findAwake();

    /// Null unless this tick has made it.
    Patch* find(Point chunk);
    /// A number that no node has as its `search`.
    std::uint32_t startSearch() { return ++searches_; }

    /// False for a chunk that is empty, frozen or all one solid.
    bool mayBeWet(Point chunk) const { return grid_.find(chunk) != nullptr; }
    const MaterialTable& materials() const { return grid_.materials(); }
    const Kernels& kernels() const { return kernels_; }
    const PlaneKernels& planeKernels() const { return planeKernels_; }
    /// In the order in which this tick has made them, which depends only on the world's state.
    const recycled::Vector<Patch*>& all() const { return all_; }
    const recycled::Vector<Patch*>& awake() const { return awake_; }

    /// Calls `task(index)` for each index below `count`, in parallel if that is worth it.
    template <class Task>
    void inParallel(std::size_t count, const Task& task) const {
        constexpr std::size_t kWorthSharing = 6;
        workers_.run(count, count >= kWorthSharing, task);
    }
    /// Calls `task(patch)` for each that is awake, in the same way.
    template <class Task>
    void forEachAwake(const Task& task) const {
        inParallel(awake_.size(), [&](std::size_t index) { task(*awake_[index]); });
    }

private:
    /// What it returns may not yet have been surveyed.
    Patch& add(Point chunk);
    void surveyNew();
    /// Links a patch to those within `reach` tiles of any in some rows and columns of its own.
    void link(Patch& patch, Bits rows, Bits columns, int reach);
    void linkRound(Patch& patch, const NodeSet& tiles);
    void surroundEdge(Patch& patch, Point corner);

    const Grid& grid_;
    Workers& workers_;
    Kernels kernels_;
    PlaneKernels planeKernels_;
    recycled::HashMap<Point, Patch, PointHash> kept_;
    recycled::Vector<Patch*> all_;
    recycled::Vector<Patch*> unsurveyed_;
    std::uint32_t searches_ = 0;
    recycled::Vector<Patch*> awake_;
};

}  // namespace scree::flow
