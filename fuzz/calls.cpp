// Random calls of the API. The first kCallBytes of an input make a world, and each further
// kCallBytes a call.
#include <array>

#include "fuzz/player.hpp"
#include "fuzz/support.hpp"
#include "fuzz/worlds.hpp"

namespace scree::fuzz {
namespace {

constexpr std::size_t kMostCalls = 64;

/// Nothing turns into anything else, so every cell can be accounted for.
MaterialSet inertMaterials() {
    MaterialSet set{fewMaterials().materials};
    for (MaterialDef& def : set.materials) {
        def.heated = def.cooled = std::nullopt;
        def.decay.reset();
        def.burn.reset();
        def.crush.reset();
        def.strength.reset();
        def.shattersAbove.reset();
        def.breaksInto = "empty";
    }
    return set;
}

WorldDef chooseWorld(Choices& choose) {
    const int width = 1 + choose.below(100);
    const int height = 1 + choose.below(100);
    const std::array corners{0, -40, -kMaxCoordinate, kMaxCoordinate - std::max(width, height)};
    const Rect bounds{corners.at(choose.below(4)), corners.at(choose.below(4)), width, height};
    return {.bounds = bounds,
            .gravity = choose.oneIn(4) ? choose.number(0, 2000) : 300,
            .ambient = choose.oneIn(4) ? choose.number(-273, 1000) : 20,
            .pressure = !choose.oneIn(8),
            .detach = !choose.oneIn(8)};
}

class Game {
public:
    Game(World world, bool inert) : world_(std::move(world)), inert_(inert) {}

    void make(std::string_view call) {
        Choices choose(call);
        const int kind = choose.byte();
        if (kind < 240) return play(call);
        if (kind < 246) return remember();
        if (kind < 252) return goBack(choose.byte());
        const std::vector<std::string> isas = supportedIsas();
        twin_ = reopen(world_, {.threads = 1, .isa = isas[choose.byte() % isas.size()]});
    }

    void finish() { exercise(world_, 0); }

private:
    void play(std::string_view call) {
        const std::uint64_t before = world_.hash();
        std::vector<std::uint64_t> counts = inert_ ? world_.counts() : decltype(counts){};
        const Player::Outcome outcome = Player(world_, call).play();
        expect(outcome.taken || world_.hash() == before, "a call that fails changes nothing");
        if (inert_ && outcome.removed) {
            for (const auto& [material, cells] : *outcome.removed) counts[material] -= cells;
            // Empty cells come and go as others take flight.
            const std::vector<std::uint64_t> now = world_.counts();
            expect(std::equal(now.begin() + 1, now.end(), counts.begin() + 1), "no cell is lost");
        }
        if (!twin_) return;
        Player(*twin_, call).play();
        expect(twin_->hash() == world_.hash(), "a save or a rollback goes on as its world does");
    }

    void remember() { snapshots_.emplace_back(world_.snapshot(), world_.hash()); }

    /// The twin is a new world, so it holds nothing that a rollback might have left behind.
    void goBack(std::size_t choice) {
        if (snapshots_.empty()) return;
        const auto& [snapshot, hash] = snapshots_[choice % snapshots_.size()];
        world_.restore(snapshot).check();
        expect(world_.hash() == hash, "a snapshot brings back its hash");
        twin_ = *World::create({}, {}, kOneThread);
        twin_->restore(snapshot).check();
    }

    World world_;
    bool inert_;
    /// Takes the same calls.
    std::optional<World> twin_;
    std::vector<std::pair<Snapshot, std::uint64_t>> snapshots_;
};

bool runCalls(std::string_view input) {
    Choices choose(input.substr(0, kCallBytes));
    const bool inert = choose.oneIn(2);
    const WorldDef def = chooseWorld(choose);
    Result<World> world = World::create(def, inert ? inertMaterials() : fewMaterials(), kOneThread);
    if (!taken(world)) return false;
    Game game(*std::move(world), inert);
    input = input.substr(0, kMostCalls * kCallBytes);
    for (std::size_t at = kCallBytes; at < input.size(); at += kCallBytes)
        game.make(input.substr(at, kCallBytes));
    game.finish();
    return true;
}

Inputs callSeeds() {
    Inputs seeds;
    for (char seed = 0; seed < 8; ++seed) {
        std::string world{seed, 60, 50, seed, static_cast<char>(seed / 2)};
        world.resize(kCallBytes);
        seeds.push_back(world + noise(seed, 32 * kCallBytes));
    }
    return seeds;
}

}  // namespace

Target callsTarget() {
    return {"calls", Form::Bytes, runCalls, callSeeds};
}

}  // namespace scree::fuzz
