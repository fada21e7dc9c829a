// Turns pictures into stencils (docs/scenes.md, "Pictures").
#pragma once

#include <string>
#include <vector>

#include <scree/world.hpp>

#include "io/palette.hpp"
#include "io/png_reader.hpp"

namespace scree {

struct PictureStencil {
    Stencil stencil;
    /// What its painter may not have meant, without the picture's name.
    std::vector<std::string> doubts;
};

/// Each colour names a material. `world` gives their names to the messages.
Result<PictureStencil> keyedStencil(const Picture& picture, Point at, const Palette& palette,
                                    const World& world);

/// The picture is the shape and the art of `material`. A colour of `exceptions` is another material
/// instead, or is left out if that is `empty`.
Result<PictureStencil> maskStencil(Picture picture, Point at, MaterialId material,
                                   const Palette& exceptions = {});

}  // namespace scree
