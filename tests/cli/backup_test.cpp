// scree backup.
#include <scree/streaming.hpp>

#include "cli/fixture.hpp"

namespace scree::cli {
namespace {

using BackupCommand = CommandTest;

TEST_F(BackupCommand, CopiesTheLastCommitOfAStoreThatAGameHasOpen) {
    Stream game = *Stream::open(path("w.screedb"), {});
    ASSERT_TRUE(game.step());
    ASSERT_TRUE(game.commit());
    ASSERT_TRUE(game.step());
    EXPECT_EQ(succeed({"backup", "w.screedb", "b.screedb"}), "");
    EXPECT_EQ(member(succeed({"info", "b.screedb", "--json"}), "tick"), "1");
    ASSERT_TRUE(game.commit());
    EXPECT_EQ(member(succeed({"backup", "w.screedb", "b.screedb", "--json"}), "backup"),
              "\"b.screedb\"");
    EXPECT_EQ(member(succeed({"info", "b.screedb", "--json"}), "tick"), "2");

    expectRefusal(scree({"backup", "b.screedb", "w.screedb"}), 1, "w.screedb: is in use");
    expectRefusal(scree({"backup", "drop.toml", "c.screedb"}), 1, "drop.toml: it is not a store");
    expectRefusal(scree({"backup", "w.screedb"}), 2, "BACKUP");
}

}  // namespace
}  // namespace scree::cli
