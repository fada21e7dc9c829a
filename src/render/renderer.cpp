#include "render/renderer.hpp"

#include <algorithm>
#include <cmath>

namespace scree {
namespace {

constexpr Color kTransparent{0, 0, 0, 0};
constexpr Color kWhite{255, 255, 255, 255};

/// Incandescence, at every kGlowStep °C from kGlowFrom up.
constexpr int kGlowFrom = 350;
constexpr int kGlowStep = 200;
constexpr std::array<Color, 8> kGlowColors = {{{90, 14, 6},
                                               {190, 40, 10},
                                               {245, 96, 16},
                                               {255, 160, 36},
                                               {255, 196, 70},
                                               {255, 224, 130},
                                               {255, 244, 200},
                                               {255, 255, 245}}};

std::uint8_t toByte(double value) {
    return static_cast<std::uint8_t>(std::clamp(std::lround(value), 0L, 255L));
}

/// `amount` is in 1/256.
Color blend(Color from, Color to, int amount) {
    const auto channel = [&](int a, int b) {
        return static_cast<std::uint8_t>(a + (b - a) * amount / 256);
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b),
            channel(from.a, to.a)};
}

int noise(int x, int y) {
    return static_cast<int>(mix64(packPoint({x, y})) & 0xff);
}

/// Speckles over short horizontal patches, which read as strata in rock and as grain in wood.
int solidShade(Point position) {
    const int band = position.y >> 1;
    const int patch = noise((position.x + noise(0, band)) >> 3, band);
    return (noise(position.x, position.y) + patch) * kShadeCount / 512;
}

}  // namespace

Renderer::Renderer(const MaterialTable& materials) : materials_(materials), looks_(1) {
    for (const MaterialDef& def : materials.set().materials) {
        Look& look = looks_.emplace_back();
        look.glow = toByte(def.glow * 255);
        for (int shade = 0; shade < kShadeCount; ++shade) {
            const double gain = 1 + def.grain * (2.0 * shade / (kShadeCount - 1) - 1);
            look.shades[shade] = {toByte(def.color.r * gain), toByte(def.color.g * gain),
                                  toByte(def.color.b * gain), def.color.a};
        }
    }
}

void Renderer::render(const Grid& grid, Rect rect, std::span<Color> out,
                      std::span<std::uint8_t> glow) const {
    std::fill_n(out.begin(), area(rect), kTransparent);
    if (!glow.empty()) std::fill_n(glow.begin(), area(rect), 0);
    forEachChunkIn(intersect(rect, grid.limits()), [&](Point position, Rect part) {
        const ChunkView chunk = grid.view(position);
        const ChunkView over = grid.view({position.x, position.y - 1});
        const Rect origin = cellsOf(position);
        for (int y = part.y; y < part.y + part.height; ++y) {
            const CellRow& above = y > 0 ? chunk.cells->rows[y - 1] : over.cells->rows[kChunkLast];
            const bool topmost = origin.y + y == grid.limits().y;
            for (int x = part.x; x < part.x + part.width; ++x) {
                const Cell cell = chunk.cells->rows[y].get(x);
                if (cell.empty()) continue;
                const Point at{origin.x + x, origin.y + y};
                Pixel pixel = shade(cell, topmost ? kBarrier : above.get(x), at);
                if (chunk.art != nullptr && (*chunk.art)[y][x] != kNoArt) {
                    pixel.color = (*chunk.art)[y][x];
                }
                pixel =
                    heated(pixel, cell, chunk.heat != nullptr ? chunk.heat->rows[y][x] : Heat{0});
                const std::size_t index = indexIn(rect, at);
                out[index] = pixel.color;
                if (!glow.empty()) glow[index] = pixel.glow;
            }
        }
    });
}

Renderer::Pixel Renderer::shade(Cell cell, Cell above, Point position) const {
    const Look& look = looks_[cell.id()];
    Color color = look.shades[cell.solid() ? solidShade(position) : cell.shade()];
    // A lit upper edge shows where a surface is, and falling liquid foams.
    if (above.airy() && !cell.airy())
        color = blend(color, kWhite, cell.kind() == kLiquid ? 48 : 20);
    if (cell.kind() == kLiquid && look.glow == 0) color = blend(color, kWhite, cell.speed() / 2);
    return {color, look.glow};
}

Renderer::Pixel Renderer::heated(Pixel pixel, Cell cell, Heat heat) const {
    const auto degrees = static_cast<int>(toCelsius(materials_.temperature(cell.id(), heat)));
    if (degrees <= kGlowFrom) return pixel;
    constexpr int kSpan = static_cast<int>(kGlowColors.size() - 1) * kGlowStep;
    const int over = std::min(degrees - kGlowFrom, kSpan - 1);
    const Color light = blend(kGlowColors[over / kGlowStep], kGlowColors[over / kGlowStep + 1],
                              over % kGlowStep * 256 / kGlowStep);
    // What shines by itself already has the colour of its light, and is only tinted.
    const int most = pixel.glow > 0 && !cell.airy() ? 70 : 215;
    return {blend(pixel.color, light, std::min(over * 2 / 3, most)),
            std::max(pixel.glow, static_cast<std::uint8_t>(std::min(over / 4, 200)))};
}

}  // namespace scree
