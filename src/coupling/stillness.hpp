// When a body may sleep. It goes by where the body has been, not by its speed: a ragged shape or a
// raft may twitch for ever without getting anywhere.
#pragma once

#include <array>

#include "base/vec2.hpp"

namespace scree {

struct Stillness {
    /// It has stayed near a frame for some ticks.
    struct Spell {
        Frame frame;
        int ticks = 0;
    };
    struct Need {
        double cells;
        int ticks;
    };
    /// Either will do. The second ends the jitter of bodies that are wedged into each other.
    static constexpr std::array<Need, 2> kNeeds = {{{0.5, 60}, {4, 600}}};
    /// Liquid rises and falls by whole cells.
    static constexpr double kWetSlack = 0.5;

    void restart() {
        for (Spell& spell : spells) spell.ticks = 0;
    }

    /// Counts a tick at whose end a body of this size lies at `frame`.
    void count(const Frame& frame, Vec2 size, bool wet) {
        for (std::size_t index = 0; index < spells.size(); ++index) {
            Spell& spell = spells[index];
            const double slack = kNeeds[index].cells + (wet ? kWetSlack : 0);
            if (spell.ticks == 0 || frame.distanceTo(spell.frame, size) > slack) spell = {frame};
            spell.ticks = std::min(spell.ticks, kNeeds[index].ticks - 1) + 1;
        }
    }

    bool wedged() const { return spells[1].ticks >= kNeeds[1].ticks; }
    bool enough() const { return spells[0].ticks >= kNeeds[0].ticks || wedged(); }

    std::array<Spell, 2> spells;
};

}  // namespace scree
