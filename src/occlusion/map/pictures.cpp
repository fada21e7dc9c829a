#include "occlusion/map/pictures.hpp"

#include <algorithm>
#include <bit>

#include "base/rect.hpp"
#include "occlusion/map/cast.hpp"
#include "occlusion/tuning.hpp"

namespace scree::occlusion {
namespace {

/// In texels, with y up the picture. Infinite where there is nothing, or no such texel.
double depthAt(const DepthBuffer& buffer, int x, int y) {
    const int side = buffer.resolution;
    if (x < 0 || y < 0 || x >= side || y >= side) return kInfinity;
    double depth = buffer.depths[(buffer.topRowFirst ? side - 1 - y : y) * side + x];
    if (buffer.range) {
        const auto [atZero, atOne] = *buffer.range;
        if (atOne > atZero ? depth >= 1 : depth <= 0) return kInfinity;
        depth = atZero + (atOne - atZero) * depth;
    }
    return std::abs(depth) <= kMaxMagnitude ? depth * side / buffer.size : kInfinity;
}

/// The gentler of the two sides, so that an outline tilts neither the roof nor the ground.
double slopeThrough(double before, double here, double after) {
    const double slope =
        std::abs(here - before) < std::abs(after - here) ? here - before : after - here;
    return std::abs(slope) <= kSteepestDepthStep ? slope : 0;
}

std::optional<Patch> patchAt(const DepthBuffer& buffer, int x, int y) {
    const double depth = depthAt(buffer, x, y);
    if (depth == kInfinity) return std::nullopt;
    const Vec3 normal{slopeThrough(depthAt(buffer, x - 1, y), depth, depthAt(buffer, x + 1, y)),
                      slopeThrough(depthAt(buffer, x, y - 1), depth, depthAt(buffer, x, y + 1)),
                      -1};
    return Slope(unit(normal)).at(depth, MeshId{});
}

class TextureWriter {
public:
    explicit TextureWriter(std::size_t pixels) {
        // Near a square, since GPUs limit each side.
        const std::size_t width = std::size_t{1} << (std::bit_width(pixels) + 1) / 2;
        texture_.width = static_cast<int>(width);
        texture_.height = static_cast<int>((pixels + width - 1) / width);
        texture_.rgba.resize(4 * width * texture_.height);
    }

    void put(std::size_t pixel, std::array<double, 4> values) {
        std::ranges::transform(values, &texture_.rgba[4 * pixel],
                               [](double value) { return static_cast<float>(value); });
    }

    MapTexture finish() && { return std::move(texture_); }

private:
    MapTexture texture_;
};

}  // namespace

void readDepthBuffer(const DepthBuffer& buffer, DepthMap& map, Workers& workers) {
    SCREE_ASSERT(std::ssize(buffer.depths) == buffer.resolution * buffer.resolution);
    const Axes axes = Axes::facing(buffer.view.direction, buffer.view.across);
    const double half = buffer.size / 2;
    map.frame = {buffer.view.position - axes.toWorld({half, half, 0}), axes,
                 buffer.size / buffer.resolution};
    map.mode = Mode::Occlude;
    map.resolution = buffer.resolution;
    map.corner = {};
    map.tilesPerSide = (buffer.resolution + kTileSide - 1) / kTileSide;
    map.tiles.resize(static_cast<std::size_t>(map.tilesPerSide) * map.tilesPerSide);
    workers.run(map.tiles.size(), true, [&](std::size_t index) {
        const int left = static_cast<int>(index) % map.tilesPerSide * kTileSide;
        const int bottom = static_cast<int>(index) / map.tilesPerSide * kTileSide;
        std::array<Patch, kTileTexels> patches;
        std::array<std::uint8_t, kTileTexels> counts{};
        std::size_t total = 0;
        for (int texel = 0; texel < kTileTexels; ++texel) {
            const std::optional<Patch> patch =
                patchAt(buffer, left + texel % kTileSide, bottom + texel / kTileSide);
            if (!patch) continue;
            patches[total++] = *patch;
            counts[texel] = 1;
        }
        map.tiles[index].set(std::span(patches).first(total), counts, 0);
    });
    // A camera with a near plane behind it sees depths below zero.
    map.start = 0;
    for (const Tile& tile : map.tiles) map.start = std::min(map.start, tile.firstAhead);
    summarise(map, {0, 0, map.tilesPerSide, map.tilesPerSide});
}

DepthBuffer writeDepthBuffer(const DepthMap& map) {
    const MapFrame& frame = map.frame;
    const int side = map.resolution;
    const Vec2 corner{std::round(map.corner.x), std::round(map.corner.y)};
    const Vec3 centre{corner.x + side / 2.0, corner.y + side / 2.0, map.start};
    DepthBuffer buffer{.view = {frame.toWorld(centre), frame.axes.ahead, frame.axes.right},
                       .size = side * frame.texel,
                       .resolution = side,
                       .topRowFirst = true};
    buffer.depths.resize(static_cast<std::size_t>(side) * side);
    const Rect square{static_cast<int>(corner.x), static_cast<int>(corner.y), side, side};
    // A tile at a time, which is the order that its patches lie in memory.
    for (int tile = 0; tile < std::ssize(map.tiles); ++tile) {
        const Rect part =
            intersect(square, {tile % map.tilesPerSide * kTileSide,
                               tile / map.tilesPerSide * kTileSide, kTileSide, kTileSide});
        for (int y = part.y; y < part.y + part.height; ++y) {
            float* row = &buffer.depths[static_cast<std::size_t>(square.y + side - 1 - y) * side];
            for (int x = part.x; x < part.x + part.width; ++x) {
                const double depth =
                    firstSurfaceIn(map.tiles[tile].at(DepthMap::inTile(x, y)), map.start, 0, 0);
                row[x - square.x] = static_cast<float>((depth - map.start) * frame.texel);
            }
        }
    }
    return buffer;
}

MapTexture writeTexture(const DepthMap& map, Vec3 origin) {
    constexpr std::size_t kHeaderPixels = 5;
    constexpr std::size_t kPatchPixels = 3;
    // A float holds whole numbers only up to 2²⁴, so a pixel's number is kept in two parts.
    constexpr std::size_t kSplit = 4096;
    const auto side = static_cast<std::size_t>(map.side());
    std::size_t next = kHeaderPixels + side * side;
    std::size_t pixels = next;
    for (const Tile& tile : map.tiles) pixels += kPatchPixels * tile.patches().size();

    TextureWriter out(pixels);
    const Transform toMap = map.frame.toMap(Transform{.origin = origin});
    out.put(0, {toMap.x.x, toMap.y.x, toMap.z.x, toMap.origin.x});
    out.put(1, {toMap.x.y, toMap.y.y, toMap.z.y, toMap.origin.y});
    out.put(2, {toMap.x.z, toMap.y.z, toMap.z.z, toMap.origin.z});
    out.put(3, {map.corner.x, map.corner.y, static_cast<double>(map.resolution), map.start});
    out.put(4, {static_cast<double>(side), map.mode == Mode::Collide ? 1.0 : 0.0, map.frame.texel});

    for (std::size_t number = 0; number < map.tiles.size(); ++number) {
        const Tile& tile = map.tiles[number];
        const std::size_t corner =
            (number / map.tilesPerSide * side + number % map.tilesPerSide) * kTileSide;
        for (int texel = 0; texel < kTileTexels; ++texel) {
            const std::span<const Patch> patches = tile.at(texel);
            const std::size_t first =
                next + kPatchPixels * (patches.data() - tile.patches().data());
            const std::size_t high = first / kSplit;
            out.put(
                kHeaderPixels + corner + texel / kTileSide * side + texel % kTileSide,
                {static_cast<double>(high), static_cast<double>(first % kSplit),
                 static_cast<double>(patches.size()), patches.empty() ? 0 : tile.nearest[texel]});
        }
        for (const Patch& patch : tile.patches()) {
            out.put(next++, {patch.normalX, patch.normalY, patch.normalZ});
            out.put(next++, {patch.top, patch.back, patch.front, patch.rear});
            out.put(next++, {patch.edgeX, patch.edgeY, patch.edgeLow, patch.edgeHigh});
        }
    }
    return std::move(out).finish();
}

}  // namespace scree::occlusion
