// Decides when to look at which liquid, and runs the transfers on it.
#pragma once

#include <scree/world.hpp>

#include "base/archive.hpp"
#include "base/recycled.hpp"
#include "grid/disturbances.hpp"
#include "liquids/handover.hpp"
#include "liquids/looks.hpp"
#include "liquids/throats.hpp"

namespace scree {

class Levelling {
public:
    /// `runs` is scratch.
    Levelling(Grid& grid, AwakeList& awake, Workers& workers, LiquidRuns& runs,
              const WorldDef& def);

    void setGravity(double gravity) { outflow_ = Outflow(gravity); }
    /// From now on it hears of every change to a cell.
    void subscribe() { awake_.subscribe(disturbed_); }
    /// Adds to `pressed` the chunks where the pressure under a roof may have changed.
    void step(std::uint64_t seed, std::uint64_t tick, Disturbances& pressed);
    bool atRest() const { return disturbed_.empty() && looks_.empty(); }

    void transfer(Archive& archive, std::uint64_t tick);

    Handover handover;

private:
    void flood(std::uint64_t tick);
    recycled::Vector<Unsettled> level(CellEditor& cells, Rolls& rolls);

    Grid& grid_;
    AwakeList& awake_;
    Workers& workers_;
    LiquidRuns& liquid_;
    Outflow outflow_;
    /// Looked at together every few ticks, since most turn out to leave their liquid level.
    Disturbances disturbed_;
    std::uint64_t nextSurvey_ = 0;
    Looks looks_;

    recycled::Vector<Bank> banks_;
    Pools pools_;
    Throats throats_{liquid_, banks_};
    /// In the last step. It is only a guess at this one, and changes no result.
    bool usedThroats_ = false;
};

}  // namespace scree
