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

TEST(Text, CaseIsFoldedInEveryScript) {
    EXPECT_EQ(foldCase("AZ ÀÞ ΑΩ АЯ ŻŽЁΆȺ𐐀 @[×ß"), "az àþ αω ая żžёάⱥ𐐨 @[×ß");
    EXPECT_EQ(foldCase("ΆΜΜΟΣ"), foldCase("άμμος"));
    EXPECT_EQ(foldCase("ſİı"), "ſİı");
}

World worldOf(const MaterialSet& set) {
    return valueOf(World::create({}, set));
}

const MaterialSet kTwins{{{.name = "Żwir"}, {.name = "żwir"}}, {}};

TEST(Names, MatchExactlyOrElseInAnyCase) {
    EXPECT_EQ(valueOf(worldOf({{{.name = "Żwir"}}, {}}).findMaterial("żwir")), 1);
    const World world = worldOf(kTwins);
    EXPECT_EQ(valueOf(world.findMaterial("Żwir")), 1);
    EXPECT_EQ(valueOf(world.findMaterial("żwir")), 2);
    EXPECT_EQ(valueOf(world.findMaterial("ŻWIR")), 1);
    EXPECT_FALSE(World::create({}, {{{.name = "żwir"}, {.name = "żwir"}}, {}}));
}

TEST(Names, ThatDifferOnlyInCaseSurviveASave) {
    EXPECT_EQ(valueOf(decodeSave(encodeSave(worldOf(kTwins)))).materials(), kTwins);
}

TEST(Names, ThatDifferOnlyInCaseMayBreakIntoEachOther) {
    MaterialSet set = kTwins;
    set.materials[0].state = State::Solid;
    set.materials[0].strength = 10;
    set.materials[0].breaksInto = "żwir";
    set.materials[0].crush = {.above = 10, .into = "żwir"};
    EXPECT_EQ(valueOf(decodeSave(encodeSave(worldOf(set)))).materials(), set);
}

TEST(Names, InAFileChangeTheMaterialThatTheyFind) {
    const char* const text = "[materials.'żwir']\nglow = 1\n[materials.b]\ninherits = 'żwir'";
    const MaterialSet twins = valueOf(parseMaterials(text, "m.toml", kTwins));
    EXPECT_EQ(twins.materials.at(0).glow, 0);
    EXPECT_EQ(twins.materials.at(1).glow, 1);
    EXPECT_EQ(twins.materials.at(2).glow, 1);
    const MaterialSet one = valueOf(parseMaterials(text, "m.toml", {{{.name = "Żwir"}}, {}}));
    EXPECT_EQ(one.materials.size(), 2U);
    EXPECT_EQ(one.materials.at(0).glow, 1);
}

TEST(Names, KeepTheirIdsWhenMaterialsAreSet) {
    World world = worldOf({{{.name = "żwir"}}, {}});
    ASSERT_TRUE(world.setMaterials(kTwins));
    EXPECT_EQ(world.materialName(1), "żwir");
    EXPECT_EQ(world.materialName(2), "Żwir");
    ASSERT_TRUE(world.setMaterials({{{.name = "ŻWIR"}, {.name = "Żwir"}}, {}}));
    EXPECT_EQ(world.materialName(1), "ŻWIR");
    EXPECT_EQ(world.materialName(2), "Żwir");
    EXPECT_FALSE(world.setMaterials({{{.name = "Żwir"}, {.name = "Żwir"}}, {}}));
}

}  // namespace
}  // namespace scree
