// `scree occlude`: its report, its files and its refusals.
#include <algorithm>
#include <array>
#include <cstring>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "cli/decoders.hpp"
#include "cli/fixture.hpp"

namespace scree::cli {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::SizeIs;

using Row = std::array<float, 3>;

class Occlude : public CommandTest {
protected:
    /// Adds "yard.toml", where 100 particles sink at 2 m/s and reach the floor after a second.
    void SetUp() override {
        CommandTest::SetUp();
        write("yard.toml", R"(
            [[mesh]]
            box = [-4, -1, -3, 4, 0, 3]
            [[emitter]]
            position = [0, 2, 0]
            size = [2, 2]
            count = 100
            speed = 2
            gravity = [0, 0, 0]
            margin = 0
            map = { resolution = 16 }
        )");
    }

    std::vector<Row> readRows(const std::string& name) const {
        constexpr std::size_t kHeader = 128;
        const std::string bytes = read(name);
        std::vector<Row> rows((bytes.size() - kHeader) / sizeof(Row));
        for (std::size_t i = 0; i < rows.size(); ++i) {
            std::memcpy(&rows[i], &bytes[kHeader + i * sizeof(Row)], sizeof(Row));
        }
        EXPECT_THAT(bytes.substr(0, kHeader),
                    AllOf(HasSubstr("f4'"), HasSubstr(fmt::format("({}, 3)", rows.size()))));
        return rows;
    }
};

auto atHeight(float y) {
    return ElementsAre(FloatNear(0, 1), FloatNear(y, 1e-3F), FloatNear(0, 1));
}

TEST_F(Occlude, ReportsOneJsonObjectEvenForNoTime) {
    const std::string counts = R"("emitted":100,"skipped":0,"alive":100,"hits":0)";
    EXPECT_THAT(
        succeed({"occlude", "yard.toml", "--seconds", "0", "--json", "--dump", "hits=hits.npy"}),
        MatchesRegex(
            R"(\{"seconds":0,"triangles":12,"bounds":\[\[-4.0,-1.0,-3.0\],\[4.0,0.0,3.0\]\],)" +
            counts + R"(,"emitters":\[\{)" + counts +
            R"(\}\],"hash":"[0-9a-f]{16}","step_ms":\{"mean":0.0,"max":0.0\}\})" + "\n"));
    EXPECT_THAT(readRows("hits.npy"), SizeIs(0));
}

TEST_F(Occlude, RunsExactlyTheSecondsAskedFor) {
    succeed({"occlude", "yard.toml", "--seconds", "0.25", "--rate", "10", "--dump",
             "positions=p.npy", "--dump", "velocities=v.npy"});
    EXPECT_THAT(readRows("p.npy"), AllOf(SizeIs(100), Each(atHeight(1.5))));
    EXPECT_THAT(readRows("v.npy"), AllOf(SizeIs(100), Each(Row{0, -2, 0})));
}

TEST_F(Occlude, DumpsTheFirstEmitterAndCountsThemAll) {
    write("two.toml", read("yard.toml") + R"(
        [[emitter]]
        position = [3, 1, 0]
        count = 7
        map = { resolution = 16 }
        [scene]
        prewarm = 1.5)");
    const std::string report =
        succeed({"occlude", "two.toml", "--seconds", "0", "--json", "--dump", "hits=hits.npy"});
    EXPECT_EQ(member(report, "seconds"), "1.5");
    EXPECT_EQ(member(report, "hits"), "107");
    EXPECT_THAT(readRows("hits.npy"), AllOf(SizeIs(100), Each(atHeight(0))));
}

TEST_F(Occlude, TheSeedChangesTheResultAndPicturesDoNot) {
    const auto hashWith = [this](Arguments flags) {
        flags.insert(flags.begin(), {"occlude", "yard.toml", "--seconds", "1.2", "--json"});
        return member(succeed(flags), "hash");
    };
    EXPECT_EQ(hashWith({"--gif", "a.gif", "--depth", "a.png", "--size", "16x9"}), hashWith({}));
    EXPECT_NE(hashWith({"--seed", "2"}), hashWith({}));
}

TEST_F(Occlude, FilmsAtTrueSpeedAndEndsOnThePng) {
    // 0.28 × 100 comes to a little over 28.
    succeed({"occlude", "yard.toml", "--seconds", "0.28", "--rate", "100", "--every", "7", "--size",
             "48x30", "--gif", "a.gif", "--png", "a.png"});
    const Gif gif = decodeGif(read("a.gif"));
    ASSERT_THAT(gif.frames, SizeIs(5));
    for (const GifFrame& frame : gif.frames) EXPECT_EQ(frame.delay, 7);
    const imaging::Image end = decodePng(read("a.png"));
    EXPECT_EQ(end.width, 48);
    EXPECT_EQ(end.height, 30);
    const auto distanceFromEnd = [&end](const GifFrame& frame) {
        int sum = 0;
        for (std::size_t i = 0; i < end.pixels.size(); ++i) {
            sum += std::abs(end.pixels[i].g - frame.screen.pixels.at(i).g) > 8 ? 1 : 0;
        }
        return sum;
    };
    EXPECT_EQ(distanceFromEnd(gif.frames.back()), 0);
    EXPECT_GT(distanceFromEnd(gif.frames.front()), 0);
}

TEST_F(Occlude, CameraFlagsAgreeWithEachOther) {
    const auto pictureWith = [this](Arguments flags) {
        flags.insert(flags.begin(), {"occlude", "yard.toml", "--seconds", "0", "--size", "24x16",
                                     "--png", "a.png", "--target", "0,0,0"});
        succeed(flags);
        return read("a.png");
    };
    const std::string fromTheLeft = pictureWith({"--camera", "-8,4,0"});
    EXPECT_EQ(pictureWith({"--camera", "0,8,16", "--orbit", "-90", "--zoom", "2"}), fromTheLeft);
    EXPECT_NE(pictureWith({"--camera", "0,4,8"}), fromTheLeft);
}

TEST_F(Occlude, TheDepthPictureIsPaleWhereNearAndBlackWhereEmpty) {
    write("roofed.toml", read("yard.toml") + "[[mesh]]\nbox = [1, 1, -1, 3, 1.1, 1]");
    succeed({"occlude", "roofed.toml", "--seconds", "0", "--depth", "map.png"});
    const imaging::Image map = decodePng(read("map.png"));
    ASSERT_EQ(map.width, 512);
    EXPECT_GT(map.at(360, 256).r, 240);
    EXPECT_EQ(map.at(150, 256), (Color{32, 42, 92}));
    EXPECT_EQ(map.at(256, 5), (Color{0, 0, 0}));
}

TEST_F(Occlude, ABareModelIsReportedWithoutItsGround) {
    write("tile.OBJ", "v 0 1 0\nv 2 1 0\nv 0 1 3\nf 1 2 3\n");
    EXPECT_THAT(succeed({"occlude", "tile.OBJ", "--seconds", "0", "--rate", "2", "--json"}),
                HasSubstr(R"("triangles":1,"bounds":[[0.0,1.0,0.0],[2.0,1.0,3.0]])"));
}

TEST_F(Occlude, TheDefaultIsTheHut) {
    EXPECT_THAT(succeed({"occlude", "--seconds", "0", "--rate", "2"}), HasSubstr("hut, "));
}

TEST_F(Occlude, ScenesAndLimitsAreListed) {
    EXPECT_THAT(succeed({"scenes"}), AllOf(HasSubstr("scree occlude"), HasSubstr("Rain on a hut")));
    EXPECT_THAT(succeed({"scenes", "--json"}), HasSubstr(R"("scenes_3d":[{"name":"hail")"));
    EXPECT_EQ(member(succeed({"info", "--json"}), "map_resolution"), "4096");
}

TEST_F(Occlude, EachSceneIsToldItsCommand) {
    write("tile.obj", "v 0 1 0\nv 2 1 0\nv 0 1 3\nf 1 2 3\n");
    for (const char* scene : {"yard.toml", "tile.obj", "Hut"}) {
        expectRefusal(scree({"run", scene}), 1, "scree occlude");
    }
    for (const char* scene : {"drop.toml", "half.scree", "dam"}) {
        expectRefusal(scree({"occlude", scene}), 1, "scree run");
    }
    expectRefusal(scree({"occlude", "snwo"}), 1, "did you mean 'snow'");
    expectRefusal(scree({"occlude", "house.fbx"}), 1, "'.fbx'");
}

TEST_F(Occlude, AFailureMidwayLeavesFilesAsTheyWere) {
    write("runaway.toml", read("yard.toml") + "motion = { velocity = [1e9, 0, 0] }");
    for (const char* name : {"a.gif", "a.png", "map.png", "hits.npy"}) write(name, "old");
    const auto before = snapshot();
    expectRefusal(
        scree({"occlude", "runaway.toml", "--rate", "2", "--size", "16x9", "--gif", "a.gif",
               "--png", "a.png", "--depth", "map.png", "--dump", "hits=hits.npy"}),
        1, "runaway.toml:4");
    expectRefusal(
        scree({"occlude", "yard.toml", "--png", "a.png", "--camera", "1,2,3", "--target", "1,2,3"}),
        1, "--camera");
    EXPECT_EQ(snapshot(), before);
}

TEST_F(Occlude, MistakesExitWithTwo) {
    const std::vector<std::pair<Arguments, std::string>> mistakes{
        {{"occlude", "--seconds", "-1"}, "--seconds"},
        {{"occlude", "--seconds", "nan"}, "--seconds"},
        {{"occlude", "--rate", "0"}, "--rate"},
        {{"occlude", "--size", "640"}, "WxH"},
        {{"occlude", "--size", "640x9999"}, "--size"},
        {{"occlude", "--camera", "1,2"}, "X,Y,Z"},
        {{"occlude", "--dump", "material=a.npy"}, "velocities"},
        {{"occlude", "--png", "a.png", "--depth", "a.png"}, "more than one output"},
        {{"occlude", "yard.toml", "--gif", "yard.toml"}, "overwrite the scene"},
    };
    for (const auto& [arguments, cause] : mistakes) expectRefusal(scree(arguments), 2, cause);
}

}  // namespace
}  // namespace scree::cli
