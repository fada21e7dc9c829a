// Weight in the terrain (docs/pressure.md): what each cell bears, and what packs, crushes or breaks
// under it. This class decides when each is judged, and remembers what is still to be judged.
#pragma once

#include <memory>
#include <span>

#include <scree/world.hpp>

#include "stress/judgement.hpp"

namespace scree {

class Stress {
public:
    Stress(const WorldDef& def, Grid& grid, AwakeList& awake, Workers& workers, EventLog& events,
           MaskCache& masks, LoadKernels kernels, LoadSources sources);
    // The awake list keeps a pointer to `unweighed_`.
    Stress(const Stress&) = delete;
    Stress& operator=(const Stress&) = delete;

    bool enabled() const { return def_.pressure && def_.gravity > 0; }
    bool weighsIn(std::uint64_t tick) const;
    bool judgesIn(std::uint64_t tick) const;
    /// Revises the loads, and packs or crushes what they are too much for. Falling must have run in
    /// this tick, so that what is in the air is flagged. Returns whether it crushed anything.
    bool weigh();
    /// Judges the structures whose loads or supports have changed, and breaks those that fail.
    void judge(std::uint64_t tick);
    /// Judges at once what some blows have struck. Returns, for each, the factor by which it has
    /// overloaded what it broke, or 0.
    recycled::Vector<double> strike(std::span<const CellLoad> blows, std::uint64_t tick);

    /// Notes that a cell of terrain has gone. It is a `support` if it is known to have held others
    /// up.
    void noteCut(Point cell, bool support);

    /// Notes that the load of a body or a character on a cell has changed.
    void noteLoad(Point cell);
    /// Notes an edit, which can replace whole chunks without waking them.
    void noteEdit(Rect cells);
    /// Weighs and judges, at once, chunks that have thawed and are listed as changed. If they were
    /// left for their turn, all those of several ticks would fall on one.
    void admit(std::span<const Point> chunks, std::uint64_t tick);
    /// Drops all that is known of a chunk that freezes.
    void forget(Point chunk);
    bool atRest() const {
        return unweighed_.empty() && unjudged.empty() && deferred_.empty() && cuts_.empty();
    }

    /// Calls `put(cell, load)` for the cells of a rectangle in the world that may bear any.
    template <class Put>
    void read(Rect cells, const Put& put) const;
    /// The same for one cell. It keeps the loads of a few chunks, so that the next call is quick.
    Load read(Point cell) const;
    /// Calls `put(cell, stress)`, maybe more than once, for the terrain in and round a rectangle
    /// that bears any.
    void readStress(Rect cells, const std::function<void(Point, double)>& put) const;
    /// Must follow any change to a cell, before the next read().
    void forgetReading() { outdated_ = true; }

    /// Transfers all but the loads.
    void transfer(Archive& archive);

    Loads loads;
    /// The chunks whose structures are still to be judged. One whose cells did not change has no
    /// extent.
    Disturbances unjudged;

private:
    /// Whether the world comes from a release that judged only beams. What stood there must stand.
    enum class Heritage : std::uint8_t { None, Unseen, Allowed };

    /// Allows the structures that are loaded in some chunks what they bear.
    void allowLoads(std::span<const Point> chunks);
    Loads& currentLoads() const;
    /// Traces what is loaded in the deferred chunks, for up to about `budget` blocks.
    void traceLoads(Judgement& judgement, CellReader& cells, int budget, Rolls rolls);
    /// Seeds a judgement with what loads a chunk.
    void seedLoads(Judgement& judgement, Point chunk, CellReader& cells) const;

    const WorldDef& def_;
    Grid& grid_;
    AwakeList& awake_;
    EventLog& events_;
    MaskCache& masks_;
    LoadSources sources_;

    /// What has changed since the loads were last revised.
    Disturbances unweighed_;
    Disturbances deferred_;  ///< The chunks that were beyond the last judgement's budget.
    Cuts cuts_;              ///< Since the last judgement.
    Allowances allowances_;
    Heritage heritage_ = Heritage::None;
    /// An edit is weighed in the next tick, before what it placed can slump.
    bool edited_ = false;
    /// The loads of the cells as they are now, for read().
    mutable std::unique_ptr<Loads> current_;
    mutable bool outdated_ = true;  ///< Whether anything has changed since `current_` was read.
};

template <class Put>
void Stress::read(Rect cells, const Put& put) const {
    Loads& current = currentLoads();
    forEachChunkIn(cells, [&](Point chunk, Rect part) {
        if (grid_.find(chunk) == nullptr) return;
        const LoadPlane& plane = current.plane(chunk);
        const Rect origin = cellsOf(chunk);
        for (int y = part.y; y < part.y + part.height; ++y) {
            for (int x = part.x; x < part.x + part.width; ++x)
                put(Point{origin.x + x, origin.y + y}, plane.rows[y][x]);
        }
        current.dropPlanes();
    });
}

}  // namespace scree
