// What holds for characters in any world: bad calls, saves, and never being lost in a solid.
#include <cmath>
#include <map>

#include "engine/course.hpp"
#include "properties.hpp"
#include "world/simulation.hpp"

namespace scree::test {
namespace {

TEST(Worlds, ARunIsTheSameFarFromTheOrigin) {
    const auto run = [](Point origin) {
        Course course(WorldDef{});
        course.place("wall", {origin.x - 50, origin.y, 400, 9});
        course.place("wall", {origin.x + 70, origin.y - 12, 30, 12});
        course.enter(cornerOf(origin)).go({{47.3, 0}}, 60);
        course.go({{47.3, 0}, 130}, 130);
        return course.feet() - cornerOf(origin);
    };
    EXPECT_GT(run({}).x, 110);
    EXPECT_LT(length(run({-kMaxCoordinate + 77, kMaxCoordinate - 500}) - run({})), 1e-6);
}

TEST(Worlds, WithoutGravityItIsSteeredBothWays) {
    Course course(WorldDef{.bounds = Rect{-61, -61, 200, 200}, .gravity = 0});
    course.enter({0, 0});
    ASSERT_TRUE(course.settle(30));
    EXPECT_EQ(course.feet(), Vec2{});
    course.go({{-60, -60}}, 90);
    EXPECT_EQ(course.now().box, (Rect{-61, -61, 6, 14}));
    EXPECT_TRUE(course.now().ceiling && course.now().wallLeft);
    course.go({{30, 30}}, 60);
    course.go({}, 0);
    EXPECT_TRUE(course.settle(60));
    EXPECT_LT(length(course.feet() - Vec2{-28, -17}), 1);
}

TEST(CharacterCalls, ATeleportPassesWallsAndKeepsItsSpeed) {
    Course course;
    course.place("wall", {100, 0, 10, kFloor});
    course.enter({50, kFloor}).go({{60, 0}}, 10);
    ASSERT_TRUE(course.world.teleport(course.hero, {200, kFloor + 2}));
    EXPECT_EQ(course.feet(), (Vec2{200, kFloor}));
    EXPECT_EQ(course.now().velocity, (Vec2{60, 0}));
    ASSERT_TRUE(course.world.teleport(course.hero, {200, kFloor + 30}));
    EXPECT_TRUE(course.now().crushed);
}

TEST(CharacterCalls, BadOnesChangeNothing) {
    Course course;
    const CharacterId gone = course.enter({20, kFloor}).hero;
    const CharacterId live = course.enter({50, kFloor}).hero;
    World& world = course.world;
    ASSERT_TRUE(world.removeCharacter(gone));
    const std::uint64_t before = world.hash();
    const auto refused = [](const auto& outcome, std::string_view why) {
        ASSERT_FALSE(outcome) << why;
        EXPECT_NE(outcome.error().message.find(why), std::string::npos) << outcome.error().message;
    };
    refused(world.addCharacter({.position = {NAN, 0}}), "outside the world");
    refused(world.addCharacter({.position = {301, 50}}), "outside the world");
    refused(world.addCharacter({.width = 0}), "width");
    refused(world.addCharacter({.height = kMaxCharacterSide + 1}), "height");
    refused(world.addCharacter({.mask = {1, 1}}), "2 entries");
    refused(world.addCharacter({.width = 1, .height = 2, .mask = {0, 0}}), "no cell");
    refused(world.addCharacter({.density = NAN}), "density");
    refused(world.addCharacter({.stepHeight = -1}), "step height");
    refused(world.addCharacter({.acceleration = INFINITY}), "acceleration");
    refused(world.addCharacter({.airAcceleration = -1}), "air acceleration");
    refused(world.addCharacter({.strength = NAN}), "strength");
    refused(world.steer(live, {{NAN, 0}}), "velocity");
    refused(world.steer(live, {{1, 0}, -1}), "jump");
    refused(world.setVelocity(live, {0, 1e9}), "velocity");
    refused(world.teleport(live, {50, -1}), "outside the world");
    refused(world.steer(gone, {}), "no longer exists");
    refused(world.setVelocity(gone, {}), "no longer exists");
    refused(world.teleport(gone, {}), "no longer exists");
    refused(world.removeCharacter(gone), "no longer exists");
    refused(world.touching(CharacterId{}), "no character 0");
    refused(world.character(CharacterId{9}), "no character 9");
    EXPECT_EQ(world.hash(), before);
    EXPECT_EQ(world.characters().size(), 1U);
}

TEST(CharacterSaves, ADamagedRecordIsRefusedOrHarmless) {
    Course course = pool();
    course.add("wood", Rect{125, 54, 50, 10});
    course.enter({150, 50}, ball(8)).go({{20, 0}}, 40);
    Characters& characters = Simulation::of(course.world).characters;
    Archive out;
    characters.transfer(out);
    const std::span<const std::byte> saved = out.finish();
    int refusals = 0;
    for (std::size_t index = 0; index < 3 * saved.size(); ++index) {
        std::vector<std::byte> bytes(saved.begin(), saved.end());
        bytes[index / 3] = std::array{std::byte{0xff}, std::byte{0x7f}, std::byte{0x40}}[index % 3];
        try {
            Archive in(bytes);
            characters.transfer(in);
        } catch (const MalformedData&) {
            ++refusals;
            continue;
        }
        course.run(1);
        for (const CharacterState& state : course.world.characters())
            ASSERT_TRUE(contains({0, 0, 301, 141}, cellUnder(state.position))) << index / 3;
    }
    EXPECT_GT(refusals, 100);
}

/// Random characters, with random inputs, in a cave.
class Crowd {
public:
    Crowd(std::uint64_t seed, std::string_view rock)
        : box(randomCave(seed, {"sand", "water", "gravel", "oil", "snow", "mud"}, rock)),
          rolls(seed),
          bounds(box.world.def().bounds.value()) {}

    int upTo(int count) { return static_cast<int>(rolls.below(count)); }

    void populate() {
        for (int tries = 0; tries < 400 && defs.size() < 6; ++tries) {
            CharacterDef def{.width = 1 + upTo(8), .height = 1 + upTo(14)};
            if (tries % 3 == 0) def = ball(3 + upTo(8));
            def.position = {rolls.between(0, bounds.width), rolls.between(0, bounds.height)};
            def.density = rolls.between(300, 2000);
            def.stepHeight = upTo(6);
            const CharacterId id = *box.world.addCharacter(def);
            if (!box.world.character(id)->crushed) {
                defs[id] = def;
            } else {
                ASSERT_TRUE(box.world.removeCharacter(id));
            }
        }
    }

    void steer(World& world, Rolls& dice) const {
        for (const auto& [id, def] : defs) {
            const Vec2 way{dice.between(-1, 1), dice.between(-1, 1)};
            const std::uint32_t choice = dice.below(100);
            if (choice < 8) {
                const Steering steering{choice < 2 ? Vec2{} : way * 150, choice < 5 ? 0.0 : 140.0};
                ASSERT_TRUE(world.steer(id, steering));
            } else if (choice < 10) {
                ASSERT_TRUE(world.setVelocity(id, way * (choice < 9 ? 500 : 4e4)));
            }
        }
    }

    std::vector<Point> cellsOf(const CharacterState& state) const {
        const CharacterDef& def = defs.at(state.id);
        std::vector<Point> cells;
        for (int index = 0; index < def.width * def.height; ++index) {
            if (def.mask.empty() || def.mask[index] != 0)
                cells.push_back({state.box.x + index % def.width, state.box.y + index / def.width});
        }
        return cells;
    }

    Box box;
    Rolls rolls;
    Rect bounds;
    std::map<CharacterId, CharacterDef> defs;
};

TEST(CharacterProperties, NoneIsInASolidUnreportedOrCrossesAWall) {
    int free = 0;
    int crushed = 0;
    forSeeds(12, [&](std::uint64_t seed) {
        Crowd crowd(seed, "stone");
        Box& box = crowd.box;
        // One cell thick and diagonal. It is drawn again after every edit.
        const int reach = (crowd.bounds.width + crowd.bounds.height) / 2;
        const auto fence = [&] {
            for (int y = 0; y < crowd.bounds.height; ++y) box.place("wall", {reach - y, y, 1, 1});
        };
        const auto sideOf = [&](Point cell) { return cell.x + cell.y < reach; };
        fence();
        crowd.populate();
        std::map<CharacterId, bool> sides;
        for (const auto& state : box.world.characters())
            sides[state.id] = sideOf(crowd.cellsOf(state)[0]);
        for (int tick = 0; tick < 300; ++tick) {
            crowd.steer(box.world, crowd.rolls);
            if (tick % 10 == 0) {
                meddle(box, crowd.rolls, {"wood", "stone", "ice"});
                box.place(tick % 20 == 0 ? "stone" : "sand",
                          {crowd.upTo(crowd.bounds.width), crowd.upTo(crowd.bounds.height), 15, 9});
                fence();
            }
            box.run(1);
            for (const CharacterState& state : box.world.characters()) {
                ++(state.crushed ? crushed : free);
                for (const Point cell : crowd.cellsOf(state)) {
                    ASSERT_TRUE(state.crushed || !Simulation::of(box.world).grid.get(cell).solid());
                    ASSERT_TRUE(contains(crowd.bounds, cell));
                    ASSERT_EQ(sideOf(cell), sides.at(state.id));
                }
            }
        }
    });
    EXPECT_GT(crushed, 0);
    EXPECT_GT(free, 3 * crushed);
}

TEST(CharacterProperties, ASaveGoesOnExactlyAndNoCellIsLost) {
    forSeeds(12, [](std::uint64_t seed) {
        Crowd crowd(seed, "wall");
        Box& box = crowd.box;
        for (int body = 0; body < 6; ++body)
            box.add("iron", Rect{crowd.upTo(90), crowd.upTo(90), 4 + crowd.upTo(9), 4});
        crowd.populate();
        const std::uint64_t sand = box.count("sand");
        for (int round = 0; round < 5; ++round) {
            World copy = *decodeSave(encodeSave(box.world));
            for (int tick = 0; tick < 50; ++tick) {
                Rolls same = crowd.rolls;
                crowd.steer(box.world, crowd.rolls);
                crowd.steer(copy, same);
                box.run(1);
                copy.step();
                ASSERT_EQ(copy.characters(), box.world.characters());
            }
            ASSERT_EQ(copy.hash(), box.world.hash());
        }
        ASSERT_EQ(box.count("sand"), sand);
    });
}

TEST(CharacterProperties, ThreadsAndInstructionSetsMakeNoDifference) {
    forSeeds(4, [](std::uint64_t seed) {
        const auto hashWith = [&](const Execution& execution) {
            Box box = randomBox(seed, kInert, execution);
            const Rect bounds = box.world.def().bounds.value();
            Rolls rolls(seed);
            for (int index = 0; index < 20; ++index) {
                const Vec2 offset{rolls.between(0, bounds.width), rolls.between(0, bounds.height)};
                const CharacterId id =
                    *box.world.addCharacter({.position = cornerOf({bounds.x, bounds.y}) + offset});
                EXPECT_TRUE(box.world.steer(id, {{20.0 * (index % 3 - 1), 0}}));
            }
            return box.run(200).world.hash();
        };
        ASSERT_TRUE(hashWith({.threads = 1, .isa = "scalar"}) == hashWith({.threads = 3}));
    });
}

}  // namespace
}  // namespace scree::test
