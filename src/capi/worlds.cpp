// The calls of scree.h for materials, whole worlds, snapshots and files.
#include <scree/files.hpp>

#include "capi/handles.hpp"

using namespace scree;
using namespace scree::c;

namespace {

struct WarningTarget {
    scree_warning_handler handler = nullptr;
    void* user = nullptr;
};
thread_local constinit WarningTarget warningTarget;

WarningHandler warningHandler() {
    if (warningTarget.handler == nullptr) return {};
    return [target = warningTarget](const std::string& warning) {
        target.handler(target.user, warning.c_str());
    };
}

struct ReaderTarget {
    scree_file_reader reader = nullptr;
    void* user = nullptr;
};
thread_local constinit ReaderTarget readerTarget;

FileReader fileReader() {
    if (readerTarget.reader == nullptr) return {};
    return [target = readerTarget](const std::filesystem::path& file) -> Result<std::string> {
        const void* bytes = nullptr;
        std::size_t count = 0;
        const std::u8string name = file.generic_u8string();
        if (const char* error = target.reader(
                target.user, reinterpret_cast<const char*>(name.c_str()), &bytes, &count))
            return Error{error};
        const auto text = array(static_cast<const char*>(bytes), count, "the reader's bytes");
        return std::string(text.begin(), text.end());
    };
}

LoadOptions toLoadOptions(const scree_execution* execution) {
    return {
        .execution = toExecution(execution), .onWarning = warningHandler(), .reader = fileReader()};
}

scree_world adopt(Result<World> world) {
    return worlds().add(std::make_unique<WorldSlot>(WorldSlot{valueOf(std::move(world))}));
}

scree_world_def fromWorldDef(const WorldDef& own) {
    return {sizeof(scree_world_def),
            toC(own.bounds.value_or(Rect{})),
            own.seed,
            own.gravity,
            own.ambient,
            own.pressure,
            own.breakage,
            own.detach,
            own.momentum ? 0 : std::uint64_t{SCREE_NO_MOMENTUM}};
}

}  // namespace

int32_t scree_version() {
    return SCREE_VERSION;
}

const char* scree_last_error() {
    return lastError();
}

void scree_on_warning(scree_warning_handler handler, void* user) {
    warningTarget = {handler, user};
}

void scree_on_read(scree_file_reader reader, void* user) {
    readerTarget = {reader, user};
}

scree_status scree_materials_create(bool builtin, scree_materials* out) {
    return handOut(out, [&] {
        return materialSets().add(
            std::make_unique<MaterialSet>(builtin ? builtinMaterials() : MaterialSet{}));
    });
}

scree_status scree_materials_load(scree_materials materials, const char* file) {
    return call([&] {
        MaterialSet& set = materialSets()[materials];
        set = valueOf(loadMaterials(toPath(file), set, warningHandler(), fileReader()));
    });
}

scree_status scree_materials_parse(scree_materials materials, const char* toml) {
    return call([&] {
        MaterialSet& set = materialSets()[materials];
        set = valueOf(parseMaterials(&need(toml, "toml"), "materials", set, warningHandler()));
    });
}

scree_status scree_materials_destroy(scree_materials materials) {
    return call([&] { materialSets().remove(materials); });
}

scree_status scree_default_world(scree_world_def* def) {
    return call([&] { writeGrown(def, "def", fromWorldDef({})); });
}

scree_status scree_world_create(const scree_world_def* def, scree_materials materials,
                                const scree_execution* execution, scree_world* out) {
    return handOut(out, [&] {
        return adopt(
            World::create(toWorldDef(def), materialsOr(materials), toExecution(execution)));
    });
}

scree_status scree_world_load(const char* file, const scree_execution* execution,
                              scree_world* out) {
    return handOut(out, [&] { return adopt(loadWorld(toPath(file), toLoadOptions(execution))); });
}

scree_status scree_world_load_with(const char* file, scree_materials materials,
                                   const scree_execution* execution, scree_world* out) {
    return handOut(out, [&] {
        LoadOptions options = toLoadOptions(execution);
        options.materials = materialSets()[materials];
        return adopt(loadWorld(toPath(file), options));
    });
}

scree_status scree_world_load_builtin(const char* name, const scree_execution* execution,
                                      scree_world* out) {
    return handOut(out, [&] {
        return adopt(loadBuiltinScene(&need(name, "name"), toLoadOptions(execution)));
    });
}

scree_status scree_world_destroy(scree_world world) {
    return call([&] {
        if (worlds()[world].stream != nullptr)
            succeed(Error{"the world belongs to a stream; close that instead"});
        worlds().remove(world);
    });
}

scree_status scree_step(scree_world world) {
    return call([&] {
        if (Stream* stream = worlds()[world].stream) return succeed(stream->step());
        worldOf(world).step();
    });
}

scree_status scree_set_gravity(scree_world world, double gravity) {
    return call([&] { succeed(worldOf(world).setGravity(gravity)); });
}

scree_status scree_set_ambient(scree_world world, double ambient) {
    return call([&] { succeed(worldOf(world).setAmbient(ambient)); });
}

scree_status scree_get_world_def(scree_world world, scree_world_def* out) {
    return call([&] { writeGrown(out, "out", fromWorldDef(worldOf(world).def())); });
}

scree_status scree_get_state(scree_world world, scree_world_state* out) {
    return call([&] {
        const World& own = worldOf(world);
        sized(out, "out") = {sizeof *out,
                             own.tick(),
                             own.atRest(),
                             own.awakeChunks(),
                             own.materials().materials.size() + 1,
                             own.particleCount(),
                             own.droppedEvents()};
    });
}

scree_status scree_hash(scree_world world, uint64_t* out) {
    return call([&] { need(out, "out") = worldOf(world).hash(); });
}

scree_status scree_copy_materials(scree_world world, scree_materials* out) {
    return handOut(out, [&] {
        return materialSets().add(std::make_unique<MaterialSet>(worldOf(world).materials()));
    });
}

scree_status scree_set_materials(scree_world world, scree_materials materials) {
    return call([&] { succeed(worldOf(world).setMaterials(materialSets()[materials])); });
}

scree_status scree_find_material(scree_world world, const char* name, scree_material* out) {
    return call(
        [&] { need(out, "out") = valueOf(worldOf(world).findMaterial(&need(name, "name"))); });
}

scree_status scree_get_material(scree_world world, scree_material material,
                                scree_material_info* out) {
    return call([&] {
        const std::vector<MaterialDef>& defs = worldOf(world).materials().materials;
        if (material > defs.size())
            succeed(Error{"there is no material " + std::to_string(material)});
        sized(out, "out") = {sizeof *out, SCREE_GAS, "empty"};
        if (material == kEmpty) return;
        const MaterialDef& def = defs[material - 1];
        *out = {sizeof *out,      static_cast<std::int32_t>(def.state),
                def.name.c_str(), std::bit_cast<scree_color>(def.color),
                def.immovable,    def.density,
                def.hardness};
    });
}

scree_status scree_snapshot_take(scree_world world, scree_snapshot* out) {
    return handOut(out, [&] {
        return snapshots().add(std::make_unique<Snapshot>(worldOf(world).snapshot()));
    });
}

scree_status scree_snapshot_restore(scree_world world, scree_snapshot snapshot) {
    return call([&] { succeed(worldOf(world).restore(snapshots()[snapshot])); });
}

scree_status scree_snapshot_destroy(scree_snapshot snapshot) {
    return call([&] { snapshots().remove(snapshot); });
}

scree_status scree_save(scree_world world, const char* file) {
    return call([&] { succeed(saveWorld(worldOf(world), toPath(file))); });
}

scree_status scree_encode_save(scree_world world, const void** bytes, size_t* count) {
    return call([&] {
        need(bytes, "bytes");
        need(count, "count");
        std::vector<std::byte>& save = worlds()[world].save;
        save = encodeSave(worldOf(world));
        *bytes = save.data();
        *count = save.size();
    });
}

scree_status scree_decode_save(const void* bytes, size_t count, const scree_execution* execution,
                               scree_world* out) {
    return handOut(out, [&] {
        return adopt(decodeSave(array(static_cast<const std::byte*>(bytes), count, "bytes"),
                                {toExecution(execution)}));
    });
}

scree_status scree_set_game_data(scree_world world, const void* bytes, size_t count) {
    return call([&] {
        succeed(worldOf(world).setGameData(
            array(static_cast<const std::byte*>(bytes), count, "bytes")));
    });
}

scree_status scree_get_game_data(scree_world world, const void** bytes, size_t* count) {
    return call([&] {
        need(bytes, "bytes");
        need(count, "count");
        const std::span<const std::byte> data = worldOf(world).gameData();
        *bytes = data.data();
        *count = data.size();
    });
}

scree_status scree_start_recording(scree_world world, int32_t ticks_per_hash) {
    return call([&] { succeed(worldOf(world).startRecording(ticks_per_hash)); });
}

scree_status scree_save_recording(scree_world world, const char* file) {
    return call([&] { succeed(saveRecording(worldOf(world), toPath(file))); });
}

scree_status scree_stop_recording(scree_world world) {
    return call([&] { worldOf(world).stopRecording(); });
}
