#include "io/section_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "io/limits.hpp"

namespace scree {
namespace {

struct SectionRule {
    SectionTag tag{};
    int place = 0;  ///< In a file. Those that share one may be mixed.
    bool repeats = false;
    // About the most memory that it takes once read.
    std::uint32_t perByte = 4;
    std::uint32_t besides = 600;
};

constexpr std::array<SectionRule, 14> kSectionRules{{{kRunningSection, 1},
                                                     {kFillSection, 2, true},
                                                     {kChunkSection, 2, true, 2},
                                                     {kCouplingSection, 3},
                                                     {kBodySection, 4, true, 16},
                                                     {kHeldSection, 4, true},
                                                     {kJointSection, 5, true},
                                                     {kParticlesSection, 6},
                                                     {kCharactersSection, 7},
                                                     {kEditSection, 8, true, 2},
                                                     {kFlowSection, 9, true},
                                                     {kPressureSection, 10},
                                                     {kLoadSection, 11, true},
                                                     {kWakeSection, 11, true, 4, 4096}}};

SectionRule ruleFor(SectionTag tag) {
    const auto found = std::ranges::find(kSectionRules, tag, &SectionRule::tag);
    return found != kSectionRules.end() ? *found : SectionRule{};
}

}  // namespace

MemoryBudget::MemoryBudget(std::size_t fileBytes)
    : limit_(kMaxSaveMemory + kSaveMemoryPerByte * std::uint64_t{fileBytes}) {}

void MemoryBudget::charge(SectionTag tag, std::size_t size) {
    const SectionRule rule = ruleFor(tag);
    spent_ += rule.perByte * size + rule.besides;
    if (spent_ <= limit_) return;
    throw TooLarge(fmt::format("it would take more memory than the limit of {} MB for its size",
                               limit_ >> 20));
}

void SectionReader::read(SectionTag tag, std::span<const std::byte> body) {
    const SectionRule rule = ruleFor(tag);
    require(rule.place > 0, "it has an unknown section");
    require(rule.place > place_ || (rule.place == place_ && rule.repeats),
            "a section is out of order");
    place_ = rule.place;
    readSection(simulation_, tag, body);
    if (tag != kBodySection) return;
    // A body is listed under each chunk that it watches, which its section's size does not show.
    const Bodies& bodies = simulation_.coupling.bodies;
    watchedChunks_ += area(chunksUnder(bodies.find(ByteReader(body).get<BodyId>())->watched));
    if (watchedChunks_ > kMaxWatchedChunks) {
        throw TooLarge(
            fmt::format("its bodies span more than the limit of {} chunks", kMaxWatchedChunks));
    }
}

}  // namespace scree
