// The C API as tables, which bindings/generator writes into api.g.cpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <scree/scree.h>

namespace scree::gd {

// clang-format off
enum class Kind : std::uint8_t {
    Bool, Byte, Int32, Uint32, Uint64, Size, Float, Double, Material, Point, Vec2, Rect, Color,
    Text, Path, Chars, Struct
};
// clang-format on

/// The first three are passed in. bindings/generator/headers.py explains the rest.
enum class Role : std::uint8_t { Value, Pointer, Array, Out, List, Buffer, View };

inline constexpr std::size_t kNoOffset = SIZE_MAX;

/// A member of a struct, or a parameter.
struct Field {
    const char* name;
    Kind kind;
    Role role;
    const struct Layout* layout;  ///< Of a Kind::Struct.
    const char* doc = "";
    std::size_t offset = 0;
    std::size_t flag = kNoOffset;   ///< Where a bool tells whether it is set.
    std::size_t count = kNoOffset;  ///< Where an array's length is.
    bool optional = false;
};

/// Calls a C function. Each argument is given by its address.
using Invoke = scree_status (*)(void* const* arguments);

template <auto Function>
scree_status invoke(void* const* arguments) {
    return [&]<class... Parameters>(scree_status (*function)(Parameters...)) {
        return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            return function(*static_cast<Parameters*>(arguments[Index])...);
        }
        (std::index_sequence_for<Parameters...>{});
    }(Function);
}

struct Layout {
    const char* name;
    std::size_t bytes;
    bool sized;       ///< It begins with its size.
    Invoke defaults;  ///< Null if those are zeros.
    std::span<const Field> fields;
};

/// The handle that a call takes first.
enum class Owner : std::uint8_t { None, World, Stream };

struct CCall {
    const char* name;
    Owner owner;
    Invoke invoke;
    std::span<const Field> parameters;  ///< Without the handle, counts and capacities.
    const char* doc;
};

struct Constant {
    const char* enumeration;
    const char* name;
    std::int64_t value;
};

extern const std::span<const CCall> kCalls;
extern const std::span<const Constant> kConstants;
/// Their names, with commas between.
extern const char* const kBuiltinScenes;

}  // namespace scree::gd
