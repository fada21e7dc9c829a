// The members of World that cast rays and boxes.
#include <scree/world.hpp>

#include <fmt/format.h>

#include "base/float_mode.hpp"
#include "casts/casts.hpp"
#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

Result<std::optional<CastHit>> checkAndCast(const World& world, Vec2 size, Vec2 from, Vec2 to,
                                            const CastFilter& filter) {
    const Simulation& simulation = Simulation::of(world);
    if (const Status status = validatePoint("from", from); !status) return status.error();
    if (const Status status = validatePoint("to", to); !status) return status.error();
    if (!simulation.def.bounds && length(to - from) > kMaxCastLength) {
        return Error{fmt::format("the cast is {:.0f} cells long, but the limit is {}",
                                 length(to - from), kMaxCastLength)};
    }
    if (const Status status = validate(filter.only, simulation.grid); !status)
        return status.error();
    const Bodies& bodies = simulation.bodies;
    if (filter.ignored > BodyId{bodies.lastBodyId}) return world.body(filter.ignored).error();
    return cast(simulation.grid, bodies, Path(size, from, to), filter, simulation.castBlocks);
}

}  // namespace

Result<std::optional<CastHit>> World::castRay(Vec2 from, Vec2 to, const CastFilter& filter) const {
    const StandardFloats floats;
    return checkAndCast(*this, {}, from, to, filter);
}

Result<std::optional<CastHit>> World::castBox(Vec2 size, Vec2 from, Vec2 to,
                                              const CastFilter& filter) const {
    const StandardFloats floats;
    Status status = validateRange("the box's width", size.x, kMinCastSide, kMaxCastSide);
    if (status) status = validateRange("the box's height", size.y, kMinCastSide, kMaxCastSide);
    if (!status) return status.error();
    return checkAndCast(*this, size, from, to, filter);
}

}  // namespace scree
