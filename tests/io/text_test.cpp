#include "base/text.hpp"

#include "support.hpp"

namespace scree {
namespace {

TEST(Text, OnlyWellFormedUtf8IsValid) {
    EXPECT_TRUE(isUtf8("aß€😀"));
    // A lone trailing byte, a cut character, an overlong form, a surrogate, and U+110000.
    for (const std::string fault :
         {"\x80", "\xe2\x82", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80"}) {
        EXPECT_EQ(validUtf8Start("ß" + fault), "ß");
        EXPECT_EQ(foldCase("Ä" + fault + "B"), "ä" + fault + "b");
    }
}

TEST(Text, IsCountedAndCutByWholeCharacters) {
    EXPECT_EQ(countCharacters("aß€\xff😀"), 5U);
    EXPECT_EQ(cutToBytes("aß€", 5), "aß");
    EXPECT_EQ(cutToBytes("aß€", 6), "aß€");
    EXPECT_EQ(cutToBytes("€", 2), "");
}

TEST(Text, NamesThatDifferedInAReleasedSaveStillDiffer) {
    EXPECT_EQ(foldCase("AZ ÀÞ ΑΩ АЯ"), "az àþ αω ая");
    EXPECT_EQ(foldCase("@[×ßŽЁΆİ"), "@[×ßŽЁΆİ");

    MaterialSet set;
    set.materials = {{.name = "Ž"}, {.name = "ž"}};
    const World world = valueOf(decodeSave(encodeSave(valueOf(World::create({}, set)))));
    EXPECT_EQ(world.materialName(1), "Ž");
    EXPECT_EQ(world.materialName(2), "ž");
}

}  // namespace
}  // namespace scree
