#include "characters/character_records.hpp"

#include <algorithm>

#include "coupling/record_values.hpp"

namespace scree {
namespace {

/// More than a character's own speed and that of its bearer together.
constexpr double kFastest = 2 * kMaxCharacterSpeed;

MaterialId getMaterial(ByteReader& in, const Grid& grid) {
    return getWithin<MaterialId>(in, 0, grid.materials().size() - 1);
}

Figure getFigure(ByteReader& in) {
    const int width = getWithin<int>(in, 1, kMaxCharacterSide);
    const int height = getWithin<int>(in, 1, kMaxCharacterSide);
    Figure figure{width, in.getAll<Bits>(height)};
    require(figure.cells() > 0 &&
                std::ranges::all_of(figure.rows, [&](Bits row) { return row >> width == 0; }),
            "a character has a wrong shape");
    return figure;
}

Ground getGround(ByteReader& in, const Grid& grid) {
    return {getMaterial(in, grid),
            in.getFlag(),
            in.get<BodyId>(),
            {in.get<Point>(), 0, getWithin<Load>(in, 0, kMaxLoad)},
            getVec2(in, 2.0 * kMaxCoordinate),
            getWithin(in, -kHuge, kHuge),
            getWithin(in, 0, kHuge)};
}

}  // namespace

void writeCharacter(const Character& character, ByteWriter& out) {
    out.put(character.id, character.figure.width, character.figure.height());
    out.putAll(std::span(character.figure.rows));
    out.put(character.mass, character.stepHeight, character.acceleration, character.airAcceleration,
            character.strength);
    out.put(character.steering.velocity, character.steering.jump, character.corner,
            character.fraction, character.velocity, character.carried);
    out.put(character.onGround, character.wallLeft, character.wallRight, character.ceiling,
            character.crushed);
    const auto& [material, loose, body, press, bodyPosition, bodyAngle, impulse] = character.ground;
    out.put(material, loose, body, press.cell, press.down, bodyPosition, bodyAngle, impulse);
    out.put(character.liquid, character.depth, character.graceTicks, character.stillTicks);
}

Character readCharacter(ByteReader& in, const Grid& grid) {
    // A braced list is evaluated in order.
    Character character{
        .id = in.get<CharacterId>(),
        .figure = getFigure(in),
        .mass = getWithin(in, kLeastCharacterDensity / 1000,
                          kMostCharacterDensity / 1000 * kMaxCharacterSide * kMaxCharacterSide),
        .stepHeight = getWithin<int>(in, 0, kMaxCharacterSide),
        .acceleration = getWithin(in, 0, kMostCharacterAcceleration),
        .airAcceleration = getWithin(in, 0, kMostCharacterAcceleration),
        .strength = getWithin(in, 0, kMostCharacterStrength),
        .steering = {getVec2(in, kMaxCharacterSpeed), getWithin(in, 0, kMaxCharacterSpeed)},
        .corner = in.get<Point>(),
        .fraction = getVec2(in, 0.501),
        .velocity = getVec2(in, kFastest),
        .carried = getVec2(in, kMaxCharacterSpeed),
        .onGround = in.getFlag(),
        .wallLeft = in.getFlag(),
        .wallRight = in.getFlag(),
        .ceiling = in.getFlag(),
        .crushed = in.getFlag(),
        .ground = getGround(in, grid),
        .liquid = getMaterial(in, grid),
        .depth = getWithin<int>(in, 0, kMaxCharacterSide),
        .graceTicks = getWithin<int>(in, 0, Character::kGraceTicks),
        .stillTicks = getWithin<int>(in, 0, Character::kTicksToSleep)};
    require(contains(grow(grid.limits(), kMaxCharacterSide), character.corner),
            "a character lies outside the world");
    const Press& press = character.ground.press;
    require(press.down == 0 || contains(character.surroundings(), press.cell),
            "a character weighs on a cell that is far from it");
    return character;
}

}  // namespace scree
