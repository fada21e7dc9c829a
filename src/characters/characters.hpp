// All of a world's characters (docs/characters.md): which exist, and which are awake. Every value
// that it is given must be valid.
#pragma once

#include <vector>

#include <scree/characters.hpp>

#include "base/recycled.hpp"
#include "characters/character.hpp"
#include "coupling/coupling.hpp"
#include "grid/watchers.hpp"

namespace scree {

class Characters {
public:
    /// `tick` is the world's own counter.
    Characters(const WorldDef& def, const std::uint64_t& tick, Grid& grid, AwakeList& awake,
               Coupling& coupling);
    // The coupling calls back to it.
    Characters(const Characters&) = delete;
    Characters& operator=(const Characters&) = delete;

    CharacterId add(const CharacterDef& def);
    void remove(Character& character);
    /// Takes back one that was removed. Throws MalformedData.
    void readmit(Character loaded);
    void steer(Character& character, const Steering& steering);
    void setVelocity(Character& character, Vec2 velocity);
    void teleport(Character& character, Vec2 position);

    Character* find(CharacterId id);
    const recycled::Map<CharacterId, Character>& all() const { return all_; }
    bool everHad(CharacterId id) const { return id > CharacterId{} && id <= CharacterId{lastId_}; }

    /// Last in a tick, when cells and bodies have moved. It changes no cell.
    void step();
    /// Cells have changed, in a tick or by an edit.
    void disturb(Rect cells);
    bool atRest() const;

    /// Appends the characters' weights on the terrain in a rectangle.
    void findPresses(Rect cells, recycled::Vector<Press>& found) const;
    /// Appends the cells on which a character's weight has come, gone or changed since the last
    /// call.
    void takeChangedPresses(recycled::Vector<Point>& cells);

    void write(ByteWriter& out) const;
    /// Replaces all that write() holds. Throws MalformedData.
    void read(ByteReader& in);

private:
    void push(Blast& blast);
    void wake(Character& character);
    /// Enters it in `awake_` or `riders_`, if it belongs in either.
    void enlist(Character& character);
    bool bearerIsAwake(const Character& character) const;
    /// After it has been put somewhere. `watched` is what it watched before.
    void arrive(Character& character, Rect watched);
    void notePress(const Press& before, const Press& after);

    const WorldDef& def_;
    Grid& grid_;
    Coupling& coupling_;
    std::uint64_t lastId_ = 0;
    recycled::Map<CharacterId, Character> all_;
    std::vector<Point> changedPresses_;

    // These follow from `all_`.
    recycled::Map<CharacterId, Character*> awake_;
    /// Sleepers on bodies. They must weigh on one as soon as it wakes, before its stamp moves.
    recycled::Map<CharacterId, Character*> riders_;
    Watchers<Character> watchers_;
};

}  // namespace scree
