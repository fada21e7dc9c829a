// Powder bears a body where it lies a few cells deep on terrain. On top of a body it is only load,
// and against one side it pushes. It is not meshed, since a mesh would lift the body out of each
// grain that ran under it. Instead the body gets a Bearing where it touches firm powder.
#include <algorithm>
#include <optional>

#include "bodies/forces/surroundings.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

bool restingPowder(Cell cell) {
    return cell.kind() == kPowder && cell.speed() == 0;
}

/// The cell that bears a feeler's powder, if that is firm.
std::optional<Point> findGround(const Feeling& feeling, const Feeler& feeler) {
    CellReader& cells = feeling.cells;
    if (feeler.normal.y < kUpwards || !restingPowder(feeler.found)) return std::nullopt;
    const auto [x, y] = feeler.cell;
    // A body must not stand on its own cargo, nor on that of a vessel which it holds up.
    const auto depthIn = [&](Rect box) { return box.y + box.height - feeler.cell.y + 1; };
    int enough = std::max(kDeepEnough, depthIn(feeling.body.stamp.box()));
    for (const Rect vessel : feeling.vessels) {
        if (contains(vessel, feeler.cell)) enough = std::max(enough, depthIn(vessel));
    }
    int below = 1;
    while (below < enough && restingPowder(cells.get({x, y + below}))) ++below;
    if (below < enough && !cells.get({x, y + below}).terrain()) return std::nullopt;
    int above = 0;
    while (above < kFirmDepth && restingPowder(cells.get({x, y - above - 1}))) ++above;
    // From the side, only grains with some cover hold; the rest are swept along.
    const bool firm =
        feeler.normal.y > -kUpwards ? above + below >= kFirmDepth : above >= kFirmDepth;
    return firm ? std::optional(Point{x, y + below}) : std::nullopt;
}

/// Adds the weight of the column of powder over `top`, and the momentum of what falls on it.
void addColumn(Feeling& feeling, Point top) {
    Body& body = feeling.body;
    const Vec2 arm = centreOf(top) - body.stamp.frame().toWorld(body.massData.centre);
    Point cell{top.x, top.y - 1};
    if (feeling.isCarried(cell)) return;
    // A body that has just dropped is a cell ahead of its load.
    if (feeling.cells.get(cell).airy()) --cell.y;
    const Cell first = feeling.cells.get(cell);
    if (!first.falls()) return;
    const double closing = first.fallSpeed() - body.motion.velocityAt(arm).y;
    if (first.speed() > 0 && closing > 0) {
        // As much as arrives in this tick stops, and no more than would match their speeds.
        const double arriving = feeling.massOf(first) * std::min(closing * kTickSeconds, 1.0);
        feeling.addForce(arm, {0, arriving * closing / kTickSeconds});
        body.external.carriedMass += arriving;
        body.external.carriedInertia += arriving * arm.x * arm.x;
    }
    double mass = 0;
    for (; cell.y > top.y - kTallestBurden && feeling.cells.get(cell).kind() == kPowder; --cell.y)
        mass += feeling.massOf(feeling.cells.get(cell));
    feeling.watch(cell);
    feeling.addForce(arm, {0, mass * feeling.gravity});
    body.external.carriedMass += mass;
    body.external.carriedInertia += mass * arm.x * arm.x;
}

/// The powder that stands on the ground against a body's left side, and its right.
class Banks {
public:
    explicit Banks(Feeling& feeling) : feeling_(feeling) {}

    void add(const Feeler& feeler) {
        if (std::abs(feeler.normal.x) < std::abs(feeler.normal.y)) return;
        const double load =
            depthAt(feeler.cell) * feeling_.massOf(feeler.found) * std::abs(feeler.normal.x);
        Side& side = sides_[feeler.normal.x > 0 ? 1 : 0];
        side.load += load;
        side.moment += load * feeler.arm.y;
    }

    /// Pushes with whatever the other side cannot resist, so that a buried body stays put.
    void shove() {
        const std::size_t deeper = sides_[1].load > sides_[0].load ? 1 : 0;
        const Side& side = sides_[deeper];
        const double excess =
            (kPowderPush * side.load - kPowderResistance * sides_[1 - deeper].load) / 10;
        if (excess <= 0) return;
        const double force =
            std::min(excess, kHardestShove * feeling_.body.massData.mass) * feeling_.gravity;
        feeling_.addForce({0, side.moment / side.load}, {deeper == 0 ? force : -force, 0});
    }

private:
    struct Side {
        double load = 0;  ///< The mass of powder that presses on this side.
        double moment = 0;
    };

    /// Returns how many grains lie over a cell. It reuses the last column's top where it can.
    int depthAt(Point cell) {
        if (last_ && last_->x == cell.x && std::abs(last_->y - cell.y) <= 1 && top_ <= cell.y) {
            last_ = cell;
            return cell.y - top_;
        }
        last_ = cell;
        top_ = cell.y;
        while (top_ > cell.y - kDeepestBank &&
               restingPowder(feeling_.cells.get({cell.x, top_ - 1})))
            --top_;
        return cell.y - top_;
    }

    Feeling& feeling_;
    std::array<Side, 2> sides_;
    std::optional<Point> last_;
    int top_ = 0;
};

/// A feeler that is digging into powder, at `speed` cells/s.
struct Digger {
    const Feeler* feeler;
    double speed;
};

void resistDigging(Feeling& feeling, std::span<const Digger> diggers) {
    for (const auto& [feeler, speed] : diggers) {
        const double weight =
            feeling.body.massData.mass * feeling.gravity / static_cast<double>(diggers.size());
        const double force = kDigResistance * feeling.massOf(feeler->found) + kDigBraking * weight;
        feeling.drag.add(feeler->arm, feeler->normal, force / speed);
        feeling.body.impact.keepHarder(
            {feeling.body.motion.position + feeler->arm, speed * kCushion});
    }
}

}  // namespace

void addBearings(Feeling& feeling, std::span<const Feeler> outline, std::uint32_t firstKey) {
    if (std::ranges::none_of(outline, restingPowder, &Feeler::found)) return;
    const std::size_t count = outline.size();
    recycled::Vector<std::optional<Point>> grounds(count);
    recycled::Vector<Digger> diggers;
    Banks banks(feeling);
    for (std::size_t index = 0; index < count; ++index) {
        const Feeler& feeler = outline[index];
        const std::optional<Point> ground = findGround(feeling, feeler);
        if (!ground) continue;
        ++feeling.support.firmProbes;
        banks.add(feeler);
        feeling.watch(*ground);
        const double speed = dot(feeling.body.motion.velocityAt(feeler.arm), feeler.normal);
        if (speed > kSlowestDig) {
            diggers.push_back({&feeler, speed});
        } else {
            grounds[index] = ground;
        }
    }
    resistDigging(feeling, diggers);
    banks.shove();

    for (std::size_t index = 0; index < count; ++index) {
        const auto beside = [&](int offset) { return (index + count + offset) % count; };
        const bool inner = grounds[beside(-1)] && grounds[beside(1)];
        if (!grounds[index] || (inner && index % kProbesPerBearing != 0)) continue;
        // A slope of pixels is a staircase, whose single normals would lock.
        Vec2 normal = outline[index].normal * 0.5;
        for (int offset = -1; offset <= 1; ++offset) {
            if (grounds[beside(offset)]) normal += outline[beside(offset)].normal;
        }
        feeling.body.bearings.push_back({outline[index].arm, unit(normal),
                                         firstKey + static_cast<std::uint32_t>(index),
                                         *grounds[index]});
    }
}

void addBurden(Feeling& feeling) {
    feeling.body.stamp.forEachTop([&](Point top) { addColumn(feeling, top); });
}

}  // namespace scree
