// Tables small enough for vector shuffles, which rule out most cells before the scalar chemistry
// rule looks at the rest. Materials whose ids agree modulo 64 share an entry, which holds the
// loosest of their bounds: sharing can cost time, but never changes a result.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <scree/types.hpp>

#include "materials/temperature.hpp"

namespace scree {

inline constexpr int kFilterGroups = 64;

/// A temperature in steps of 16 °C, ordered as an unsigned byte.
constexpr std::uint8_t coarse(Temperature temperature) {
    return static_cast<std::uint8_t>((temperature - INT16_MIN) >> 8);
}

struct Filters {
    using Table = std::array<std::uint8_t, kFilterGroups>;

    /// A pair can react only if one's `leads` and the other's `partners` share a bit.
    Table leads{};
    Table partners{};
    /// A cell can decay only if its byte roll is at most this; 0 means never.
    Table spontaneous{};
    /// Like `spontaneous`, for a row at the ambient temperature. No thresholds are tested there,
    /// so unstable materials always pass.
    Table spontaneousAtAmbient{};
    Table pace{};  ///< BurnRule::pace
    // Coarse temperatures.
    Table heatedFrom{};  ///< A phase change, or a fire that needs no air.
    Table burnsFrom{};
    Table cooledFrom{};
};

class MaterialTable;
Filters buildFilters(const MaterialTable& table);
/// Builds filters for only the `present` materials, which then seldom share an entry.
Filters buildFilters(const MaterialTable& table, std::span<const MaterialId> present);

}  // namespace scree
