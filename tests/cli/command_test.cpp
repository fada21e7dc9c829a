// What the command prints, and how it exits.
#include <gmock/gmock.h>
#include <scree/files.hpp>

#include "cli/fixture.hpp"

namespace scree::cli {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::MatchesRegex;

using Report = CommandTest;
using Scenes = CommandTest;
using Listings = CommandTest;
using Usage = CommandTest;

TEST_F(Report, IsOneJsonObject) {
    EXPECT_THAT(succeed({"run", "drop.toml", "--ticks", "5", "--json", "--png", "end.png"}),
                MatchesRegex(R"(\{"tick":5,"at_rest":false,"awake_chunks":1,)"
                             R"("hash":"[0-9a-f]{16}","materials":\["empty"(,"[a-z_]+")+\],)"
                             R"("counts":\{"empty":1136(,"sand":24|,"stone":40){2}\},)"
                             R"("particles":0,"bodies":\[\],)"
                             R"("tick_ms":\{"mean":[0-9.e-]+,"max":[0-9.e-]+\}\})"
                             "\n"));
}

TEST_F(Report, OfAReplayIsThatOfTheRunThatItRecorded) {
    const std::string run =
        succeed({"run", "drop.toml", "--ticks", "25", "--record", "a.rec", "--json"});
    const std::string replay = succeed({"replay", "a.rec", "--isa", "scalar", "--json"});
    EXPECT_EQ(member(replay, "tick"), "25");
    EXPECT_EQ(member(replay, "hash"), member(run, "hash"));
    EXPECT_EQ(member(succeed({"replay", "a.rec", "--ticks", "7", "--json"}), "tick"), "7");
    expectRefusal(scree({"run", "a.rec"}), 1, "scree replay");
    expectRefusal(scree({"replay", "drop.toml"}), 1, "drop.toml");
    expectRefusal(scree({"replay", "a.rec", "--save", "a.rec"}), 2, "overwrite");
}

TEST_F(Report, ListsBodiesAndCountsParticles) {
    write("crate.toml", read("drop.toml") + R"(
        [[body]]
        name = 'a "crate"'
        material = "wood"
        rect = [28, 4, 6, 4]
        velocity = [-2.5, 8]
        spin = 0.5
        [[explosion]]
        at = [13, 4]
        radius = 6)");
    const std::string report = succeed({"run", "crate.toml", "--ticks", "0", "--json"});
    EXPECT_THAT(report, HasSubstr(R"("particles":24,"bodies":[{"name":"a \"crate\"",)"
                                  R"("x":31.0,"y":6.0,"angle":0.0,"vx":-2.5,"vy":8.0,)"
                                  R"("spin":0.5,"cells":24,"awake":true}])"));
    EXPECT_THAT(report, AllOf(HasSubstr(R"("sand":24)"), HasSubstr(R"("wood":24)")));
    EXPECT_THAT(succeed({"run", "crate.toml", "--ticks", "0"}),
                AllOf(ContainsRegex("Bodies +1, 1 awake"), ContainsRegex("Particles +24")));
}

TEST_F(Usage, NoOutputReplacesAFileThatTheSceneReads) {
    write("own.toml", "[materials.silt]\ninherits = 'sand'");
    write("level.toml", "include = ['own.toml']\n" + read("drop.toml") +
                            "\n[[place]]\nimage = 'level.png'\nmaterial = 'silt'");
    succeed({"run", "drop.toml", "--png", "level.png"});
    write("roof.mtl", "newmtl tile\nKd 1 0 0");
    write("roof.obj", "mtllib roof.mtl\nv 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3");
    write("yard.toml", "[[mesh]]\nfile = 'roof.obj'\n[[emitter]]\ncount = 1");
    const auto before = snapshot();
    for (const Arguments& arguments : {Arguments{"run", "level.toml", "--png", "./level.png"},
                                       {"run", "level.toml", "--save", "own.toml"},
                                       {"occlude", "yard.toml", "--png", "roof.obj"},
                                       {"occlude", "roof.obj", "--depth", "roof.mtl"}}) {
        expectRefusal(scree(arguments), 1, "would overwrite a file of the scene");
    }
    EXPECT_EQ(snapshot(), before);
}

TEST_F(Usage, ASaveOpensUnderAnyName) {
    const std::string saved = succeed({"run", "drop.toml", "--save", "s.png", "--json"});
    EXPECT_EQ(member(succeed({"run", "s.png", "--ticks", "0", "--json"}), "hash"),
              member(saved, "hash"));
}

TEST_F(Listings, CheckAMaterialFileByItself) {
    write("own.toml", "[materials.silt]\ninherits = 'sand'");
    EXPECT_THAT(succeed({"materials", "own.toml"}), HasSubstr("silt"));
    write("own.toml", "[materials.silt]\ninherits = 'snad'");
    expectRefusal(scree({"materials", "own.toml"}), 1, "did you mean 'sand'");
}

TEST_F(Report, EscapesNames) {
    write("odd.toml", read("drop.toml") + R"([materials.'Größe "1\2"']
        inherits = "sand")");
    EXPECT_THAT(succeed({"run", "odd.toml", "--ticks", "0", "--json"}),
                HasSubstr(R"(röße \"1\\2\""])"));
}

TEST_F(Report, HasNoTimesWithoutTicks) {
    EXPECT_THAT(succeed({"run", "drop.toml", "--ticks", "0", "--json"}),
                HasSubstr(R"("tick_ms":{"mean":0.0,"max":0.0})"));
}

TEST_F(Report, IsASummaryWithoutJson) {
    EXPECT_THAT(succeed({"run", "drop.toml", "--png", "end.png"}),
                AllOf(HasSubstr("drop.toml, 40x30"), HasSubstr("600, at rest"),
                      HasSubstr("40 stone, 24 sand"), HasSubstr("end.png")));
}

TEST_F(Report, AgreesWithTheLibraryForASeed) {
    Result<World> world = loadWorld(path("drop.toml"), {.seed = 7});
    ASSERT_TRUE(world);
    for (int tick = 0; tick < 40; ++tick) world->step();
    const std::string report = succeed({"run", "drop.toml", "--ticks", "040", "--seed", "7",
                                        "--threads", "3", "--isa", "SCALAR", "--json"});
    EXPECT_EQ(std::stoull(member(report, "hash").substr(1), nullptr, 16), world->hash());
}

TEST_F(Scenes, UntilRestStopsAtTheFirstTickOfRest) {
    const std::string rested =
        succeed({"run", "drop.toml", "--until-rest", "--json", "--save", "rested.scree"});
    EXPECT_EQ(member(rested, "at_rest"), "true");

    const std::string sooner = std::to_string(std::stoi(member(rested, "tick")) - 1);
    const std::string capped =
        succeed({"run", "drop.toml", "--until-rest", "--ticks", sooner, "--json"});
    EXPECT_EQ(member(capped, "tick"), sooner);
    EXPECT_EQ(member(capped, "at_rest"), "false");

    EXPECT_EQ(member(succeed({"run", "rested.scree", "--until-rest", "--json"}), "tick"),
              member(rested, "tick"));
}

TEST_F(Scenes, UntilRestOutlastsTheDefaultTicks) {
    write("late.toml", read("drop.toml") + "tick = 2000\n");
    EXPECT_GT(std::stoi(member(succeed({"run", "late.toml", "--until-rest", "--json"}), "tick")),
              2000);
}

TEST_F(Scenes, ASaveCarriesOnAndCanBeUpdatedInPlace) {
    succeed({"run", "drop.toml", "--ticks", "10", "--save", "a.scree"});
    succeed({"run", "a.scree", "--ticks", "10", "--save", "a.scree"});
    const std::string resumed = succeed({"run", "a.scree", "--ticks", "10", "--json"});
    EXPECT_EQ(member(resumed, "tick"), "30");
    EXPECT_EQ(member(resumed, "hash"),
              member(succeed({"run", "drop.toml", "--ticks", "30", "--json"}), "hash"));
}

TEST_F(Scenes, TheDefaultIsTheShowcaseWhichAFolderDoesNotHide) {
    std::filesystem::create_directory(path("Showcase"));
    EXPECT_EQ(member(succeed({"run", "--ticks", "0", "--json"}), "hash"),
              member(succeed({"run", "Showcase", "--ticks", "0", "--json"}), "hash"));
}

TEST_F(Scenes, BadOnesAreNamed) {
    write("typo.toml", "[world]\nsize = [8, 8]\n[[place]]\nmaterial = 'snad'\nrect = [0, 0, 1, 1]");
    expectRefusal(scree({"run", "typo.toml", "--json"}), 1, "typo.toml:4");
    expectRefusal(scree({"run", "missing.toml"}), 1, "missing.toml");
    expectRefusal(scree({"run", "showcsae"}), 1, "showcase");
    expectRefusal(scree({"materials", "typo.toml"}), 1, "typo.toml:4");
}

TEST_F(Listings, InfoListsTheInstructionSetsInOrder) {
    std::string names;
    for (const std::string& isa : supportedIsas())
        names += (names.empty() ? "\"" : ",\"") + isa + '"';
    EXPECT_THAT(succeed({"info", "--json"}), HasSubstr("\"isas\":[" + names + "]"));
    EXPECT_THAT(succeed({"info"}), HasSubstr("scalar"));
}

TEST_F(Listings, MaterialsIncludeAScenesOwn) {
    EXPECT_THAT(succeed({"materials"}), ContainsRegex("sand +powder +1600 "));
    write("own.toml",
          read("drop.toml") +
              "[materials.grit]\nstate = 'powder'\ndensity = 1750.5\ncolor = '#c2a061'\n");
    const std::string id = std::to_string(builtinMaterials().materials.size() + 1);
    EXPECT_THAT(succeed({"materials", "own.toml", "--json"}),
                HasSubstr(R"({"id":)" + id + R"(,"name":"grit","state":"powder",)" +
                          R"("density":1750.5,"color":"#c2a061","tags":[]})"));
}

TEST_F(Listings, ScenesAreAllThere) {
    const std::string table = succeed({"scenes"});
    for (const SceneInfo& scene : builtinScenes()) {
        EXPECT_THAT(table, AllOf(HasSubstr(scene.name), HasSubstr(scene.description)));
    }
    EXPECT_EQ(member(succeed({"scenes", "--json"}), "name"), "\"showcase\"");
}

TEST_F(Usage, HelpAndVersionSucceed) {
    EXPECT_THAT(succeed({"--help"}), AllOf(HasSubstr("materials"), HasSubstr("Examples:")));
    EXPECT_THAT(succeed({"run", "--help"}),
                AllOf(HasSubstr("--until-rest"), HasSubstr("Examples:")));
    EXPECT_EQ(succeed({"--version"}), "scree " + std::string(version()) + "\n");
}

TEST_F(Usage, MistakesExitWithTwo) {
    const std::vector<std::pair<Arguments, std::string>> mistakes{
        {{}, "expected a command"},
        {{"walk"}, "walk"},
        {{"run", "--tiks", "5"}, "--tiks"},
        {{"run", "drop.toml", "second.toml"}, "second.toml"},
        {{"run", "--ticks"}, "--ticks"},
        {{"run", "--ticks", "-1"}, "--ticks"},
        {{"run", "--ticks", "1.5"}, "--ticks"},
        {{"run", "--seed", "18446744073709551616"}, "--seed"},
        {{"run", "--threads", "257"}, "--threads"},
        {{"run", "--scale", "0"}, "--scale"},
        {{"run", "--every", "0"}, "--every"},
        {{"run", "--isa", "abacus"}, "scalar"},
        {{"run", "--view", "x-ray"}, "heat"},
        {{"run", "--region", "0,0,5"}, "X,Y,W,H"},
        {{"run", "--region", "0,0,0,5"}, "--region"},
        {{"run", "--region", "2147483647,0,5,5"}, "--region"},
        {{"run", "--dump", "cells.npy"}, "FIELD=FILE"},
        {{"run", "--dump", "colour=cells.npy"}, "temperature"},
        {{"run", "--dump", "material="}, "empty"},
        {{"run", "--png", "--json"}, "file name"},
        {{"run", "--png", "same", "--dump", "material=./same"}, "more than one output"},
        {{"run", "drop.toml", "--save", "drop.toml"}, "overwrite the scene"},
        {{"run", "drop.toml", "--png", "film.GIF"}, "write it with --gif"},
        {{"run", "drop.toml", "--veiw", "heat"}, "'--veiw' was not expected"},
    };
    const auto before = snapshot();
    for (const auto& [arguments, cause] : mistakes) expectRefusal(scree(arguments), 2, cause);
    EXPECT_EQ(snapshot(), before);
}

}  // namespace
}  // namespace scree::cli
