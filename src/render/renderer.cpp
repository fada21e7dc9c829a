#include "render/renderer.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

namespace scree {
namespace {

constexpr Color kTransparent{0, 0, 0, 0};
constexpr Color kWhite{255, 255, 255, 255};

/// Light from above shows where a surface is. In 1/256, by cells below the air.
constexpr int kLitDepth = 8;
constexpr std::array<int, kLitDepth> kSolidLight = {44, 24, 12, 6, 3};
constexpr std::array<int, kLitDepth> kPowderLight = {32};
constexpr std::array<int, kLitDepth> kLiquidLight = {100, 36, 26, 20, 15, 10, 6, 3};

/// In 1/16 cell a tick. Ripples on a pool stay below it.
constexpr int kSpraySpeed = 16;

/// A drop in flight looks like liquid that falls at this speed.
constexpr std::uint8_t kDropFoam = 40;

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

/// `amount` is in 1/256. It scales the colour, so that a dark one does not turn grey.
Color lit(Color color, int amount) {
    const auto channel = [&](int value) {
        return static_cast<std::uint8_t>(std::min(value + (value + 48) * amount / 256, 255));
    };
    return {channel(color.r), channel(color.g), channel(color.b), color.a};
}

int surfaceLight(Cell cell, int depth) {
    if (cell.solid()) return kSolidLight[depth];
    return cell.kind() == kLiquid ? kLiquidLight[depth] : kPowderLight[depth];
}

Heat heatAt(const ChunkView& chunk, int x, int y) {
    return chunk.heat != nullptr ? chunk.heat->rows[y][x] : Heat{0};
}

/// Calls `visit(chunk, x, y, position)` for each cell, with x and y in the chunk. Each column is
/// visited from the top down.
template <class Visit>
void forEachCell(const Grid& grid, Rect rect, const Visit& visit) {
    forEachChunkIn(intersect(rect, grid.limits()), [&](Point position, Rect part) {
        const ChunkView chunk = grid.view(position);
        const Rect origin = cellsOf(position);
        for (int y = part.y; y < part.y + part.height; ++y) {
            for (int x = part.x; x < part.x + part.width; ++x) {
                visit(chunk, x, y, Point{origin.x + x, origin.y + y});
            }
        }
    });
}

/// Gas, or liquid that falls fast enough to throw spray.
bool hazy(Cell cell) {
    const bool fast = cell.speed() >= kSpraySpeed;
    return cell.kind() == kGas || (fast && cell.kind() == kLiquid);
}

bool holdsHaze(const Grid& grid, Rect rect) {
    int found = 0;
    forEachChunkIn(intersect(rect, grid.limits()), [&](Point position, Rect part) {
        const CellBlock& cells = *grid.view(position).cells;
        for (int y = part.y; y < part.y + part.height && found == 0; ++y) {
            const CellRow& row = cells.rows[y];
            for (int x = part.x; x < part.x + part.width; ++x) found += hazy(row.get(x)) ? 1 : 0;
        }
    });
    return found > 0;
}

}  // namespace

struct Renderer::Canvas {
    Rect rect;
    std::span<Color> colors;
    std::span<std::uint8_t> glow;

    void put(Point position, Pixel pixel) const {
        const std::size_t index = indexIn(rect, position);
        colors[index] = pixel.color;
        if (!glow.empty()) glow[index] = pixel.glow;
    }
};

Renderer::Renderer(const MaterialTable& materials, FindVeneers findVeneers)
    : materials_(materials), findVeneers_(std::move(findVeneers)), looks_(1) {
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

void Renderer::render(const Grid& grid, std::span<const Particle> particles, Rect rect,
                      std::span<Color> out, std::span<std::uint8_t> glow) const {
    std::fill_n(out.begin(), area(rect), kTransparent);
    if (!glow.empty()) std::fill_n(glow.begin(), area(rect), 0);
    const Canvas canvas{rect, out, glow};
    const Rect shown = intersect(rect, grid.limits());
    Haze haze;
    forEachChunkIn(shown, [&](Point chunk, Rect /*part*/) {
        const Rect tile = intersect(shown, cellsOf(chunk));
        drawCells(grid, tile, canvas);
        if (holdsHaze(grid, grow(tile, Haze::kReach))) drawHaze(grid, tile, haze, canvas);
    });
    drawParticles(grid, particles, canvas);
}

void Renderer::drawCells(const Grid& grid, Rect tile, const Canvas& canvas) const {
    std::array<int, kChunkSide> depths{};
    depths.fill(kLitDepth);
    const Rect over{tile.x, tile.y - kLitDepth, tile.width, kLitDepth};
    forEachCell(grid, over, [&](const ChunkView& chunk, int x, int y, Point /*position*/) {
        depths[x] = chunk.cells->rows[y].get(x).airy() ? 0 : depths[x] + 1;
    });
    std::unique_ptr<VeneerBlock> veneers;
    forEachCell(grid, tile, [&](const ChunkView& chunk, int x, int y, Point position) {
        const Cell cell = chunk.cells->rows[y].get(x);
        if (cell.airy()) {
            depths[x] = 0;
            return;
        }
        Veneer veneer{position, chunk.art != nullptr ? (*chunk.art)[y][x] : kNoArt};
        if (cell.stamped()) {
            if (!veneers) findVeneers_(tile, *(veneers = std::make_unique<VeneerBlock>()));
            veneer = (*veneers)[y][x];
        }
        Pixel pixel = shade(cell, depths[x]++, veneer.drawnAt);
        if (veneer.art != kNoArt) pixel.color = veneer.art;
        canvas.put(position, heated(pixel, cell, heatAt(chunk, x, y)));
    });
}

void Renderer::drawHaze(const Grid& grid, Rect tile, Haze& haze, const Canvas& canvas) const {
    const Rect around = grow(tile, Haze::kReach);
    haze.reset(around);
    forEachCell(grid, around, [&](const ChunkView& chunk, int x, int y, Point position) {
        const Cell cell = chunk.cells->rows[y].get(x);
        if (cell.empty()) {
            haze.open(position, {});
        } else if (hazy(cell)) {
            const Pixel own = shade(cell, kLitDepth, position);
            haze.open(position, heated(own, cell, heatAt(chunk, x, y)));
        }
    });
    haze.spread();
    forEachCell(grid, tile, [&](const ChunkView& chunk, int x, int y, Point position) {
        if (chunk.cells->rows[y].get(x).airy()) canvas.put(position, haze.at(position));
    });
}

void Renderer::drawParticles(const Grid& grid, std::span<const Particle> particles,
                             const Canvas& canvas) const {
    CellReader cells(grid);
    for (const Particle& particle : particles) {
        if (!contains(canvas.rect, particle.cell) || !cells.get(particle.cell).airy()) continue;
        Cell cell = particle.matter.cell;
        cell.motion = kDropFoam;
        canvas.put(particle.cell,
                   heated(shade(cell, 0, particle.cell), cell, particle.matter.heat));
    }
}

Pixel Renderer::shade(Cell cell, int depth, Point position) const {
    const Look& look = looks_[cell.id()];
    // A crumb has only the upper half of the shades.
    const int own =
        materials_[cell.id()].cell.solid() ? cell.shade() * 2 % kShadeCount : cell.shade();
    Color color = look.shades[cell.solid() ? solidShade(position) : own];
    if (depth < kLitDepth) color = lit(color, surfaceLight(cell, depth));
    // Falling liquid foams.
    if (cell.kind() == kLiquid && look.glow == 0) color = blend(color, kWhite, cell.speed());
    return {color, look.glow};
}

Pixel Renderer::heated(Pixel pixel, Cell cell, Heat heat) const {
    const auto degrees = static_cast<int>(toCelsius(materials_.temperature(cell.id(), heat)));
    if (degrees <= kGlowFrom) return pixel;
    constexpr int kSpan = static_cast<int>(kGlowColors.size() - 1) * kGlowStep;
    const int over = std::min(degrees - kGlowFrom, kSpan - 1);
    const Color light = blend(kGlowColors[over / kGlowStep], kGlowColors[over / kGlowStep + 1],
                              over % kGlowStep * 256 / kGlowStep);
    // What shines by itself already has the colour of its light, and is only tinted.
    const int most = pixel.glow > 0 && !cell.airy() ? 40 : 215;
    return {blend(pixel.color, light, std::min(over * 2 / 3, most)),
            std::max(pixel.glow, static_cast<std::uint8_t>(std::min(over / 4, 200)))};
}

}  // namespace scree
