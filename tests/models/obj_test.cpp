#include <array>
#include <cmath>
#include <map>
#include <string>

#include "model_files.hpp"

namespace scree::scene3d {
namespace {

double areaOf(const Model& model) {
    double area = 0;
    const Points p = cornersOf(model);
    for (std::size_t i = 0; i < p.size(); i += 3) {
        const auto across = [&](int u, int v) {
            return (p[i + 1][u] - p[i][u]) * (p[i + 2][v] - p[i][v]) -
                   (p[i + 1][v] - p[i][v]) * (p[i + 2][u] - p[i][u]);
        };
        area += std::hypot(across(0, 1), across(1, 2), across(2, 0)) / 2;
    }
    return area;
}

class Obj : public ModelFiles {
protected:
    fs::path file(const std::string& text) const { return write("a.obj", text); }

    const std::string vertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
};

TEST_F(Obj, OpensInEveryFormOfText) {
    const std::vector<std::string> forms{
        "# 20\xb0\no W\xfcrfel\n" + vertices + "f 1 2 3",
        "\xef\xbb\xbfv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3\r\n",
        "v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1/1/1 2//1 3/1",
        "# from C:\\art\\\nv 0 0 0\n\tv +1. 0 0 1 # w\nv 0.0 .1e1 -0\nf 1 2 3 \n",
        "v 9 9 9\n" + vertices + "f -3 -2 -1\nv 8 8 8\nl 1 2\np 1\nf 1 2\n",
        vertices + "f 1 2 3 # 4 5\n\x1a",
        "mtllib gone.mtl\nusemtl gone\nf 1 2 3\n" + vertices};
    for (const std::string& text : forms) {
        const Model model = open(file(text));
        EXPECT_EQ(cornersOf(model), kTriangle) << text;
        EXPECT_EQ(model.colors, std::vector{kNeutral});
    }
}

TEST_F(Obj, TextThatCannotBeMatchedIsNamed) {
    std::string utf16 = "\xff\xfe";
    for (const char c : vertices + "f 1 2 3") utf16 += {c, '\0'};
    expectRefused(file(utf16), "save it as UTF-8");
    write("grün.mtl", "newmtl gr\xfcn\nKd 0 1 0\n");
    const std::string face = vertices + "usemtl gr\xfcn\nf 1 2 3\n";
    EXPECT_EQ(open(file("mtllib grün.mtl\n" + face)).colors, (std::vector<Color>{{0, 255, 0}}));
    const Model grey = open(file("mtllib gr\xfcn.mtl\n" + face));
    ASSERT_EQ(grey.warnings.size(), 1U);
    EXPECT_TRUE(grey.warnings[0].ends_with("save it as UTF-8")) << grey.warnings[0];
}

TEST_F(Obj, ConcaveFacesKeepTheirAreaFromAnyCornerAndSide) {
    const std::map<double, std::vector<std::array<int, 2>>> outlines{
        {4, {{0, 0}, {2, 1}, {4, 0}, {2, 3}}},
        {7, {{0, 0}, {1, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}},
        {8, {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}}};
    for (const auto& [area, outline] : outlines) {
        const std::size_t count = outline.size();
        for (std::size_t start = 0; start < 2 * count; ++start) {
            std::string text;
            std::string face = "f";
            for (std::size_t i = 0; i < count; ++i) {
                const std::array point{outline[i][0], outline[i][1], 5};
                text += fmt::format("v {} {} {}\n", point[start % 3], point[(start + 1) % 3],
                                    point[(start + 2) % 3]);
                face += fmt::format(" {}", 1 + (start < count ? start + i : start - i) % count);
            }
            EXPECT_EQ(areaOf(open(file(text + face))), area) << text << face;
        }
    }
}

TEST_F(Obj, ATwistedQuadKeepsBothHalves) {
    EXPECT_EQ(open(file("v 0 0 0\nv 4 0 0\nv 0 3 1\nv 2 3 0\nf 1 2 3 4\n")).colors.size(), 2U);
}

TEST_F(Obj, TakesColoursFromMaterialsAndVertices) {
    write("Data/My Paint.mtl",
          "newmtl Material #1\r\nKd 1 0 0.2\r\nd 0.4\r\nnewmtl photo\nKd 0 0 0\nmap_Kd gone.png\n"
          "newmtl black\nKd 0 0 0\nTr 1");
    std::string text = vertices + "mtllib data\\my paint.mtl\n";
    for (const char* name : {"Material #1", "photo", "missing", "black"})
        text += fmt::format("usemtl {}\nf 1 2 3\n", name);
    text += "v 0 0 0 1 0 0\nv 1 0 0 0 255 0\nv 0 1 0 0 1 0\nf 4 5 6\n";
    EXPECT_EQ(open(file(text)).colors,
              (std::vector<Color>{{255, 0, 51, 102}, kNeutral, kNeutral, {0, 0, 0}, {85, 170, 0}}));
}

TEST_F(Obj, TheFirstLibraryWins) {
    write("one.mtl", "newmtl paint\nKd 0.2 0.2 0.2\n");
    write("two.mtl", "newmtl paint\nKd 1 0 0\nnewmtl rust\nKd 1 0 0\n");
    const std::string faces = "usemtl paint\nf 1 2 3\nusemtl rust\nf 1 2 3\n";
    EXPECT_EQ(open(file(vertices + "mtllib one.mtl two.mtl\n" + faces)).colors,
              (std::vector<Color>{{51, 51, 51}, {255, 0, 0}}));
}

TEST_F(Obj, WarnsOfMaterialsThatBeginWithTheSameWord) {
    const Model model = open(file(vertices + "usemtl a 1\nf 1 2 3\nusemtl a 1\nusemtl a 2\n"));
    ASSERT_EQ(model.warnings.size(), 1U);
    EXPECT_NE(model.warnings[0].find(":7: warning: materials that begin"), std::string::npos);
}

TEST_F(Obj, FaultsAreRefusedByLine) {
    const std::map<std::string, std::string> faults{
        {"v 0 nan 0", ":4: 'nan' is not a finite number"},
        {"v 0 0 -inf", ":4: '-inf' is not a finite number"},
        {"v 1.1e9 0 0\r\n", ":4: vertex 4 has a coordinate past the limit"},
        {"v 1e999 0 0", ":4: '1e999' is not a finite number"},
        {"v 0 0 1.#QNAN", ":4: '1.#QNAN' is not a finite number"},
        {"v 0 0,5 0", ":4: '0,5' has a comma; a decimal takes a point"},
        {"v 1 \\\n2 3", ":4: a line cannot be continued with \\; join it to the next"},
        {"\r\n\rf 1 2 3\\\n4", ":6: a line cannot be continued"},
        {"v 1 2", ":4: a vertex needs 3"},
        {"v\nf 1 2 3\n", ":4: a vertex needs 3"},
        {"g" + std::string(16 << 20, 'x'), ":4: the line is longer than the limit"},
        {"f\nf 1 2 3\n", ":4: a face needs 3 corners"},
        {"f 1 2 4\n", ":4: an index is out of range: there are 3 vertices"},
        {"f -4 1 2\n", ":4: an index is out of range"},
        {"f 0 1 2\n", ":4: '0' is not a vertex index"},
        {"f 1 2 4294967299\n", ":4: '4294967299' is not a vertex index"},
        {"f 1 2 x\n", ":4: 'x' is not a vertex index"},
        {"f 1 2 3\nf 1 2", ":5: the file is truncated"},
        {"l 1 2\n", "has no triangles"}};
    for (const auto& [text, cause] : faults) expectRefused(file(vertices + text), cause);
}

TEST_F(Obj, RefusesMoreMaterialsThanTheLimit) {
    std::string text;
    for (int material = 0; material <= 100'000; ++material)
        text += fmt::format("usemtl {}\n", material);
    expectRefused(write("a.obj", text), "more materials than the limit");
    text.clear();
    for (int material = 0; material <= 100'000; ++material) text += "newmtl a\n";
    write("a.mtl", text);
    expectRefused(file("mtllib a.mtl\n"), "more materials than the limit");
}

TEST_F(Obj, OnlyAConcaveFaceHasALimitOnItsCorners) {
    const auto star = [&](int corners, double depth) {
        std::string text;
        std::string face = "f";
        for (int i = 0; i < corners; ++i) {
            const double radius = 100 - depth * (i % 2);
            const double angle = 6.28 * i / corners;
            text += fmt::format("v {} {} 0\n", radius * std::cos(angle), radius * std::sin(angle));
            face += fmt::format(" {}", i + 1);
        }
        return file(text + face);
    };
    EXPECT_EQ(open(star(10'000, 0)).colors.size(), 9'998U);
    EXPECT_EQ(open(star(4'000, 50)).colors.size(), 3'998U);
    expectRefused(star(4'001, 50), ":4002: a concave face has more corners than the limit of 4000");
}

}  // namespace
}  // namespace scree::scene3d
