#include "io/picture_stencil.hpp"

#include <bit>
#include <utility>

#include <fmt/core.h>

namespace scree {
namespace {

bool isTransparent(Color pixel) {
    return pixel.a < 128;
}

std::uint32_t packRgb(Color color) {
    return color.r << 16 | color.g << 8 | color.b;
}

Color unpackRgb(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
            static_cast<std::uint8_t>(rgb)};
}

int squaredDistance(Color a, Color b) {
    return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

Error unknownColor(const Picture& picture, std::size_t index, const Palette& palette,
                   const World& world) {
    const Color pixel = picture.pixels[index];
    std::string message = fmt::format("the colour #{:06x} at pixel ({}, {}) names no material",
                                      packRgb(pixel), index % picture.width, index / picture.width);
    if (const std::optional<Color> nearest = palette.nearest(pixel)) {
        message += fmt::format("; the nearest is '{}', #{:06x}",
                               world.materialName(palette.find(*nearest).value_or(kEmpty)),
                               packRgb(*nearest));
    }
    return {message};
}

Stencil untouched(const Picture& picture, Point at) {
    return {.rect = {at.x, at.y, picture.width, picture.height},
            .materials = std::vector<MaterialId>(picture.pixels.size(), Stencil::kKeep)};
}

}  // namespace

Palette::Palette(const MaterialSet& set) {
    MaterialId id = kEmpty;
    for (const MaterialDef& material : set.materials) {
        materials_[packRgb(material.color)] = ++id;
        if (material.color.a > 0 && isTransparent(material.color))
            clearColors_.insert(std::bit_cast<std::uint32_t>(material.color));
    }
}

bool Palette::skips(Color pixel) const {
    return isTransparent(pixel) && !clearColors_.contains(std::bit_cast<std::uint32_t>(pixel));
}

void Palette::set(Color color, MaterialId material) {
    materials_[packRgb(color)] = material;
}

std::optional<MaterialId> Palette::find(Color color) const {
    const auto found = materials_.find(packRgb(color));
    return found != materials_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Color> Palette::nearest(Color color) const {
    // The colour itself breaks ties, so that the answer does not depend on the map's order.
    std::optional<std::pair<int, std::uint32_t>> best;
    for (const auto& entry : materials_) {
        const std::pair candidate{squaredDistance(color, unpackRgb(entry.first)), entry.first};
        if (!best || candidate < *best) best = candidate;
    }
    return best ? std::optional(unpackRgb(best->second)) : std::nullopt;
}

Result<Stencil> keyedStencil(const Picture& picture, Point at, const Palette& palette,
                             const World& world) {
    Stencil stencil = untouched(picture, at);
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
        const Color pixel = picture.pixels[i];
        if (i > 0 && pixel == picture.pixels[i - 1]) {
            stencil.materials[i] = stencil.materials[i - 1];
        } else if (!palette.skips(pixel)) {
            const std::optional<MaterialId> material = palette.find(pixel);
            if (!material) return unknownColor(picture, i, palette, world);
            stencil.materials[i] = *material;
        }
    }
    return stencil;
}

Stencil maskStencil(Picture picture, Point at, MaterialId material) {
    Stencil stencil = untouched(picture, at);
    stencil.art = std::move(picture.pixels);
    for (std::size_t i = 0; i < stencil.art.size(); ++i) {
        if (isTransparent(stencil.art[i])) continue;
        stencil.materials[i] = material;
        // A cell is there or it is not, so a soft edge must not show through.
        stencil.art[i].a = 255;
    }
    return stencil;
}

}  // namespace scree
