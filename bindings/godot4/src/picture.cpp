#include "picture.hpp"

#include <cstring>

namespace scree::gd {
namespace {

constexpr int kTileShift = 7;
constexpr int kTileSide = 1 << kTileShift;
constexpr int kBlockShift = 2;
constexpr int kBlockSide = 1 << kBlockShift;
constexpr int kTileBlocks = kTileSide / kBlockSide;
constexpr int kLightReach = 16;  ///< In blocks.

/// Blurs the light by B-splines on three mipmaps, and adds it as apps/imaging/bloom.cpp does.
constexpr const char* kLightShader = R"(shader_type canvas_item;
render_mode blend_premul_alpha, unshaded;
uniform float strength;
uniform sampler2D blocks : filter_linear_mipmap, repeat_disable;

vec3 blurred(vec2 uv, vec2 texel, float level) {
    vec2 cell = texel * exp2(level);
    vec2 at = uv / cell - 0.5;
    vec2 t = fract(at);
    vec2 s = 1.0 - t;
    vec2 second = 2.0 / 3.0 - t * t * (1.0 - 0.5 * t);
    vec2 early = s * s * s / 6.0 + second;
    vec2 a = (at - t - 0.5 + second / early) * cell;
    vec2 b = (at - t + 1.5 + t * t * t / 6.0 / (1.0 - early)) * cell;
    return mix(mix(textureLod(blocks, b, level), textureLod(blocks, vec2(a.x, b.y), level), early.x),
               mix(textureLod(blocks, vec2(b.x, a.y), level), textureLod(blocks, a, level), early.x), early.y).rgb;
}

void fragment() {
    vec3 light = 0.9 * blurred(UV, TEXTURE_PIXEL_SIZE, 0.0);
    light += 0.6 * blurred(UV, TEXTURE_PIXEL_SIZE, 1.0);
    light += blurred(UV, TEXTURE_PIXEL_SIZE, 2.0);
    light *= strength;
    light *= 0.8 / (0.8 + max(light.r, max(light.g, light.b)));
    light *= 1.0 - 0.75 * textureLod(blocks, UV, 0.0).a;
    COLOR = vec4(light, dot(light, vec3(1.0 / 3.0)));
})";

/// Both point to the block's corner in a tile.
scree_color lightOfBlock(const scree_color* pixels, const std::uint8_t* glow) {
    std::array<std::uint32_t, 4> sum{};
    for (int y = 0; y < kBlockSide; ++y) {
        for (int x = y * kTileSide; x < y * kTileSide + kBlockSide; ++x) {
            // Squaring deepens the hue: dimmed as it is, orange would read as brown.
            sum[0] += pixels[x].r * pixels[x].r * glow[x];
            sum[1] += pixels[x].g * pixels[x].g * glow[x];
            sum[2] += pixels[x].b * pixels[x].b * glow[x];
            sum[3] += 255 * 255 * glow[x];
        }
    }
    const auto mean = [&](int channel) {
        return static_cast<std::uint8_t>(sum[channel] / (255 * 255 * kBlockSide * kBlockSide));
    };
    return {mean(0), mean(1), mean(2), mean(3)};
}

bool anyGlow(const std::uint8_t* glow, int width, int height) {
    // The width is in whole blocks, whose rows are one word each.
    std::uint32_t any = 0;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; x += kBlockSide) {
            std::uint32_t row = 0;
            std::memcpy(&row, glow + y * kTileSide + x, sizeof row);
            any |= row;
        }
    }
    return any != 0;
}

godot::Rect2 toRect2(Rect rect) {
    const auto vector = [](int x, int y) {
        return Vector2{static_cast<float>(x), static_cast<float>(y)};
    };
    return {vector(rect.x, rect.y), vector(rect.width, rect.height)};
}

Rect cellsOfTile(Point tile) {
    return cellsOfTiles({tile.x, tile.y, 1, 1}, kTileShift);
}

}  // namespace

Picture::Picture(const Variant& parent)
    : server_(Variant::singleton("RenderingServer")),
      cells_(server_.call("canvas_item_create")),
      light_(server_.call("canvas_item_create")),
      lightMaterial_(Variant::create("ShaderMaterial")),
      lightTexture_(Variant::create("ImageTexture")),
      glow_(std::size_t{kTileSide} * kTileSide) {
    constexpr int kNearest = 1;
    constexpr int kLinearWithMipmaps = 4;
    server_.call("canvas_item_set_parent", cells_, parent);
    server_.call("canvas_item_set_draw_index", cells_, -1);
    server_.call("canvas_item_set_use_parent_material", cells_, true);
    server_.call("canvas_item_set_default_texture_filter", cells_, kNearest);
    Variant shader = Variant::create("Shader");
    shader.set("code", kLightShader);
    lightMaterial_.set("shader", shader);
    server_.call("canvas_item_set_parent", light_, parent);
    server_.call("canvas_item_set_draw_index", light_, INT32_MAX);
    server_.call("canvas_item_set_material", light_, lightMaterial_.call("get_rid"));
    server_.call("canvas_item_set_default_texture_filter", light_, kLinearWithMipmaps);
}

Picture::~Picture() {
    godot::guarded("Scree", [&] {
        server_.call("free_rid", cells_);
        server_.call("free_rid", light_);
    });
}

void Picture::clear() {
    server_.call("canvas_item_clear", cells_);
    server_.call("canvas_item_clear", light_);
    tiles_.clear();
    shown_ = {};
}

int Picture::update(scree_world world, Rect view, Rect bounds, double glow) {
    if (glow != strength_) {
        if ((glow > 0) != (strength_ > 0)) clear();
        lightMaterial_.call("set_shader_parameter", "strength", strength_ = glow);
    }
    const Rect wanted = tilesUnder(intersect(view, bounds), kTileShift);
    const bool moved = std::exchange(shown_, wanted) != wanted;
    if (moved) {
        std::erase_if(tiles_, [&](const auto& each) { return !contains(wanted, each.first); });
        forEachPoint(wanted, [&](Point position) {
            if (!tiles_.contains(position))
                tiles_[position] = {.image = makeImage(kTileSide, kTileSide),
                                    .stale = {cellsOfTile(position)}};
        });
    }
    const scree_rect* dirty = nullptr;
    std::size_t count = 0;
    check(scree_take_dirty_rects(world, toC(cellsOfTiles(wanted, kTileShift)), &dirty, &count));
    for (const scree_rect rect : std::span(dirty, count)) {
        forEachPoint(tilesUnder(fromC(rect), kTileShift), [&](Point position) {
            Tile& tile = tiles_.at(position);
            if (tile.texture.type() != Type::Nil)
                tile.stale.push_back(intersect(fromC(rect), cellsOfTile(position)));
        });
    }
    int uploads = 0;
    bool relit = moved;
    for (auto& [position, tile] : tiles_) {
        if (tile.stale.empty()) continue;
        for (const Rect part : tile.stale) relit |= redraw(world, part, tile, glow > 0);
        tile.stale.clear();
        const bool fresh = tile.texture.type() == Type::Nil;
        if (fresh) tile.texture = Variant::create("ImageTexture");
        tile.texture.call(fresh ? "set_image" : "update", tile.image);
        ++uploads;
    }
    if (moved) layOut();
    if (relit) showLight(bounds);
    return uploads;
}

bool Picture::redraw(scree_world world, Rect part, Tile& tile, bool glows) {
    const Rect blocks = tilesUnder(part, kBlockShift);
    const Rect cells = cellsOfTiles(blocks, kBlockShift);
    const Rect whole = cellsOfTiles(tilesUnder(part, kTileShift), kTileShift);
    const std::size_t first = indexIn(whole, {cells.x, cells.y});
    scree_color* pixels = pixelsOf(tile.image);
    const scree_canvas canvas{sizeof canvas, pixels + first, glows ? &glow_[first] : nullptr,
                              glow_.size() - first, kTileSide};
    check(scree_render(world, toC(cells), &canvas));
    if (!glows || (tile.light.empty() && !anyGlow(&glow_[first], cells.width, cells.height)))
        return false;
    tile.light.resize(std::size_t{kTileBlocks} * kTileBlocks);
    const Rect allBlocks = tilesUnder(whole, kBlockShift);
    forEachPoint(blocks, [&](Point block) {
        const std::size_t corner = indexIn(whole, {block.x * kBlockSide, block.y * kBlockSide});
        tile.light[indexIn(allBlocks, block)] = anyGlow(&glow_[corner], kBlockSide, kBlockSide)
                                                    ? lightOfBlock(pixels + corner, &glow_[corner])
                                                    : scree_color{};
    });
    if (std::ranges::all_of(tile.light, [](scree_color light) { return light.a == 0; }))
        tile.light.clear();
    return true;
}

void Picture::layOut() {
    server_.call("canvas_item_clear", cells_);
    for (const auto& [position, tile] : tiles_)
        server_.call("canvas_item_add_texture_rect", cells_, toRect2(cellsOfTile(position)),
                     tile.texture.call("get_rid"));
}

void Picture::showLight(Rect bounds) {
    server_.call("canvas_item_clear", light_);
    Rect blocks;
    for (const auto& [position, tile] : tiles_) {
        if (!tile.light.empty())
            blocks =
                unite(blocks, grow(tilesUnder(cellsOfTile(position), kBlockShift), kLightReach));
    }
    if (area(blocks) == 0) return;

    const Variant image = makeImage(blocks.width, blocks.height);
    scree_color* pixels = pixelsOf(image);
    for (const auto& [position, tile] : tiles_) {
        for (int y = 0; y < kTileBlocks && !tile.light.empty(); ++y) {
            std::copy_n(
                &tile.light[y * kTileBlocks], kTileBlocks,
                pixels + indexIn(blocks, {position.x * kTileBlocks, position.y * kTileBlocks + y}));
        }
    }
    image.call("generate_mipmaps");
    const bool fits = lightTexture_.call("get_size").as<Vector2>() == toRect2(blocks).size;
    lightTexture_.call(fits ? "update" : "set_image", image);
    if (!fits) lightMaterial_.call("set_shader_parameter", "blocks", lightTexture_);
    const godot::Rect2 whole = toRect2(cellsOfTiles(blocks, kBlockShift));
    const godot::Rect2 part = toRect2(intersect(cellsOfTiles(blocks, kBlockShift), bounds));
    const godot::Rect2 source{(part.position - whole.position) * (1.0F / kBlockSide),
                              part.size * (1.0F / kBlockSide)};
    server_.call("canvas_item_add_texture_rect_region", light_, part, lightTexture_.call("get_rid"),
                 source);
}

}  // namespace scree::gd
