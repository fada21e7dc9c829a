#include "characters/characters.hpp"

#include <algorithm>

#include "characters/character_records.hpp"
#include "characters/mover.hpp"
#include "coupling/damage/blast.hpp"

namespace scree {

Characters::Characters(const WorldDef& def, const std::uint64_t& /*tick*/, Grid& grid,
                       AwakeList& /*awake*/, Coupling& coupling)
    : def_(def), grid_(grid), coupling_(coupling) {
    coupling.onBlast = [this](Blast& blast) { push(blast); };
}

CharacterId Characters::add(const CharacterDef& def) {
    const CharacterId id{++lastId_};
    arrive(all_.emplace(id, Character::from(id, def)).first->second, {});
    return id;
}

void Characters::remove(Character& character) {
    Obstacles obstacles(grid_);
    BodyContacts(coupling_.bodies, obstacles, def_.gravity).relieve(character.ground.body);
    notePress(character.ground.press, {});
    watchers_.move(character, character.surroundings(), {});
    const CharacterId id = character.id;
    awake_.erase(id);
    riders_.erase(id);
    all_.erase(id);
}

void Characters::readmit(Character loaded) {
    const CharacterId id = loaded.id;
    require(everHad(id) && !all_.contains(id), "a character has a wrong id");
    Character& character = all_.emplace(id, std::move(loaded)).first->second;
    watchers_.move(character, {}, character.surroundings());
    enlist(character);
}

void Characters::steer(Character& character, const Steering& steering) {
    // A game steers in every tick, and that alone must not keep the world awake.
    if (steering.velocity != character.steering.velocity || steering.jump > 0) wake(character);
    character.steering = {steering.velocity, std::max(steering.jump, character.steering.jump)};
}

void Characters::setVelocity(Character& character, Vec2 velocity) {
    if (velocity == character.velocity + character.carried) return;
    character.velocity = velocity - character.carried;
    wake(character);
}

void Characters::push(Blast& blast) {
    for (auto& entry : all_) {
        Character& character = entry.second;
        const Vec2 gain = blast.pushOn(character.box(), character.mass, [&](Point cell) {
            return character.figure.holds(
                {cell.x - character.corner.x, cell.y - character.corner.y});
        });
        if (gain == Vec2{}) continue;
        character.velocity = atMost(character.velocity + gain, kMaxCharacterSpeed);
        wake(character);
    }
}

void Characters::teleport(Character& character, Vec2 position) {
    const Rect watched = character.surroundings();
    character.putFeetAt(position);
    arrive(character, watched);
}

void Characters::arrive(Character& character, Rect watched) {
    Obstacles obstacles(grid_);
    BodyContacts contacts(coupling_.bodies, obstacles, def_.gravity);
    const Press press = character.ground.press;
    Mover(character, obstacles, contacts, coupling_.events, def_.gravity).arrive();
    notePress(press, character.ground.press);
    watchers_.move(character, watched, character.surroundings());
    wake(character);
}

Character* Characters::find(CharacterId id) {
    const auto found = all_.find(id);
    return found != all_.end() ? &found->second : nullptr;
}

void Characters::step() {
    for (auto next = riders_.begin(); next != riders_.end();) {
        Character& rider = *(next++)->second;
        if (bearerIsAwake(rider)) wake(rider);
    }
    if (awake_.empty()) return;
    Obstacles obstacles(grid_);
    BodyContacts contacts(coupling_.bodies, obstacles, def_.gravity);
    for (auto next = awake_.begin(); next != awake_.end();) {
        Character& character = *(next++)->second;
        const Rect watched = character.surroundings();
        const Press press = character.ground.press;
        Mover(character, obstacles, contacts, coupling_.events, def_.gravity).step();
        notePress(press, character.ground.press);
        watchers_.move(character, watched, character.surroundings());
        if (bearerIsAwake(character)) character.stillTicks = 0;
        if (!character.asleep()) continue;
        character.velocity = character.carried = {};
        awake_.erase(character.id);
        enlist(character);
    }
    contacts.finish();
}

void Characters::disturb(Rect cells) {
    if (awake_.size() == all_.size()) return;
    watchers_.forEach(cells, [&](Character& character, Point /*chunk*/) {
        if (character.asleep() && overlap(character.surroundings(), cells)) wake(character);
    });
}

bool Characters::atRest() const {
    if (!awake_.empty() || !changedPresses_.empty()) return false;
    return coupling_.bodies.awake().empty() ||
           std::ranges::none_of(riders_,
                                [&](const auto& rider) { return bearerIsAwake(*rider.second); });
}

void Characters::wake(Character& character) {
    character.stillTicks = 0;
    riders_.erase(character.id);
    enlist(character);
}

void Characters::enlist(Character& character) {
    if (!character.asleep()) {
        awake_.try_emplace(character.id, &character);
    } else if (character.ground.body != kNoBody) {
        riders_.try_emplace(character.id, &character);
    }
}

bool Characters::bearerIsAwake(const Character& character) const {
    return coupling_.bodies.findAwake(character.ground.body) != nullptr;
}

void Characters::notePress(const Press& before, const Press& after) {
    if (after.down == 0) {
        if (before.down != 0) changedPresses_.push_back(before.cell);
    } else if (after.cell != before.cell || after.down != before.down) {
        changedPresses_.push_back(after.cell);
    }
}

void Characters::findPresses(Rect cells, recycled::Vector<Press>& found) const {
    watchers_.forEach(cells, [&](const Character& character, Point chunk) {
        const Press& press = character.ground.press;
        if (press.down != 0 && chunkOf(press.cell) == chunk && contains(cells, press.cell))
            found.push_back(press);
    });
}

void Characters::takeChangedPresses(recycled::Vector<Point>& cells) {
    cells.insert(cells.end(), changedPresses_.begin(), changedPresses_.end());
    changedPresses_.clear();
}

void Characters::write(ByteWriter& out) const {
    out.put(lastId_, std::uint64_t{all_.size()});
    for (const auto& [id, character] : all_) writeCharacter(character, out);
    out.putList(changedPresses_);
}

void Characters::read(ByteReader& in) {
    all_.clear();
    awake_.clear();
    riders_.clear();
    watchers_.clear();
    lastId_ = in.get<std::uint64_t>();
    require(lastId_ < std::uint64_t{1} << 62, "an id is out of range");
    for (auto count = in.get<std::uint64_t>(); count > 0; --count)
        readmit(readCharacter(in, grid_));
    changedPresses_ = in.getList<Point>();
    require(std::ranges::all_of(changedPresses_,
                                [&](Point cell) { return contains(grid_.limits(), cell); }),
            "a character has weighed on a cell outside the world");
}

}  // namespace scree
