// A world's state as tagged sections (docs/save-format.md). Saves store them and the hash digests
// them, so the two cannot disagree about what the state is.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>

#include "base/bytes.hpp"
#include "world/simulation.hpp"

namespace scree {

using SectionTag = std::array<char, 4>;
inline constexpr SectionTag kMaterialsSection = {'M', 'A', 'T', 'S'};
inline constexpr SectionTag kWorldSection = {'W', 'R', 'L', 'D'};
inline constexpr SectionTag kRunningSection = {'R', 'U', 'N', 'S'};
inline constexpr SectionTag kFillSection = {'F', 'I', 'L', 'L'};
inline constexpr SectionTag kChunkSection = {'C', 'H', 'N', 'K'};
inline constexpr SectionTag kEditSection = {'E', 'D', 'I', 'T'};
inline constexpr SectionTag kFlowSection = {'F', 'L', 'O', 'W'};
inline constexpr SectionTag kPressureSection = {'P', 'R', 'E', 'S'};
inline constexpr SectionTag kLoadSection = {'L', 'O', 'A', 'D'};
inline constexpr SectionTag kCouplingSection = {'C', 'P', 'L', 'G'};
inline constexpr SectionTag kBodySection = {'B', 'O', 'D', 'Y'};
inline constexpr SectionTag kJointSection = {'J', 'O', 'I', 'N'};
inline constexpr SectionTag kHeldSection = {'H', 'E', 'L', 'D'};
inline constexpr SectionTag kParticlesSection = {'P', 'A', 'R', 'T'};
inline constexpr SectionTag kCharactersSection = {'C', 'H', 'A', 'R'};
inline constexpr SectionTag kWakeSection = {'W', 'A', 'K', 'E'};

using SectionSink = std::function<void(SectionTag tag, std::span<const std::byte> body)>;

/// All but the materials and the wake, beginning with the world section. It does not depend on how
/// chunks are stored.
void writeState(const Simulation& simulation, const SectionSink& sink);
/// The part of that which comes before the cells.
void writeOutline(const Simulation& simulation, const SectionSink& sink);
/// The part of that which follows the cells.
void writeRecords(const Simulation& simulation, const SectionSink& sink);
/// Which rows are awake. That affects no cell, but a world saved at rest should open at rest.
void writeWake(const Simulation& simulation, const SectionSink& sink);

void writeFlow(const Flow& flow, ByteWriter& out);
void writeEdit(std::uint64_t tick, const Edit& edit, ByteWriter& out);

// These throw MalformedData.

void requireValid(const Status& status);
/// Schedules it.
void readEdit(ByteReader& in, Simulation& simulation);
/// Makes an empty world from a world section. It fails only because of `execution`.
Result<World> readWorld(std::span<const std::byte> body, MaterialSet materials,
                        const Execution& execution);
/// Adds any later section to it.
void readSection(Simulation& simulation, SectionTag tag, std::span<const std::byte> body);

}  // namespace scree
