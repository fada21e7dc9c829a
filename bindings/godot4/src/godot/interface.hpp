// The functions of Godot's C interface that the extension uses. Godot 4.4 has them all.
#pragma once

#include <gdextension_interface.h>

namespace godot {

// clang-format off
#define SCREE_GODOT_FUNCTIONS(X)                                                                   \
    X(ArrayOperatorIndex, array_operator_index)                                                    \
    X(ClassdbConstructObject2, classdb_construct_object2)                                          \
    X(ClassdbGetMethodBind, classdb_get_method_bind)                                               \
    X(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)                           \
    X(ClassdbRegisterExtensionClassIntegerConstant, classdb_register_extension_class_integer_constant) \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                \
    X(ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property)            \
    X(ClassdbRegisterExtensionClassPropertyGroup, classdb_register_extension_class_property_group) \
    X(ClassdbRegisterExtensionClassSignal, classdb_register_extension_class_signal)                \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                         \
    X(EditorAddPlugin, editor_add_plugin)                                                          \
    X(EditorRemovePlugin, editor_remove_plugin)                                                    \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                            \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                                \
    X(GlobalGetSingleton, global_get_singleton)                                                    \
    X(ImagePtr, image_ptr)                                                                         \
    X(ImagePtrw, image_ptrw)                                                                       \
    X(ObjectGetInstanceBinding, object_get_instance_binding)                                       \
    X(ObjectGetInstanceFromId, object_get_instance_from_id)                                        \
    X(ObjectGetInstanceId, object_get_instance_id)                                                 \
    X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                                         \
    X(ObjectSetInstance, object_set_instance)                                                      \
    X(ObjectSetInstanceBinding, object_set_instance_binding)                                       \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                              \
    X(PackedFloat32ArrayOperatorIndex, packed_float32_array_operator_index)                        \
    X(PackedInt32ArrayOperatorIndex, packed_int32_array_operator_index)                            \
    X(PackedVector2ArrayOperatorIndex, packed_vector2_array_operator_index)                        \
    X(PrintError, print_error)                                                                     \
    X(PrintWarning, print_warning)                                                                 \
    X(RefSetObject, ref_set_object)                                                                \
    X(StringNameNewWithUtf8CharsAndLen, string_name_new_with_utf8_chars_and_len)                   \
    X(StringNewWithUtf8CharsAndLen2, string_new_with_utf8_chars_and_len2)                          \
    X(StringToUtf8Chars, string_to_utf8_chars)                                                     \
    X(VariantBooleanize, variant_booleanize)                                                       \
    X(VariantCall, variant_call)                                                                   \
    X(VariantCanConvertStrict, variant_can_convert_strict)                                         \
    X(VariantConstruct, variant_construct)                                                         \
    X(VariantDestroy, variant_destroy)                                                             \
    X(VariantGet, variant_get)                                                                     \
    X(VariantGetObjectInstanceId, variant_get_object_instance_id)                                  \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                         \
    X(VariantGetType, variant_get_type)                                                            \
    X(VariantGetTypeName, variant_get_type_name)                                                   \
    X(VariantHashCompare, variant_hash_compare)                                                    \
    X(VariantNewCopy, variant_new_copy)                                                            \
    X(VariantSet, variant_set)                                                                     \
    X(VariantStringify, variant_stringify)                                                         \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)
// clang-format on

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses): the names are Godot's.
struct Interface {
#define SCREE_DECLARE(type, name) GDExtensionInterface##type name = nullptr;
    SCREE_GODOT_FUNCTIONS(SCREE_DECLARE)
#undef SCREE_DECLARE
    /// Null outside the editor.
    GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars load_help = nullptr;
    GDExtensionInterfaceGetProcAddress find = nullptr;
    GDExtensionClassLibraryPtr library = nullptr;

    /// Returns false if Godot lacks a function.
    bool load(GDExtensionInterfaceGetProcAddress finder, GDExtensionClassLibraryPtr own) {
        find = finder;
        library = own;
        bool whole = true;
#define SCREE_LOAD(type, name) whole &= fetch(name, #name);
        SCREE_GODOT_FUNCTIONS(SCREE_LOAD)
#undef SCREE_LOAD
        return whole;
    }

    template <class Function>
    bool fetch(Function& function, const char* name) const {
        function = reinterpret_cast<Function>(find(name));
        return function != nullptr;
    }
};
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)

inline Interface api;

}  // namespace godot
