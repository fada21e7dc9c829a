#include "io/save_container.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <xxhash.h>

#include "io/section_reader.hpp"

namespace scree {
namespace {

constexpr std::uint32_t kFormatVersion = 1;
constexpr std::size_t kHeaderBytes = kSaveSignature.size() + sizeof kFormatVersion;
constexpr std::size_t kChecksumBytes = sizeof(std::uint64_t);

/// The largest section is a scheduled stencil, at six bytes a cell.
constexpr std::uint32_t kMaxSectionBytes = 6 * kMaxStencilCells + 1024;
constexpr std::uint64_t kMaxUnpackedBytes = std::uint64_t{1} << 34;

std::uint64_t checksum(std::span<const std::byte> bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace

SaveWriter::SaveWriter()
    : context_(ZSTD_createCCtx(), ZSTD_freeCCtx), buffer_(ZSTD_CStreamOutSize()) {
    if (!context_) throw std::bad_alloc();
    file_.putAll(std::span(kSaveSignature));
    file_.put(kFormatVersion);
}

void SaveWriter::add(SectionTag tag, std::span<const std::byte> payload) {
    ByteWriter header;
    header.put(tag, static_cast<std::uint32_t>(payload.size()));
    compress(header.bytes, ZSTD_e_continue);
    compress(payload, ZSTD_e_continue);
}

std::vector<std::byte> SaveWriter::finish() && {
    compress({}, ZSTD_e_end);
    file_.put(checksum(file_.bytes));
    return std::move(file_.bytes);
}

void SaveWriter::compress(std::span<const std::byte> bytes, ZSTD_EndDirective directive) {
    ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
    std::size_t unflushed = 0;
    do {
        ZSTD_outBuffer output{buffer_.data(), buffer_.size(), 0};
        unflushed = ZSTD_compressStream2(context_.get(), &output, &input, directive);
        // With default parameters, compressing fails only for lack of memory.
        if (ZSTD_isError(unflushed) != 0) throw std::bad_alloc();
        file_.putAll(std::span<const std::byte>(buffer_).first(output.pos));
    } while (input.pos < input.size || (directive == ZSTD_e_end && unflushed > 0));
}

SaveReader::SaveReader(std::span<const std::byte> file)
    : context_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
    if (!context_) throw std::bad_alloc();
    if (file.size() < kHeaderBytes + kChecksumBytes) throw MalformedData("it is too short");
    ByteReader header(file);
    if (!std::ranges::equal(header.take(kSaveSignature.size()),
                            std::as_bytes(std::span(kSaveSignature)))) {
        throw MalformedData("it does not begin as a save does");
    }
    const auto version = header.get<std::uint32_t>();
    const std::span<const std::byte> checked = file.first(file.size() - kChecksumBytes);
    if (ByteReader(file.last(kChecksumBytes)).get<std::uint64_t>() != checksum(checked))
        throw MalformedData("its checksum does not match");
    if (version != kFormatVersion) {
        throw NewerData(
            fmt::format("the save has format {}, but this version of Scree reads only "
                        "up to format {}",
                        version, kFormatVersion));
    }
    input_ = {checked.data(), checked.size(), kHeaderBytes};
    weigh(file.size());
    input_.pos = kHeaderBytes;
    ended_ = false;
}

void SaveReader::weigh(std::size_t fileBytes) {
    MemoryBudget budget(fileBytes);
    std::uint64_t unpacked = 0;
    payload_.resize(std::size_t{1} << 16);
    while (const std::optional<Header> header = nextHeader()) {
        unpacked += header->size + sizeof(Header);
        if (header->size > kMaxSectionBytes)
            throw TooLarge(
                fmt::format("a section is past the limit of {} MB", kMaxSectionBytes >> 20));
        if (unpacked > kMaxUnpackedBytes)
            throw TooLarge(
                fmt::format("it unpacks to more than the limit of {} GB", kMaxUnpackedBytes >> 30));
        budget.charge(header->tag, header->size);
        for (std::size_t left = header->size; left > 0;) {
            const std::size_t got =
                unpack(std::span(payload_).first(std::min(left, payload_.size())));
            require(got > 0, "a section is cut short");
            left -= got;
        }
    }
}

std::optional<SaveReader::Header> SaveReader::nextHeader() {
    std::array<std::byte, sizeof(Header)> bytes{};
    const std::size_t got = unpack(bytes);
    if (got == 0) return std::nullopt;
    return ByteReader(std::span(bytes).first(got)).get<Header>();
}

std::optional<SaveReader::Section> SaveReader::next() {
    const std::optional<Header> header = nextHeader();
    if (!header) return std::nullopt;
    // weigh() has seen that all of it is there.
    payload_.resize(header->size);
    unpack(payload_);
    return Section{header->tag, payload_};
}

std::size_t SaveReader::unpack(std::span<std::byte> out) {
    ZSTD_outBuffer output{out.data(), out.size(), 0};
    while (output.pos < output.size && !ended_) {
        const std::size_t hint = ZSTD_decompressStream(context_.get(), &output, &input_);
        if (ZSTD_isError(hint) != 0) throw MalformedData(ZSTD_getErrorName(hint));
        ended_ = hint == 0;
        if (!ended_ && input_.pos == input_.size && output.pos < output.size)
            throw MalformedData("its compressed data is cut short");
    }
    return output.pos;
}

}  // namespace scree
