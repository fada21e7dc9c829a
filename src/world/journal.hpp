// The calls made on a world since a snapshot, and their replay.
#pragma once

#include <cstdint>
#include <memory>
#include <tuple>
#include <vector>

#include "world/calls.hpp"

namespace scree {

/// The decayed parameters of a member function, as a tuple. It is only for use in decltype.
template <class Class, class Returned, class... Parameter>
std::tuple<std::remove_cvref_t<Parameter>...> argumentsOf(Returned (Class::*member)(Parameter...));

/// A call's place in the list, or the list's length if it is not there.
template <auto Wanted, auto... Member>
constexpr std::uint8_t numberOf(CallList<Member...> /*list*/) {
    std::uint8_t number = 0;
    static_cast<void>(
        ((std::is_same_v<CallList<Wanted>, CallList<Member>> || ++number == 0) || ...));
    return number;
}

template <auto Member>
inline constexpr std::uint8_t kCallNumber = numberOf<Member>(Calls{});
inline constexpr std::uint8_t kCallCount = kCallNumber<nullptr>;

/// The calls made since `start`. Failed calls are kept too, and fail again in a replay.
struct Journal {
    /// How far a journal had got.
    struct Mark {
        std::weak_ptr<const Journal> journal;
        std::size_t bytes = 0;
        std::size_t materialSets = 0;
        std::uint64_t cuts = 0;
    };

    template <auto Member, class... Argument>
    void add(const Argument&... arguments) {
        static_assert(kCallNumber<Member> < kCallCount, "the call needs a row in calls.hpp");
        static_assert(std::is_same_v<decltype(argumentsOf(Member)), std::tuple<Argument...>>,
                      "all of the call's arguments must be recorded, in order");
        scratch.clear();
        scratch(arguments...);
        addScratch(kCallNumber<Member>);
    }
    /// Appends a call whose arguments are in `scratch`.
    void addScratch(std::uint8_t number);
    /// Drops the calls made since `mark`. Returns false if an earlier rewind has cut behind it.
    bool rewind(const Mark& mark);

    Snapshot start;
    int ticksPerHash = 1;
    ByteWriter calls;
    std::vector<MaterialSet> materialSets;

    std::uint64_t cuts = 0;  ///< How often it has been rewound.
    /// The number and the length in bytes of each cut that no later one went behind. Both ascend.
    std::vector<std::pair<std::uint64_t, std::size_t>> deepestCuts;
    Archive scratch;
};

/// Makes the next recorded call. Throws MalformedData.
void replayCall(ByteReader& calls, CallPlayer& player);

}  // namespace scree
