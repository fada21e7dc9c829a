// Cells cannot be squeezed. A body that seals some in, like a piston, is a plug: it
// cannot move in the one way that would shrink their enclosure.
#pragma once

#include "bodies/forces/chinks.hpp"
#include "bodies/forces/surroundings.hpp"

namespace scree {

struct Plug {
    Vec2 arm;     ///< From the centre of mass, to where the pressure acts.
    Vec2 normal;  ///< Into the enclosure.
    Point cell;   ///< A cell of the enclosure, beside the body.
    Enclosure enclosure;
};

/// It caches what it has seen, so it must not be used after any stamp has moved.
class PlugFinder {
public:
    PlugFinder(const Body& body, const Bodies& bodies, CellReader& cells)
        : body_(body), bodies_(bodies), cells_(cells), chinks_(bodies, cells) {}

    /// Adds each enclosure along a closed outline that has too little room for the body to move a
    /// cell into it.
    void find(std::span<const Feeler> outline, recycled::Vector<Plug>& found);

private:
    bool isMovable(const Feeler& feeler) const;
    bool sealsAnything(std::span<const Feeler> outline) const;
    bool sealsAgainstAnchor(std::span<const Feeler> outline, const Enclosure& enclosure) const;
    std::optional<Plug> plugOf(std::span<const Feeler> outline, Point seed,
                               Enclosure enclosure) const;

    const Body& body_;
    const Bodies& bodies_;
    CellReader& cells_;
    Chinks chinks_;
};

}  // namespace scree
