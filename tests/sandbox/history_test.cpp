#include <vector>

#include <gtest/gtest.h>

#include "sandbox/play/document.hpp"
#include "sandbox/play/step_clock.hpp"
#include "sandbox/support.hpp"

namespace scree::sandbox {
namespace {

void place(Document& document, std::string_view material, Rect rect) {
    must(document.edit(material, [&](World& world) {
        return world.place({rect, idOf(world, material)});
    }));
}

void run(Document& document, int ticks) {
    for (int i = 0; i < ticks; ++i) document.step();
}

World rainyWorld() {
    World world = emptyWorld();
    must(world.addSource({{0, 0, 200, 1}, idOf(world, "sand"), 300}));
    return world;
}

TEST(SandboxHistory, UndoAndRedoAreExact) {
    Document document(rainyWorld(), kAmpleBytes);
    run(document, 20);
    const std::uint64_t before = document.world().hash();
    place(document, "water", {50, 50, 20, 20});
    run(document, 20);
    const std::uint64_t after = document.world().hash();

    EXPECT_EQ(document.history().undoLabel(), "water");
    must(document.undo());
    EXPECT_EQ(document.world().hash(), before);
    EXPECT_EQ(document.history().ticksKept(), 20U);
    run(document, 5);
    must(document.redo());
    EXPECT_EQ(document.world().hash(), after);
    must(document.undo());
    place(document, "oil", {0, 0, 4, 4});
    EXPECT_EQ(document.history().redoLabel(), "");
}

TEST(SandboxHistory, AFailedEditLeavesNothingToUndo) {
    Document document(emptyWorld(), kAmpleBytes);
    EXPECT_FALSE(document.edit("body", [](World& world) { return world.removeBody(BodyId{7}); }));
    EXPECT_EQ(document.history().undoLabel(), "");
    EXPECT_FALSE(document.modified());
}

TEST(SandboxHistory, OnlyUnsavedEditsCountAsWork) {
    const Scratch folder;
    Document document(rainyWorld(), kAmpleBytes);
    run(document, 5);
    EXPECT_FALSE(document.modified());
    place(document, "wall", {0, 50, 9, 9});
    SaveFile missing(folder / "missing/world.scree");
    EXPECT_FALSE(document.save(missing));
    EXPECT_TRUE(document.modified());
    SaveFile file(folder / "world.scree");
    must(document.save(file));
    EXPECT_FALSE(document.modified());
    must(document.undo());
    EXPECT_TRUE(document.modified());
    must(document.redo());
    EXPECT_FALSE(document.modified());
}

TEST(SandboxHistory, ComesBackToItsEditsFromARewind) {
    Document document(rainyWorld(), kAmpleBytes);
    run(document, 20);
    place(document, "wall", {0, 50, 9, 9});
    run(document, 5);
    const std::uint64_t edited = document.world().hash();
    must(document.rewind(15));
    EXPECT_TRUE(document.modified());
    must(document.returnToEdits());
    EXPECT_EQ(document.world().hash(), edited);
}

TEST(SandboxHistory, ScrubsBothWaysThroughTenSeconds) {
    Document document(rainyWorld(), kAmpleBytes);
    std::vector<std::uint64_t> hashes{document.world().hash()};
    for (int tick = 0; tick < 650; ++tick) {
        document.step();
        hashes.push_back(document.world().hash());
    }
    EXPECT_EQ(document.history().ticksKept(), 600U);
    for (const std::uint64_t back : {1, 600, 250, 0, 77}) {
        must(document.rewind(back));
        EXPECT_EQ(document.world().hash(), hashes[650 - back]) << back;
    }
    document.step();
    EXPECT_EQ(document.world().hash(), hashes[650 - 76]);
    EXPECT_EQ(document.history().ticksBack(), 0U);
}

TEST(SandboxHistory, PlayingOnFromThePastCanBeUndone) {
    Document document(rainyWorld(), kAmpleBytes);
    run(document, 10);
    place(document, "wall", {0, 50, 10, 10});
    run(document, 10);
    must(document.rewind(15));
    EXPECT_TRUE(document.modified()) << "Its edits are still there to scrub to.";
    run(document, 30);
    EXPECT_EQ(countOf(document.world(), "wall"), 0U);
    must(document.undo());
    EXPECT_EQ(countOf(document.world(), "wall"), 100U);
    EXPECT_TRUE(document.modified());
}

TEST(SandboxHistory, ThinsOutBeforeItForgetsAndKeepsToItsBudget) {
    Document ample(rainyWorld(), kAmpleBytes);
    run(ample, 200);
    const std::size_t budget = ample.history().bytes() / 5;
    ASSERT_GT(budget, 0U);

    Document tight(rainyWorld(), budget);
    for (int tick = 0; tick < 200; ++tick) {
        if (tick % 4 == 0) place(tight, "wall", {tick, 100, 2, 2});
        tight.step();
        ASSERT_LE(tight.history().bytes(), budget);
    }
    EXPECT_EQ(tight.history().ticksKept(), 200U);
    must(tight.undo());
    EXPECT_EQ(countOf(tight.world(), "wall"), 49U * 4);
}

TEST(SandboxHistory, WithNoBudgetItKeepsNothingButStillKnowsOfEdits) {
    Document document(rainyWorld(), 0);
    place(document, "wall", {0, 50, 10, 10});
    run(document, 10);
    must(document.undo());
    must(document.rewind(5));
    EXPECT_EQ(document.world().tick(), 10U);
    EXPECT_TRUE(document.modified());
}

TEST(SandboxHistory, SleepsOnlyWhenCellsAndCharactersAreStill) {
    Document document(emptyWorld(), kAmpleBytes);
    must(document.world().addCharacter({.position = {50, 30}}));
    run(document, 3);
    EXPECT_FALSE(document.asleep());
    run(document, 120);
    EXPECT_TRUE(document.asleep());
    place(document, "sand", {0, 0, 2, 2});
    EXPECT_FALSE(document.asleep());
}

struct Pace {
    int ticks = 0;
    int mostInAFrame = 0;
};

/// Ten seconds on a clock that is only pretended.
Pace paceOf(double frameSeconds, double tickSeconds, int slowdown = 1) {
    StepClock clock;
    Pace pace;
    double now = 0;
    while (now < 10) {
        int ticks = 0;
        const auto tick = [&] {
            now += tickSeconds;
            ++ticks;
        };
        clock.run(
            slowdown, [&] { return now; }, tick);
        pace = {pace.ticks + ticks, std::max(pace.mostInAFrame, ticks)};
        now += frameSeconds;
    }
    return pace;
}

TEST(SandboxClock, TicksAtSixtyHertzOnAnyDisplay) {
    for (const double rate : {24.0, 60.0, 75.0, 144.0}) {
        EXPECT_NEAR(paceOf(1 / rate, 0.001).ticks, 600, 3) << rate;
    }
    EXPECT_NEAR(paceOf(1.0 / 60, 0.001, 4).ticks, 150, 1);
}

TEST(SandboxClock, SlowsDownInsteadOfSpiralling) {
    EXPECT_EQ(paceOf(1.0 / 60, 0.05).mostInAFrame, 1);
    EXPECT_LE(paceOf(2, 0).mostInAFrame, 8);
}

}  // namespace
}  // namespace scree::sandbox
