// A picture whose colours name materials.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/assert.hpp"
#include "base/rect.hpp"
#include "base/text.hpp"
#include "io/color_matching.hpp"
#include "io/shapes.hpp"
#include "io/tuning.hpp"

namespace scree {
namespace {

using Key = Palette::Key;

/// The smallest box of colours that holds some. Any blend of them lies in it, at any gamma.
class ColorBox {
public:
    void add(Color color) {
        low_ = {std::min(low_.r, color.r), std::min(low_.g, color.g), std::min(low_.b, color.b)};
        high_ = {std::max(high_.r, color.r), std::max(high_.g, color.g),
                 std::max(high_.b, color.b)};
    }
    bool isNear(Color color) const {
        SCREE_ASSERT(low_.r <= high_.r);
        const Color inside{std::clamp(color.r, low_.r, high_.r),
                           std::clamp(color.g, low_.g, high_.g),
                           std::clamp(color.b, low_.b, high_.b)};
        return squaredDistance(color, inside) <= picture_tuning::kNearEnough;
    }

private:
    Color low_{255, 255, 255};
    Color high_{0, 0, 0};
};

/// Matches pixels with keys. A pixel is *firm* if it has a key's colour, or lies in a flat patch
/// near one. The others are judged by the firm pixels round them, since the nearest key of all
/// would fringe sand on black with wood and soil.
class PictureKeyer {
public:
    PictureKeyer(const Picture& picture, Point at, const Palette& palette, const World& world)
        : picture_(picture),
          box_{0, 0, picture.width, picture.height},
          palette_(palette),
          world_(world),
          result_{blankStencil({at.x, at.y, picture.width, picture.height})},
          firm_(picture.pixels.size()),
          isUsed_(palette.keys().size()),
          painted_(world.materials().materials.size() + 1),
          comparisons_(picture) {
        for (const Key& key : palette.keys()) {
            if (!key.named) continue;
            use(key);
            painted_[key.material] = true;
        }
    }

    Result<PictureStencil> run() && {
        if (!findFirmPixels()) return Comparisons::excess();
        std::vector<MaterialId>& materials = result_.stencil.materials;
        for (std::size_t i = 0; i < materials.size(); ++i) {
            const Color color = picture_.pixels[i];
            if (!firm_[i] && !palette_.skips(color)) {
                const Result<MaterialId> material = keySoftPixel(i);
                if (!material) return material.error();
                materials[i] = *material;
            }
            if (materials[i] != Stencil::kKeep && !painted_[materials[i]]) doubt(i, materials[i]);
        }
        return std::move(result_);
    }

private:
    Point pointOf(std::size_t index) const {
        return {static_cast<int>(index % picture_.width), static_cast<int>(index / picture_.width)};
    }

    /// Whether a pixel has the colour of one beside it, and of one over or under it.
    bool isFlat(std::size_t index) const {
        const Point pixel = pointOf(index);
        const auto matches = [&](int dx, int dy) {
            const Point other{pixel.x + dx, pixel.y + dy};
            return contains(box_, other) &&
                   picture_.pixels[indexIn(box_, other)] == picture_.pixels[index];
        };
        return (matches(-1, 0) || matches(1, 0)) && (matches(0, -1) || matches(0, 1));
    }

    /// Whether a pixel is a step in a soft edge, which has a key's colour only by chance, as water
    /// that fades to white passes through that of snow. No pixel of a hard picture is one.
    bool isPassing(std::size_t index) const {
        const Color color = picture_.pixels[index];
        const auto width = static_cast<std::size_t>(picture_.width);
        // Most pixels end here, which spares them the division in pointOf().
        if (index >= width && color == picture_.pixels[index - 1] &&
            color == picture_.pixels[index - width])
            return false;
        const Point pixel = pointOf(index);
        const auto passes = [&](int dx, int dy) {
            const Point before{pixel.x - dx, pixel.y - dy};
            const Point after{pixel.x + dx, pixel.y + dy};
            if (!contains(box_, before) || !contains(box_, after)) return false;
            const Color from = picture_.pixels[indexIn(box_, before)];
            const Color to = picture_.pixels[indexIn(box_, after)];
            if (color == from || color == to || palette_.skips(from) || palette_.skips(to))
                return false;
            return std::max(squaredDistance(color, from), squaredDistance(color, to)) <
                       squaredDistance(from, to) &&
                   squaredDistanceToBlend(color, from, to) <= picture_tuning::kTrueBlend &&
                   (palette_.find(from) == nullptr || palette_.find(to) == nullptr);
        };
        return passes(1, 0) || passes(0, 1);
    }

    void use(const Key& key) {
        const auto number = static_cast<std::size_t>(&key - palette_.keys().data());
        SCREE_ASSERT(number < isUsed_.size());
        if (!isUsed_[number]) used_.push_back(key);
        isUsed_[number] = true;
    }

    /// Returns false if it has made too many comparisons.
    bool findFirmPixels() {
        // The keys of the current run of one colour. The nearest is found only if it is needed.
        const Key* own = nullptr;
        const Key* nearest = nullptr;
        for (std::size_t i = 0; i < picture_.pixels.size(); ++i) {
            const Color color = picture_.pixels[i];
            if (i == 0 || color != picture_.pixels[i - 1]) {
                own = palette_.skips(color) ? nullptr : palette_.find(color);
                nearest = nullptr;
            }
            if (own != nullptr && !isPassing(i)) {
                makeFirm(i, *own);
                painted_[own->material] = true;
            }
            if (own != nullptr || !isFlat(i) || palette_.skips(color)) continue;
            if (nearest == nullptr) {
                if (!comparisons_.spend(palette_.keys().size())) return false;
                nearest = &palette_.nearest(color);
            }
            if (squaredDistance(color, nearest->color) <= picture_tuning::kNearEnough)
                makeFirm(i, *nearest);
        }
        return true;
    }

    void makeFirm(std::size_t index, const Key& key) {
        firm_[index] = true;
        result_.stencil.materials[index] = key.material;
        use(key);
    }

    /// Lists the firm pixels within reach in `around_`, each colour once.
    void lookAround(std::size_t index) {
        around_.clear();
        const Point pixel = pointOf(index);
        const Rect near =
            intersect(grow({pixel.x, pixel.y, 1, 1}, picture_tuning::kEdgeReach), box_);
        for (int y = near.y; y < near.y + near.height; ++y) {
            for (int x = near.x; x < near.x + near.width; ++x) {
                const std::size_t other = indexIn(box_, {x, y});
                if (!firm_[other]) continue;
                const Color color = picture_.pixels[other];
                if (std::ranges::find(around_, color, &Key::color) == around_.end())
                    around_.push_back({color, result_.stencil.materials[other]});
            }
        }
    }

    /// The nearest of the keys that meet here, if the colour could be a blend of them, and of one
    /// of `others` if there are any.
    std::optional<MaterialId> asEdge(Color color, std::span<const Key> others = {}) const {
        ColorBox blends;
        for (const Key& key : around_) blends.add(key.color);
        const auto fitsWith = [&](const Key& other) {
            ColorBox wider = blends;
            wider.add(other.color);
            return wider.isNear(color);
        };
        if (around_.empty() || !(blends.isNear(color) || std::ranges::any_of(others, fitsWith)))
            return std::nullopt;
        const auto distance = [&](const Key& key) { return squaredDistance(color, key.color); };
        return std::ranges::min(around_, {}, distance).material;
    }

    /// A thin stroke has few firm pixels, so its key may be one that is used elsewhere.
    std::optional<MaterialId> asStroke(Color color) const {
        std::optional<MaterialId> best;
        std::int64_t least = picture_tuning::kTrueBlend + 1;
        for (const Key& ground : around_) {
            for (const Key& ink : used_) {
                const std::int64_t miss = squaredDistanceToBlend(color, ground.color, ink.color);
                if (miss >= least) continue;
                least = miss;
                const bool inked =
                    squaredDistance(color, ink.color) <= squaredDistance(color, ground.color);
                best = inked ? ink.material : ground.material;
            }
        }
        return best;
    }

    std::optional<MaterialId> asOvershoot(Color color) const {
        if (around_.empty()) return std::nullopt;
        const auto distance = [&](const Key& key) { return squaredDistance(color, key.color); };
        const Key key = std::ranges::min(used_, {}, distance);
        return distance(key) <= picture_tuning::kOvershoot ? std::optional(key.material)
                                                           : std::nullopt;
    }

    Result<MaterialId> keySoftPixel(std::size_t index) {
        const Color color = picture_.pixels[index];
        lookAround(index);
        if (const std::optional<MaterialId> material = asEdge(color)) return *material;
        if (!comparisons_.spend((around_.size() + 2) * used_.size() + palette_.keys().size()))
            return Comparisons::excess();
        if (const std::optional<MaterialId> material = asStroke(color)) return *material;
        // Where two shapes close in on a third, the sliver between them has no firm pixel.
        if (around_.size() > 1 && !isFlat(index)) {
            if (const std::optional<MaterialId> material = asEdge(color, used_)) return *material;
        }
        if (const std::optional<MaterialId> material = asOvershoot(color);
            material && !isFlat(index))
            return *material;
        const Key& key = palette_.nearest(color);
        if (squaredDistance(color, key.color) <= picture_tuning::kNearEnough) return key.material;
        return Error{fmt::format(
            "{} names no material; the nearest is {}, #{:06x}. Repaint it, or give its material in "
            "'palette'",
            describe(index), inQuotes(world_.materialName(key.material)), packRgb(key.color))};
    }

    /// Warns, once for each, of a material that the picture gets only through a near colour.
    void doubt(std::size_t index, MaterialId material) {
        painted_[material] = true;
        if (material == kEmpty) return;
        result_.doubts.push_back(fmt::format("{} is taken for {}, whose own colour no pixel has",
                                             describe(index),
                                             inQuotes(world_.materialName(material))));
    }

    std::string describe(std::size_t index) const {
        return fmt::format("the colour #{:06x} at pixel ({}, {})", packRgb(picture_.pixels[index]),
                           pointOf(index).x, pointOf(index).y);
    }

    const Picture& picture_;
    Rect box_;
    const Palette& palette_;
    const World& world_;
    PictureStencil result_;
    std::vector<bool> firm_;
    std::vector<Key> used_;      ///< Named keys, and those of firm pixels.
    std::vector<bool> isUsed_;   ///< By key.
    std::vector<bool> painted_;  ///< By material: whether it is named, or a pixel has its key.
    std::vector<Key> around_;
    Comparisons comparisons_;
};

}  // namespace

Result<PictureStencil> keyedStencil(const Picture& picture, Point at, const Palette& palette,
                                    const World& world) {
    return PictureKeyer(picture, at, palette, world).run();
}

}  // namespace scree
