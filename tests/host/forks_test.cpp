// A child of fork() and what it inherits.
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <thread>

#include <scree/scree.h>
#include <scree/occlusion.hpp>
#include <scree/streaming.hpp>

#include "io/support.hpp"

namespace scree {
namespace {

class Forks : public InScratchFolder {
protected:
    void SetUp() override {
        InScratchFolder::SetUp();
#ifdef __SANITIZE_ADDRESS__
        // Each of these forks while other threads run, and may be allocating.
        GTEST_SKIP() << "this sanitizer's own allocator keeps its locks through a fork";
#endif
    }

    /// Expects a child to end without a failure. An alarm ends one that hangs.
    static void inChild(const std::function<void()>& work) {
        std::fflush(nullptr);
        const pid_t child = fork();
        if (child == 0) {
            alarm(100);
            EXPECT_NO_THROW(work());
            std::fflush(nullptr);
            _exit(HasFailure() ? 1 : 0);
        }
        int outcome = 0;
        ASSERT_EQ(waitpid(child, &outcome, 0), child);
        EXPECT_EQ(outcome, 0);
    }

    static std::uint64_t hashAfter(World& world, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) world.step();
        return world.hash();
    }

    static Stream openCaves(const char* file) {
        Stream stream = *Stream::open(file, {.generator = caveGenerator()});
        stream.setAreas(std::vector{Rect{0, 0, 64, 64}}).check();
        return stream;
    }
};

TEST_F(Forks, AChildStepsAndDestroysAWorldAndMakesAnother) {
    World twin = *loadBuiltinScene("showcase", {{.threads = 1}});
    const std::uint64_t expected = hashAfter(twin, 10);
    std::optional<World> world = *loadBuiltinScene("showcase", {{.threads = 4}});
    hashAfter(*world, 5);
    inChild([&] {
        EXPECT_EQ(hashAfter(*world, 5), expected);
        world.reset();
        world = *loadBuiltinScene("showcase", {{.threads = 4}});
        EXPECT_EQ(hashAfter(*world, 10), expected);
        world.reset();
    });
    EXPECT_EQ(hashAfter(*world, 5), expected);
}

TEST_F(Forks, AChildDestroysAWorldWhoseThreadsStoodBy) {
    std::optional<World> world = *loadBuiltinScene("showcase", {{.threads = 4}});
    for (int tick = 0; tick < 40 && !HasFailure(); ++tick) {
        world->step();
        inChild([&] { world.reset(); });
    }
}

TEST_F(Forks, AChildStepsAndDestroysAScene) {
    const auto make = [](int threads) {
        occlusion::Scene scene = *occlusion::Scene::create(1, {.threads = threads});
        *scene.addEmitter({.size = {5, 5}, .count = 100000, .speed = 3});
        scene.step(0.1).check();
        return scene;
    };
    occlusion::Scene twin = make(1);
    twin.step(0.1).check();
    std::optional<occlusion::Scene> scene = make(4);
    inChild([&] {
        scene->step(0.1).check();
        EXPECT_EQ(scene->hash(), twin.hash());
        scene.reset();
    });
}

TEST_F(Forks, AChildCanSaveAStreamsWorldButNotTouchItsStore) {
    std::optional<Stream> stream = openCaves("w.screedb");
    *stream->world().dig({Disc{30, 30, 20}});
    stream->startCommit();
    inChild([&] {
        const auto refusal = testing::HasSubstr("a child of fork() must open its own");
        EXPECT_THAT(errorOf(stream->step()), refusal);
        EXPECT_THAT(errorOf(stream->setAreas({})), refusal);
        EXPECT_THAT(errorOf(stream->commit()), refusal);
        stream->startCommit();
        EXPECT_THAT(stream->status().writeError.value().message, refusal);
        EXPECT_TRUE(saveWorld(stream->world(), "island.scree"));
        *stream = openCaves("childs.screedb");
        EXPECT_TRUE(stream->commit());
        stream.reset();
    });
    EXPECT_EQ(loadWorld("island.scree")->hash(), stream->world().hash());
    EXPECT_TRUE(std::filesystem::exists("w.screedb-journal"));
    EXPECT_THAT(errorOf(inspectStore("w.screedb")), testing::HasSubstr("in use"));
    EXPECT_TRUE(stream->step());
    EXPECT_TRUE(stream->commit());
    stream.reset();
    EXPECT_EQ(inspectStore("w.screedb")->tick, 1);
}

TEST_F(Forks, AChildFindsNoLockThatAnotherThreadHeld) {
    scree_materials materials = nullptr;
    ASSERT_EQ(scree_materials_create(false, &materials), SCREE_OK);
    World boats = *loadBuiltinScene("boats", {{.threads = 1}});
    openCaves("w.screedb");
    const auto repeat = [](std::function<void()> work) {
        return std::jthread([work = std::move(work)](const std::stop_token& stop) {
            while (!stop.stop_requested()) work();
        });
    };
    World busy = *decodeSave(encodeSave(boats), {{.threads = 1}});
    const Snapshot start = busy.snapshot();
    const std::jthread solving = repeat([&] {
        busy.restore(start).check();
        hashAfter(busy, 5);
    });
    const std::jthread storing = repeat([] { backUpStore("w.screedb", "backup").check(); });
    const std::jthread handling = repeat([] {
        scree_materials made = nullptr;
        scree_materials_create(false, &made);
        scree_materials_destroy(made);
    });
    for (int child = 0; child < 30 && !HasFailure(); ++child) {
        inChild([&] {
            EXPECT_EQ(scree_materials_destroy(materials), SCREE_OK);
            boats.step();
            EXPECT_TRUE(inspectStore("w.screedb"));
        });
    }
    scree_materials_destroy(materials);
}

}  // namespace
}  // namespace scree
