// What is valid in a file, but cannot act.
#include <fmt/format.h>

#include "io/builtin.hpp"
#include "io/material_reader.hpp"
#include "io/support.hpp"

namespace scree {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

class Idle : public InScratchFolder {
protected:
    /// Each input follows `world`, and must give just one warning.
    void expectEach(const std::vector<Refusal>& cases) const {
        for (const Refusal& each : cases) {
            const std::vector<std::string> warnings = warningsOf(world + each.input);
            ASSERT_EQ(warnings.size(), 1) << each.input << testing::PrintToString(warnings);
            each.expect(warnings[0]);
        }
    }

    const std::string world = "[world]\nsize = [64, 32]\n";
};

TEST_F(Idle, AKeyIsNamedInJustTheStatesWhereItCannotAct) {
    const std::vector<std::pair<std::string, std::string>> keys{
        {"slope = 20", "solid powder"},
        {"viscosity = 0.5", "liquid"},
        {"quenches = true", "powder liquid gas"},
        {"packs_above = 5", "powder"},
        {"crush = { above = 5, into = 'ice' }", "solid powder"},
        {"strength = 5", "solid"},
        {"immovable = true", "solid"},
        {"hardness = 1", "solid"},
        {"friction = 1", "solid"},
        {"bounce = 1", "solid"},
        {"shatters_above = 9", "solid"}};
    for (const auto& [line, states] : keys) {
        for (const char* state : {"solid", "powder", "liquid", "gas"}) {
            const std::string table = fmt::format("[materials.a]\nstate = '{}'\n{}", state, line);
            if (states.find(state) != std::string::npos) {
                EXPECT_THAT(warningsOf(world + table), IsEmpty());
                continue;
            }
            const std::string key = line.substr(0, line.find(' '));
            expectEach({{table, fmt::format("a.toml:5: warning: '{}' cannot act", key),
                         fmt::format("'a' is a {}", state)}});
        }
    }
}

TEST_F(Idle, AKeyThatAnotherDisablesIsNamed) {
    expectEach({
        {"[materials.sand]\nyields_above = 9", "a.toml:4: warning: 'yields_above'", "no 'packs"},
        {"[materials.soil]\npacks_above = 90", "a.toml:4: warning: 'packs_above'", "never packs"},
        {"[materials.iron]\nbreaks_into = 'sand'", "a.toml:4: ", "no 'strength'"},
        {"[materials.wall]\nhardness = 1", "a.toml:4: ", "immovable"},
        {"[materials.smoke.decay]\nshare = 0.5", "a.toml:4: warning: 'share'", "into nothing"},
        {"[materials.fire.decay]\nshare = 0\ninto = 'ash'", "a.toml:5: warning: 'into'", "of 0"},
        {"[materials.oil.burn]\ninto = 'ash'", "a.toml:4: warning: 'into'", "'share' of 0"},
        {"[materials.oil.burn]\nchance = 0\nshare = 1", "a.toml:5: warning: 'share'", "of 0"},
        {"[materials.oil.burn]\nflame = 'empty'\nflames = 1", "a.toml:5: ", "'flames'"},
        {"[[reaction]]\nbetween = ['oil', 'empty']\ninto = ['empty', 'same']\ntemperature = 9",
         "a.toml:6: warning: 'temperature'", "only empty cells"},
        {"pressure = false\nbreakage = true", "a.toml:4: warning: 'breakage'", "'pressure'"},
    });
}

TEST_F(Idle, InheritedKeysAndRemovalsAreNotNamed) {
    EXPECT_THAT(warningsOf(world + R"([materials]
        rubble = { inherits = "stone", state = "powder", immovable = false }
        mine = { state = "solid", hardness = 2 }
        melted = { inherits = "mine", state = "liquid", strength = false }
        base = { state = "gas", viscosity = 0.5 }
        syrup = { inherits = "base", state = "liquid" })"),
                IsEmpty());
}

TEST_F(Idle, AKeyIsNamedOnceInTheFileThatHoldsIt) {
    write("m.toml", "[materials.a]\nstate = 'solid'\nbounce = 1\n[materials.b]\ninherits = 'a'");
    EXPECT_THAT(warningsOf("include = 'm.toml'\n" + world +
                           "[materials]\na.state = 'gas'\nb.state = 'gas'"),
                ElementsAre(StartsWith("m.toml:3: warning: 'bounce' cannot act")));
}

TEST_F(Idle, WhatLiesOutsideTheWorldIsNamed) {
    const std::string place = "[[place]]\nmaterial = 'sand'\n";
    const std::string cells = "the world, whose cells run from [0, 0] to [63, 31]";
    expectEach({
        {place + "rect = [64, 0, 9, 9]", "a.toml:3: warning: this 'place'", cells},
        {place + "rect = [5, 5, 0, 9]", "a.toml:3: warning: this 'place'", cells},
        {place + "disc = [-8, -8, 10]", "a.toml:3: warning: this 'place'", cells},
        {place + "line = [-9, 5, 5, -9]", "a.toml:3: warning: this 'place'", cells},
        {place + "polygon = [[0, 40], [9, 40], [0, 50]]", "a.toml:3: warning: this 'place'", cells},
        {"[[source]]\nmaterial = 'oil'\nrect = [0, -1, 9, 1]", "a.toml:3: ", "'source'"},
        {"[[drain]]\nrect = [0, 32, 9, 1]", "a.toml:3: warning: this 'drain'", cells},
        {"[[explosion]]\nat = [64, 9]\nradius = 9", "a.toml:3: warning: this 'explosion'", cells},
    });
    EXPECT_THAT(warningsOf(world + place + "disc = [-6, -8, 10]\n" + place +
                           "rect = [63, 31, 9, 9]\n[[explosion]]\nat = [63.5, 0]\nradius = 1"),
                IsEmpty());
}

TEST_F(Idle, TheKeysOfASceneAreNamed) {
    const std::string body = "[[body]]\nname = 'a'\nmaterial = 'wood'\nrect = [0, 0, 5, 5]\n";
    const std::string joint = "[[joint]]\nbodies = 'a'\nat = [1, 1]\n";
    expectEach({
        {"[[place]]\nmaterial = 'empty'\ndisc = [1, 1, 1]\ntemperature = 9",
         "a.toml:6: ", "ambient"},
        {"[[drain]]\nrect = [0, 0, 1, 1]\nmaterial = 'empty'", "a.toml:5: ", "all but solids"},
        {"[[explosion]]\nat = [1, 1]\nradius = 5\npower = 0\ndebris = 1", "a.toml:7: ", "'debris'"},
        {body + joint + "kind = 'rope'\nmotor.torque = 0", "a.toml:11: ", "this is a rope"},
        {body + joint + "kind = 'hinge'\nmotor = { speed = 1, torque = 0 }",
         "a.toml:11: ", "'speed'"},
        {body + "kinematic = true\n" + joint + "kind = 'hinge'", "a.toml:8: ", "kinematic"},
    });
}

TEST_F(Idle, ALongListIsCutShort) {
    std::string scene = world;
    for (int i = 0; i < 130; ++i) scene += "[[drain]]\nrect = [99, 0, 1, 1]\n";
    const std::vector<std::string> warnings = warningsOf(scene);
    EXPECT_EQ(warnings.size(), 101);
    EXPECT_EQ(warnings.back(), "a.toml: warning: 30 more are not listed");
}

TEST_F(Idle, WithNoHandlerOnlyAFileThatOpensWarnsOnStandardError) {
    const std::string dust = "[materials.dust]\nstate = 'powder'\nimmovable = true\n";
    testing::internal::CaptureStderr();
    const World opened = valueOf(loadScene(world + dust));
    EXPECT_TRUE(loadMaterials(write("m.toml", dust), {}));
    EXPECT_FALSE(loadScene(world + dust + "[[place]]"));
    EXPECT_TRUE(decodeSave(encodeSave(opened)));
    const std::string cause =
        "warning: 'immovable' cannot act: it is for a solid, and 'dust' is a powder\n";
    EXPECT_EQ(testing::internal::GetCapturedStderr(),
              "scree: a.toml:5: " + cause + "scree: m.toml:3: " + cause);
}

TEST(BuiltinFiles, HoldNothingThatCannotAct) {
    MaterialReader reader({}, Location::wholeFile("materials"));
    for (const EmbeddedFile& file : embeddedMaterials())
        reader.addFile(parseDocument(file.text, file.name));
    Warnings warnings;
    std::move(reader).finish(warnings);
    EXPECT_THAT(warnings.lines(), IsEmpty());
    const auto hear = [](const std::string& warning) { ADD_FAILURE() << warning; };
    for (const SceneInfo& scene : builtinScenes())
        EXPECT_TRUE(loadBuiltinScene(scene.name, {.onWarning = hear}));
}

}  // namespace
}  // namespace scree
