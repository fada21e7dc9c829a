// A world with one character, for tests.
#pragma once

#include <algorithm>
#include <functional>

#include <gtest/gtest.h>

#include "base/vec2.hpp"
#include "engine/worlds.hpp"

namespace scree::test {

inline constexpr int kFloor = 100;

/// A world with one character.
class Course : public Box {
public:
    /// With a floor of `wall`.
    explicit Course(int width = 300) : Box(width, 140) { place("wall", {0, kFloor, width, 40}); }
    explicit Course(const WorldDef& def, MaterialSet materials = builtins())
        : Box(def, std::move(materials)) {}

    Course& enter(Vec2 feet, CharacterDef def = {}) {
        def.position = feet;
        hero = *world.addCharacter(def);
        return *this;
    }

    CharacterState now() const { return *world.character(hero); }
    Vec2 feet() const { return now().position; }

    /// Steers for some ticks, and returns its state after each.
    std::vector<CharacterState> go(Steering steering, int ticks) {
        EXPECT_TRUE(world.steer(hero, steering));
        std::vector<CharacterState> path;
        for (int tick = 0; tick < ticks; ++tick) {
            world.step();
            path.push_back(now());
            for (const Event& event : world.events()) {
                if (event.character == hero) events.push_back(event);
            }
        }
        return path;
    }

    /// Columns that stand on the floor.
    void heap(std::string_view name, int from, int to, const std::function<int(int)>& height) {
        for (int x = from; x < to; ++x) {
            if (height(x) > 0) place(name, {x, kFloor - height(x), 1, height(x)});
        }
    }

    CharacterId hero{};
    std::vector<Event> events;
};

inline bool always(const std::vector<CharacterState>& path, bool CharacterState::*flag) {
    return std::ranges::all_of(path, flag);
}

inline bool ever(const std::vector<CharacterState>& path, bool CharacterState::*flag) {
    return std::ranges::any_of(path, flag);
}

inline double highest(const std::vector<CharacterState>& path) {
    return std::ranges::min(path, {}, [](const auto& state) { return state.position.y; })
        .position.y;
}

inline CharacterDef ball(int side) {
    CharacterDef def{.width = side, .height = side};
    for (int index = 0; index < side * side; ++index) {
        const Vec2 off = centreOf({index % side, index / side}) - Vec2{side / 2.0, side / 2.0};
        def.mask.push_back(length(off) <= side / 2.0 ? 1 : 0);
    }
    return def;
}

/// Water from x = 60 to 240 and 40 deep, between banks that are `bank` above it.
inline Course pool(int bank = 4, std::string_view liquid = "water") {
    Course course;
    course.place("wall", {0, 60 - bank, 60, 40 + bank})
        .place("wall", {240, 60 - bank, 60, 40 + bank})
        .place(liquid, {60, 60, 180, 40});
    return course;
}

}  // namespace scree::test
