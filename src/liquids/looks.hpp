// Where and when levelling looks at liquid. A look takes in only some columns of the world, so that
// a tap in a sea costs no more than one in a pond. Where the liquid goes on beyond them, a look
// three times as wide follows, after a wait that is in proportion to its cost.
#pragma once

#include "base/archive.hpp"
#include "liquids/runs.hpp"

namespace scree {

/// A volume that is not level yet.
struct Unsettled {
    int volume;
    Point cell;  ///< One of its own.
    /// Those that its transfers span, if it was levelled only along its surfaces. Otherwise the way
    /// may lead anywhere in it.
    std::optional<Columns> along;
};

class Looks {
public:
    struct Look {
        Point cell;  ///< Of the liquid.
        Columns columns;
        std::uint64_t due = 0;
    };

    /// The columns that a look at some cells takes in at first.
    static Columns round(Rect cells);

    bool empty() const { return all_.empty(); }
    bool anyDue(std::uint64_t tick) const;
    recycled::Vector<Look> takeDue(std::uint64_t tick);

    /// Adds those that must follow the one that has found `liquid`.
    void followUp(const LiquidRuns& liquid, std::span<const Unsettled> unsettled,
                  std::uint64_t tick);

    void transfer(Archive& archive, const Grid& grid, std::uint64_t tick);

private:
    recycled::Vector<Look> all_;
};

}  // namespace scree
