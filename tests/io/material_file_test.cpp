#include "io/material_file.hpp"

#include <limits>

#include <fmt/format.h>

#include "io/builtin.hpp"
#include "io/support.hpp"

namespace scree {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;

constexpr std::string_view kBase = R"(
[materials.tar]
state = "liquid"
density = 1100
tags = ["sticky"]
color = "#20100880"
temperature = 40
heated = { above = 200, into = "fire" }
burn = { above = 250, chance = 0.5 }

[materials.fire]
state = "gas"

[[reaction]]
between = ["tar", "fire"]
into = ["fire", "same"]
)";

Result<MaterialSet> onBase(std::string_view text) {
    return parseMaterials(text, "m.toml", valueOf(parseMaterials(kBase, "base.toml", {})));
}

std::vector<std::string> namesOf(const MaterialSet& set) {
    std::vector<std::string> names;
    names.reserve(set.materials.size());
    for (const MaterialDef& material : set.materials) names.push_back(material.name);
    return names;
}

/// No two values are alike and none is a default, so that a key tied to the wrong member shows.
MaterialSet everyKey() {
    const MaterialDef material{
        .name = "a",
        .state = State::Powder,
        .density = 1234.5,
        .tags = {"x", "y"},
        .color = {1, 2, 3, 4},
        .grain = 0.11,
        .glow = 0.12,
        .slope = 41,
        .viscosity = 0.13,
        .temperature = 42,
        .holdsTemperature = true,
        .conductivity = 0.14,
        .quenches = true,
        .heated = PhaseChange{500, "b", 0.15},
        .cooled = PhaseChange{-5, "c", 0.16},
        .decay = Decay{0.17, "c", 0.18},
        .burn = Burn{301, 802, 0.19, 0.21, "b", 0.22, "c", 0.23, false},
    };
    return {.materials = {material, {.name = "b"}, {.name = "c", .state = State::Gas}},
            .reactions = {{"tag:x", "b", "same", "c", 0.24, 10, 20, 30}}};
}

TEST(MaterialFile, ReadsEveryKey) {
    EXPECT_EQ(valueOf(parseMaterials(R"(
        [materials.a]
        state = "powder"
        density = 1234.5
        tags = ["x", "y"]
        color = "#01020304"
        grain = 0.11
        glow = 0.12
        slope = 41
        viscosity = 0.13
        temperature = 42
        holds_temperature = true
        conductivity = 0.14
        quenches = true
        heated = { above = 500, into = "b", chance = 0.15 }
        cooled = { below = -5, into = "c", chance = 0.16 }
        decay = { chance = 0.17, into = "c", share = 0.18 }
        [materials.a.burn]
        above = 301
        temperature = 802
        spread = 0.19
        chance = 0.21
        into = "b"
        share = 0.22
        flame = "c"
        flames = 0.23
        needs_air = false
        [materials]
        b.state = "solid"
        c = { state = "gas" }
        [[reaction]]
        between = ["tag:x", "b"]
        into = ["same", "c"]
        chance = 0.24
        above = 10
        below = 20
        temperature = 30)",
                                     "m.toml", {})),
              everyKey());
}

TEST(MaterialFile, ReadsBackExactlyWhatItWrote) {
    MaterialSet awkward = everyKey();
    awkward.materials[0].density = 1000.0 / 3;
    awkward.materials[0].grain = std::numeric_limits<double>::denorm_min();
    awkward.materials[0].glow = 1e-7;
    for (const char* name : {"Zinc", "True", "a.b", "größe", "“x” #'\"\x7f", "art\\tile.png"}) {
        awkward.materials.push_back({.name = name, .tags = {name}});
    }
    for (const MaterialSet& set : {MaterialSet{}, awkward, readBuiltinMaterials()}) {
        EXPECT_EQ(valueOf(parseWrittenMaterials(writeMaterials(set))), set);
    }
}

TEST(MaterialFile, HoldsAsManyMaterialsAsAWorldAndNoMore) {
    MaterialSet set = everyKey();
    while (set.materials.size() + 1 < kMaxMaterials) {
        set.materials.push_back({.name = fmt::format("m{}", set.materials.size())});
    }
    EXPECT_TRUE(valueOf(parseWrittenMaterials(writeMaterials(set))) == set);
    const Refusal oneMore{"\n[materials.more]\nstate = 'gas'", "m.toml:2: ", "8192"};
    oneMore.expect(errorOf(parseMaterials(oneMore.input, "m.toml", set)));
}

TEST(MaterialFile, KeepsTheOrderOfTheFile) {
    const MaterialSet set = valueOf(onBase(R"(
        [materials.z]
        state = "gas"
        [Materials.b]
        inherits = "Z"
        [materials.m]
        inherits = "b")"));
    EXPECT_THAT(namesOf(set), ElementsAre("tar", "fire", "z", "b", "m"));
}

TEST(MaterialFile, AChildOverridesItsParentKeyByKey) {
    const MaterialSet set = valueOf(onBase(R"(
        [materials.pitch]
        inherits = "tar"
        color = "#AbC"
        temperature = false
        heated = false
        burn = { chance = 0.25 })"));
    MaterialDef expected = set.materials[0];
    expected.name = "pitch";
    expected.color = {0xaa, 0xbb, 0xcc, 0x80};
    expected.temperature.reset();
    expected.heated.reset();
    expected.burn = Burn{.above = 250, .chance = 0.25};
    EXPECT_EQ(set.materials[2], expected);
}

TEST(MaterialFile, ChangesAnEarlierMaterialInPlace) {
    MaterialSet expected = valueOf(onBase(""));
    expected.materials[0].density = 900;
    EXPECT_EQ(valueOf(onBase("[materials.TAR]\ndensity = 900")), expected);

    expected.materials[0] = {.name = "tar", .state = State::Gas};
    EXPECT_EQ(valueOf(onBase("[materials.tar]\ninherits = 'fire'")), expected);
}

TEST(MaterialFile, PutsLaterReactionsFirst) {
    const MaterialSet set = valueOf(onBase(R"(reaction = [
        { between = ["tar", "tar"], into = ["same", "fire"], chance = 0.25 },
        { between = ["tar", "fire"], into = ["same", "tar"], chance = 0.5 }])"));
    ASSERT_EQ(set.reactions.size(), 3);
    EXPECT_EQ(set.reactions[0].chance, 0.25);
    EXPECT_EQ(set.reactions[1].chance, 0.5);
    EXPECT_EQ(set.reactions[2].chance, 1);
}

TEST(MaterialFile, ReadsWhatPeopleType) {
    const std::string typed =
        "\xef\xbb\xbf[MATERIALS.'größe'] # ½\r\nState = 'GAS'\r\nQuenches = true\r\ntags = 'one'";
    const MaterialDef expected{
        .name = "größe", .state = State::Gas, .tags = {"one"}, .quenches = true};
    EXPECT_EQ(valueOf(onBase(typed)).materials.back(), expected);
}

TEST(MaterialFile, NamesTheLineAndTheCause) {
    const std::string a = "[materials.a]\nstate = 'solid'\n";
    const std::string reaction = "[[reaction]]\nbetween = ['tar', 'fire']\n";
    const std::vector<Refusal> refusals{
        {a + "densty = 1", "m.toml:3: ", "did you mean 'density'?"},
        {a + "burn = { sprad = 1 }", "m.toml:3: ", "did you mean 'spread'?"},
        {a + "density = nan", "m.toml:3: ", "finite"},
        {a + "density = '5,0'", "m.toml:3: ", "'density' must be a number"},
        {a + "\ndensity = -1", "m.toml:4: ", "density"},
        {a + "density = 1\nDensity = 2", "m.toml:4: ", "line 3"},
        {a + "color = '#12345'", "m.toml:3: ", "'#12345' is not a colour"},
        {a + "color = '#12345g'", "m.toml:3: ", "'#12345g' is not a colour"},
        {a + "color = #123456", "m.toml:3: ", "quotes"},
        {a + "color = “#123456”", "m.toml:3: ", "curly"},
        {a + "inherits = tar", "m.toml:3: ", "'tar' needs quotes"},
        {a + "inherits = 'tar\nglow = 1", "m.toml:3: ", "never closed"},
        {a + "burn = true", "m.toml:3: ", "or false"},
        {a + "heated = { into = 'tar' }", "m.toml:3: ", "'heated' needs 'above'"},
        {a + "[materials.a.burn]\nchance = 1\ninto = 'fier'", "m.toml:5: ", "mean 'fire'?"},
        {a + "[materials.A]\nstate = 'gas'", "m.toml:3: ", "'A' repeats 'a'"},
        {a + "\"two\\nlines\" = 1", "m.toml:3: ", "unknown key"},
        {"[materials.a]\nstate = 'powdr'", "m.toml:2: ", "did you mean 'powder'?"},
        {"[materials.tarr]\ndensity = 1", "m.toml:1: ", "'inherits'; did you mean 'tar'?"},
        {"[materials.a]\ninherits = 'fier'", "m.toml:2: ", "did you mean 'fire'?"},
        {"[materials.a]\ninherits = 'a'", "m.toml:2: ", "itself"},
        {"[materials.b]\ninherits = 'a'\n" + a, "m.toml:2: ", "later, on line 3"},
        {"[materials.hen]\ninherits = 'egg'\n[materials.egg]\ninherits = 'hen'",
         "m.toml:2: ", "'hen' and 'egg' inherit from each other"},
        {"[materials.empty]\nstate = 'gas'", "m.toml:1: ", "reserved"},
        {"[materials]\nstate = 'gas'", "m.toml:2: ", "[materials.NAME]"},
        {"\n[material.a]", "m.toml:2: ", "unknown table 'material'; did you mean 'materials'?"},
        {reaction, "m.toml:1: ", "needs 'into'"},
        {reaction + "into = ['tar']", "m.toml:3: ", "two names"},
        {reaction + "into = ['tar', 'fier']", "m.toml:3: ", "did you mean 'fire'?"},
        {"\n[materials\n", "m.toml:2: ", "expected ']'"},
    };
    for (const Refusal& refusal : refusals) refusal.expect(errorOf(onBase(refusal.input)));
}

TEST(MaterialFile, RefusesDeepNestingOfEveryKind) {
    const auto repeated = [](std::string_view piece) {
        std::string text;
        for (int i = 0; i < 100000; ++i) text += piece;
        return text;
    };
    for (const std::string& text :
         {repeated("a.") + "a = 1", "[" + repeated("'a' . ") + "a]", "a = " + repeated("["),
          "a = " + repeated("{ a = "), R"(a = ["""x"""", )" + repeated("[")}) {
        Refusal{text, "m.toml:1: ", "nested too deeply"}.expect(errorOf(onBase(text)));
    }
    const std::string harmless = std::string(20, '[') + std::string(20, '.');
    EXPECT_TRUE(onBase(fmt::format("# {0}\n[materials.tar]\ntags = ['{0}']", harmless)));
}

TEST(MaterialFile, TellsHowToMendWhatIsNotToml) {
    const std::string a = "[materials.a]\r\nstate = 'solid'\r\n";
    const std::vector<Refusal> refusals{
        {"\xff\xfe[\0m\0]\0"s, "m.toml:1: ", "save it as UTF-8"},
        {"\0[\0m\0]"s, "m.toml:1: ", "save it as UTF-8"},
        {a + "\xe9 = 1", "m.toml:3: ", "save it as UTF-8"},
        {a + "\n# 20 \xb0 C", "m.toml:4: ", "save it as UTF-8"},
        {a + "glow = 1\rgrain = 1", "m.toml:3: ", "save it with LF or CRLF"},
        {a + R"(inherits = "art\sub")", "m.toml:3: ", "write the path with /"},
        {a + R"(inherits = "C:\Users")", "m.toml:3: ", "write the path with /"},
        {a + "inherits = \"tar”\r\n", "m.toml:3: ", "not curly"},
        {a + "‘glow’ = 1", "m.toml:3: ", "not curly"},
        {a + "glow = 0,5", "m.toml:3: ", "a decimal takes a point"},
        {"\xef\xbb\xbf'größe' = 0,5", "m.toml:1: ", "a decimal takes a point"},
        {a + "burn = { chance = 0,25 }", "m.toml:3: ", "a decimal takes a point"},
        {a + "glow = '0,5'", "m.toml:3: ", "a decimal takes a point"},
        {a + "glow = .5", "m.toml:3: ", "a digit on each side"},
        {a + "temperature = −5", "m.toml:3: ", "a plain -"},
        {a + "immovable = True", "m.toml:3: ", "write 'True' in lower case"},
        {a + "tags = ['x', ice]", "m.toml:3: ", "'ice' needs quotes"},
        {a + "glow =\u00a01", "m.toml:3: ", "column 7 holds a no-break space"},
        {a + "burn = { chance = 1,\r\n}", "m.toml:3: ", "must end on the line"},
        {a + "// glow = 1", "m.toml:3: ", "a comment begins with #"},
        {"```toml\n" + a, "m.toml:1: ", "fence of a Markdown block"},
        {a + "[materials.größe]", "m.toml:3: ", "needs quotes"},
        {a + "[materials.песок]", "m.toml:3: ", "needs quotes"},
    };
    for (const Refusal& refusal : refusals) refusal.expect(errorOf(onBase(refusal.input)));
}

}  // namespace
}  // namespace scree
