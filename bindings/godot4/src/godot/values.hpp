// Godot's plain types, as they lie in memory in a build with single precision.
#pragma once

#include <cmath>
#include <cstdint>

namespace godot {

// clang-format off
enum class Type : std::uint8_t {
    Nil, Bool, Int, Float, String, Vector2, Vector2i, Rect2, Rect2i, Transform2D = 11, Color = 20,
    StringName, NodePath, Rid, Object, Callable, Dictionary = 27, Array, PackedByteArray,
    PackedInt32Array, PackedFloat32Array = 32, PackedStringArray = 34, PackedVector2Array,
    PackedVector4Array = 38
};
// clang-format on

struct Vector2 {
    static constexpr Type kType = Type::Vector2;
    float x = 0;
    float y = 0;

    Vector2 operator+(Vector2 other) const { return {x + other.x, y + other.y}; }
    Vector2 operator-(Vector2 other) const { return {x - other.x, y - other.y}; }
    Vector2 operator*(float factor) const { return {x * factor, y * factor}; }
    float length() const { return std::sqrt(x * x + y * y); }
    bool operator==(const Vector2&) const = default;
};

struct Vector2i {
    static constexpr Type kType = Type::Vector2i;
    std::int32_t x = 0;
    std::int32_t y = 0;
};

struct Rect2 {
    static constexpr Type kType = Type::Rect2;
    Vector2 position;
    Vector2 size;
};

struct Rect2i {
    static constexpr Type kType = Type::Rect2i;
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;
    bool operator==(const Rect2i&) const = default;
};

struct Color {
    static constexpr Type kType = Type::Color;
    float r = 0;
    float g = 0;
    float b = 0;
    float a = 1;
};

struct Transform2D {
    static constexpr Type kType = Type::Transform2D;
    Vector2 x{1, 0};
    Vector2 y{0, 1};
    Vector2 origin;

    Vector2 turn(Vector2 vector) const { return x * vector.x + y * vector.y; }
    Vector2 operator*(Vector2 point) const { return origin + turn(point); }
    Transform2D operator*(const Transform2D& inner) const {
        return {turn(inner.x), turn(inner.y), *this * inner.origin};
    }
    float determinant() const { return x.x * y.y - x.y * y.x; }
    Transform2D inverse() const {
        const float scale = 1 / determinant();
        const Transform2D basis{Vector2{y.y, -x.y} * scale, Vector2{-y.x, x.x} * scale, {}};
        return {basis.x, basis.y, basis.turn(origin) * -1};
    }
    bool operator==(const Transform2D&) const = default;
};

}  // namespace godot
