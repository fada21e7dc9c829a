// The members of World that cast rays and boxes.
#include <scree/world.hpp>

#include <fmt/format.h>

#include "base/float_mode.hpp"
#include "casts/casts.hpp"
#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

void castAtCharacter(const Character& character, const Path& path, std::optional<CastHit>& best) {
    const auto tryCells = [&](Rect cells) {
        std::optional<CastHit> hit = castAt(cells, path);
        // Of two characters that are hit at once, the older counts.
        if (!hit || (best && std::pair(best->share, best->character) <=
                                 std::pair(hit->share, character.id)))
            return;
        hit->character = character.id;
        best = hit;
    };
    const Rect box = character.box();
    if (!castAt(box, path)) return;
    if (character.figure.cells() == area(box)) return tryCells(box);
    for (int y = 0; y < box.height; ++y) {
        for (Bits row = character.figure.rows[y]; row != 0;)
            tryCells({box.x + popLowest(row), box.y + y, 1, 1});
    }
}

void castAtCharacters(const Simulation& world, const Path& path, const CastFilter& filter,
                      std::optional<CastHit>& best) {
    const Point from = cellUnder(path.at(0));
    const Point to = cellUnder(path.at(best ? best->share : 1));
    const Rect swept = grow(unite({from.x, from.y, 1, 1}, {to.x, to.y, 1, 1}),
                            static_cast<int>(std::max(path.x.half, path.y.half)) + 1);
    world.characters.forEachIn(swept, [&](const Character& each) {
        if (each.id != filter.ignoredCharacter && finds(filter.filter, each.filter))
            castAtCharacter(each, path, best);
    });
}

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
    if (filter.ignoredCharacter > CharacterId{simulation.characters.lastId})
        return world.character(filter.ignoredCharacter).error();
    const Path path(size, from, to);
    std::optional<CastHit> hit = cast(simulation.grid, bodies, path, filter, simulation.castBlocks);
    if (filter.characters) castAtCharacters(simulation, path, filter, hit);
    return hit;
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
