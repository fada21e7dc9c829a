// Delve: the rules know nothing of the window, so a script can play them as a person does.
// The engine's errors become exceptions, through `*` and check(), and main() shows them.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include <scree/streaming.hpp>

using scree::Disc, scree::Point, scree::Rect, scree::Vec2;

inline Vec2 along(Vec2 from, Vec2 way, double by) {
    return {from.x + way.x * by, from.y + way.y * by};
}
inline double distance(Vec2 a, Vec2 b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

constexpr int kTile = 12;  // cells, in the temple's plan
constexpr Rect kTemple{0, 0, 72 * kTile, 15 * kTile};
constexpr Vec2 tile(double column, double row) {
    return {column * kTile, row * kTile};
}
/// The endless caves, with the temple in them.
scree::StreamDef templeWorld(std::uint64_t seed);

enum Stage : std::uint8_t { Dig, Swim, Drain, Door, Bridge, Treasure, Explore };
struct Goal {
    const char* hint;
    Vec2 checkpoint, target;
};
constexpr std::array<Goal, Explore + 1> kGoals{{
    {"DIG THROUGH THE ROCKFALL: HOLD THE LEFT BUTTON", tile(3, 6), tile(8, 5)},
    {"DIVE UNDER THE WALL: HOLD S, AND MIND YOUR AIR", tile(12, 6), tile(19, 8.5)},
    {"DRAIN THE HALL: BOMB THE RED PLUG WITH THE RIGHT BUTTON", tile(26, 6), tile(35.5, 10)},
    {"THE DOOR IS DRY ENOUGH TO BURN: HOLD F", tile(26, 6), tile(42, 9)},
    {"PUMICE FLOATS ON LAVA: BURN THE BRIDGE THAT HOLDS IT", tile(45, 10), tile(49, 6.2)},
    {"CROSS THE LAVA AND TAKE THE HEART OF THE MOUNTAIN", tile(45, 10), tile(66.5, 8)},
    {"DIG ON: THE CAVES HAVE NO END, AND THEY ARE FULL OF GOLD", tile(62, 10)},
}};

struct Input {
    Vec2 move, aim;  ///< From -1 to 1 each way, and a place in the world.
    bool jump = false, dig = false, bomb = false, flame = false, respawn = false;
};

/// All that the game adds to the world. Its bytes are committed with it.
struct Progress {
    scree::CharacterId hero{};
    scree::BodyId bomb{};
    std::uint64_t gold = 0, reachedTick = 0;
    double health = 1, air = 1;                        ///< 0 to 1
    int stage = Dig, deaths = 0, fuse = 0, swing = 0;  ///< The last two count ticks down.
    bool operator==(const Progress&) const = default;
};

class Game {
public:
    /// Goes on from the store's last commit. The seed counts only for a new store.
    Game(const std::filesystem::path& store, std::uint64_t seed);
    void tick(const Input& input);
    void save() { stream_.commit().check(); }
    const scree::World& world() const { return stream_.world(); }
    const Progress& progress() const { return progress_; }
    scree::CharacterState hero() const { return *world().character(progress_.hero); }
    Vec2 chest() const { return along(hero().position, {0, -1}, 8); }

private:
    scree::MaterialId id(const char* name) const { return *world().findMaterial(name); }
    std::uint64_t count(const char* material, Rect tiles) const;
    void useTools(const Input& input);
    void celebrate();
    void suffer();
    bool goalReached() const;

    scree::Stream stream_;
    Progress progress_;
};

void playInWindow(std::filesystem::path store);
void playScripted(const std::filesystem::path& store, std::uint64_t seed);
