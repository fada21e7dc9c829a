#include "io/section_reader.hpp"

#include <fmt/format.h>

#include "io/limits.hpp"

namespace scree {

MemoryBudget::MemoryBudget(std::size_t fileBytes)
    : limit_(kMaxSaveMemory + kSaveMemoryPerByte * std::uint64_t{fileBytes}) {}

void MemoryBudget::charge(SectionTag tag, std::size_t size) {
    // The other sections hold text, or the calls of a recording.
    const SectionRule rule = findSectionRule(tag).value_or(
        SectionRule{.group = kOtherState, .memoryPerByte = 4, .memoryBesides = 600});
    spent_ += std::uint64_t{rule.memoryPerByte} * size + rule.memoryBesides;
    if (spent_ <= limit_) return;
    throw TooLarge(fmt::format("it would take more memory than the limit of {} MB for its size",
                               limit_ >> 20));
}

void SectionReader::read(SectionTag tag, std::span<const std::byte> payload) {
    const std::optional<SectionRule> rule = findSectionRule(tag);
    if (!rule) throw MalformedData("it has an unknown section");
    require(rule->place > place_ || (rule->place == place_ && rule->repeats),
            "a section is out of order");
    place_ = rule->place;
    loadSection(simulation_, tag, payload);
    if (tag != kBodySection) return;
    // A body is listed under each chunk that it watches, which its section's size does not show.
    const Bodies& bodies = simulation_.bodies;
    watchedChunks_ += area(chunksUnder(bodies.find(ByteReader(payload).get<BodyId>())->watched));
    if (watchedChunks_ > kMaxWatchedChunks) {
        throw TooLarge(
            fmt::format("its bodies span more than the limit of {} chunks", kMaxWatchedChunks));
    }
}

}  // namespace scree
