// Levelling is for liquid that is nearly calm. Liquid that stands far from level is handed over to
// the flow, which gives it momentum.
#pragma once

#include "base/archive.hpp"
#include "liquids/ports.hpp"

namespace scree {

class Handover {
public:
    Handover(const LiquidRuns& liquid, bool enabled) : liquid_(liquid), enabled_(enabled) {}

    void begin(std::uint64_t tick);
    /// Returns whether the flow is to move the liquid between the best ports of two surfaces.
    /// `head` is in cells.
    bool takes(const Surface& from, const Surface& to, int head, CellReader& cells);

    void transfer(Archive& archive, std::uint64_t tick);

    /// The liquid to wake. Its reader clears it.
    recycled::Vector<Rect> stirred;

private:
    /// The flow may fall asleep with liquid out of level, as it does in a narrow pipe. Levelling
    /// must then finish the work, so liquid is handed over again only under a greater head.
    struct Attempt {
        Point chunk;  ///< Of the source.
        int head = 0;
        std::uint64_t tick = 0;
        std::uint64_t until = 0;  ///< The tick in which it is forgotten.
    };

    void stir(int volume, Rect near);

    const LiquidRuns& liquid_;
    bool enabled_;
    std::uint64_t tick_ = 0;
    recycled::Vector<Attempt> attempts_;
};

}  // namespace scree
