// Haze and surface light, which draw on the cells around a pixel.
#include "base/rect.hpp"
#include "engine/worlds.hpp"
#include "properties.hpp"
#include "render/haze.hpp"

namespace scree::test {
namespace {

struct Drawn {
    Drawn(const Box& box, Rect shown)
        : rect(shown), colors(static_cast<std::size_t>(area(shown))), glow(colors.size()) {
        EXPECT_TRUE(box.world.render(rect, colors, {glow}));
    }

    Color color(Point cell) const { return colors[indexIn(rect, cell)]; }

    bool agreesWith(const Drawn& whole) const {
        for (int y = rect.y; y < rect.y + rect.height; ++y) {
            for (int x = rect.x; x < rect.x + rect.width; ++x) {
                const std::size_t own = indexIn(rect, {x, y});
                const std::size_t other = indexIn(whole.rect, {x, y});
                if (colors[own] != whole.colors[other] || glow[own] != whole.glow[other]) {
                    return false;
                }
            }
        }
        return true;
    }

    Rect rect;
    std::vector<Color> colors;
    std::vector<std::uint8_t> glow;
};

TEST(Rendering, APixelIsTheSameInAnyRectangle) {
    forSeeds(4, [](std::uint64_t seed) {
        Box box = randomBox(seed, allMaterials());
        box.run(20);
        const Rect world = box.world.def().bounds.value_or(Rect{});
        const Drawn whole(box, {world.x - 20, world.y - 20, world.width + 40, world.height + 40});
        for (const Point size : {Point{1, 1}, Point{13, 5}}) {
            for (int y = world.y - 2; y < world.y + world.height + 2; y += size.y + 2) {
                for (int x = world.x - 2; x < world.x + world.width + 2; x += size.x + 2) {
                    RC_ASSERT(Drawn(box, {x, y, size.x, size.y}).agreesWith(whole));
                }
            }
        }
    });
}

TEST(Rendering, HazeFadesEvenlyAcrossAChunkBorderAndStaysNear) {
    Box box(128, 128);
    const Drawn drawn(box.place("steam", {64, 64, 1, 1}), {0, 0, 128, 128});
    EXPECT_GT(drawn.color({64, 64}).a, drawn.color({63, 64}).a);
    EXPECT_GT(drawn.color({62, 64}).a, 0);
    EXPECT_EQ(drawn.color({62, 63}), drawn.color({66, 65}));
    EXPECT_EQ(drawn.color({64, 63 - Haze::kReach}).a, 0);
    EXPECT_EQ(drawn.color({63 - Haze::kReach, 64}).a, 0);
}

TEST(Rendering, AFullGasKeepsItsOwnColourUpToTheWalls) {
    Box box(8, 8, builtinsWith(R"(
        [materials.fog]
        state = "gas"
        color = "#ff00ff80"
        grain = 0
    )"));
    const Drawn drawn(box.place("fog", {0, 0, 8, 8}), {0, 0, 8, 8});
    for (const Color color : drawn.colors) EXPECT_EQ(color, (Color{255, 0, 255, 128}));
}

TEST(Rendering, HazeNeitherTintsNorPassesASlantedWall) {
    Box clear(12, 12);
    Box fiery(12, 12);
    for (int y = 0; y < 12; ++y) {
        clear.place("glass", {y, y, 1, 1});
        fiery.place("fire", {0, y, y + 1, 1}).place("glass", {y, y, 1, 1});
    }
    const Drawn expected(clear, {0, 0, 12, 12});
    for (int y = 0; y < 12; ++y) EXPECT_TRUE(Drawn(fiery, {y, y, 12 - y, 1}).agreesWith(expected));
}

}  // namespace
}  // namespace scree::test
