#include <iostream>
#include <string>

#include <SDL.h>

#include "duel.hpp"

namespace {

/// Raises the barrel, and then drives to and fro and fires, lowering it so that some shell hits.
Input scripted(int player, int tick) {
    const int turn = (tick + 13 * player) / (31 + 6 * player);
    if (tick < 45 + 4 * player) return {.aim = 1};
    const bool lowers = tick % 25 == 0 && tick < 500;
    return {.drive = turn % 3 - 1, .aim = lowers ? -1 : 0, .fire = turn % 2 == 0};
}

/// Returns whether both machines end as one does that knows all inputs at once.
bool playScripted() {
    Match match;
    Game referee;
    for (int tick = 0; tick < 900; ++tick) {
        const std::array inputs{scripted(0, tick), scripted(1, tick)};
        match.tick(inputs);
        referee.tick(inputs);
    }
    match.finish();
    bool same = true;
    for (const Peer& peer : match.peers) {
        const Game& game = peer.game();
        std::cout << "hash " << game.world.hash() << " after " << peer.rollbacks()
                  << " rollbacks; health " << game.tanks[0].health << " to " << game.tanks[1].health
                  << '\n';
        same = same && game.world.hash() == referee.world.hash() && game.tanks == referee.tanks &&
               peer.rollbacks() > 0;
    }
    return same && referee.tanks[0].health + referee.tanks[1].health < 2 * kFullHealth;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc == 2 && argv[1] == std::string("--scripted")) return playScripted() ? 0 : 1;
    if (argc > 1) throw std::runtime_error("usage: duel [--scripted]");
    playInWindow();
    return 0;
} catch (const std::exception& error) {
    std::cerr << "duel: " << error.what() << '\n';
    return 1;
}
