// The entry point that scree.gdextension names.
#include "exporting.hpp"
#include "material.hpp"
#include "shapes.hpp"
#include "world_node.hpp"

namespace scree::gd {
namespace {

using godot::api;

std::size_t sceneClasses = 0;

void begin(GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        for (const auto add : {addLibraryClass, addMaterialClass, addWorldClass, addBodyClass,
                               addCharacterClass, addJointClass, addSourceClass, addSensorClass})
            add();
        sceneClasses = Class::all().size();
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        if (api.fetch(api.load_help, "editor_help_load_xml_from_utf8_chars")) {
            for (const Class& each : Class::all()) api.load_help(each.help().c_str());
        }
        addEditorClasses();
        api.editor_add_plugin(Variant::name(kEditorPlugin).inside());
    }
}

void end(GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        api.editor_remove_plugin(Variant::name(kEditorPlugin).inside());
        Class::removeAll(sceneClasses);
    } else if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        Class::removeAll();
    }
}

}  // namespace
}  // namespace scree::gd

#ifdef _WIN32
#define SCREE_ENTRY __declspec(dllexport)
#else
#define SCREE_ENTRY __attribute__((visibility("default")))
#endif

extern "C" SCREE_ENTRY GDExtensionBool scree_godot_init(GDExtensionInterfaceGetProcAddress find,
                                                        GDExtensionClassLibraryPtr library,
                                                        GDExtensionInitialization* setup) {
    if (!godot::api.load(find, library)) return 0;
    setup->minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE;
    setup->initialize = [](void* /*user*/, GDExtensionInitializationLevel level) {
        godot::guarded("Scree", [&] { scree::gd::begin(level); });
    };
    setup->deinitialize = [](void* /*user*/, GDExtensionInitializationLevel level) {
        godot::guarded("Scree", [&] { scree::gd::end(level); });
    };
    return 1;
}
