#include "base/dice.hpp"

#include <utility>

namespace scree {
namespace {

/// Shuffles by Fisher-Yates, in its inside-out form.
constexpr Deck shuffledDeck(std::uint64_t seed) {
    Deck deck{};
    for (std::size_t index = 0; index < Deck::kCuts; ++index) {
        deck.bytes[index] = static_cast<std::uint8_t>(index);
        std::swap(deck.bytes[index], deck.bytes[mix64(seed += kGolden64) % (index + 1)]);
    }
    std::copy(deck.bytes.begin(), deck.bytes.end() - Deck::kCuts, deck.bytes.begin() + Deck::kCuts);
    return deck;
}

}  // namespace

constinit const std::array<Deck, 2> kDecks = {shuffledDeck(1), shuffledDeck(2)};

}  // namespace scree
