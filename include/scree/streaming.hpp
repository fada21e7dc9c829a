// Worlds larger than memory, which survive a crash (docs/streaming.md).
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <scree/world.hpp>

namespace scree {

inline constexpr std::size_t kMaxAreas = 256;
/// Of all areas together, each with a margin of 128 cells.
inline constexpr std::int64_t kMaxAreaCells = std::int64_t{1} << 26;
inline constexpr std::size_t kMaxGameData = std::size_t{1} << 26;  ///< bytes

/// Makes the cells that no one has changed.
struct Generator {
    std::string name;                  ///< A store opens only with the one that it was made with.
    std::vector<std::string> palette;  ///< The materials that `fill` uses.
    /// Sets the entries of one chunk, which come as 0, to indices into `palette`. It may add art.
    /// The result must follow from the seed and `chunk.rect` alone, since a chunk that has not
    /// changed is made again. Any thread may call it, one at a time. If unset, chunks are empty.
    std::function<void(std::uint64_t seed, Stencil& chunk)> fill;
};

/// Endless caves of the built-in materials, with a dry hollow at the origin.
SCREE_API Generator caveGenerator();

/// Where a stream keeps its records, for a game that has storage of its own. One thread at a time
/// calls it.
class SCREE_API Store {
public:
    struct Record {
        std::uint64_t key = 0;  ///< Below 2⁶³.
        std::span<const std::byte> bytes;
    };

    virtual ~Store() = default;
    /// The last bytes written under a key, committed or not; none if it was never written.
    virtual Result<std::vector<std::byte>> read(std::uint64_t key) = 0;
    /// If it fails, these are written again later, but earlier writes must stand.
    virtual Status write(std::span<const Record> records) = 0;
    /// Makes all writes so far last, all or none. When a store is next opened, writes that were
    /// not committed must be gone.
    virtual Status commit() = 0;
};

struct StreamDef {
    WorldDef world;  ///< Of a new world. One that is stored keeps its own.
    /// A stored world takes them as by World::setMaterials(). If there are none it keeps its own,
    /// and a new world gets the built-in ones.
    MaterialSet materials;
    Generator generator;
    Execution execution;
    /// The world must exist. It can be played, but changes stay in memory and commits fail.
    /// It may go without its generator, and then shows only the chunks that have changed.
    bool readOnly = false;
    /// Whether a thread does the disk work and generation, or else the calls below do. By default
    /// it does, unless `execution` has a `parallelFor`.
    std::optional<bool> background;
};

struct StreamStatus {
    int runningChunks = 0;
    bool committing = false;
    std::uint64_t committedTick = 0;
    std::size_t unwrittenBytes = 0;  ///< What has frozen, and waits in memory for the store.
    /// Why the last write or commit failed, until a commit succeeds.
    std::optional<Error> writeError;
};

/// A world of which only the parts near some areas run. Its results never depend on the speed of
/// the disk: a call waits for whatever it needs.
class SCREE_API Stream {
public:
    /// Opens an SQLite file at its last commit, or makes a new one. Fails if it is in use.
    static Result<Stream> open(const std::filesystem::path& file, StreamDef def);
    static Result<Stream> open(std::unique_ptr<Store> store, StreamDef def);

    Stream(Stream&& other) noexcept;
    Stream& operator=(Stream&& other) noexcept;
    /// Waits for commits that have begun, and forgets all that came after them. It does not tell
    /// whether they succeeded, so commit() first.
    ~Stream();

    /// What runs. Its frozen cells are as the world's edge: solid, and of no material.
    World& world();
    const World& world() const;

    /// Names the cameras and players that matter. They run at once, with 32 cells round them. The
    /// rest of the margin thaws, and far chunks freeze, in the next steps. A chunk that cannot be
    /// read stays frozen, and the error gives its position; the others still run.
    Status setAreas(std::span<const Rect> areas);
    /// As last set, or as committed.
    std::span<const Rect> areas() const;
    /// Whether all of a rectangle runs, as far as it is inside the world.
    bool runs(Rect cells) const;

    /// Use it in place of World::step(). Fails if it meets a record that cannot be read, but the
    /// world has stepped all the same.
    Status step();

    /// Makes the whole world, as it is now, the one that the store will open at.
    Status commit();
    /// The same without waiting for the disk, unless two are under way. status() tells how it ends.
    void startCommit();
    StreamStatus status() const;

    /// A game's own state, such as an inventory, to be committed together with the world.
    Status setGameData(std::span<const std::byte> bytes);
    std::span<const std::byte> gameData() const;

private:
    explicit Stream(std::unique_ptr<class Streamer> streamer);

    std::unique_ptr<class Streamer> streamer_;
};

/// What a store holds at its last commit.
struct StoreInfo {
    int format = 0;
    std::string generator;
    WorldDef world;
    std::uint64_t tick = 0;
    std::vector<Rect> areas;
    std::uint64_t chunks = 0;  ///< Those that have changed, and so are stored.
    Rect extent;               ///< Of those, in cells.
    std::uint64_t bodies = 0;
    std::uint64_t characters = 0;
    std::uint64_t particles = 0;
    std::vector<std::string> materials;  ///< By id.
    /// By id: the cells of stored chunks, of bodies and in flight. Empty cells are not counted.
    std::vector<std::uint64_t> counts;
    std::vector<Error> faults;  ///< One for each damaged record.
};

/// Whether a file begins as a store does.
SCREE_API bool isStore(const std::filesystem::path& file);

/// Copies a store at its last commit to `backup`, which is replaced whole or not at all. A stream
/// may have the store open, in this process or another; its writes wait until the copy is made. Any
/// thread may call this.
SCREE_API Status backUpStore(const std::filesystem::path& file,
                             const std::filesystem::path& backup);

/// Reads and checks every record. Fails if the store cannot be opened at all.
SCREE_API Result<StoreInfo> inspectStore(const std::filesystem::path& file);

}  // namespace scree
