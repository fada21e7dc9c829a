// A player without a window. It looks at the world before each input, and never at the clock.
#include <iostream>

#include "delve.hpp"

namespace {

constexpr std::uint64_t kPatienceTicks = 60 * scree::kTicksPerSecond;  // For each goal.

Input decide(const Game& game) {
    const scree::CharacterState hero = game.hero();
    const int stage = game.progress().stage;
    const Goal& goal = kGoals.at(stage);
    const Vec2 feet = hero.position;
    const scree::World& world = game.world();
    const auto seen = [&](Point cell) { return world.materialName(world.materialAt(cell)); };
    const bool aligned = std::abs(feet.x - goal.target.x) < 4;
    Input input{.move = {0, -1}, .aim = goal.target};
    double destination = goal.target.x + (stage == Treasure ? 0 : 100);
    if (stage == Dig) {
        input.aim = along(game.chest(), {1, 0}, 20);
        input.dig = hero.wallRight;
    } else if (stage == Swim && feet.x < 21.5 * kTile) {
        input.move.y = 1;
    } else if (stage == Drain) {
        const bool plugged = seen({35 * kTile + 6, 11 * kTile - 1}) == "plug";
        destination = plugged && game.progress().fuse == 0 ? goal.target.x : goal.checkpoint.x;
        input.bomb = plugged && aligned;
    } else if (stage == Door || stage == Bridge) {
        input.flame = stage == Bridge || seen({42 * kTile + 10, 9 * kTile}) == "timber";
        if (input.flame) destination = goal.target.x - 36;
    }
    input.move.x = std::clamp((destination - feet.x) / 4, -1.0, 1.0);
    const bool wall = input.move.x > 0 ? hero.wallRight : hero.wallLeft;
    const bool gap = !*world.castRay({feet.x + 3, feet.y}, {feet.x + 3, feet.y + 8});
    input.jump = (wall && stage != Dig) || (stage == Treasure && (gap || aligned));
    return input;
}

}  // namespace

void playScripted(const std::filesystem::path& store, std::uint64_t seed) {
    std::optional<Game> game(std::in_place, store, seed);
    if (game->world().tick() > 0) throw std::runtime_error("the script needs a new store");
    for (int stage = Dig; stage < Explore; ++stage) {
        const std::string hint = kGoals.at(stage).hint;
        const std::uint64_t deadline = game->world().tick() + kPatienceTicks;
        while (game->progress().stage == stage) {
            if (game->world().tick() > deadline) throw std::runtime_error("stuck at: " + hint);
            game->tick(decide(*game));
        }
        std::cout << "Reached at tick " << game->world().tick() << ": " << hint << '\n';
        if (stage != Drain) continue;
        const auto left = std::pair(game->world().hash(), game->progress());
        game->save();
        game.emplace(store, seed);  // Closes the store first.
        const auto found = std::pair(game->world().hash(), game->progress());
        if (found != left) throw std::runtime_error("the world was not found as it was left");
        std::cout << "Quit, and found the world as it was left\n";
    }
    game->save();
}
