#include "duel.hpp"

#include <algorithm>

void Peer::receive(Input input) {
    other_.push_back(input);
}

void Peer::advance(Input own) {
    catchUp();
    own_.push_back(own);
    playNext();
}

void Peer::catchUp() {
    const auto known = guesses_.lower_bound(other_.size());
    const auto wrong = std::find_if(guesses_.begin(), known, [&](const auto& guess) {
        return guess.second.input != other_[guess.first];
    });
    if (wrong == known) {
        guesses_.erase(guesses_.begin(), known);
        return;
    }
    game_.world.restore(wrong->second.world).check();
    game_.tanks = wrong->second.tanks;
    guesses_.clear();
    ++rollbacks_;
    while (game_.world.tick() < own_.size()) playNext();
}

void Peer::playNext() {
    const auto tick = static_cast<std::size_t>(game_.world.tick());
    const Input other = other_.empty() ? Input{} : other_[std::min(tick, other_.size() - 1)];
    if (tick >= other_.size()) guesses_[tick] = {game_.world.snapshot(), game_.tanks, other};
    game_.tick(player_ == 0 ? std::array{own_[tick], other} : std::array{other, own_[tick]});
}

void Match::tick(const std::array<Input, 2>& inputs) {
    deliver(++now_);
    for (const int player : {0, 1}) {
        peers[player].advance(inputs[player]);
        inboxes_[1 - player].push_back({now_ + 3 + now_ * (3 + player) / 5 % 7, inputs[player]});
    }
}

void Match::finish() {
    deliver(UINT64_MAX);
    for (Peer& peer : peers) peer.catchUp();
}

void Match::deliver(std::uint64_t until) {
    for (const int player : {0, 1}) {
        std::deque<Packet>& inbox = inboxes_[player];
        for (; !inbox.empty() && inbox.front().due <= until; inbox.pop_front())
            peers[player].receive(inbox.front().input);
    }
}
