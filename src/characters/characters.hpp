// All of a world's characters (docs/characters.md): which exist, and which are awake. Every value
// that it is given must be valid.
#pragma once

#include <vector>

#include <scree/characters.hpp>

#include "base/archive.hpp"
#include "base/recycled.hpp"
#include "bodies/bodies.hpp"
#include "bodies/forces/surroundings.hpp"
#include "characters/obstacles.hpp"
#include "grid/event_log.hpp"
#include "grid/watchers.hpp"

namespace scree {

class Characters {
public:
    /// The change of velocity, in cells/s, of something that is made of the cells of `box` for
    /// which `holds` is true. Its mass is in cells of water.
    using Knock =
        std::function<Vec2(Rect box, double mass, const std::function<bool(Point)>& holds)>;

    Characters(const WorldDef& def, Grid& grid, Bodies& bodies, EventLog& events)
        : def_(def), grid_(grid), bodies_(bodies), events_(events) {}

    CharacterId add(const CharacterDef& def);
    void remove(Character& character);
    /// Returns false, and changes nothing, if a new shape has no room.
    bool configure(Character& character, const CharacterDef& def);
    void steer(Character& character, const Steering& steering);
    void setVelocity(Character& character, Vec2 velocity);
    void teleport(Character& character, Vec2 position);
    /// Gives each character the change of velocity that `knock` finds for it.
    void knockAll(const Knock& knock);
    /// A body of some mass has come at a solid character with `velocity`, and has been stopped.
    void strike(CharacterId id, Vec2 velocity, double mass);

    Character* find(CharacterId id);
    const recycled::Map<CharacterId, Character>& all() const { return all_; }
    /// Calls `visit(character)` once for each whose box overlaps a rectangle, in no fixed order.
    template <class Visit>
    void forEachIn(Rect cells, const Visit& visit) const {
        watchers_.forEach(cells, [&](const Character& character, Point chunk) {
            const Rect shared = intersect(character.box(), cells);
            if (area(shared) > 0 && chunkOf({shared.x, shared.y}) == chunk) visit(character);
        });
    }
    bool anySolid() const { return solids_ > 0; }
    /// Appends the solid characters in a rectangle, in no fixed order.
    void findProps(Rect cells, recycled::Vector<Prop>& found) const;
    bool everHad(CharacterId id) const { return id > CharacterId{} && id <= CharacterId{lastId}; }

    /// Moves the awake characters. Call once cells and bodies have moved. It changes no cell.
    void step(const Currents& currents);
    /// Wakes the characters near a rectangle in which cells have changed.
    void disturb(Rect cells);
    bool atRest() const;
    /// Those that move through liquid fast enough to make waves.
    recycled::Vector<const Character*> fastSwimmers() const;

    /// Appends the characters' weights on the terrain in a rectangle.
    void findCellLoads(Rect cells, recycled::Vector<CellLoad>& found) const;
    /// Appends the cells on which a character's weight has come, gone or changed since the last
    /// call.
    void takeChangedLoads(recycled::Vector<Point>& cells);

    /// Loading replaces all the characters.
    void transfer(Archive& archive);
    /// Transfers one character. Loading ignores `id`, and adds the character that it finds.
    void transferOne(Archive& archive, CharacterId id = {});

    std::uint64_t lastId = 0;

private:
    void wake(Character& character);
    void addVelocity(Character& character, Vec2 gain);
    /// Makes `obstacles` answer for a character, wherever it can get to in a tick.
    void view(const Character& character, Obstacles& obstacles) const;
    /// Wakes what may have lain on a solid character that was in `box`.
    void vacate(const Character& character, Rect box);
    /// Enters a character in `awake_` or `riders_`, if it belongs in either.
    void enlist(Character& character);
    bool bearerIsAwake(const Character& character) const;
    /// Settles a character that has just been put somewhere. `watched` is what it watched before.
    void arrive(Character& character, Rect watched);
    void noteCellLoad(const CellLoad& before, const CellLoad& after);

    const WorldDef& def_;
    Grid& grid_;
    Bodies& bodies_;
    EventLog& events_;
    recycled::Map<CharacterId, Character> all_;
    std::vector<Point> changedLoads_;

    // These follow from `all_`.
    recycled::Map<CharacterId, Character*> awake_;
    /// Sleepers on bodies. They must weigh on one as soon as it wakes, before its stamp moves.
    recycled::Map<CharacterId, Character*> riders_;
    Watchers<Character> watchers_;
    int solids_ = 0;
};

void transfer(Archive& archive, Character& character, const Grid& grid);

}  // namespace scree
