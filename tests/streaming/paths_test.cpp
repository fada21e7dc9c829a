// The paths that a store may have.
#include "streaming/crashes.hpp"

namespace scree::test {
namespace {

using Paths = Crashes;

TEST_F(Paths, MayBeInAnyScriptAndMessagesGiveThemInUtf8) {
    const std::filesystem::path folder = u8"Мир 🌋";
    const std::filesystem::path file = folder / u8"砂";
    std::filesystem::create_directory(folder);
    {
        Walk walk = openGame(file);
        playAndCommit(walk);
        EXPECT_THAT(errorOf(Stream::open(file, gameDef())), testing::HasSubstr("砂: is in use"));
        EXPECT_TRUE(saveWorld(walk.world(), folder / u8"α"));
        EXPECT_EQ(valueOf(loadWorld(folder / u8"α")).counts(), walk.world().counts());
        EXPECT_THAT(errorOf(loadWorld(folder)), testing::StartsWith("Мир 🌋: is a folder"));
    }
    EXPECT_EQ(hashOf(file), hashAfter(1));
    std::filesystem::current_path(folder);
    EXPECT_THAT(filesHere(), testing::ElementsAre("α", "砂"));
}

TEST_F(Paths, AStoreThatCannotBeMadeGivesTheCauseAndLeavesNoFile) {
    const auto error = [](const std::string& file, const StreamDef& def = gameDef()) {
        return errorOf(Stream::open(file, def)).substr(file.size());
    };
    EXPECT_EQ(error(std::string(248, 'w')),
              ": its name has 248 bytes, but may have only 247, to leave room for its journal's");
    EXPECT_EQ(error(std::string(256, 'w')), ": cannot write: file name too long");
    EXPECT_FALSE(Stream::open(kStore, {.execution = {.threads = -1}}));
    disk.failure = ENOSPC;
    disk.failsFrom = disk.writes + 6;
    EXPECT_EQ(error(kStore), ": cannot write: no space left on device");
    EXPECT_THAT(filesHere(), testing::IsEmpty());
}

}  // namespace
}  // namespace scree::test
