// The five bytes of a cell. Kernels decide from `rank`, `traits` and `motion` alone, so their
// cost does not depend on how many materials there are.
#pragma once

#include <cstdint>

#include <scree/types.hpp>

namespace scree {

// Ranks order materials by density. Every gas ranks below every liquid and powder.
inline constexpr std::uint8_t kEmptyRank = 0;
inline constexpr std::uint8_t kLastGasRank = 31;
inline constexpr std::uint8_t kSolidRank = 255;

// The bits of `traits`.
inline constexpr std::uint8_t kKindMask = 0xc0;
inline constexpr std::uint8_t kFixed = 0x00;  ///< Empty or solid.
inline constexpr std::uint8_t kGas = 0x40;
inline constexpr std::uint8_t kLiquid = 0x80;
inline constexpr std::uint8_t kPowder = 0xc0;
inline constexpr std::uint8_t kFalls = 0x80;     ///< Set in liquids and powders.
inline constexpr std::uint8_t kHolds = 0x20;     ///< Rests at its own temperature.
inline constexpr std::uint8_t kVolatile = 0x10;  ///< May change even at the ambient temperature.
inline constexpr std::uint8_t kConductivityMask = 0x0f;

// The bits of `motion`.
inline constexpr std::uint8_t kSpeedMask = 0x3f;  ///< 1/16 cell a tick; 1 in a rising gas.
inline constexpr std::uint8_t kPacked = 0x40;     ///< A grain that does not slide until it falls.
inline constexpr std::uint8_t kCrushable = kPacked;  ///< Set in a solid that bears load.
/// In a liquid: the flow has just moved it, so the cell rules must not. Falling clears it.
inline constexpr std::uint8_t kFlowing = kPacked;
inline constexpr std::uint8_t kMoved = 0x80;  ///< Sank, slid or was displaced in this tick.

/// The same as kFlowing for a grain, which the flow has only while it is fast.
inline constexpr std::uint8_t kTumbling = kPacked | kMoved;

inline constexpr int kShadeShift = 5;
inline constexpr int kShadeCount = 8;
inline constexpr std::uint8_t kIdHighMask = (1 << kShadeShift) - 1;

// A solid material has no use for a shade, so those bits of `idHigh` say what form it is in.
inline constexpr std::uint8_t kStamped = 0x20;    ///< It shows a pixel of a body.
inline constexpr std::uint8_t kImmovable = 0x40;  ///< Terrain that anchors other terrain.
/// It has come loose, and moves as a powder. The other two bits are then a shade.
inline constexpr std::uint8_t kCrumb = 0x80;

struct Cell {
    std::uint8_t motion = 0;
    std::uint8_t rank = kEmptyRank;
    std::uint8_t traits = 0;
    std::uint8_t idLow = 0;
    std::uint8_t idHigh = 0;  ///< Five more bits of the id, under three of shade.

    MaterialId id() const { return static_cast<MaterialId>((idHigh & kIdHighMask) << 8 | idLow); }
    int shade() const { return idHigh >> kShadeShift; }
    std::uint8_t kind() const { return traits & kKindMask; }
    int speed() const { return motion & kSpeedMask; }
    bool empty() const { return rank == kEmptyRank; }
    bool solid() const { return rank == kSolidRank; }
    bool stamped() const { return solid() && (idHigh & kStamped) != 0; }
    bool terrain() const { return solid() && (idHigh & kStamped) == 0; }
    bool immovable() const { return solid() && (idHigh & kImmovable) != 0; }
    bool falls() const { return (traits & kFalls) != 0; }
    bool moved() const { return (motion & kMoved) != 0; }
    bool packed() const { return (motion & kPacked) != 0; }
    bool flowing() const { return kind() == kLiquid && (motion & kFlowing) != 0; }
    bool tumbling() const { return (motion & kTumbling) == kTumbling; }
    bool resting() const { return (motion & (kSpeedMask | kMoved)) == 0; }
    bool stillLiquid() const { return kind() == kLiquid && speed() == 0; }
    /// In cells/s.
    double fallSpeed() const { return speed() * (kTicksPerSecond / 16.0); }
    /// Empty or gas.
    bool airy() const { return rank <= kLastGasRank; }
    /// Beyond the world's edge: solid, but of no material.
    bool barrier() const { return solid() && id() == kEmpty; }

    bool operator==(const Cell&) const = default;
};

inline constexpr Cell kBarrier{.rank = kSolidRank, .idHigh = kImmovable};

}  // namespace scree
