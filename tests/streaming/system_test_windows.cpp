// Saves and stores among the names, rights and locks that only Windows has.
#include <windows.h>

#include "streaming/crashes.hpp"

namespace scree::test {
namespace {

using testing::HasSubstr;

class OnWindows : public Crashes {
protected:
    using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

    static Handle openAsAnotherProgram(const char* file, DWORD sharing) {
        return {CreateFileA(file, GENERIC_READ, sharing, nullptr, OPEN_EXISTING, 0, nullptr),
                CloseHandle};
    }
};

TEST_F(OnWindows, PathsMayBeFarLongerThan260Characters) {
    std::filesystem::path folder;
    std::vector<std::wstring> made;
    for (int depth = 0; depth < 10; ++depth) {
        folder /= std::string(199, 'd');
        made.push_back(LR"(\\?\)" + (std::filesystem::current_path() / folder).native());
        ASSERT_TRUE(CreateDirectoryW(made.back().c_str(), nullptr));
    }
    const std::wstring name(80, L'\u7802');
    {
        Walk walk = openGame(folder / name);
        playAndCommit(walk);
        EXPECT_TRUE(backUpStore(folder / name, folder / "backup"));
        EXPECT_TRUE(saveWorld(walk.world(), folder / "save"));
        EXPECT_EQ(valueOf(loadWorld(folder / "save")).counts(), walk.world().counts());
    }
    EXPECT_EQ(hashOf(folder / name), hashAfter(1));
    EXPECT_EQ(hashOf(folder / "backup"), hashAfter(1));
    for (const wchar_t* file : {name.c_str(), L"backup", L"save"})
        EXPECT_TRUE(DeleteFileW((made.back() + L'\\' + file).c_str()));
    for (; !made.empty(); made.pop_back()) EXPECT_TRUE(RemoveDirectoryW(made.back().c_str()));
}

TEST_F(OnWindows, DevicesAndForbiddenNamesAreRefused) {
    Walk walk = openGame();
    EXPECT_EQ(errorOf(saveWorld(walk.world(), "NUL")), "NUL: is a device or a socket, not a file");
    EXPECT_EQ(errorOf(Stream::open("nul", gameDef())), "nul: is a device or a socket, not a file");
    EXPECT_EQ(errorOf(saveWorld(walk.world(), "what?")),
              "what?: cannot write: windows does not allow that name");
    EXPECT_THAT(errorOf(loadWorld(L"half \xd800 a character")), HasSubstr("half \xef\xbf\xbd a"));
    EXPECT_THAT(filesHere(), testing::ElementsAre(kStore, kItsJournal));
}

TEST_F(OnWindows, EverySpellingOfANameIsTheSameStore) {
    const Walk walk = openGame();
    for (const char* name : {"W.SCREEDB", "w.screedb.", ".\\w.screedb"})
        EXPECT_THAT(errorOf(Stream::open(name, gameDef())), HasSubstr("is in use")) << name;
}

TEST_F(OnWindows, ASaveThatAnotherProgramHoldsIsLeftWhole) {
    Walk walk = openGame();
    const Handle held =
        openAsAnotherProgram(write("save", "old").string().c_str(), FILE_SHARE_READ);
    EXPECT_EQ(errorOf(saveWorld(walk.world(), "save")),
              "save: cannot write: another program has it open");
    EXPECT_EQ(bytesOf("save"), "old");
}

TEST_F(OnWindows, AStoreThatIsDeletedWhileOpenMakesWayOnceItCloses) {
    {
        Walk walk = openGame();
        playAndCommit(walk);
        ASSERT_TRUE(DeleteFileA(kStore));
    }
    EXPECT_EQ(openGame(kStore, 2).world().hash(), hashAfter(0, 2));
}

TEST_F(OnWindows, AStoreThatCannotBeWrittenAndNeedsMendingGivesTheCause) {
    crashHalfWay();
    {
        const Handle held = openAsAnotherProgram(kStore, FILE_SHARE_READ);
        EXPECT_THAT(errorOf(inspectStore(kStore)), HasSubstr("a crash has left it half written"));
    }
    EXPECT_EQ(valueOf(inspectStore(kStore)).tick, 2);
}

TEST_F(OnWindows, ALockOnTheWholeStoreIsNotWaitedFor) {
    openGame();
    const Handle held = openAsAnotherProgram(kStore, FILE_SHARE_READ | FILE_SHARE_WRITE);
    ASSERT_TRUE(LockFile(held.get(), 0, 0, MAXDWORD, MAXLONG));
    EXPECT_EQ(errorOf(backUpStore(kStore, "b")),
              "w.screedb: is in use by another program or stream");
}

}  // namespace
}  // namespace scree::test
