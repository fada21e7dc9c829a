// Godot's Variant. The engine's methods are called by name through it, so the extension needs
// no generated classes, and one build serves every later Godot 4. Failures throw
// std::runtime_error.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "godot/interface.hpp"
#include "godot/values.hpp"

namespace godot {

inline GDExtensionVariantType toC(Type type) {
    return static_cast<GDExtensionVariantType>(type);
}

std::string nameOf(Type type);

class Variant {
public:
    Variant() = default;
    Variant(const Variant& other) { api.variant_new_copy(this, &other); }
    Variant(Variant&& other) noexcept { bytes_.swap(other.bytes_); }
    Variant& operator=(Variant other) noexcept;
    ~Variant() { api.variant_destroy(this); }

    Variant(std::same_as<bool> auto flag) : Variant(Type::Bool, &flag) {}
    template <std::integral Int>
    requires(!std::same_as<Int, bool>) Variant(Int number)
        : Variant(Type::Int, std::array{static_cast<std::int64_t>(number)}.data()) {}
    Variant(double number) : Variant(Type::Float, &number) {}
    Variant(std::string_view text);
    Variant(const std::string& text) : Variant(std::string_view(text)) {}
    Variant(const char* text) : Variant(std::string_view(text)) {}
    template <class Plain, Type Kind = Plain::kType>
    Variant(const Plain& value) : Variant(Kind, &value) {}
    /// Copies a value of that type. Nil stands for a Variant.
    Variant(Type type, const void* value);

    static Variant name(std::string_view text);
    static Variant object(GDExtensionObjectPtr object) {
        return {Type::Object, static_cast<const void*>(&object)};
    }
    /// Returns nil if the object has been freed.
    static Variant withId(GDObjectInstanceID id);
    static Variant singleton(std::string_view name);
    /// Makes an object of a class.
    static Variant create(std::string_view className);
    static Variant construct(Type type, std::span<const Variant> arguments = {});
    static Variant dictionary(std::initializer_list<std::pair<const char*, Variant>> entries);
    static Variant bytes(std::span<const std::byte> bytes);

    Type type() const { return static_cast<Type>(api.variant_get_type(this)); }
    /// Is null unless this is an object that has not been freed.
    GDExtensionObjectPtr asObject() const;
    bool truth() const { return api.variant_booleanize(this) != 0; }
    std::int64_t integer() const;
    double number() const;
    std::string text() const;
    template <class Plain>
    Plain as() const {
        return *static_cast<const Plain*>(convert(Plain::kType).inside());
    }
    /// Converts as GDScript does for an argument.
    Variant convert(Type wanted) const;
    /// The value itself, in the form that the C interface takes for its type.
    void* inside() const;
    /// Replaces a value of that type. Nil stands for a Variant.
    void copyTo(Type wanted, void* value) const;

    template <class... Arguments>
    Variant call(std::string_view method, const Arguments&... arguments) const {
        const std::array<Variant, sizeof...(Arguments)> list{Variant(arguments)...};
        return apply(method, list);
    }
    Variant apply(std::string_view method, std::span<const Variant> arguments) const;
    /// A property, an entry or an item. It is nil if there is none.
    Variant operator[](const Variant& key) const;
    void set(const Variant& key, const Variant& value);
    std::size_t size() const { return static_cast<std::size_t>(call("size").integer()); }
    /// The items of an Array.
    std::span<Variant> items() const;
    /// The items of a packed array of bytes, 32-bit integers, 32-bit floats or vectors.
    template <class Item>
    std::span<Item> packed() const {
        const std::size_t count = size();
        return {count == 0 ? nullptr : static_cast<Item*>(firstPacked()), count};
    }
    /// An Array or a packed array of `count` empty items.
    static Variant sized(Type type, std::size_t count);

    bool operator==(const Variant& other) const {
        return api.variant_hash_compare(this, &other) != 0;
    }

private:
    void* firstPacked() const;

    alignas(8) std::array<std::byte, 24> bytes_{};  ///< Zeros are nil.
};

}  // namespace godot
