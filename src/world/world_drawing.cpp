// The members of World that draw it.
#include <scree/world.hpp>

#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace scree {

Status World::render(Rect rect, std::span<Color> out, const RenderOptions& options) const {
    const std::span<std::uint8_t> glow = options.glow;
    Status status =
        validateBuffer(rect, glow.empty() ? out.size() : std::min(out.size(), glow.size()));
    if (status)
        simulation_->renderer.render(simulation_->grid, simulation_->coupling.particles.flying(),
                                     rect, out, glow);
    return status;
}

}  // namespace scree
