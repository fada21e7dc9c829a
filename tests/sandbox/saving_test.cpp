#include <gmock/gmock.h>

#include "sandbox/play/rescue.hpp"
#include "sandbox/play/scene_files.hpp"
#include "sandbox/support.hpp"

namespace scree::sandbox {
namespace {

TEST(SandboxSaving, NeverOverwritesWhatAnotherProgramWrote) {
    const Scratch folder;
    const World world = emptyWorld();
    SaveFile file(folder / "a.scree");
    must(file.write(world));
    must(file.write(world));

    // Of the same size and time, as a copy can be.
    const auto time = last_write_time(file.path());
    std::string theirs = folder.read("a.scree");
    theirs.back() ^= 1;
    std::ofstream(file.path()) << theirs;
    last_write_time(file.path(), time);
    EXPECT_FALSE(file.write(world));
    EXPECT_EQ(folder.read("a.scree"), theirs);

    remove(file.path());
    EXPECT_TRUE(file.write(world)) << "A file that has gone holds nothing to lose.";
}

TEST(SandboxSaving, ARescueTriesEachFolderAndShortensALongName) {
    Scratch folder;
    Document document(emptyWorld(), kAmpleBytes);
    must(document.world().place({Rect{0, 0, 3, 3}, idOf(document.world(), "wall")}));
    const std::filesystem::path blocked = folder.write("file", "");

    const Rescued rescued =
        rescueEdits(document, std::string(250, 'a'), {blocked, blocked / "in", folder / "free"});
    EXPECT_EQ(rescued.failures.size(), 2U);
    EXPECT_EQ(rescued.file, folder / "free/scene-unsaved-1.scree");
    EXPECT_EQ(countOf(must(loadWorld(folder / "free/scene-unsaved-1.scree")), "wall"), 9U);
    EXPECT_EQ(rescueEdits(document, "a", {blocked}).file, std::nullopt);
}

TEST(SandboxOpening, AMaterialFileIsKnownInAnyFormAndItsWarningsAreKept) {
    Scratch folder;
    const std::string file =
        folder.write("m.toml", "\xef\xbb\xbf[Materials.sand]\r\nimmovable = true\r\n");
    EXPECT_EQ(kindOf(file), SceneKind::Materials);
    SceneFiles files(kBlankScene, {file}, {.execution = {1}});
    must(files.load());
    EXPECT_THAT(files.takeWarnings(),
                testing::ElementsAre(testing::HasSubstr("m.toml:2: warning")));
    EXPECT_THAT(files.takeWarnings(), testing::IsEmpty());
}

}  // namespace
}  // namespace scree::sandbox
