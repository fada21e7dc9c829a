// The short cuts that make many bodies cheap must not be seen.
#include <numbers>
#include <set>

#include "bodies/actors.hpp"
#include "engine/worlds.hpp"
#include "masks/masks.hpp"
#include "properties.hpp"
#include "rigid/box2d/pairs.hpp"
#include "rigid/box2d/sweeps.hpp"

namespace scree::test {
namespace {

Actor actorAt(Vec2 corner, double angle, Vec2 size) {
    Actor actor{};
    actor.frame = {corner, direction(angle)};
    actor.size = size;
    actor.reach = grow(actor.frame.cover(size), 8);
    return actor;
}

bool clustered(const Actor& first, const Actor& second) {
    DisjointSets clusters;
    clusters.reset(2);
    joinThoseThatMeet(std::array{first, second}, clusters);
    return clusters.find(1) == 0;
}

/// From the nearest whole point of one's box to the other's box.
double gapBetween(const Actor& one, const Actor& other) {
    double least = std::numeric_limits<double>::infinity();
    for (int y = 0; y <= one.size.y; ++y) {
        for (int x = 0; x <= one.size.x; ++x) {
            const Vec2 point = other.frame.toLocal(one.frame.toWorld(cornerOf({x, y})));
            const Vec2 nearest{std::clamp(point.x, 0.0, other.size.x),
                               std::clamp(point.y, 0.0, other.size.y)};
            least = std::min(least, length(point - nearest));
        }
    }
    return least;
}

TEST(Clusters, JoinBoxesThatTouchAtAnyAngleAndNoneThatLieClear) {
    forSeeds(2000, [](std::uint64_t seed) {
        Rolls rolls(seed);
        const auto random = [&] {
            return actorAt({rolls.below(300) / 10.0, rolls.below(300) / 10.0},
                           rolls.below(360) * std::numbers::pi / 180,
                           {1.0 + rolls.below(24), 1.0 + rolls.below(24)});
        };
        const Actor one = random();
        const Actor other = random();
        const double gap = std::min(gapBetween(one, other), gapBetween(other, one));
        if (gap < 0.5) {
            ASSERT_TRUE(clustered(one, other));
        }
        if (gap > 1) {
            ASSERT_TRUE(!clustered(one, other));
        }
    });
}

TEST(Clusters, JoinOneThatIsSweptToAllWithinItsReach) {
    Actor shot = actorAt({0, 0}, 0, {4, 4});
    const Actor near = actorAt({14, 0}, 0, {4, 4});
    EXPECT_FALSE(clustered(shot, near));
    shot.swept = true;
    EXPECT_TRUE(clustered(shot, near));
    EXPECT_TRUE(clustered(near, shot));
    EXPECT_FALSE(clustered(shot, actorAt({40, 0}, 0, {4, 4})));
}

/// The contacts that can matter among random boxes, by the numbers of their fixtures.
std::set<std::pair<std::uint64_t, std::uint64_t>> contactsAmongBoxes(std::uint64_t seed,
                                                                     bool byOurSearch) {
    Rolls rolls(seed);
    const Box2dMemory memory;
    b2World world({0, 0});
    const Vec2 room{rolls.between(1, 20), rolls.between(1, 20)};
    const auto upTo = [&](double most) { return static_cast<float>(rolls.between(-most, most)); };
    b2FixtureDef fixture;
    for (int count = 0; count < 60; ++count) {
        b2BodyDef def;
        def.type = rolls.below(8) == 0 ? b2_staticBody : b2_dynamicBody;
        def.bullet = rolls.below(8) == 0;
        def.position = {upTo(room.x), upTo(room.y)};
        def.angle = upTo(3);
        b2Body& body = *world.CreateBody(&def);
        for (const float offset : {-0.5F, 0.5F}) {
            b2PolygonShape box;
            box.SetAsBox(0.7F, 0.2F, {offset, 0}, 0);
            fixture.shape = &box;
            ++fixture.userData.key;
            body.CreateFixture(&fixture);
        }
    }
    if (byOurSearch) addFirstPairs(world);
    world.Step(0, 0, 0);
    std::set<std::pair<std::uint64_t, std::uint64_t>> found;
    for (b2Contact* each = world.GetContactList(); each != nullptr; each = each->GetNext()) {
        b2Fixture& a = *each->GetFixtureA();
        b2Fixture& b = *each->GetFixtureB();
        if (areSwept(a, b) ||
            b2TestOverlap(a.GetShape(), 0, b.GetShape(), 0, a.GetBody()->GetTransform(),
                          b.GetBody()->GetTransform()))
            found.emplace(a.GetUserData().key, b.GetUserData().key);
    }
    return found;
}

TEST(Crowds, HaveTheContactsThatBox2dWouldFindItself) {
    std::size_t contacts = 0;
    forSeeds(200, [&](std::uint64_t seed) {
        const auto expected = contactsAmongBoxes(seed, false);
        ASSERT_EQ(contactsAmongBoxes(seed, true), expected);
        contacts += expected.size();
    });
    EXPECT_GT(contacts, 1000U);
}

TEST(Crowds, StampsLeaveThePressuresMasksTrue) {
    const MaterialTable table(builtins(), fromCelsius(20));
    const Box names(8, 8);
    const std::array kinds{kEmpty, kEmpty, names.id("water"), names.id("oil"), names.id("sand")};
    forSeeds(20, [&](std::uint64_t seed) {
        Rolls rolls(seed);
        Grid grid(table, cellsOf({}));
        Chunk& chunk = grid.require({});
        for (int cell = 0; cell < 64 * 8; ++cell)
            chunk.set(cell % 64, cell / 64, table.cell(kinds.at(rolls.below(5)), 0), 0);
        Workers workers({.threads = 1});
        MaskCache cache(grid, workers, availableMaskKernels().back());
        for (int round = 0; round < 50; ++round) {
            const Cell cell = rolls.below(2) == 0 ? Cell{} : table.stampedCell(names.id("stone"));
            chunk.restamp(static_cast<int>(rolls.below(8)), static_cast<int>(rolls.below(8)), cell,
                          0);
            RowMaskArray fresh;
            availableMaskKernels().back()(chunk.cells(), fresh);
            const auto read = [](const RowMaskArray& rows, int y) {
                const RowMasks& row = rows[y];
                return std::array{
                    row.liquid, row.powder,
                    row.solid,  row.crushable,
                    row.moved,  row.seam & row.liquid & rows[std::max(y - 1, 0)].liquid};
            };
            for (int y = 0; y < 9; ++y) ASSERT_TRUE(read(cache.get({}).rows, y) == read(fresh, y));
        }
    });
}

TEST(Crowds, ABodyNeverPassesThroughASleeperAtAnySpeedOrAcrossARegionsEdge) {
    for (int speed = 60; speed <= 900; speed += 60) {
        for (int x = 250; x < 266; x += 3) {
            Box box(WorldDef{.bounds = Rect{0, 0, 1200, 64}, .gravity = 0}, withoutReactions());
            const BodyId target = box.add("iron", Rect{x, 20, 6, 24});
            ASSERT_TRUE(box.settle(100));
            const BodyId shot =
                box.add("wood", Rect{220, 28, 8, 8}, {.velocity = {1.0 * speed, 0}});
            box.run(45);
            EXPECT_GT(box.body(target).velocity.x, 0) << speed << " " << x;
            EXPECT_GT(box.body(target).position.x, box.body(shot).position.x + 6);
        }
    }
}

TEST(Crowds, ABodyThatIsKnockedStopsAtADoorBeyondItsOwnReach) {
    for (const int x : {120, 220}) {
        for (const bool asleep : {true, false}) {
            Box box(WorldDef{.bounds = Rect{0, 0, 600, 240}, .gravity = 0}, withoutReactions());
            const BodyId crate = box.add("wood", Rect{x, 110, 30, 20});
            const int door = x + 36;
            box.add("iron", Rect{door, 60, 2, 100}, {.kinematic = true});
            ASSERT_TRUE(!asleep || box.settle(100));
            box.add("stone", Rect{x - 40, 100, 40, 40}, {.velocity = {900, 0}});
            const double front = box.run(1).body(crate).position.x + 15;
            EXPECT_NEAR(front, door, 2) << x << " " << asleep;
        }
    }
}

TEST(Crowds, ASleeperSleepsOnWhileABodyPassesCloseBy) {
    Box box(WorldDef{.bounds = Rect{0, 0, 300, 64}, .gravity = 0});
    const BodyId sleeper = box.add("wood", Rect{100, 30, 10, 10});
    ASSERT_TRUE(box.settle(100));
    const BodyId passer = box.add("wood", Rect{60, 18, 10, 10}, {.velocity = {120, 0}});
    for (int tick = 0; tick < 40; ++tick) ASSERT_FALSE(box.run(1).body(sleeper).awake) << tick;
    EXPECT_NEAR(box.body(passer).position.x, 145, 0.1);
}

TEST(Crowds, ASleeperThatARollbackBringsBackIsFoundWhereItLay) {
    Box box(WorldDef{.bounds = Rect{0, 0, 600, 64}, .gravity = 0}, withoutReactions());
    const BodyId target = box.add("wood", Rect{100, 27, 10, 10});
    ASSERT_TRUE(box.settle(100));
    const Snapshot asleep = box.world.snapshot();
    const auto shoot = [&] {
        box.add("wood", Rect{60, 27, 10, 10}, {.velocity = {200, 0}});
        return box.run(90).body(target).position.x;
    };
    const double knockedTo = shoot();
    EXPECT_GT(knockedTo, 200);

    ASSERT_TRUE(box.world.restore(asleep));
    EXPECT_EQ(shoot(), knockedTo);
    ASSERT_TRUE(box.world.restore(asleep));
    ASSERT_TRUE(box.world.removeBody(target));
    ASSERT_TRUE(box.run(1).world.restore(asleep));
    EXPECT_EQ(shoot(), knockedTo);
}

/// The heat pass skips chunks that hold only cold, stable solids and air, which a stamp can enter.
TEST(Crowds, ABodyThatDecaysGoesOnDoingSoInEmptyAir) {
    const MaterialSet set = builtinsWith(R"(
        [materials.rot]
        state = "solid"
        decay = { into = "iron", chance = 0.002 }
    )");
    Box box(WorldDef{.bounds = Rect{0, 0, 2000, 320}, .gravity = 0}, set);
    box.add("rot", Rect{20, 140, 40, 40}, {.velocity = {300, 0}});
    // Of 1,600 cells, 1 − 0.998³⁰⁰ is 722, give or take 20.
    EXPECT_NEAR(static_cast<double>(box.run(300).count("iron")), 722, 80);
}

}  // namespace
}  // namespace scree::test
