#include "cli/report.hpp"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/json.hpp"

namespace scree::cli {
namespace {

std::string hashOf(const World& world) {
    return fmt::format("{:016x}", world.hash());
}

std::string describeState(const World& world) {
    if (world.atRest()) return "at rest";
    const int awake = world.awakeChunks();
    if (awake == 0) return "no chunk awake, but not at rest";
    return fmt::format("{} {} awake", awake, awake == 1 ? "chunk" : "chunks");
}

std::string describeCommonestMaterials(const World& world) {
    const std::vector<std::uint64_t> counts = world.counts();
    std::vector<MaterialId> present;
    for (std::size_t id = kEmpty + 1; id < counts.size(); ++id) {
        if (counts[id] > 0) present.push_back(static_cast<MaterialId>(id));
    }
    if (present.empty()) return "none";
    std::ranges::stable_sort(present, std::greater{}, [&](MaterialId id) { return counts[id]; });

    constexpr std::size_t kListed = 5;
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < std::min(kListed, present.size()); ++i) {
        parts.push_back(fmt::format("{} {}", counts[present[i]], world.materialName(present[i])));
    }
    if (present.size() > kListed)
        parts.push_back(fmt::format("and {} more", present.size() - kListed));
    return fmt::to_string(fmt::join(parts, ", "));
}

std::string jsonBodies(const World& world) {
    std::vector<std::string> bodies;
    for (const BodyState& body : world.bodies()) {
        bodies.push_back(json::object({{"name", json::string(body.name)},
                                       {"x", fmt::to_string(body.position.x)},
                                       {"y", fmt::to_string(body.position.y)},
                                       {"angle", fmt::to_string(body.angle)},
                                       {"vx", fmt::to_string(body.velocity.x)},
                                       {"vy", fmt::to_string(body.velocity.y)},
                                       {"spin", fmt::to_string(body.spin)},
                                       {"cells", fmt::to_string(body.cells)},
                                       {"awake", fmt::to_string(body.awake)}}));
    }
    return json::array(bodies);
}

}  // namespace

std::string jsonReport(const World& world, const TickTimes& times) {
    const std::vector<std::uint64_t> counts = world.counts();
    std::vector<std::string> names;
    json::Members present;
    for (std::size_t id = 0; id < counts.size(); ++id) {
        names.emplace_back(world.materialName(static_cast<MaterialId>(id)));
        if (counts[id] > 0) present.emplace_back(names.back(), fmt::to_string(counts[id]));
    }
    const json::Members tickMs{{"mean", fmt::format("{:.6g}", times.meanMs())},
                               {"max", fmt::format("{:.6g}", times.maxMs)}};
    const json::Members report{
        {"tick", fmt::to_string(world.tick())},
        {"at_rest", fmt::to_string(world.atRest())},
        {"awake_chunks", fmt::to_string(world.awakeChunks())},
        {"hash", json::string(hashOf(world))},
        {"materials", json::strings(names)},
        {"counts", json::object(present)},
        {"particles", fmt::to_string(world.particleCount())},
        {"bodies", jsonBodies(world)},
        {"tick_ms", json::object(tickMs)},
    };
    return json::object(report) + '\n';
}

std::string summary(const World& world, const TickTimes& times, const RunOptions& options) {
    const std::optional<Rect>& bounds = world.def().bounds;
    const std::string size =
        bounds ? fmt::format("{}x{}", bounds->width, bounds->height) : "endless";
    Table table{
        {"Scene", fmt::format("{}, {}", options.scene, size)},
        {"Tick", fmt::format("{}, {}", world.tick(), describeState(world))},
        {"Cells", describeCommonestMaterials(world)},
        {"Hash", hashOf(world)},
    };
    if (const std::vector<BodyState> bodies = world.bodies(); !bodies.empty()) {
        table.push_back({"Bodies", fmt::format("{}, {} awake", bodies.size(),
                                               std::ranges::count_if(bodies, &BodyState::awake))});
    }
    if (world.particleCount() > 0)
        table.push_back({"Particles", fmt::to_string(world.particleCount())});
    if (times.ticks > 0) {
        table.push_back({"Speed", fmt::format("{:.3f} ms a tick, {:.3f} at worst", times.meanMs(),
                                              times.maxMs)});
    }
    for (const std::filesystem::path& file : options.output.files())
        table.push_back({"Output", file.string()});
    return formatTable(table);
}

}  // namespace scree::cli
