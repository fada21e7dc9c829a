#include <gmock/gmock.h>

#include "cli/decoders.hpp"
#include "sandbox/play/capture.hpp"
#include "sandbox/play/options.hpp"
#include "sandbox/play/scene_files.hpp"
#include "sandbox/support.hpp"

namespace scree::sandbox {
namespace {

using testing::HasSubstr;

std::string gooOf(int density) {
    return "[materials.goo]\nstate = 'liquid'\ncolor = '#33cc66'\ndensity = " +
           std::to_string(density) + "\n";
}

std::string sceneOf(int width) {
    return "include = ['goo.toml']\n[world]\nsize = [64, 64]\n"
           "[[place]]\nmaterial = 'goo'\nrect = [0, 0, " +
           std::to_string(width) + ", 2]\n";
}

class SandboxReload : public testing::Test {
protected:
    void SetUp() override {
        for (int tick = 0; tick < 5; ++tick) document.step();
    }

    Result<Reload> settle() {
        EXPECT_EQ(must(files.poll(document)), Reload::Nothing) << "It may be half written.";
        return files.poll(document);
    }

    void paint() {
        must(document.edit("wall", [&](World&) {
            return world.place({Rect{30, 30, 3, 3}, idOf(world, "wall")});
        }));
    }

    double density(std::string_view name) const {
        return world.materials().materials[idOf(world, name) - 1].density;
    }

    Scratch folder;
    std::string goo = folder.write("goo.toml", gooOf(1100));
    SceneFiles files{folder.write("level.toml", sceneOf(5)), {}, {.execution = {1}}};
    Document document{must(files.load()), kAmpleBytes};
    World& world = document.world();
};

TEST_F(SandboxReload, NewMaterialsKeepTheWorldAndOutlastAnUndo) {
    paint();
    folder.write("goo.toml", gooOf(2500));
    EXPECT_EQ(must(settle()), Reload::Materials);
    EXPECT_EQ(countOf(world, "wall"), 9U);
    EXPECT_EQ(world.tick(), 5U);
    must(document.undo());
    EXPECT_EQ(countOf(world, "wall"), 0U);
    EXPECT_EQ(density("goo"), 2500);
}

TEST_F(SandboxReload, SoDoNewMaterialsInTheSceneItself) {
    folder.write("level.toml", sceneOf(5) + "[materials.sand]\ndensity = 1234\n");
    EXPECT_EQ(must(settle()), Reload::Materials);
    EXPECT_EQ(world.tick(), 5U);
    EXPECT_EQ(density("sand"), 1234);
}

TEST_F(SandboxReload, ANewLayoutStartsOverUnlessThatWouldLoseEdits) {
    folder.write("level.toml", sceneOf(8));
    EXPECT_EQ(must(settle()), Reload::Scene);
    EXPECT_EQ(countOf(world, "goo"), 16U);
    paint();
    folder.write("level.toml", sceneOf(20));
    EXPECT_EQ(must(settle()), Reload::Withheld);
    EXPECT_EQ(countOf(world, "goo"), 16U);
    EXPECT_EQ(countOf(world, "wall"), 9U);
    SaveFile work(folder / "work.scree");
    must(document.save(work));
    folder.write("level.toml", sceneOf(3));
    EXPECT_EQ(must(settle()), Reload::Withheld);
}

TEST_F(SandboxReload, AMaterialFileAddsItsReactionsOnceWhateverItsName) {
    const std::string reaction = "[[reaction]]\nbetween = ['goo', 'sand']\ninto = ['oil', 'oil']\n";
    const std::size_t before = world.materials().reactions.size();
    const std::string more = folder.write("more.txt", reaction);
    must(files.addMaterials(more, document));
    must(files.addMaterials(more, document));
    EXPECT_EQ(world.materials().reactions.size(), before + 1);
    folder.write("more.txt", reaction + "chance = 0.5\n");
    EXPECT_EQ(must(settle()), Reload::Materials);
}

TEST_F(SandboxReload, ABadEditIsToldOfAndHarmsNothingUntilItIsMended) {
    const std::uint64_t before = world.hash();
    folder.write("goo.toml", gooOf(-1));
    const Result<Reload> bad = settle();
    ASSERT_FALSE(bad);
    EXPECT_THAT(bad.error().message, HasSubstr("goo.toml:4"));
    std::filesystem::remove(goo);
    EXPECT_FALSE(settle());
    EXPECT_EQ(world.hash(), before);
    folder.write("goo.toml", gooOf(900));
    EXPECT_EQ(must(settle()), Reload::Materials);
    EXPECT_EQ(density("goo"), 900);
}

TEST_F(SandboxReload, AMaterialFileCanBeAddedAndIsThenWatched) {
    const std::string more = folder.write("more.toml", "[materials.oil]\ndensity = 500\n");
    EXPECT_EQ(kindOf(more), SceneKind::Materials);
    must(files.addMaterials(more, document));
    EXPECT_EQ(density("oil"), 500);
    folder.write("more.toml", "[materials.oil]\ndensity = 600\n");
    EXPECT_EQ(must(settle()), Reload::Materials);
    EXPECT_EQ(density("oil"), 600);
}

TEST_F(SandboxReload, TellsTheKindsOfSceneApart) {
    EXPECT_EQ(kindOf(folder / "level.toml"), SceneKind::World);
    EXPECT_EQ(kindOf("dam"), SceneKind::World);
    EXPECT_EQ(kindOf("Hut"), SceneKind::Weather);
    EXPECT_EQ(kindOf("house.glb"), SceneKind::Weather);
    EXPECT_EQ(kindOf(folder.write("broken.toml", gooOf(-1))), SceneKind::Materials);
}

TEST(SandboxCapture, AScreenshotShowsCharactersAndReplacesNoFile) {
    Scratch folder;
    World world = emptyWorld();
    must(world.addCharacter({.position = {20, 30}}));
    folder.write("world-1.png", "older");
    const imaging::Picture picture = must(pictureOf(world, {10, 10, 40, 30}, Lens::Normal, 3));
    EXPECT_FALSE(writePng(picture, folder / "world-1.png"));
    must(writePng(picture, must(unusedPath(folder / "", "world", ".png"))));

    EXPECT_EQ(folder.read("world-1.png"), "older");
    const imaging::Image image = cli::decodePng(folder.read("world-2.png"));
    EXPECT_EQ(image.width, 120);
    EXPECT_GT(image.at(30, 36).r, 150);
    EXPECT_LT(image.at(90, 36).r, 50);
}

TEST(SandboxCapture, AGifKeepsItsTimeAndItsSizeWhenTheViewChanges) {
    const Scratch folder;
    const imaging::Picture red{{8, 6, Color{255, 0, 0}}, 2};
    EXPECT_FALSE(GifRecording::start(folder / "missing/film.gif", red));
    GifRecording recording = must(GifRecording::start(folder / "film.gif", red));
    recording.add({{30, 11, Color{0, 0, 255}}, 1}, 0.5);
    must(recording.finish());

    const cli::Gif gif = cli::decodeGif(folder.read("film.gif"));
    ASSERT_EQ(gif.frames.size(), 2U);
    EXPECT_EQ(gif.frames[0].delay, 50);
    EXPECT_EQ(gif.frames[1].screen.width, 16);
    EXPECT_EQ(gif.frames[1].screen.at(15, 11), (Color{0, 0, 255}));
}

TEST(SandboxOptions, ReadsValuesAndNamesWhatIsWrong) {
    using Words = std::vector<std::string_view>;
    const Options options =
        must(parseOptions(Words{"--size=800x600", "dam", "--rewind-mb", "8", "--paused"}));
    EXPECT_EQ(options.scene, "dam");
    EXPECT_EQ(options.size, (Point{800, 600}));
    EXPECT_EQ(options.historyBytes, 8U << 20);
    EXPECT_TRUE(options.paused);
    const Options repeated = must(parseOptions(
        Words{"--materials", "a", "--seed", "1", "--materials=b", "dam", "--seed", "010"}));
    EXPECT_EQ(repeated.materials, (std::vector<std::filesystem::path>{"a", "b"}));
    EXPECT_EQ(repeated.load.seed, 10U);
    EXPECT_EQ(repeated.scene, "dam");
    EXPECT_THAT(must(parseOptions(Words{"-h"})).answer, HasSubstr("--rewind-mb"));
    for (const Words& words : {Words{"--size", "800"}, Words{"--ui-scale", "nan"}, Words{"--seed"},
                               Words{"--rewind-mb", "-1"}, Words{"--fast"}, Words{"dam", "dam"}}) {
        const Result<Options> refused = parseOptions(words);
        ASSERT_FALSE(refused) << words[0];
        EXPECT_THAT(refused.error().message, HasSubstr(std::string(words[0])));
    }
}

}  // namespace
}  // namespace scree::sandbox
