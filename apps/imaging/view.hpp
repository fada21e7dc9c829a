// The ways of looking at a world: as a player sees it, as one of its fields, or as its meshes.
#pragma once

#include <span>
#include <string_view>

#include <scree/result.hpp>
#include <scree/world.hpp>

#include "imaging/image.hpp"
#include "imaging/legend.hpp"

namespace scree::imaging {

/// A member of World that gives a number for each cell.
using FieldReader = Status (World::*)(Rect, std::span<float>) const;

struct View {
    std::string_view name;
    FieldReader field = nullptr;  ///< Without one, cells have their own colours and glow.
    ColorScale colors;            ///< of the field
    bool meshes = false;          ///< Whether the shapes that bodies collide by are drawn.
};

/// Every view, "normal" first.
std::span<const View> views();

/// A finished picture of `region`, `scale` pixels to a cell.
Result<Picture> takePicture(const World& world, Rect region, const View& view, int scale);

}  // namespace scree::imaging
