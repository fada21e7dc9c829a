#include "io/idle_tables.hpp"

#include <algorithm>
#include <variant>

#include <fmt/format.h>

#include "base/rect.hpp"
#include "base/text.hpp"
#include "grid/paint.hpp"
#include "input/values.hpp"
#include "materials/names.hpp"

namespace scree {
namespace {

std::string describeWorld(Rect bounds) {
    return fmt::format("the world, whose cells run from [{}, {}] to [{}, {}]", bounds.x, bounds.y,
                       bounds.x + bounds.width - 1, bounds.y + bounds.height - 1);
}

bool reachesInto(const Shape& shape, Rect bounds) {
    const Rect part = intersect(boundsOf(shape), bounds);
    if (area(part) == 0) return false;
    if (const Disc* disc = std::get_if<Disc>(&shape)) {
        return covers(shape, {std::clamp(disc->x, part.x, part.x + part.width - 1),
                              std::clamp(disc->y, part.y, part.y + part.height - 1)});
    }
    for (int y = part.y; y < part.y + part.height; ++y) {
        for (int x = part.x; x < part.x + part.width; ++x) {
            if (covers(shape, {x, y})) return true;
        }
    }
    return false;
}

void warnIfOutside(const Value& table, const Shape& shape, Rect bounds, Warnings& warnings) {
    if (reachesInto(shape, bounds)) return;
    warnings.add(table.where, fmt::format("this {} covers no cell of {}", inQuotes(table.key),
                                          describeWorld(bounds)));
}

}  // namespace

void warnIfIdle(const Value& table, const PlaceDef& def, Rect bounds, Warnings& warnings) {
    warnIfOutside(table, def.shape, bounds, warnings);
    const Value* material = findKey(table, "material");
    if (material != nullptr && foldCase(material->text) == kEmptyName &&
        findKey(table, "palette") == nullptr) {
        warnings.addIdle(findKey(table, "temperature"), "empty cells always have the ambient one");
    }
}

void warnIfIdle(const Value& table, const FlowDef& def, Rect bounds, Warnings& warnings) {
    warnIfOutside(table, def.rect, bounds, warnings);
    if (def.material == kEmpty) {
        warnings.addIdle(findKey(table, "material"),
                         "with 'empty' a drain takes all but solids, as it does with none");
    }
}

void warnIfIdle(const Value& table, const ExplosionDef& def, Rect bounds, Warnings& warnings) {
    // The world's edge stops a blast, however large its radius is.
    if (def.at.x < bounds.x || def.at.x >= bounds.x + bounds.width || def.at.y < bounds.y ||
        def.at.y >= bounds.y + bounds.height) {
        warnings.add(table.where, fmt::format("this {} is outside {}", inQuotes(table.key),
                                              describeWorld(bounds)));
    }
    if (def.power > 0) return;
    constexpr std::string_view kReason = "with a 'power' of 0 the blast digs nothing";
    if (def.flame != kEmpty) warnings.addIdle(findKey(table, "flame"), kReason);
    if (def.debris > 0) warnings.addIdle(findKey(table, "debris"), kReason);
}

}  // namespace scree
