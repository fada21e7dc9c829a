#include "io/shape_reader.hpp"

#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/os.hpp"
#include "base/rect.hpp"
#include "base/text.hpp"
#include "grid/paint.hpp"
#include "input/file_system.hpp"
#include "input/values.hpp"
#include "io/limits.hpp"
#include "io/scene_values.hpp"

namespace scree {
namespace {

constexpr std::array<std::string_view, 5> kShapeKeys{"rect", "disc", "polygon", "line", "image"};

struct ShapeOption {
    std::string_view key;
    std::string_view shape;
};
constexpr std::array<ShapeOption, 3> kShapeOptions{
    {{"width", "line"}, {"at", "image"}, {"palette", "image"}}};

const Value& findShape(const Value& table) {
    const Value* found = nullptr;
    for (const std::string_view key : kShapeKeys) {
        const Value* shape = findKey(table, key);
        if (shape == nullptr) continue;
        if (found != nullptr) {
            fail(shape->where,
                 fmt::format("{} takes one shape, but has both {} and {}", inQuotes(table.key),
                             inQuotes(found->key), inQuotes(shape->key)));
        }
        found = shape;
    }
    if (found == nullptr) {
        fail(table.where, fmt::format("{} needs a shape, one of: {}", inQuotes(table.key),
                                      fmt::join(kShapeKeys, ", ")));
    }
    return *found;
}

void refuseStrayOptions(const Value& table, std::string_view shape) {
    for (const ShapeOption& option : kShapeOptions) {
        const Value* value = findKey(table, option.key);
        if (value == nullptr || option.shape == shape) continue;
        fail(value->where,
             fmt::format("'{}' goes with '{}', not with '{}'", option.key, option.shape, shape));
    }
}

Stroke readLine(const Value& table, const Value& ends) {
    Stroke line = asLine(ends);
    if (const Value* width = findKey(table, "width")) line.width = asInt(*width, 1, kMaxLineWidth);
    return line;
}

/// Blames a picture's error on both the scene's line and the picture's file.
template <class T>
T orFailInPicture(Result<T> result, const Value& image, const std::filesystem::path& file) {
    if (!result) fail(image.where, fmt::format("{}: {}", os::utf8Of(file), result.error().message));
    return *std::move(result);
}

}  // namespace

std::vector<std::string> ShapeReader::keysWith(const std::vector<std::string>& others) {
    std::vector<std::string> keys{"material"};
    keys.insert(keys.end(), kShapeKeys.begin(), kShapeKeys.end());
    for (const ShapeOption& option : kShapeOptions) keys.emplace_back(option.key);
    keys.insert(keys.end(), others.begin(), others.end());
    return keys;
}

PlaceDef ShapeReader::read(const Value& table) {
    const Value& shape = findShape(table);
    const std::string kind = foldCase(shape.key);
    refuseStrayOptions(table, kind);
    if (kind == "image") return {.shape = readImage(table, shape)};

    const MaterialId material = asMaterial(requireKey(table, "material"), world_);
    if (kind == "polygon") {
        const PolygonShape polygon = asPolygon(shape);
        crossings_ += countCrossings(polygon, bounds_);
        if (crossings_ > kMaxSceneCrossings) {
            fail(shape.where, fmt::format("the scene's polygons are too jagged: the limit is {} "
                                          "rows crossed by all their edges",
                                          kMaxSceneCrossings));
        }
        return {.shape = drawInWorld(polygon, material, shape.where)};
    }
    if (kind == "line")
        return {.shape = drawInWorld(readLine(table, shape), material, shape.where)};
    if (kind == "disc") {
        const Disc disc = asDisc(shape);
        countPlaced(boundsOf(disc), shape.where);
        return {.shape = disc, .material = material};
    }
    const Rect rect = asRect(shape);
    countPlaced(rect, shape.where);
    return {.shape = rect, .material = material};
}

template <class Shape>
Stencil ShapeReader::drawInWorld(const Shape& shape, MaterialId material, const Location& where) {
    const Rect window = intersect(boundingBox(shape), bounds_);
    countStencil(window, where);
    return draw(shape, window, material);
}

Stencil ShapeReader::readImage(const Value& table, const Value& image) {
    const Value* material = findKey(table, "material");
    const Value* palette = findKey(table, "palette");
    const Value* corner = findKey(table, "at");
    const Point at = corner != nullptr ? asPoint(*corner) : Point{bounds_.x, bounds_.y};

    const std::filesystem::path file = files_.locate(image, "a PNG file");
    const std::string bytes =
        orFail(readThrough(files_.reader, file, kMaxPictureBytes), image.where);
    const PictureSize size = orFailInPicture(measurePng(bytes), image, file);
    countStencil({at.x, at.y, size.width, size.height}, image.where);
    Picture picture = orFailInPicture(decodePng(bytes), image, file);

    PictureStencil drawn = orFailInPicture(
        material != nullptr
            ? maskStencil(std::move(picture), at, asMaterial(*material, world_),
                          readPalette(palette, {}))
            : keyedStencil(picture, at, readPalette(palette, Palette(world_.materials())), world_),
        image, file);
    for (const std::string& doubt : drawn.doubts)
        warnings_.add(image.where, fmt::format("{}: {}", os::utf8Of(file), doubt));
    return std::move(drawn.stencil);
}

Palette ShapeReader::readPalette(const Value* table, Palette palette) const {
    if (table == nullptr) return palette;
    Palette given;
    for (const Value& entry : asTable(*table)) {
        const Color color = parseColor(entry.key, 255, entry.where);
        if (given.find(color) != nullptr)
            fail(entry.where, inQuotes(entry.key) + " is in the palette twice");
        const MaterialId material = asMaterial(entry, world_);
        given.set(color, material);
        palette.set(color, material);
    }
    return palette;
}

void ShapeReader::countPlaced(Rect box, const Location& where) {
    const std::int64_t cells = area(intersect(box, bounds_));
    if (cells > kMaxShapeCells) {
        fail(where,
             fmt::format("the shape spans {} cells, and the limit is {}", cells, kMaxShapeCells));
    }
    placedCells_ += cells;
    if (placedCells_ > kMaxScenePlacedCells) {
        fail(where, fmt::format("the scene places too much: the limit is {} cells in all",
                                kMaxScenePlacedCells));
    }
}

void ShapeReader::countStencil(Rect box, const Location& where) {
    if (area(box) > kMaxStencilCells) {
        fail(where, fmt::format("the shape spans {} x {} cells, and the limit is {} cells",
                                box.width, box.height, kMaxStencilCells));
    }
    stencilCells_ += area(box);
    if (stencilCells_ > kMaxSceneStencilCells) {
        fail(where, fmt::format("the scene's pictures, polygons and lines span too much: the limit "
                                "is {} cells in all",
                                kMaxSceneStencilCells));
    }
    countPlaced(box, where);
}

}  // namespace scree
