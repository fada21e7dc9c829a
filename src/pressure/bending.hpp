// A beam bends under what presses on its two faces, and breaks where that is too much.
#pragma once

#include <span>

#include "base/compiler.hpp"
#include "base/recycled.hpp"
#include "grid/event_log.hpp"
#include "pressure/beams.hpp"
#include "pressure/liquids/runs.hpp"
#include "pressure/loads.hpp"

namespace scree {

class Bending {
public:
    /// With `piecesFall`, a beam only cracks, and what lies between the cracks is left to fall.
    Bending(CellEditor& cells, Loads& loads, bool piecesFall)
        : cells_(cells), loads_(loads), piecesFall_(piecesFall) {}

    /// `runs` is scratch.
    void judge(std::span<const Beam> beams, LiquidRuns& runs);
    /// Crumbles what failed.
    void apply(const Dice& dice, EventLog& events);

private:
    struct Fragment {
        Point cell;
        int throwX;  ///< How far sideways a bursting wall can throw it.
    };

    SCREE_ALWAYS_INLINE Cell get(Axis axis, int station, int across) {
        return cells_.get(cellOf(axis, station, across));
    }

    std::int64_t push(const Beam& beam, const Section& section, const LiquidRuns& runs);
    bool fails(const Beam& beam, const Section& section, std::int64_t moment,
               std::int64_t ownMoment);
    void judge(const Beam& beam, const LiquidRuns& runs);
    void crumble(const Beam& beam, std::size_t first, std::size_t end, int throwX);
    void scatter(const Fragment& fragment, Rolls rolls);

    CellEditor& cells_;
    Loads& loads_;
    bool piecesFall_;
    recycled::Vector<Fragment> broken_;
};

}  // namespace scree
