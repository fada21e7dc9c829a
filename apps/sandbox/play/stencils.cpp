#include "sandbox/play/stencils.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "imaging/image.hpp"
#include "sandbox/play/rects.hpp"

namespace scree::sandbox {
namespace {

using Cells = imaging::Plane<MaterialId>;

/// The widest gap that closes a loop, as a share of the path's length.
constexpr double kLoopGap = 0.4;

void stampDisc(Cells& cells, Point middle, int radius, MaterialId material) {
    for (int y = -radius; y <= radius; ++y) {
        const auto half = static_cast<int>(std::sqrt(radius * radius - y * y));
        std::fill_n(&cells.at(middle.x - half, middle.y + y), 2 * half + 1, material);
    }
}

/// Goes along one axis at a time, so that even a thin line holds together side to side.
void stampLine(Cells& cells, Point from, Point to, int radius, MaterialId material) {
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    stampDisc(cells, from, radius, material);
    for (int x = 0, y = 0; x < across || y < down;) {
        ++((2 * x + 1) * down < (2 * y + 1) * across ? x : y);
        const Point at{from.x + (to.x < from.x ? -x : x), from.y + (to.y < from.y ? -y : y)};
        stampDisc(cells, at, radius, material);
    }
}

/// By the winding rule, so a loop that overshoots its start has no hole.
void fillLoop(Cells& cells, std::span<const Point> loop, MaterialId material) {
    imaging::Plane<int> turns(cells.width, cells.height);
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const Point a = loop[i];
        const Point b = loop[(i + 1) % loop.size()];
        for (int y = std::min(a.y, b.y); y < std::max(a.y, b.y); ++y) {
            turns.at(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), y) += a.y < b.y ? 1 : -1;
        }
    }
    for (int y = 0; y < cells.height; ++y) {
        int winding = 0;
        for (int x = 0; x < cells.width; ++x) {
            winding += turns.at(x, y);
            if (winding != 0) cells.at(x, y) = material;
        }
    }
}

}  // namespace

Result<Stencil> floodFrom(const World& world, Point start, Rect limit, MaterialId material) {
    if (!holds(limit, start)) return Error{"That is outside the world."};
    Cells cells(limit.width, limit.height);
    if (const Status read = world.readMaterials(limit, cells.pixels); !read) return read.error();

    std::vector<Point> seeds{{start.x - limit.x, start.y - limit.y}};
    const MaterialId old = cells.at(seeds[0].x, seeds[0].y);
    Cells filled(limit.width, limit.height, Stencil::kKeep);
    const auto open = [&](int x, int y) {
        return holds({0, 0, limit.width, limit.height}, {x, y}) && cells.at(x, y) == old &&
               filled.at(x, y) == Stencil::kKeep;
    };
    while (!seeds.empty()) {
        auto [left, y] = seeds.back();
        seeds.pop_back();
        if (!open(left, y)) continue;
        while (open(left - 1, y)) --left;
        for (int x = left; open(x, y); ++x) {
            filled.at(x, y) = material;
            for (const int row : {y - 1, y + 1}) {
                if (open(x, row) && (x == left || !open(x - 1, row))) seeds.push_back({x, row});
            }
        }
    }
    return Stencil{limit, std::move(filled.pixels)};
}

Stencil sprinkle(Disc disc, MaterialId material, std::uint64_t seed) {
    const Rect box = grow({disc.x, disc.y, 1, 1}, disc.radius);
    Cells cells(box.width, box.height, Stencil::kKeep);
    stampDisc(cells, {disc.radius, disc.radius}, disc.radius, material);
    // About two cells a tick for every three columns, whatever the size.
    const unsigned oneIn = 2 + 5 * disc.radius / 4;
    std::mt19937 random(static_cast<std::uint32_t>(seed));
    for (MaterialId& cell : cells.pixels) {
        if (random() % oneIn != 0) cell = Stencil::kKeep;
    }
    return {box, std::move(cells.pixels)};
}

bool isLoop(std::span<const Point> path) {
    if (path.size() < 3) return false;
    double length = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        length += distance(middleOf(path[i - 1]), middleOf(path[i]));
    }
    return distance(middleOf(path.front()), middleOf(path.back())) <= kLoopGap * length;
}

Stencil drawnShape(std::span<const Point> path, int radius, MaterialId material) {
    Rect box = spanning(path.front(), path.front());
    for (const Point cell : path) box = unite(box, spanning(cell, cell));
    box = grow(box, radius);

    std::vector<Point> local;
    for (const Point cell : path) local.push_back({cell.x - box.x, cell.y - box.y});
    Cells cells(box.width, box.height, Stencil::kKeep);
    if (isLoop(path)) {
        fillLoop(cells, local, material);
        stampLine(cells, local.back(), local.front(), radius, material);
    }
    Point last = local.front();
    for (const Point cell : local) {
        stampLine(cells, last, cell, radius, material);
        last = cell;
    }
    return {box, std::move(cells.pixels)};
}

}  // namespace scree::sandbox
