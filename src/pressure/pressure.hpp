// Weight and pressure (docs/pressure.md): when each part runs, and what it remembers.
#pragma once

#include <memory>
#include <span>

#include <scree/world.hpp>

#include "grid/event_log.hpp"
#include "pressure/beams.hpp"
#include "pressure/liquids/levelling.hpp"
#include "pressure/loads.hpp"

namespace scree {

class Pressure {
public:
    Pressure(const WorldDef& def, Grid& grid, AwakeList& awake, Workers& workers, EventLog& events,
             PressureKernels kernels, FindPresses findPresses);

    /// Falling must have run in this tick, so that what is in the air is flagged.
    void step(std::uint64_t tick);
    /// Takes note of the changes that the awake list has seen.
    void collect();
    /// The awake list is about to forget them.
    void endTick();
    /// A body's weight on a cell has changed.
    void press(Point cell);
    Outfall& outfall() { return levelling_.outfall; }
    /// After an edit, which can replace whole chunks without waking them.
    void edited(Rect cells);
    /// Weighs and bends chunks that have thawed, and are listed as changed, at once. Left for their
    /// turn, all those of several ticks would fall on one.
    void admit(std::span<const Point> chunks, std::uint64_t tick);
    /// Frees caches that have gone unused.
    void tidy() { masks_.trim(); }
    bool atRest() const { return unweighed_.empty() && pressed_.empty() && levelling_.atRest(); }

    /// In cells of water. `out` holds `rect`. It changes only caches.
    void read(Rect rect, std::span<float> out) const;

    /// All but the loads.
    void write(ByteWriter& out) const;
    /// Throws MalformedData.
    void read(ByteReader& in, std::uint64_t tick);
    Loads& loads() { return loads_; }
    const Loads& loads() const { return loads_; }

private:
    bool enabled() const { return def_.pressure && def_.gravity > 0; }
    /// Returns whether it crushed anything.
    bool weigh();
    void bend(std::uint64_t tick);
    void spread();
    void prepareReading() const;

    const WorldDef& def_;
    Grid& grid_;
    AwakeList& awake_;
    EventLog& events_;
    mutable MaskCache masks_;
    mutable LiquidRuns liquid_;
    Loads loads_;
    Levelling levelling_;
    FindPresses findPresses_;
    /// How many of the awake list's changes have been collected.
    std::size_t collected_ = 0;

    /// Since loads were last revised.
    Disturbances unweighed_;
    /// Since beams were last judged. A chunk whose cells did not change has no extent.
    Disturbances pressed_;
    /// An edit is weighed in the next tick, before what it placed can slump.
    bool edited_ = false;

    /// The loads of the cells as they are now, for read(); null after any change.
    mutable std::unique_ptr<Loads> current_;
};

}  // namespace scree
