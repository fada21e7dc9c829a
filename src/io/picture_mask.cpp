// A picture as the shape and the art of one material.
#include <algorithm>
#include <array>
#include <utility>

#include "base/rect.hpp"
#include "io/color_matching.hpp"
#include "io/shapes.hpp"
#include "io/tuning.hpp"

namespace scree {
namespace {

/// Leaves out the half of a soft edge that is more background than art, which would be a halo.
/// `background` marks the pixels that a key has left out.
void trimHalo(Stencil& mask, const std::vector<bool>& background) {
    const Rect box{0, 0, mask.rect.width, mask.rect.height};
    const auto isHalo = [&](Point pixel, Point step) {
        const Point out{pixel.x - step.x, pixel.y - step.y};
        const Point in{pixel.x + step.x, pixel.y + step.y};
        if (!contains(box, out) || !background[indexIn(box, out)] || !contains(box, in))
            return false;
        const Color color = mask.art[indexIn(box, pixel)];
        const Color ground = mask.art[indexIn(box, out)];
        const Color art = mask.art[indexIn(box, in)];
        return art.a == 255 && !background[indexIn(box, in)] &&
               squaredDistanceToBlend(color, ground, art) <= picture_tuning::kTrueBlend &&
               squaredDistance(color, ground) < squaredDistance(color, art);
    };
    constexpr std::array<Point, 4> kSteps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    for (int y = 0; y < box.height; ++y) {
        for (int x = 0; x < box.width; ++x) {
            MaterialId& material = mask.materials[indexIn(box, {x, y})];
            const auto fades = [&](Point step) { return isHalo({x, y}, step); };
            if (material != Stencil::kKeep && std::ranges::any_of(kSteps, fades))
                material = Stencil::kKeep;
        }
    }
}

}  // namespace

Result<PictureStencil> maskStencil(Picture picture, Point at, MaterialId material,
                                   const Palette& exceptions) {
    Comparisons comparisons(picture);
    PictureStencil result{blankStencil({at.x, at.y, picture.width, picture.height})};
    Stencil& mask = result.stencil;
    mask.art = std::move(picture.pixels);
    const std::size_t keys = exceptions.keys().size();
    std::vector<bool> background(keys > 0 ? mask.art.size() : 0);
    bool anyKeyed = false;
    const Palette::Key* key = nullptr;
    for (std::size_t i = 0; i < mask.art.size(); ++i) {
        Color& color = mask.art[i];
        if (exceptions.skips(color)) continue;
        // A cell is there or it is not, so a soft edge must not show through.
        color.a = 255;
        if (keys > 0 && (key == nullptr || color != mask.art[i - 1])) {
            if (!comparisons.spend(keys)) return Comparisons::excess();
            key = &exceptions.nearest(color);
        }
        const bool keyed =
            key != nullptr && squaredDistance(color, key->color) <= picture_tuning::kNearEnough;
        anyKeyed = anyKeyed || keyed;
        if (keyed && key->material == kEmpty) {
            background[i] = true;
        } else {
            mask.materials[i] = keyed ? key->material : material;
        }
    }
    if (anyKeyed) trimHalo(mask, background);
    if (keys > 0 && !anyKeyed)
        result.doubts.emplace_back("'palette' cannot act: no pixel is near any of its colours");
    return result;
}

}  // namespace scree
