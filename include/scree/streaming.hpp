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
/// The most cells in all areas together, counting a margin of 128 cells round each.
inline constexpr std::int64_t kMaxAreaCells = std::int64_t{1} << 26;
inline constexpr int kMaxRollbackTicks = 3600;

/// Makes the chunks of a streamed world that are not in its store.
struct Generator {
    std::string name;  ///< A store opens only with a generator of the name that it was made with.
    std::vector<std::string> palette;  ///< The materials that `fill` uses.
    /// Fills one chunk: it sets `chunk.materials`, which arrive as zeros, to indices into
    /// `palette`, and may add art, temperatures and crumbs. The result must depend only on the seed
    /// and `chunk.rect`, since an unchanged chunk is generated again and not stored. It may be
    /// called on any thread, but on only one at a time. If unset, chunks are empty.
    std::function<void(std::uint64_t seed, Stencil& chunk)> fill;
};

/// Endless caves of the built-in materials, with a dry hollow at the origin.
SCREE_API Generator caveGenerator();

/// A key-value store for a stream's records. Implement it to use storage of your own. Only one
/// thread calls it at a time.
class SCREE_API Store {
public:
    struct Record {
        std::uint64_t key = 0;  ///< Below 2⁶³.
        std::span<const std::byte> bytes;
    };

    virtual ~Store() = default;
    /// Returns the last bytes written under a key, committed or not, or no bytes if there are none.
    virtual Result<std::vector<std::byte>> read(std::uint64_t key) = 0;
    /// If it fails, the stream writes these records again later. Earlier writes must survive.
    virtual Status write(std::span<const Record> records) = 0;
    /// Makes all writes so far durable, atomically. When a store is next opened, writes that were
    /// not committed must be gone.
    virtual Status commit() = 0;
};

struct StreamDef {
    WorldDef world;  ///< Used only for a new world. A stored world keeps its own settings.
    /// A stored world takes these as if by World::setMaterials(). If the set is empty, a stored
    /// world keeps its own materials, and a new world gets the built-in ones.
    MaterialSet materials;
    Generator generator;
    Execution execution;
    /// Opens an existing world for reading. It can be played, but changes stay in memory and
    /// commits fail. The generator may be left out, and then only the stored chunks show.
    bool readOnly = false;
    /// If true, a background thread does the disk work and generation. If false, the stream's calls
    /// do it. The default is true, unless `execution` has a `parallelFor`.
    std::optional<bool> background;
    /// World::restore() can go back this many ticks, up to kMaxRollbackTicks, however the areas
    /// have moved. If this is over 0, it restores the areas too.
    int rollbackTicks = 0;
};

/// Fields that do not apply are zero.
struct StreamEvent {
    enum class Kind : std::uint8_t {
        Thawed,     ///< `chunk` has begun to run.
        Generated,  ///< `chunk` runs for the first time in the world's life, so populate it now.
        Frozen,     ///< `chunk` has ceased to run.
        Unloaded,   ///< What the one id names has left memory.
        Loaded,     ///< It has come back.
    };

    Kind kind = Kind::Thawed;
    Rect chunk;  ///< In cells.
    BodyId body{};
    JointId joint{};
    CharacterId character{};
    FlowId flow{};
    SensorId sensor{};
    bool operator==(const StreamEvent&) const = default;
};

struct StreamStatus {
    int runningChunks = 0;
    bool committing = false;
    std::uint64_t committedTick = 0;
    std::size_t unwrittenBytes = 0;  ///< Frozen data that waits in memory to be written.
    /// Why the last write or commit failed. A successful commit clears it.
    std::optional<Error> writeError;
};

/// A world that is simulated only near some areas. The rest is frozen, and kept in a store. Results
/// never depend on the speed of the disk, since a call waits for whatever it needs.
class SCREE_API Stream {
public:
    /// Opens an SQLite file at its last commit, or makes a new one. Fails if it is in use.
    static Result<Stream> open(const std::filesystem::path& file, StreamDef def);
    static Result<Stream> open(std::unique_ptr<Store> store, StreamDef def);

    Stream(Stream&& other) noexcept;
    Stream& operator=(Stream&& other) noexcept;
    /// Waits for commits that have begun, and discards all later changes. It cannot report a failed
    /// commit, so call commit() first.
    ~Stream();

    /// The part that runs. Frozen cells act like the world's edge: solid, and of no material.
    World& world();
    const World& world() const;

    /// Sets the areas to simulate, such as those round cameras and players. They run at once, with
    /// a margin of 32 cells. Over the next steps a wider margin thaws, and far chunks freeze. A
    /// chunk that cannot be read stays frozen, and the error gives its position. The rest runs.
    Status setAreas(std::span<const Rect> areas);
    /// Returns the areas that were last set, or else those of the commit that was opened.
    std::span<const Rect> areas() const;
    /// Returns whether no cell of a rectangle is frozen. Cells outside the world are ignored.
    bool runs(Rect cells) const;

    /// Use it in place of World::step(). Fails if it meets a record that cannot be read, but the
    /// world has stepped all the same.
    Status step();
    /// Returns what has come and gone in the last step and since the one before it, in order. The
    /// span is valid until the next step() or World::restore(). The first step after opening
    /// reports all the chunks that run as thawed.
    std::span<const StreamEvent> events() const;

    /// Saves the whole world as it is now, and waits for the disk. The store will reopen here.
    Status commit();
    /// Like commit(), but waits only if two commits are under way. status() gives the result.
    void startCommit();
    StreamStatus status() const;

    /// Those of world(). The data is committed together with it.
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
    std::uint64_t chunks = 0;  ///< How many are stored, which are those that have changed.
    Rect extent;               ///< The bounding box of the stored chunks, in cells.
    std::uint64_t bodies = 0;
    std::uint64_t characters = 0;
    std::uint64_t particles = 0;
    std::vector<std::string> materials;  ///< Names, indexed by id.
    /// Cells in stored chunks, in bodies and in flight, by material id. Empty cells are left out.
    std::vector<std::uint64_t> counts;
    std::vector<Error> faults;  ///< One for each damaged record.
};

/// Returns whether a file begins with a store's header.
SCREE_API bool isStore(const std::filesystem::path& file);

/// Copies a store at its last commit to `backup`, which is replaced whole or not at all. A stream
/// may have the store open, in this process or another; its writes wait until the copy is made. Any
/// thread may call this.
SCREE_API Status backUpStore(const std::filesystem::path& file,
                             const std::filesystem::path& backup);

/// Reads and checks every record. Fails if the store cannot be opened at all.
SCREE_API Result<StoreInfo> inspectStore(const std::filesystem::path& file);

}  // namespace scree
