// The properties come from the engine's own table, so a new one needs no code here. The values
// reach the engine as a material file's text, which it checks as it does any other.
#include "material.hpp"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <scree/files.hpp>

#include "materials/fields.hpp"

namespace scree::gd {
namespace {

Variant shown(const auto& value) {
    return value;
}
Variant shown(State state) {
    return static_cast<int>(state);
}
Variant shown(Color color) {
    const auto share = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
    return godot::Color{share(color.r), share(color.g), share(color.b), share(color.a)};
}
Variant shown(const std::vector<std::string>& names) {
    Variant list = Variant::construct(Type::PackedStringArray);
    for (const std::string& name : names) list.call("append", name);
    return list;
}

std::string asJson(const Variant& text) {
    return Variant::singleton("ClassDB")
        .call("class_call_static", "JSON", "stringify", text)
        .text();
}

/// A property in the inspector.
struct Key {
    std::string property;
    std::string table;  ///< The key of the table or the optional number that it belongs to, if any.
    std::string key;    ///< Within the table. It is empty for an optional number.
    bool enables = false;
    FieldRule rule;
    std::function<Variant(const MaterialDef&)> read;
};

template <class T>
void addKeys(std::vector<Key>& keys, const scree::Field<MaterialDef, T>& field) {
    const std::string key(field.key);
    const auto member = field.member;
    if constexpr (std::same_as<T, std::optional<double>>) {
        const double least = std::max(field.rule.range.least, 0.0);
        keys.push_back({key + "_enabled", key, "", true, field.rule, [=](const MaterialDef& def) {
                            return Variant((def.*member).has_value());
                        }});
        keys.push_back({key, key, "", false, field.rule, [=](const MaterialDef& def) {
                            return Variant((def.*member).value_or(least));
                        }});
    } else {
        keys.push_back({key, "", key, false, field.rule,
                        [=](const MaterialDef& def) { return shown(def.*member); }});
    }
}

template <class T, class Fields>
void addKeys(std::vector<Key>& keys, const TableField<MaterialDef, T, Fields>& table) {
    const std::string name(table.key);
    const auto member = table.member;
    keys.push_back({name + "_enabled", name, "", true, table.rule,
                    [=](const MaterialDef& def) { return Variant((def.*member).has_value()); }});
    forEachField(table.fields, [&](const auto& field) {
        const std::string key(field.key);
        keys.push_back({name + "_" + key,
                        name,
                        key,
                        false,
                        {field.rule.range, table.rule.states},
                        [=](const MaterialDef& def) {
                            return shown((def.*member).value_or(T{}).*field.member);
                        }});
    });
}

const std::vector<Key>& allKeys() {
    static const std::vector<Key> kKeys = [] {
        std::vector<Key> keys;
        forEachField(kMaterialFields, [&](const auto& field) { addKeys(keys, field); });
        return keys;
    }();
    return kKeys;
}

const Key* findKey(std::string_view property) {
    const auto found = std::ranges::find(allKeys(), property, &Key::property);
    return found != allKeys().end() ? &*found : nullptr;
}

const MaterialSet& builtins() {
    static const MaterialSet kSet = builtinMaterials();
    return kSet;
}

const MaterialDef* findBuiltin(const Variant& name) {
    const std::string lower = name.call("to_lower").text();
    const auto found = std::ranges::find(builtins().materials, lower, &MaterialDef::name);
    return found != builtins().materials.end() ? &*found : nullptr;
}

std::string spell(const Key& key, const Variant& value) {
    if (key.property == "state") return asJson(kStateNames.at(value.integer()));
    if (value.type() == Type::Color) return asJson("#" + value.call("to_html").text());
    return value.type() == Type::Float ? fmt::to_string(value.number()) : asJson(value);
}

class Material : public Instance {
public:
    Variant inherited(const Key& key) const {
        const Variant& parent = setting("inherits");
        const MaterialDef* base = findBuiltin(parent.truth() ? parent : setting("name"));
        return key.read(base != nullptr ? *base : MaterialDef{});
    }
    Variant value(const Key& key) const {
        const Variant own = changes[key.property];
        return own.type() != Type::Nil ? own : inherited(key);
    }
    void change(const Key& key, const Variant& value) {
        // A copy of a resource shares the dictionary.
        changes = changes.call("duplicate");
        touched_.insert(key.property);
        if (value == inherited(key)) {
            changes.call("erase", key.property);
        } else {
            changes.set(key.property, value);
        }
        changed(key.enables || key.property == "state" ? "name" : key.property);
    }

    void changed(const std::string& name) override {
        if (name == "name" || name == "inherits") self().call("notify_property_list_changed");
        self().call("emit_changed");
    }
    bool shows(const std::string& property) const override {
        const Key* key = findKey(property);
        if (key == nullptr) return true;
        const auto state =
            static_cast<unsigned>(value(*findKey("state")).integer()) % kStateNames.size();
        return (key->rule.states >> state & 1) != 0 && (key->enables || isEnabled(*key));
    }
    std::optional<Variant> reverted(const std::string& property) const override {
        const Key* key = findKey(property);
        return key != nullptr ? std::optional(inherited(*key)) : std::nullopt;
    }

    std::string toml() const {
        std::string text = fmt::format("[materials.{}]\n", asJson(setting("name")));
        const bool inherits = setting("inherits").truth();
        if (inherits) text += fmt::format("inherits = {}\n", asJson(setting("inherits")));
        for (const Key& key : allKeys()) {
            const bool own = isOwn(key.property);
            const bool needed = key.table.empty() ? key.property == "state" && !inherits
                                                  : isOwn(key.table + "_enabled");
            if (!(own || needed) || !shows(key.property)) continue;
            if (key.enables) {
                if (!isEnabled(key)) text += key.table + " = false\n";
            } else {
                const char* dot = key.table.empty() || key.key.empty() ? "" : ".";
                text +=
                    fmt::format("{}{}{} = {}\n", key.table, dot, key.key, spell(key, value(key)));
            }
        }
        return text;
    }

    Variant changes = Variant::construct(Type::Dictionary);

private:
    bool isOwn(const std::string& property) const {
        return touched_.contains(property) || changes.call("has", property).truth();
    }
    bool isEnabled(const Key& key) const {
        return key.table.empty() || value(*findKey(key.table + "_enabled")).truth();
    }

    /// A running world must also hear of those that have been set back.
    std::set<std::string> touched_;
};

Slot slotOf(const Key& key, const std::string& names) {
    Slot slot{key.property, key.read({}).type(), {}, Hint::None, "", godot::kEdited};
    const auto [least, most] = key.rule.range;
    if (key.property == "state") {
        slot.hint = Hint::Enum;
        slot.hintText = "Solid,Powder,Liquid,Gas";
    } else if (slot.type == Type::Float) {
        slot.hint = Hint::Range;
        slot.hintText = fmt::format("{},{},0.001{}", least, most, most > 100 ? ",hide_slider" : "");
    } else if (slot.type == Type::String) {
        slot.hint = Hint::Suggestions;
        slot.hintText = "empty," + names;
    }
    return slot;
}

}  // namespace

std::string builtinMaterialNames() {
    std::vector<std::string> names;
    for (const MaterialDef& def : builtins().materials) names.push_back(def.name);
    std::ranges::sort(names);
    return fmt::to_string(fmt::join(names, ","));
}

void addMaterialClass() {
    const std::string names = builtinMaterialNames();
    Class& made = Class::add<Material>(
        "ScreeMaterial", "Resource", "A new material, or changes to a built-in one.",
        "Add it to [member ScreeWorld2D.materials]. It starts from the material that it inherits, "
        "or else from the built-in one of its name, and keeps only what differs. Properties that "
        "cannot act in its state are hidden and ignored.");
    made.setting("name", "", "What scripts, scenes and nodes call it.", Hint::Suggestions, names)
        .setting("inherits", "", "A built-in or an earlier material to start from.",
                 Hint::Suggestions, names)
        .property(
            {"changes", Type::Dictionary, {}, Hint::None, "", godot::kStored},
            "The properties that differ from those which it starts from.",
            [](Instance& own) { return static_cast<Material&>(own).changes; },
            [](Instance& own, const Variant& value) {
                static_cast<Material&>(own).changes = value;
                own.changed("name");
            });
    for (const Key& key : allKeys()) {
        const std::string spelt =
            key.table + (key.table.empty() || key.key.empty() ? "" : ".") + key.key;
        made.property(
            slotOf(key, names),
            fmt::format("{} [code]{}[/code] of a material file. Scree's "
                        "[code]docs/materials.md[/code] explains it.",
                        key.enables ? "Whether it has the key" : "The key", spelt),
            [&key](Instance& own) { return static_cast<Material&>(own).value(key); },
            [&key](Instance& own, const Variant& value) {
                static_cast<Material&>(own).change(key, value);
            });
    }
}

void applyMaterials(const Variant& resources, scree_materials set) {
    std::string text;
    for (const Variant& resource : resources.items()) {
        const auto* material = Instance::of<Material>(resource);
        if (material != nullptr && material->setting("name").truth()) text += material->toml();
    }
    if (scree_materials_parse(set, text.c_str()) == SCREE_OK) return;
    throw std::runtime_error(
        fmt::format("{}\nThe ScreeMaterial resources read:\n{}", scree_last_error(), text));
}

}  // namespace scree::gd
