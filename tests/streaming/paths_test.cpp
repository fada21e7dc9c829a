// The paths that a store may have.
#include <climits>

#include "streaming/crashes.hpp"

namespace scree::test {
namespace {

class StorePaths : public Crashes {
protected:
    static std::filesystem::path makeDeepFolder(std::size_t bytes) {
        std::filesystem::path folder;
        while (folder.string().size() < bytes) folder /= std::string(199, 'd');
        std::filesystem::create_directories(folder);
        return folder;
    }
};

TEST_F(StorePaths, MayBeAsLongAsTheSystemAllows) {
    const std::filesystem::path folder = makeDeepFolder(3500);
    const std::filesystem::path file = folder / std::string(NAME_MAX - 8, 'w');
    {
        Walk walk = openGame(file);
        playAndCommit(walk);
        EXPECT_TRUE(backUpStore(file, folder / "backup"));
    }
    EXPECT_EQ(hashOf(file), hashAfter(1));
    EXPECT_EQ(hashOf(folder / "backup"), hashAfter(1));
}

TEST_F(StorePaths, AStoreThatCannotBeMadeGivesTheCauseAndLeavesNoFile) {
    const auto error = [](const std::string& file, const StreamDef& def = gameDef()) {
        return errorOf(Stream::open(file, def)).substr(file.size());
    };
    EXPECT_EQ(error(std::string(NAME_MAX - 7, 'w')),
              ": its name has 248 bytes, but may have only 247, to leave room for its journal's");
    EXPECT_EQ(error(std::string(NAME_MAX + 1, 'w')), ": cannot write: file name too long");
    EXPECT_EQ(error(std::string(PATH_MAX, 'd') + "/w"), ": cannot write: file name too long");
    EXPECT_FALSE(Stream::open(kStore, {.execution = {.threads = -1}}));
    disk.failure = ENOSPC;
    disk.failsFrom = disk.writes + 6;
    EXPECT_EQ(error(kStore), ": cannot write: no space left on device");
    EXPECT_THAT(filesHere(), testing::IsEmpty());
}

TEST_F(StorePaths, TheJournalLiesBesideTheTargetOfALinkWhereverTheGameGoes) {
    std::filesystem::create_directory("saves");
    std::filesystem::create_symlink("saves/real", "link");
    Walk walk = openGame("link");
    std::filesystem::current_path("saves");
    playAndCommit(walk);
    EXPECT_THAT(filesHere(), testing::ElementsAre("real", "real-journal"));
}

}  // namespace
}  // namespace scree::test
