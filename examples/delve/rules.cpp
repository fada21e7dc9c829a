// What an input does to the world, and what the world does to the hero.
#include <cstring>

#include "delve.hpp"

namespace {

constexpr double kWalkSpeed = 60, kJumpSpeed = 130, kThrowSpeed = 150;  // cells/s
constexpr double kPickPower = 0.3, kBlastReach = 22, kJetReach = 64;    // A hardness, and cells.
constexpr int kFuseTicks = 120, kSwingTicks = 14, kAutosaveTicks = 600, kAirTicks = 360;

}  // namespace

Game::Game(const std::filesystem::path& store, std::uint64_t seed)
    : stream_(*scree::Stream::open(store, templeWorld(seed))) {
    if (const std::span<const std::byte> saved = stream_.gameData(); !saved.empty()) {
        if (saved.size() != sizeof progress_) throw std::runtime_error("not this version's store");
        std::memcpy(&progress_, saved.data(), sizeof progress_);
    } else {
        stream_.setAreas({&kTemple, 1}).check();
        progress_.hero = *stream_.world().addCharacter({.position = kGoals[Dig].checkpoint});
    }
}

void Game::tick(const Input& input) {
    // The temple always runs, so that goals can be judged and checkpoints reached from anywhere.
    const Rect nearby{hero().box.x - 200, hero().box.y - 130, 400, 260};
    stream_.setAreas(std::array{nearby, kTemple}).check();
    const Vec2 pace = along({}, input.move, kWalkSpeed);
    stream_.world().steer(progress_.hero, {pace, input.jump ? kJumpSpeed : 0}).check();
    useTools(input);
    stream_.step().check();
    suffer();
    if (progress_.health <= 0 || input.respawn) {
        stream_.world().teleport(progress_.hero, kGoals.at(progress_.stage).checkpoint).check();
        stream_.world().setVelocity(progress_.hero, {}).check();
        if (progress_.health <= 0) ++progress_.deaths;
        progress_.health = progress_.air = 1;
    }
    if (goalReached()) {
        ++progress_.stage;
        progress_.reachedTick = world().tick();
    }
    if (progress_.stage == Explore) celebrate();
    stream_.setGameData(std::as_bytes(std::span(&progress_, 1))).check();
    if (const auto error = stream_.status().writeError) error->raise();
    if (world().tick() % kAutosaveTicks == 0) stream_.startCommit();
}

void Game::useTools(const Input& input) {
    scree::World& world = stream_.world();
    const Vec2 from = chest();
    const double angle = std::atan2(input.aim.y - from.y, input.aim.x - from.x);
    const Vec2 way{std::cos(angle), std::sin(angle)};
    for (int* ticks : {&progress_.swing, &progress_.fuse}) *ticks = std::max(0, *ticks - 1);
    if (input.dig && progress_.swing == 0) {
        progress_.swing = kSwingTicks;
        for (const auto dug : *world.dig({Disc::around(along(from, way, 6), 11), kPickPower})) {
            if (dug.material == id("gold")) progress_.gold += dug.cells;
        }
    }
    if (input.flame && hero().depth < 9) {
        const auto hit = *world.castRay(from, along(from, way, kJetReach), {.liquids = true});
        if (hit) world.addHeat(Disc::around(hit->point, 2), 40).check();
        const double gap = std::fmod(world.tick() * 23, kJetReach) * (hit ? hit->share : 1);
        const Disc puff = Disc::around(along(from, way, gap), 1);  // One a tick, along the jet.
        if (gap > 12)
            world.place({.shape = puff, .material = id("fire"), .over = {scree::kEmpty}}).check();
    }
    if (input.bomb && progress_.fuse == 0) {
        progress_.fuse = kFuseTicks;
        progress_.bomb = *world.addBody({Disc::around(along(from, way, 8), 3), id("bomb")});
        world.setVelocity(progress_.bomb, along({}, way, kThrowSpeed), 0).check();
    } else if (progress_.fuse == 1) {
        const auto bomb = world.body(progress_.bomb);
        if (!bomb) return;  // It was left behind, in a part of the world that has frozen.
        world.removeBody(progress_.bomb).check();
        const Vec2 at = bomb->position;  // Most of the debris must vanish, or it chokes the grate.
        world.explode({.at = at, .radius = kBlastReach, .flame = id("fire"), .debris = 0.15})
            .check();
    }
}

void Game::suffer() {
    const bool submerged = hero().depth >= hero().box.height;
    progress_.air = std::clamp(progress_.air + (submerged ? -1.0 : 6.0) / kAirTicks, 0.0, 1.0);
    double harm = hero().crushed || progress_.air == 0 ? 0.01 : 0;
    if (hero().liquid == id("lava") && hero().depth > 2) harm = 1;  // Or one could hop across.
    for (const scree::Touching& touch : *world().touching(progress_.hero)) {
        if (touch.temperature > 250) harm += 0.001 * std::clamp(touch.cells - 6, 0, 30);
    }
    for (const scree::Event& event : world().events()) {
        if (event.kind != scree::EventKind::Explosion) continue;
        harm += 0.8 * std::max(0.0, 1 - distance(event.at, chest()) / (2 * event.size));
    }
    progress_.health = std::min(1.0, progress_.health + (harm > 0 ? -harm : 0.001));
}

std::uint64_t Game::count(const char* material, Rect tiles) const {
    const Rect cells{tiles.x * kTile, tiles.y * kTile, tiles.width * kTile, tiles.height * kTile};
    const std::vector<scree::Amount> amounts = *world().countIn(cells);
    const auto found = std::ranges::find(amounts, id(material), &scree::Amount::material);
    return found == amounts.end() ? 0 : found->cells;
}

bool Game::goalReached() const {
    const auto near = [&](Vec2 place, double cells) { return distance(chest(), place) < cells; };
    const int stage = progress_.stage;
    return (stage == Dig && near(tile(13, 4.5), 24)) ||
           (stage == Swim && near(tile(26, 4.5), 30)) ||
           (stage == Drain && count("water", {28, 6, 14, 4}) < 900) ||
           (stage == Door && near(tile(45, 9), 24)) ||
           (stage == Bridge && count("raft", {47, 3, 13, 6}) == 0) ||
           (stage == Treasure && near(kGoals[Treasure].target, 20));
}

// The vault's back wall turns soft, and it rains gold.
void Game::celebrate() {
    const auto ticks = double(world().tick() - progress_.reachedTick);
    if (ticks == 0)
        stream_.world().place({Disc::around(tile(72, 8.5), 18), id("sandstone")}).check();
    const scree::ParticleDef coin{id("gold"), tile(66.5, 7), {90 * std::sin(ticks), -110}};
    if (ticks < 400) stream_.world().addParticle(coin).check();
}
