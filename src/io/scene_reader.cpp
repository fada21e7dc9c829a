#include "io/scene_reader.hpp"

#include <utility>
#include <vector>

#include <fmt/format.h>

#include "base/os.hpp"
#include "base/rect.hpp"
#include "input/file_system.hpp"
#include "input/values.hpp"
#include "io/body_reader.hpp"
#include "io/idle_tables.hpp"
#include "io/limits.hpp"
#include "io/material_reader.hpp"
#include "io/scene_values.hpp"
#include "io/shape_reader.hpp"

namespace scree {
namespace {

const Value& findWorldTable(const Value& scene) {
    const Value* table = findKey(scene, "world");
    if (table == nullptr)
        fail(scene.where, "a scene needs a [world] table, with size = [width, height]");
    return *table;
}

Rect readBounds(const Value& table) {
    const auto size = asTuple(requireKey(table, "size"), 2, "[width, height]");
    Rect bounds{0, 0, asInt(size[0], 1, kMaxSide), asInt(size[1], 1, kMaxSide)};
    if (const Value* origin = findKey(table, "origin")) {
        const auto corner = asTuple(*origin, 2, "[x, y]");
        bounds.x = asInt(corner[0], -kMaxCoordinate, kMaxCoordinate - bounds.width);
        bounds.y = asInt(corner[1], -kMaxCoordinate, kMaxCoordinate - bounds.height);
    }
    return bounds;
}

WorldDef readWorldDef(const Value& table, Warnings& warnings) {
    if (const Value* include = findKey(table, "include"))
        fail(include->where, "'include' belongs at the top of the file, before [world]");
    allowKeys(table, {"size", "origin", "seed", "gravity", "ambient", "pressure", "breakage",
                      "detach", "momentum", "description"});
    WorldDef def{.bounds = readBounds(table)};
    if (const Value* seed = findKey(table, "seed")) def.seed = asCount(*seed);
    if (const Value* gravity = findKey(table, "gravity"))
        def.gravity = asNumber(*gravity, 0, kMaxGravity);
    if (const Value* ambient = findKey(table, "ambient")) def.ambient = asTemperature(*ambient);
    if (const Value* pressure = findKey(table, "pressure")) def.pressure = asFlag(*pressure);
    if (const Value* breakage = findKey(table, "breakage")) def.breakage = asFlag(*breakage);
    if (const Value* detach = findKey(table, "detach")) def.detach = asFlag(*detach);
    if (const Value* momentum = findKey(table, "momentum")) def.momentum = asFlag(*momentum);
    if (const Value* description = findKey(table, "description")) asText(*description);
    if (def.breakage && !def.pressure)
        warnings.addIdle(findKey(table, "breakage"), "'pressure' is false");
    if (def.momentum && !def.pressure)
        warnings.addIdle(findKey(table, "momentum"), "'pressure' is false");
    return def;
}

Value readInclude(const Value& name, const SceneFiles& files) {
    const std::filesystem::path file = files.locate(name, "a material file");
    Value document = parseMaterialFile(
        orFail(readThrough(files.reader, file, kMaxTextBytes), name.where), os::utf8Of(file));
    if (const Value* nested = findKey(document, "include"))
        fail(nested->where, "an included file cannot include others; list them all in the scene");
    return document;
}

MaterialSet readMaterials(const Value& scene, const SceneFiles& files, MaterialSet base,
                          Warnings& warnings) {
    const std::span<const Value> includes = oneOrMany(findKey(scene, "include"));
    if (includes.size() > kMaxIncludes) {
        fail(includes[kMaxIncludes].where,
             fmt::format("too many files in 'include': the limit is {}", kMaxIncludes));
    }
    MaterialReader reader(std::move(base), scene.where);
    for (const Value& name : includes) reader.addFile(readInclude(name, files));
    reader.addTables(scene);
    return std::move(reader).finish(warnings);
}

PlaceDef readPlacement(const Value& table, ShapeReader& shapes) {
    allowKeys(table, ShapeReader::keysWith({"temperature", "tick"}));
    PlaceDef def = shapes.read(table);
    if (const Value* heat = findKey(table, "temperature")) def.temperature = asTemperature(*heat);
    if (const Value* tick = findKey(table, "tick")) def.tick = asCount(*tick);
    return def;
}

FlowDef readFlow(const Value& table, const World& world, SceneBudget& budget,
                 std::vector<std::string> keys = {}) {
    keys.insert(keys.begin(), {"material", "rect", "rate", "total", "tick"});
    allowKeys(table, keys);
    FlowDef def{.rect = asRect(requireKey(table, "rect"))};
    if (const Value* name = findKey(table, "material")) def.material = asMaterial(*name, world);
    if (const Value* rate = findKey(table, "rate")) {
        def.rate = asNumber(*rate);
        if (def.rate <= 0) failAsNot(*rate, "more than 0");
    }
    if (const Value* total = findKey(table, "total")) def.total = asCount(*total);
    if (const Value* tick = findKey(table, "tick")) def.tick = asCount(*tick);
    budget.add(def, table.where);
    return def;
}

void addSource(const Value& table, World& world, SceneBudget& budget, Warnings& warnings) {
    const FlowDef def = readFlow(table, world, budget);
    requireKey(table, "material");
    orFail(world.addSource(def), table.where);
    warnIfIdle(table, def, world.def().bounds.value(), warnings);
}

void addDrain(const Value& table, World& world, SceneBudget& budget, Warnings& warnings) {
    FlowDef def = readFlow(table, world, budget);
    if (findKey(table, "rate") == nullptr)
        def.rate = static_cast<double>(area(def.rect)) * kTicksPerSecond;
    orFail(world.addDrain(def), table.where);
    warnIfIdle(table, def, world.def().bounds.value(), warnings);
}

void addPump(const Value& table, World& world, SceneBudget& budget, Warnings& warnings) {
    const FlowDef def = readFlow(table, world, budget, {"outlet"});
    const Rect outlet = asRect(requireKey(table, "outlet"));
    budget.add(FlowDef{outlet}, table.where);
    orFail(world.addPump(def, outlet), table.where);
    warnIfIdle(table, def, world.def().bounds.value(), warnings);
}

void addSensor(const Value& table, World& world, SceneBudget& budget, Warnings& warnings) {
    allowKeys(table, {"rect", "category", "mask", "user_data"});
    const Rect rect = asRect(requireKey(table, "rect"));
    SensorDef def{rect, readFilter(table, kMeetsAll)};
    if (const Value* data = findKey(table, "user_data")) def.userData = asCount(*data);
    budget.add(FlowDef{rect}, table.where);
    orFail(world.addSensor(std::move(def)), table.where);
    warnIfIdle(table, FlowDef{rect}, world.def().bounds.value(), warnings);
}

}  // namespace

World readScene(const Value& scene, const std::filesystem::path& folder, MaterialSet base,
                const LoadOptions& options) {
    allowKeys(scene, {"include", "world", "materials", "reaction", "place", "source", "drain",
                      "pump", "sensor", "body", "joint", "explosion"});
    Warnings warnings;
    WorldDef def = readWorldDef(findWorldTable(scene), warnings);
    def.seed = options.seed.value_or(def.seed);
    const SceneFiles files{folder, options.filesRead, options.reader};
    MaterialSet materials = readMaterials(scene, files, std::move(base), warnings);
    // What is left to fail here is the caller's choice of threads or instructions, not the file.
    World world = orThrow(World::create(def, std::move(materials), options.execution));

    // Cells are filled last, so that a slip late in the file does not wait for a large fill.
    ShapeReader shapes(world, files, warnings);
    SceneBudget budget(world);
    const std::span<const Value> tables = oneOrMany(findKey(scene, "place"));
    std::vector<PlaceDef> placements;
    placements.reserve(tables.size());
    for (const Value& table : tables) placements.push_back(readPlacement(table, shapes));
    for (std::size_t i = 0; i < tables.size(); ++i) {
        budget.add(placements[i], tables[i].where);
        warnIfIdle(tables[i], placements[i], def.bounds.value(), warnings);
    }
    for (const Value& table : oneOrMany(findKey(scene, "source")))
        addSource(table, world, budget, warnings);
    for (const Value& table : oneOrMany(findKey(scene, "drain")))
        addDrain(table, world, budget, warnings);
    for (const Value& table : oneOrMany(findKey(scene, "pump")))
        addPump(table, world, budget, warnings);
    for (const Value& table : oneOrMany(findKey(scene, "sensor")))
        addSensor(table, world, budget, warnings);
    BodyReader bodies(scene, world, shapes, budget, warnings);
    for (std::size_t i = 0; i < tables.size(); ++i)
        orFail(world.place(std::move(placements[i])), tables[i].where);
    std::move(bodies).addTo(world);
    warnings.deliver(options.onWarning);
    return world;
}

std::string readDescription(const Value& scene) {
    const Value* description = findKey(findWorldTable(scene), "description");
    return description != nullptr ? asText(*description) : "";
}

}  // namespace scree
