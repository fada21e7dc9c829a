// A world's state as tagged sections (docs/save-format.md). Saves and stores hold them and the hash
// digests them, so those cannot disagree about what the state is.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "base/archive.hpp"
#include "world/simulation.hpp"

namespace scree {

using SectionTag = std::array<char, 4>;

constexpr SectionTag tagOf(std::string_view letters) {
    return {letters[0], letters[1], letters[2], letters[3]};
}

inline constexpr SectionTag kMaterialsSection = tagOf("MATS");
inline constexpr SectionTag kWorldSection = tagOf("WRLD");
inline constexpr SectionTag kBodySection = tagOf("BODY");

using SectionSink = std::function<void(SectionTag tag, std::span<const std::byte> payload)>;

/// Parts of the state that change at different rates, as bits. A store keeps them apart.
enum StateGroup : std::uint8_t {
    kWorldState = 1,
    kRunningState = 2,  ///< Which chunks run, in a streamed world.
    kCellState = 4,
    kBodyState = 8,
    kOtherState = 16,
    kLoadState = 32,
    /// Which rows are awake. That affects no cell, but a world saved at rest should open at rest.
    kWakeState = 64,
    kAllState = 127,
};

/// What a reader must know of a kind of section before it loads one.
struct SectionRule {
    StateGroup group;
    int place;  ///< In a file. Sections that share a place may be mixed.
    bool repeats;
    std::uint32_t memoryPerByte;  ///< Once loaded, it takes at most about this for each byte,
    std::uint32_t memoryBesides;  ///< and this many bytes besides.
};

/// Returns nothing for a tag that no save holds.
std::optional<SectionRule> findSectionRule(SectionTag tag);

/// Gives the sections of some groups, in the order of a file. They do not depend on how chunks are
/// kept in memory.
void saveState(const Simulation& simulation, const SectionSink& sink, unsigned groups = kAllState);

// Sections that lie end to end, each after its tag and its length.
void appendSection(ByteWriter& out, SectionTag tag, std::span<const std::byte> payload);
void forEachSection(std::span<const std::byte> sections, const SectionSink& sink);

// The functions below, and forEachSection(), throw MalformedData.

void requireValid(const Status& status);
/// Makes an empty world from a world section. It fails only because of `execution`.
Result<World> loadWorldSection(std::span<const std::byte> payload, MaterialSet materials,
                               const Execution& execution);
/// Adds any section of a save to a world.
void loadSection(Simulation& simulation, SectionTag tag, std::span<const std::byte> payload);

}  // namespace scree
