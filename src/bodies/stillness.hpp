// When a body may sleep. It goes by where the body has been, not by its speed: a ragged shape or a
// raft may twitch for ever without getting anywhere.
#pragma once

#include <array>

#include "base/vec2.hpp"

namespace scree {

struct Stillness {
    /// A run of ticks for which the body has stayed near one frame.
    struct Spell {
        Frame frame;
        int ticks = 0;
    };
    struct Need {
        double cells;
        int ticks;
    };
    /// A body may sleep once it meets any of these. The longer two end the jitter of wedged bodies.
    static constexpr std::array<Need, 3> kNeeds = {{{0.5, 60}, {4, 600}, {24, 2400}}};
    /// In cells. A wet body may stray this much more, since liquid rises and falls by whole cells.
    static constexpr double kWetSlack = 0.5;

    void restart() {
        for (Spell& spell : spells) spell.ticks = 0;
    }

    void forgetWedging() { spells[1].ticks = spells[2].ticks = 0; }

    /// Counts a tick at whose end a body of this size lies at `frame`.
    void count(const Frame& frame, Vec2 size, bool wet) {
        for (std::size_t index = 0; index < spells.size(); ++index) {
            Spell& spell = spells[index];
            const double slack = kNeeds[index].cells + (wet ? kWetSlack : 0);
            // A small wheel stays near any frame, but a quarter turn is no jitter.
            if (spell.ticks == 0 || frame.distanceTo(spell.frame, size) > slack ||
                dot(frame.axis, spell.frame.axis) < 0)
                spell = {frame};
            spell.ticks = std::min(spell.ticks, kNeeds[index].ticks - 1) + 1;
        }
    }

    bool meets(std::size_t need) const { return spells[need].ticks >= kNeeds[need].ticks; }
    bool wedged() const { return meets(1) || meets(2); }
    bool enough() const { return meets(0) || wedged(); }

    std::array<Spell, kNeeds.size()> spells;
};

}  // namespace scree
