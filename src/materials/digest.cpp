#include "materials/digest.hpp"

namespace scree {
namespace {

void digest(const DecayRule& rule, ByteWriter& out) {
    out.put(rule.chance, rule.into, rule.share);
}

void digest(const Material& material, ByteWriter& out) {
    out.put(material.cell, material.rest, material.initial.has_value(),
            material.initial.value_or(0));
    out.put(material.spreading.reach, material.spreading.cover, material.spreading.chance);
    for (const PhaseRule& rule : {material.heated, material.cooled}) {
        out.put(rule.threshold, rule.into, rule.chance);
    }
    digest(material.decay, out);
    const BurnRule burn = material.burn.value_or(BurnRule{});
    out.put(burn.above, burn.temperature, burn.pace, burn.spread, burn.flame, burn.flames,
            burn.needsAir, burn.blast);
    digest(burn.use, out);
    const Limits& limits = material.limits;
    out.put(limits.weight, limits.packsAbove, limits.yieldsAbove, limits.crushAbove,
            limits.crushInto, limits.breaksInto, limits.strength);
    const Mechanics& mechanics = material.mechanics;
    out.put(mechanics.mass, mechanics.hardness, mechanics.friction, mechanics.bounce,
            mechanics.shattersAbove);
    out.put(material.quenches, std::uint64_t{material.leads.size()});
    out.putAll(std::span(material.leads));
}

}  // namespace

void digest(const MaterialTable& table, ByteWriter& out) {
    for (MaterialId id = 0; id < table.size(); ++id) digest(table[id], out);
    for (const Reaction& reaction : table.reactions()) {
        out.put(reaction.leaderInto, reaction.partnerInto, reaction.chance, reaction.above,
                reaction.below, reaction.temperature.has_value(), reaction.temperature.value_or(0),
                std::uint64_t{reaction.partners.size()});
        out.putAll(std::span(reaction.partners));
    }
}

}  // namespace scree
