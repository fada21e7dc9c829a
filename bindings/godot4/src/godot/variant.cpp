#include "godot/variant.hpp"

#include <algorithm>
#include <stdexcept>

namespace godot {
namespace {

/// A String or a StringName that the interface has filled in. Each is one pointer.
struct Text {
    explicit Text(Type kind) : type(kind) {}
    Text(const Text&) = delete;
    Text& operator=(const Text&) = delete;
    ~Text() { api.variant_get_ptr_destructor(toC(type))(address()); }

    void* address() { return static_cast<void*>(&handle); }
    Variant value() { return {type, address()}; }

    Type type;
    void* handle = nullptr;
};

struct Name : Text {
    explicit Name(std::string_view text) : Text(Type::StringName) {
        api.string_name_new_with_utf8_chars_and_len(address(), text.data(),
                                                    static_cast<GDExtensionInt>(text.size()));
    }
};

constexpr std::size_t kMostArguments = 8;

std::array<GDExtensionConstVariantPtr, kMostArguments> pointersTo(
    std::span<const Variant> arguments) {
    std::array<GDExtensionConstVariantPtr, kMostArguments> pointers{};
    for (std::size_t index = 0; index < arguments.size(); ++index)
        pointers.at(index) = &arguments[index];
    return pointers;
}

}  // namespace

std::string nameOf(Type type) {
    Text name(Type::String);
    api.variant_get_type_name(toC(type), name.address());
    return name.value().text();
}

Variant& Variant::operator=(Variant other) noexcept {
    bytes_.swap(other.bytes_);
    return *this;
}

Variant::Variant(std::string_view text) {
    Text string(Type::String);
    api.string_new_with_utf8_chars_and_len2(string.address(), text.data(),
                                            static_cast<GDExtensionInt>(text.size()));
    *this = string.value();
}

Variant::Variant(Type type, const void* value) {
    if (value == nullptr) return;
    if (type == Type::Nil) {
        api.variant_new_copy(this, value);
    } else {
        api.get_variant_from_type_constructor(toC(type))(this, const_cast<void*>(value));
    }
}

Variant Variant::name(std::string_view text) {
    return Name(text).value();
}

Variant Variant::withId(GDObjectInstanceID id) {
    GDExtensionObjectPtr found = api.object_get_instance_from_id(id);
    return found != nullptr ? object(found) : Variant();
}

Variant Variant::singleton(std::string_view name) {
    return object(api.global_get_singleton(Name(name).address()));
}

Variant Variant::create(std::string_view className) {
    return singleton("ClassDB").call("instantiate", className);
}

Variant Variant::construct(Type type, std::span<const Variant> arguments) {
    Variant made;
    GDExtensionCallError error{};
    api.variant_construct(toC(type), &made, pointersTo(arguments).data(),
                          static_cast<std::int32_t>(arguments.size()), &error);
    if (error.error != GDEXTENSION_CALL_OK)
        throw std::runtime_error("cannot make a " + nameOf(type));
    return made;
}

Variant Variant::dictionary(std::initializer_list<std::pair<const char*, Variant>> entries) {
    Variant made = construct(Type::Dictionary);
    for (const auto& [key, value] : entries) made.set(key, value);
    return made;
}

Variant Variant::bytes(std::span<const std::byte> bytes) {
    Variant made = sized(Type::PackedByteArray, bytes.size());
    std::ranges::copy(bytes, made.packed<std::byte>().begin());
    return made;
}

Variant Variant::sized(Type type, std::size_t count) {
    Variant made = construct(type);
    if (made.call("resize", count).integer() != 0) throw std::bad_alloc();
    return made;
}

GDExtensionObjectPtr Variant::asObject() const {
    if (type() != Type::Object) return nullptr;
    return api.object_get_instance_from_id(api.variant_get_object_instance_id(this));
}

std::int64_t Variant::integer() const {
    return *static_cast<const std::int64_t*>(convert(Type::Int).inside());
}

double Variant::number() const {
    return *static_cast<const double*>(convert(Type::Float).inside());
}

std::string Variant::text() const {
    Text string(Type::String);
    api.variant_stringify(this, string.address());
    std::string text(
        static_cast<std::size_t>(api.string_to_utf8_chars(string.address(), nullptr, 0)), '\0');
    api.string_to_utf8_chars(string.address(), text.data(), std::ssize(text));
    return text;
}

Variant Variant::convert(Type wanted) const {
    if (wanted == type() || wanted == Type::Nil) return *this;
    if (api.variant_can_convert_strict(toC(type()), toC(wanted)) == 0)
        throw std::runtime_error("expected " + nameOf(wanted) + ", but got " + nameOf(type()));
    return construct(wanted, {this, 1});
}

void* Variant::inside() const {
    return api.variant_get_ptr_internal_getter(toC(type()))(const_cast<Variant*>(this));
}

void Variant::copyTo(Type wanted, void* value) const {
    if (wanted == Type::Nil) {
        *static_cast<Variant*>(value) = *this;
    } else if (wanted == Type::Object) {
        // Only classes that are reference-counted are returned by their type.
        api.ref_set_object(value, asObject());
    } else {
        Variant converted = convert(wanted);
        if (const auto destroy = api.variant_get_ptr_destructor(toC(wanted))) destroy(value);
        api.get_variant_to_type_constructor(toC(wanted))(value, &converted);
    }
}

Variant Variant::apply(std::string_view method, std::span<const Variant> arguments) const {
    Variant result;
    GDExtensionCallError error{};
    if (type() != Type::Object || asObject() != nullptr) {
        api.variant_call(const_cast<Variant*>(this), Name(method).address(),
                         pointersTo(arguments).data(), std::ssize(arguments), &result, &error);
        if (error.error == GDEXTENSION_CALL_OK) return result;
    }
    throw std::runtime_error("cannot call " + std::string(method) + "() on " + text());
}

Variant Variant::operator[](const Variant& key) const {
    Variant found;
    GDExtensionBool valid = 0;
    api.variant_get(this, &key, &found, &valid);
    return valid != 0 ? found : Variant();
}

void Variant::set(const Variant& key, const Variant& value) {
    GDExtensionBool valid = 0;
    api.variant_set(this, &key, &value, &valid);
    if (valid == 0) throw std::runtime_error("cannot set " + key.text() + " of " + nameOf(type()));
}

std::span<Variant> Variant::items() const {
    if (type() != Type::Array)
        throw std::runtime_error("expected Array, but got " + nameOf(type()));
    const std::size_t count = size();
    return {count == 0 ? nullptr : static_cast<Variant*>(api.array_operator_index(inside(), 0)),
            count};
}

void* Variant::firstPacked() const {
    switch (type()) {
        case Type::PackedByteArray:
            return api.packed_byte_array_operator_index(inside(), 0);
        case Type::PackedInt32Array:
            return api.packed_int32_array_operator_index(inside(), 0);
        case Type::PackedFloat32Array:
            return api.packed_float32_array_operator_index(inside(), 0);
        case Type::PackedVector2Array:
            return api.packed_vector2_array_operator_index(inside(), 0);
        default:
            throw std::runtime_error("expected a packed array, but got " + nameOf(type()));
    }
}

}  // namespace godot
