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
    Character made{.id = id};
    made.configure(def);
    made.putFeetAt(def.position);
    return made;
}

void Character::configure(const CharacterDef& def) {
    SCREE_ASSERT(def.mask.empty() || std::ssize(def.mask) == def.width * def.height);
    const Vec2 position = feet();
    const Vec2 oldFeet = figure.feet();
    figure = {def.width, std::vector(def.height, bitRange(0, def.width))};
    for (int index = 0; index < std::ssize(def.mask); ++index) {
        if (def.mask[index] == 0) figure.rows[index / def.width] ^= bit(index % def.width);
    }
    if (figure.feet() != oldFeet) putFeetAt(position);
    mass = figure.cells() * def.density / kWaterDensity;
    stepHeight = def.stepHeight;
    acceleration = def.acceleration;
    airAcceleration = def.airAcceleration;
    strength = def.strength;
    filter = def.filter;
    userData = def.userData;
    solid = def.solid;
    flies = def.flies;
}

CharacterDef Character::def() const {
    const int cells = figure.cells();
    std::vector<std::uint8_t> mask(cells < area(box()) ? cellCount(box()) : 0);
    for (int index = 0; index < std::ssize(mask); ++index)
        mask[index] = figure.holds({index % figure.width, index / figure.width}) ? 1 : 0;
    const double density =
        std::clamp(mass * kWaterDensity / cells, kLeastCharacterDensity, kMostCharacterDensity);
    return {feet(),       figure.width,    figure.height(), std::move(mask), density,  stepHeight,
            acceleration, airAcceleration, strength,        filter,          userData, solid,
            flies};
}

void Character::knock(Vec2 total) {
    const bool thrown = !flies && (!onGround || total.y < carried.y);
    if (thrown && total.x != velocity.x + carried.x) {
        const double steered = steering.velocity.x;
        carried.x = total.x - std::clamp(total.x, std::min(steered, 0.0), std::max(steered, 0.0));
    }
    velocity = total - carried;
}

double Character::bears() const {
    return kShrugged * strength * mass;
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
    return {id,        feet(),  box(),           velocity + carried, onGround, wallLeft,
            wallRight, ceiling, ground.material, ground.body,        liquid,   depth,
            crushed,   userData};
}

}  // namespace scree
