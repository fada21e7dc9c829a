// What all parts of the extension share.
#pragma once

#include <algorithm>
#include <bit>
#include <stdexcept>

#include <scree/scree.h>

#include "base/rect.hpp"
#include "godot/classes.hpp"

namespace scree::gd {

using godot::Arguments;
using godot::Class;
using godot::Hint;
using godot::Instance;
using godot::on;
using godot::Slot;
using godot::Transform2D;
using godot::Type;
using godot::Variant;
using godot::Vector2;

inline void check(scree_status status) {
    if (status != SCREE_OK) throw std::runtime_error(scree_last_error());
}

template <class Handle, scree_status (*Destroy)(Handle)>
struct Destroyer {
    void operator()(Handle handle) const { Destroy(handle); }
};
template <class Handle, scree_status (*Destroy)(Handle)>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroyer<Handle, Destroy>>;
using OwnedMaterials = Owned<scree_materials, scree_materials_destroy>;

/// Fills `items` through a call of the C API that lists. It keeps its memory for the next time.
template <class Item, class List>
void listInto(std::vector<Item>& items, const List& list) {
    std::size_t count = std::max<std::size_t>(items.capacity(), 16);
    scree_status status = SCREE_SHORT_BUFFER;
    for (; status == SCREE_SHORT_BUFFER; status = list(items.data(), items.size(), &count)) {
        items.resize(count);
        if constexpr (requires { items[0].size; }) items[0].size = sizeof(Item);
    }
    check(status);
    items.resize(count);
}

inline scree_rect toC(Rect rect) {
    return std::bit_cast<scree_rect>(rect);
}
inline Rect fromC(scree_rect rect) {
    return std::bit_cast<Rect>(rect);
}
inline godot::Rect2i toGodot(Rect rect) {
    return std::bit_cast<godot::Rect2i>(rect);
}
inline scree_vec2 toC(Vector2 vector) {
    return {vector.x, vector.y};
}
inline Vector2 toGodot(scree_vec2 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y)};
}

/// The cell under a coordinate. Throws if no world reaches that far.
inline int cellOf(float coordinate) {
    constexpr float kFarthest = 1 << 29;
    if (!(std::abs(coordinate) <= kFarthest))
        throw std::runtime_error("a coordinate is " + std::to_string(coordinate) +
                                 ", which is outside any world");
    return static_cast<int>(std::floor(coordinate));
}

/// The cells that a rectangle covers after a transform.
inline Rect cellsUnder(const Transform2D& transform, godot::Rect2 rect) {
    Rect cells;
    for (const Vector2 corner :
         {Vector2{}, Vector2{rect.size.x, 0}, Vector2{0, rect.size.y}, rect.size}) {
        const Vector2 at = transform * (rect.position + corner);
        cells = unite(cells, {cellOf(at.x), cellOf(at.y), 1, 1});
    }
    return cells;
}

/// The squares of 2^`shift` cells a side that a rectangle touches.
inline Rect tilesUnder(Rect cells, int shift) {
    if (area(cells) == 0) return {};
    const Point first{cells.x >> shift, cells.y >> shift};
    return {first.x, first.y, ((cells.x + cells.width - 1) >> shift) - first.x + 1,
            ((cells.y + cells.height - 1) >> shift) - first.y + 1};
}

inline Rect cellsOfTiles(Rect tiles, int shift) {
    return {tiles.x << shift, tiles.y << shift, tiles.width << shift, tiles.height << shift};
}

template <class Visit>
void forEachPoint(Rect rect, const Visit& visit) {
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
        for (int x = rect.x; x < rect.x + rect.width; ++x) visit(Point{x, y});
    }
}

inline constexpr int kRgba8 = 5;  ///< Image.FORMAT_RGBA8

/// An Image with four bytes to a pixel, which are all zero.
inline Variant makeImage(int width, int height) {
    return Variant::singleton("ClassDB").call("class_call_static", "Image", "create_empty", width,
                                              height, false, kRgba8);
}

inline scree_color* pixelsOf(const Variant& image) {
    return reinterpret_cast<scree_color*>(godot::api.image_ptrw(image.asObject()));
}

}  // namespace scree::gd
