// 3D scenes as they are read, played and drawn.
#include <numbers>

#include <gmock/gmock.h>

#include "scene3d/fitted_rain.hpp"
#include "scene3d/scene3d_files.hpp"
#include "scene3d/scene3d_reader.hpp"
#include "scene3d/shapes.hpp"
#include "scene3d/view/scene3d_view.hpp"

namespace scree::scene3d {
namespace {

using testing::HasSubstr;

Scene3dDef parse(const std::string& text) {
    return readScene3d(parseDocument(text, "s.toml"), {});
}

void expectNear(Vec3 actual, Vec3 expected) {
    EXPECT_LT(length(actual - expected), 1e-9) << actual.x << ' ' << actual.y << ' ' << actual.z;
}

Scene3d play(Scene3dDef def, double seconds) {
    Scene3d scene3d = orThrow(Scene3d::create(std::move(def), {.threads = 1}));
    for (int step = 0; step < 10; ++step) EXPECT_TRUE(scene3d.step(seconds / 10));
    return scene3d;
}

TEST(Scene3dReader, NamesTheKeysThatCannotAct) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"restitution = 1", "restitution"},
        {"friction = 1\nresponse = 'stick'", "friction"},
        {"splash.droplets = 2", "splash"},
        {"splash = { droplets = 0, speed = 1 }\nresponse = 'splash'", "speed"},
        {"spread = 1", "spread"},
        {"speed_jitter = 1", "speed_jitter"},
        {"motion = { period = 2 }", "period"}};
    for (const auto& [keys, idle] : cases) {
        EXPECT_THAT(
            parse("[[emitter]]\nrate = 9\n" + keys).warnings,
            testing::ElementsAre(HasSubstr("s.toml:3: warning: '" + idle + "' cannot act")));
    }
    EXPECT_THAT(parse("[[emitter]]").warnings, testing::ElementsAre(HasSubstr("releases nothing")));
    for (const std::string& name : builtinScene3dNames())
        EXPECT_THAT(orThrow(loadBuiltinScene3d(name)).warnings, testing::IsEmpty());
}

TEST(Scene3dReader, EveryEmitterKeyReachesItsField) {
    const Scene3dDef scene3d = parse(R"(
        [[emitter]]
        position = [1, 2, 3]
        direction = [4, 5, 6]
        across = [7, 8, 9]
        size = [10, 11]
        count = 12
        endless = false
        rate = 13
        speed = 14
        speed_jitter = 0.1
        spread = 0.2
        lifetime = 15
        lifetime_jitter = 0.3
        gravity = [16, 17, 18]
        wind = [19, 20, 21]
        drag = 22
        layers = [2, 32]
        margin = 23
        response = "Slide"
        restitution = 0.4
        friction = 0.6
        splash = { droplets = 24, speed = 0.7, lifetime = 25 }
        look = "spray"
        color = "#01020304"
        diameter = 26
        [emitter.map]
        size = 27
        resolution = 28
        mode = "collide"
        position = [29, 30, 31]
        direction = [32, 33, 34]
        headroom = 35
        cull_outside = true
        [[emitter]])");
    const Emitter& emitter = scene3d.emitters.at(0);
    const occlusion::EmitterDef& def = emitter.def;
    EXPECT_EQ(def.pose, (occlusion::Pose{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}));
    EXPECT_THAT((std::vector{def.size[0], def.size[1], def.rate, def.speed, def.speedJitter,
                             def.spread, def.lifetime, def.lifetimeJitter, def.drag, def.margin,
                             def.restitution, def.friction, def.splash.speed, def.splash.lifetime}),
                testing::ElementsAre(10, 11, 13, 14, 0.1, 0.2, 15, 0.3, 22, 23, 0.4, 0.6, 0.7, 25));
    EXPECT_EQ(def.count, 12U);
    EXPECT_EQ(def.endless, false);
    EXPECT_EQ(def.gravity, (Vec3{16, 17, 18}));
    EXPECT_EQ(def.wind, (Vec3{19, 20, 21}));
    EXPECT_EQ(def.layers, 0x80000002U);
    EXPECT_EQ(def.response, occlusion::Response::Slide);
    EXPECT_EQ(def.splash.droplets, 24);
    EXPECT_EQ(def.map, (occlusion::MapDef{27, 28, occlusion::Mode::Collide, Vec3{29, 30, 31},
                                          Vec3{32, 33, 34}, 35, true}));
    EXPECT_EQ(emitter.look, Look::Spray);
    EXPECT_EQ(emitter.color, (Color{1, 2, 3, 4}));
    EXPECT_EQ(emitter.diameter, 26);
    EXPECT_EQ(scene3d.emitters.at(1).def.map, occlusion::MapDef{});
}

TEST(Scene3dReader, FaultsAreNamedWithTheirLine) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"sped = 1", "s.toml:2: unknown key 'sped' in 'emitter'; did you mean 'speed'?"},
        {"map = { resolution = 0 }", "s.toml:2: 'resolution' must be from 1 to 4096"},
        {"response = 'bonce'", "did you mean 'bounce'?"},
        {"layers = [33]", "s.toml:2: 'layers' must be from 1 to 32"},
        {"direction = [0, 0, 0]", "s.toml:2: 'direction' must not be [0, 0, 0]"},
        {"speed = nan", "s.toml:2: 'speed' must be a finite number"},
        {"[[mesh]]", "s.toml:2: 'mesh' needs either 'file' or 'box'"},
        {"[[mesh]]\nfiel = 'a.obj'", "s.toml:3: unknown key 'fiel'"},
        {"[[mesh]]\nfile = 'absent.obj'", "s.toml:3: absent.obj"},
        {"[[mesh]]\nbox = [0, 0, 1, 1]", "s.toml:3: 'box' must be [x0, y0, z0, x1, y1, z1]"},
        {"[camera]\nposition = [1, 1, 1]\ntarget = [1, 1, 1]", "s.toml:2: the camera's"},
        {"[[meshes]]", "s.toml:2: unknown table 'meshes'"},
    };
    for (const auto& fault : faults) {
        const auto def = reported("", [&] { return parse("[[emitter]]\n" + fault.first); });
        EXPECT_THAT(def ? "" : def.error().message, HasSubstr(fault.second));
    }
    EXPECT_THROW(parse("[scene]"), InputError);
}

TEST(Scene3dReader, AMeshIsScaledThenTurnedThenCopiedToEachPosition) {
    const Scene3dDef scene3d = parse(R"(
        [[emitter]]
        [[mesh]]
        box = [1, 1, 1, 0, 0, 0]
        scale = [1, 2, 3]
        rotation = [1.5707963267948966, 1.5707963267948966, 0]
        position = [[10, 0, 0], [0, 20, 0]])");
    ASSERT_EQ(scene3d.props.size(), 2U);
    expectNear(boundsOf(scene3d.props[0]).low, {10, -3, -1});
    expectNear(boundsOf(scene3d.props[1]).high, {2, 20, 0});
}

TEST(Shapes, SolidsFillTheirBoxAndHaveTheirVolume) {
    constexpr double kPi = std::numbers::pi;
    const Bounds box{{-1, 0, 2}, {1, 3, 6}};
    for (const auto& [solid, share] : {std::pair{Solid::Box, 1.0},
                                       {Solid::Gable, 0.5},
                                       {Solid::Sphere, kPi / 6},
                                       {Solid::Cylinder, kPi / 4},
                                       {Solid::Cone, kPi / 12}}) {
        const Prop prop{.model = std::make_shared<Model>(makeSolid(solid, box, {}))};
        expectNear(boundsOf(prop).low, box.low);
        expectNear(boundsOf(prop).high, box.high);
        const auto arm = [&prop, inside = Vec3{0, 1, 4}](std::size_t i) {
            return prop.model->vertices[prop.model->indices[i]] - inside;
        };
        double volume = 0;
        for (std::size_t i = 0; i < prop.model->indices.size(); i += 3) {
            volume += std::abs(dot(arm(i), cross(arm(i + 1), arm(i + 2)))) / 6;
        }
        EXPECT_NEAR(volume / (24 * share), 1, 0.03);
    }
}

TEST(Scene3d, MotionCarriesMeshesAndEmitters) {
    Scene3d scene3d = play(parse(R"(
        [[emitter]]
        position = [0, 5, 0]
        map = { size = 4, resolution = 16 }
        motion = { velocity = [10, 0, 0], spin = [0, 1.5707963267948966, 0] }
        [[mesh]]
        box = [-0.5, 2, -0.5, 0.5, 3, 0.5]
        motion = { sway = [10, 0, 0], period = 4 })"),
                           1);
    expectNear(scene3d.poseOf(0).across, {0, 0, -1});
    // Only if both have moved does the map see the mesh there.
    EXPECT_TRUE(*scene3d.scene().sheltered(scene3d.emitterId(0), {10, 0, 0}));
}

TEST(Scene3d, FittedRainFallsOnAFlatModelOfAnySize) {
    for (const double side : {1e-3, 1e4}) {
        Scene3dDef def = fitRain(makeSolid(Solid::Box, {{}, {side, 0, side}}, {}), "flat");
        def.emitters[0].def.map.resolution = 64;
        Scene3d scene3d = play(std::move(def), 1.5);
        int onModel = 0;
        int onGround = 0;
        for (const occlusion::Hit& hit : *scene3d.scene().hits(scene3d.emitterId(0))) {
            ++(std::abs(hit.point.y) < side / 100 ? onModel : onGround);
        }
        EXPECT_GT(onModel, 20) << side;
        EXPECT_GT(onGround, onModel) << side;
    }
    EXPECT_THROW(fitRain(makeSolid(Solid::Box, {{}, {9e8, 1, 1}}, {}), "vast"), InputError);
}

TEST(Scene3d, EveryBuiltInSceneHasHits) {
    const std::vector<std::string> names = builtinScene3dNames();
    EXPECT_THAT(names, testing::ElementsAre("hail", "hut", "snow", "sparks", "spray"));
    for (const std::string& name : names) {
        Scene3dDef def = orThrow(loadBuiltinScene3d(name));
        def.emitters[0].def.map.resolution = 48;
        def.emitters[0].def.rate /= 10;
        const Scene3d scene3d = play(def, def.prewarm);
        EXPECT_GT(scene3d.scene().stats(scene3d.emitterId(0))->hits, 100U) << name;
    }
}

// The scenes below are seen from straight above, at 2 pixels to a metre of the floor.

constexpr int kSide = 40;
constexpr const char* kFloor = R"(
    camera = { position = [0, 20, 0], target = [0, 0, 0], fov = 0.7175 }
    [[mesh]]
    box = [-99, -1, -99, 99, 0, 99]
    color = "#808080"
)";

imaging::Image draw(const std::string& scene, double seconds = 0.01) {
    Scene3d scene3d = play(parse(kFloor + scene), seconds);
    return orThrow(Scene3dView(scene3d, scene3d.def().camera, kSide, kSide).draw(scene3d, {}));
}

/// Of one large, red, still particle at this height, over a green slab at a height of 2.
Color pixelOfParticle(const std::string& height, const std::string& slabAlpha) {
    return draw("[[mesh]]\nbox = [-2, 1.9, -2, 2, 2, 2]\ncolor = '#00ff00" + slabAlpha + "'" + R"(
        [[emitter]]
        count = 1
        layers = []
        gravity = [0, 0, 0]
        look = "spray"
        color = "#ff0000"
        diameter = 2
        map = { resolution = 4 }
        position = [0, )" +
                height + ", 0]")
        .at(kSide / 2, kSide / 2);
}

TEST(Scene3dView, MeshesHideParticlesAndGlassDoesNot) {
    EXPECT_GT(pixelOfParticle("3", "ff").r, 200);
    EXPECT_LT(pixelOfParticle("1", "ff").r, 60);
    EXPECT_GT(pixelOfParticle("1", "40").r, 200);
}

TEST(Scene3dView, TheGroundIsDryUnderGlassAndOnlyOnItsLayer) {
    // The pane is above the camera, or its own coat would be seen.
    const auto underGlass = [](const std::string& layer, const std::string& look) {
        return draw("[[mesh]]\nbox = [2, 25, -3, 8, 26, 3]\ncolor = '#ffffff40'\nlayers = " +
                    layer + "\n[[emitter]]\nposition = [-5, 30, 0]\nrate = 1\nlook = '" + look +
                    "'\nmap = { size = 30, resolution = 64 }")
            .at(30, kSide / 2)
            .g;
    };
    EXPECT_GT(underGlass("1", "rain"), underGlass("2", "rain") + 20);
    EXPECT_LT(underGlass("1", "snow"), underGlass("2", "snow") - 20);
}

TEST(Scene3dView, MeshesCastShadowsAwayFromTheSun) {
    for (const char* motion : {"", "motion = {}"}) {
        const imaging::Image image =
            draw("[[emitter]]\n[[mesh]]\nbox = [-2, 0, -2, 2, 4, 2]\n" + std::string(motion));
        EXPECT_LT(image.at(24, 13).r, image.at(15, 26).r - 20) << motion;
    }
}

TEST(Scene3dView, AReusedViewDrawsWhatANewOneDoes) {
    for (const char* motion : {"", "motion = { velocity = [5, 0, 0] }"}) {
        Scene3d scene3d = play(parse(std::string(kFloor) + R"(
            [[emitter]]
            position = [0, 9, 0]
            size = [9, 9]
            rate = 500
            map = { resolution = 16 }
            [[mesh]]
            box = [-1, 2, -1, 1, 3, 1]
            )" + motion),
                               0.1);
        const Camera camera = scene3d.def().camera;
        Scene3dView reused(scene3d, camera, kSide, kSide);
        const imaging::Image before = orThrow(reused.draw(scene3d, {}));
        ASSERT_TRUE(scene3d.step(0.5));
        const imaging::Image after = orThrow(reused.draw(scene3d, {}));
        EXPECT_TRUE(after.pixels != before.pixels);
        EXPECT_TRUE(after.pixels ==
                    Scene3dView(scene3d, camera, kSide, kSide).draw(scene3d, {})->pixels);
    }
}

TEST(Scene3dView, OnlyHitsOnASurfaceLeaveMarksWhichAreFewAndFade) {
    const auto marksFrom = [](const std::string& height, int steps) {
        const std::string emitter =
            "[[emitter]]\ncount = 2000\nspeed = 20\nsize = [4, 4]\n"
            "map = { resolution = 8, position = [0, 9, 0] }\n";
        Scene3d scene3d =
            orThrow(Scene3d::create(parse(kFloor + emitter + "position = [0, " + height + ", 0]")));
        std::vector<Mark> marks;
        for (int step = 0; step < steps; ++step) {
            EXPECT_TRUE(scene3d.step(0.1) && updateMarks(scene3d, 0.1, marks));
        }
        return marks.size();
    };
    EXPECT_THAT(marksFrom("1", 1), testing::AllOf(testing::Gt(100U), testing::Lt(1000U)));
    EXPECT_EQ(marksFrom("1", 6), 0U);
    EXPECT_EQ(marksFrom("-5", 1), 0U);
}

TEST(SampleBuffer, AFloorThatRunsBehindTheCameraIsDrawnWithoutCracks) {
    const Lens lens({{0.3, 1, 0.1}, {5, 1, -2}}, 31, 20);
    std::vector<Face> fan;
    const auto rim = [](int i) {
        return turned(Vec3{1e4, 0, 0}, kUp * (i % 50 * std::numbers::pi / 25));
    };
    fan.reserve(50);
    for (int i = 0; i < 50; ++i) fan.push_back({{Vec3{6, 0, -2}, rim(i), rim(i + 1)}});
    SampleBuffer buffer;
    buffer.reset({0, 0, lens.width(), lens.height()});
    buffer.draw(fan, 0, lens);
    for (int row = 0; row < buffer.faces.height; ++row) {
        for (int x = 0; x < buffer.faces.width; ++x) {
            const bool belowHorizon = row >= buffer.faces.height / 2;
            ASSERT_EQ(buffer.faces.at(x, row) != SampleBuffer::kNoFace, belowHorizon);
            if (!belowHorizon) continue;
            const Spot spot{x + SampleBuffer::kOffsets[row % 4], (row + 0.5) / 4,
                            buffer.nearness.at(x, row)};
            ASSERT_NEAR(lens.pointAt(spot).y, 0, 1e-4);
        }
    }
}

}  // namespace
}  // namespace scree::scene3d
