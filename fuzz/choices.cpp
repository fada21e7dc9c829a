#include "fuzz/choices.hpp"

#include <array>
#include <climits>
#include <cmath>

#include <scree/characters.hpp>

#include "base/dice.hpp"

namespace scree::fuzz {
namespace {

/// The bytes from here up stand for extremes.
constexpr int kOrdinaryBytes = 240;

}  // namespace

int Choices::byte() {
    if (rest_.empty()) return 0;
    const auto first = static_cast<std::uint8_t>(rest_.front());
    rest_.remove_prefix(1);
    return first;
}

double Choices::number(double low, double high) {
    constexpr std::array<double, 16> kExtremes{0,
                                               1e-300,
                                               1e-9,
                                               kMaxBodySpin,
                                               kMaxBodySpeed,
                                               -kMaxBodySpeed,
                                               3800,
                                               kMaxGravity,
                                               1e9,
                                               kMaxForce,
                                               NAN,
                                               -kMaxForce,
                                               kMaxCharacterSpeed,
                                               -kMaxCoordinate,
                                               INFINITY,
                                               kMaxJointReach};
    const int choice = byte();
    if (choice >= kOrdinaryBytes) return kExtremes.at(choice - kOrdinaryBytes);
    return low + (high - low) * choice / kOrdinaryBytes;
}

int Choices::whole(int low, int high) {
    constexpr std::array kExtremes{0,        -1,           INT_MAX,        INT_MIN,
                                   kMaxSide, kMaxSide / 2, kMaxCoordinate, -kMaxCoordinate};
    const int choice = byte();
    if (choice >= kOrdinaryBytes + 8) return kExtremes.at(choice - kOrdinaryBytes - 8);
    return low + (high - low + 1) * choice / (kOrdinaryBytes + 8);
}

std::string noise(std::uint64_t seed, std::size_t size) {
    Rolls rolls(seed);
    std::string bytes(size, 0);
    for (char& each : bytes) each = static_cast<char>(rolls.next());
    return bytes;
}

}  // namespace scree::fuzz
