// A character as a record (docs/characters.md).
#include "characters/characters.hpp"

#include <algorithm>

#include "grid/chunk_records.hpp"
#include "rigid/settings.hpp"

namespace scree {
namespace {

void transferFigure(Archive& archive, Figure& figure) {
    int height = figure.height();
    archive.fields<Figure>(within(figure.width, 1, kMaxCharacterSide), [&] {
        archive(within(height, 1, kMaxCharacterSide));
        archive.array(figure.rows, height);
    });
    if (!archive.loads()) return;
    require(
        figure.cells() > 0 &&
            std::ranges::all_of(figure.rows, [&](Bits row) { return row >> figure.width == 0; }),
        "a character has a wrong shape");
}

void transferGround(Archive& archive, Ground& ground, const Grid& grid) {
    CellLoad& load = ground.cellLoad;
    archive.fields<Ground>(
        materialIn(grid, ground.material), ground.loose, ground.body,
        [&] {
            archive.fields<CellLoad>(load.cell, derived(load.right),
                                     within(load.down, 0, kMaxLoad));
        },
        upTo(ground.bodyPosition, 2.0 * kMaxCoordinate), upTo(ground.bodyAngle, kHuge),
        within(ground.impulse, 0, kHuge));
}

}  // namespace

void transfer(Archive& archive, Character& character, const Grid& grid) {
    constexpr double kMostMass =
        kMostCharacterDensity / 1000 * kMaxCharacterSide * kMaxCharacterSide;
    Steering& steering = character.steering;
    // clang-format off
    archive.fields<Character>(
        character.id,
        [&] { transferFigure(archive, character.figure); },
        within(character.mass, kLeastCharacterDensity / 1000, kMostMass),
        within(character.stepHeight, 0, kMaxCharacterSide),
        within(character.acceleration, 0, kMostCharacterAcceleration),
        within(character.airAcceleration, 0, kMostCharacterAcceleration),
        within(character.strength, 0, kMostCharacterStrength),
        added("character.filter", character.filter),
        added("character.userData", character.userData),
        added("character.solid", character.solid),
        added("character.flies", character.flies),
        [&] { archive.fields<Steering>(upTo(steering.velocity, kMaxCharacterSpeed),
                                       within(steering.jump, 0, kMaxCharacterSpeed)); },
        character.corner,
        upTo(character.fraction, 0.501),
        // This may be its own speed and that of its bearer together.
        upTo(character.velocity, 2 * kMaxCharacterSpeed),
        upTo(character.carried, kMaxCharacterSpeed),
        character.onGround, character.wallLeft, character.wallRight, character.ceiling,
        character.crushed,
        [&] { transferGround(archive, character.ground, grid); },
        materialIn(grid, character.liquid),
        within(character.depth, 0, kMaxCharacterSide),
        within(character.graceTicks, 0, Character::kGraceTicks),
        within(character.stillTicks, 0, Character::kTicksToSleep));
    // clang-format on
    if (!archive.loads()) return;
    require(contains(grow(grid.limits(), kMaxCharacterSide), character.corner),
            "a character lies outside the world");
    const CellLoad& load = character.ground.cellLoad;
    require(load.down == 0 || contains(character.surroundings(), load.cell),
            "a character weighs on a cell that is far from it");
}

}  // namespace scree
