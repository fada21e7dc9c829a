#include "cli/report.hpp"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/console.hpp"

namespace scree::cli {
namespace {

template <class Simulation>
std::string hashOf(const Simulation& simulation) {
    return fmt::format("{:016x}", simulation.hash());
}

Json jsonTimes(const TickTimes& times) {
    return {{"mean", times.meanMs()}, {"max", times.maxMs}};
}

/// Adds the rows that every summary ends with.
std::string withEnding(Table table, const TickTimes& times, const char* unit,
                       const OutputPaths& output) {
    if (times.ticks > 0) {
        table.push_back({"Speed", fmt::format("{:.3f} ms a {}, {:.3f} at worst", times.meanMs(),
                                              unit, times.maxMs)});
    }
    for (const std::filesystem::path& file : output.files())
        table.push_back({"Output", file.string()});
    return formatTable(table);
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

Json jsonBodies(const World& world) {
    Json bodies = Json::array();
    for (const BodyState& body : world.bodies()) {
        bodies.push_back({{"name", body.name},
                          {"x", body.position.x},
                          {"y", body.position.y},
                          {"angle", body.angle},
                          {"vx", body.velocity.x},
                          {"vy", body.velocity.y},
                          {"spin", body.spin},
                          {"cells", body.cells},
                          {"awake", body.awake}});
    }
    return bodies;
}

struct Meshes {
    std::size_t triangles = 0;
    scene3d::Bounds bounds;
};

Meshes measureMeshes(const scene3d::Scene3dDef& def) {
    Meshes meshes;
    for (const scene3d::Prop& prop : def.props) {
        if (!prop.counted) continue;
        meshes.triangles += prop.model->indices.size() / 3;
        const scene3d::Bounds bounds = boundsOf(prop);
        meshes.bounds.add(bounds.low);
        meshes.bounds.add(bounds.high);
    }
    return meshes;
}

std::vector<occlusion::EmitterStats> statsOf(const scene3d::Scene3d& scene3d) {
    std::vector<occlusion::EmitterStats> stats(scene3d.def().emitters.size());
    for (std::size_t i = 0; i < stats.size(); ++i)
        stats[i] = *scene3d.scene().stats(scene3d.emitterId(i));
    return stats;
}

occlusion::EmitterStats totalOf(const std::vector<occlusion::EmitterStats>& stats) {
    occlusion::EmitterStats total;
    for (const occlusion::EmitterStats& one : stats) {
        total.emitted += one.emitted;
        total.skipped += one.skipped;
        total.hits += one.hits;
        total.alive += one.alive;
    }
    return total;
}

Json jsonStats(const occlusion::EmitterStats& stats) {
    return {{"emitted", stats.emitted},
            {"skipped", stats.skipped},
            {"alive", stats.alive},
            {"hits", stats.hits}};
}

}  // namespace

std::string jsonReport(const World& world, const TickTimes& times) {
    const std::vector<std::uint64_t> counts = world.counts();
    std::vector<std::string> names;
    Json present = Json::object();
    for (std::size_t id = 0; id < counts.size(); ++id) {
        names.emplace_back(world.materialName(static_cast<MaterialId>(id)));
        if (counts[id] > 0) present[names.back()] = counts[id];
    }
    return formatJson({{"tick", world.tick()},
                       {"at_rest", world.atRest()},
                       {"awake_chunks", world.awakeChunks()},
                       {"hash", hashOf(world)},
                       {"materials", names},
                       {"counts", present},
                       {"particles", world.particleCount()},
                       {"bodies", jsonBodies(world)},
                       {"tick_ms", jsonTimes(times)}});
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
    return withEnding(std::move(table), times, "tick", options.output);
}

std::string jsonReport(const scene3d::Scene3d& scene3d, const TickTimes& times) {
    const Meshes meshes = measureMeshes(scene3d.def());
    const auto& [low, high] = meshes.bounds;
    const std::vector<occlusion::EmitterStats> stats = statsOf(scene3d);
    // Nine digits hide the error that a sum of steps has gathered.
    const Json seconds = Json::parse(fmt::format("{:.9g}", scene3d.time()));
    Json report{{"seconds", seconds}, {"triangles", meshes.triangles}, {"bounds", nullptr}};
    if (!meshes.bounds.empty())
        report["bounds"] = {{low.x, low.y, low.z}, {high.x, high.y, high.z}};
    report.update(jsonStats(totalOf(stats)));
    report["emitters"] = Json::array();
    for (const occlusion::EmitterStats& one : stats) report["emitters"].push_back(jsonStats(one));
    report["hash"] = hashOf(scene3d.scene());
    report["step_ms"] = jsonTimes(times);
    return formatJson(report);
}

std::string summary(const scene3d::Scene3d& scene3d, const TickTimes& times,
                    const OccludeOptions& options) {
    const occlusion::EmitterStats total = totalOf(statsOf(scene3d));
    const double prewarm = scene3d.def().prewarm;
    const std::string skipped = fmt::format(", {} skipped for lack of room", total.skipped);
    Table table{
        {"Scene",
         fmt::format("{}, {} triangles", options.scene, measureMeshes(scene3d.def()).triangles)},
        {"Time", fmt::format("{:g} s at {:g} Hz{}", options.seconds, options.rate,
                             prewarm > 0 ? fmt::format(", after {:g} s of prewarm", prewarm) : "")},
        {"Particles", fmt::format("{} emitted, {} alive{}", total.emitted, total.alive,
                                  total.skipped > 0 ? skipped : "")},
        {"Hits", fmt::to_string(total.hits)},
        {"Hash", hashOf(scene3d.scene())},
    };
    return withEnding(std::move(table), times, "step", options.output);
}

}  // namespace scree::cli
