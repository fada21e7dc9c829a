// Randomness as a hash of (seed, tick, purpose, position). There is no stream to share, so a roll
// is the same on any thread, in any order, and whether or not other cells rolled.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "base/compiler.hpp"
#include "base/mix.hpp"

namespace scree {

/// A probability in units of 1/2^24.
using Chance = std::uint32_t;
inline constexpr Chance kCertain = 1U << 24;

/// Rounds a probability to a Chance. A probability above 0 never rounds to 0.
inline Chance toChance(double probability) {
    const auto chance = static_cast<Chance>(std::lround(probability * kCertain));
    return probability > 0 ? std::max<Chance>(chance, 1) : 0;
}

/// A SplitMix64 sequence, for as many rolls as one cell needs.
class Rolls {
public:
    explicit Rolls(std::uint64_t state) : state_(state) {}

    std::uint32_t next() { return static_cast<std::uint32_t>(mix64(state_ += kGolden64) >> 32); }
    bool succeed(Chance chance) { return next() >> 8 < chance; }
    /// From 0 to count - 1.
    std::uint32_t below(std::uint32_t count) {
        return static_cast<std::uint32_t>(std::uint64_t{next()} * count >> 32);
    }

    /// From `low` up to, but without, `high`.
    double between(double low, double high) { return low + (high - low) * (next() * 0x1p-32); }

private:
    std::uint64_t state_;
};

enum class Purpose : std::uint8_t {
    Sink,
    Rise,
    Drift,
    Slide,
    React,
    Flow,
    Order,
    Level,
    Burst,
    Splash,
    Shatter,
    Blast,
    Seep
};

/// A shuffled table in which each byte value occurs equally often. Its start is repeated at its
/// end, so that a row of 64 can be read from any offset, or cut.
struct Deck {
    static constexpr std::uint32_t kCuts = 1024;
    std::array<std::uint8_t, kCuts + 64> bytes;
};

SCREE_HIDDEN extern const std::array<Deck, 2> kDecks;

class Dice {
public:
    Dice(std::uint64_t seed, std::uint64_t tick, Purpose purpose)
        : key_(mix64(mix64(mix64(seed + kGolden64) + tick) + static_cast<unsigned>(purpose))) {}

    Rolls at(Point cell) const { return Rolls(key_ ^ mix64(packPoint(cell))); }

    /// Seeds byteRoll() for the 64 cells from `first` rightwards.
    std::uint32_t rowSeed(Point first) const {
        return static_cast<std::uint32_t>(mix64(key_ + packPoint(first)));
    }

    /// Where a row's seed cuts each deck.
    static std::array<const std::uint8_t*, 2> cuts(std::uint32_t rowSeed) {
        return {&kDecks[0].bytes[rowSeed % Deck::kCuts],
                &kDecks[1].bytes[rowSeed / Deck::kCuts % Deck::kCuts]};
    }

    /// Returns a roll from 0 to 255. A vector kernel makes a whole row of these with two loads.
    static std::uint8_t byteRoll(std::uint32_t rowSeed, int column) {
        const auto [first, second] = cuts(rowSeed);
        return first[column] ^ second[column];
    }

private:
    std::uint64_t key_;
};

}  // namespace scree
