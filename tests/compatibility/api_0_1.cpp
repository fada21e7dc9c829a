// Calls every function of the C++ API of Scree 0.1, and opens files that it wrote. It depends on no
// hash and no exact trajectory, so every later release must build it and pass it as it is.
// usage: api_0_1 FIXTURE_FOLDER
#include <cmath>
#include <cstdio>
#include <fstream>
#include <map>
#include <stdexcept>

#include <scree/files.hpp>
#include <scree/occlusion.hpp>
#include <scree/streaming.hpp>

#define REQUIRE(condition) require(static_cast<bool>(condition), #condition)

namespace {

using namespace scree;
namespace fs = std::filesystem;

constexpr Rect kIsland{0, 0, 192, 128};
constexpr std::size_t kCells = std::size_t{192} * 128;

void require(bool holds, const char* what) {
    if (!holds) throw std::runtime_error(what);
}

void run(World& world, int ticks) {
    for (; ticks > 0; --ticks) world.step();
}

std::uint64_t count(const World& world, std::string_view name) {
    return world.counts()[*world.findMaterial(name)];
}

MaterialSet materials() {
    std::ofstream("api-materials.toml") << "[materials.grit]\nstate = 'powder'\n";
    MaterialSet set = *loadMaterials("api-materials.toml", builtinMaterials());
    set = *parseMaterials("[materials.brine]\nstate = 'liquid'\n", "text", set);
    set.materials.push_back({.name = "relic",
                             .state = State::Solid,
                             .density = 3000,
                             .tags = {"old"},
                             .color = {1, 2, 3},
                             .grain = 0,
                             .glow = 0.5,
                             .conductivity = 0.5,
                             .heated = PhaseChange{3000, "lava", 1},
                             .cooled = PhaseChange{-200, "ice", 1},
                             .burn = Burn{.above = 2500, .temperature = 2600},
                             .crush = Crush{9000, "grit"},
                             .strength = 1e5,
                             .breaksInto = "grit",
                             .hardness = 0.5,
                             .friction = 0.5,
                             .bounce = 0.1,
                             .shattersAbove = 900});
    set.materials.push_back({.name = "mist", .state = State::Gas, .density = 1, .decay = Decay{}});
    set.reactions.push_back({"tag:old", "brine", "grit", "same", 0.5});
    return set;
}

World island() {
    World world = *World::create({.bounds = kIsland, .seed = 7, .gravity = 300, .ambient = 15},
                                 materials(), {.threads = 1, .isa = supportedIsas().back()});
    world.place({Rect{0, 100, 192, 28}, *world.findMaterial("wall")}).check();
    return world;
}

void cells(World& world) {
    const MaterialId sand = *world.findMaterial("sand");
    const MaterialId relic = *world.findMaterial("Relic");
    REQUIRE(world.materialName(relic) == "relic" && !world.findMaterial("sandd"));
    world.place({Stencil{{2, 99, 2, 1}, {relic, Stencil::kKeep}, {{9, 8, 7}, kNoArt}}}).check();
    world.place({Line{{10, 99}, {19, 99}, 0}, sand}).check();
    world.place({Disc::around({15, 60}, 0), sand, 40, 3, {kEmpty}}).check();
    REQUIRE((*world.dig({Rect{10, 99, 4, 1}, 1, {sand}}) == std::vector{Amount{sand, 4}}));
    world.addHeat(Rect{2, 99, 1, 1}, 100).check();
    REQUIRE(world.materialAt(cellUnder({2.5, 99.5})) == relic && world.temperatureAt({2, 99}) > 99);
    world.addParticle({sand, {20, 20}, {10, 0}}).check();
    REQUIRE(world.particleCount() == 1 && world.particles()[0].material == sand);
    REQUIRE(world.addSource({{30, 80, 2, 1}, sand, 600, 13}));
    const FlowId drain = *world.addDrain({{180, 0, 2, 2}});
    REQUIRE(world.flows().size() == 2 && world.flows()[1].drains && world.removeFlow(drain));
    world.step();
    REQUIRE(world.awakeChunks() > 0 && !world.awakeRects().empty() && !world.stageTimes().empty());
    run(world, 200);
    REQUIRE(world.atRest() && world.tick() == 201 && count(world, "sand") == 21);
    REQUIRE(world.countIn(Rect{0, 0, 64, 100})->size() == 2 && world.pressureAt({0, 0}) == 0);

    std::vector<MaterialId> ids(kCells);
    std::vector<float> numbers(kCells);
    REQUIRE(world.readMaterials(kIsland, ids) && ids[99 * 192 + 2] == relic);
    REQUIRE(world.readTemperatures(kIsland, numbers) && numbers[0] == 15);
    REQUIRE(world.readPressures(kIsland, numbers) && numbers[0] == 0);
    MaterialSet set = world.materials();
    set.materials.push_back({.name = "late"});
    REQUIRE(world.setMaterials(set) && world.findMaterial("late"));
}

void bodies(World& world) {
    const MaterialId wood = *world.findMaterial("wood");
    const BodyId crate = *world.addBody({Rect{60, 80, 8, 8}, wood, 20, "crate", 0, {0, 60}, 0});
    const BodyId lamp = *world.addBody({Rect{90, 40, 4, 4}, wood});
    const JointId hinge = *world.addJoint({.first = lamp, .at = {92, 42}, .motor = {1, 1e4}});
    const JointId rope = *world.addJoint({JointKind::Rope, lamp, crate, {64, 84}, {}, 90});
    REQUIRE(world.setMotor(hinge, {2, 1e4}) && world.joints().size() == 2);
    REQUIRE(world.removeJoint(rope) && !world.hasJoint(rope));
    REQUIRE(world.setVelocity(crate, {0, 90}, 0) && world.applyImpulse(crate, {0, 1}));
    REQUIRE(world.applyForce(crate, {0, 1}, Vec2{64, 84}) && world.applyTorque(lamp, 1));
    bool struck = false;
    for (int tick = 0; tick < 90; ++tick) {
        world.step();
        for (const Event& event : world.events()) struck |= event.kind == EventKind::Impact;
    }
    REQUIRE(struck && world.droppedEvents() == 0 && world.listen(wood, wood));
    REQUIRE(world.body(crate)->name == "crate" && world.bodyAt({64, 96}) == crate);
    REQUIRE(world.renderBody(crate)->width == 8 && !world.meshLines(kIsland)->empty());
    REQUIRE((*world.castRay({64, 70}, {64, 120}))->body == crate);
    REQUIRE((*world.castBox({2, 2}, {64, 70}, {64, 120}, {.ignored = crate}))->cell.y == 100);

    const BodyId spare = *world.addBody({Rect{120, 96, 4, 4}, wood});
    REQUIRE(world.turnIntoTerrain(spare) && !world.body(spare));
    REQUIRE(world.removeBody(*world.turnIntoBody(Rect{118, 90, 8, 10})));
    world.explode({.at = {160, 20}, .radius = 4, .temperature = 20}).check();
    REQUIRE(world.bodies().size() == 2 && count(world, "wood") == 80);
}

void characters(World& world) {
    const CharacterId hero = *world.addCharacter({.position = {150, 90}, .width = 4, .height = 9});
    REQUIRE(world.teleport(hero, {140, 100}) && world.setVelocity(hero, {10, 0}));
    world.steer(hero, {{30, 0}, 0}).check();
    run(world, 20);
    REQUIRE(world.character(hero)->onGround && world.character(hero)->position.x > 142);
    REQUIRE(!world.touching(hero)->empty() && world.steer(hero, {}));
    REQUIRE(world.removeCharacter(*world.addCharacter({{170, 100}})));
    REQUIRE(world.characters().size() == 1);
}

void drawing(World& world) {
    std::vector<Color> pixels(kCells);
    std::vector<std::uint8_t> glow(kCells);
    REQUIRE(world.render(kIsland, pixels, {.glow = glow, .stride = 192}) && pixels[0].a == 0);
    REQUIRE(glow[99 * 192 + 2] > 0 && !world.takeDirtyRects(kIsland)->empty());
    REQUIRE(world.takeDirtyRects(kIsland)->empty());
}

void expectTheIsland(const World& world) {
    REQUIRE(world.def().bounds == kIsland && world.def().seed == 7);
    REQUIRE(count(world, "sand") == 21 && count(world, "wood") == 80 && count(world, "relic") == 1);
    REQUIRE(world.bodies().at(0).name == "crate" && world.joints().size() == 1);
    REQUIRE(world.characters().at(0).box.height == 9);
}

void timeAndFiles(World& world) {
    saveRecording(world, "api-recording.scree").check();
    REQUIRE(!encodeRecording(world)->empty());
    world.stopRecording();
    Replay replay = *Replay::open("api-recording.scree");
    while (!replay.finished()) replay.step().check();
    REQUIRE(replay.lastTick() == world.tick() && replay.world().hash() == world.hash());

    const Snapshot snapshot = world.snapshot();
    run(world, 3);
    REQUIRE(snapshot.bytesApartFrom({}) > 0 && world.restore(snapshot));
    saveWorld(world, "api-island.scree").check();
    REQUIRE(loadWorld("api-island.scree")->hash() == decodeSave(encodeSave(world))->hash());
    expectTheIsland(world);
    REQUIRE(loadBuiltinScene(builtinScenes().at(0).name, {.seed = 3})->def().seed == 3);
}

void oldFiles(const fs::path& folder) {
    expectTheIsland(*loadWorld(folder / "format-1-island.scree"));
    // Another version may step it to other hashes, which each step then reports.
    Replay replay = *Replay::open(folder / "format-1-recording.scree");
    REQUIRE(replay.lastTick() == 311 && count(replay.world(), "wall") == std::uint64_t{192} * 28);
}

class MemoryStore : public Store {
public:
    Result<std::vector<std::byte>> read(std::uint64_t key) override { return records_[key]; }
    Status write(std::span<const Record> records) override {
        for (const auto& [key, bytes] : records) records_[key].assign(bytes.begin(), bytes.end());
        return {};
    }
    Status commit() override { return {}; }

private:
    std::map<std::uint64_t, std::vector<std::byte>> records_;
};

void streams() {
    const std::vector areas{Rect{0, 0, 64, 64}};
    fs::remove("api.screedb");
    {
        Stream stream = *Stream::open("api.screedb", {.generator = caveGenerator()});
        REQUIRE(stream.setAreas(areas) && stream.runs(areas[0]) && stream.step());
        stream.setGameData(std::vector{std::byte{5}}).check();
        stream.startCommit();
        REQUIRE(stream.commit() && stream.status().committedTick == 1);
    }
    REQUIRE(isStore("api.screedb") && inspectStore("api.screedb")->faults.empty());
    const Stream again = *Stream::open("api.screedb", {.readOnly = true});
    REQUIRE(again.gameData().size() == 1 && again.areas()[0] == areas[0]);
    REQUIRE(again.world().tick() == 1);

    const Generator flat{"flat", {"empty", "wall"}, [](std::uint64_t /*seed*/, Stencil& chunk) {
                             chunk.materials.assign(chunk.materials.size(),
                                                    chunk.rect.y < 0 ? 0 : 1);
                         }};
    Stream own = *Stream::open(std::make_unique<MemoryStore>(), {.generator = flat});
    REQUIRE(own.setAreas(areas) && own.world().materialAt({1, 1}) != kEmpty && own.commit());
}

void rain() {
    using namespace occlusion;
    const ParallelFor inTurn = [](std::size_t tasks, const auto& task) {
        for (std::size_t index = 0; index < tasks; ++index) task(index);
    };
    Scene scene = *Scene::create(1, {.parallelFor = inTurn});
    const MeshId roof = *scene.addMesh({{{-9, 0, -9}, {9, 0, -9}, {0, 0, 9}}, {0, 1, 2}});
    REQUIRE(scene.moveMesh(roof, Transform{.origin = {0, 1, 0}}) && scene.setMeshLayers(roof, 3));
    EmitterDef def{.pose = {{0, 3, 0}}, .size = {1, 1}, .count = 5, .speed = 9};
    const EmitterId cloud = *scene.addEmitter(def);
    def.response = Response::Stick;
    def.map = {.size = 12, .resolution = 64, .mode = Mode::Occlude};
    REQUIRE(scene.changeEmitter(cloud, def) && scene.moveEmitter(cloud, def.pose, true));
    const std::uint64_t hash = scene.hash();
    REQUIRE(scene.burst(cloud, 2) && scene.step(0.5) && scene.hash() != hash);
    std::vector<Particle> drops;
    REQUIRE(scene.readParticles(cloud, drops) && drops.size() == 7 && drops[0].resting);
    REQUIRE(scene.stats(cloud)->hits == 7 && (*scene.hits(cloud))[0].mesh == roof);

    const std::vector<Vec3> points{{0, 0, 0}, {0, 2, 0}};
    std::vector<std::uint8_t> dry(2);
    REQUIRE(scene.sheltered(cloud, points, dry) && dry[0] == 1 && dry[1] == 0);
    REQUIRE(std::abs((*scene.cast(cloud, points[1], points[0]))->point.y - 1) < 0.1);
    REQUIRE(scene.mapVersion(cloud) && scene.exportMap(cloud)->width > 0);
    const DepthBuffer picture = *scene.depthBuffer(cloud);
    REQUIRE(scene.removeMesh(roof) && !*scene.sheltered(cloud, points[0]));
    REQUIRE(scene.setDepthBuffer(cloud, picture) && *scene.sheltered(cloud, points[0]));
    REQUIRE(scene.removeEmitter(cloud) && !scene.stats(cloud).error().message.empty());
}

}  // namespace

int main(int argc, char** argv) try {
    REQUIRE(argc == 2 && !version().empty());
    World world = island();
    world.startRecording(10).check();
    cells(world);
    bodies(world);
    characters(world);
    drawing(world);
    timeAndFiles(world);
    oldFiles(argv[1]);
    streams();
    rain();
} catch (const std::exception& fault) {
    std::fprintf(stderr, "failed: %s\n", fault.what());
    return 1;
}
