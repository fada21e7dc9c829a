#include "render/looks.hpp"

#include <algorithm>
#include <cmath>

#include "base/assert.hpp"
#include "base/mix.hpp"

namespace scree {
namespace {

std::uint8_t toByte(double value) {
    return static_cast<std::uint8_t>(std::clamp(std::lround(value), 0L, 255L));
}

int noise(int x, int y) {
    return static_cast<int>(mix64(packPoint({x, y})) & 0xff);
}

/// Speckles over short horizontal patches, which read as strata in rock and as grain in wood.
int solidShade(int x, int y) {
    const int band = y >> 1;
    const int patch = noise((x + noise(0, band)) % kGrainSide >> 3, band);
    return (noise(x, y) + patch) * kShadeCount / 512;
}

Color lit(Color color, Cell cell, int depth) {
    const ByteTable& loose = cell.kind() == kLiquid ? kLiquidLight : kPowderLight;
    const int amount = (cell.solid() ? kSolidLight : loose)[depth];
    const auto channel = [&](int value) {
        const int sum = value + scaled(value, amount) + scaled(kSheen, amount);
        return static_cast<std::uint8_t>(std::min(sum, 255));
    };
    return {channel(color.r), channel(color.g), channel(color.b), color.a};
}

/// A cell's colour before art and incandescence.
Color coldColor(const Look& look, Cell cell, int entry, int depth) {
    Color color = look.color(entry);
    // Falling liquid foams.
    if (cell.kind() == kLiquid && look.glow == 0)
        color = blend(color, {255, 255, 255, 255}, cell.speed());
    return depth < kLitDepth ? lit(color, cell, depth) : color;
}

}  // namespace

std::vector<Look> makeLooks(const MaterialTable& materials) {
    std::vector<Look> looks(materials.size());
    // Frozen cells are drawn with this one, and must not glow.
    looks[kEmpty].rest = INT16_MIN;
    for (MaterialId id = 1; id < materials.size(); ++id) {
        const MaterialDef& def = materials.def(id);
        Look& look = looks[id];
        look.alpha = def.color.a;
        look.glow = toByte(def.glow * 255);
        look.rest = materials[id].rest;
        look.opacity = def.opacity ? toByte(*def.opacity * 255) : def.color.a;
        for (int entry = 0; entry < 2 * kShadeCount; ++entry) {
            // A crumb has only the upper half of the shades.
            const bool crumb = entry < kShadeCount && materials[id].cell.solid();
            const int step = entry * (crumb ? 2 : 1) % kShadeCount;
            const double gain = 1 + def.grain * (2.0 * step / (kShadeCount - 1) - 1);
            look.red[entry] = toByte(def.color.r * gain);
            look.green[entry] = toByte(def.color.g * gain);
            look.blue[entry] = toByte(def.color.b * gain);
        }
        for (int entry = 0; entry < kShadeCount; ++entry) {
            Cell drop = materials.looseCell(id, entry);
            drop.motion = kDropFoam;
            look.flying[drop.shade()] = coldColor(look, drop, drop.shade(), 0);
        }
    }
    return looks;
}

const Grain& grain() {
    static const Grain kTexture = [] {
        Grain made;
        for (int y = 0; y < kGrainSide; ++y) {
            for (int x = 0; x < kGrainSide; ++x)
                made[y][x] = static_cast<std::uint8_t>(kShadeCount + solidShade(x, y));
        }
        return made;
    }();
    return kTexture;
}

Pixel shade(const Look& look, Cell cell, Heat heat, int depth, BodyTexel texel) {
    SCREE_ASSERT(depth >= 0 && depth <= kLitDepth);
    const int entry = cell.solid() ? texel.grain : cell.shade();
    const Color color = texel.art != kNoArt ? texel.art : coldColor(look, cell, entry, depth);
    return heated(color, look, cell, heat);
}

}  // namespace scree
