// Stores among the links, rights, locks and forks that only POSIX has.
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <climits>
#include <csignal>

#include "streaming/crashes.hpp"

namespace scree::test {
namespace {

class OnPosix : public Crashes {
protected:
    static std::filesystem::path makeDeepFolder(std::size_t bytes) {
        std::filesystem::path folder;
        while (folder.string().size() < bytes) folder /= std::string(199, 'd');
        std::filesystem::create_directories(folder);
        return folder;
    }
};

TEST_F(OnPosix, PathsMayBeAsLongAsTheSystemAllows) {
    const std::filesystem::path folder = makeDeepFolder(3500);
    const std::filesystem::path file = folder / std::string(NAME_MAX - 8, 'w');
    {
        Walk walk = openGame(file);
        playAndCommit(walk);
        EXPECT_TRUE(backUpStore(file, folder / "backup"));
    }
    EXPECT_EQ(hashOf(file), hashAfter(1));
    EXPECT_EQ(hashOf(folder / "backup"), hashAfter(1));
    EXPECT_THAT(errorOf(Stream::open(std::string(PATH_MAX, 'd') + "/w", gameDef())),
                testing::EndsWith(": cannot write: file name too long"));
}

TEST_F(OnPosix, TheJournalLiesBesideTheTargetOfALinkWhereverTheGameGoes) {
    std::filesystem::create_directory("saves");
    std::filesystem::create_symlink("saves/real", "link");
    Walk walk = openGame("link");
    std::filesystem::current_path("saves");
    playAndCommit(walk);
    EXPECT_THAT(filesHere(), testing::ElementsAre("real", "real-journal"));
}

TEST_F(OnPosix, AReadOnlyStoreThatNeedsMendingGivesTheCauseAndTheFix) {
    crashHalfWay();
    const auto withoutRights = [&] {
        chmod(".", 0755);
        chmod(kStore, 0444);
        constexpr uid_t kNobody = 65534;
        ASSERT_TRUE(geteuid() != 0 || setuid(kNobody) == 0);
        EXPECT_EQ(errorOf(inspectStore(kStore)),
                  "w.screedb: a crash has left it half written, which cannot be undone while it or "
                  "'w.screedb-journal' is read-only; make both writable, or copy both to a folder "
                  "of your own, and open it once");
    };
    EXPECT_FALSE(killedAt(0, withoutRights));
    chmod(kStore, 0644);
    EXPECT_EQ(valueOf(inspectStore(kStore)).tick, 2);
}

TEST_F(OnPosix, ABackupIsAsPrivateAsItsStoreAndIsNotMadeThroughALinkToIt) {
    openGame();
    ASSERT_EQ(chmod(kStore, 0600), 0);
    ASSERT_TRUE(backUpStore(kStore, "backup"));
    EXPECT_EQ(std::filesystem::status("backup").permissions(), std::filesystem::perms{0600});
    std::filesystem::create_symlink(kStore, "link");
    EXPECT_EQ(errorOf(backUpStore(kStore, "link")),
              "link: it is the store itself, so give the backup another name");
}

TEST_F(OnPosix, ALockOnTheWholeStoreIsNotWaitedFor) {
    openGame();
    // Scree 0.1 locks the whole file, and does not wait for a backup.
    const int descriptor = open(kStore, O_RDWR);
    struct flock whole {};
    whole.l_type = F_WRLCK;
    ASSERT_EQ(fcntl(descriptor, F_OFD_SETLK, &whole), 0);
    EXPECT_EQ(errorOf(backUpStore(kStore, "b")),
              "w.screedb: is in use by another program or stream");
    close(descriptor);
}

TEST_F(OnPosix, AStoreTakesNoStandardStreamsNumberAndIsNotKeptByAForkedChild) {
    openGame();
    const int input = dup(STDIN_FILENO);
    close(STDIN_FILENO);
    std::optional<Walk> walk = openGame();
    const bool harmed = ::write(STDIN_FILENO, "log", 3) == 3;
    dup2(input, STDIN_FILENO);
    close(input);
    EXPECT_FALSE(harmed);

    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) _exit(pause());
    walk.reset();
    EXPECT_NO_THROW(hashOf(kStore));
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
}

}  // namespace
}  // namespace scree::test
