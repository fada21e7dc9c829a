#include "materials/filters.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "base/bits.hpp"
#include "materials/table.hpp"

namespace scree {
namespace {

/// Groups that may react: any of `leaders` with any of `partners`.
struct Channel {
    Bits leaders = 0;
    Bits partners = 0;

    Channel joined(Channel other) const {
        return {leaders | other.leaders, partners | other.partners};
    }

    /// The pairs that pass. A group that passes beside itself costs more: all its cells pass.
    int cost() const {
        return std::popcount(leaders) * std::popcount(partners) +
               kFilterGroups * std::popcount(leaders & partners);
    }
};

std::vector<Channel> channelPerReaction(const MaterialTable& table) {
    std::vector<Channel> channels(table.reactions().size());
    for (MaterialId id = 0; id < table.size(); ++id) {
        for (const std::uint16_t led : table[id].leads)
            channels[led].leaders |= bit(id % kFilterGroups);
    }
    for (std::size_t index = 0; index < channels.size(); ++index) {
        for (const MaterialId partner : table.reactions()[index].partners)
            channels[index].partners |= bit(partner % kFilterGroups);
    }
    return channels;
}

/// Packs all reactions into the eight bits of a byte, letting few other pairs through.
void addReactions(const MaterialTable& table, Filters& filters) {
    std::array<Channel, 8> channels{};
    for (const Channel reaction : channelPerReaction(table)) {
        const auto added = [&](Channel channel) {
            return channel.joined(reaction).cost() - channel.cost();
        };
        Channel& best = *std::ranges::min_element(channels, {}, added);
        best = best.joined(reaction);
    }
    for (int group = 0; group < kFilterGroups; ++group) {
        for (std::size_t index = 0; index < channels.size(); ++index) {
            const auto flag = static_cast<std::uint8_t>(1U << index);
            if (hasBit(channels[index].leaders, group)) filters.leads[group] |= flag;
            if (hasBit(channels[index].partners, group)) filters.partners[group] |= flag;
        }
    }
}

void lower(std::uint8_t& bound, std::uint8_t value) {
    bound = std::min(bound, value);
}

void raise(std::uint8_t& bound, std::uint8_t value) {
    bound = std::max(bound, value);
}

Filters passingNothing() {
    Filters filters;
    filters.heatedFrom.fill(UINT8_MAX);
    filters.burnsFrom.fill(UINT8_MAX);
    return filters;
}

/// Adds all of a material's rules except its reactions.
void addMaterial(const MaterialTable& table, MaterialId id, Filters& filters) {
    const Material& material = table[id];
    const int group = id % kFilterGroups;
    if (material.heated.chance > 0)
        lower(filters.heatedFrom[group], coarse(material.heated.threshold));
    if (material.cooled.chance > 0)
        raise(filters.cooledFrom[group], coarse(material.cooled.threshold));
    if (material.burn) {
        auto& bounds = material.burn->needsAir ? filters.burnsFrom : filters.heatedFrom;
        lower(bounds[group], coarse(material.burn->above));
        raise(filters.pace[group], material.burn->pace);
    }
    if (material.decay.chance > 0) {
        const Chance topByte = std::clamp<Chance>(material.decay.chance >> 16, 1, UINT8_MAX);
        raise(filters.spontaneous[group], static_cast<std::uint8_t>(topByte));
    }
    raise(filters.spontaneousAtAmbient[group],
          table.unstable(id) ? UINT8_MAX : filters.spontaneous[group]);
}

}  // namespace

Filters buildFilters(const MaterialTable& table) {
    Filters filters = passingNothing();
    for (MaterialId id = 0; id < table.size(); ++id) addMaterial(table, id, filters);
    addReactions(table, filters);
    return filters;
}

Filters buildFilters(const MaterialTable& table, std::span<const MaterialId> present) {
    Filters filters = passingNothing();
    for (std::size_t index = 0; index < present.size(); ++index) {
        const MaterialId partner = present[index];
        addMaterial(table, partner, filters);
        const auto flag = static_cast<std::uint8_t>(1U << index % 8);
        filters.partners[partner % kFilterGroups] |= flag;
        const auto takesIt = [&](std::uint16_t led) {
            return std::ranges::binary_search(table.reactions()[led].partners, partner);
        };
        for (const MaterialId leader : present) {
            if (std::ranges::any_of(table[leader].leads, takesIt))
                filters.leads[leader % kFilterGroups] |= flag;
        }
    }
    return filters;
}

}  // namespace scree
