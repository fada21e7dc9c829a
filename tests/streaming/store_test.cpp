// The SQLite store: crashes, full disks and damage.
#include <fstream>

#include <sqlite3.h>

#include "streaming/child.hpp"
#include "streaming/disk.hpp"
#include "streaming/records.hpp"
#include "streaming/support.hpp"

namespace scree::test {
namespace {

using testing::HasSubstr;

constexpr const char* kFile = "w.screedb";

class Stores : public InScratchFolder {
protected:
    static Walk open(StreamDef def = stripDef()) {
        return Walk(Stream::open(kFile, std::move(def)));
    }

    /// Commits the furnished strip, looked at near its right end, and returns its counts.
    static std::vector<std::uint64_t> furnish() {
        Walk walk = open();
        std::vector<std::uint64_t> counts = walk.furnish().world().counts();
        walk.wander();
        EXPECT_TRUE(walk.stream.commit());
        return counts;
    }

    static void expectWhole(const std::vector<std::uint64_t>& counts) {
        const StoreInfo info = valueOf(inspectStore(kFile));
        for (const Error& fault : info.faults) ADD_FAILURE() << fault.message;
        EXPECT_EQ(info.counts, counts);
        EXPECT_EQ(info.characters, 6);
    }

    FaultyDisk disk;
};

std::string chunkKey(Point cell) {
    return std::to_string(RecordKey::of(RecordKey::Kind::Chunk, chunkOf(cell)).number);
}

/// Plays on and commits until the disk kills it. It notes the tick of each commit that it has
/// waited for.
[[noreturn]] void playUntilKilled() {
    Walk walk(Stream::open(kFile, stripDef()));
    for (;;) {
        walk.wander();
        if (walk.world().tick() % 5 == 2) walk.stream.startCommit();
        if (walk.world().tick() % 5 != 0) continue;
        walk.stream.commit().check();
        std::ofstream("acknowledged", std::ios::app) << walk.world().tick() << ' ';
    }
}

std::uint64_t lastAcknowledged() {
    std::ifstream ticks("acknowledged");
    std::uint64_t last = 0;
    for (std::uint64_t tick = 0; ticks >> tick;) last = tick;
    return last;
}

TEST_F(Stores, OpensAtItsLastCommitAfterEachOfAHundredKills) {
    const std::vector<std::uint64_t> counts = furnish();
    Records records;
    Walk unbroken(Stream::open(std::make_unique<MemoryStore>(records), stripDef()));
    unbroken.furnish();
    const auto play = [&](int write) {
        disk.failsFrom = disk.writes + write;
        playUntilKilled();
    };
    Rolls rolls(2026);
    for (int kill = 0; kill < 100; ++kill) {
        ASSERT_TRUE(Child(1 + static_cast<int>(rolls.below(400)), play).wasKilled());

        // A reader and a writer must each be able to undo what the crash left.
        if (kill % 2 == 0) expectWhole(counts);
        Walk reopened = open();
        ASSERT_GE(reopened.world().tick(), lastAcknowledged());
        while (unbroken.world().tick() < reopened.world().tick()) unbroken.wander();
        ASSERT_EQ(reopened.world().hash(), unbroken.world().hash()) << "kill " << kill;
        if (kill % 2 != 0) {
            ASSERT_EQ(reopened.look(kStrip).world().counts(), counts);
        }
    }
    EXPECT_GT(lastAcknowledged(), 140) << "it never got back to what it had frozen";
}

TEST_F(Stores, ACrashWhileItIsBeingMadeLeavesANewStore) {
    for (int write = 1; write <= 40; write += 3) {
        std::filesystem::remove(kFile);
        Child(write, [&](int fatal) {
            disk.failsFrom = disk.writes + fatal;
            open();
        }).wasKilled();
        EXPECT_TRUE(open().lookAt(0).run(1).stream.commit());
    }
}

TEST_F(Stores, AFailedWriteLosesNothingAndALaterCommitSucceeds) {
    const std::vector<std::uint64_t> counts = furnish();
    Rolls rolls(7);
    for (int round = 0; round < 16; ++round) {
        {
            Walk walk = open();
            const std::uint64_t committed = walk.world().tick();
            for (int tick = 0; tick < 20; ++tick) walk.wander();
            ASSERT_TRUE(walk.look(kStrip).run(1).stream.runs(kStrip));
            disk.failure = round % 2 == 0 ? ENOSPC : EIO;
            disk.failsFrom = disk.writes + 1 + rolls.below(80);
            walk.wander();
            EXPECT_THAT(errorOf(walk.stream.commit()),
                        testing::StartsWith("w.screedb: the world could not be written: "));
            EXPECT_TRUE(walk.stream.status().writeError);
            EXPECT_EQ(walk.stream.status().committedTick, committed);
            EXPECT_FALSE(walk.run(3).stream.commit());
            disk.failsFrom.reset();
            if (round % 4 < 3) {
                ASSERT_EQ(walk.look(kStrip).world().counts(), counts);
                ASSERT_TRUE(walk.stream.commit());
                EXPECT_FALSE(walk.stream.status().writeError);
                EXPECT_EQ(walk.stream.status().unwrittenBytes, 0);
            }
        }
        expectWhole(counts);
    }
}

TEST_F(Stores, WhatFreezesBetweenCommitsLeavesMemoryButIsNotCommitted) {
    StreamDef def{.materials = builtins()};
    Stencil noise{{0, 0, 64, 64}, std::vector<MaterialId>(4096, 1)};
    Rolls rolls(1);
    for (int cell = 0; cell < 4096; ++cell)
        noise.art.push_back(opaque(std::bit_cast<Color>(static_cast<std::uint32_t>(rolls.next()))));
    def.background = false;
    {
        Walk walk = open(def);
        for (noise.rect.x = 0; noise.rect.x < 200 * 64; noise.rect.x += 64)
            ASSERT_TRUE(walk.lookAt(noise.rect.x).run(1).world().place({noise}));
        EXPECT_LT(walk.stream.status().unwrittenBytes, 1 << 20);
        EXPECT_EQ(walk.lookAt(0).world().materialAt({5, 5}), 1);
    }
    EXPECT_GT(std::filesystem::file_size(kFile), 2'000'000);
    EXPECT_EQ(valueOf(inspectStore(kFile)).chunks, 0);
    EXPECT_EQ(open(def).lookAt(0).world().materialAt({5, 5}), kEmpty);
}

TEST_F(Stores, ACommitWritesOnlyWhatChanged) {
    Walk walk = open({.materials = builtins(), .generator = caveGenerator()});
    ASSERT_TRUE(walk.look({0, 0, 1000, 500}).world().dig({Rect{0, 0, 1000, 500}}));
    const auto bytesOfCommit = [&] {
        const std::int64_t before = disk.bytesWritten;
        EXPECT_TRUE(walk.stream.commit());
        return disk.bytesWritten - before;
    };
    const std::int64_t first = bytesOfCommit();
    EXPECT_EQ(bytesOfCommit(), 0);
    walk.place("wall", {500, 200, 2, 2});
    EXPECT_LT(bytesOfCommit(), first / 2);
}

TEST_F(Stores, ADamagedOrLostChunkIsReportedAndStaysFrozen) {
    furnish();
    // One that is frozen, one that was running, and one that has gone.
    for (const Point cell : {Point{0, 64}, Point{1024, 64}})
        tamper(kFile,
               "UPDATE records SET bytes = substr(bytes, 1, 30) WHERE key = " + chunkKey(cell));
    tamper(kFile, "DELETE FROM records WHERE key = " + chunkKey({-640, 64}));
    EXPECT_EQ(valueOf(inspectStore(kFile)).faults.size(), 3);
    for (int opening = 0; opening < 2; ++opening) {
        Walk walk = open();
        const auto errorAt = [&](int x) {
            return errorOf(walk.stream.setAreas(std::vector{Rect{x, 40, 1, 1}}));
        };
        EXPECT_THAT(errorAt(1024), HasSubstr("[1024, 64] to [1087, 127] is damaged"));
        EXPECT_EQ(errorAt(0),
                  "w.screedb: the chunk at cells [0, 64] to [63, 127] is damaged: its checksum "
                  "does not match");
        EXPECT_THAT(errorOf(walk.stream.step()), HasSubstr("[0, 64]"));
        EXPECT_FALSE(walk.stream.runs({0, 64, 1, 1}));
        EXPECT_TRUE(walk.stream.runs({64, 64, 1, 1}));
        EXPECT_THAT(errorAt(-640),
                    HasSubstr("[-640, 64] to [-577, 127] cannot be read: its record is lost"));
        EXPECT_TRUE(walk.stream.commit());
    }
}

TEST_F(Stores, NoFlippedBitGoesUnnoticedOrCrashes) {
    const std::vector<std::uint64_t> counts = furnish();
    std::ifstream in(kFile, std::ios::binary);
    const std::string sound(std::istreambuf_iterator<char>(in), {});
    Rolls rolls(3);
    int noticed = 0;
    for (int flip = 0; flip < 40; ++flip) {
        std::string bytes = sound;
        bytes[rolls.below(static_cast<std::uint32_t>(bytes.size()))] ^=
            static_cast<char>(1 << rolls.below(7));
        Result<Stream> stream = Stream::open(write(kFile, bytes), stripDef());
        if (stream && stream->setAreas({&kStrip, 1})) {
            EXPECT_EQ(stream->world().counts(), counts);
        } else {
            ++noticed;
        }
    }
    EXPECT_GT(noticed, 5);
}

TEST_F(Stores, RefusesASecondWriterANewerFormatAndOtherFiles) {
    const auto error = [](const std::filesystem::path& file, const StreamDef& def = stripDef()) {
        return errorOf(Stream::open(file, def));
    };
    {
        const Walk first = open();
        EXPECT_EQ(error(kFile), "w.screedb: is in use by another program or stream");
        EXPECT_THAT(errorOf(loadWorld(kFile)), HasSubstr("it is a store"));
        sqlite3* outsider = nullptr;
        ASSERT_EQ(sqlite3_open(kFile, &outsider), SQLITE_OK);
        EXPECT_EQ(sqlite3_exec(outsider, "BEGIN EXCLUSIVE", nullptr, nullptr, nullptr),
                  SQLITE_BUSY);
        sqlite3_close(outsider);
    }
    EXPECT_THAT(error(kFile, {.generator = caveGenerator()}),
                HasSubstr("generator '', not 'cave'"));
    tamper(kFile, "PRAGMA user_version = 2");
    EXPECT_THAT(error(kFile), HasSubstr("has format 2"));
    tamper("other.db", "CREATE TABLE scores(points)");
    EXPECT_THAT(error("other.db"), HasSubstr("not a store of Scree's"));
    EXPECT_EQ(error(write("notes.txt", "a line of text")), "notes.txt: it is not a store");
    EXPECT_THAT(error("no/such/folder.screedb"), HasSubstr("no such file"));
    EXPECT_FALSE(Stream::open("absent.screedb", {.readOnly = true}));
    EXPECT_FALSE(std::filesystem::exists("absent.screedb"));
}

TEST_F(Stores, ACommitFailsWhileTheFileIsNotWhereItWas) {
    Walk walk = open();
    walk.lookAt(0).place("wall", {0, 0, 4, 4});
    EXPECT_THAT(errorOf(saveWorld(walk.world(), kFile)), HasSubstr("is in use"));
    std::filesystem::rename(kFile, "aside");
    std::filesystem::copy_file("aside", kFile);
    EXPECT_THAT(errorOf(walk.stream.commit()), HasSubstr("moved, replaced or deleted"));
    std::filesystem::rename("aside", kFile);
    EXPECT_TRUE(walk.stream.commit());
}

TEST_F(Stores, OpensWithAWriteAheadLogOrWithDamageToWhatWasNeverCommitted) {
    const std::vector<std::uint64_t> counts = furnish();
    tamper(kFile, "PRAGMA journal_mode = WAL");
    expectWhole(counts);
    // Pages are of 4,096 bytes, and the third table's is the fourth.
    std::fstream(kFile, std::ios::in | std::ios::out | std::ios::binary).seekp(3 * 4096).put(0);
    EXPECT_THAT(valueOf(inspectStore(kFile)).faults, testing::SizeIs(1));
    Walk walk = open();
    EXPECT_EQ(walk.look(kStrip).world().counts(), counts);
    EXPECT_TRUE(walk.run(2).stream.commit());
}

TEST_F(Stores, AReaderCanPlayButChangesNothing) {
    const std::vector<std::uint64_t> counts = furnish();
    Walk walk = open({.readOnly = true});
    for (int tick = 0; tick < 80; ++tick) walk.wander();
    EXPECT_EQ(walk.look(kStrip).world().counts(), counts);
    EXPECT_THAT(errorOf(walk.stream.commit()), HasSubstr("reading only"));
    EXPECT_EQ(valueOf(inspectStore(kFile)).tick, 1);
}

TEST_F(Stores, OpensFormat1) {
    std::filesystem::copy_file(FIXTURES "/format-1.screedb", kFile);
    const StoreInfo info = valueOf(inspectStore(kFile));
    EXPECT_THAT(info.faults, testing::IsEmpty());
    EXPECT_EQ(info.tick, 10);
    Walk walk = open({});
    EXPECT_EQ(walk.stream.gameData().size(), 9);
    World& world = walk.look({-200, -50, 2400, 150}).world();
    EXPECT_EQ(world.counts(), info.counts);
    EXPECT_EQ(walk.count("sand"), 3 * 600);
    EXPECT_EQ(walk.count("wood"), 3 * 320);
    EXPECT_EQ(world.bodies().at(4).name, "plank");
    EXPECT_EQ(world.joints().size(), 3);
    EXPECT_EQ(world.characters().size(), 3);
    EXPECT_EQ(world.flows().size(), 3);
    EXPECT_EQ(world.particleCount(), 3);
    EXPECT_GT(world.temperatureAt({2035, 60}), 300);
    Color art;
    ASSERT_TRUE(world.render({2044, 60, 1, 1}, {&art, 1}));
    EXPECT_EQ(art, (Color{200, 10, 10}));
    EXPECT_EQ(walk.run(500).world().materialAt({2001, -39}), walk.id("wall"));
}

TEST_F(Stores, KeepsTheGamesDataWithEachCommit) {
    const std::vector data{std::byte{1}, std::byte{2}};
    {
        Walk walk = open();
        ASSERT_TRUE(walk.lookAt(500).stream.setGameData(data));
        walk.stream.startCommit();
        ASSERT_TRUE(walk.lookAt(0).stream.setGameData({}));
    }
    const Walk walk = open();
    EXPECT_THAT(walk.stream.gameData(), testing::ElementsAreArray(data));
    EXPECT_EQ(walk.stream.areas().front().x, 484);
}

}  // namespace
}  // namespace scree::test
