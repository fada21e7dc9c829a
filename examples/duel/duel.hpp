// Two tanks on ground that shells dig away, played over a late link with rollback.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <vector>

#include <scree/files.hpp>

constexpr int kWidth = 400, kHeight = 180;  // cells
constexpr int kFullHealth = 100;

/// All that one player does in a tick. It is all that crosses the link.
struct Input {
    int drive = 0;  ///< -1, 0 or 1
    int aim = 0;    ///< -1 lowers the barrel, and 1 raises it.
    bool fire = false;
    bool operator==(const Input&) const = default;
};

struct Tank {
    scree::BodyId hull{}, barrel{};
    scree::JointId mount{};
    std::vector<scree::JointId> wheels;
    int facing = 1;
    int health = kFullHealth;
    int reload = 0;  ///< ticks
    bool operator==(const Tank&) const = default;
};

using Tanks = std::array<Tank, 2>;

/// The rules. Two games that are given the same inputs stay the same, on any machines.
struct Game {
    Game();
    void tick(const std::array<Input, 2>& inputs);

    scree::World world;
    /// The game's own state. It holds only ids and numbers, so a copy is its snapshot.
    Tanks tanks;
};

/// One player's machine. It guesses that the other player keeps doing the same, and goes back
/// whenever that turns out wrong.
class Peer {
public:
    explicit Peer(int player) : player_(player) {}

    /// Takes the other player's input for the next tick for which it is still unknown.
    void receive(Input input);
    /// Plays a tick.
    void advance(Input own);
    /// Plays again from the first tick whose guess was wrong, if any was.
    void catchUp();

    const Game& game() const { return game_; }
    int rollbacks() const { return rollbacks_; }

private:
    /// The game before a tick that was played on a guess.
    struct Guess {
        scree::Snapshot world;
        Tanks tanks;
        Input input;
    };

    void playNext();

    int player_;
    Game game_;
    std::vector<Input> own_, other_;  // By tick.
    std::map<std::size_t, Guess> guesses_;
    int rollbacks_ = 0;
};

/// Both machines, and a link between them that is in order but 3 to 9 ticks late.
class Match {
public:
    void tick(const std::array<Input, 2>& inputs);
    /// Delivers all that is still on its way.
    void finish();

    std::array<Peer, 2> peers{Peer(0), Peer(1)};

private:
    struct Packet {
        std::uint64_t due;
        Input input;
    };

    void deliver(std::uint64_t until);

    std::array<std::deque<Packet>, 2> inboxes_;
    std::uint64_t now_ = 0;
};

/// Shows both machines' views, one above the other.
void playInWindow();
