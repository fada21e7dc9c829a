// backUpStore(), beside a game that goes on.
#include <thread>

#include "streaming/crashes.hpp"

namespace scree::test {
namespace {

using Backups = Crashes;

TEST_F(Backups, HoldTheLastCommitOfAnOpenStore) {
    Walk walk = openGame();
    playAndCommit(walk, 2);
    play(walk);
    ASSERT_TRUE(backUpStore(kStore, "backup"));
    EXPECT_EQ(hashOf("backup"), hashAfter(2));
    ASSERT_TRUE(walk.stream.commit());
    ASSERT_TRUE(backUpStore(kStore, "backup"));
    EXPECT_EQ(hashOf("backup"), hashAfter(3));
    EXPECT_THAT(errorOf(Stream::open(kStore, gameDef())), testing::HasSubstr("in use"));
}

TEST_F(Backups, AreWholeCommitsWhileAnotherProcessWrites) {
    constexpr int kRounds = 150;
    std::set<std::uint64_t> hashes;
    {
        Records records;
        Walk twin(Stream::open(std::make_unique<MemoryStore>(records), gameDef()));
        for (int round = 0; round <= kRounds; ++round, play(twin))
            hashes.insert(twin.world().hash());
    }
    openGame();
    Child game(kRounds, [&](int rounds) {
        // It pauses at each write, so that most backups begin within a commit.
        disk.watch = [](std::intptr_t, std::int64_t) {
            std::this_thread::sleep_for(std::chrono::microseconds(1));
        };
        Walk walk = openGame();
        playAndCommit(walk, rounds);
    });
    while (game.runs()) {
        ASSERT_EQ(errorOf(backUpStore(kStore, "backup")), "(no error)");
        ASSERT_TRUE(hashes.contains(hashOf("backup")));
    }
    EXPECT_FALSE(game.wasKilled());
}

TEST_F(Backups, AKillOrAFailureAtEveryWriteLeavesTheOlderBackupAndNothingElse) {
    Walk walk = openGame();
    ASSERT_TRUE(backUpStore(kStore, "backup"));
    const std::string older = bytesOf("backup");
    playAndCommit(walk, 3);
    const std::set<std::string> files = filesHere();
    int write = 1;
    const auto backUp = [&] {
        arm();
        backUpStore(kStore, "backup").check();
    };
    for (; killedAt(write, backUp); ++write) {
        disk.failure = ENOSPC;
        arm();
        EXPECT_EQ(errorOf(backUpStore(kStore, "backup")),
                  "backup: cannot write: no space left on device");
        disk.failure = 0;
        disk.failsFrom.reset();
        ASSERT_TRUE(bytesOf("backup") == older) << write;
        ASSERT_EQ(filesHere(), files) << write;
    }
    EXPECT_GT(write, 5);
    EXPECT_EQ(hashOf("backup"), hashAfter(3));
}

TEST_F(Backups, AndSavesAreBothReplacedWholeOrNotAtAll) {
    Walk walk = openGame();
    write("save", "older");
    const std::set<std::string> files = filesHere();
    EXPECT_TRUE(killedAt(1, [&] {
        arm();
        saveWorld(walk.world(), "save").check();
    }));
    disk.failure = ENOSPC;
    disk.failsFrom = disk.writes + 1;
    EXPECT_EQ(errorOf(saveWorld(walk.world(), "save")),
              "save: cannot write: no space left on device");
    EXPECT_EQ(bytesOf("save"), "older");
    EXPECT_EQ(filesHere(), files);
    disk.failsFrom.reset();
    ASSERT_TRUE(saveWorld(walk.world(), "save"));
    EXPECT_TRUE(loadWorld("save"));
}

TEST_F(Backups, MendACrashedStoreFirstAndCanRestoreOne) {
    crashHalfWay();
    const std::string store = bytesOf(kStore);
    const std::string journal = bytesOf(kItsJournal);
    ASSERT_TRUE(backUpStore(kStore, "backup"));
    EXPECT_EQ(hashOf("backup"), hashAfter(2));
    openGame("other", 2);
    write(kStore, store);
    write(kItsJournal, journal);
    ASSERT_TRUE(backUpStore("other", kStore));
    EXPECT_EQ(hashOf(kStore), hashAfter(0, 2));
}

TEST_F(Backups, WaitForAWriterWhoseDiskHasFailedToMendItsStore) {
    Walk walk = openGame();
    play(walk);
    disk.failure = EIO;
    // The write after the ticket is the first page's, and the undoing fails too.
    disk.watch = [&](std::intptr_t /*descriptor*/, std::int64_t offset) {
        if (offset == 72) disk.failsFrom = disk.writes + 3;
    };
    EXPECT_FALSE(walk.stream.commit());
    disk.watch = nullptr;
    disk.failsFrom.reset();
    EXPECT_THAT(errorOf(backUpStore(kStore, "backup")), testing::HasSubstr("could not finish"));
    ASSERT_TRUE(walk.stream.commit());
    ASSERT_TRUE(backUpStore(kStore, "backup"));
    EXPECT_EQ(hashOf("backup"), hashAfter(1));
}

TEST_F(Backups, RefuseWhatWouldHarmAStoreOrGiveNone) {
    const Walk other = openGame("other");
    openGame();
    std::filesystem::create_hard_link(kStore, "link");
    const std::set<std::string> files = filesHere();
    EXPECT_EQ(errorOf(backUpStore(kStore, "link")),
              "link: it is the store itself, so give the backup another name");
    EXPECT_EQ(errorOf(backUpStore(kStore, "other")),
              "other: is in use by another program or stream");
    EXPECT_EQ(errorOf(backUpStore(kStore, ".")), ".: is a folder, not a file");
    EXPECT_EQ(errorOf(backUpStore("absent", "b")),
              "absent: cannot read: no such file or directory");
    EXPECT_EQ(errorOf(backUpStore(kStore, "no/b")),
              "no/b: cannot write: no such file or directory");
    EXPECT_EQ(filesHere(), files);
    EXPECT_EQ(errorOf(backUpStore(write("text", "a line"), "b")), "text: it is not a store");
}

}  // namespace
}  // namespace scree::test
