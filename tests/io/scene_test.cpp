#ifndef _WIN32
#include <sys/stat.h>
#endif

#include <array>
#include <utility>

#include "input/file_system.hpp"
#include "io/limits.hpp"
#include "io/shapes.hpp"
#include "io/support.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using Scenes = InScratchFolder;
using Files = InScratchFolder;

std::uint64_t countAfter(World& world, int ticks, std::string_view material) {
    for (int i = 0; i < ticks; ++i) world.step();
    return world.counts()[valueOf(world.findMaterial(material))];
}

/// Whether the line's cells lead from one end to the other through their sides.
bool joinsItsEnds(const Stroke& line) {
    Stencil stencil = draw(line, boundingBox(line), 1);
    const Rect box = stencil.rect;
    std::vector<Point> open{line.from};
    while (!open.empty()) {
        const Point at = open.back();
        open.pop_back();
        const int x = at.x - box.x;
        const int y = at.y - box.y;
        if (x < 0 || y < 0 || x >= box.width || y >= box.height) continue;
        if (std::exchange(stencil.materials[y * box.width + x], Stencil::kKeep) != 1) continue;
        if (at == line.to) return true;
        open.insert(open.end(),
                    {{at.x - 1, at.y}, {at.x + 1, at.y}, {at.x, at.y - 1}, {at.x, at.y + 1}});
    }
    return false;
}

TEST(Shapes, ALineAtAnyAngleIsWatertight) {
    for (int x = -12; x <= 12; ++x) {
        for (int y = -12; y <= 12; ++y) {
            for (const int width : {1, 2, 5}) {
                EXPECT_TRUE(joinsItsEnds({{0, 0}, {x, y}, width})) << x << " " << y << " " << width;
            }
        }
    }
}

TEST(Shapes, PolygonsThatShareAnEdgeNeitherOverlapNorLeaveAGap) {
    for (int height = 1; height <= 12; ++height) {
        const Rect box{0, 0, 6, height};
        const double bottom = height;
        const Stencil upper = draw(PolygonShape{{{0, 0}, {6, 0}, {6, bottom}}}, box, 1);
        const Stencil lower = draw(PolygonShape{{{0, 0}, {6, bottom}, {0, bottom}}}, box, 1);
        for (std::size_t i = 0; i < upper.materials.size(); ++i) {
            EXPECT_NE(upper.materials[i], lower.materials[i]) << height << " " << i;
        }
    }
}

TEST_F(Scenes, ReadsTheWorldTable) {
    write("a.toml", R"([world]
        size = [30, 20.0]
        origin = [-5, 7]
        seed = 9007199254740993
        gravity = 150.5
        ambient = -10
        description = "Cold")");
    const WorldDef def = valueOf(loadWorld("a.toml")).def();
    EXPECT_EQ(def.bounds, (Rect{-5, 7, 30, 20}));
    EXPECT_EQ(def.seed, 9007199254740993);
    EXPECT_EQ(def.gravity, 150.5);
    EXPECT_EQ(def.ambient, -10);
    EXPECT_EQ(valueOf(loadWorld("a.toml", {.seed = 4})).def().seed, 4);
}

TEST_F(Scenes, PlacesEveryShapeInFileOrder) {
    const World world = valueOf(loadScene(R"(
        [world]
        size = [12, 5]
        [[place]]
        material = "wall"
        rect = [-2, 0, 5, 3]
        [[Place]]
        material = "ICE"
        disc = [2, 2, 1]
        [[place]]
        material = "empty"
        rect = [2, 2, 1, 1]
        [[place]]
        material = "stone"
        polygon = [[5, 0], [9.5, 0], [5, 4.5]]
        [[place]]
        material = "oil"
        line = [11, -100000000, 11, 3]
        width = 2
        [[place]]
        material = "oil"
        line = [1, 4, 3, 4]
        [[place]]
        material = "oil"
        polygon = [[50, 50], [60, 50], [50, 60]])"));
    EXPECT_THAT(sketch(world), ElementsAre("www..ssss..o",  //
                                           "wwi..sss...o",  //
                                           "wi.i.ss....o",  //
                                           "..i..s.....o",  //
                                           ".ooo........"));
}

TEST_F(Scenes, APolygonIsFilledByTheEvenOddRule) {
    const World world = valueOf(loadScene(R"(
        world.size = [3, 3]
        [[place]]
        material = "wall"
        polygon = [[-9, 0], [9, 0], [9, 3], [-9, 3], [-9, 0],
                   [1, 1], [2, 1], [2, 2], [1, 2], [1, 1]])"));
    EXPECT_THAT(sketch(world), ElementsAre("www", "w.w", "www"));
}

TEST_F(Scenes, APlacementHasATemperatureAndATick) {
    World world = valueOf(loadScene(R"(
        world.size = [4, 4]
        place = [{ material = "iron", rect = [0, 0, 1, 1], temperature = 300 },
                 { material = "wall", rect = [2, 2, 2, 1], tick = 3 }])"));
    std::array<float, 1> temperature{};
    ASSERT_TRUE(world.readTemperatures({0, 0, 1, 1}, temperature));
    EXPECT_NEAR(temperature[0], 300, 0.5);
    EXPECT_EQ(countAfter(world, 2, "wall"), 0);
    EXPECT_EQ(countAfter(world, 1, "wall"), 2);
}

TEST_F(Scenes, ASourceKeepsItsRateItsTotalAndItsTick) {
    World world = valueOf(loadScene(R"(
        world = { size = [64, 64], gravity = 0 }
        source = [{ material = "sand", rect = [0, 0, 64, 30], tick = 10, total = 25 },
                  { material = "oil", rect = [0, 34, 64, 30], rate = 120 }])"));
    EXPECT_EQ(countAfter(world, 10, "sand"), 0);
    EXPECT_EQ(countAfter(world, 10, "sand"), 10);
    EXPECT_EQ(countAfter(world, 0, "oil"), 40);
    EXPECT_EQ(countAfter(world, 40, "sand"), 25);
}

TEST_F(Scenes, ADrainTakesAllOfItsMaterialThatArrives) {
    World world = valueOf(loadScene(R"(
        world = { size = [20, 2], gravity = 0 }
        place = [{ material = "sand", rect = [0, 0, 20, 1] },
                 { material = "oil", rect = [0, 1, 20, 1] }]
        drain = [{ material = "oil", rect = [0, 0, 15, 2] }, { rect = [18, 0, 2, 2] }])"));
    EXPECT_EQ(countAfter(world, 1, "oil"), 3);
    EXPECT_EQ(countAfter(world, 0, "sand"), 18);
}

TEST_F(Scenes, IncludesMaterialFilesThatNameEachOther) {
    write("level/a.toml", R"(
        include = ["one.toml", 'lib\two.toml']
        world.size = [1, 1]
        materials.three.inherits = "two")");
    write("level/one.toml", "[materials.one]\nstate = 'gas'\ndecay.into = 'three'");
    write("level/lib/two.toml", "[materials.two]\ninherits = 'one'");
    const World world = valueOf(loadWorld("level/a.toml"));
    EXPECT_EQ(valueOf(world.findMaterial("three")), builtinMaterials().materials.size() + 3);

    EXPECT_THAT(errorOf(loadMaterials("level/one.toml", {})), StartsWith("level/one.toml:3: "));
    write("level/lib/two.toml", "[materials.two]\ninherits = 'one'\nglow = 7");
    std::vector<std::filesystem::path> read;
    EXPECT_THAT(errorOf(loadWorld("level/a.toml", {.filesRead = &read})),
                StartsWith((std::filesystem::path("level") / "lib" / "two.toml:3: ").string()));
    EXPECT_THAT(read, testing::ElementsAre("level/a.toml", "level/one.toml", "level/lib/two.toml"));
}

TEST_F(Scenes, NamesTheLineAndTheCause) {
    const std::string world = "[world]\nsize = [64, 64]\n";
    const std::string sand = world + "[[place]]\nmaterial = 'sand'\n";
    const std::string source = world + "[[source]]\nrect = [0, 0, 1, 1]\n";
    const std::vector<Refusal> refusals{
        {"", "a.toml: ", "[world]"},
        {"[wrold]", "a.toml:1: ", "did you mean 'world'?"},
        {"[world]\nseed = 1", "a.toml:1: ", "needs 'size'"},
        {"[world]\nsize = [2000000000, 1]", "a.toml:2: ", "'size' must be from 1 to 2097152"},
        {"[world]\nsize = [1e300, 1]", "a.toml:2: ", "'size' must be from 1 to 2097152"},
        {"[world]\nsize = [64]", "a.toml:2: ", "[width, height]"},
        {"[world]\nsize = [64, 20.5]", "a.toml:2: ", "whole number, not 20.5"},
        {world + "origin = [536870900, 0]", "a.toml:3: ", "'origin' must be from"},
        {world + "gravity = inf", "a.toml:3: ", "finite"},
        {world + "seed = -1", "a.toml:3: ", "0 or more"},
        {world + "include = 'm.toml'", "a.toml:3: ", "before [world]"},
        {"include = 'm.toml'\n" + world, "a.toml:1: m.toml: ", "no such file"},
        {"include = 'a.toml'\n" + world, "a.toml:1: ", "cannot include others"},
        {sand, "a.toml:3: ", "needs a shape"},
        {sand + "rcet = [1, 1, 2, 2]", "a.toml:5: ", "did you mean 'rect'?"},
        {sand + "rect = [1, 1, -2, 2]", "a.toml:5: ", "'rect width' must be from 0"},
        {sand + "rect = [1, 1, 2, 2]\ndisc = [1, 1, 1]", "a.toml:6: ", "both 'rect' and 'disc'"},
        {sand + "disc = [1, 1, 2]\nwidth = 3", "a.toml:6: ", "'width' goes with 'line'"},
        {sand + "disc = [1, 1, 2]\ntemperature = -300", "a.toml:6: ", "from -273"},
        {sand + "polygon = [[0, 0], [1, 1]]", "a.toml:5: ", "corners"},
        {sand + "polygon = [[0, 0], [1, 1],\n[2]]", "a.toml:6: ", "[x, y]"},
        {world + "[[place]]\nrect = [1, 1, 2, 2]", "a.toml:3: ", "needs 'material'"},
        {source, "a.toml:3: ", "needs 'material'"},
        {source + "material = 'snad'", "a.toml:5: ", "did you mean 'sand'?"},
        {source + "material = 'sand'\nrate = 0", "a.toml:6: ", "more than 0"},
    };
    for (const Refusal& refusal : refusals) refusal.expect(errorOf(loadScene(refusal.input)));
}

TEST_F(Scenes, BodiesJointsAndExplosionsAreWhatTheApiWouldMake) {
    World read = valueOf(loadScene(R"(
        world = { size = [96, 64], detach = false }
        body = [
          { name = "Arm", material = "wood", rect = [8, 8, 20, 4], angle = 0.25, spin = -1 },
          { name = "bob", material = "iron", disc = [40, 20, 4], velocity = [5, -6], temperature = 90 },
          { name = "lift", material = "stone", rect = [60, 40, 9, 3], kinematic = true, tick = 3 }]
        joint = [
          { kind = "Hinge", bodies = "arm", at = [10, 10], motor = { speed = 2, torque = 9e5 } },
          { kind = "rope", bodies = ["bob", "ARM"], at = [26, 12], from = [40, 18], length = 17 },
          { kind = "weld", bodies = ["lift"], at = [62, 41], breaks_above = 50, tick = 5 }]
        explosion = [
          { at = [30, 12.5], radius = 4, tick = 2 },
          { at = [64, 38], radius = 5, power = 2, temperature = 99, flame = "smoke", debris = 0.5, tick = 7 }])"));

    World made =
        valueOf(World::create({.bounds = Rect{0, 0, 96, 64}, .detach = false}, builtinMaterials()));
    const auto id = [&](std::string_view name) { return valueOf(made.findMaterial(name)); };
    const BodyId arm = valueOf(made.addBody({.shape = Rect{8, 8, 20, 4},
                                             .material = id("wood"),
                                             .name = "Arm",
                                             .angle = 0.25,
                                             .spin = -1}));
    const BodyId bob = valueOf(made.addBody({.shape = Disc{40, 20, 4},
                                             .material = id("iron"),
                                             .temperature = 90,
                                             .name = "bob",
                                             .velocity = {5, -6}}));
    const BodyId lift = valueOf(made.addBody({.shape = Rect{60, 40, 9, 3},
                                              .material = id("stone"),
                                              .name = "lift",
                                              .kinematic = true,
                                              .tick = 3}));
    ASSERT_TRUE(made.addJoint({.first = arm, .at = {10, 10}, .motor = {2, 9e5}}));
    ASSERT_TRUE(made.addJoint({JointKind::Rope, bob, arm, {26, 12}, Vec2{40, 18}, 17}));
    ASSERT_TRUE(made.addJoint(
        {.kind = JointKind::Weld, .first = lift, .at = {62, 41}, .breaksAbove = 50, .tick = 5}));
    ASSERT_TRUE(made.explode({.at = {30, 12.5}, .radius = 4, .flame = id("fire"), .tick = 2}));
    ASSERT_TRUE(made.explode({{64, 38}, 5, 2, 99, id("smoke"), 0.5, 7}));

    EXPECT_FALSE(read.def().detach);
    for (int tick = 0; tick < 10; ++tick) {
        ASSERT_EQ(read.hash(), made.hash()) << tick;
        read.step();
        made.step();
    }
}

TEST_F(Scenes, NamesTheLineOfABadBodyJointOrExplosion) {
    const std::string world = "[world]\nsize = [2000, 2000]\n";
    const std::string wood = world + "[[body]]\nmaterial = 'wood'\n";
    const std::string crate = wood + "rect = [1, 1, 8, 8]\nname = 'crate'\n";
    const std::string joint = crate + "[[joint]]\nat = [1, 1]\n";
    const std::string weld = joint + "kind = 'weld'\n";
    const std::string blast = world + "[[explosion]]\nat = [1, 1]\n";
    std::string crowd = world;
    for (int i = 0; i < 17; ++i) crowd += "[[body]]\nmaterial = 'ice'\nrect = [0, 0, 1024, 1024]\n";
    const std::vector<Refusal> refusals{
        {world + "detach = 2", "a.toml:3: ", "true or false"},
        {wood, "a.toml:3: ", "needs a shape"},
        {wood + "polygon = [[0, 0], [9, 9], [0, 0]]", "a.toml:3: ", "shape is empty"},
        {wood + "rect = [-9, 0, 5, 5]", "a.toml:3: ", "no cell inside the world"},
        {wood + "rect = [0, 0, 1025, 1]", "a.toml:3: ", "the limit is 1024 a side"},
        {crowd, "a.toml:51: ", "16777216 cells in all"},
        {world + "[[body]]\nmaterial = 'sand'\ndisc = [9, 9, 3]",
         "a.toml:3: ", "'sand' is not one"},
        {crate + "angle = nan", "a.toml:7: ", "finite"},
        {crate + "velocity = [0, nan]", "a.toml:7: ", "finite"},
        {crate + "velocity = [900, 900]", "a.toml:3: ", "at most 960"},
        {crate + "spni = 1", "a.toml:7: ", "did you mean 'spin'?"},
        {crate + "[[body]]\nmaterial = 'ice'\ndisc = [30, 9, 3]\nname = 'Crate'",
         "a.toml:10: ", "already a body named"},
        {joint + "kind = 'glue'", "a.toml:9: ", "a spring or a drag"},
        {weld + "bodies = ['crat']", "a.toml:10: ", "unknown body 'crat'; did you mean 'crate'?"},
        {weld + "bodies = []", "a.toml:10: ", "one or two"},
        {weld + "bodies = ['crate', 'crate']", "a.toml:7: ", "to itself"},
        {weld + "bodies = 'crate'\nlength = 4", "a.toml:11: ", "only a rope"},
        {weld + "bodies = 'crate'\nmotor.speed = 1", "a.toml:11: ", "only a hinge"},
        {blast, "a.toml:3: ", "needs 'radius'"},
        {blast + "radius = 513", "a.toml:5: ", "from 0 to 512"},
        {blast + "radius = 5\nflame = 'oil'", "a.toml:3: ", "must be a gas"},
    };
    for (const Refusal& refusal : refusals) refusal.expect(errorOf(loadScene(refusal.input)));
}

TEST_F(Scenes, RefusesMoreThanItsLimits) {
    const std::string world = "[world]\nsize = [1000000, 1000000]\n";
    const std::string place = "[[place]]\nmaterial = 'wall'\n";
    const std::string vast = place + "rect = [0, 0, 65536, 65536]\n";
    const std::string wide = place + "polygon = [[0, 0], [8192, 8192], [0, 0]]\n";
    const std::vector<Refusal> refusals{
        {world + place + "disc = [0, 0, 90000]", "a.toml:5: ", "4294967296"},
        {world + place + "line = [0, 0, 90000, 90000]", "a.toml:5: ", "67108864"},
        {world + vast + vast + vast, "a.toml:11: ", "8589934592 cells in all"},
        {world + wide + wide + wide, "a.toml:11: ", "134217728 cells in all"},
        {"a = [" + std::string(kMaxValues, ','), "a.toml:1: ", "too many values"},
        {std::string(kMaxTextBytes + 1, ' '), "a.toml: ", "16 MB"},
    };
    for (const Refusal& refusal : refusals) refusal.expect(errorOf(loadScene(refusal.input)));
}

TEST_F(Scenes, MayQuoteNumbers) {
    const World world = valueOf(
        loadScene("[world]\nsize = ['3', 2]\nseed = '9007199254740993'\ngravity = '1.5'\n"));
    EXPECT_EQ(world.def(), (WorldDef{Rect{0, 0, 3, 2}, 9007199254740993, 1.5}));
    EXPECT_THAT(errorOf(loadScene("world.size = ['3 m', 2]")), HasSubstr("must be a number"));
    EXPECT_THAT(errorOf(loadScene("world.size = ['nan', 2]")), HasSubstr("must be a number"));
}

TEST_F(Scenes, ValidTextIsReadAsItStands) {
    const World world = valueOf(loadScene(R"(world.size = [9, 9]
        body = { name = "a\tb.png", material = "wood", rect = [0, 0, 5, 5] })"));
    EXPECT_EQ(world.bodies().at(0).name, "a\tb.png");
}

TEST_F(Scenes, AnEmptyMaterialFileIsRefused) {
    EXPECT_EQ(errorOf(loadMaterials(write("m.toml", ""), {})), "m.toml: is empty");
    EXPECT_EQ(errorOf(loadScene("include = 'm.toml'\nworld.size = [1, 1]")), "m.toml: is empty");
}

TEST_F(Scenes, TheExtensionPicksTheReaderAndElseTheContent) {
    const std::string scene = "world.size = [3, 2]\nplace = {material='ice', rect=[0, 0, 1, 1]}";
    const World world = valueOf(loadWorld(write("a.TOML", scene)));
    EXPECT_EQ(valueOf(loadWorld(write("a.txt", scene))).hash(), world.hash());
    for (const char* name : {"b.Scree", "b.bak"}) {
        ASSERT_TRUE(saveWorld(world, name));
        EXPECT_EQ(valueOf(loadWorld(name)).hash(), world.hash());
    }
    EXPECT_EQ(errorOf(loadWorld(write("c.scree", ""))), "c.scree: " + errorOf(decodeSave({})));
    EXPECT_EQ(errorOf(loadWorld(write("c.png", scene))), "c.png: is not a PNG");
}

TEST(BuiltinScenes, EachIsDescribedAndOpens) {
    const std::vector<SceneInfo> scenes = builtinScenes();
    ASSERT_FALSE(scenes.empty());
    EXPECT_EQ(scenes[0].name, "showcase");
    for (const SceneInfo& scene : scenes) {
        EXPECT_NE(scene.description, "") << scene.name;
        EXPECT_EQ(errorOf(loadBuiltinScene(scene.name)), "(no error)");
    }
    EXPECT_TRUE(loadBuiltinScene("ShowCase"));
    EXPECT_THAT(errorOf(loadBuiltinScene("showcsae")), HasSubstr("did you mean 'showcase'?"));
}

TEST_F(Files, OnlyRegularFilesAreReadOrReplaced) {
    fs::create_directory("folder");
    EXPECT_EQ(errorOf(loadWorld("folder")), "folder: is a folder, not a file");
#ifdef _WIN32
    const std::string pipe = R"(\\.\pipe\scree)";
#else
    const std::string pipe = "pipe";
    ASSERT_EQ(mkfifo("pipe", 0600), 0);
#endif
    EXPECT_EQ(errorOf(readFile(pipe, 9)), pipe + ": is a pipe, not a file");
    EXPECT_EQ(errorOf(replaceFile(pipe, {})), pipe + ": is a pipe, not a file");
    EXPECT_THAT(errorOf(replaceFile("no/file", {})), StartsWith("no/file: cannot write: "));
}

#ifndef _WIN32
TEST_F(Files, ReplacingKeepsLinksAndPermissionsAndLeavesNothingElse) {
    constexpr fs::perms kPrivate = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(write("real", "old and longer"), kPrivate);
    fs::create_symlink("real", "link");
    ASSERT_TRUE(replaceFile("link", std::as_bytes(std::span("new", 3))));
    EXPECT_EQ(valueOf(readFile("real", 3)), "new");
    EXPECT_THAT(errorOf(readFile("real", 2)), HasSubstr("too large"));
    EXPECT_EQ(fs::status("real").permissions(), kPrivate);
    EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), 2);
}
#endif

}  // namespace
}  // namespace scree
