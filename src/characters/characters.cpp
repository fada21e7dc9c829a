#include "characters/characters.hpp"

#include <algorithm>

#include "characters/mover.hpp"
#include "characters/tuning.hpp"
#include "grid/chunk_records.hpp"

namespace scree {

CharacterId Characters::add(const CharacterDef& def) {
    const CharacterId id{++lastId};
    solids_ += def.solid ? 1 : 0;
    arrive(all_.emplace(id, Character::from(id, def)).first->second, {});
    return id;
}

void Characters::remove(Character& character) {
    Obstacles obstacles(grid_, bodies_);
    BodyContacts(bodies_, obstacles, events_, def_.gravity).relieve(character.ground.body);
    noteCellLoad(character.ground.cellLoad, {});
    watchers_.move(character, character.surroundings(), {});
    vacate(character, character.box());
    solids_ -= character.solid ? 1 : 0;
    const CharacterId id = character.id;
    awake_.erase(id);
    riders_.erase(id);
    all_.erase(id);
}

bool Characters::configure(Character& character, const CharacterDef& def) {
    Character changed = character;
    changed.configure(def);
    if (changed.def() == character.def()) return true;
    if (changed.figure.rows != character.figure.rows && !character.crushed) {
        Obstacles obstacles(grid_, bodies_);
        view(character, obstacles);
        // A wider shape may shift aside, for as long as it still spans the old one.
        const int most = (std::abs(changed.figure.width - character.figure.width) + 1) / 2;
        int shift = 0;
        while (!obstacles.fits(changed.figure, changed.corner + Point{shift, 0})) {
            shift = shift > 0 ? -shift : 1 - shift;
            if (shift > most) return false;
        }
        changed.corner.x += shift;
    }
    vacate(character, character.box());
    solids_ += (changed.solid ? 1 : 0) - (character.solid ? 1 : 0);
    const Rect watched = character.surroundings();
    changed.stillTicks = character.stillTicks;
    character = std::move(changed);
    arrive(character, watched);
    return true;
}

void Characters::steer(Character& character, const Steering& steering) {
    // A game steers in every tick, and that alone must not keep the world awake.
    if (steering.velocity != character.steering.velocity || steering.jump > 0) wake(character);
    character.steering = {steering.velocity, std::max(steering.jump, character.steering.jump)};
}

void Characters::setVelocity(Character& character, Vec2 velocity) {
    if (velocity == character.velocity + character.carried) return;
    character.knock(velocity);
    wake(character);
}

void Characters::knockAll(const Knock& knock) {
    for (auto& entry : all_) {
        Character& character = entry.second;
        const Vec2 gain = knock(character.box(), character.mass,
                                [&](Point cell) { return character.holds(cell); });
        if (gain != Vec2{}) addVelocity(character, gain);
    }
}

void Characters::strike(CharacterId id, Vec2 velocity, double mass) {
    Character& character = all_.at(id);
    addVelocity(character, velocity * (mass / (mass + character.mass)));
}

void Characters::addVelocity(Character& character, Vec2 gain) {
    setVelocity(character,
                atMost(character.velocity + character.carried + gain, kMaxCharacterSpeed));
}

void Characters::findProps(Rect cells, recycled::Vector<Prop>& found) const {
    forEachIn(cells, [&](const Character& each) {
        if (each.solid)
            found.push_back({each.id, each.box(), each.velocity.x + each.carried.x, each.filter,
                             each.bears(), each.ground.body});
    });
}

void Characters::view(const Character& character, Obstacles& obstacles) const {
    recycled::Vector<const Character*> others;
    if (character.solid && solids_ > 1) {
        const Steering& steering = character.steering;
        const double speed = length(character.velocity) + length(character.carried) +
                             length(steering.velocity) + steering.jump;
        const int reach =
            static_cast<int>(speed * kTickSeconds) + character.stepHeight + kOthersReach;
        forEachIn(grow(character.box(), reach), [&](const Character& other) {
            if (other.solid && other.id != character.id && other.filter.meets(character.filter))
                others.push_back(&other);
        });
        std::ranges::sort(others, {}, &Character::id);
    }
    obstacles.view(character, others);
}

void Characters::vacate(const Character& character, Rect box) {
    if (!character.solid) return;
    const Rect near = grow(box, 2);
    forEachIn(near, [&](const Character& other) {
        if (other.solid && other.asleep() && other.id != character.id) wake(all_.at(other.id));
    });
    if (!bodies_.anyAsleep()) return;
    for (Body* body : bodies_.sleepersNear(near)) {
        const bool light = body->movable() && body->massData.mass <= character.bears();
        if (light && body->reaches(near, [](Point /*cell*/) { return true; })) bodies_.wake(*body);
    }
}

void Characters::teleport(Character& character, Vec2 position) {
    const Rect watched = character.surroundings();
    vacate(character, character.box());
    character.putFeetAt(position);
    arrive(character, watched);
}

void Characters::arrive(Character& character, Rect watched) {
    Obstacles obstacles(grid_, bodies_);
    BodyContacts contacts(bodies_, obstacles, events_, def_.gravity);
    const CellLoad cellLoad = character.ground.cellLoad;
    view(character, obstacles);
    Mover(character, obstacles, contacts, events_, def_.gravity).arrive();
    noteCellLoad(cellLoad, character.ground.cellLoad);
    watchers_.move(character, watched, character.surroundings());
    wake(character);
}

Character* Characters::find(CharacterId id) {
    const auto found = all_.find(id);
    return found != all_.end() ? &found->second : nullptr;
}

void Characters::step(const Currents& currents) {
    for (auto next = riders_.begin(); next != riders_.end();) {
        Character& rider = *(next++)->second;
        if (bearerIsAwake(rider)) wake(rider);
    }
    if (awake_.empty()) return;
    Obstacles obstacles(grid_, bodies_);
    BodyContacts contacts(bodies_, obstacles, events_, def_.gravity);
    for (auto next = awake_.begin(); next != awake_.end();) {
        Character& character = *(next++)->second;
        const Rect watched = character.surroundings();
        const CellLoad cellLoad = character.ground.cellLoad;
        const Rect box = character.box();
        view(character, obstacles);
        Mover(character, obstacles, contacts, events_, def_.gravity).step(currents);
        if (character.box() != box) vacate(character, box);
        noteCellLoad(cellLoad, character.ground.cellLoad);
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

recycled::Vector<const Character*> Characters::fastSwimmers() const {
    recycled::Vector<const Character*> found;
    for (const auto& [id, character] : awake_) {
        if (character->depth > 0 && length(character->velocity) > kStirringSwim)
            found.push_back(character);
    }
    return found;
}

bool Characters::atRest() const {
    if (!awake_.empty() || !changedLoads_.empty()) return false;
    return bodies_.awake().empty() || std::ranges::none_of(riders_, [&](const auto& rider) {
               return bearerIsAwake(*rider.second);
           });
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
    return bodies_.findAwake(character.ground.body) != nullptr;
}

void Characters::noteCellLoad(const CellLoad& before, const CellLoad& after) {
    if (after.down == 0) {
        if (before.down != 0) changedLoads_.push_back(before.cell);
    } else if (after.cell != before.cell || after.down != before.down) {
        changedLoads_.push_back(after.cell);
    }
}

void Characters::findCellLoads(Rect cells, recycled::Vector<CellLoad>& found) const {
    watchers_.forEach(cells, [&](const Character& character, Point chunk) {
        const CellLoad& cellLoad = character.ground.cellLoad;
        if (cellLoad.down != 0 && chunkOf(cellLoad.cell) == chunk && contains(cells, cellLoad.cell))
            found.push_back(cellLoad);
    });
}

void Characters::takeChangedLoads(recycled::Vector<Point>& cells) {
    cells.insert(cells.end(), changedLoads_.begin(), changedLoads_.end());
    changedLoads_.clear();
}

void Characters::transfer(Archive& archive) {
    archive(within(lastId, 0, kMostIds));
    std::uint64_t count = archive.countOf(all_);
    if (archive.loads()) {
        all_.clear();
        awake_.clear();
        riders_.clear();
        watchers_.clear();
        solids_ = 0;
        for (; count > 0; --count) transferOne(archive);
    } else {
        for (auto& [id, character] : all_) scree::transfer(archive, character, grid_);
    }
    archive.list(changedLoads_, [&](Point& cell) { archive(cellIn(grid_, cell)); });
}

void Characters::transferOne(Archive& archive, CharacterId id) {
    Character loaded;
    scree::transfer(archive, archive.loads() ? loaded : all_.at(id), grid_);
    if (!archive.loads()) return;
    id = loaded.id;
    require(everHad(id) && !all_.contains(id), "a character has a wrong id");
    Character& character = all_.emplace(id, std::move(loaded)).first->second;
    watchers_.move(character, {}, character.surroundings());
    solids_ += character.solid ? 1 : 0;
    enlist(character);
}

}  // namespace scree
