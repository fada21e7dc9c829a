// The class Scree: shapes, constants, and the calls that need no world.
#pragma once

#include "common.hpp"

namespace scree::gd {

inline bool isMatter(scree_color pixel) {
    return pixel.a >= 128;
}

/// A copy of an Image, with four bytes to a pixel.
Variant plainCopyOf(const Variant& image);
/// A shape of one material that keeps an image's colours. `material` is a name or a number.
Variant stencilOf(const Variant& image, godot::Vector2i corner, const Variant& material);
void addLibraryClass();

}  // namespace scree::gd
