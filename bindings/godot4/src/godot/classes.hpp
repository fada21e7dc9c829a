// Classes that Godot can see. One description of each gives its registration and its help page.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "godot/variant.hpp"

namespace godot {

enum Notification : std::uint8_t {
    kPredelete = 1,
    kEnterTree = 10,
    kExitTree = 11,
    kReady = 13,
    kInternalPhysicsProcess = 26,
    kDraw = 30,
};

enum class Hint : std::uint8_t {
    None,
    Range,
    Enum,
    Suggestions,
    PhysicsLayers = 8,
    File = 13,
    Resource = 17,
    TypeString = 23,
    NodeTypes = 26,
};

enum Usage : std::uint32_t { kStored = 2, kEdited = 4, kAnyType = 1U << 17 };

/// A parameter, a result or a property. The type Nil stands for any.
struct Slot {
    std::string name;
    Type type = Type::Nil;
    std::optional<Variant> usual;
    Hint hint = Hint::None;
    std::string hintText;  ///< For an object, its class.
    std::uint32_t usage = kStored | kEdited;
};

using Arguments = std::span<const Variant>;

/// The C++ side of an object.
class Instance {
public:
    Instance() = default;
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    virtual ~Instance() = default;

    /// Returns null if the value is not a living object of that class.
    template <class Own>
    static Own* of(const Variant& value) {
        GDExtensionObjectPtr found = value.asObject();
        if (found == nullptr) return nullptr;
        return dynamic_cast<Own*>(
            static_cast<Instance*>(api.object_get_instance_binding(found, api.library, nullptr)));
    }

    Variant self() const { return Variant::object(object); }
    /// The value of a property that was declared with Class::setting().
    const Variant& setting(std::string_view name) const;

    virtual void notify(int /*what*/) {}
    /// Follows each change of a setting.
    virtual void changed(const std::string& /*setting*/) {}
    /// Whether the inspector shows a property.
    virtual bool shows(const std::string& /*property*/) const { return true; }
    /// What the inspector's arrow sets a property back to, if not its default.
    virtual std::optional<Variant> reverted(const std::string& /*property*/) const { return {}; }

    GDExtensionObjectPtr object = nullptr;
    GDObjectInstanceID objectId = 0;
    std::map<std::string, Variant, std::less<>> settings;
};

struct Method {
    std::string name;
    std::vector<Slot> parameters;
    std::optional<Slot> result;
    std::string doc;
    /// The instance is null in a static method. If it throws, the error is logged, and the method
    /// returns the zero of its type.
    std::function<Variant(Instance*, Arguments)> run;
    bool isStatic = false;
    std::string title;  ///< As errors name it.
};

class Class {
public:
    using Factory = std::unique_ptr<Instance> (*)();

    /// Without a factory the class is abstract, and without a brief it is hidden. It lasts until
    /// removeAll().
    static Class& add(std::string name, std::string parent, std::string brief, std::string doc,
                      Factory factory);
    template <class Own>
    static Class& add(std::string name, std::string parent, std::string brief, std::string doc) {
        return add(std::move(name), std::move(parent), std::move(brief), std::move(doc),
                   []() -> std::unique_ptr<Instance> { return std::make_unique<Own>(); });
    }
    /// Removes those that were added after the first `kept`.
    static void removeAll(std::size_t kept = 0);
    static const std::deque<Class>& all();

    Class& method(Method method);
    /// Implements a virtual method of the parent.
    Class& implement(Method method);
    Class& property(const Slot& slot, std::string doc, std::function<Variant(Instance&)> get,
                    std::function<void(Instance&, const Variant&)> set);
    /// A property that the instance keeps in `settings`.
    Class& setting(std::string name, Variant usual, std::string doc, Hint hint = Hint::None,
                   std::string hintText = {});
    /// Begins a section of the inspector.
    Class& group(std::string_view title, std::string_view prefix = {});
    Class& signal(std::string name, std::vector<Slot> parameters, std::string doc);
    Class& constant(std::string enumeration, std::string name, std::int64_t value,
                    std::string doc = {});

    /// Without `finish`, the caller sends NOTIFICATION_POSTINITIALIZE.
    GDExtensionObjectPtr instantiate(bool finish = true) const;
    /// Its help page, in Godot's XML.
    std::string help() const;

private:
    struct Property {
        Slot slot;
        std::string doc;
    };
    struct Constant {
        std::string enumeration;
        std::string name;
        std::int64_t value;
        std::string doc;
    };

    GDExtensionClassCreationInfo4 callbacks();

    std::string name_;
    std::string parent_;
    std::string brief_;
    std::string doc_;
    Factory factory_ = nullptr;
    std::deque<Method> methods_;
    std::deque<Method> virtuals_;
    std::vector<Method> signals_;
    std::vector<Property> properties_;
    std::vector<Constant> constants_;
    std::map<std::string, Variant, std::less<>> settings_;
};

/// Adapts a function of one class's instance, and of the arguments, to Method::run.
template <class Own, class Function>
auto on(Function function) {
    return [function](Instance* instance, Arguments arguments) -> Variant {
        return std::invoke(function, *static_cast<Own*>(instance), arguments);
    };
}

bool inEditor();
void logError(const std::string& where, const char* message);
/// The message that this thread last logged.
const std::string& lastError();

/// Logs what `work` throws, since no exception may reach Godot. Returns whether it succeeded.
template <class Work>
bool guarded(const std::string& where, const Work& work) {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        logError(where, error.what());
        return false;
    }
}

}  // namespace godot
