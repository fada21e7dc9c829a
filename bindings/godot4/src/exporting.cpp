#include "exporting.hpp"

#include "files.hpp"
#include "material.hpp"

namespace scree::gd {
namespace {

/// Opens a file only to learn what it reads. Any fault in it is told when the game opens it.
std::set<std::string> filesOfWorld(const std::string& path, const Variant& resources,
                                   const std::string& materialFile) {
    GodotFiles files;
    scree_materials made = nullptr;
    check(scree_materials_create(true, &made));
    const OwnedMaterials set(made);
    if (!materialFile.empty()) scree_materials_load(made, plainPath(materialFile).c_str());
    if (resources.type() == Type::Array) applyMaterials(resources, made);
    const scree_execution alone{sizeof alone, 1};
    scree_world world = nullptr;
    if (!path.empty() &&
        scree_world_load_with(plainPath(path).c_str(), made, &alone, &world) == SCREE_OK)
        scree_world_destroy(world);
    return files.read;
}

struct Exporter : Instance {
    void exportScene(const Variant& path) {
        const Variant state =
            Variant::singleton("ResourceLoader").call("load", path).call("get_state");
        for (std::int64_t node = 0; node < state.call("get_node_count").integer(); ++node) {
            // A node of an instanced scene does not tell its class.
            const std::string type = state.call("get_node_type", node).text();
            if (type != "ScreeWorld2D" && !type.empty()) continue;
            Variant values = Variant::dictionary({{"world_file", ""}, {"material_file", ""}});
            for (std::int64_t index = 0;
                 index < state.call("get_node_property_count", node).integer(); ++index)
                values.set(state.call("get_node_property_name", node, index).text(),
                           state.call("get_node_property_value", node, index));
            if (!values["world_file"].truth() && !values["material_file"].truth()) continue;
            for (const std::string& file :
                 filesOfWorld(values["world_file"].text(), values["materials"],
                              values["material_file"].text())) {
                if (!file.starts_with("res://") || !added.insert(file).second) continue;
                self().call("add_file", file,
                            Variant::singleton("ClassDB").call("class_call_static", "FileAccess",
                                                               "get_file_as_bytes", file),
                            false);
            }
        }
    }

    std::set<std::string> added;
};

struct EditorPlugin : Instance {
    void notify(int what) override {
        if (what == godot::kEnterTree) {
            exporter = Variant::object(exporterClass->instantiate());
            self().call("add_export_plugin", exporter);
        } else if (what == godot::kExitTree) {
            self().call("remove_export_plugin", std::exchange(exporter, {}));
        }
    }

    static inline const Class* exporterClass = nullptr;
    Variant exporter;
};

}  // namespace

void addEditorClasses() {
    EditorPlugin::exporterClass =
        &Class::add<Exporter>("ScreeExportPlugin", "EditorExportPlugin", "", "")
             .implement({"_get_name",
                         {},
                         Slot{.type = Type::String},
                         "",
                         [](Instance*, Arguments) { return "Scree"; }})
             .implement({"_export_end", {}, {}, "", on<Exporter>([](Exporter& own, Arguments) {
                             own.added.clear();
                             return Variant();
                         })})
             .implement({"_export_file",
                         {{"path", Type::String}, {"type", Type::String}},
                         {},
                         "",
                         on<Exporter>([](Exporter& own, Arguments given) {
                             if (given[1] == "PackedScene") own.exportScene(given[0]);
                             return Variant();
                         })});
    Class::add<EditorPlugin>(kEditorPlugin, "EditorPlugin", "", "");
}

}  // namespace scree::gd
