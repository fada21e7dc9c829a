// What a character finds in and round its shape.
#pragma once

#include <optional>
#include <vector>

#include "bodies/forces/surroundings.hpp"
#include "characters/obstacles.hpp"

namespace scree {

struct Immersion {
    MaterialId liquid = kEmpty;  ///< The liquid that fills most of it.
    int depth = 0;               ///< How many of its rows are wet.
    double share = 0;            ///< The share of its cells that are wet.
    double displaced = 0;        ///< The mass of the liquid in it.
};

/// `share` and `displaced` follow its position within a cell, so that a swimmer comes to rest.
Immersion findImmersion(const Character& character, Obstacles& obstacles);

/// The velocity of the liquid round it, in cells/s.
Vec2 findCurrent(const Character& character, CellReader& cells, const Currents& currents);

/// Of the cells that stop a move by `step`, the one nearest to the middle of that side.
std::optional<Point> findContact(const Character& character, Obstacles& obstacles, Point step);

/// The solid that bears a cell: itself, or one under a little powder.
std::optional<Point> findBearer(Point cell, CellReader& cells);

std::vector<Touching> findTouching(const Character& character, CellReader& cells);

}  // namespace scree
