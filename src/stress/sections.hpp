// The stress in the cross-sections of a solved structure, by the beam formula N/A ± Mc/I. A neck's
// force is carried a few cells to either side by statics, so a notch within a block is found too.
#pragma once

#include "stress/face_loads.hpp"

namespace scree {

/// The terrain at one station, from `first` up to `end`. Stresses are shares of what breaks it.
struct Section {
    Point middle() const { return cellOf(axis, station, (first + end) / 2); }

    Axis axis;
    int station;
    int first;
    int end;
    int neck;
    int place;  ///< Among all sections of its structure, whether or not those are held.
    double own;
    double total;
    /// With its own weight taking at most half, as for terrain that is as it was drawn.
    double loaded;
};

inline constexpr int kSectionsPerNeck = 10;

/// Leaves out those that cannot break, those of necks that are not held, and some whose stress is
/// under `least`.
recycled::Vector<Section> findSections(const Structure& structure, const BorneLoads& borne,
                                       double least);

}  // namespace scree
