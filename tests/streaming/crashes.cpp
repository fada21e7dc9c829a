#include "streaming/crashes.hpp"

#include "base/os.hpp"

namespace scree::test {

StreamDef Crashes::gameDef(std::uint64_t seed) {
    static const MaterialSet kFew = valueOf(parseMaterials(
        "[materials.rock]\nstate = 'solid'\ndensity = 2500\ncolor = '#808080'\n", "few", {}));
    return {.world = {.bounds = Rect{0, 0, 256, 64}, .seed = seed},
            .materials = kFew,
            .execution = {.threads = 1},
            .background = false};
}

Walk Crashes::openGame(const std::filesystem::path& file, std::uint64_t seed) {
    return Walk(Stream::open(file, gameDef(seed)));
}

void Crashes::play(Walk& walk) {
    walk.look({0, 0, 256, 64});
    Rolls rolls(walk.world().hash());
    // Colours do not compress, so one record spills over pages, and the others share theirs.
    Stencil noise{{static_cast<int>(rolls.below(4)) * 64, 0, 48, 40},
                  std::vector<MaterialId>(48 * 40, 1)};
    for (int cell = 0; cell < 48 * 40; ++cell)
        noise.art.push_back(
            std::bit_cast<Color>(static_cast<std::uint32_t>(rolls.next()) | 0xff000000));
    walk.world().place({noise}).check();
    walk.place("rock", {static_cast<int>(rolls.below(150)), 60, 100, 4}).run(1);
}

void Crashes::playAndCommit(Walk& walk, int rounds) {
    for (int round = 0; round < rounds; ++round) {
        play(walk);
        walk.stream.commit().check();
    }
}

std::uint64_t Crashes::hashAfter(int rounds, std::uint64_t seed) {
    Records records;
    Walk walk(Stream::open(std::make_unique<MemoryStore>(records), gameDef(seed)));
    playAndCommit(walk, rounds);
    return walk.world().hash();
}

std::uint64_t Crashes::hashOf(const std::filesystem::path& file) {
    const std::uint64_t hash = openGame(file).world().hash();
    for (const Error& fault : valueOf(inspectStore(file)).faults) ADD_FAILURE() << fault.message;
    return hash;
}

std::string Crashes::bytesOf(const std::filesystem::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

std::set<std::string> Crashes::filesHere() {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator("."))
        names.insert(os::utf8Of(entry.path().filename()));
    return names;
}

void Crashes::emptyFolder() {
    for (const std::string& name : filesHere()) std::filesystem::remove_all(os::pathOf(name));
}

bool Crashes::killedAt(int write, const std::function<void()>& child) {
    const auto work = [&](int number) {
        fatalWrite = number;
        child();
    };
    return Child(write, work, child.target_type().name()).wasKilled();
}

bool Crashes::thirdCommitKilledAt(int write) {
    emptyFolder();
    return killedAt(write, [&] {
        Walk walk = openGame();
        playAndCommit(walk, 2);
        arm();
        playAndCommit(walk);
    });
}

void Crashes::crashHalfWay() {
    int writes = 0;
    {
        Walk walk = openGame();
        playAndCommit(walk, 2);
        const std::int64_t before = disk.writes;
        playAndCommit(walk);
        writes = static_cast<int>(disk.writes - before);
    }
    // The last two writes wipe the ticket and the journal.
    ASSERT_TRUE(thirdCommitKilledAt(writes - 4));
}

}  // namespace scree::test
