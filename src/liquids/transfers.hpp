// Levelling. A cell goes from where it has the most potential energy in its body to where it would
// have the least, as fast as the way between them allows. Every transfer lowers the energy of all
// the liquid, so it comes to true rest.
#pragma once

#include <optional>

#include "base/recycled.hpp"
#include "liquids/handover.hpp"
#include "liquids/looks.hpp"
#include "liquids/pockets.hpp"
#include "liquids/ports.hpp"
#include "liquids/throats.hpp"

namespace scree {

class Transfers {
public:
    /// It changes no cell and leaves `throats` alone, so another thread may be finding them. run()
    /// finds them if it needs them and nobody has.
    Transfers(const LiquidRuns& liquid, const recycled::Vector<Bank>& banks, const Pools& pools,
              Throats& throats, CellEditor& cells, const Outflow& outflow, Rolls& rolls,
              Handover& handover);

    recycled::Vector<Unsettled> run();
    bool usedThroats() const { return usedThroats_; }

private:
    /// The energy of a cell at a surface's best port. If a lighter liquid lies there, the cell that
    /// takes its place, or makes way for it, counts too.
    struct Offer {
        std::int64_t energy;
        Surface* surface;
    };
    /// A body that has had its turn, and may still have to make way for a heavier one.
    struct Volume {
        std::span<Surface> surfaces;
        // For its sinks and its sources. Without these, many layers would take exponential time.
        std::array<std::optional<Offer>, 2> best;
        std::array<std::uint64_t, 2> foundAt{};
    };
    /// One of the cells that a transfer moves.
    struct Step {
        Surface* surface;
        bool source;
        Point cell;
    };
    enum class Outcome : std::uint8_t { Moved, PortDropped, Throttled, Level };

    bool raftIntact(const Surface& surface, Point port, bool source);
    bool ready(Surface& surface, bool source);
    std::optional<Offer> offer(Surface& surface, bool source);
    std::optional<Offer> bestOffer(int volume, bool source);
    std::optional<std::int64_t> energyReleased(Surface& from, Surface& to);

    bool levelAcross(std::span<Surface> surfaces);
    bool drain(Surface& from, Surface& to);
    Outcome transfer(Surface& from, Surface& to, int movedSoFar);
    void addChain(Surface& surface, bool source, bool toTheAir);
    void findThroats(const Surface& first);
    bool isClear(const Port& port, int speed);
    bool crossesItself() const;
    bool clearGas();
    void shiftChain();
    void advance(const Step& step);

    const LiquidRuns& liquid_;
    Throats& throats_;
    CellEditor& cells_;
    const Outflow& outflow_;
    Handover& handover_;
    int dither_;
    recycled::Vector<Port> ports_;
    recycled::Vector<Surface> surfaces_;
    recycled::Vector<Volume> levelled_;
    recycled::Vector<int> turnOf_;  ///< By body: its place in `levelled_`, or kNone.
    /// Counts attempts at a transfer, each of which may spoil a Body's best offers.
    std::uint64_t attempts_ = 1;
    bool usedThroats_ = false;
    GasPockets pockets_;
    // Scratch.
    recycled::Vector<Offer> sources_;
    recycled::Vector<Offer> sinks_;
    recycled::Vector<Step> chain_;
    /// An outlet was blocked by its own spill, which will have moved on by the next tick.
    bool choked_ = false;
    // Of the volume whose turn it is.
    bool handedOver_ = false;
    int lastSink_ = kNone;  ///< A run.
    Columns spanned_;
};

}  // namespace scree
