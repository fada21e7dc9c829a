#include "godot/classes.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace godot {
namespace {

std::deque<Class> classes;
thread_local std::string lastLogged;

/// Keeps the names that a GDExtensionPropertyInfo points to.
class Descriptions {
public:
    GDExtensionPropertyInfo operator()(const Slot& slot) {
        return {toC(slot.type),
                keep(Variant::name(slot.name)),
                keep(Variant::name(slot.type == Type::Object ? slot.hintText : "")),
                static_cast<std::uint32_t>(slot.hint),
                keep(slot.hintText),
                slot.usage | (slot.type == Type::Nil ? kAnyType : 0U)};
    }
    std::vector<GDExtensionPropertyInfo> operator()(const std::vector<Slot>& slots) {
        std::vector<GDExtensionPropertyInfo> described(slots.size());
        std::ranges::transform(slots, described.begin(),
                               [&](const Slot& slot) { return (*this)(slot); });
        return described;
    }

private:
    void* keep(Variant text) { return kept_.emplace_back(std::move(text)).inside(); }

    std::deque<Variant> kept_;
};

Instance& instanceAt(GDExtensionClassInstancePtr pointer) {
    return *static_cast<Instance*>(pointer);
}

std::string textOfName(GDExtensionConstStringNamePtr name) {
    return Variant(Type::StringName, name).text();
}

/// `argument(i)` gives each argument that the caller has passed.
template <class Argument>
Variant runMethod(const Method& method, void* instance, std::size_t given,
                  const Argument& argument) {
    Variant result;
    const bool done = guarded(method.title, [&] {
        std::vector<Variant> arguments;
        arguments.reserve(method.parameters.size());
        for (const Slot& slot : method.parameters) {
            const std::size_t index = arguments.size();
            arguments.push_back(index < given ? argument(index).convert(slot.type) : *slot.usual);
        }
        result = method.run(static_cast<Instance*>(instance), arguments);
    });
    return done || !method.result ? result : Variant::construct(method.result->type);
}

void callWithVariants(void* own, void* instance, const GDExtensionConstVariantPtr* arguments,
                      GDExtensionInt count, GDExtensionVariantPtr result,
                      GDExtensionCallError* error) {
    const Method& method = *static_cast<const Method*>(own);
    const auto most = static_cast<std::int32_t>(method.parameters.size());
    const auto least = static_cast<std::int32_t>(
        std::ranges::count_if(method.parameters, [](const Slot& slot) { return !slot.usual; }));
    if (count < least) {
        *error = {GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, least};
    } else if (count > most) {
        *error = {GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, most};
    } else {
        *error = {};
        *static_cast<Variant*>(result) =
            runMethod(method, instance, static_cast<std::size_t>(count),
                      [&](std::size_t index) { return Variant(Type::Nil, arguments[index]); });
    }
}

void callWithValues(void* own, void* instance, const GDExtensionConstTypePtr* arguments,
                    GDExtensionTypePtr result) {
    const Method& method = *static_cast<const Method*>(own);
    const Variant value =
        runMethod(method, instance, method.parameters.size(), [&](std::size_t index) {
            return Variant(method.parameters[index].type, arguments[index]);
        });
    if (method.result) guarded(method.title, [&] { value.copyTo(method.result->type, result); });
}

}  // namespace

bool inEditor() {
    static const bool kEditing = Variant::singleton("Engine").call("is_editor_hint").truth();
    return kEditing;
}

void logError(const std::string& where, const char* message) {
    lastLogged = message;
    api.print_error((where + ": " + message).c_str(), where.c_str(), "Scree", 0, 0);
}

const std::string& lastError() {
    return lastLogged;
}

const Variant& Instance::setting(std::string_view name) const {
    const auto found = settings.find(name);
    if (found == settings.end()) throw std::logic_error("there is no setting " + std::string(name));
    return found->second;
}

Class& Class::add(std::string name, std::string parent, std::string brief, std::string doc,
                  Factory factory) {
    Class& made = classes.emplace_back();
    made.name_ = std::move(name);
    made.parent_ = std::move(parent);
    made.brief_ = std::move(brief);
    made.doc_ = std::move(doc);
    made.factory_ = factory;
    const GDExtensionClassCreationInfo4 callbacks = made.callbacks();
    api.classdb_register_extension_class4(api.library, Variant::name(made.name_).inside(),
                                          Variant::name(made.parent_).inside(), &callbacks);
    return made;
}

void Class::removeAll(std::size_t kept) {
    for (; classes.size() > kept; classes.pop_back())
        api.classdb_unregister_extension_class(api.library,
                                               Variant::name(classes.back().name_).inside());
}

const std::deque<Class>& Class::all() {
    return classes;
}

GDExtensionObjectPtr Class::instantiate(bool finish) const {
    static constexpr GDExtensionInstanceBindingCallbacks kNoCallbacks{};
    Instance* instance = factory_().release();
    for (const auto& [name, usual] : settings_)
        instance->settings[name] = usual.type() == Type::Array ? usual.call("duplicate") : usual;
    instance->object = api.classdb_construct_object2(Variant::name(parent_).inside());
    instance->objectId = api.object_get_instance_id(instance->object);
    api.object_set_instance(instance->object, Variant::name(name_).inside(), instance);
    api.object_set_instance_binding(instance->object, api.library, instance, &kNoCallbacks);
    if (finish) {
        // Not by name: a Variant would free a new reference-counted object as it let go of it.
        constexpr GDExtensionInt kHash = 4023243586;
        const std::int64_t postinitialize = 0;
        const GDExtensionBool reversed = 0;
        const std::array<GDExtensionConstTypePtr, 2> arguments{&postinitialize, &reversed};
        api.object_method_bind_ptrcall(
            api.classdb_get_method_bind(Variant::name("Object").inside(),
                                        Variant::name("notification").inside(), kHash),
            instance->object, arguments.data(), nullptr);
    }
    return instance->object;
}

GDExtensionClassCreationInfo4 Class::callbacks() {
    GDExtensionClassCreationInfo4 info{};
    info.is_abstract = factory_ == nullptr ? 1 : 0;
    info.is_exposed = brief_.empty() ? 0 : 1;
    info.class_userdata = this;
    if (factory_ == nullptr) return info;
    info.create_instance_func = [](void* own, GDExtensionBool finish) {
        return static_cast<const Class*>(own)->instantiate(finish != 0);
    };
    info.free_instance_func = [](void* /*own*/, void* instance) { delete &instanceAt(instance); };
    info.notification_func = [](void* instance, std::int32_t what, GDExtensionBool /*reversed*/) {
        guarded("Scree", [&] { instanceAt(instance).notify(what); });
    };
    info.validate_property_func = [](void* instance, GDExtensionPropertyInfo* property) {
        guarded("Scree", [&] {
            if (!instanceAt(instance).shows(textOfName(property->name)))
                property->usage &= ~kEdited;
        });
        return GDExtensionBool{1};
    };
    info.property_get_revert_func = [](void* instance, GDExtensionConstStringNamePtr name,
                                       GDExtensionVariantPtr result) {
        std::optional<Variant> value;
        guarded("Scree", [&] { value = instanceAt(instance).reverted(textOfName(name)); });
        if (value) *static_cast<Variant*>(result) = *value;
        return static_cast<GDExtensionBool>(value.has_value());
    };
    info.property_can_revert_func = [](void* instance, GDExtensionConstStringNamePtr name) {
        bool can = false;
        guarded("Scree",
                [&] { can = instanceAt(instance).reverted(textOfName(name)).has_value(); });
        return static_cast<GDExtensionBool>(can);
    };
    info.get_virtual_call_data_func = [](void* own, GDExtensionConstStringNamePtr name,
                                         std::uint32_t /*hash*/) -> void* {
        std::deque<Method>& virtuals = static_cast<Class*>(own)->virtuals_;
        const auto found = std::ranges::find(virtuals, textOfName(name), &Method::name);
        return found != virtuals.end() ? &*found : nullptr;
    };
    info.call_virtual_with_data_func = [](void* instance, GDExtensionConstStringNamePtr /*name*/,
                                          void* method, const GDExtensionConstTypePtr* arguments,
                                          GDExtensionTypePtr result) {
        callWithValues(method, instance, arguments, result);
    };
    return info;
}

Class& Class::method(Method method) {
    method.title = name_ + "." + method.name;
    Method& kept = methods_.emplace_back(std::move(method));
    Descriptions describe;
    std::vector<GDExtensionPropertyInfo> parameters = describe(kept.parameters);
    GDExtensionPropertyInfo result = describe(kept.result.value_or(Slot{}));
    std::vector<GDExtensionClassMethodArgumentMetadata> metadata(parameters.size());
    std::vector<GDExtensionVariantPtr> defaults;
    for (Slot& slot : kept.parameters) {
        if (slot.usual) defaults.push_back(&*slot.usual);
    }
    const Variant name = Variant::name(kept.name);
    const GDExtensionClassMethodInfo info{
        .name = name.inside(),
        .method_userdata = &kept,
        .call_func = callWithVariants,
        .ptrcall_func = callWithValues,
        .method_flags =
            kept.isStatic ? GDEXTENSION_METHOD_FLAG_STATIC : GDEXTENSION_METHOD_FLAG_NORMAL,
        .has_return_value = static_cast<GDExtensionBool>(kept.result.has_value()),
        .return_value_info = &result,
        .argument_count = static_cast<std::uint32_t>(parameters.size()),
        .arguments_info = parameters.data(),
        .arguments_metadata = metadata.data(),
        .default_argument_count = static_cast<std::uint32_t>(defaults.size()),
        .default_arguments = defaults.data()};
    api.classdb_register_extension_class_method(api.library, Variant::name(name_).inside(), &info);
    return *this;
}

Class& Class::implement(Method method) {
    method.title = name_ + "." + method.name;
    virtuals_.push_back(std::move(method));
    return *this;
}

Class& Class::property(const Slot& slot, std::string doc, std::function<Variant(Instance&)> get,
                       std::function<void(Instance&, const Variant&)> set) {
    const Slot value{.name = "value",
                     .type = slot.type,
                     .hintText = slot.type == Type::Object ? slot.hintText : ""};
    method({"get_" + slot.name, {}, value, "", [get = std::move(get)](Instance* own, Arguments) {
                return get(*own);
            }});
    method({"set_" + slot.name,
            {value},
            {},
            "",
            [set = std::move(set)](Instance* own, Arguments given) {
                set(*own, given[0]);
                return Variant();
            }});
    Descriptions describe;
    const GDExtensionPropertyInfo info = describe(slot);
    api.classdb_register_extension_class_property(api.library, Variant::name(name_).inside(), &info,
                                                  Variant::name("set_" + slot.name).inside(),
                                                  Variant::name("get_" + slot.name).inside());
    properties_.push_back({slot, std::move(doc)});
    return *this;
}

Class& Class::setting(std::string name, Variant usual, std::string doc, Hint hint,
                      std::string hintText) {
    settings_[name] = usual;
    const Type type = usual.type();
    const auto get = [name](Instance& own) { return own.setting(name); };
    const auto set = [name](Instance& own, const Variant& value) {
        // An Array is shared with its owner, who may have changed it in place.
        if (std::exchange(own.settings[name], value) == value && value.type() != Type::Array)
            return;
        own.changed(name);
    };
    return property({std::move(name), type, std::move(usual), hint, std::move(hintText)},
                    std::move(doc), get, set);
}

Class& Class::group(std::string_view title, std::string_view prefix) {
    api.classdb_register_extension_class_property_group(api.library, Variant::name(name_).inside(),
                                                        Variant(title).inside(),
                                                        Variant(prefix).inside());
    return *this;
}

Class& Class::signal(std::string name, std::vector<Slot> parameters, std::string doc) {
    Descriptions describe;
    api.classdb_register_extension_class_signal(
        api.library, Variant::name(name_).inside(), Variant::name(name).inside(),
        describe(parameters).data(), std::ssize(parameters));
    signals_.push_back({std::move(name), std::move(parameters), {}, std::move(doc)});
    return *this;
}

Class& Class::constant(std::string enumeration, std::string name, std::int64_t value,
                       std::string doc) {
    api.classdb_register_extension_class_integer_constant(
        api.library, Variant::name(name_).inside(), Variant::name(enumeration).inside(),
        Variant::name(name).inside(), value, 0);
    constants_.push_back({std::move(enumeration), std::move(name), value, std::move(doc)});
    return *this;
}

}  // namespace godot
