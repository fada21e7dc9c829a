// What an engine that hosts Scree needs: its own files, its own data, and obstacles for its own
// physics.
#include <map>

#include <gmock/gmock.h>

#include <scree/files.hpp>

#include "base/rect.hpp"
#include "base/vec2.hpp"
#include "engine/worlds.hpp"

namespace scree::test {
namespace {

FileReader readerOf(std::map<std::string, std::string> pack) {
    return [files = std::move(pack)](const std::filesystem::path& file) -> Result<std::string> {
        const auto found = files.find(file.generic_string());
        if (found == files.end()) return Error{"is not in the pack"};
        return found->second;
    };
}

TEST(Hosting, ASceneAndItsFilesComeFromTheGamesReader) {
    const std::string scene =
        "include = 'goo.toml'\n[world]\nsize = [9, 9]\n[[place]]\nmaterial = 'goo'\nrect = [0, 0, "
        "2, 3]";
    const FileReader reader = readerOf({{"pack/level.toml", scene},
                                        {"pack/goo.toml", "[materials.goo]\ninherits = 'water'"},
                                        {"alone.toml", scene}});
    EXPECT_EQ(Box(*loadWorld("pack/level.toml", {.reader = reader})).count("goo"), 6U);
    EXPECT_EQ(loadMaterials("pack/goo.toml", builtins(), {}, reader)->materials.back().name, "goo");
    EXPECT_EQ(loadWorld("alone.toml", {.reader = reader}).error().message,
              "alone.toml:1: goo.toml: is not in the pack");
}

TEST(Hosting, ASceneStartsFromTheGamesMaterials) {
    const LoadOptions options{
        .reader = readerOf(
            {{"a.toml",
              "[world]\nsize = [9, 9]\n[[place]]\nmaterial = 'goo'\nrect = [0, 0, 2, 3]"}}),
        .materials = builtinsWith("[materials.goo]\ninherits = 'water'")};
    EXPECT_EQ(Box(*loadWorld("a.toml", options)).count("goo"), 6U);
}

TEST(Hosting, ASaveKeepsTheGamesDataWhichNoHashOrSnapshotHolds) {
    Box box(20, 20);
    const std::uint64_t hash = box.world.hash();
    const Snapshot before = box.world.snapshot();
    const std::array data{std::byte{0}, std::byte{7}};
    ASSERT_TRUE(box.world.setGameData(data));
    EXPECT_EQ(box.world.hash(), hash);
    ASSERT_TRUE(box.world.setAmbient(50));
    ASSERT_TRUE(box.world.restore(before));
    const World opened = *decodeSave(encodeSave(box.world));
    EXPECT_TRUE(std::ranges::equal(opened.gameData(), data));
    EXPECT_EQ(opened.hash(), hash);
}

TEST(Hosting, ASourceThatMovesOnEveryTickKeepsItsPace) {
    Box box(200, 40);
    const FlowId source =
        *box.world.addSource({.rect = {0, 0, 2, 1}, .material = box.id("sand"), .rate = 7});
    for (int tick = 0; tick < 180; ++tick) {
        ASSERT_TRUE(box.world.moveFlow(source, {tick, 0, 2, 1}));
        box.run(1);
    }
    EXPECT_EQ(box.count("sand"), 21U);
    EXPECT_GE(box.count("sand", {100, 0, 100, 40}), 8);
    EXPECT_FALSE(box.world.moveFlow(source, {0, 0, -1, 1}));
    EXPECT_FALSE(box.world.moveFlow(FlowId{9}, {0, 0, 1, 1}));
}

TEST(Hosting, ObstaclesAreWhatStopsACharacter) {
    Box box(100, 60,
            builtinsWith("[materials.ledge]\ninherits = 'wall'\nplatform = "
                         "true\n[materials.fern]\ninherits = 'wall'\npassable = true"));
    box.place("wall", {0, 50, 100, 10})
        .place("sand", {0, 30, 20, 20})
        .place("fern", {60, 40, 5, 10})
        .place("ledge", {70, 20, 20, 3});
    box.add("wood", Rect{80, 40, 10, 10});
    box.run(200).place("sand", {50, 0, 1, 1}).place("water", {66, 45, 4, 5}).run(2);
    const Rect rect{-3, 0, 110, 60};
    std::vector<Obstacle> cells(static_cast<std::size_t>(area(rect)));
    ASSERT_TRUE(box.world.readObstacles(rect, cells));
    const auto at = [&](Point cell) { return cells[indexIn(rect, cell)]; };
    for (const Point cell : {Point{-1, 5}, {100, 5}, {55, 50}, {5, 47}, {85, 45}})
        EXPECT_EQ(at(cell), Obstacle::Blocks);
    for (const Point cell : {Point{50, 0}, {50, 1}, {50, 2}, {62, 45}, {67, 49}, {75, 21}})
        EXPECT_EQ(at(cell), Obstacle::None);
    EXPECT_EQ(at({75, 20}), Obstacle::Platform);

    double platformLength = 0;
    for (const auto& [points, platform] : *box.world.obstaclePolygons(rect))
        platformLength += platform ? points[1].x - points[0].x : 0;
    EXPECT_NEAR(platformLength, 20, 1);
    EXPECT_THAT(box.world.obstaclePolygons({0, 0, 1001, 1}).error().message,
                testing::HasSubstr("the limit is 1000"));
    EXPECT_TRUE(box.world.obstaclePolygons({})->empty());
}

TEST(Hosting, PolygonsMeetAcrossRectanglesAndStayInTheSolid) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Box box(96, 96);
        Rolls rolls(seed);
        for (int disc = 0; disc < 14; ++disc) {
            const auto roll = [&](int count) { return static_cast<int>(rolls.below(count)); };
            ASSERT_TRUE(box.world.place({Disc{20 + roll(56), 20 + roll(56), 3 + roll(12)},
                                         disc < 10 ? box.id("wall") : kEmpty}));
        }
        // Each point begins as many edges as it ends.
        std::map<std::pair<double, double>, int> balance;
        for (int tile = 0; tile < 9; ++tile) {
            for (const auto& [points, platform] :
                 *box.world.obstaclePolygons({tile % 3 * 32, tile / 3 * 32, 32, 32})) {
                ++balance[{points[0].x, points[0].y}];
                --balance[{points[1].x, points[1].y}];
                EXPECT_GT(cross(points[1] - points[0], points[2] - points[1]), 0);
                const Point deepest = cellUnder((points[2] + points[3]) * 0.5);
                EXPECT_GT(box.count("wall", grow({deepest.x, deepest.y, 1, 1}, 1)), 0);
            }
        }
        EXPECT_GT(balance.size(), 20U);
        EXPECT_THAT(balance, testing::Each(testing::Pair(testing::_, 0)));
    }
}

}  // namespace
}  // namespace scree::test
