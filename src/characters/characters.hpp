// All of a world's characters (docs/characters.md).
#pragma once

#include <scree/characters.hpp>

#include "coupling/coupling.hpp"

namespace scree {

class Characters {
public:
    /// `tick` is the world's own counter.
    Characters(const WorldDef& def, const std::uint64_t& tick, Grid& grid, AwakeList& awake,
               Coupling& coupling);

    /// Last in a tick, when cells and bodies have moved. The caller spreads the wake.
    void step();
    /// Cells have changed, in a tick or by an edit.
    void disturb(Rect cells);
    bool atRest() const;

    /// Appends the characters' weights on the terrain in a rectangle.
    void findPresses(Rect cells, std::vector<Press>& found) const;
    /// Appends the cells on which a character's weight has come, gone or changed since the last
    /// call.
    void takeChangedPresses(std::vector<Point>& cells);

    void write(ByteWriter& out) const;
    /// Replaces all that write() holds. Throws MalformedData.
    void read(ByteReader& in);
};

}  // namespace scree
