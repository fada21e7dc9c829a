#include "grid/splats.hpp"

namespace scree {

constinit const std::array<Splat, 256> kSplats = [] {
    std::array<Splat, 256> splats{};
    for (std::size_t value = 0; value < splats.size(); ++value)
        splats[value].lanes.fill(static_cast<std::uint8_t>(value));
    return splats;
}();

}  // namespace scree
