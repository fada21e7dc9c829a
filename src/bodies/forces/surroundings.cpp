#include "bodies/forces/surroundings.hpp"

#include "bodies/forces/plugs.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

/// The key of a plug's first bearing, which is above that of any probe.
constexpr std::uint32_t kFirstPlugKey = 1 << 30;

}  // namespace

void Drag::add(Vec2 arm, Vec2 axis, double strength) {
    const std::array<double, 3> along = {axis.x, axis.y, cross(arm, axis)};
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column)
            matrix_[row][column] += strength * along[row] * along[column];
    }
}

// Solves (mass + drag × time) × after = mass × before by Gauss-Jordan elimination. The matrix is
// positive definite, so that needs no pivoting.
void Drag::slow(Body& body) const {
    if (matrix_[0][0] + matrix_[1][1] + matrix_[2][2] == 0) return;
    Motion& motion = body.motion;
    const std::array masses = {body.loadedMass(), body.loadedMass(), body.loadedInertia()};
    const Vec2 relative = motion.velocity - current;
    std::array<double, 3> speeds = {relative.x, relative.y, motion.spin};
    auto system = matrix_;
    for (int row = 0; row < 3; ++row) {
        system[row][row] += masses[row] / kTickSeconds;
        speeds[row] *= masses[row] / kTickSeconds;
    }
    for (int pivot = 0; pivot < 3; ++pivot) {
        for (int row = 0; row < 3; ++row) {
            if (row == pivot) continue;
            const double factor = system[row][pivot] / system[pivot][pivot];
            for (int column = 0; column < 3; ++column)
                system[row][column] -= factor * system[pivot][column];
            speeds[row] -= factor * speeds[pivot];
        }
    }
    motion.velocity = current + Vec2{speeds[0] / system[0][0], speeds[1] / system[1][1]};
    motion.spin = speeds[2] / system[2][2];
}

Feeling Surroundings::feel(Body& body) {
    Feeling feeling{body, cells_, gravity_, body.surroundings()};
    body.external = {.force = {0, body.massData.mass * gravity_ * body.settings.gravityScale}};
    body.bearings.clear();
    body.impact = {};
    if (body.movable()) addLoading(feeling);
    if (body.movable() && cells_.holdsLoose(grow(body.stamp.box(), 2))) addLooseCells(feeling);
    if (body.flowForce) {
        body.external.force += body.flowForce->force;
        body.external.torque += body.flowForce->torque;
    }
    if (body.movable() && body.plugs()) addPlugs(feeling);
    feeling.support.force = body.external.force;
    feeling.support.sideDrag = feeling.drag.sideways();
    feeling.support.torque = body.external.torque;
    return feeling;
}

void Surroundings::addLooseCells(Feeling& feeling) {
    const Body& body = feeling.body;
    findVessels(body, feeling.vessels);
    std::uint32_t probes = 0;
    for (const std::vector<Probe>& outline : body.probes) {
        feelAlong(body, outline);
        for (Feeler& feeler : feelers_) {
            if (feeling.isCarried(feeler.cell)) feeler.found = {};
        }
        if (probes == 0) feeling.drag.current = currentRound(body);
        addLiquid(feeling, feelers_);
        if (probes == 0 && !feeling.wet) addAvalanche(feeling);
        if (body.meetsTerrain()) addBearings(feeling, feelers_, probes);
        probes += static_cast<std::uint32_t>(outline.size());
    }
    addBurden(feeling);
    if (feeling.wetCell)
        feeling.drag.current += vessels_.velocityAt(*feeling.wetCell).value_or(Vec2{});
}

void Surroundings::addLoading(Feeling& feeling) {
    Body& body = feeling.body;
    feeling.ownVessel = vessels_.of(body);
    if (feeling.ownVessel == nullptr) return;
    const double loading = feeling.ownVessel->loading;
    body.external = {.force = body.external.force * (1 + loading),
                     .carriedMass = body.massData.mass * loading,
                     .carriedInertia = body.massData.inertia * loading};
}

void Surroundings::findVessels(const Body& body, recycled::Vector<Rect>& boxes) const {
    const auto add = [&](BodyId id) {
        const Body* other = bodies_.find(id);
        if (other != nullptr && other->movable() && !other->pixels.full())
            boxes.push_back(grow(other->stamp.box(), 1));
    };
    for (const BodyId id : body.neighbours) add(id);
    if (!bodies_.isWelded(body)) return;
    Rect hull;
    for (const BodyId id : bodies_.weldedTo(body))
        hull = unite(hull, bodies_.find(id)->stamp.box());
    boxes.push_back(hull);
}

recycled::Vector<Plug> Surroundings::plugsOf(const Body& body) {
    recycled::Vector<Plug> found;
    PlugFinder finder(body, bodies_, cells_);
    for (const std::vector<Probe>& outline : body.probes) {
        feelAlong(body, outline);
        finder.find(feelers_, found);
    }
    return found;
}

/// A cell some way out in what a feeler has found. At the hull, that moves with the body.
Point Surroundings::offHull(const Feeler& feeler) {
    Point cell = feeler.cell;
    for (int distance = 1; distance <= kCurrentDistance; ++distance) {
        const Point next = cellUnder(centreOf(feeler.cell) + feeler.normal * distance);
        if (cells_.get(next).kind() != feeler.found.kind()) break;
        cell = next;
    }
    return cell;
}

/// The mean velocity of the liquid round the feelers.
Vec2 Surroundings::currentRound(const Body& body) {
    Vec2 sum;
    int count = 0;
    for (const Feeler& feeler : feelers_) {
        if (feeler.found.kind() != kLiquid || body.cavityAt(feeler.cell) != Topology::kOutside)
            continue;
        ++count;
        if (feeler.found.flowing()) sum += currents_(offHull(feeler)).value_or(Vec2{});
    }
    return sum * (1.0 / std::max(count, 1));
}

/// Powder that flows past a body drags it with the pressure of its momentum.
void Surroundings::addAvalanche(Feeling& feeling) {
    const Body& body = feeling.body;
    Vec2 sum;
    int count = 0;
    for (const Feeler& feeler : feelers_) {
        if (feeler.found.kind() != kPowder || body.cavityAt(feeler.cell) != Topology::kOutside)
            continue;
        const Point cell = offHull(feeler);
        const std::optional<Vec2> current =
            cells_.get(cell).speed() > 0 ? currents_(cell) : std::nullopt;
        if (!current) continue;
        sum += *current;
        ++count;
        const double speed = length(*current - body.motion.velocityAt(feeler.arm));
        feeling.drag.add(feeler.arm, feeler.normal, feeling.massOf(feeler.found) * speed);
    }
    if (count > 0) feeling.drag.current = sum * (1.0 / count);
}

void Surroundings::addPlugs(Feeling& feeling) {
    Body& body = feeling.body;
    const Rect near = grow(body.surroundings(), kFarthestPlugWatch);
    for (std::uint32_t key = kFirstPlugKey; const Plug& plug : plugsOf(body)) {
        body.bearings.push_back({plug.arm, plug.normal, key++, plug.cell});
        ++feeling.support.firmProbes;
        feeling.watched = unite(feeling.watched, intersect(plug.enclosure.bounds(), near));
        feeling.plugs = true;
    }
}

void Surroundings::feelAlong(const Body& body, std::span<const Probe> outline) {
    const Vec2 axis = direction(body.motion.angle);
    feelers_.clear();
    for (const Probe& probe : outline) {
        const Point cell = body.cellBeside(probe);
        Feeler& feeler =
            feelers_.emplace_back(Feeler{rotate(probe.point - body.massData.centre, axis),
                                         rotate(probe.normal, axis), cell, cells_.get(cell)});
        if (!feeler.found.empty() || !body.flowForce) continue;
        // The flow has already cleared the cells that the body is about to cover.
        const double cleared =
            dot(body.motion.velocityAt(feeler.arm), feeler.normal) * kTickSeconds;
        for (int gap = 1; gap < cleared + 1; ++gap) {
            const Point beyond = cellUnder(centreOf(cell) + feeler.normal * gap);
            const Cell found = cells_.get(beyond);
            if (found.flowing()) feeler = {feeler.arm, feeler.normal, beyond, found};
            if (!found.empty()) break;
        }
    }
}

}  // namespace scree
