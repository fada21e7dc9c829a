#include "characters/character.hpp"

#include <algorithm>

#include "characters/tuning.hpp"

namespace scree {

int Figure::cells() const {
    int count = 0;
    for (const Bits row : rows) count += std::popcount(row);
    return count;
}

Character Character::from(CharacterId id, const CharacterDef& def) {
    SCREE_ASSERT(def.mask.empty() || std::ssize(def.mask) == def.width * def.height);
    Figure figure{def.width, std::vector(def.height, bitRange(0, def.width))};
    for (int index = 0; index < std::ssize(def.mask); ++index) {
        if (def.mask[index] == 0) figure.rows[index / def.width] ^= bit(index % def.width);
    }
    const double mass = figure.cells() * def.density / kWaterDensity;
    Character made{.id = id,
                   .figure = std::move(figure),
                   .mass = mass,
                   .stepHeight = def.stepHeight,
                   .acceleration = def.acceleration,
                   .airAcceleration = def.airAcceleration,
                   .strength = def.strength};
    made.putFeetAt(def.position);
    return made;
}

void Character::putFeetAt(Vec2 position) {
    const Vec2 exact = position - figure.feet();
    corner = cellUnder(exact + Vec2{0.5, 0.5});
    fraction = exact - cornerOf(corner);
}

int Character::easingReach() const {
    return std::clamp(std::max(figure.width, figure.height()), kLeastEasing, kMostEasing);
}

Rect Character::surroundings() const {
    return grow(box(), kBodyReach + (crushed ? easingReach() : 0));
}

CharacterState Character::state() const {
    return {id,       feet(),    box(),   velocity + carried, onGround,
            wallLeft, wallRight, ceiling, ground.material,    ground.body,
            liquid,   depth,     crushed};
}

}  // namespace scree
