// Takes bodies, characters, flows and particles out of memory as their chunks freeze, and brings
// them back.
#pragma once

#include "streaming/regions.hpp"

namespace scree {

inline constexpr SectionTag kCharacterSection = {'M', 'O', 'V', 'R'};
inline constexpr SectionTag kLooseEndsSection = {'E', 'N', 'D', 'S'};

/// Adds one section of a parcel to a world. Throws MalformedData.
void readParcelSection(Simulation& simulation, SectionTag tag, std::span<const std::byte> body);

/// It lasts for one call of the stream's. What it cannot park stays in memory.
class Parking {
public:
    Parking(Simulation& simulation, Regions& regions)
        : simulation_(simulation), regions_(regions) {}

    /// Before each tick: holds or releases the bodies at the edge of what runs, and parks what is
    /// beyond it.
    void update();
    /// After chunks have frozen.
    void parkLooseEnds();
    /// Brings back those that may now run. Their stamps are still to be mended.
    void revive(Parcels parcels);

    /// The first thing that went wrong.
    Status status;

private:
    void updateBodies();
    void updateGroup(const std::set<BodyId>& group);
    void parkCharacters();
    void parkFlows();
    /// Returns whether the parcel has taken it over.
    bool park(std::vector<Rect> boxes, bool needsAll, const ByteWriter& sections);

    Simulation& simulation_;
    Regions& regions_;
};

}  // namespace scree
