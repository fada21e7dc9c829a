// A journal mends only the file that it was written for, whatever happens to the names.
#include <regex>

#include <sqlite3.h>

#include "base/os.hpp"
#include "streaming/crashes.hpp"

namespace scree::test {
namespace {

using testing::AnyOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// Writes an existing store with the statements of Scree 0.1, through SQLite's own files.
class PlainSqliteStore final : public Store {
public:
    explicit PlainSqliteStore(const char* file) {
        sqlite3_open_v2(file, &database_, SQLITE_OPEN_READWRITE, kSqliteWithoutLocks);
        run("PRAGMA locking_mode = EXCLUSIVE");
    }
    ~PlainSqliteStore() override { sqlite3_close(database_); }

    Result<std::vector<std::byte>> read(std::uint64_t key) override {
        return run("SELECT bytes FROM records WHERE key = ?", {key});
    }
    Status write(std::span<const Record> records) override {
        run("BEGIN");
        for (const Record& record : records)
            run("INSERT OR REPLACE INTO staged VALUES (?, ?)", record);
        run("COMMIT");
        return {};
    }
    Status commit() override {
        for (const char* sql :
             {"BEGIN", "INSERT OR REPLACE INTO records SELECT key, bytes FROM staged",
              "INSERT OR IGNORE INTO known SELECT key FROM staged", "DELETE FROM staged", "COMMIT"})
            run(sql);
        return {};
    }

private:
    std::vector<std::byte> run(const char* sql, Record record = {}) {
        sqlite3_stmt* statement = nullptr;
        EXPECT_EQ(sqlite3_prepare_v2(database_, sql, -1, &statement, nullptr), SQLITE_OK);
        sqlite3_bind_int64(statement, 1, static_cast<std::int64_t>(record.key));
        sqlite3_bind_blob64(statement, 2, record.bytes.data(), record.bytes.size(), SQLITE_STATIC);
        EXPECT_THAT(sqlite3_step(statement), AnyOf(SQLITE_ROW, SQLITE_DONE));
        const auto* first = static_cast<const std::byte*>(sqlite3_column_blob(statement, 0));
        std::vector bytes(first, first + sqlite3_column_bytes(statement, 0));
        sqlite3_finalize(statement);
        return bytes;
    }

    sqlite3* database_ = nullptr;
};

class Journals : public Crashes {
protected:
    struct Backup {
        std::string bytes;
        std::uint64_t hash;
    };

    /// Of the commits before, at and after the crash in the third, and of another game.
    static std::vector<Backup> makeBackups() {
        std::vector<Backup> backups;
        for (const std::uint64_t seed : {1, 2}) {
            emptyFolder();
            Walk walk = openGame(kStore, seed);
            for (int round = 1; round <= (seed == 1 ? 4 : 2); ++round) {
                playAndCommit(walk);
                backups.push_back({bytesOf(kStore), walk.world().hash()});
            }
            backUpStore(kStore, "copy").check();
            backups.push_back({bytesOf("copy"), walk.world().hash()});
        }
        return backups;
    }

    /// Starts a new game at the store's path while the old one is open, and ends the old one.
    void expectNewGameSurvivesEveryKill(bool renames) {
        const auto expected = AnyOf(hashAfter(1, 2), hashAfter(2, 2));
        const std::uint64_t old = hashAfter(1);
        int write = 1;
        const auto newGame = [&] {
            Walk walk = openGame();
            playAndCommit(walk);
            if (renames) std::filesystem::rename(kStore, "old");
            // Under Wine and on FAT, a plain deletion keeps the name until the file closes.
            os::Folder(kStore, true).remove(kStore);
            walk.stream = *Stream::open(kStore, gameDef(2));
            playAndCommit(walk);
            arm();
            playAndCommit(walk);
        };
        for (; killedAt(write, newGame); ++write) {
            ASSERT_THAT(hashOf(kStore), expected) << write;
            if (renames) {
                ASSERT_EQ(hashOf("old"), old) << write;
            }
            emptyFolder();
        }
        EXPECT_GT(write, 40);
        EXPECT_EQ(filesHere().size(), renames ? 2 : 1);
    }

    bool plainCommitKilledAt(int write) {
        emptyFolder();
        openGame();
        return killedAt(write, [&] {
            Walk walk(Stream::open(std::make_unique<PlainSqliteStore>(kStore), gameDef()));
            playAndCommit(walk, 2);
            arm();
            playAndCommit(walk);
        });
    }

    /// Returns whether it opened. Either way the backup must be unharmed.
    static bool restores(const Backup& backup, const std::string& journal) {
        write(kItsJournal, journal);
        write(kStore, backup.bytes);
        Result<Stream> stream = Stream::open(kStore, gameDef());
        EXPECT_TRUE(bytesOf(kStore) == backup.bytes);
        if (stream) {
            EXPECT_EQ(stream->world().hash(), backup.hash);
        } else {
            EXPECT_THAT(errorOf(stream), HasSubstr("copied over the store, delete that journal"));
            EXPECT_TRUE(bytesOf(kItsJournal) == journal);
        }
        return static_cast<bool>(stream);
    }
};

TEST_F(Journals, ANewGameSurvivesEveryKillAfterTheOldStoreIsDeleted) {
    expectNewGameSurvivesEveryKill(false);
}

TEST_F(Journals, ANewGameSurvivesEveryKillAfterTheOldStoreIsRenamed) {
    expectNewGameSurvivesEveryKill(true);
}

TEST_F(Journals, AnOldStoreSurvivesANewGameAtEveryWriteOfItsCommit) {
    const auto expected = AnyOf(hashAfter(1), hashAfter(2));
    const std::uint64_t fresh = hashAfter(1, 2);
    int write = 1;
    const auto overtaken = [&] {
        Walk walk = openGame();
        playAndCommit(walk);
        std::optional<Walk> newGame;
        const std::int64_t moment = disk.writes + fatalWrite - 1;
        bool begun = false;
        disk.watch = [&](std::intptr_t /*descriptor*/, std::int64_t offset) {
            if (offset < 0 || disk.writes != moment || std::exchange(begun, true)) return;
            std::filesystem::rename(kStore, "old");
            playAndCommit(newGame.emplace(openGame(kStore, 2)));
            disk.failsFrom = disk.writes + 4;
        };
        play(walk);
        std::ignore = walk.stream.commit();
        if (begun) killThisProcess();
    };
    for (; killedAt(write, overtaken); ++write) {
        ASSERT_EQ(hashOf(kStore), fresh) << write;
        ASSERT_THAT(hashOf("old"), expected) << write;
        emptyFolder();
    }
    EXPECT_GT(write, 40);
}

TEST_F(Journals, AStoreThatIsMovedBackGetsAJournalAgain) {
    const auto expected = AnyOf(hashAfter(1), hashAfter(2));
    int write = 1;
    const auto movedBack = [&] {
        Walk walk = openGame();
        playAndCommit(walk);
        std::filesystem::rename(kStore, "old");
        openGame(kStore, 2);
        std::filesystem::rename("old", kStore);
        arm();
        playAndCommit(walk);
    };
    for (; killedAt(write, movedBack); ++write) {
        ASSERT_THAT(hashOf(kStore), expected) << write;
        ASSERT_THAT(filesHere(), ElementsAre(kStore)) << write;
        emptyFolder();
    }
    EXPECT_GT(write, 40);
}

TEST_F(Journals, ABackupOpensAsItselfOverAStoreKilledAtEveryWrite) {
    const std::vector<Backup> backups = makeBackups();
    int write = 1;
    for (; thirdCommitKilledAt(write); ++write) {
        SCOPED_TRACE(write);
        const std::string journal = bytesOf(kItsJournal);
        ASSERT_THAT(hashOf(kStore), AnyOf(backups[1].hash, backups[2].hash));
        for (const Backup& backup : backups) ASSERT_TRUE(restores(backup, journal));
        ASSERT_THAT(filesHere(), ElementsAre(kStore));
    }
    EXPECT_GT(write, 40);
}

TEST_F(Journals, ABackupThatIsCopiedOverAnOpenStoreIsLeftAlone) {
    std::string backup;
    {
        Walk walk = openGame();
        playAndCommit(walk);
        backup = bytesOf(kStore);
        playAndCommit(walk);
        write(kStore, backup);
        play(walk);
        EXPECT_THAT(errorOf(walk.stream.commit()), HasSubstr("overwritten while it was open"));
    }
    EXPECT_TRUE(bytesOf(kStore) == backup);
    EXPECT_EQ(hashOf(kStore), hashAfter(1));
}

TEST_F(Journals, OneOfTheFirstReleaseMendsItsStoreAndHarmsNoBackup) {
    const std::vector<Backup> backups = makeBackups();
    int write = 1;
    int mended = 0;
    for (; plainCommitKilledAt(write); ++write) {
        SCOPED_TRACE(write);
        const std::string journal = bytesOf(kItsJournal);
        std::filesystem::copy_file(kStore, "alone");
        const Result<StoreInfo> alone = inspectStore("alone");
        mended += !alone || !alone->faults.empty() ? 1 : 0;
        ASSERT_THAT(hashOf(kStore), AnyOf(backups[1].hash, backups[2].hash));
        for (const Backup& backup : backups) restores(backup, journal);
        ASSERT_FALSE(HasFailure());
    }
    EXPECT_GT(mended, 5);
}

TEST_F(Journals, PlainSqliteCanApplyOneToo) {
    const auto expected = AnyOf(hashAfter(2), hashAfter(3));
    for (int write = 1; thirdCommitKilledAt(write); ++write) {
        tamper(kStore, "SELECT count(*) FROM records");
        ASSERT_THAT(hashOf(kStore), expected) << write;
    }
}

TEST_F(Journals, AKillAtEveryWriteOfTheMendingLosesNothing) {
    const std::uint64_t expected = hashAfter(2);
    crashHalfWay();
    const std::string store = bytesOf(kStore);
    const std::string journal = bytesOf(kItsJournal);
    int fatal = 1;
    const auto mend = [&] {
        arm();
        openGame();
    };
    for (; killedAt(fatal, mend); ++fatal) {
        ASSERT_EQ(hashOf(kStore), expected) << fatal;
        write(kStore, store);
        write(kItsJournal, journal);
    }
    EXPECT_GT(fatal, 10);
}

TEST_F(Journals, ACrashedStoreThatIsRenamedFindsItsJournal) {
    for (const bool newGame : {false, true}) {
        emptyFolder();
        crashHalfWay();
        std::filesystem::rename(kStore, "old");
        if (newGame) openGame();
        EXPECT_EQ(hashOf("old"), hashAfter(2));
        EXPECT_EQ(filesHere().size(), newGame ? 2 : 1);
    }
}

TEST_F(Journals, AHalfWrittenCopyIsRefusedUntilItHasAJournalOfItsOwn) {
    crashHalfWay();
    std::filesystem::copy_file(kStore, "copy");
    EXPECT_THAT(errorOf(Stream::open("copy", gameDef())),
                HasSubstr("copy: it is half written, and the journal that undoes that is not"));
    std::filesystem::copy_file(kItsJournal, "copy-journal");
    EXPECT_EQ(hashOf("copy"), hashAfter(2));
    EXPECT_EQ(hashOf(kStore), hashAfter(2));
}

TEST_F(Journals, SyncsKeepTheTicketRoundThePagesThroughAPowerCut) {
    Walk walk = openGame();
    // Capitals are the store's: T for its ticket, W for a page and S for a sync.
    std::string order;
    disk.watch = [&](std::intptr_t descriptor, std::int64_t offset) {
        const std::string_view letters = isOpenAs(descriptor, kStore) ? "STW" : "sww";
        order += letters[offset < 0 ? 0 : offset == 72 ? 1 : 2];
    };
    playAndCommit(walk);
    disk.watch = nullptr;
    EXPECT_TRUE(std::regex_match(order, std::regex("(w+swsTSW+STSws){2}"))) << order;
}

}  // namespace
}  // namespace scree::test
