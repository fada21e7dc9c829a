// Finds the terrain that has been cut loose, looking only from the cells that were removed.
//
// A piece is anchored if it touches the world's edge or an immovable material, or has over a
// million cells. A cut that touches an anchor drops every piece on it that has none. A cut in
// something that was drawn floating, or standing on powder, leaves its main piece where it is.
#pragma once

#include <tuple>
#include <vector>

#include "destruction/splitting.hpp"

namespace scree {

struct Loss {
    auto order() const { return std::tuple(cell.y, cell.x, supported); }

    Point cell;
    /// Not 0 if it is known to have held up what touched it.
    std::int32_t supported = 0;
};

/// The order in which cells were lost has no effect, so they are saved in a fixed one.
void transfer(Archive& archive, std::vector<Loss>& losses, const Grid& grid);

/// Makes bodies and crumbs of what `losses` have freed. Losses beyond a tick's budget remain.
void dropLooseTerrain(Workspace& space, Splitter& splitter, std::vector<Loss>& losses);

}  // namespace scree
