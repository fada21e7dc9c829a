// The keys and the envelope of a store's records (docs/streaming.md).
#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include <zstd.h>

#include "world/state.hpp"

namespace scree {

inline constexpr std::uint32_t kStoreFormat = 1;

using Blob = std::vector<std::byte>;

/// The records that hold what is in memory, except the cells. They change at different rates.
enum class HeadPart : std::uint8_t { Outline, Materials, Bodies, Others, Loads, GameData };

struct RecordKey {
    enum class Kind : std::uint8_t { Head, Region, Chunk };

    static RecordKey of(HeadPart part) { return {static_cast<std::uint64_t>(part)}; }
    static RecordKey of(Kind kind, Point position) {
        return {static_cast<std::uint64_t>(kind) << kKindShift | historyKey(position)};
    }
    Kind kind() const { return static_cast<Kind>(number >> kKindShift); }
    Point position() const { return pointOfKey(number & ((std::uint64_t{1} << kKindShift) - 1)); }
    /// For an error: what it holds, and where that is.
    std::string describe() const;

    static constexpr int kKindShift = 60;
    std::uint64_t number = 0;
};

/// A region is a square of 16 × 16 chunks.
inline constexpr int kRegionSide = 16 * kChunkSide;

constexpr Point regionOf(Point chunk) {
    return {chunk.x >> 4, chunk.y >> 4};
}

/// Its message is whole: it names the file, the record and the cause.
struct StreamError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The cause of an error, for a store of a later format.
std::string describeNewer(std::uint32_t format);

class Packer {
public:
    Packer();
    Blob pack(RecordKey key, std::span<const std::byte> payload);
    /// Throws MalformedData, or NewerData.
    Blob unpack(RecordKey key, std::span<const std::byte> record);

private:
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packing_;
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> unpacking_;
};

}  // namespace scree
