#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace scree::fuzz {

/// Reads bytes as choices, one each. Past the end they are 0.
class Choices {
public:
    explicit Choices(std::string_view bytes) : rest_(bytes) {}

    int byte();
    int below(int count) { return byte() % count; }
    bool oneIn(int count) { return below(count) == count - 1; }
    /// Mostly from `low` to `high`, and now and then at or past some limit, or NaN.
    double number(double low, double high);
    /// Likewise.
    int whole(int low, int high);

private:
    std::string_view rest_;
};

/// Random bytes.
std::string noise(std::uint64_t seed, std::size_t size);

}  // namespace scree::fuzz
