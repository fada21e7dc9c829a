// The envelope of a save: a version and a checksum around compressed, tagged sections.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <zstd.h>

#include "world/state.hpp"

namespace scree {

inline constexpr std::string_view kSaveSignature = "\x89SCREE\r\n";
/// The first bytes of any SQLite file.
inline constexpr std::string_view kStoreSignature = "SQLite format 3";

class SaveWriter {
public:
    SaveWriter();
    void add(SectionTag tag, std::span<const std::byte> payload);
    std::vector<std::byte> finish() &&;

private:
    void compress(std::span<const std::byte> bytes, ZSTD_EndDirective directive);

    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_;
    std::vector<std::byte> buffer_;
    ByteWriter file_;
};

/// Unpacks one section at a time. Throws MalformedData.
class SaveReader {
public:
    struct Section {
        SectionTag tag;
        std::span<const std::byte> payload;  ///< Valid until the next call.
    };

    /// Checks the whole file's checksum first, and then its size. Throws TooLarge too.
    explicit SaveReader(std::span<const std::byte> file);
    /// Returns nothing after the last section.
    std::optional<Section> next();

private:
    struct Header {
        SectionTag tag;
        std::uint32_t size;
    };

    /// Unpacks the whole file to check its size, and keeps nothing, so a refusal costs no memory.
    void weigh(std::size_t fileBytes);
    std::optional<Header> nextHeader();
    /// Fills `out` as far as the data goes, and returns how many bytes that was.
    std::size_t unpack(std::span<std::byte> out);

    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_;
    ZSTD_inBuffer input_{};
    bool ended_ = false;
    std::vector<std::byte> payload_;
};

}  // namespace scree
