#include "characters/character.hpp"

#include <algorithm>

namespace scree {
namespace {

constexpr double kWaterDensity = 1000;
constexpr int kLeastEasing = 4;
constexpr int kMostEasing = 24;
/// The fastest body cannot get from outside this margin to the character within a tick.
constexpr int kWatchMargin = static_cast<int>(kMaxBodySpeed * kTickSeconds) + 2;

}  // namespace

int Figure::cells() const {
    int count = 0;
    for (const Bits row : rows) count += std::popcount(row);
    return count;
}

Character Character::from(CharacterId id, const CharacterDef& def) {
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
    const Vec2 exact = position - Vec2{figure.width / 2.0, 1.0 * figure.height()};
    corner = cellUnder(exact + Vec2{0.5, 0.5});
    fraction = exact - cornerOf(corner);
}

int Character::easingReach() const {
    return std::clamp(std::max(figure.width, figure.height()), kLeastEasing, kMostEasing);
}

Rect Character::surroundings() const {
    return grow(box(), kWatchMargin + (crushed ? easingReach() : 0));
}

CharacterState Character::state() const {
    return {id,       feet(),    box(),   velocity + carried, onGround,
            wallLeft, wallRight, ceiling, ground.material,    ground.body,
            liquid,   depth,     crushed};
}

}  // namespace scree
