#include "session.hpp"

#include "files.hpp"
#include "material.hpp"

namespace scree::gd {
namespace {

scree_execution executionOf(const Instance& node) {
    const std::int64_t threads = godot::inEditor() ? 1 : node.setting("threads").integer();
    return {sizeof(scree_execution),
            static_cast<std::int32_t>(std::clamp<std::int64_t>(threads, -1, INT32_MAX))};
}

bool hasOwnMaterials(const Instance& node) {
    return node.setting("material_file").truth() || node.setting("materials").truth();
}

/// The node's materials, on top of those of a world, or else of the built-in ones.
OwnedMaterials materialsOf(const Instance& node, scree_world base = nullptr) {
    scree_materials made = nullptr;
    check(base != nullptr ? scree_copy_materials(base, &made)
                          : scree_materials_create(true, &made));
    OwnedMaterials set(made);
    if (node.setting("material_file").truth())
        check(scree_materials_load(made, plainPath(node.setting("material_file").text()).c_str()));
    applyMaterials(node.setting("materials"), made);
    return set;
}

scree_world_def endlessDefOf(const Instance& node) {
    scree_world_def def{sizeof def};
    check(scree_default_world(&def));
    def.seed = static_cast<std::uint64_t>(node.setting("world_seed").integer());
    def.gravity = node.setting("gravity").number();
    def.ambient = node.setting("ambient").number();
    def.options = node.setting("momentum").truth() ? 0 : SCREE_NO_MOMENTUM;
    return def;
}

}  // namespace

std::unique_ptr<Session> Session::open(const Instance& node) {
    const GodotFiles files;
    auto session = std::make_unique<Session>();
    const scree_execution execution = executionOf(node);
    scree_world_def def = endlessDefOf(node);
    scree_world& world = session->handles_.world;
    const auto source = static_cast<Source>(
        std::clamp<std::int64_t>(node.setting("source").integer(), 0, UINT8_MAX));
    if (source == Source::Builtin) {
        check(scree_world_load_builtin(node.setting("builtin_scene").text().c_str(), &execution,
                                       &world));
    } else if (source == Source::File) {
        const std::string path = plainPath(node.setting("world_file").text());
        if (path.empty()) throw std::runtime_error("world_file names no scene, picture or save");
        check(scree_world_load_with(path.c_str(), materialsOf(node).get(), &execution, &world));
    } else if (source == Source::Empty) {
        const auto [width, height] = node.setting("size").as<godot::Vector2i>();
        if (width < 1 || height < 1) throw std::runtime_error("size must be at least 1 by 1");
        def.bounds = {0, 0, width, height};
        check(scree_world_create(&def, materialsOf(node).get(), &execution, &world));
    } else if (source == Source::Endless || source == Source::Caves) {
        scree_generator caves{sizeof caves};
        check(scree_cave_generator(&caves));
        const OwnedMaterials materials = hasOwnMaterials(node) ? materialsOf(node) : nullptr;
        session->openStream(node, {.size = sizeof(scree_stream_def),
                                   .world = &def,
                                   .materials = materials.get(),
                                   .generator = source == Source::Caves ? &caves : nullptr,
                                   .execution = &execution});
        return session;
    } else {
        throw std::runtime_error("source is " + node.setting("source").text() +
                                 ", which is no SOURCE_ constant");
    }
    session->world_.reset(world);
    if (source == Source::Builtin && hasOwnMaterials(node))
        check(scree_set_materials(world, materialsOf(node, world).get()));
    return session;
}

void Session::openStream(const Instance& node, scree_stream_def def) {
    const std::string file = pathOnDisk(node.setting("store").text());
    scree_store store{sizeof store};
    store.read = [](void* user, std::uint64_t key, const void** bytes,
                    std::size_t* count) -> const char* {
        const Records& records = *static_cast<Records*>(user);
        const auto found = records.find(key);
        *bytes = found != records.end() ? found->second.data() : nullptr;
        *count = found != records.end() ? found->second.size() : 0;
        return nullptr;
    };
    store.write = [](void* user, const scree_record* records, std::size_t count) -> const char* {
        for (const auto& [key, bytes, length] : std::span(records, count)) {
            const auto* first = static_cast<const std::byte*>(bytes);
            (*static_cast<Records*>(user))[key].assign(first, first + length);
        }
        return nullptr;
    };
    store.commit = [](void* /*user*/) -> const char* { return nullptr; };
    if (file.empty() || godot::inEditor()) {
        records_ = std::make_unique<Records>();
        store.user = records_.get();
        def.store = &store;
    } else {
        def.file = file.c_str();
    }
    check(scree_stream_open(&def, &handles_.stream));
    stream_.reset(handles_.stream);
    check(scree_stream_world(handles_.stream, &handles_.world));
}

std::unique_ptr<Session> Session::decode(const Instance& node, const Variant& bytes) {
    auto session = std::make_unique<Session>();
    const scree_execution execution = executionOf(node);
    const std::span<const std::byte> save = bytes.packed<std::byte>();
    check(scree_decode_save(save.data(), save.size(), &execution, &session->handles_.world));
    session->world_.reset(session->handles_.world);
    return session;
}

scree_world_def Session::def() const {
    scree_world_def found{sizeof found};
    check(scree_get_world_def(handles_.world, &found));
    return found;
}

void Session::retune(const Variant& resources) const {
    const GodotFiles files;
    scree_materials copy = nullptr;
    check(scree_copy_materials(handles_.world, &copy));
    const OwnedMaterials owned(copy);
    applyMaterials(resources, copy);
    check(scree_set_materials(handles_.world, copy));
}

}  // namespace scree::gd
