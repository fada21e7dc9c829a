// The slab method: a path meets a cell while its intervals of time over both axes overlap.
#include "casts/contact.hpp"

#include "base/vec2.hpp"

namespace scree {
namespace {

/// A box that overlaps a cell by less than this only touches it.
constexpr double kCastSkin = 1e-6;

/// Half a box's side less the skin. It decides whether the box overlaps a cell, but not when.
double core(const Track& track) {
    return std::max(track.half - kCastSkin, 0.0);
}

/// The side that is reached last is the one that is met. At a corner it is one that lies open.
Point faceMet(const Path& path, Point cell, Interval across, Interval down,
              CastObstacles& obstacles) {
    const Point side{-path.x.heading(), 0};
    const Point end{0, -path.y.heading()};
    if (across.from != down.from) return across.from > down.from ? side : end;
    return obstacles.stops(cell + end) ? side : end;
}

std::optional<Contact> meetWithRay(const Path& path, Point cell, CastObstacles& obstacles) {
    const Interval across = path.x.over(cell.x, cell.x + 1, 0);
    const Interval down = path.y.over(cell.y, cell.y + 1, 0);
    const Interval both = across & down;
    if (both.from > both.to || both.from > 1) return {};
    if (both.from == both.to) {
        // It grazes a corner, which stops it only if another cell touches that from the far side.
        const int turn = across.from == both.from ? 1 : -1;
        const Point opposite = cell + Point{-turn * path.x.heading(), turn * path.y.heading()};
        if (both.from < 0 || !obstacles.stops(opposite)) return {};
    } else if (both.from < 0) {
        return both.to > 0 ? std::optional(Contact{0, -1, cell, {}}) : std::nullopt;
    }
    // The two cells at such a corner hide the one behind them, which the ray leaves later.
    return Contact{std::abs(both.from), both.to, cell,
                   faceMet(path, cell, across, down, obstacles)};
}

std::optional<Contact> meetWithBox(const Path& path, Point cell, CastObstacles& obstacles) {
    const Interval overlap = path.x.over(cell.x, cell.x + 1, core(path.x)) &
                             path.y.over(cell.y, cell.y + 1, core(path.y));
    if (overlap.from >= overlap.to || overlap.from >= 1 || overlap.to <= 0) return {};
    if (overlap.from < 0) return Contact{0, -1, cell, {}};
    const Interval across = path.x.over(cell.x, cell.x + 1, path.x.half);
    const Interval down = path.y.over(cell.y, cell.y + 1, path.y.half);
    const double share = std::max({0.0, across.from, down.from});
    // Among the cells of a floor that are met together, prefer the one under the box's middle.
    const Vec2 offset = centreOf(cell) - path.at(share);
    return Contact{share, dot(offset, offset), cell, faceMet(path, cell, across, down, obstacles)};
}

/// When the front of a track passes the edge that it heads for, or kNever.
double edgeTime(const Track& track, int first, int end) {
    if (track.travel == 0) return kNever;
    const bool passes = track.over(first, end, -core(track)).to <= 1;
    return passes ? track.over(first, end, -track.half).to : kNever;
}

int nearestCell(double position, int first, int end) {
    return static_cast<int>(std::floor(std::clamp<double>(position, first, end - 1)));
}

}  // namespace

std::optional<Contact> meetCell(const Path& path, Point cell, CastObstacles& obstacles) {
    return path.ray() ? meetWithRay(path, cell, obstacles) : meetWithBox(path, cell, obstacles);
}

std::optional<Contact> meetRect(const Path& path, Rect cells) {
    const Point end{cells.x + cells.width, cells.y + cells.height};
    const Interval overlap =
        path.x.over(cells.x, end.x, core(path.x)) & path.y.over(cells.y, end.y, core(path.y));
    if (overlap.from >= overlap.to || overlap.from > 1 || overlap.to <= 0) return {};
    const double across = path.x.over(cells.x, end.x, path.x.half).from;
    const double down = path.y.over(cells.y, end.y, path.y.half).from;
    const double share = std::max({0.0, across, down});
    const Vec2 middle = path.at(share);
    const Point face = across > down ? Point{-path.x.heading(), 0} : Point{0, -path.y.heading()};
    return Contact{share,
                   0,
                   {nearestCell(middle.x, cells.x, end.x), nearestCell(middle.y, cells.y, end.y)},
                   overlap.from < 0 ? Point{} : face};
}

std::optional<Contact> meetEdge(const Path& path, Rect world) {
    const Point end{world.x + world.width, world.y + world.height};
    const double across = edgeTime(path.x, world.x, end.x);
    const double down = edgeTime(path.y, world.y, end.y);
    if (across == kNever && down == kNever) return {};
    const Interval within = Interval{0, 1} & path.x.over(world.x, end.x, core(path.x)) &
                            path.y.over(world.y, end.y, core(path.y));
    if (within.from > within.to) return {};

    const double share = std::max(within.from, std::min(across, down));
    const Vec2 middle = path.at(share);
    Point cell{nearestCell(middle.x, world.x, end.x), nearestCell(middle.y, world.y, end.y)};
    if (across < down) {
        cell.x = path.x.travel > 0 ? end.x : world.x - 1;
        return Contact{share, kNever, cell, {-path.x.heading(), 0}};
    }
    cell.y = path.y.travel > 0 ? end.y : world.y - 1;
    return Contact{share, kNever, cell, {0, -path.y.heading()}};
}

Vec2 touchPoint(const Path& path, const Contact& contact) {
    const auto along = [](double middle, int first, int face) {
        if (face != 0) return face < 0 ? first : first + 1.0;
        return std::clamp<double>(middle, first, first + 1);
    };
    const Vec2 middle = path.at(contact.share);
    return {along(middle.x, contact.cell.x, contact.face.x),
            along(middle.y, contact.cell.y, contact.face.y)};
}

}  // namespace scree
