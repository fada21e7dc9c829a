// Phase changes, fire, reactions and decay. A cell plans at most one of them, in that order.
// A cell keeps its row awake only while one of them could still happen to it.
#include <algorithm>
#include <array>

#include "base/compiler.hpp"
#include "cells/rules/rules.hpp"
#include "cells/tuning.hpp"

namespace scree::rules {
namespace {

/// Right and down come first: they are the sides on which a mutual reaction rolls.
constexpr std::array<Point, 4> kSides = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// A cell as the rule finds it.
struct Sample {
    Offset at;
    Cell cell;
    Temperature temperature = 0;
};

class Reactor {
public:
    Reactor(const Survey& survey, int x, int y, std::uint32_t rowSeed)
        : survey_(survey),
          materials_(survey.tick.materials),
          self_(sample(x, y)),
          material_(materials_[self_.cell.id()]),
          rolls_(survey.tick.react.at(survey.chunk.cellAt(x, y))),
          rowSeed_(rowSeed) {}

    bool plan(bool partnered) { return changePhase() || burn() || react(partnered) || decay(); }

private:
    SCREE_ALWAYS_INLINE Sample sample(int x, int y) const {
        return {Offset::of(x, y), survey_.cells.get(x, y), survey_.temperature(x, y)};
    }

    SCREE_ALWAYS_INLINE Sample beside(Point side) const {
        return sample(self_.at.x + side.x, self_.at.y + side.y);
    }

    void stayAwake() const { survey_.chunk.next.thermal |= bit(self_.at.y); }

    /// The roll by which the vector kernel skips cells.
    std::uint8_t byteRoll() const { return Dice::byteRoll(rowSeed_, self_.at.x); }

    bool attempt(Chance chance) {
        if (chance == 0) return false;
        stayAwake();
        return rolls_.succeed(chance);
    }

    static Outcome kept(const Sample& cell) { return {cell.at, cell.cell.id()}; }

    Outcome turned(const Sample& cell, MaterialId into, Temperature temperature) {
        const auto shade = static_cast<std::uint8_t>(into == kSame ? 0 : rolls_.below(kShadeCount));
        return {cell.at, cell.cell.id(), into, true, temperature, shade};
    }

    Outcome product(const Sample& cell, MaterialId into) {
        if (into == kSame) return kept(cell);
        return turned(cell, into, materials_[into].initial.value_or(cell.temperature));
    }

    bool commit(const Outcome& own, const Outcome& other) const {
        survey_.plan.changes.add({own, other}, other.at.inside());
        return true;
    }

    bool commit(const Outcome& own) const { return commit(own, kept(self_)); }

    bool changePhase() {
        return (self_.temperature > material_.heated.threshold && changePhase(material_.heated)) ||
               (self_.temperature < material_.cooled.threshold && changePhase(material_.cooled));
    }

    bool changePhase(const PhaseRule& rule) {
        // Terrain falls only when it is cut loose, so a drop that solidified as it fell would hang
        // in the air.
        const bool inTheAir = !survey_.tick.weightless && self_.cell.falls() &&
                              (self_.cell.speed() > 0 || self_.cell.moved());
        if (inTheAir && materials_[rule.into].cell.solid()) return false;
        return attempt(rule.chance) && commit(turned(self_, rule.into, self_.temperature));
    }

    bool burn() {
        if (!material_.burn) return false;
        const BurnRule& rule = *material_.burn;
        const bool alight = self_.temperature > rule.above;
        const bool due = byteRoll() <= rule.pace;
        bool aired = !rule.needsAir;
        bool scorched = false;
        std::array<Sample, kSides.size()> around;
        for (std::size_t side = 0; side < kSides.size(); ++side) {
            const Sample& other = around[side] = beside(kSides[side]);
            const bool hot = other.temperature > rule.above;
            if (!hot && materials_[other.cell.id()].quenches && !other.cell.solid()) {
                if (alight) stayAwake();
                return alight && due && quench(other);
            }
            aired |= other.cell.empty() || (other.cell.id() == rule.flame && !other.cell.solid());
            scorched |= hot && !other.cell.barrier();
        }
        if (!aired || !(alight || (scorched && rule.spread > 0))) return false;
        stayAwake();
        if (!due) return false;
        if (alight) return keepBurning(rule, around);
        return rolls_.succeed(rule.spread) && commit(turned(self_, kSame, rule.temperature));
    }

    /// The quencher takes the fire's heat, up to what it needs to boil.
    bool quench(const Sample& other) {
        const PhaseRule& boiling = materials_[other.cell.id()].heated;
        const int most =
            boiling.chance > 0
                ? std::max<int>(boiling.threshold + cell_tuning::kBoilingMargin, other.temperature)
                : INT16_MAX;
        const auto taken = static_cast<Temperature>(std::min<int>(self_.temperature, most));
        return commit(turned(self_, kSame, other.temperature), turned(other, kSame, taken));
    }

    bool keepBurning(const BurnRule& rule, const std::array<Sample, kSides.size()>& around) {
        if (rolls_.succeed(rule.use.chance)) {
            const MaterialId left = rolls_.succeed(rule.use.share) ? rule.use.into : rule.flame;
            Outcome spent = product(self_, left);
            spent.detonates = rule.blast > 0;
            return commit(spent);
        }
        const bool fading = self_.temperature <= (rule.above + rule.temperature) / 2;
        const Outcome own = fading ? turned(self_, kSame, rule.temperature) : kept(self_);
        const std::uint32_t start = rolls_.below(kSides.size());

        // Fuel behind the surface smoulders, so it is alight when the fire lays it bare.
        const Sample& next = around[start];
        const std::optional<BurnRule>& fuel = materials_[next.cell.id()].burn;
        if (fuel && next.temperature <= fuel->above && rule.temperature > fuel->above &&
            rolls_.succeed(fuel->spread)) {
            return commit(own, turned(next, kSame, rule.temperature));
        }
        for (std::size_t turn = 0; turn < kSides.size(); ++turn) {
            const Sample& vent = around[(start + turn) % kSides.size()];
            if (!vent.cell.empty()) continue;
            if (!rolls_.succeed(rule.flames)) break;
            const Temperature heat = materials_[rule.flame].initial.value_or(rule.temperature);
            return commit(own, turned(vent, rule.flame, heat));
        }
        return fading && commit(own);
    }

    bool react(bool partnered) {
        if (material_.leads.empty()) return false;
        // No side is favoured, or a reaction would creep one way.
        const std::uint32_t start = rolls_.below(kSides.size());
        for (std::size_t turn = 0; partnered && turn < kSides.size(); ++turn) {
            const std::size_t side = (start + turn) % kSides.size();
            const Sample other = beside(kSides[side]);
            if (other.cell.barrier()) continue;
            for (const std::uint16_t led : material_.leads) {
                const Reaction& reaction = materials_.reactions()[led];
                if ((reaction.sides >> side & 1) == 0 || (reaction.mutual && side >= 2)) continue;
                if (matches(reaction, other) && attempt(reaction.chance))
                    return run(reaction, other);
            }
        }
        return false;
    }

    bool matches(const Reaction& reaction, const Sample& other) const {
        const int hotter = std::max(self_.temperature, other.temperature);
        return hotter > reaction.above && hotter < reaction.below &&
               std::ranges::binary_search(reaction.partners, other.cell.id());
    }

    bool run(const Reaction& reaction, const Sample& other) {
        const auto outcome = [&](const Sample& cell, MaterialId into) {
            return reaction.temperature ? turned(cell, into, *reaction.temperature)
                                        : product(cell, into);
        };
        const bool flipped = reaction.mutual && (rolls_.next() & 1) != 0;
        const Outcome own = outcome(self_, flipped ? reaction.partnerInto : reaction.leaderInto);
        return commit(own, outcome(other, flipped ? reaction.leaderInto : reaction.partnerInto));
    }

    bool decay() {
        const DecayRule& rule = material_.decay;
        if (rule.chance == 0) return false;
        stayAwake();
        const Chance roll = Chance{byteRoll()} << 16 | rolls_.next() >> 16;
        return roll < rule.chance &&
               commit(product(self_, rolls_.succeed(rule.share) ? rule.into : kEmpty));
    }

    const Survey& survey_;
    const MaterialTable& materials_;
    Sample self_;
    const Material& material_;
    Rolls rolls_;
    std::uint32_t rowSeed_;
};

}  // namespace

void planChemistryInRow(const Survey& survey, int y, Bits columns, Bits partnered) {
    const std::uint32_t rowSeed = survey.tick.react.rowSeed(survey.chunk.cellAt(0, y));
    while (columns != 0) {
        const int x = popLowest(columns);
        Reactor(survey, x, y, rowSeed).plan(hasBit(partnered, x));
    }
}

}  // namespace scree::rules
