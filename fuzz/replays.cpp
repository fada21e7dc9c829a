// Recordings. An input is their sections. If the second is not materials, it gets fewMaterials().
#include "fuzz/player.hpp"
#include "fuzz/support.hpp"
#include "fuzz/worlds.hpp"
#include "world/simulation.hpp"

namespace scree::fuzz {
namespace {

bool runReplay(std::string_view input) {
    Sections sections = splitSections(input);
    if (sections.size() > 1 && sections[1].tag != "MATS")
        sections.insert(sections.begin() + 1, {"MATS", std::string(fewMaterialsText())});
    const Scratch scratch;
    Result<Replay> replay = Replay::open(scratch.write("a", packSave(sections)), kOneThread);
    if (!taken(replay) || !isSmall(replay->world())) return false;
    // Any change makes the hashes differ, so it plays on past them.
    bool matches = true;
    for (int step = 0; step < 40 && !replay->finished(); ++step)
        matches = taken(replay->step()) && matches;
    exercise(replay->world(), 1);
    return matches;
}

Inputs replaySeeds() {
    Inputs seeds;
    for (int seed = 0; seed < 12; ++seed) {
        World world = *World::create({.bounds = Rect{0, 0, 64, 64}}, fewMaterials(), kOneThread);
        world.startRecording(1000).check();
        if (seed % 3 == 0) furnish(world, {});
        // A section for each call, so that calls are changed and traded whole.
        Sections calls;
        std::size_t done = 0;
        for (int call = 0; call < 24 && world.tick() < 20; ++call) {
            Player(world, noise(seed * 100 + call, kCallBytes)).play();
            const std::string_view all = textOf(Simulation::of(world).journal->calls.bytes);
            if (all.size() > done) calls.push_back({"CALL", std::string(all.substr(done))});
            done = all.size();
        }
        Sections sections = unpackSave(textOf(*encodeRecording(world)));
        sections.erase(sections.begin() + 1);
        sections.insert(sections.erase(sections.end() - 2), calls.begin(), calls.end());
        seeds.push_back(joinSections(sections));
    }
    return seeds;
}

}  // namespace

Target replaysTarget() {
    return {"replays", Form::Sections, runReplay, replaySeeds};
}

}  // namespace scree::fuzz
