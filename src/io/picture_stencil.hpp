// Turns pictures into stencils. Pixels with an alpha below 128 leave their cells as they are,
// unless they have just the colour of a material that is so clear.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include <scree/world.hpp>

#include "io/png_reader.hpp"

namespace scree {

/// Which material each colour names. Alpha plays no part in finding one.
class Palette {
public:
    Palette() = default;
    /// Every material's own colour. Of two that share one, the later wins.
    explicit Palette(const MaterialSet& set);

    void set(Color color, MaterialId material);
    std::optional<MaterialId> find(Color color) const;
    /// Whether a pixel is left out of a picture.
    bool skips(Color pixel) const;
    /// The closest colour that names a material; none in an empty palette.
    std::optional<Color> nearest(Color color) const;

private:
    std::unordered_map<std::uint32_t, MaterialId> materials_;
    /// Of the materials that would be skipped in their own colours, as glass would.
    std::unordered_set<std::uint32_t> clearColors_;
};

/// Each colour names a material. `world` gives their names to the error for an unknown colour.
Result<Stencil> keyedStencil(const Picture& picture, Point at, const Palette& palette,
                             const World& world);

/// The picture is the shape and the art of one material.
Stencil maskStencil(Picture picture, Point at, MaterialId material);

}  // namespace scree
