// Streams for tests, whose calls must succeed.
#pragma once

#include <chrono>
#include <map>

#include <scree/streaming.hpp>

#include "engine/worlds.hpp"
#include "io/support.hpp"

namespace scree::test {

using Records = std::map<std::uint64_t, std::vector<std::byte>>;

/// A game's own store.
struct MemoryStore : Store {
    /// `kept` holds what is committed.
    explicit MemoryStore(Records& kept) : committed(kept), latest(kept) {}

    Result<std::vector<std::byte>> read(std::uint64_t key) override;
    Status write(std::span<const Record> records) override;
    Status commit() override;

    Records& committed;
    Records latest;
    std::chrono::microseconds delay{0};  ///< Of each read.
};

/// A strip across the origin and three regions, with its floor at y = 64.
inline constexpr Rect kStrip{-1100, -100, 2200, 180};

/// With no generator, and nothing that turns one material into another.
StreamDef stripDef();

class Walk {
public:
    explicit Walk(Result<Stream> opened) : stream(valueOf(std::move(opened))) {}

    World& world() { return stream.world(); }
    MaterialId id(std::string_view name) { return valueOf(world().findMaterial(name)); }
    Walk& look(Rect area);
    /// A small area, round (x, 0).
    Walk& lookAt(int x) { return look({x - 16, -16, 32, 32}); }
    Walk& place(std::string_view name, Rect rect);
    BodyId add(std::string_view name, Rect rect, BodyDef more = {});
    Walk& run(int ticks);
    std::uint64_t count(std::string_view name) { return world().counts()[id(name)]; }

    /// Fills the strip with falling sand, pools, crates, chains and characters.
    Walk& furnish();
    /// A tick of a walk to and fro, with blasts. It depends only on the world's tick.
    void wander();

    Stream stream;
};

/// Runs SQL on a file.
void tamper(const std::filesystem::path& file, const std::string& sql);

}  // namespace scree::test
