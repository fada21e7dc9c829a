// Drives the real program under Xvfb with xdotool. The sandbox takes events strictly in order, so a
// test sends them at full speed and then waits for their outcome.
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <functional>
#include <thread>

#include <gmock/gmock.h>

#include <scree/streaming.hpp>

#include "sandbox/support.hpp"

namespace scree::sandbox {
namespace {

using testing::HasSubstr;

/// A shell command, which ends with this object or with the test's process.
class Child {
public:
    explicit Child(const std::string& command) : id_(fork()) {
        if (id_ < 0) throw std::runtime_error("cannot start " + command);
        if (id_ != 0) return;
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
        _exit(127);
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        send(SIGTERM);
        ended(0);
    }

    void send(int signal) const {
        if (!status_) kill(id_, signal);
    }
    /// Its exit status once it has ended, or -1 if a signal ended it.
    std::optional<int> ended(int waiting = WNOHANG) {
        int status = 0;
        if (!status_ && waitpid(id_, &status, waiting) == id_) {
            status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
        }
        return status_;
    }

private:
    pid_t id_;
    std::optional<int> status_;
};

class Window : public testing::Test {
protected:
    std::string here() const { return "cd '" + (folder / "").string() + "' && "; }

    /// The limit only ends a test that has already failed.
    void await(const std::string& what, const std::function<bool()>& condition) {
        const auto limit = std::chrono::steady_clock::now() + std::chrono::minutes(2);
        for (;;) {
            const bool over = (sandbox && sandbox->ended()) || (server && server->ended()) ||
                              std::chrono::steady_clock::now() > limit;
            if (condition()) return;
            if (over) throw std::runtime_error("never saw " + what + "\n" + folder.read("log"));
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
    }

    void startServer(const std::string& options = "") {
        // Xvfb picks a free display and says which, so tests can run side by side.
        server.emplace(here() +
                       "exec Xvfb -displayfd 3 -screen 0 1000x600x24 -nolisten tcp -noreset " +
                       options + " 3>display 2>log");
        await("a display", [&] { return folder.read("display").ends_with('\n'); });
        display = ":" + std::to_string(std::stoi(folder.read("display")));
    }

    void start(const std::string& arguments, const std::string& environment = "") {
        // The bus is named but absent, or SDL would start one that outlives the test.
        sandbox.emplace(
            here() + "exec env -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER XDG_RUNTIME_DIR=. " +
            "DBUS_SESSION_BUS_ADDRESS=disabled: DISPLAY=" + display + " " + environment +
            " '" SCREE_SANDBOX "' --size 1000x600 --ui-scale 1 " + arguments + " >log 2>&1");
    }

    bool xdotool(const std::string& words) const {
        return Child("DISPLAY=" + display + " exec xdotool " + words + " >/dev/null").ended(0) == 0;
    }
    void send(const std::string& words) const { ASSERT_TRUE(xdotool(words)) << words; }

    void awaitTitle(const std::string& pattern) {
        await(pattern,
              [&] { return xdotool("search --name '^" + pattern + " - Scree sandbox$'"); });
    }
    void awaitLog(const std::string& text) {
        await(text, [&] { return folder.read("log").find(text) != std::string::npos; });
    }
    void expectExit(int status) {
        await("it end", [&] { return sandbox->ended().has_value(); });
        EXPECT_EQ(sandbox->ended(), status) << folder.read("log");
    }

    Scratch folder;
    std::string display;
    std::optional<Child> server;
    std::optional<Child> sandbox;
};

TEST_F(Window, PaintsDropsABodyUndoesSavesAndQuits) {
    startServer();
    // Mesa leaks as it is unloaded. The tests that draw in software look for leaks.
    start("blank --paused", "ASAN_OPTIONS=detect_leaks=0");
    awaitTitle("blank \\(paused\\)");
    // One leap of the pointer, and then the eraser at its end.
    send("mousemove 200 300 mousedown 1 mousemove 600 300 mouseup 1 click 3");
    send(
        "key o mousemove 300 160 mousedown 1 mousemove 360 160 mousemove 360 220 "
        "mousemove 300 220 mousemove 300 165 mouseup 1");
    send("mousemove 550 180 click 1 key ctrl+z key period period period key ctrl+s");
    send("type level");
    send("key Return");
    awaitTitle("level \\(paused\\)");
    send("key ctrl+q");
    expectExit(0);

    const World world = must(loadWorld(folder / "level.scree"));
    EXPECT_EQ(world.tick(), 3U);
    ASSERT_EQ(world.bodies().size(), 1U);
    EXPECT_LT(world.bodies()[0].position.x, 240);
    EXPECT_GT(countOf(world, "wood"), 40U * 40);
    std::string columns;
    for (int x = 0; x < 480; ++x) {
        const bool sandy = !must(world.countIn(Rect{x, 125, 1, 145})).empty();
        columns += sandy ? '#' : '.';
    }
    // At 1.425 pixels a cell the stroke runs from 98 to 378, and the brush reaches 4 beyond.
    EXPECT_THAT(columns, testing::MatchesRegex("\\.{92,96}#{280,286}\\.{100,106}"));
}

TEST_F(Window, AsksBeforeItLosesWorkAndNeedsNoOpenGl) {
    startServer("-extension GLX");
    start("", "__EGL_VENDOR_LIBRARY_FILENAMES=absent.json");
    awaitTitle("showcase");
    EXPECT_THAT(folder.read("log"), HasSubstr("drawing in software"));
    send("mousemove 500 200 click 1 key ctrl+q key Escape key ctrl+n key Escape key space");
    awaitTitle("showcase\\* \\(paused\\)");
    send("key ctrl+n key ctrl+d");
    awaitTitle("blank \\(paused\\)");
    send("click 1 key ctrl+q key Return key Return");
    expectExit(0);
    EXPECT_GT(countOf(must(loadWorld(folder / "blank.scree")), "sand"), 0U);
    EXPECT_FALSE(exists(folder / "showcase.scree"));
}

TEST_F(Window, OutlivesABadEditAndKeepsWorkWhenItIsEnded) {
    folder.write("level.toml", "[world]\nsize = [100, 60]\n");
    startServer();
    start("level.toml --software");
    awaitTitle("level");
    folder.write("level.toml", "[world]\nsize = [100, -60]\n");
    awaitLog("level.toml:2");
    send("key ctrl+f");
    send("type bric");
    send("key Return mousemove 400 300 click 1");
    awaitTitle("level\\*");
    sandbox->send(SIGTERM);
    expectExit(0);
    EXPECT_GT(countOf(must(loadWorld(folder / "level-unsaved-1.scree")), "brick"), 0U);
}

TEST_F(Window, WarnsAndKeepsWorkBesideTheSceneIfTheCapturesFolderFails) {
    create_directory(folder / "levels");
    folder.write("levels/a.toml", "world.size = [100, 60]\ndrain.rect = [100, 0, 1, 1]\n");
    folder.write("out", "a file, not a folder");
    startServer();
    start("levels/a.toml --software --captures out");
    awaitLog("levels/a.toml:2: warning: this 'drain' covers no cell");
    send("mousemove 400 300 click 1");
    awaitTitle("a\\*");
    sandbox->send(SIGQUIT);
    expectExit(0);
    EXPECT_THAT(folder.read("log"), HasSubstr("/levels/a-unsaved-1.scree\n"));
    EXPECT_GT(countOf(must(loadWorld(folder / "levels/a-unsaved-1.scree")), "sand"), 0U);
}

TEST_F(Window, KeepsBothSavesIfAnotherProgramHasReplacedOne) {
    must(saveWorld(emptyWorld(), folder / "level.scree"));
    startServer();
    start("level.scree --software --paused");
    awaitTitle("level \\(paused\\)");
    folder.write("level.scree", "theirs");
    send("mousemove 400 300 click 1 key ctrl+s key Return");
    awaitTitle("level-1 \\(paused\\)");
    EXPECT_EQ(folder.read("level.scree"), "theirs");
    EXPECT_GT(countOf(must(loadWorld(folder / "level-1.scree")), "sand"), 0U);
}

TEST_F(Window, KeepsWorkWhenTheDisplayGoesAway) {
    startServer();
    start("blank --software", "ASAN_OPTIONS=detect_leaks=0");  // Xlib exits on the spot.
    awaitTitle("blank");
    send("mousemove 400 300 click 1");
    awaitTitle("blank\\*");
    server.reset();
    expectExit(1);
    EXPECT_GT(countOf(must(loadWorld(folder / "blank-unsaved-1.scree")), "sand"), 0U);
}

TEST_F(Window, OpensAModelAndFilmsIt) {
    folder.write("roof.obj", "v 0 2 0\nv 2 2 0\nv 0 2 2\nf 1 3 2\n");
    startServer();
    start("blank --software --paused");
    awaitTitle("blank \\(paused\\)");
    send("key ctrl+o");
    send("type roof.obj");
    send("key Return key F12 key F9 key period key ctrl+q");
    expectExit(0);
    EXPECT_THAT(folder.read("roof-1.png"), testing::StartsWith("\x89PNG"));
    EXPECT_THAT(folder.read("roof-1.gif"), testing::StartsWith("GIF89a"));
}

TEST_F(Window, FindsTheCaveAsItWasLeft) {
    startServer();
    const auto paintBricks = [&](const std::string& where) {
        start("cave --software --paused", "XDG_DATA_HOME=\"$PWD\"");
        awaitTitle("cave \\(paused\\)");
        send("key ctrl+f");
        send("type bric");
        send("key Return mousemove " + where + " click 1 key ctrl+q");
        expectExit(0);
        const StoreInfo info = must(inspectStore(folder / "scree/cave.screedb"));
        return info.counts.at(std::ranges::find(info.materials, "brick") - info.materials.begin());
    };
    const std::uint64_t first = paintBricks("400 300");
    EXPECT_GT(first, 0U);
    EXPECT_GE(paintBricks("460 300"), first + 40);
}

TEST_F(Window, SaysSoIfThereIsNoDisplay) {
    start("");
    expectExit(1);
    EXPECT_THAT(folder.read("log"), HasSubstr("there is no display"));
}

}  // namespace
}  // namespace scree::sandbox
