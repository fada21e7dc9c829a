// The command with saves and stores.
#include <gmock/gmock.h>

#include <scree/files.hpp>
#include <scree/streaming.hpp>

#include "cli/fixture.hpp"

namespace scree::cli {
namespace {

using testing::HasSubstr;

class StoreCommand : public CommandTest {
protected:
    /// Caves, with 25 cells of glass in a chunk that is frozen.
    Stream makeStore() const {
        Stream stream = *Stream::open(
            path("w.screedb"), {.materials = builtinMaterials(), .generator = caveGenerator()});
        EXPECT_TRUE(stream.setAreas(std::vector{Rect{5000, 0, 64, 64}}));
        EXPECT_TRUE(
            stream.world().place({Rect{5000, 0, 5, 5}, *stream.world().findMaterial("glass")}));
        EXPECT_TRUE(stream.setAreas(std::vector{Rect{0, 0, 64, 48}}));
        EXPECT_TRUE(stream.step());
        EXPECT_TRUE(stream.commit());
        return stream;
    }
};

TEST_F(StoreCommand, DescribesAndVerifiesASave) {
    succeed({"run", "drop.toml", "--ticks", "7", "--save", "a.scree"});
    const std::string json = succeed({"info", "a.scree", "--json"});
    EXPECT_EQ(member(json, "tick"), "7");
    EXPECT_EQ(member(json, "sand"), "24");
    write("a.scree", read("a.scree") + "x");
    expectRefusal(scree({"info", "a.scree"}), 1, "a.scree: the save is damaged");
}

TEST_F(StoreCommand, DescribesAStoreOnceItsWriterHasLeft) {
    {
        const Stream writer = makeStore();
        // This closes a handle of the file, which would drop a POSIX lock.
        EXPECT_TRUE(isStore(path("w.screedb")));
        expectRefusal(scree({"info", "w.screedb"}), 1, "in use");
        expectRefusal(scree({"run", "drop.toml", "--save", "w.screedb"}), 1, "in use");
    }
    const std::string json = succeed({"info", "w.screedb", "--json"});
    EXPECT_EQ(member(json, "glass"), "25");
    EXPECT_THAT(json, HasSubstr("cave"));
    EXPECT_THAT(succeed({"info", "w.screedb"}), HasSubstr("Stored chunks"));
}

TEST_F(StoreCommand, RendersARegionAndLeavesTheStoreAsItWas) {
    makeStore();
    const std::string before = read("w.screedb");
    const std::string json = succeed({"run", "w.screedb", "--region", "4990,-10,40,30", "--ticks",
                                      "2", "--png", "a.png", "--json"});
    EXPECT_EQ(member(json, "glass"), "25");
    EXPECT_EQ(member(succeed({"run", "w.screedb", "--png", "b.png", "--json"}), "tick"), "1");
    EXPECT_NE(read("a.png"), read("b.png"));
    EXPECT_EQ(read("w.screedb"), before);
}

}  // namespace
}  // namespace scree::cli
