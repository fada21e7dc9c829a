#include <png.h>

#include <array>

#include <fmt/format.h>

#include "io/picture_stencil.hpp"
#include "io/support.hpp"

namespace scree {
namespace {

using testing::ElementsAre;
using Pictures = InScratchFolder;

struct PngForm {
    int type = PNG_COLOR_TYPE_RGBA;
    int depth = 8;
    /// Of each row. A sample takes one byte, or two at a depth of 16.
    std::vector<png_byte> samples;
    std::vector<png_color> palette;
    std::vector<png_byte> paletteAlpha;
    std::optional<png_color_16> transparent;
    int width = 2;
    int height = 1;
    int interlace = PNG_INTERLACE_NONE;
};

void appendBytes(png_structp png, png_bytep bytes, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<char*>(bytes), count);
}

/// With no samples, the file ends where its pixels would begin.
std::string encode(PngForm form) {
    std::string bytes;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &bytes, appendBytes, [](png_structp /*png*/) {});
    png_set_IHDR(png, info, form.width, form.height, form.depth, form.type, form.interlace, 0, 0);
    png_set_gAMA(png, info, 1.0);
    if (!form.palette.empty()) {
        png_set_PLTE(png, info, form.palette.data(), static_cast<int>(form.palette.size()));
        png_set_tRNS(png, info, form.paletteAlpha.data(),
                     static_cast<int>(form.paletteAlpha.size()), nullptr);
    }
    if (form.transparent) png_set_tRNS(png, info, nullptr, 0, &*form.transparent);
    png_write_info(png, info);
    if (form.samples.empty()) {
        png_write_chunk(png, reinterpret_cast<png_const_bytep>("IDAT"), nullptr, 0);
    } else {
        png_set_packing(png);
        std::vector<png_bytep> rows(form.height, form.samples.data());
        png_write_image(png, rows.data());
        png_write_end(png, nullptr);
    }
    png_destroy_write_struct(&png, &info);
    return bytes;
}

/// A picture whose rows are all alike.
std::string encodeRow(const std::vector<Color>& pixels, int height = 1) {
    PngForm form{.width = static_cast<int>(pixels.size()), .height = height};
    for (const Color c : pixels) form.samples.insert(form.samples.end(), {c.r, c.g, c.b, c.a});
    return encode(form);
}

Color builtinColor(std::string_view name) {
    for (const MaterialDef& material : builtinMaterials().materials) {
        if (material.name == name) return {material.color.r, material.color.g, material.color.b};
    }
    throw std::runtime_error("no such material");
}

constexpr Color kWhite{255, 255, 255};
constexpr Color kBlack{0, 0, 0};

Color mixed(Color from, Color to, int percent) {
    const auto mix = [&](int a, int b) {
        return static_cast<std::uint8_t>(a + (b - a) * percent / 100);
    };
    return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b)};
}

TEST(Png, ReadsTheStoredSamplesOfEveryForm) {
    constexpr int kGray = PNG_COLOR_TYPE_GRAY;
    constexpr int kRgb = PNG_COLOR_TYPE_RGB;
    const std::vector<std::pair<PngForm, std::array<Color, 2>>> cases{
        {{kGray, 1, {0, 1}}, {{{0, 0, 0}, {255, 255, 255}}}},
        {{kGray, 2, {1, 2}}, {{{85, 85, 85}, {170, 170, 170}}}},
        {{kGray, 4, {1, 2}, {}, {}, png_color_16{.gray = 2}}, {{{17, 17, 17}, {34, 34, 34, 0}}}},
        {{kGray, 16, {0, 255, 9, 9}}, {{{1, 1, 1}, {9, 9, 9}}}},
        {{kGray, 16, {9, 8, 9, 9}, {}, {}, png_color_16{.gray = 0x0909}},
         {{{9, 9, 9}, {9, 9, 9, 0}}}},
        {{PNG_COLOR_TYPE_GA, 8, {5, 6, 7, 8}}, {{{5, 5, 5, 6}, {7, 7, 7, 8}}}},
        {{kRgb, 8, {1, 2, 3, 4, 5, 6}, {}, {}, png_color_16{0, 1, 2, 3}},
         {{{1, 2, 3, 0}, {4, 5, 6}}}},
        {{kRgb, 16, {1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6}}, {{{1, 2, 3}, {4, 5, 6}}}},
        {{PNG_COLOR_TYPE_RGBA, 8, {1, 2, 3, 4, 5, 6, 7, 8}}, {{{1, 2, 3, 4}, {5, 6, 7, 8}}}},
        {{PNG_COLOR_TYPE_PALETTE, 2, {1, 0}, {{1, 2, 3}, {4, 5, 6}}, {99}},
         {{{4, 5, 6}, {1, 2, 3, 99}}}},
    };
    for (auto [form, row] : cases) {
        for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
            SCOPED_TRACE(testing::Message() << form.type << " " << form.depth << " " << interlace);
            form.interlace = interlace;
            form.height = 3;
            EXPECT_THAT(valueOf(decodePng(encode(form))).pixels,
                        ElementsAre(row[0], row[1], row[0], row[1], row[0], row[1]));
        }
    }
}

TEST(Png, RefusesEveryTruncationAndEveryChangedByte) {
    const std::string good = encode({PNG_COLOR_TYPE_PALETTE, 8, {1, 0}, {{}, {4, 5, 6}}, {0}});
    ASSERT_TRUE(decodePng(good));
    for (std::size_t i = 0; i < good.size(); ++i) {
        std::string changed = good;
        changed[i] ^= 4;
        EXPECT_THAT(errorOf(decodePng(changed)), testing::HasSubstr("PNG")) << i;
        EXPECT_THAT(errorOf(decodePng(good.substr(0, i))), testing::HasSubstr("PNG")) << i;
    }
}

TEST_F(Pictures, ABarePictureIsAWorldOfItsSize) {
    const std::string bytes = encodeRow({builtinColor("iron"), {9, 9, 9, 0}, builtinColor("oil")});
    for (const char* name : {"level.PNG", "level"}) {
        const World world = valueOf(loadWorld(write(name, bytes), {.seed = 7}));
        EXPECT_THAT(sketch(world), ElementsAre("i.o"));
        EXPECT_EQ(world.def().seed, 7);
    }
}

TEST_F(Pictures, ColoursNameMaterials) {
    write("p.png", encodeRow({{1, 1, 1, 128}, {1, 1, 1, 127}, {2, 2, 2}, {3, 3, 3}, {0, 0, 0}}));
    const World world = valueOf(loadScene(R"(
        world.size = [6, 1]
        materials.a = { state = "solid", color = "#01010140" }
        materials.b = { state = "solid", color = "#020202" }
        materials.c = { inherits = "b" }
        materials.d = { state = "solid", color = "#030303" }
        [[place]]
        material = "wall"
        rect = [0, 0, 6, 1]
        [[place]]
        image = "p.png"
        at = [1, 0]
        palette = { "#030303" = "Iron", "#000" = "empty" })"));
    EXPECT_THAT(sketch(world), ElementsAre("wawci."));
}

TEST_F(Pictures, AClearMaterialIsPaintedInItsOwnColour) {
    const MaterialSet set = builtinMaterials();
    const Color glass = std::ranges::find(set.materials, "glass", &MaterialDef::name)->color;
    ASSERT_LT(glass.a, 128);
    Color fainter = glass;
    --fainter.a;
    EXPECT_THAT(sketch(valueOf(loadWorld(write("p.png", encodeRow({glass, fainter}))))),
                ElementsAre("g."));
}

TEST_F(Pictures, AMaskGivesASolidItsArt) {
    write("p.png", encodeRow({{200, 10, 90, 130}, {1, 2, 3, 0}}));
    const World world = valueOf(loadScene(
        "world = { size = [2, 1], origin = [-9, 4] }\n[[place]]\nimage='p.png'\nmaterial='stone'"));
    EXPECT_THAT(sketch(world), ElementsAre("s."));
    std::array<Color, 1> shown{};
    ASSERT_TRUE(world.render({-9, 4, 1, 1}, shown));
    EXPECT_EQ(shown[0], (Color{200, 10, 90, 255}));
}

TEST_F(Pictures, WhiteAndBlackAreEmptyUnlessClaimed) {
    write("p.png", encodeRow({kWhite, builtinColor("iron"), kBlack}));
    EXPECT_THAT(sketch(valueOf(loadWorld("p.png"))), ElementsAre(".i."));
    const std::string scene = "world.size = [3, 1]\n[[place]]\nimage = 'p.png'\n";
    EXPECT_THAT(sketch(valueOf(loadScene(scene + "palette = { '#000' = 'wall' }"))),
                ElementsAre(".iw"));
    EXPECT_THAT(sketch(valueOf(loadScene(scene + "[materials.snow]\ncolor = '#fff'"))),
                ElementsAre("si."));
    EXPECT_THAT(sketch(valueOf(loadScene(scene + "material = 'wall'"))), ElementsAre("www"));
}

TEST_F(Pictures, ASoftEdgeGoesToTheNearerSideAndToNoThirdMaterial) {
    for (const Color ground : {kWhite, kBlack}) {
        for (const char* name : {"sand", "stone", "water", "wood"}) {
            const Color ink = builtinColor(name);
            const std::vector<Color> row{ground,
                                         mixed(ground, ink, 15),
                                         mixed(ground, ink, 40),
                                         mixed(ground, ink, 60),
                                         mixed(ground, ink, 85),
                                         ink};
            const World world = valueOf(loadWorld(write("p.png", encodeRow(row, 3))));
            EXPECT_EQ(world.counts()[valueOf(world.findMaterial(name))], 9) << name;
            EXPECT_THAT(sketch(world), testing::Each("..." + std::string(3, name[0])));
        }
    }
}

TEST_F(Pictures, AThinStrokeTakesAKeyThatThePictureUses) {
    const Color wall = builtinColor("wall");
    std::vector<Color> row(12, kWhite);
    row[0] = wall;
    row[9] = mixed(kWhite, wall, 65);
    row[10] = mixed(kWhite, wall, 35);
    EXPECT_THAT(sketch(valueOf(loadWorld(write("p.png", encodeRow(row))))),
                ElementsAre("w........w.."));
}

TEST_F(Pictures, AFaintStrokeTakesAKeyThatThePaletteNames) {
    write("p.png", encodeRow({kWhite, mixed(kWhite, {255, 0, 255}, 70), kWhite}));
    const std::string scene = "world.size = [3, 1]\n[[place]]\nimage = 'p.png'\n";
    EXPECT_THAT(sketch(valueOf(loadScene(scene + "palette = { '#f0f' = 'iron' }"))),
                ElementsAre(".i."));
}

TEST_F(Pictures, ASliverOfBackgroundBetweenTwoShapesIsNoThirdMaterial) {
    const Color sand = builtinColor("sand");
    const Color stone = builtinColor("stone");
    std::vector<Color> row(12, sand);
    row[0] = kBlack;
    row[10] = mixed(mixed(sand, stone, 40), kBlack, 45);
    row[11] = stone;
    const World world = valueOf(loadWorld(write("p.png", encodeRow(row))));
    EXPECT_EQ(world.counts()[valueOf(world.findMaterial("stone"))], 2);
}

TEST_F(Pictures, AnEdgeThatPassesThroughAKeyOrOvershootsMakesNoThirdMaterial) {
    const Color water = builtinColor("water");
    const Color snow = builtinColor("snow");
    const auto sketchOf = [](const std::vector<Color>& row) {
        return sketch(valueOf(loadWorld(write("p.png", encodeRow(row)))));
    };
    EXPECT_THAT(sketchOf({kWhite, snow, mixed(kWhite, water, 60), water}), ElementsAre("..ww"));
    EXPECT_THAT(sketchOf({kWhite, snow, water}), ElementsAre(".sw"));
    EXPECT_THAT(sketchOf({kBlack, {239, 203, 124}, builtinColor("sand")}), ElementsAre(".ss"));
}

TEST_F(Pictures, AShadeOfAKeyIsTakenForItAndNamed) {
    const Color shade = mixed(builtinColor("lava"), kBlack, 5);
    write("p.png", encodeRow({{253, 254, 252}, {253, 254, 252}, shade, shade}, 2));
    const std::string scene = "world.size = [4, 2]\n[[place]]\nimage = 'p.png'\n";
    EXPECT_THAT(warningsOf(scene),
                ElementsAre("a.toml:3: warning: p.png: the colour #e44b10 at pixel (2, 0) is taken "
                            "for 'lava', whose own colour no pixel has"));
    EXPECT_THAT(sketch(valueOf(loadScene(scene))), testing::Each("..ll"));
}

TEST_F(Pictures, APaletteKeysABackgroundOutOfAMask) {
    const Color art{120, 60, 30};
    write("p.png", encodeRow({kWhite,
                              {250, 250, 250},
                              mixed(kWhite, art, 30),
                              art,
                              kBlack,
                              {255, 0, 0},
                              art,
                              mixed(kWhite, art, 70),
                              kWhite}));
    const std::string scene = R"(world.size = [9, 1]
        [[place]]
        material = "wall"
        rect = [0, 0, 1, 1]
        [[place]]
        image = "p.png"
        material = "stone"
        palette = )";
    EXPECT_THAT(sketch(valueOf(loadScene(scene + "{ '#fff' = 'empty', '#f00' = 'iron' }"))),
                ElementsAre("w..ssiss."));
    EXPECT_THAT(warningsOf(scene + "{ '#0f0' = 'empty' }"),
                ElementsAre(testing::HasSubstr("'palette' cannot act")));
}

TEST_F(Pictures, SoftColoursAreComparedWithOnlySoManyKeys) {
    Palette palette;
    for (int i = 0; i < 1 << 16; ++i)
        palette.set({static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(i >> 8), 0}, kEmpty);
    Picture picture{5000, 1, std::vector<Color>(5000, kWhite)};
    for (std::size_t i = 0; i < picture.pixels.size(); i += 2) picture.pixels[i].r = 0;
    EXPECT_THAT(errorOf(maskStencil(picture, {}, 1, palette)), testing::HasSubstr("too many"));
}

TEST_F(Pictures, OtherFormatsAreRefusedAsWhatTheyAre) {
    using namespace std::string_literals;
    const std::vector<std::pair<std::string, std::string>> formats{
        {"\xff\xd8\xff\xe0", "a JPEG"}, {"BM\x46\1\0\0\0\0\0\0\x36\0\0\0"s, "a BMP"},
        {"GIF89a\1\0\1\0"s, "a GIF"},   {"RIFF\x24\0\0\0WEBPVP8 "s, "a WebP picture"},
        {"II*\0\x08\0\0\0"s, "a TIFF"}, {"MM\0*\0\0\0\x08"s, "a TIFF"}};
    for (const auto& [bytes, format] : formats) {
        for (const std::string name : {"p.png", "p.jpg", "p.toml", "p.scree", "p"}) {
            const std::string error =
                fmt::format("{}: is {}; save the picture as a PNG", name, format);
            EXPECT_EQ(errorOf(loadWorld(write(name, bytes))), error);
            EXPECT_EQ(
                errorOf(loadScene(fmt::format("world.size = [1, 1]\nplace.image = '{}'", name))),
                "a.toml:2: " + error);
        }
    }
}

TEST_F(Pictures, PathsMayComeFromWindows) {
    write(u8"Größe 1/Art/tiles.png", encodeRow({builtinColor("iron")}));
    for (const char* path : {R"("Art/tiles.png")", R"('art\TILES.png')", R"("art\\tiles.png")",
                             R"('..\GRÖßE 1\art\tiles.PNG')"}) {
        const std::string scene = "world.size = [1, 1]\n[[place]]\nimage = " + std::string(path);
        EXPECT_THAT(sketch(valueOf(loadWorld(write(u8"Größe 1/a.toml", scene)))), ElementsAre("i"));
    }
}

TEST_F(Pictures, ErrorsNameTheSceneAndThePicture) {
    write("odd.png", encodeRow({{0, 0, 0, 0}, {250, 2, 250}}));
    write("vast.png", encode({.width = 900000, .height = 900000}));
    write("photo.png", "\xff\xd8\xff\xe0");
    const std::vector<Refusal> refusals{
        {"'odd.png'\npalette = { '#c800c8' = 'sand' }", "a.toml:3: odd.png: ",
         "#fa02fa at pixel (1, 0) names no material; the nearest is 'sand', #c800c8"},
        {"'vast.png'", "a.toml:3: vast.png: ", "too large at 900000 x 900000"},
        {"'photo.png'", "a.toml:3: photo.png: ", "JPEG"},
        {"'nowhere.png'", "a.toml:3: nowhere.png: ", "no such file"},
        {"'odd.png'\npalette = { red = 'sand' }", "a.toml:4: ", "'red' is not a colour"},
        {"'odd.png'\npalette = { '#123' = 'snad' }", "a.toml:4: ", "did you mean 'sand'?"},
        {"'odd.png'\npalette = { '#123' = 'oil', '#112233' = 'ice' }", "a.toml:4: ", "twice"},
        {R"("art\tiles.png")", "a.toml:3: ", "write the path with /"},
    };
    for (const Refusal& refusal : refusals) {
        refusal.expect(
            errorOf(loadScene("world.size = [4, 4]\n[[place]]\nimage = " + refusal.input)));
    }
    EXPECT_THAT(errorOf(loadWorld("odd.png")), testing::StartsWith("odd.png: the colour #fa02fa"));
}

}  // namespace
}  // namespace scree
