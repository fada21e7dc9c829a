#include "io/scene_values.hpp"

#include <fmt/format.h>

#include "input/values.hpp"
#include "io/limits.hpp"

namespace scree {
namespace {

int asCoordinate(const Value& value) {
    return asInt(value, -kMaxCoordinate, kMaxCoordinate);
}

/// One number of a list, under a name that says which: "rect width".
int asLength(Value value, std::string_view part, int most) {
    value.key += fmt::format(" {}", part);
    return asInt(value, 0, most);
}

}  // namespace

Point asPoint(const Value& value) {
    const auto items = asTuple(value, 2, "[x, y]");
    return {asCoordinate(items[0]), asCoordinate(items[1])};
}

Vec2 asVec2(const Value& value) {
    const auto items = asTuple(value, 2, "[x, y]");
    return {asNumber(items[0]), asNumber(items[1])};
}

Rect asRect(const Value& value) {
    const auto items = asTuple(value, 4, "[x, y, width, height]");
    return {asCoordinate(items[0]), asCoordinate(items[1]), asLength(items[2], "width", kMaxSide),
            asLength(items[3], "height", kMaxSide)};
}

Disc asDisc(const Value& value) {
    const auto items = asTuple(value, 3, "[x, y, radius]");
    return {asCoordinate(items[0]), asCoordinate(items[1]),
            asLength(items[2], "radius", (kMaxSide - 1) / 2)};
}

PolygonShape asPolygon(const Value& value) {
    const std::size_t count = value.items.size();
    if (value.kind != Value::Kind::List || count < 3 || count > kMaxPolygonCorners)
        failAsNot(value, fmt::format("a list of 3 to {} corners, each [x, y]", kMaxPolygonCorners));
    PolygonShape polygon;
    for (const Value& corner : value.items) {
        const auto items = asTuple(corner, 2, "made of corners, each [x, y]");
        polygon.corners.push_back({asNumber(items[0], -kMaxCoordinate, kMaxCoordinate),
                                   asNumber(items[1], -kMaxCoordinate, kMaxCoordinate)});
    }
    return polygon;
}

Stroke asLine(const Value& value) {
    const auto items = asTuple(value, 4, "[x0, y0, x1, y1]");
    return {.from = {asCoordinate(items[0]), asCoordinate(items[1])},
            .to = {asCoordinate(items[2]), asCoordinate(items[3])}};
}

double asTemperature(const Value& value) {
    return asNumber(value, kMinTemperature, kMaxTemperature);
}

MaterialId asMaterial(const Value& value, const World& world) {
    return orFail(world.findMaterial(asText(value)), value.where);
}

CollisionFilter readFilter(const Value& table, CollisionFilter filter) {
    const auto read = [&](std::string_view key, std::uint32_t& bits) {
        if (const Value* value = findKey(table, key))
            bits = static_cast<std::uint32_t>(asInteger(*value, 0, kAllCategories));
    };
    read("category", filter.category);
    read("mask", filter.mask);
    return filter;
}

}  // namespace scree
