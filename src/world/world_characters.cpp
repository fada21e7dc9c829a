// The members of World for characters.
#include <scree/world.hpp>

#include <algorithm>

#include <fmt/format.h>

#include "base/float_mode.hpp"
#include "characters/senses.hpp"
#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

Error missing(const Simulation& simulation, CharacterId id) {
    const auto number = static_cast<std::uint64_t>(id);
    return Error{simulation.characters.everHad(id)
                     ? fmt::format("character {} {}", number, simulation.whyGone())
                     : fmt::format("there is no character {}", number)};
}

Status validateVelocity(Vec2 velocity) {
    if (length(velocity) <= kMaxCharacterSpeed) return {};
    return Error{fmt::format("the velocity is [{}, {}], but its size must be at most {}",
                             velocity.x, velocity.y, kMaxCharacterSpeed)};
}

/// Only the feet must be inside. A shape that crosses the edge is eased in, as from any solid.
Status validateFeet(Vec2 feet, Rect limits) {
    if (feet.x >= limits.x && feet.x <= limits.x + limits.width && feet.y >= limits.y &&
        feet.y <= limits.y + limits.height)
        return {};
    return Error{fmt::format("the position [{}, {}] is outside the world", feet.x, feet.y)};
}

Status validateMask(const CharacterDef& def) {
    if (def.mask.empty()) return {};
    if (std::ssize(def.mask) != std::int64_t{def.width} * def.height) {
        return Error{fmt::format("the mask has {} entries, but the character is {}×{}",
                                 def.mask.size(), def.width, def.height)};
    }
    if (std::ranges::count(def.mask, 0) < std::ssize(def.mask)) return {};
    return Error{"the mask holds no cell"};
}

Status validateCharacter(const CharacterDef& def) {
    for (const Status& status :
         {validateRange("the width", def.width, 1, kMaxCharacterSide),
          validateRange("the height", def.height, 1, kMaxCharacterSide), validateMask(def),
          validateRange("the density", def.density, kLeastCharacterDensity, kMostCharacterDensity),
          validateRange("the step height", def.stepHeight, 0, kMaxCharacterSide),
          validateRange("the acceleration", def.acceleration, 0, kMostCharacterAcceleration),
          validateRange("the air acceleration", def.airAcceleration, 0, kMostCharacterAcceleration),
          validateRange("the strength", def.strength, 0, kMostCharacterStrength)}) {
        if (!status) return status;
    }
    return {};
}

}  // namespace

Result<CharacterId> World::addCharacter(const CharacterDef& def) {
    const Call<&World::addCharacter> call(*this, def);
    if (const Status status = firstError(
            {validateFeet(def.position, simulation_->grid.limits()), validateCharacter(def)});
        !status)
        return status.error();
    return simulation_->characters.add(def);
}

Status World::removeCharacter(CharacterId id) {
    const Call<&World::removeCharacter> call(*this, id);
    Character* found = simulation_->characters.find(id);
    if (found == nullptr) return missing(*simulation_, id);
    simulation_->characters.remove(*found);
    return {};
}

Status World::configure(CharacterId id, const CharacterDef& def) {
    const Call<kConfigureCharacter> call(*this, id, def);
    Character* found = simulation_->characters.find(id);
    if (found == nullptr) return missing(*simulation_, id);
    Status status = validateCharacter(def);
    if (!status || simulation_->characters.configure(*found, def)) return status;
    return Error{
        fmt::format("there is no room for a character of {}×{} cells", def.width, def.height)};
}

Result<CharacterDef> World::characterDef(CharacterId id) const {
    const StandardFloats floats;
    const Character* found = simulation_->characters.find(id);
    if (found == nullptr) return missing(*simulation_, id);
    return found->def();
}

Status World::steer(CharacterId id, const Steering& steering) {
    const Call<&World::steer> call(*this, id, steering);
    Character* found = simulation_->characters.find(id);
    if (found == nullptr) return missing(*simulation_, id);
    Status status = validateVelocity(steering.velocity);
    if (status) status = validateRange("the jump", steering.jump, 0, kMaxCharacterSpeed);
    if (status) simulation_->characters.steer(*found, steering);
    return status;
}

Status World::setVelocity(CharacterId id, Vec2 velocity) {
    const Call<kSetCharacterVelocity> call(*this, id, velocity);
    Character* found = simulation_->characters.find(id);
    if (found == nullptr) return missing(*simulation_, id);
    Status status = validateVelocity(velocity);
    if (status) simulation_->characters.setVelocity(*found, velocity);
    return status;
}

Status World::teleport(CharacterId id, Vec2 position) {
    const Call<kTeleportCharacter> call(*this, id, position);
    Character* found = simulation_->characters.find(id);
    if (found == nullptr) return missing(*simulation_, id);
    Status status = validateFeet(position, simulation_->grid.limits());
    if (status) simulation_->characters.teleport(*found, position);
    return status;
}

Result<CharacterState> World::character(CharacterId id) const {
    const StandardFloats floats;
    const Character* found = simulation_->characters.find(id);
    if (found == nullptr) return missing(*simulation_, id);
    return found->state();
}

std::vector<CharacterState> World::characters() const {
    const StandardFloats floats;
    std::vector<CharacterState> states;
    states.reserve(simulation_->characters.all().size());
    for (const auto& [id, character] : simulation_->characters.all())
        states.push_back(character.state());
    return states;
}

Result<std::vector<Touching>> World::touching(CharacterId id) const {
    const StandardFloats floats;
    const Character* found = simulation_->characters.find(id);
    if (found == nullptr) return missing(*simulation_, id);
    CellReader cells(simulation_->grid);
    return findTouching(*found, cells);
}

}  // namespace scree
