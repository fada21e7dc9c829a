// Drawing cells, particles and bodies.
#include <gmock/gmock.h>

#include "base/rect.hpp"
#include "engine/worlds.hpp"
#include "properties.hpp"
#include "render/haze.hpp"
#include "world/simulation.hpp"

namespace scree::test {
namespace {

struct Drawn {
    Drawn(const Box& box, Rect shown, RenderOptions options = {})
        : rect(shown), colors(static_cast<std::size_t>(area(shown))), glow(colors.size()) {
        options.glow = glow;
        EXPECT_TRUE(box.world.render(rect, colors, options));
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

constexpr Color kClear{0, 0, 0, 0};

/// A block in which every other cell has a colour of its own.
Stencil painted(const Box& box, std::string_view name, Rect rect) {
    Stencil made{rect, std::vector(area(rect), box.id(name))};
    for (int index = 0; index < area(rect); ++index) {
        made.art.push_back(index % 2 == 0 ? Color{std::uint8_t(index), 9, 200} : kClear);
    }
    return made;
}

/// With heat, art, bodies, crumbs, spray and particles.
Box busyBox(std::uint64_t seed) {
    Box box = randomBox(seed, allMaterials());
    const Rect world = *box.world.def().bounds;
    Rolls rolls(seed);
    const auto anywhere = [&](int width, int height) {
        return Rect{world.x + static_cast<int>(rolls.below(world.width - width)),
                    world.y + static_cast<int>(rolls.below(world.height - height)), width, height};
    };
    for (const char* name : {"wall", "stone", "sand", "smoke"}) {
        box.place(name, anywhere(30, 9), rolls.between(300, 2000));
    }
    EXPECT_TRUE(box.world.place({painted(box, "wall", anywhere(41, 7))}));
    const Rect room = anywhere(40, 40);
    box.place("empty", room).place("water", {room.x, room.y, 40, 3});
    box.add("wood", painted(box, "wood", {room.x + 9, room.y + 9, 21, 6}), {.angle = 0.4});
    box.add("stone", Rect{room.x + 9, room.y + 25, 9, 9}, {.temperature = 700});
    box.run(16);
    const Rect crater = anywhere(1, 1);
    return std::move(box.blast({.at = centreOf({crater.x, crater.y}), .radius = 12}).run(4));
}

/// Any will do that differ from cell to cell.
void makeUpBodyTexture(Rect tile, BodyTexture& bodyTextures) {
    bodyTextures.hasArt = (tile.x >> kChunkShift) % 2 == 0;
    for (int y = 0; y < kChunkSide; ++y) {
        for (int x = 0; x < kChunkSide; ++x) {
            bodyTextures.grain[y][x] = grainAt(grain(), {y, -x});
            bodyTextures.art[y][x] = x * y % 7 == 1 ? Color{std::uint8_t(x), 2, 3} : kNoArt;
        }
    }
}

TEST(Rendering, EveryInstructionSetDrawsTheSame) {
    forSeeds(24, [](std::uint64_t seed) {
        const Box box = busyBox(seed);
        const Simulation& simulation = Simulation::of(box.world);
        const Rect rect = grow(*box.world.def().bounds, seed % 2 == 0 ? 5 : -9);
        const auto draw = [&](std::size_t isa, bool bodies, bool glows) {
            std::vector<Color> colors(area(rect));
            std::vector<std::uint8_t> glow(glows ? colors.size() : 0);
            Renderer(simulation.materials, makeUpBodyTexture, isa)
                .render(simulation.grid, nullptr, bodies,
                        {rect, std::size_t(rect.width), colors, glow});
            return std::pair(colors, glow);
        };
        const std::size_t scalar = supportedIsas().size() - 1;
        for (const bool bodies : {true, false}) {
            const auto expected = draw(scalar, bodies, true);
            for (std::size_t isa = 0; isa < scalar; ++isa) {
                ASSERT_EQ(draw(isa, bodies, true), expected);
                ASSERT_EQ(draw(isa, bodies, false).first, expected.first);
            }
        }
    });
}

TEST(Rendering, WhatAChunkRemembersOfItsRowsNeverGoesStale) {
    forSeeds(4, [](std::uint64_t seed) {
        Box box = busyBox(seed);
        const Simulation& simulation = Simulation::of(box.world);
        const Snapshot start = box.world.snapshot();
        const auto draw = [&](std::size_t isa, Rect rect) {
            std::vector<Color> colors(area(rect));
            Renderer(simulation.materials, makeUpBodyTexture, isa)
                .render(simulation.grid, nullptr, true, {rect, std::size_t(rect.width), colors});
            return colors;
        };
        Rolls rolls(seed);
        for (int tick = 0; tick < 16; ++tick) {
            const Rect rect{0, static_cast<int>(rolls.below(64)), 128, 40};
            // The plain kernel asks nothing of what is remembered.
            ASSERT_EQ(draw(0, rect), draw(supportedIsas().size() - 1, rect));
            box.place(tick % 2 == 0 ? "wall" : "empty", {0, rect.y + 20, 128, 3}).run(1);
            if (tick == 8) {
                ASSERT_TRUE(box.world.restore(start));
            }
        }
    });
}

TEST(Rendering, APixelIsTheSameInAnyRectangle) {
    forSeeds(4, [](std::uint64_t seed) {
        const Box box = busyBox(seed);
        const Rect world = box.world.def().bounds.value_or(Rect{});
        const Drawn whole(box, {world.x - 20, world.y - 20, world.width + 40, world.height + 40});
        for (const Point size : {Point{1, 1}, Point{13, 5}, Point{41, 2}}) {
            for (int y = world.y - 2; y < world.y + world.height + 2; y += size.y + 2) {
                for (int x = world.x - 2; x < world.x + world.width + 2; x += size.x + 2) {
                    ASSERT_TRUE(Drawn(box, {x, y, size.x, size.y}).agreesWith(whole));
                }
            }
        }
    });
}

/// Bands of rock, with a body, a hot patch, art and holes in them, under a pool and a cloud.
Box strata(std::uint64_t seed, Rect bounds, const std::string& isa) {
    Box box({.bounds = bounds}, builtins(), {.threads = 1, .isa = isa});
    Rolls rolls(seed);
    const auto any = [&](int limit) { return static_cast<int>(rolls.below(limit)); };
    const std::array names = {"stone", "wall", "ice", "stone", "empty", "water", "smoke", "fire"};
    for (int y = bounds.y; y < bounds.y + bounds.height; y += 1 + any(30))
        box.place(names.at(any(names.size())), {bounds.x, y, bounds.width, 30});
    const auto spot = [&] {
        return Rect{bounds.x + any(bounds.width), bounds.y + any(bounds.height), 1 + any(3), 1};
    };
    for (const char* name : names) box.place(name, spot());
    box.place("wall", spot(), 900);
    EXPECT_TRUE(box.world.place({painted(box, "wall", spot())}));
    const Rect slab{bounds.x + 2, bounds.y + 70, 150, 20};
    box.place("empty", slab).add("stone", slab);
    return box;
}

TEST(Rendering, EveryInstructionSetDrawsBandsOfRockTheSame) {
    forSeeds(12, [](std::uint64_t seed) {
        constexpr Rect kBounds{-70, -30, 260, 230};
        const Rect rect = grow(kBounds, -static_cast<int>(seed % 20));
        const Drawn expected(strata(seed, kBounds, "scalar"), rect);
        for (const std::string& isa : supportedIsas())
            ASSERT_TRUE(Drawn(strata(seed, kBounds, isa), rect).agreesWith(expected));
    });
}

TEST(Rendering, AStreamedCanvasHoldsWhatSmallOnesDoAndNothingMore) {
    constexpr Rect kBounds{-100, -40, 1100, 640};
    constexpr Color kUntouched{1, 2, 3, 4};
    std::size_t offset = 0;
    for (const std::string& isa : supportedIsas()) {
        const Box box = strata(++offset, kBounds, isa);
        // Its first and last tiles are narrow or whole, and its rows begin at every place in a
        // line.
        const Rect rect = offset % 2 == 0 ? Rect{-67, -33, 1029, 601} : Rect{-64, 0, 1024, 576};
        ASSERT_GE(area(rect), kStreamedArea);
        const std::size_t stride = rect.width + 2 + (rect.width + 1) % 2;
        std::vector<Color> colors(offset + stride * rect.height, kUntouched);
        std::vector<std::uint8_t> glow(colors.size(), 9);
        auto expected = std::pair(colors, glow);
        const auto draw = [&](Rect part, std::span<Color> into, std::span<std::uint8_t> glowInto) {
            const std::size_t first = offset + (part.y - rect.y) * stride;
            return box.world.render(part, into.subspan(first), {glowInto.subspan(first), stride});
        };
        ASSERT_TRUE(draw(rect, colors, glow));
        for (int y = rect.y; y < rect.y + rect.height; y += 100) {
            ASSERT_TRUE(draw(intersect(rect, {rect.x, y, rect.width, 100}), expected.first,
                             expected.second));
        }
        EXPECT_TRUE(colors == expected.first && glow == expected.second) << isa;
    }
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

TEST(Rendering, SprayStreaksThroughTheAirBelowIt) {
    Box box(8, 200);
    box.place("water", {4, 0, 1, 1}).run(30);
    const std::vector<MaterialId> cells = box.cells();
    const auto y = static_cast<int>(std::ranges::find(cells, box.id("water")) - cells.begin()) / 8;
    const Drawn drawn(box, {0, 0, 8, 200});
    EXPECT_GT(drawn.color({4, y}).a, drawn.color({4, y + 1}).a);
    EXPECT_GT(drawn.color({4, y + 1}).a, 0);
    EXPECT_EQ(drawn.color({4, y + 1 + kLongestStreak}), kClear);
    EXPECT_EQ(drawn.color({3, y}), kClear);
}

TEST(Rendering, EveryInstructionSetDrawsUniformChunksTheSame) {
    const auto draw = [](const std::string& isa) {
        Box box({.bounds = Rect{0, 0, 448, 192}}, builtins(), {.isa = isa});
        int x = 0;
        for (const char* name : {"stone", "sand", "water", "lava", "steam", "empty"})
            box.place(name, {x += 64, 64, 64, 128});
        const Drawn drawn(box, {3, 66, 440, 120});
        return std::pair(drawn.colors, drawn.glow);
    };
    for (const std::string& isa : supportedIsas()) EXPECT_TRUE(draw(isa) == draw("scalar")) << isa;
}

TEST(Rendering, EachOfHundredsOfMaterialsShowsItsOwnColour) {
    constexpr int kCount = 600;
    constexpr Rect kBounds{0, 0, 100, 30};
    std::string text;
    for (int index = 0; index < kCount; ++index) {
        text += fmt::format("[materials.m{0}]\nstate = 'solid'\ncolor = '#{0:06x}'\ngrain = 0\n",
                            index);
    }
    for (const std::string& isa : supportedIsas()) {
        Box box({.bounds = kBounds}, builtinsWith(text), {.isa = isa});
        Rolls rolls(1);
        Stencil cells{kBounds};
        std::vector<Color> expected;
        for (int cell = 0; cell < area(kBounds); ++cell) {
            const std::uint32_t index = rolls.below(kCount);
            cells.materials.push_back(box.id(fmt::format("m{}", index)));
            expected.push_back({0, std::uint8_t(index >> 8), std::uint8_t(index), 255});
        }
        ASSERT_TRUE(box.world.place({std::move(cells)}));
        EXPECT_TRUE(Drawn(box, kBounds).colors == expected) << isa;
    }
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

TEST(Rendering, AFullHazeOfAnyOpacityKeepsItAndStaysWhite) {
    for (int opacity = 2; opacity <= 255; ++opacity) {
        const Pixel white{{255, 255, 255, static_cast<std::uint8_t>(opacity)}, 255};
        Haze haze({0, 0, 1, 1});
        haze.open({0, 0}, white);
        haze.spread();
        EXPECT_EQ(haze.at({0, 0}).color, white.color);
        EXPECT_EQ(haze.at({0, 0}).glow, opacity);
    }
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

TEST(Rendering, AChangeShowsOnlyNearItselfAndJustBelow) {
    forSeeds(4, [](std::uint64_t seed) {
        Box box = randomBox(seed, allMaterials());
        const Rect world = *box.run(20).world.def().bounds;
        const std::vector<std::string> names = {"empty", "fire", "wall", "smoke", "water"};
        Rolls rolls(seed);
        for (int edit = 0; edit < 100; ++edit) {
            const Rect cell{world.x + static_cast<int>(rolls.below(world.width)),
                            world.y + static_cast<int>(rolls.below(world.height)), 1, 1};
            const Drawn before(box, world, {.bodies = false, .particles = false});
            const Drawn after(box.place(names[edit % names.size()], cell), world,
                              {.bodies = false, .particles = false});
            for (int index = 0; index < area(world); ++index) {
                if (before.colors[index] == after.colors[index]) continue;
                const Point at{world.x + index % world.width, world.y + index / world.width};
                ASSERT_TRUE(contains(grow(cell, Haze::kReach), at) ||
                            contains({cell.x, cell.y, 1, 1 + kLitDepth}, at));
            }
        }
    });
}

TEST(Rendering, AStrideLeavesTheRestOfTheBufferAlone) {
    const Box box = busyBox(1);
    constexpr Color kOld{1, 2, 3, 4};
    constexpr std::size_t kStride = 200;
    for (const Rect rect : {Rect{-90, -90, 150, 120}, Rect{-5, 3, 11, 9}}) {
        const Drawn expected(box, rect);
        std::vector colors(kStride * (rect.height - 1) + rect.width, kOld);
        std::vector<std::uint8_t> glow(colors.size(), 7);
        ASSERT_TRUE(box.world.render(rect, colors, {glow, kStride}));
        for (std::size_t index = 0; index < colors.size(); ++index) {
            const Point at{rect.x + int(index % kStride), rect.y + int(index / kStride)};
            ASSERT_EQ(colors[index], contains(rect, at) ? expected.color(at) : kOld);
            ASSERT_EQ(glow[index], contains(rect, at) ? expected.glow[indexIn(rect, at)] : 7);
        }
    }
}

TEST(Rendering, RefusesBuffersThatAreTooShort) {
    const Box box(16, 16);
    std::vector<Color> colors(34);
    std::vector<std::uint8_t> glow(33);
    const auto error = [&](Rect rect, const RenderOptions& options) {
        const Status status = box.world.render(rect, colors, options);
        return status ? std::string() : status.error().message;
    };
    using testing::HasSubstr;
    EXPECT_THAT(error({0, 0, 5, 4}, {.stride = 10}), HasSubstr("with a stride of 10"));
    EXPECT_THAT(error({0, 0, 4, 4}, {glow, 10}), HasSubstr("33 entries"));
    EXPECT_THAT(error({0, 0, 4, 4}, {.stride = 3}), HasSubstr("less than the width"));
    EXPECT_THAT(error({0, 0, 4, 3}, {.stride = std::size_t{1} << 63}), HasSubstr("too short"));
    EXPECT_THAT(error({0, 0, 6, 6}, {}), HasSubstr("too short"));
    EXPECT_NE(error({0, 0, -1, 4}, {}), "");
    EXPECT_EQ(colors, std::vector<Color>(34));
    EXPECT_EQ(error({0, 0, 4, 4}, {.stride = 10}), "");
}

TEST(Rendering, ParticlesAreDrawnAsTheyAreReadOut) {
    Box box(WorldDef{});
    Simulation& simulation = Simulation::of(box.world);
    const Rect view{-100, -100, 200, 200};
    // The last is far away, but in the same bucket as the first.
    for (const Vec2 position : {Vec2{-20.25, -30.5}, Vec2{63.5, 5}, Vec2{2048 - 20.25, -30.5}}) {
        simulation.particles.launch({simulation.materials.cell(box.id("lava"), 3)}, position,
                                    {90, -30});
        EXPECT_LT(length(box.world.particles().back().position - position), 1e-4);
        EXPECT_EQ(box.world.particles().back().velocity, (Vec2{90, -30}));
        EXPECT_EQ(
            Drawn(box, grow({cellUnder(position).x, cellUnder(position).y, 1, 1}, 1)).colors[4],
            box.world.particles().back().color);
    }
    const Snapshot snapshot = box.world.snapshot();
    const Drawn launched(box, view);
    for (int tick = 0; tick < 3; ++tick) {
        const Drawn drawn(box.run(1), view);
        EXPECT_EQ(std::ranges::count(drawn.colors, kClear), area(view) - 2);
        const ParticleState first = box.world.particles().front();
        EXPECT_EQ(first.material, box.id("lava"));
        EXPECT_EQ(drawn.color(cellUnder(first.position)), first.color);
        EXPECT_EQ(drawn.glow[indexIn(view, cellUnder(first.position))], first.glow);
        EXPECT_GT(first.glow, 0);
    }
    EXPECT_THAT(Drawn(box, view, {.particles = false}).colors, testing::Each(kClear));
    ASSERT_TRUE(box.world.restore(snapshot));
    EXPECT_TRUE(Drawn(box, view).agreesWith(launched));
}

TEST(Rendering, ABodysPictureIsItsStampEvenAsItWarms) {
    Box box(WorldDef{.gravity = 0});
    const Rect rect{-9, 55, 21, 14};
    Stencil shape = painted(box, "stone", rect);
    shape.materials[30] = shape.materials[100] = kEmpty;
    const BodyId id = box.add("stone", shape, {.temperature = 600});
    const BodyPicture fresh = *box.world.renderBody(id);
    box.place("wall", {-9, 69, 21, 5}, 1100).run(40);
    const BodyPicture picture = *box.world.renderBody(id);
    const Drawn stamp(box, rect);
    EXPECT_EQ(picture.pixels, stamp.colors);
    EXPECT_EQ(picture.glow, stamp.glow);
    EXPECT_NE(picture.glow, fresh.glow);
    EXPECT_EQ((Point{picture.width, picture.height}), (Point{21, 14}));
    EXPECT_LT(length(box.body(id).position - picture.centre - Vec2{-9, 55}), 0.5);
    EXPECT_THAT(Drawn(box, rect, {.bodies = false}).colors, testing::Each(kClear));
    ASSERT_TRUE(box.world.removeBody(id));
    EXPECT_FALSE(box.world.renderBody(id));
}

}  // namespace
}  // namespace scree::test
