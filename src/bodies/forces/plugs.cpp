#include "bodies/forces/plugs.hpp"

#include <algorithm>

#include "bodies/tuning.hpp"

namespace scree {
namespace {

/// The sums over a part of an outline that give the force and the torque of a uniform pressure.
struct Face {
    void add(const Feeler& feeler, double sign) {
        normal += feeler.normal * sign;
        moment += cross(feeler.arm, feeler.normal) * sign;
    }

    Vec2 normal;  ///< As long as the face is wide.
    double moment = 0;
};

int countOpenStretches(std::span<const Feeler> outline) {
    SCREE_ASSERT(!outline.empty());
    int count = 0;
    for (bool wasSolid = outline.back().found.solid(); const Feeler& feeler : outline) {
        count += wasSolid && !feeler.found.solid() ? 1 : 0;
        wasSolid = feeler.found.solid();
    }
    return count;
}

}  // namespace

bool PlugFinder::isMovable(const Feeler& feeler) const {
    const Body* other = feeler.found.stamped() ? bodies_.shownAt(feeler.cell) : nullptr;
    return other != nullptr && other != &body_ && other->movable();
}

/// What can flow right round a body, or into the place that it leaves, does not stop it.
bool PlugFinder::sealsAnything(std::span<const Feeler> outline) const {
    const int stretches = countOpenStretches(outline);
    if (stretches != 1) return stretches > 1;
    // A piston has only one open side if another body follows right behind it.
    Face open;
    for (const Feeler& feeler : outline) {
        if (!feeler.found.solid()) open.add(feeler, 1);
    }
    const Vec2 ahead = unit(open.normal);
    std::array<bool, 2> flanked{};
    bool followed = false;
    for (const Feeler& feeler : outline) {
        if (!feeler.found.solid()) continue;
        const double along = dot(feeler.normal, ahead);
        if (std::abs(along) < kAlong) flanked[cross(feeler.normal, ahead) > 0 ? 1 : 0] = true;
        followed = followed || (along < -kAlong && isMovable(feeler));
    }
    return followed && flanked[0] && flanked[1];
}

/// A plug is held back against the world. That would be wrong for an enclosure that moves itself,
/// such as a jar with a welded lid.
bool PlugFinder::sealsAgainstAnchor(std::span<const Feeler> outline,
                                    const Enclosure& enclosure) const {
    const recycled::Set<BodyId> hull = bodies_.weldedTo(body_);
    const auto isAnchor = [&](const Feeler& feeler) {
        const Body* other = feeler.found.stamped() ? bodies_.shownAt(feeler.cell) : nullptr;
        if (other == nullptr) return feeler.found.solid();
        return !hull.contains(other->id) &&
               (!other->movable() || length(other->motion.velocity) < kFastestAnchor);
    };
    for (const Feeler* last = &outline.back(); const Feeler& feeler : outline) {
        if ((isAnchor(feeler) && enclosure.contains(last->cell)) ||
            (isAnchor(*last) && enclosure.contains(feeler.cell)))
            return true;
        last = &feeler;
    }
    return false;
}

std::optional<Plug> PlugFinder::plugOf(std::span<const Feeler> outline, Point seed,
                                       Enclosure enclosure) const {
    Face own;
    Vec2 arms;
    double count = 0;
    for (const Feeler& feeler : outline) {
        if (!enclosure.contains(feeler.cell)) continue;
        own.add(feeler, 1);
        arms += feeler.arm;
        ++count;
    }
    Face others;
    for (const Feeler& feeler : outline) {
        const bool follows = dot(feeler.normal, unit(own.normal)) < -kAlong && isMovable(feeler);
        if (follows || (!feeler.found.solid() && !enclosure.contains(feeler.cell)))
            others.add(feeler, -1);
    }
    // The two faces differ by the sides that lie against solids. Those open to the larger part of
    // the outline as soon as the body leaves them, so the narrower face is the true one.
    const Face& face = length(own.normal) <= length(others.normal) ? own : others;
    const double width = length(face.normal);
    if (width < kNarrowestPlug || static_cast<double>(enclosure.emptyCount()) >= width ||
        !sealsAgainstAnchor(outline, enclosure))
        return std::nullopt;
    const Vec2 normal = face.normal * (1 / width);
    const Vec2 arm = normal * (dot(arms, normal) / count) - tangent(normal) * (face.moment / width);
    return Plug{arm, normal, seed, std::move(enclosure)};
}

void PlugFinder::find(std::span<const Feeler> outline, recycled::Vector<Plug>& found) {
    if (outline.empty() || !sealsAnything(outline)) return;
    recycled::Vector<bool> seen(outline.size());
    for (std::size_t first = 0; first < outline.size(); ++first) {
        const Feeler& seed = outline[first];
        if (seen[first] || seed.found.kind() == kFixed ||
            body_.cavityAt(seed.cell) != Topology::kOutside)
            continue;
        Enclosure enclosure(seed.cell, Enclosure::Medium::Open, cells_.limits());
        chinks_.growThrough(enclosure, std::ssize(outline));
        for (std::size_t index = first; index < outline.size(); ++index)
            seen[index] = seen[index] || enclosure.contains(outline[index].cell);
        if (std::optional<Plug> plug = plugOf(outline, seed.cell, std::move(enclosure)))
            found.push_back(*std::move(plug));
    }
}

}  // namespace scree
