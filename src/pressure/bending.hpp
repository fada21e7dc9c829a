// A beam bends under what presses on its two faces, and crumbles where that is too much.
#pragma once

#include <span>
#include <vector>

#include "pressure/beams.hpp"
#include "pressure/liquids/runs.hpp"
#include "pressure/loads.hpp"

namespace scree {

class Bending {
public:
    Bending(CellEditor& cells, Loads& loads) : cells_(cells), loads_(loads) {}

    /// `runs` is scratch.
    void judge(std::span<const Beam> beams, LiquidRuns& runs);
    /// Crumbles those that failed.
    void apply(const Dice& dice);

private:
    struct Fragment {
        Point cell;
        int throwX;  ///< How far sideways a bursting wall can throw it.
    };

    Cell get(Axis axis, int station, int across) {
        return cells_.get(cellOf(axis, station, across));
    }

    std::int64_t push(const Beam& beam, const Section& section, const LiquidRuns& runs);
    bool fails(const Beam& beam, const Section& section, std::int64_t moment,
               std::int64_t ownMoment);
    void judge(const Beam& beam, const LiquidRuns& runs);
    void scatter(const Fragment& fragment, Rolls rolls);

    CellEditor& cells_;
    Loads& loads_;
    std::vector<Fragment> broken_;
};

}  // namespace scree
