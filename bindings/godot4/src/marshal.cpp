#include "marshal.hpp"

#include <cstring>
#include <limits>

#include <fmt/format.h>

#include "files.hpp"

namespace scree::gd {
namespace {

constexpr std::int64_t kMostCellsRead = std::int64_t{1} << 26;

struct Form {
    std::size_t bytes;
    Type one;
    Type many;
};

/// Indexed by Kind.
constexpr std::array<Form, 17> kForms{{
    {sizeof(bool), Type::Bool, Type::Array},
    {1, Type::Int, Type::PackedByteArray},
    {4, Type::Int, Type::PackedInt32Array},
    {4, Type::Int, Type::Array},
    {8, Type::Int, Type::Array},
    {sizeof(std::size_t), Type::Int, Type::Array},
    {sizeof(float), Type::Float, Type::PackedFloat32Array},
    {sizeof(double), Type::Float, Type::Array},
    {sizeof(scree_material), Type::Int, Type::PackedInt32Array},
    {sizeof(scree_point), Type::Vector2i, Type::Array},
    {sizeof(scree_vec2), Type::Vector2, Type::PackedVector2Array},
    {sizeof(scree_rect), Type::Rect2i, Type::Array},
    {sizeof(scree_color), Type::Color, Type::PackedByteArray},
    {sizeof(char*), Type::String, Type::Array},
    {sizeof(char*), Type::String, Type::Array},
    {0, Type::String, Type::Array},
    {0, Type::Dictionary, Type::Array},
}};
static_assert(kForms.size() == static_cast<std::size_t>(Kind::Struct) + 1);

const Form& formOf(const Field& field) {
    return kForms[static_cast<std::size_t>(field.kind)];
}

std::size_t bytesOf(const Field& field) {
    return field.layout != nullptr ? field.layout->bytes : formOf(field).bytes;
}

template <class T>
void put(std::byte* at, T value) {
    std::memcpy(at, static_cast<const void*>(&value), sizeof(T));
}

template <class T>
T get(const std::byte* at) {
    T value;
    std::memcpy(static_cast<void*>(&value), at, sizeof(T));
    return value;
}

template <class Int>
Int wholeNumber(const Variant& value) {
    if (value.type() == Type::Float && !(std::abs(value.number()) < 0x1p63))
        throw std::runtime_error(value.text() + " is out of range");
    const std::int64_t number = value.integer();
    if (!std::in_range<Int>(number)) throw std::runtime_error(value.text() + " is out of range");
    return static_cast<Int>(number);
}

scree_point pointOf(const Variant& value) {
    if (value.type() == Type::Vector2i)
        return std::bit_cast<scree_point>(value.as<godot::Vector2i>());
    const auto [x, y] = value.as<Vector2>();
    return {cellOf(x), cellOf(y)};
}

scree_rect rectOf(const Variant& value) {
    if (value.type() == Type::Rect2i) return std::bit_cast<scree_rect>(value.as<godot::Rect2i>());
    const auto [corner, size] = value.as<godot::Rect2>();
    return {cellOf(corner.x), cellOf(corner.y), cellOf(size.x), cellOf(size.y)};
}

scree_color colorOf(godot::Color color) {
    const auto byte = [](float share) {
        return static_cast<std::uint8_t>(std::lround(share > 0 ? std::min(share, 1.0F) * 255 : 0));
    };
    return {byte(color.r), byte(color.g), byte(color.b), byte(color.a)};
}

godot::Color colorOf(scree_color color) {
    const auto share = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
    return {share(color.r), share(color.g), share(color.b), share(color.a)};
}

bool isText(const Variant& value) {
    return value.type() == Type::String || value.type() == Type::StringName;
}

/// Writes Godot's values in C's form, and keeps what those point to.
class Writer {
public:
    explicit Writer(scree_world world) : world_(world) {}

    /// Zeros, but for the size of a first struct.
    std::byte* allot(const Field& field, std::size_t count) {
        std::byte* bytes = allot(bytesOf(field) * std::max<std::size_t>(count, 1));
        if (field.layout != nullptr && field.layout->sized)
            put(bytes, static_cast<std::uint32_t>(field.layout->bytes));
        return bytes;
    }
    std::byte* allot(std::size_t bytes) { return kept_.emplace_back(bytes).data(); }

    /// Writes a field or an argument at `at`. Returns an array's length.
    std::size_t write(const Field& field, const Variant& value, std::byte* at) {
        try {
            if (field.role == Role::Array) return writeArray(field, value, at);
            if (field.role == Role::Pointer) {
                std::byte* target = allot(field, 1);
                put(std::exchange(at, target), target);
            }
            writeOne(field, value, at);
            return 1;
        } catch (const std::runtime_error& error) {
            throw std::runtime_error(fmt::format("{}: {}", field.name, error.what()));
        }
    }

private:
    std::size_t writeArray(const Field& field, const Variant& value, std::byte* at) {
        if (value.type() < Type::Array)
            throw std::runtime_error("expected an array, but got " + nameOf(value.type()));
        std::size_t count = value.size();
        const bool raw = value.type() == formOf(field).many &&
                         (value.type() == Type::PackedByteArray || field.kind == Kind::Float);
        if (raw && field.kind == Kind::Color) {
            if (count % 4 != 0) throw std::runtime_error("expected four bytes to each colour");
            count /= 4;
        }
        std::byte* items = allot(field, count);
        if (raw && count > 0)
            std::memcpy(items, value.packed<std::byte>().data(), count * bytesOf(field));
        for (std::size_t index = 0; index < count && !raw; ++index)
            writeOne(field, value[index], items + index * bytesOf(field));
        put(at, count > 0 ? items : nullptr);
        return count;
    }

    void writeOne(const Field& field, const Variant& value, std::byte* at) {
        switch (field.kind) {
            case Kind::Bool:
                return put(at, value.convert(Type::Bool).truth());
            case Kind::Byte:
                return put(at, wholeNumber<std::uint8_t>(value));
            case Kind::Int32:
                return put(at, wholeNumber<std::int32_t>(value));
            case Kind::Uint32:
                return put(at, wholeNumber<std::uint32_t>(value));
            case Kind::Uint64:
                return put(at, wholeNumber<std::int64_t>(value));
            case Kind::Size:
                return put(at, wholeNumber<std::size_t>(value));
            case Kind::Float:
                return put(at, static_cast<float>(value.number()));
            case Kind::Double:
                return put(at, value.number());
            case Kind::Material:
                return put(at, materialOf(value));
            case Kind::Point:
                return put(at, pointOf(value));
            case Kind::Vec2:
                return put(at, toC(value.as<Vector2>()));
            case Kind::Rect:
                return put(at, rectOf(value));
            case Kind::Color:
                return put(at, colorOf(value.as<godot::Color>()));
            case Kind::Text:
                return put(at, keep(value.convert(Type::String).text()));
            case Kind::Path:
                return put(at, keep(pathOnDisk(value.convert(Type::String).text())));
            case Kind::Chars:
                throw std::logic_error("only Scree writes such text");
            case Kind::Struct:
                return writeStruct(*field.layout, value, at);
        }
    }

    void writeStruct(const Layout& layout, const Variant& given, std::byte* at) {
        const std::string_view name = layout.name;
        const bool isRect =
            name == "shape" && (given.type() == Type::Rect2i || given.type() == Type::Rect2);
        const Variant entries =
            isRect ? Variant::dictionary({{"rect", given}}) : given.convert(Type::Dictionary);
        if (layout.defaults != nullptr)
            check(layout.defaults(std::array<void*, 1>{static_cast<void*>(&at)}.data()));
        // The C API has no call for the defaults of a filter.
        if (name == "filter") put(at, scree_filter{1, UINT32_MAX});
        const Variant keys = entries.call("keys");
        for (const Variant& key : keys.items()) {
            const Field& field = findField(layout, key.text());
            const Variant value = entries[key];
            if (value.type() == Type::Nil) continue;
            const std::size_t count = write(field, value, at + field.offset);
            if (field.flag != kNoOffset) put(at + field.flag, true);
            if (field.count == kNoOffset || count == 0) continue;
            const auto others = get<std::size_t>(at + field.count);
            if (others != 0 && others != count)
                throw std::runtime_error(fmt::format("{} has {} items, but the other lists have {}",
                                                     field.name, count, others));
            put(at + field.count, count);
        }
    }

    static const Field& findField(const Layout& layout, const std::string& key) {
        std::string known;
        for (const Field& field : layout.fields) {
            if (key == field.name) return field;
            known += (known.empty() ? "" : ", ") + std::string(field.name);
        }
        throw std::runtime_error(fmt::format("there is no key '{}'; the keys are {}", key, known));
    }

    scree_material materialOf(const Variant& value) const {
        if (!isText(value)) return wholeNumber<scree_material>(value);
        scree_material found = 0;
        check(scree_find_material(world_, value.text().c_str(), &found));
        return found;
    }

    const std::byte* keep(const std::string& text) {
        std::byte* kept = allot(text.size() + 1);
        std::memcpy(kept, text.c_str(), text.size() + 1);
        return kept;
    }

    scree_world world_;
    std::vector<std::vector<std::byte>> kept_;
};

Variant readArray(const Field& field, const std::byte* items, std::size_t count);

Variant readStruct(const Layout& layout, const std::byte* at);

Variant readOne(const Field& field, const std::byte* at) {
    switch (field.kind) {
        case Kind::Bool:
            return get<bool>(at);
        case Kind::Byte:
            return get<std::uint8_t>(at);
        case Kind::Int32:
            return get<std::int32_t>(at);
        case Kind::Uint32:
            return get<std::uint32_t>(at);
        case Kind::Uint64:
            return get<std::uint64_t>(at);
        case Kind::Size:
            return get<std::size_t>(at);
        case Kind::Float:
            return double{get<float>(at)};
        case Kind::Double:
            return get<double>(at);
        case Kind::Material:
            return get<scree_material>(at);
        case Kind::Point:
            return get<godot::Vector2i>(at);
        case Kind::Vec2:
            return toGodot(get<scree_vec2>(at));
        case Kind::Rect:
            return get<godot::Rect2i>(at);
        case Kind::Color:
            return colorOf(get<scree_color>(at));
        case Kind::Text:
        case Kind::Path:
            return get<const char*>(at) != nullptr ? get<const char*>(at) : "";
        case Kind::Chars:
            return reinterpret_cast<const char*>(at);
        case Kind::Struct:
            return readStruct(*field.layout, at);
    }
    return {};
}

Variant readStruct(const Layout& layout, const std::byte* at) {
    Variant entries = Variant::construct(Type::Dictionary);
    for (const Field& field : layout.fields) {
        if (field.flag != kNoOffset && !get<bool>(at + field.flag)) continue;
        if (field.role == Role::Value) {
            entries.set(field.name, readOne(field, at + field.offset));
        } else if (const auto* target = get<const std::byte*>(at + field.offset)) {
            entries.set(field.name,
                        field.role == Role::Array
                            ? readArray(field, target, get<std::size_t>(at + field.count))
                            : readOne(field, target));
        }
    }
    return entries;
}

Variant readArray(const Field& field, const std::byte* items, std::size_t count) {
    const std::size_t stride = bytesOf(field);
    const Type type = formOf(field).many;
    if (type == Type::PackedByteArray) return Variant::bytes({items, count * stride});
    Variant array = Variant::sized(type, count);
    const auto fill = [&](auto span, const auto& read) {
        for (std::size_t index = 0; index < count; ++index)
            span[index] = read(items + index * stride);
    };
    if (field.kind == Kind::Material) {
        fill(array.packed<std::int32_t>(), get<scree_material>);
    } else if (field.kind == Kind::Int32) {
        fill(array.packed<std::int32_t>(), get<std::int32_t>);
    } else if (field.kind == Kind::Float) {
        fill(array.packed<float>(), get<float>);
    } else if (field.kind == Kind::Vec2) {
        fill(array.packed<Vector2>(),
             [](const std::byte* at) { return toGodot(get<scree_vec2>(at)); });
    } else {
        fill(array.items(), [&](const std::byte* at) { return readOne(field, at); });
    }
    return array;
}

bool isOutput(const Field& field) {
    return field.role >= Role::Out;
}

/// Adds the output's arguments, makes the call, and reads the output.
Variant fetch(const CCall& call, const Field& output, std::vector<void*>& addresses,
              Writer& writer) {
    std::size_t capacity = output.role == Role::List ? 64 : 1;
    if (output.role == Role::Buffer) {
        const auto rect = get<Rect>(static_cast<const std::byte*>(addresses.back()));
        if (area(rect) > kMostCellsRead)
            throw std::runtime_error(fmt::format("rect: it has {} cells, but the limit is {}",
                                                 area(rect), kMostCellsRead));
        capacity = static_cast<std::size_t>(std::max<std::int64_t>(area(rect), 0));
    }
    std::size_t count = capacity;
    std::size_t* countAddress = &count;
    std::byte* items = writer.allot(output, capacity);
    std::byte** itemsAddress = &items;
    addresses.push_back(output.role == Role::View ? static_cast<void*>(&itemsAddress)
                                                  : static_cast<void*>(&items));
    if (output.role != Role::View) addresses.push_back(&capacity);
    addresses.push_back(static_cast<void*>(&countAddress));
    scree_status status = call.invoke(addresses.data());
    if (status == SCREE_SHORT_BUFFER && output.role == Role::List) {
        items = writer.allot(output, capacity = count);
        status = call.invoke(addresses.data());
    }
    check(status);
    return output.role == Role::Out ? readOne(output, items) : readArray(output, items, count);
}

Type typeOfParameter(const Field& field) {
    const bool shape = field.layout != nullptr && std::string_view(field.layout->name) == "shape";
    if (field.role == Role::Array) return Type::Array;
    if (shape || field.kind == Kind::Material || (field.optional && field.kind != Kind::Struct))
        return Type::Nil;
    return formOf(field).one;
}

std::string describeKeys(const Layout& layout) {
    std::string text;
    for (const Field& field : layout.fields) {
        const Type type = field.role == Role::Array ? formOf(field).many : formOf(field).one;
        text += fmt::format("\n- [code]{}[/code]: [{}]. {}", field.name, nameOf(type), field.doc);
    }
    return text;
}

}  // namespace

const CCall& findCall(std::string_view name) {
    const auto found =
        std::ranges::find_if(kCalls, [&](const CCall& call) { return call.name == name; });
    if (found == kCalls.end()) throw std::logic_error("there is no call " + std::string(name));
    return *found;
}

Variant perform(const CCall& call, Handles handles, Arguments arguments) {
    if (call.owner == Owner::Stream && handles.stream == nullptr)
        throw std::runtime_error("this world is not endless");
    Writer writer(handles.world);
    std::vector<void*> addresses;
    if (call.owner == Owner::World) addresses.push_back(static_cast<void*>(&handles.world));
    if (call.owner == Owner::Stream) addresses.push_back(static_cast<void*>(&handles.stream));
    const Variant* next = arguments.data();
    for (const Field& field : call.parameters) {
        if (isOutput(field)) return fetch(call, field, addresses, writer);
        const Variant& value = *next++;
        std::byte* at = writer.allot(std::max(bytesOf(field), sizeof(void*)));
        addresses.push_back(at);
        // An empty Dictionary stands for null, except in a definition, which is always needed.
        const bool empty = field.layout != nullptr && value.type() == Type::Dictionary &&
                           value.size() == 0 && std::string_view(field.name) != "def";
        if (field.optional && (empty || value.type() == Type::Nil)) continue;
        const std::size_t count = writer.write(field, value, at);
        if (field.role != Role::Array) continue;
        addresses.push_back(writer.allot(sizeof count));
        put(static_cast<std::byte*>(addresses.back()), count);
    }
    check(call.invoke(addresses.data()));
    return true;
}

Variant describeEvent(const scree_event& event) {
    return readOne(findCall("list_events").parameters[0],
                   reinterpret_cast<const std::byte*>(&event));
}

godot::Method declare(const CCall& call) {
    godot::Method method{.name = call.name, .result = Slot{.type = Type::Bool}, .doc = call.doc};
    method.isStatic = call.owner == Owner::None;
    for (const Field& field : call.parameters) {
        const Type type = typeOfParameter(field);
        if (isOutput(field)) {
            method.result->type = field.role == Role::Out ? formOf(field).one : formOf(field).many;
        } else {
            if (!field.optional) {
                for (Slot& earlier : method.parameters) earlier.usual.reset();
            }
            method.parameters.push_back({field.name, type});
            if (field.optional) method.parameters.back().usual = Variant::construct(type);
        }
        if (field.layout == nullptr || (type == Type::Nil && !isOutput(field))) continue;
        method.doc += isOutput(field) ? "\nThe keys of a result are:"
                                      : fmt::format("\nThe keys of [param {}] are:", field.name);
        method.doc += describeKeys(*field.layout);
    }
    if (method.doc.empty())
        method.doc = fmt::format("See [code]scree_{}[/code] in the C API.", call.name);
    return method;
}

}  // namespace scree::gd
