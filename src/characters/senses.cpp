#include "characters/senses.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "characters/tuning.hpp"

namespace scree {
namespace {

Immersion immersionAt(const Figure& figure, Point corner, Obstacles& obstacles) {
    Immersion found;
    MaterialId layer = kEmpty;
    int inLayer = 0;
    int most = 0;
    int wetCells = 0;
    for (int y = 0; y < figure.height(); ++y) {
        const Bits wet = obstacles.liquid({corner.x, corner.y + y}, figure.width) & figure.rows[y];
        if (wet == 0) continue;
        // Liquids lie in layers, so one cell speaks for its row.
        const MaterialId id = obstacles.cells.get(corner + Point{std::countr_zero(wet), y}).id();
        const int count = std::popcount(wet);
        inLayer = count + (id == layer ? inLayer : 0);
        layer = id;
        if (inLayer > most) found.liquid = id;
        most = std::max(most, inLayer);
        wetCells += count;
        found.displaced += count * obstacles.cells.materials()[id].mechanics.mass;
        ++found.depth;
    }
    if (wetCells > 0) found.share = 1.0 * wetCells / figure.cells();
    return found;
}

}  // namespace

Immersion findImmersion(const Character& character, Obstacles& obstacles) {
    Immersion found = immersionAt(character.figure, character.corner, obstacles);
    const double past = character.fraction.y;
    if (past == 0) return found;
    const Immersion next =
        immersionAt(character.figure, character.corner + Point{0, past > 0 ? 1 : -1}, obstacles);
    found.share += (next.share - found.share) * std::abs(past);
    found.displaced += (next.displaced - found.displaced) * std::abs(past);
    return found;
}

Vec2 findCurrent(const Character& character, CellReader& cells, const Currents& currents) {
    const Rect box = character.box();
    const Point middle{box.x + box.width / 2, box.y + box.height - 1 - character.depth / 2};
    // A current shows on every side, and its own wake on only one.
    const auto agreed = [](double first, double second) {
        return std::clamp(second, std::min(first, 0.0), std::max(first, 0.0));
    };
    std::optional<Vec2> least;
    const auto sample = [&](Point side) -> std::optional<Vec2> {
        Point cell = middle;
        for (int left = kCurrentGap + (side.y == 0 ? box.width : character.depth) / 2; left > 0;
             --left) {
            cell = cell + side;
            if (cells.get(cell).kind() != kLiquid) return std::nullopt;
        }
        return currents(cell).value_or(Vec2{});
    };
    for (const Point side : {Point{1, 0}, Point{0, 1}}) {
        const std::optional<Vec2> one = sample(side);
        const std::optional<Vec2> other = one ? sample(Point{} - side) : std::nullopt;
        if (!one || !other) continue;
        for (const Vec2 found : {*one, *other})
            least = least ? Vec2{agreed(least->x, found.x), agreed(least->y, found.y)} : found;
    }
    return least && length(*least) > kSlowestCurrent ? *least : Vec2{};
}

std::optional<Point> findContact(const Character& character, Obstacles& obstacles, Point step) {
    const Figure& figure = character.figure;
    const Point to = character.corner + step;
    std::optional<Point> nearest;
    int least = INT_MAX;
    for (int y = 0; y < figure.height(); ++y) {
        Bits hits = obstacles.blocked({to.x, to.y + y}, figure.width) & figure.rows[y];
        while (hits != 0) {
            const int x = popLowest(hits);
            const int off =
                std::abs(step.x == 0 ? 2 * x + 1 - figure.width : 2 * y + 1 - figure.height());
            if (off < least) nearest = to + Point{x, y};
            least = std::min(least, off);
        }
    }
    return nearest;
}

std::optional<Point> findBearer(Point cell, CellReader& cells) {
    for (int depth = 0; depth <= kDeepestBearer; ++depth, ++cell.y) {
        const Cell found = cells.get(cell);
        if (found.solid()) return cell;
        if (found.kind() != kPowder) break;
    }
    return std::nullopt;
}

std::vector<Touching> findTouching(const Character& character, CellReader& cells) {
    const Figure& figure = character.figure;
    std::map<MaterialId, Touching> found;
    for (int y = -1; y <= figure.height(); ++y) {
        for (int x = -1; x <= figure.width; ++x) {
            const Point own{x, y};
            const auto holds = [&](Point side) { return figure.holds(own + side); };
            if (!holds({}) && std::ranges::none_of(kSidesUpFirst, holds)) continue;
            const Point cell = character.corner + own;
            const MaterialId id = cells.get(cell).id();
            if (id == kEmpty) continue;
            const HeatRow* heat = cells.heatRow(cell);
            const double degrees = toCelsius(cells.materials().temperature(
                id, heat != nullptr ? (*heat)[cell.x & kChunkLast] : Heat{0}));
            Touching& touching = found.try_emplace(id, Touching{id, 0, 0, degrees}).first->second;
            ++touching.cells;
            touching.temperature = std::max(touching.temperature, degrees);
            if (holds({})) touching.depth = std::max(touching.depth, figure.height() - y);
        }
    }
    std::vector<Touching> list;
    list.reserve(found.size());
    for (const auto& [id, touching] : found) list.push_back(touching);
    return list;
}

}  // namespace scree
