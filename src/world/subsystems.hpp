// The table of all that a world's state is made of. Saving, loading, hashing, snapshots and
// streaming each walk it, so new state needs only its `transfer` and a row in subsystems.cpp.
#pragma once

#include "world/freezing.hpp"
#include "world/moment.hpp"
#include "world/state.hpp"

namespace scree {

/// Gives sections to a sink. `fill(archive)` transfers each one's payload.
class SectionWriter {
public:
    explicit SectionWriter(const SectionSink& sink) : sink_(sink) {}

    void operator()(SectionTag tag, const auto& fill) {
        archive_.clear();
        fill(archive_);
        sink_(tag, archive_.finish());
    }

private:
    const SectionSink& sink_;
    Archive archive_;
};

struct SectionKind {
    /// Whether a save holds one or many, and whether a store may hold it as parked.
    enum class Use : std::uint8_t { Once, Repeated, RepeatedOrParked, Parked };

    SectionTag tag{};
    /// Loads one section. If its subsystem has no `save`, this also saves it.
    void (*transfer)(Archive& archive, Simulation& world) = nullptr;
    Use use = Use::Once;
    std::uint32_t memoryPerByte = 4;
    std::uint32_t memoryBesides = 600;
};

/// Small state needs only its first section. It is then saved, hashed and put into snapshots as
/// that one section, and stays in memory when chunks freeze.
struct Subsystem {
    std::array<SectionKind, 3> sections;
    StateGroup group = kOtherState;
    /// For a collection that has a section for each item.
    void (*save)(Simulation& world, SectionWriter& write) = nullptr;
    /// For state that a snapshot should share or copy, instead of encoding it.
    void (*capture)(Simulation& world, Moment& moment) = nullptr;
    void (*restore)(Simulation& world, const Moment& moment) = nullptr;
    /// Takes what lies in frozen chunks out of memory.
    void (*park)(Simulation& world, const Parking& parking) = nullptr;
};

/// In the order of a save. Each is checked against those before it as it is loaded.
std::span<const Subsystem> subsystems();

inline constexpr SectionTag kFrozenBodySection = tagOf("HELD");
inline constexpr SectionTag kJointSection = tagOf("JOIN");
inline constexpr SectionTag kFlowSection = tagOf("FLOW");
inline constexpr SectionTag kParkedCharacterSection = tagOf("MOVR");
inline constexpr SectionTag kLooseEndsSection = tagOf("ENDS");
inline constexpr SectionTag kSensorSection = tagOf("SENS");
inline constexpr SectionTag kPressureSection = tagOf("PRES");
inline constexpr SectionTag kMomentumSection = tagOf("FLIP");
inline constexpr SectionTag kLoadSection = tagOf("LOAD");

void transfer(Archive& archive, WorldDef& def);

// These are in parking.cpp.
void parkBodies(Simulation& world, const Parking& parking);
void parkCharacters(Simulation& world, const Parking& parking);
void parkFlows(Simulation& world, const Parking& parking);
void parkSensors(Simulation& world, const Parking& parking);
void parkLooseEnds(Simulation& world, const Parking& parking);
void loadLooseEnds(Archive& archive, Simulation& world);

}  // namespace scree
