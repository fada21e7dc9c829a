// The game's floating-point mode changes no result, and comes back to the game.
#include <bit>
#include <cfenv>
#include <thread>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include <scree/scree.h>
#include <scree/occlusion.hpp>
#include <scree/streaming.hpp>

#include "base/compiler.hpp"
#include "io/support.hpp"

namespace scree {
namespace {

struct FloatMode {
    const char* name;
    void (*enter)();
};

// With traps on, any rounding outside the library's own mode ends the test. So the code below does
// no arithmetic of its own.
const FloatMode kModes[] = {
    {"Upward", [] { std::fesetround(FE_UPWARD); }},
    {"TowardZero", [] { std::fesetround(FE_TOWARDZERO); }},
#ifdef __SSE__
    {"FlushToZero", [] { _mm_setcsr(_mm_getcsr() | 0x8040); }},
    {"Traps",
     [] {
         std::feclearexcept(FE_ALL_EXCEPT);
#ifdef __GLIBC__
         feenableexcept(FE_ALL_EXCEPT);
#else
         _mm_setcsr(_mm_getcsr() & ~_MM_MASK_MASK);
#endif
     }},
#endif
};

void enterStandardMode() {
    std::fesetenv(FE_DFL_ENV);
    setNeglectedFloatMode(kStandardSse);
}

void PrintTo(const FloatMode& mode, std::ostream* out) {
    *out << mode.name;
}

std::array<unsigned, 3> currentMode() {
    std::array<unsigned, 3> mode{static_cast<unsigned>(std::fegetround())};
#ifdef __SSE__
    mode[1] = _mm_getcsr() & ~0x3fU;
#endif
#if defined(__SSE__) && defined(__GLIBC__)
    mode[2] = fegetexcept();
#endif
    return mode;
}

/// The bits of results.
struct Transcript {
    void add(std::uint64_t value) { values.push_back(value); }
    void add(double value) { add(std::bit_cast<std::uint64_t>(value)); }
    template <class T>
    void addBytes(const std::vector<T>& items) {
        add(std::hash<std::string_view>()(
            {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)}));
    }

    std::vector<std::uint64_t> values;
};

void editEveryWay(World& world, Transcript& out) {
    const MaterialId wood = *world.findMaterial("wood");
    const MaterialId water = *world.findMaterial("water");
    world.place({.shape = Disc{60, 20, 9}, .material = water, .temperature = 33.3}).check();
    world.addHeat(Rect{50, 10, 20, 20}, 7.7).check();
    world.addParticle({water, {30.1, 5.3}, {7.7, -3.1}}).check();
    *world.addSource({.rect = {10, 2, 4, 2}, .material = water, .rate = 33.3});
    *world.addDrain({.rect = {10, 20, 4, 2}, .rate = 33.3});
    const BodyId body =
        *world.addBody({.shape = Rect{90, 4, 13, 7}, .material = wood, .angle = 0.3});
    // A CPU that takes denormals for zero would see no change.
    world.setVelocity(body, {0, 0}, 1e-310).check();
    out.add(world.body(body)->spin);
    world.applyImpulse(body, {10.1, 3.3}, Vec2{91.1, 5.7}).check();
    world.applyForce(body, {100.1, 3.3}).check();
    world.applyTorque(body, 77.7).check();
    world.setMotor(*world.addJoint({.first = body, .at = {92.3, 6.1}}), {1.1, 900.9}).check();
    const CharacterId walker = *world.addCharacter({.position = {130.3, 20.7}});
    world.steer(walker, {{10.1, 0.3}}).check();
    world.setVelocity(walker, {1e-310, 0.7}).check();
    world.teleport(walker, {131.1, 20.3}).check();
    *world.touching(walker);
    world.place({Rect{150, 4, 7, 5}, wood}).check();
    world.turnIntoTerrain(*world.turnIntoBody(Rect{150, 4, 7, 5})).check();
    *world.dig({Disc{95, 5, 2}});
    world.explode({.at = {160.3, 120.7}, .radius = 19.9}).check();
}

void readEveryWay(World& world, Transcript& out) {
    constexpr Rect kView{0, 0, 200, 180};
    out.add(world.hash());
    std::vector<Color> pixels(200 * 180);
    world.render(kView, pixels).check();
    out.addBytes(pixels);
    std::vector<float> field(200 * 180);
    world.readTemperatures(kView, field).check();
    out.addBytes(field);
    world.readPressures(kView, field).check();
    out.addBytes(field);
    for (const BodyState& body : world.bodies()) out.addBytes(world.renderBody(body.id)->pixels);
    for (const JointState& joint : world.joints()) out.add(joint.from.x);
    for (const CharacterState& state : world.characters()) out.add(state.position.x);
    for (const ParticleState& particle : world.particles()) out.add(particle.velocity.x);
    out.add(world.meshLines(kView)->size());
    out.add(world.takeDirtyRects(kView)->size());
    out.add(world.countIn(Disc{60, 100, 41})->size());
    out.addBytes(world.counts());
    out.add(world.castRay({3.1, 2.3}, {177.7, 999.1})->value().point.x);
    out.add(world.castBox({3.3, 2.1}, {9.1, 9.3}, {177.7, 999.1})->value().point.x);
}

Transcript playWorld(const Execution& execution) {
    Transcript out;
    World world = *loadBuiltinScene("showcase", {execution});
    world.startRecording().check();
    out.add(world.hash());
    editEveryWay(world, out);
    for (int tick = 0; tick < 12; ++tick) world.step();
    const Snapshot snapshot = world.snapshot();
    world
        .setMaterials(*parseMaterials("[materials.grit]\ninherits = 'sand'\ndensity = 1234.567\n",
                                      "grit", builtinMaterials()))
        .check();
    world.step();
    readEveryWay(world, out);
    out.add(snapshot.bytesApartFrom({}));
    out.addBytes(encodeSave(world));
    out.add(decodeSave(encodeSave(world))->hash());
    saveRecording(world, "played.rec").check();
    for (Replay replay = *Replay::open("played.rec", execution); !replay.finished();)
        replay.step().check();
    world.restore(snapshot).check();
    out.add(world.hash());
    return out;
}

Transcript playStream(bool background) {
    Transcript out;
    std::filesystem::remove("w.screedb");
    for (const int x : {0, 700}) {
        Stream stream =
            *Stream::open("w.screedb", {.generator = caveGenerator(), .background = background});
        stream.setAreas(std::vector{Rect{x, 0, 64, 64}}).check();
        stream.world().explode({.at = {30.3, 40.7}, .radius = 19.9}).check();
        for (int tick = 0; tick < 5; ++tick) stream.step().check();
        stream.commit().check();
        out.add(stream.world().hash());
    }
    backUpStore("w.screedb", "backup").check();
    out.addBytes(inspectStore("backup")->counts);
    return out;
}

Transcript playWeather(const Execution& execution) {
    Transcript out;
    occlusion::Scene scene = *occlusion::Scene::create(1, execution);
    const occlusion::MeshId roof = *scene.addMesh(
        {.vertices = {{-3.1, 0.3, -3.3}, {3.7, 1.1, -3.1}, {0.1, 0.7, 3.9}}, .indices = {0, 1, 2}});
    const occlusion::EmitterId rain = *scene.addEmitter({.pose = {.position = {0.1, 2.3, 0.3}},
                                                         .size = {7.7, 7.1},
                                                         .count = 30000,
                                                         .speed = 9.1,
                                                         .spread = 0.3,
                                                         .drag = 0.1,
                                                         .response = occlusion::Response::Bounce});
    scene.moveMesh(roof, {}).check();
    scene.moveEmitter(rain, {.position = {0.3, 2.1, 0.1}}).check();
    out.add(std::uint64_t{static_cast<bool>(scene.step(-1e-310))});
    for (int step = 0; step < 4; ++step) scene.step(0.07).check();
    std::vector<occlusion::Particle> particles;
    scene.readParticles(rain, particles, {0.1, 0.1, 0.1}).check();
    out.add(std::uint64_t{std::bit_cast<std::uint32_t>(particles.at(0).position[0])});
    out.add(scene.hash());
    out.add(std::uint64_t{*scene.sheltered(rain, {0.1, -1.1, 0.3})});
    out.add(scene.cast(rain, {0.1, 2.1, 0.3}, {0.3, -1.1, 0.1})->value().point.y);
    out.addBytes(scene.exportMap(rain, {0.1, 0.1, 0.1})->rgba);
    out.addBytes(scene.depthBuffer(rain)->depths);
    return out;
}

Transcript playInC() {
    scree_world world = nullptr;
    EXPECT_EQ(scree_world_load_builtin("boats", nullptr, &world), SCREE_OK);
    std::uint64_t hash = 0;
    for (int tick = 0; tick < 5; ++tick) scree_step(world);
    scree_hash(world, &hash);
    scree_world_destroy(world);
    return {{hash}};
}

// NOLINTNEXTLINE(misc-multiple-inheritance): GoogleTest gives a fixture parameters this way
class HostFloatMode : public InScratchFolder, public testing::WithParamInterface<FloatMode> {
protected:
    void TearDown() override {
        enterStandardMode();
        InScratchFolder::TearDown();
    }

    /// The mode comes first, so that it is the one in which threads start and tables are built.
    static void expectNoChange(const std::function<Transcript()>& play) {
        GetParam().enter();
        const auto mode = currentMode();
        const Transcript strange = play();
        const auto after = currentMode();
        enterStandardMode();
        EXPECT_EQ(after, mode);
        EXPECT_EQ(strange.values, play().values);
    }

    /// A game's job system, whose thread keeps the mode under test.
    static Execution gamesOwn() {
        return {.parallelFor = [](std::size_t count, const auto& task) {
            std::thread([&] {
                GetParam().enter();
                const auto mode = currentMode();
                for (std::size_t index = 0; index < count; ++index) task(index);
                EXPECT_EQ(currentMode(), mode);
            }).join();
        }};
    }
};

TEST_P(HostFloatMode, ChangesNoWorld) {
    expectNoChange([] { return playWorld({.threads = 2}); });
    expectNoChange(playInC);
}

TEST_P(HostFloatMode, ChangesNoStream) {
    expectNoChange([] { return playStream(true); });
    expectNoChange([] { return playStream(false); });
}

TEST_P(HostFloatMode, ChangesNoWeather) {
    expectNoChange([] { return playWeather({.threads = 2}); });
}

TEST_P(HostFloatMode, ChangesNothingOnTheGamesOwnThreads) {
    EXPECT_EQ(playWorld(gamesOwn()).values, playWorld({.threads = 1}).values);
    EXPECT_EQ(playWeather(gamesOwn()).values, playWeather({.threads = 1}).values);
}

TEST_P(HostFloatMode, IsThatOfTheGamesExecutorAndStoreButNotOfItsGenerator) {
    using Modes = std::set<std::array<unsigned, 3>>;
    struct WatchedStore : Store {
        explicit WatchedStore(Modes& modes) : seen(modes) {}
        Result<std::vector<std::byte>> read(std::uint64_t /*key*/) override {
            seen.insert(currentMode());
            return std::vector<std::byte>();
        }
        Status write(std::span<const Record> /*records*/) override { return commit(); }
        Status commit() override {
            seen.insert(currentMode());
            return {};
        }
        Modes& seen;
    };
    Modes inStore;
    Modes inExecutor;
    Modes inGenerator;
    const auto fill = [&](std::uint64_t /*seed*/, Stencil& /*chunk*/) {
        inGenerator.insert(currentMode());
    };
    const auto parallelFor = [&](std::size_t count, const auto& task) {
        inExecutor.insert(currentMode());
        for (std::size_t index = 0; index < count; ++index) task(index);
        inExecutor.insert(currentMode());
    };
    const Modes standard{currentMode()};
    GetParam().enter();
    const Modes games{currentMode()};
    Stream stream = *Stream::open(
        std::make_unique<WatchedStore>(inStore),
        {.generator = {"void", {"empty"}, fill}, .execution = {.parallelFor = parallelFor}});
    stream.setAreas(std::vector{Rect{0, 0, 640, 320}}).check();
    stream.world().place({Rect{0, 0, 640, 320}, *stream.world().findMaterial("sand")}).check();
    stream.step().check();
    EXPECT_EQ(inStore, games);
    EXPECT_EQ(inExecutor, games);
    EXPECT_EQ(inGenerator, standard);
}

INSTANTIATE_TEST_SUITE_P(, HostFloatMode, testing::ValuesIn(kModes),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace scree
