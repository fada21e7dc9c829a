#include "world/journal.hpp"

#include <algorithm>

#include "base/assert.hpp"

namespace scree {
namespace {

/// Set in the number of a call whose arguments have added fields. Its length then comes first.
constexpr std::uint8_t kHasLength = 0x80;
static_assert(kCallCount <= kHasLength);

template <class Function>
World& targetOf(Function World::* /*member*/, CallPlayer& player) {
    return player.world;
}

template <class Function>
CallPlayer& targetOf(Function CallPlayer::* /*member*/, CallPlayer& player) {
    return player;
}

template <auto Member>
void play(Archive& archive, bool hasLength, CallPlayer& player) {
    decltype(argumentsOf(Member)) arguments;
    std::apply(std::ref(archive), arguments);
    if (hasLength) archive.finish();
    auto& target = targetOf(Member, player);
    std::apply([&](auto&... each) { static_cast<void>((target.*Member)(std::move(each)...)); },
               arguments);
}

template <auto... Member>
constexpr auto playersOf(CallList<Member...> /*list*/) {
    return std::array{&play<Member>...};
}

}  // namespace

void CallPlayer::setNextMaterials() {
    require(!materialSets.empty(), "a set of materials is missing");
    static_cast<void>(world.setMaterials(materialSets.front()));
    materialSets = materialSets.subspan(1);
}

void Journal::addScratch(std::uint8_t number) {
    SCREE_ASSERT(number < kCallCount);
    const bool hasLength = scratch.hasAddedFields();
    const std::span<const std::byte> arguments = scratch.finish();
    calls.put(static_cast<std::uint8_t>(hasLength ? number | kHasLength : number));
    if (hasLength) calls.put(std::uint64_t{arguments.size()});
    calls.putAll(arguments);
}

bool Journal::rewind(const Mark& mark) {
    const auto since = std::ranges::upper_bound(deepestCuts, mark.cuts, {},
                                                [](const auto& cut) { return cut.first; });
    if (since != deepestCuts.end() && since->second < mark.bytes) return false;
    SCREE_ASSERT(mark.bytes <= calls.bytes.size());
    calls.bytes.resize(mark.bytes);
    materialSets.resize(mark.materialSets);
    while (!deepestCuts.empty() && deepestCuts.back().second >= mark.bytes) deepestCuts.pop_back();
    deepestCuts.emplace_back(++cuts, mark.bytes);
    return true;
}

void replayCall(ByteReader& calls, CallPlayer& player) {
    static constexpr auto kPlayers = playersOf(Calls{});
    const auto first = calls.get<std::uint8_t>();
    const bool hasLength = (first & kHasLength) != 0;
    const std::size_t number = first & ~kHasLength;
    require(number < kPlayers.size(), "a call is of an unknown kind");
    Archive archive = hasLength ? Archive(calls.take(calls.get<std::uint64_t>())) : Archive(calls);
    kPlayers[number](archive, hasLength, player);
    if (!hasLength) calls = archive.rest();
}

}  // namespace scree
