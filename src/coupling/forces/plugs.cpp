#include "coupling/forces/plugs.hpp"

#include <algorithm>

namespace scree {
namespace {

/// In cells. A narrower face is mere rounding of the stamp.
constexpr double kNarrowestPlug = 0.9;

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
    int count = 0;
    for (bool wasSolid = outline.back().found.solid(); const Feeler& feeler : outline) {
        count += wasSolid && !feeler.found.solid() ? 1 : 0;
        wasSolid = feeler.found.solid();
    }
    return count;
}

}  // namespace

void findPlugs(const Body& body, std::span<const Feeler> outline, CellReader& cells,
               recycled::Vector<Plug>& found) {
    // What can flow right round a body does not stop it.
    if (outline.empty() || countOpenStretches(outline) < 2) return;
    recycled::Vector<bool> seen(outline.size());
    for (std::size_t first = 0; first < outline.size(); ++first) {
        const Feeler& seed = outline[first];
        if (seen[first] || !seed.found.falls() || body.cavityAt(seed.cell) != Topology::kOutside)
            continue;
        Enclosure enclosure(seed.cell, Enclosure::Medium::Open, cells.limits());
        while (enclosure.emptyCount() < std::ssize(outline) && enclosure.grow(cells)) {
        }
        Face own;
        Face others;
        Vec2 arms;
        double count = 0;
        for (std::size_t index = 0; index < outline.size(); ++index) {
            const Feeler& feeler = outline[index];
            if (enclosure.contains(feeler.cell)) {
                seen[index] = true;
                own.add(feeler, 1);
                arms += feeler.arm;
                ++count;
            } else if (!feeler.found.solid()) {
                others.add(feeler, -1);
            }
        }
        // The two differ by the sides that lie against solids. Those open to the larger part of
        // the outline as soon as the body leaves them, so the narrower face is the true one.
        const Face& face = length(own.normal) <= length(others.normal) ? own : others;
        const double width = length(face.normal);
        if (width < kNarrowestPlug || static_cast<double>(enclosure.emptyCount()) >= width)
            continue;
        const Vec2 normal = face.normal * (1 / width);
        const Vec2 arm =
            normal * (dot(arms, normal) / count) - tangent(normal) * (face.moment / width);
        found.push_back({arm, normal, seed.cell, std::move(enclosure)});
    }
}

}  // namespace scree
