#include "streaming/records.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <scree/streaming.hpp>

#include "io/save_container.hpp"

namespace scree {
namespace {

constexpr std::size_t kChecksumBytes = sizeof(std::uint64_t);
constexpr std::size_t kMaxChunkBytes = std::size_t{1} << 16;
/// SQLite holds no larger value.
constexpr std::size_t kMaxRecordBytes = 1'000'000'000;

/// Seeded with the key, so that a record under another key is found out too.
std::uint64_t checksum(RecordKey key, std::span<const std::byte> bytes) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), key.number);
}

std::size_t limitOf(RecordKey key) {
    if (key.number == RecordKey::of(HeadPart::GameData).number) return kMaxGameData;
    return key.kind() == RecordKey::Kind::Chunk ? kMaxChunkBytes : kMaxRecordBytes;
}

/// Whether a frame unpacks to `size` bytes. It keeps none, so a false claim costs no memory.
bool reallyHolds(ZSTD_DCtx& context, std::span<const std::byte> frame, std::size_t size) {
    ZSTD_DCtx_reset(&context, ZSTD_reset_session_only);
    Blob piece(kMaxChunkBytes);
    ZSTD_inBuffer input{frame.data(), frame.size(), 0};
    for (std::size_t found = 0; found < size;) {
        ZSTD_outBuffer output{piece.data(), piece.size(), 0};
        if (ZSTD_isError(ZSTD_decompressStream(&context, &output, &input)) != 0 || output.pos == 0)
            return false;
        found += output.pos;
    }
    return true;
}

}  // namespace

std::string RecordKey::describe() const {
    const Point at = position();
    const auto square = [&](std::string_view what, std::int64_t side) {
        return fmt::format("{} at cells [{}, {}] to [{}, {}]", what, at.x * side, at.y * side,
                           (at.x + 1) * side - 1, (at.y + 1) * side - 1);
    };
    if (kind() == Kind::Chunk) return square("the chunk", kChunkSide);
    if (kind() == Kind::Region) return square("the list of frozen things", kRegionSide);
    return fmt::format("record {} of the running world", number);
}

std::string describeNewer(std::uint32_t format) {
    return fmt::format(
        "the store has format {}, but this version of Scree reads only up to format {}", format,
        kStoreFormat);
}

Packer::Packer()
    : packing_(ZSTD_createCCtx(), ZSTD_freeCCtx), unpacking_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
    if (!packing_ || !unpacking_) throw std::bad_alloc();
}

Blob Packer::pack(RecordKey key, std::span<const std::byte> payload) {
    if (payload.size() > limitOf(key)) throw std::length_error(key.describe() + " is over 1 GB");
    Blob frame(ZSTD_compressBound(payload.size()));
    const std::size_t size = ZSTD_compressCCtx(packing_.get(), frame.data(), frame.size(),
                                               payload.data(), payload.size(), ZSTD_CLEVEL_DEFAULT);
    // With room for the worst case, compressing fails only for lack of memory.
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    ByteWriter out;
    out.put(kStoreFormat);
    out.putAll(std::span<const std::byte>(frame).first(size));
    out.put(checksum(key, out.bytes));
    return std::move(out.bytes);
}

Blob Packer::unpack(RecordKey key, std::span<const std::byte> record) {
    require(record.size() > sizeof kStoreFormat + kChecksumBytes, "it is too short");
    const std::span<const std::byte> checked = record.first(record.size() - kChecksumBytes);
    require(ByteReader(record.last(kChecksumBytes)).get<std::uint64_t>() == checksum(key, checked),
            "its checksum does not match");
    const auto format = ByteReader(checked).get<std::uint32_t>();
    if (format != kStoreFormat) throw NewerData(describeNewer(format));

    const std::span<const std::byte> frame = checked.subspan(sizeof kStoreFormat);
    const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    require(size <= limitOf(key), "it unpacks to more than the limit");
    require(
        size <= kMaxChunkBytes || reallyHolds(*unpacking_, frame, static_cast<std::size_t>(size)),
        "it cannot be unpacked");
    Blob payload(static_cast<std::size_t>(size));
    const std::size_t got = ZSTD_decompressDCtx(unpacking_.get(), payload.data(), payload.size(),
                                                frame.data(), frame.size());
    require(got == payload.size(), "it cannot be unpacked");
    return payload;
}

}  // namespace scree
