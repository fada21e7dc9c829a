#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include <scree/streaming.hpp>

#include "engine/worlds.hpp"

namespace scree::test {
namespace {

constexpr int kSide = 64;

/// A rectangle of the cave in indices of the palette, made of chunks that start at its corner.
Stencil generate(std::uint64_t seed, Rect rect) {
    const Generator generator = caveGenerator();
    Stencil piece{rect, std::vector<MaterialId>(rect.width * rect.height)};
    for (int y = 0; y < rect.height; y += kSide) {
        for (int x = 0; x < rect.width; x += kSide) {
            Stencil chunk{{rect.x + x, rect.y + y, kSide, kSide},
                          std::vector<MaterialId>(kSide * kSide)};
            generator.fill(seed, chunk);
            for (int row = 0; row < kSide; ++row) {
                std::copy_n(&chunk.materials[row * kSide], kSide,
                            &piece.materials[(y + row) * rect.width + x]);
            }
        }
    }
    return piece;
}

MaterialId at(const Stencil& piece, int x, int y) {
    return piece.materials[(y - piece.rect.y) * piece.rect.width + x - piece.rect.x];
}

Box placed(Stencil piece) {
    Box box(WorldDef{.bounds = piece.rect});
    std::vector<MaterialId> ids;
    for (const std::string_view name : caveGenerator().palette) ids.push_back(box.id(name));
    for (MaterialId& entry : piece.materials) entry = ids.at(entry);
    EXPECT_TRUE(box.world.place({std::move(piece)}));
    return box;
}

int changedCells(const std::vector<MaterialId>& before, const std::vector<MaterialId>& after) {
    int changed = 0;
    for (std::size_t index = 0; index < before.size(); ++index)
        changed += before[index] != after[index] ? 1 : 0;
    return changed;
}

TEST(Cave, IsMadeOfBuiltInMaterialsThatCanBeDug) {
    const Generator generator = caveGenerator();
    EXPECT_EQ(generator.name, "cave");
    EXPECT_EQ(generator.palette.front(), "empty");
    const Box box(8, 8);
    for (const std::string_view name : generator.palette) {
        EXPECT_TRUE(box.world.findMaterial(name)) << name;
        EXPECT_NE(name, "wall");
    }
}

TEST(Cave, FollowsFromTheSeedAndThePlaceAlone) {
    const Rect rect{-256, 128, 256, 256};
    const Stencil first = generate(7, rect);
    EXPECT_NE(generate(8, rect).materials, first.materials);
    EXPECT_EQ(generate(7, rect).materials, first.materials);
}

// Stored worlds hold only the chunks that changed, so any other cave would not fit them.
TEST(Cave, IsTheSameOnEveryCompiler) {
    std::uint64_t digest = 0;
    for (const MaterialId entry : generate(1, {-512, -256, 1024, 512}).materials)
        digest = digest * 1000003 + entry;
    EXPECT_EQ(digest, 15040093967608261202U);
}

TEST(Cave, HasTheSameShapeWhereverChunksBegin) {
    const Stencil whole = generate(3, {-512, -512, 1024, 1024});
    const Stencil shifted = generate(3, {-480, -480, 960, 960});
    int differing = 0;
    for (int y = -480; y < 480; ++y) {
        for (int x = -480; x < 480; ++x)
            differing += (at(whole, x, y) == kEmpty) != (at(shifted, x, y) == kEmpty) ? 1 : 0;
    }
    EXPECT_EQ(differing, 0);
}

TEST(Cave, HasADryHollowWithAFloorAtTheOrigin) {
    const std::vector<std::string> palette = caveGenerator().palette;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        const Stencil piece = generate(seed, {-64, -64, 128, 128});
        for (int x = -8; x <= 8; ++x) {
            int floor = -10;
            while (floor < 40 && at(piece, x, floor) == kEmpty) ++floor;
            ASSERT_GE(floor, 10) << "seed " << seed;
            ASSERT_EQ(palette[at(piece, x, floor)], "sand") << "seed " << seed;
        }
    }
}

TEST(Cave, IsAsOpenAtTheLimitsAsAtTheOrigin) {
    constexpr int kWidth = 1792;
    constexpr int kHeight = 896;
    for (const Point corner :
         {Point{-kWidth / 2, -kHeight / 2}, Point{-kMaxCoordinate, -kMaxCoordinate},
          Point{kMaxCoordinate - kWidth, kMaxCoordinate - kHeight}}) {
        const Stencil piece = generate(5, {corner.x, corner.y, kWidth, kHeight});
        const auto open = static_cast<double>(std::ranges::count(piece.materials, kEmpty));
        EXPECT_NEAR(open / (kWidth * kHeight), 0.4, 0.06) << corner.x;
    }
}

TEST(Cave, HoldsAnOrdinaryTunnel) {
    for (const std::uint64_t seed : {1, 2}) {
        Box box = placed(generate(seed, {2048, 0, 512, 256}));
        int broken = 0;
        for (int x = 2060; x < 2550; x += 4) {
            ASSERT_TRUE(box.run(1).world.dig({Disc{x, 128, 9}}));
            for (const Event& event : box.world.events())
                broken += event.kind == EventKind::Break ? static_cast<int>(event.size) : 0;
        }
        EXPECT_LT(broken, 100) << seed;
    }
}

TEST(Cave, IsAtRestAsGenerated) {
    struct Case {
        std::uint64_t seed;
        Point corner;
        std::string_view holds;
        int ticks;
    };
    // Ice and lava move nothing, but take a while to cool or warm what they touch.
    for (const Case& piece : {Case{3, {4096, 0}, "water", 30}, Case{5, {-9984, 7040}, "ice", 300},
                              Case{1, {0, 0}, "lava", 1800}}) {
        SCOPED_TRACE(piece.holds);
        Box box = placed(generate(piece.seed, {piece.corner.x, piece.corner.y, 1024, 512}));
        ASSERT_GT(box.count(piece.holds), 1000U);
        const std::vector<MaterialId> before = box.cells();
        EXPECT_TRUE(box.settle(piece.ticks));
        EXPECT_LE(changedCells(before, box.cells()), 4);
    }
}

}  // namespace
}  // namespace scree::test
