// Explosives burn a cell at a time. What burns close together is gathered into one explosion.
#pragma once

#include <map>
#include <vector>

#include <scree/bodies.hpp>

#include "base/archive.hpp"
#include "grid/grid.hpp"

namespace scree {

class Detonations {
public:
    /// Adds the charge of one cell of an explosive, which has just been used up.
    void add(Point cell, MaterialId material, const MaterialTable& table);
    /// Removes and returns the next explosions, as many as one tick's budget allows.
    std::vector<ExplosionDef> take(const MaterialTable& table);
    bool empty() const { return tiles_.empty(); }

    /// Removes the charges in frozen chunks, and returns them by chunk.
    std::map<Point, Detonations, TopDown> takeFrozen(const Grid& grid);
    void readmit(Detonations other) { tiles_.merge(other.tiles_); }

    void transfer(Archive& archive, const Grid& grid);

private:
    struct Charge {
        Vec2 moment;  ///< The sum of each cell's area × its place in the tile.
        double area = 0;
        MaterialId material = kEmpty;  ///< The material of the cell that was added last.
    };

    std::map<Point, Charge, TopDown> tiles_;
};

}  // namespace scree
