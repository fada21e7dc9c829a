// Statics of slender beams: cantilevers, and simply supported spans. A section breaks where its
// bending moment exceeds its strength times the square of its thickness.
#pragma once

#include <span>

#include "base/compiler.hpp"
#include "base/recycled.hpp"
#include "grid/event_log.hpp"
#include "stress/beams.hpp"
#include "stress/loads.hpp"

namespace scree {

/// Measures the pressure in liquid, which another room works out.
struct LiquidGauge {
    /// Prepares to answer for the cells of some rectangles. No cell may change afterwards.
    std::function<void(std::span<const Rect> cells)> survey;
    /// Returns nothing where the liquid is not still.
    std::function<std::optional<LiquidPressure>(Point cell)> at;
};

class Bending {
public:
    /// With `piecesFall`, a beam only cracks, and what lies between the cracks is left to fall.
    Bending(CellEditor& cells, Loads& loads, const LiquidGauge& liquid, bool piecesFall)
        : cells_(cells), loads_(loads), liquid_(liquid), piecesFall_(piecesFall) {}

    void judge(std::span<const Beam> beams);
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

    std::int64_t netLoad(const Beam& beam, const Section& section);
    bool fails(const Beam& beam, const Section& section, std::int64_t moment,
               std::int64_t ownMoment);
    void judge(const Beam& beam);
    void crumble(const Beam& beam, std::size_t first, std::size_t end, int throwX);
    void scatter(const Fragment& fragment, Rolls rolls);

    CellEditor& cells_;
    Loads& loads_;
    const LiquidGauge& liquid_;
    bool piecesFall_;
    recycled::Vector<Fragment> broken_;
};

}  // namespace scree
