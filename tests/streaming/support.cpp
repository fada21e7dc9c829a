#include "streaming/support.hpp"

#include <thread>

#include <sqlite3.h>

namespace scree::test {
namespace {

void succeed(const Status& status) {
    if (!status) throw std::runtime_error(status.error().message);
}

}  // namespace

Result<std::vector<std::byte>> MemoryStore::read(std::uint64_t key) {
    if (delay.count() > 0) std::this_thread::sleep_for(delay);
    const auto found = latest.find(key);
    return found != latest.end() ? found->second : std::vector<std::byte>();
}

Status MemoryStore::write(std::span<const Record> records) {
    for (const auto& [key, bytes] : records) latest[key].assign(bytes.begin(), bytes.end());
    return {};
}

Status MemoryStore::commit() {
    committed = latest;
    return {};
}

StreamDef stripDef() {
    return {.world = {.bounds = kStrip, .breakage = false},
            .materials = builtins(),
            .execution = {.threads = 1}};
}

Walk& Walk::look(Rect area) {
    succeed(stream.setAreas({&area, 1}));
    return *this;
}

Walk& Walk::place(std::string_view name, Rect rect) {
    succeed(world().place({rect, id(name)}));
    return *this;
}

BodyId Walk::add(std::string_view name, Rect rect, BodyDef more) {
    more.shape = rect;
    more.material = id(name);
    return valueOf(world().addBody(more));
}

Walk& Walk::run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) succeed(stream.step());
    return *this;
}

Walk& Walk::furnish() {
    look(kStrip).place("wall", {kStrip.x, 64, kStrip.width, 16});
    for (int x = kStrip.x + 40; x < kStrip.x + kStrip.width - 300; x += 330) {
        place("sand", {x, -90, 24, 30})
            .place("water", {x + 60, 20, 50, 44})
            .place("stone", {x + 130, 30, 30, 34});
        add("wood", {x + 70, -40, 40, 10}, {.angle = 0.3, .velocity = {90, 0}});
        std::optional<BodyId> last;
        for (int link = 0; link < 4; ++link) {
            const BodyId next = add("iron", {x + 170 + 24 * link, -60, 22, 4});
            valueOf(world().addJoint(
                {.first = next, .second = last, .at = {x + 169.0 + 24 * link, -58}}));
            last = next;
        }
        succeed(
            world().steer(valueOf(world().addCharacter({.position = {x + 200.0, 60}})), {{30, 0}}));
    }
    return *this;
}

void Walk::wander() {
    constexpr int kLap = 140;
    const auto tick = static_cast<int>(world().tick());
    const int x = kStrip.x + std::abs(tick % kLap - kLap / 2) * 2 * kStrip.width / kLap;
    lookAt(x);
    if (tick % 9 == 0)
        succeed(world().explode(
            {.at = {x + tick * 37 % 300 - 150.0, 50}, .radius = 12, .temperature = 20}));
    run(1);
}

void tamper(const std::filesystem::path& file, const std::string& sql) {
    sqlite3* database = nullptr;
    EXPECT_EQ(sqlite3_open(file.string().c_str(), &database), SQLITE_OK);
    EXPECT_EQ(sqlite3_exec(database, sql.c_str(), nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(database);
}

}  // namespace scree::test
