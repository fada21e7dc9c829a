// The files that the command writes, and those that it must leave alone.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstring>
#include <thread>

#include <scree/files.hpp>

#include "cli/decoders.hpp"
#include "cli/fixture.hpp"

namespace scree::cli {
namespace {

namespace fs = std::filesystem;
using imaging::Image;

using Dumps = CommandTest;
using Pictures = CommandTest;
using Limits = CommandTest;
using Safety = CommandTest;

/// So many ticks that a test would time out if the command began on them.
constexpr const char* kForever = "1000000000000";

template <class Value>
std::vector<Value> readNpy(const std::string& bytes, const std::string& type,
                           const std::string& shape) {
    EXPECT_EQ(bytes.substr(0, 8), std::string("\x93NUMPY\1\0", 8));
    const std::size_t start = 10 + static_cast<std::uint8_t>(bytes.at(8)) + 256 * bytes.at(9);
    EXPECT_EQ(start % 64, 0U);
    EXPECT_EQ(bytes.at(start - 1), '\n');
    EXPECT_EQ(
        bytes.find("{'descr': '" + type + "', 'fortran_order': False, 'shape': " + shape + ", }"),
        10U);
    std::vector<Value> values((bytes.size() - start) / sizeof(Value));
    std::memcpy(values.data(), &bytes.at(start), values.size() * sizeof(Value));
    return values;
}

TEST_F(Dumps, HoldTheWorldsCellsAndTemperatures) {
    succeed({"run", "--dump", "material=m.npy", "drop.toml", "--dump", "temperature=t.npy",
             "--ticks", "0"});
    const Result<World> world = loadWorld(path("drop.toml"));
    ASSERT_TRUE(world);
    std::vector<MaterialId> cells(1200);
    ASSERT_TRUE(world->readMaterials({0, 0, 40, 30}, cells));
    EXPECT_EQ(readNpy<MaterialId>(read("m.npy"), "<u2", "(30, 40)"), cells);
    EXPECT_EQ(readNpy<float>(read("t.npy"), "<f4", "(30, 40)"), std::vector<float>(1200, 20));
}

TEST_F(Dumps, OfALargeRegionKeepTheirRowsInPlace) {
    succeed({"run", "drop.toml", "--ticks", "0", "--region", "-5,-1040,1100,1100", "--dump",
             "material=m.npy"});
    const auto cells = readNpy<MaterialId>(read("m.npy"), "<u2", "(1100, 1100)");
    ASSERT_EQ(cells.size(), 1210000U);
    EXPECT_EQ(std::ranges::count(cells, kEmpty), 1210000 - 64);
    const auto firstGrain = std::ranges::find_if(cells, [](MaterialId id) { return id != kEmpty; });
    EXPECT_EQ(firstGrain - cells.begin(), 1042 * 1100 + 15);
}

TEST_F(Pictures, APngShowsOpaqueCellsExactly) {
    succeed({"run", "drop.toml", "--ticks", "0", "--png", "a.png", "--scale", "3", "--region",
             "10,2,6,4"});
    const Result<World> world = loadWorld(path("drop.toml"));
    ASSERT_TRUE(world);
    Image sand(6, 4);
    ASSERT_TRUE(world->render({10, 2, 6, 4}, sand.pixels));
    const Image shown = decodePng(read("a.png"));
    EXPECT_EQ(shown.width, 18);
    EXPECT_EQ(shown.pixels, enlarge(sand, 3).pixels);
}

TEST_F(Pictures, AGifRunsFromTheFirstTickToTheLastAtTrueSpeed) {
    succeed({"run", "drop.toml", "--ticks", "0", "--png", "first.png", "--scale", "2"});
    succeed({"run", "drop.toml", "--ticks", "100", "--png", "last.png", "--scale", "2", "--gif",
             "a.gif"});
    const Gif gif = decodeGif(read("a.gif"));
    EXPECT_TRUE(gif.loops);
    ASSERT_EQ(gif.frames.size(), 35U);
    EXPECT_EQ(gif.frames.front().delay, 5);
    EXPECT_EQ(gif.frames.back().delay, 100);
    EXPECT_EQ(gif.frames.front().screen.pixels, decodePng(read("first.png")).pixels);
    EXPECT_EQ(gif.frames.back().screen.pixels, decodePng(read("last.png")).pixels);
}

TEST_F(Pictures, EverySetsTheFramesOfAGif) {
    succeed({"run", "drop.toml", "--ticks", "60", "--every", "30", "--gif", "a.gif"});
    const Gif gif = decodeGif(read("a.gif"));
    ASSERT_EQ(gif.frames.size(), 3U);
    EXPECT_EQ(gif.frames[1].delay, 50);
    succeed({"run", "drop.toml", "--ticks", "0", "--gif", "a.gif"});
    EXPECT_EQ(decodeGif(read("a.gif")).frames.size(), 1U);
}

TEST_F(Pictures, TheHeatViewShowsTemperatureAndALegend) {
    write("hot.toml", read("drop.toml") + "[[place]]\nmaterial = 'lava'\nrect = [30, 28, 1, 1]");
    succeed(
        {"run", "hot.toml", "--ticks", "0", "--view", "heat", "--scale", "5", "--png", "a.png"});
    const Image image = decodePng(read("a.png"));
    ASSERT_EQ(image.width, 200);
    ASSERT_EQ(image.height, 150);
    EXPECT_GT(image.at(152, 142).r, image.at(152, 147).r + 100) << "lava against stone";
    EXPECT_EQ(image.at(52, 28), image.at(152, 147)) << "sand and stone, equally warm";
    EXPECT_NE(image.at(10, 13), image.at(190, 13)) << "the legend's bar against the sky";
}

/// A crate that hangs still, by a rope from (20.5, 0), five cells above a floor.
constexpr const char* kHangingCrate = R"(
    world.size = [40, 30]
    place = { material = "stone", rect = [0, 25, 40, 5] }
    body = { name = "crate", material = "wood", rect = [16, 12, 9, 8] }
    joint = { kind = "rope", bodies = "crate", at = [20.5, 0] })";

TEST_F(Pictures, ARopeShowsBehindCells) {
    write("a.toml", kHangingCrate);
    succeed({"run", "a.toml", "--ticks", "0", "--png", "a.png"});
    const Image image = decodePng(read("a.png"));
    EXPECT_GT(image.at(20, 5).r, image.at(19, 5).r + 100);
    EXPECT_EQ(image.at(21, 5), image.at(19, 5));

    const Result<World> world = loadWorld(path("a.toml"));
    Image cells(40, 30);
    ASSERT_TRUE(world && world->render({0, 0, 40, 30}, cells.pixels));
    EXPECT_EQ(image.at(20, 13), cells.at(20, 13));
}

TEST_F(Pictures, TheMeshViewDrawsThinLinesAndALegend) {
    write("a.toml", kHangingCrate);
    succeed({"run", "a.toml", "--until-rest", "--view", "mesh", "--scale", "5", "--region",
             "-2,-4,44,34", "--png", "a.png", "--gif", "a.gif", "--every", "600"});
    const Image asleep = decodePng(read("a.png"));
    const Image awake = decodeGif(read("a.gif")).frames.at(0).screen;
    const Color floor = asleep.at(100, 145);
    EXPECT_GT(floor.g, floor.r + 100) << "terrain is green";
    EXPECT_LT(std::max(asleep.at(100, 144).g, asleep.at(100, 146).g), 80) << "and one pixel thin";
    EXPECT_GT(asleep.at(112, 50).r, asleep.at(112, 50).g + 100) << "a joint is pink";
    EXPECT_GT(awake.at(90, 100).r, awake.at(90, 100).b + 100) << "an awake outline is yellow";
    EXPECT_GT(asleep.at(90, 100).b, asleep.at(90, 100).r + 100) << "a sleeping one is blue";
    EXPECT_GT(std::count(&asleep.at(0, 0), &asleep.at(0, 13), floor), 0) << "the legend's swatch";
}

TEST_F(Limits, AreCheckedBeforeSimulating) {
    write("huge.toml", "[world]\nsize = [32768, 32768]");
    const auto before = snapshot();
    for (const char* flag : {"--png=a", "--gif=a", "--dump=material=a"}) {
        expectRefusal(scree({"run", "huge.toml", "--ticks", kForever, flag}), 1, "--region");
    }
    expectRefusal(scree({"run", "--ticks", kForever, "--region", "0,0,1100,1", "--scale", "64",
                         "--gif", "a"}),
                  1, "--scale");
    EXPECT_EQ(snapshot(), before);
    succeed({"run", "huge.toml", "--json"});
    succeed({"run", "huge.toml", "--png", "a.png", "--region", "30000,30000,64,64"});
}

TEST_F(Limits, AnEndlessWorldNeedsARegion) {
    const Result<World> endless = World::create({}, builtinMaterials());
    ASSERT_TRUE(endless && saveWorld(*endless, path("endless.scree")));
    expectRefusal(scree({"run", "endless.scree", "--png", "a.png"}), 1, "--region");
    succeed({"run", "endless.scree", "--png", "a.png", "--region", "-8,-8,16,9"});
    EXPECT_EQ(decodePng(read("a.png")).height, 9);
}

TEST_F(Safety, ABadPathIsFoundBeforeSimulating) {
    write("old.png", "precious");
    fs::create_directory(path("folder"));
    const auto before = snapshot();
    for (const char* bad : {"nowhere/a.scree", "folder", "old.png/a.scree"}) {
        expectRefusal(
            scree({"run", "drop.toml", "--ticks", kForever, "--png", "old.png", "--save", bad}), 1,
            bad);
    }
    EXPECT_EQ(snapshot(), before);
}

TEST_F(Safety, OneFailedWriteLeavesEveryFileAsItWas) {
    write("old.png", "precious");
    write("old.npy", "also precious");
    const auto before = snapshot();
    // The PNG fits under this limit on a file's size, and the dump does not.
    expectRefusal(scree({"run", "drop.toml", "--png", "old.png", "--dump", "temperature=old.npy"},
                        "ulimit -f 4"),
                  1, "old.npy: cannot write");
    expectRefusal(
        scree({"run", "--ticks", kForever, "--png", "old.png", "--gif", "new.gif"}, "ulimit -f 4"),
        1, "new.gif: cannot write");
    expectRefusal(scree({"run", "drop.toml", "--png", "old.png", "--json"}, "exec >/dev/full"), 1,
                  "standard output");
    EXPECT_EQ(snapshot(), before);
}

/// How many files of a folder a process has open. A draft may have no name in the folder itself.
int countOpenFiles(pid_t process, const fs::path& folder) {
    int count = 0;
    for (const auto& entry : fs::directory_iterator("/proc/" + std::to_string(process) + "/fd")) {
        std::error_code closed;
        const fs::path file = fs::read_symlink(entry, closed);
        if (fs::equivalent(file.parent_path(), folder, closed)) ++count;
    }
    return count;
}

TEST_F(Safety, ASignalLeavesEveryFileAsItWas) {
    write("old.gif", "precious");
    const auto before = snapshot();
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        const pid_t process = start(
            {"run", "drop.toml", "--ticks", kForever, "--gif", "old.gif", "--save", "new.scree"});
        for (int waits = 0; countOpenFiles(process, path("")) < 2 && waits < 6000; ++waits) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        EXPECT_EQ(countOpenFiles(process, path("")), 2) << "both outputs are staged";
        kill(process, signal);
        EXPECT_EQ(wait(process).signal, signal);
        EXPECT_EQ(snapshot(), before);
    }
}

TEST_F(Safety, LinksAndPermissionsSurvive) {
    constexpr fs::perms kPrivate = fs::perms::owner_read | fs::perms::owner_write;
    write("real.png", "old");
    fs::permissions(path("real.png"), kPrivate);
    fs::create_symlink("real.png", path("link.png"));
    fs::create_symlink("future.gif", path("dangling.gif"));
    succeed({"run", "drop.toml", "--ticks", "0", "--png", "link.png", "--gif", "dangling.gif"});

    EXPECT_TRUE(fs::is_symlink(path("link.png")) && fs::is_symlink(path("dangling.gif")));
    EXPECT_EQ(decodePng(read("real.png")).width, 40);
    EXPECT_EQ(decodeGif(read("future.gif")).frames.size(), 1U);
    EXPECT_EQ(fs::status(path("real.png")).permissions(), kPrivate);
    expectRefusal(scree({"run", "--png", "link.png", "--gif", "real.png"}), 2,
                  "more than one output");
}

TEST_F(Safety, APipeIsWrittenToAndNotReplaced) {
    ASSERT_EQ(mkfifo(path("pipe").c_str(), 0600), 0);
    const int reader = open(path("pipe").c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    succeed({"run", "drop.toml", "--png", "pipe"});
    std::string bytes(65536, '\0');
    const ssize_t size = ::read(reader, bytes.data(), bytes.size());
    close(reader);

    ASSERT_GT(size, 0);
    EXPECT_EQ(decodePng(bytes.substr(0, size)).width, 40);
    EXPECT_TRUE(fs::is_fifo(path("pipe")));
}

}  // namespace
}  // namespace scree::cli
