#include <algorithm>

#include <gtest/gtest.h>

#include "sandbox/play/canvas.hpp"
#include "sandbox/play/document.hpp"
#include "sandbox/play/rects.hpp"
#include "sandbox/play/viewport.hpp"
#include "sandbox/support.hpp"

namespace scree::sandbox {
namespace {

constexpr Rect kBounds{-40, 10, 480, 270};

TEST(SandboxViewport, FitsTheWorldInTheMiddleAtAWholeZoomIfOneIsNear) {
    Viewport viewport;
    viewport.frame(1000, 600, kBounds);
    EXPECT_EQ(viewport.zoom(), 2);
    EXPECT_EQ(viewport.toPixel({-40, 10}), (Vec2{20, 30}));
    viewport.frame(840, 600, kBounds);
    EXPECT_EQ(viewport.zoom(), 1.75);
    EXPECT_EQ(viewport.visible(), kBounds);
}

TEST(SandboxViewport, ZoomsAboutThePointer) {
    Viewport viewport;
    viewport.frame(840, 600, kBounds);
    const Vec2 pointer{301, 222};
    const Vec2 under = viewport.toWorld(pointer);
    for (const int rungs : {1, 1, 5, 30, -3, -9}) {
        const double before = viewport.zoom();
        viewport.zoomAbout(pointer, rungs);
        EXPECT_EQ(viewport.zoom() > before, rungs > 0);
        EXPECT_EQ(viewport.zoom(), std::round(viewport.zoom()));
        EXPECT_LT(distance(viewport.toWorld(pointer), under), 0.5);
    }
}

TEST(SandboxViewport, NeverLosesTheWorldNorTakesOnTooMuchOfIt) {
    Viewport viewport;
    viewport.frame(1000, 600, kBounds);
    viewport.pan({1e9, -1e9});
    EXPECT_GT(areaOf(viewport.visible()), 0);
    for (const std::optional<Rect> bounds : {std::optional<Rect>{}, {{0, 0, kMaxSide, kMaxSide}}}) {
        viewport.frame(3840, 2160, bounds);
        viewport.zoomAbout({}, -40);
        viewport.pan({-1e15, 0});
        EXPECT_GT(areaOf(viewport.visible()), 0);
        EXPECT_LT(areaOf(viewport.visible()), kMaxStencilCells / 2);
    }
}

TEST(SandboxViewport, FollowsOnlyWhereThereIsMoreToSee) {
    Viewport viewport;
    viewport.frame(1000, 600, kBounds);
    viewport.follow({430, 270});
    EXPECT_EQ(viewport.toPixel({-40, 10}), (Vec2{20, 30}));
    viewport.zoomAbout({}, 5);
    ASSERT_FALSE(holds(viewport.visible(), {400, 250}));
    viewport.follow({400, 250});
    EXPECT_TRUE(holds(viewport.visible(), {400, 250}));
}

/// Keeps a copy, as a texture does, from nothing but the rectangles that the canvas reports.
struct Screen {
    std::int64_t show(World& world, Rect view, double zoom, Lens lens) {
        const std::vector<Rect> changed = must(canvas.update(world, view, zoom, lens));
        const imaging::Image& image = canvas.image();
        if (texture.width != image.width || texture.height != image.height) {
            texture = {image.width, image.height};
        }
        std::int64_t uploaded = 0;
        for (const Rect rect : changed) {
            uploaded += areaOf(rect);
            for (int y = rect.y; y < rect.y + rect.height; ++y) {
                std::copy_n(&image.at(rect.x, y), rect.width, &texture.at(rect.x, y));
            }
        }
        return uploaded;
    }

    Canvas canvas;
    imaging::Image texture;
};

TEST(SandboxCanvas, DirtyRectanglesAddUpToAFreshPicture) {
    for (const auto& [lens, zoom] :
         {std::pair{Lens::Normal, 2.0}, {Lens::Normal, 0.25}, {Lens::Heat, 2.0}}) {
        Document document(emptyWorld(kBounds), kAmpleBytes);
        World& world = document.world();
        must(world.place({Disc{0, 200, 9}, idOf(world, "lava")}));
        must(world.place({Disc{380, 40, 6}, idOf(world, "fire")}));
        must(world.addBody({Rect{200, 30, 20, 12}, idOf(world, "wood")}));
        Screen screen;
        for (int tick = 0; tick < 12; ++tick) {
            for (int i = 0; i < 3; ++i) document.step();
            if (tick == 8) must(document.rewind(15));
            screen.show(world, kBounds, zoom, lens);
        }
        Screen fresh;
        fresh.show(world, kBounds, zoom, lens);
        EXPECT_TRUE(screen.texture.pixels == fresh.texture.pixels) << zoom;
    }
}

TEST(SandboxCanvas, UploadsOnlyWhatHasChanged) {
    for (const Lens lens : {Lens::Normal, Lens::Pressure}) {
        World world = emptyWorld(kBounds);
        Screen screen;
        EXPECT_GE(screen.show(world, kBounds, 2, lens), areaOf(kBounds));
        EXPECT_EQ(screen.show(world, kBounds, 2, lens), 0);
        must(world.place({Rect{100, 100, 2, 2}, idOf(world, "sand")}));
        EXPECT_EQ(screen.show(world, kBounds, 2, lens), 16 * 16);
    }
}

TEST(SandboxCanvas, LavaLightsTheAirAndItsPictureFollowsTheView) {
    World world = emptyWorld(std::nullopt);
    const Point far{-100'000'000, 300'000'000};
    must(world.place({Disc{far.x, far.y, 8}, idOf(world, "lava")}));
    Screen screen;
    screen.show(world, {0, 0, 200, 100}, 4, Lens::Normal);
    screen.show(world, {far.x - 100, far.y - 50, 200, 100}, 4, Lens::Normal);
    EXPECT_LT(screen.texture.width, 600);
    const Rect region = screen.canvas.region();
    const auto redAt = [&](int dx) {
        return screen.texture.at(far.x + dx - region.x, far.y - region.y).r;
    };
    EXPECT_GT(redAt(12), redAt(90) + 20);
}

}  // namespace
}  // namespace scree::sandbox
