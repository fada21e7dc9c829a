// With SCREE_SQLITE off, stores in files are refused and a game's own store still works.
#include <exception>
#include <iostream>
#include <map>

#include <scree/streaming.hpp>

namespace {

using Records = std::map<std::uint64_t, std::vector<std::byte>>;

class MemoryStore final : public scree::Store {
public:
    explicit MemoryStore(Records& committed) : committed_(committed), written_(committed) {}

    scree::Result<std::vector<std::byte>> read(std::uint64_t key) override { return written_[key]; }
    scree::Status write(std::span<const Record> records) override {
        for (const Record& record : records)
            written_[record.key].assign(record.bytes.begin(), record.bytes.end());
        return {};
    }
    scree::Status commit() override {
        committed_ = written_;
        return {};
    }

private:
    Records& committed_;
    Records written_;
};

template <class Outcome>
bool blamesSqlite(const Outcome& outcome) {
    return !outcome && outcome.error().message.starts_with("world.screedb: ") &&
           outcome.error().message.find("SCREE_SQLITE") != std::string::npos;
}

/// Returns the tick that it commits.
std::uint64_t playOneTick(Records& records) {
    scree::Stream stream = *scree::Stream::open(std::make_unique<MemoryStore>(records), {});
    stream.step().check();
    stream.commit().check();
    return stream.world().tick();
}

}  // namespace

int main() try {
    const std::filesystem::path file = "world.screedb";
    if (!blamesSqlite(scree::Stream::open(file, {})) || !blamesSqlite(scree::inspectStore(file)) ||
        !blamesSqlite(scree::backUpStore(file, "backup.screedb")) || exists(file)) {
        std::cerr << "a store in a file was not refused with the reason\n";
        return 1;
    }
    Records records;
    playOneTick(records);
    return playOneTick(records) == 2 ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
