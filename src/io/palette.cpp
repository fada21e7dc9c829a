#include "io/palette.hpp"

#include <algorithm>
#include <bit>

#include "base/assert.hpp"

namespace scree {
namespace {

bool isTransparent(Color pixel) {
    return pixel.a < 128;
}

}  // namespace

int squaredDistance(Color a, Color b) {
    return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

std::uint32_t packRgb(Color color) {
    return color.r << 16 | color.g << 8 | color.b;
}

Palette::Palette(const MaterialSet& set) {
    put({{255, 255, 255}, kEmpty});
    put({{0, 0, 0}, kEmpty});
    MaterialId id = kEmpty;
    for (const MaterialDef& material : set.materials) {
        put({material.color, ++id});
        if (material.color.a > 0 && isTransparent(material.color))
            clearColors_.insert(std::bit_cast<std::uint32_t>(material.color));
    }
}

void Palette::set(Color color, MaterialId material) {
    put({color, material, true});
}

void Palette::put(Key key) {
    const auto [index, isNew] = indices_.emplace(packRgb(key.color), keys_.size());
    if (isNew) keys_.emplace_back();
    keys_[index->second] = key;
}

const Palette::Key* Palette::find(Color color) const {
    const auto found = indices_.find(packRgb(color));
    return found != indices_.end() ? &keys_[found->second] : nullptr;
}

const Palette::Key& Palette::nearest(Color color) const {
    SCREE_ASSERT(!keys_.empty());
    const Key* best = &keys_.front();
    int least = squaredDistance(color, best->color);
    for (const Key& key : keys_) {
        const int distance = squaredDistance(color, key.color);
        if (distance < least) best = &key;
        least = std::min(least, distance);
    }
    return *best;
}

bool Palette::skips(Color pixel) const {
    return isTransparent(pixel) && !clearColors_.contains(std::bit_cast<std::uint32_t>(pixel));
}

}  // namespace scree
