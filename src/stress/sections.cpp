#include "stress/sections.hpp"

#include "stress/tuning.hpp"

namespace scree {
namespace {

/// Stations to each side of a neck. Necks lie at most 8 apart.
constexpr int kWalk = 5;

struct Slice {
    /// Of a force about `origin`, which pulls on the slice's side `face`.
    double stressUnder(Wrench wrench, Axis axis, Vec2 origin, int face) const {
        const Vec2 at = axis == Axis::X ? Vec2{1.0 * face, centroid} : Vec2{centroid, 1.0 * face};
        const double moment = wrench.moment + cross(origin - at, wrench.force);
        const double even = (axis == Axis::X ? wrench.force.x : wrench.force.y) / area;
        const double bent = std::abs(moment) * reach / inertia;
        // The section modulus of a plain beam is t²/6, and it breaks at strength × t².
        return std::max(bent + even, (bent - even) / compression) / (6 * strength);
    }

    int first = 0;
    int end = 0;
    double area = 0;
    double centroid = 0;
    double inertia = 0;
    double reach = 0;     ///< From the centroid to the farthest edge.
    double strength = 0;  ///< The mean. It is negative if some cell cannot break.
    double compression = 0;
    Loading load;  ///< On its cells, about the neck's middle.
};

class SectionWalker {
public:
    SectionWalker(const Structure& structure, const BorneLoads& borne,
                  recycled::Vector<Section>& found)
        : structure_(structure), map_(structure.map), borne_(borne), found_(found) {}

    void walk(int index, int direction) {
        const Neck& neck = structure_.necks[index];
        axis_ = neck.axis;
        origin_ = neck.middle();
        Loading force = structure_.forces[index];
        int first = neck.first;
        int end = neck.end;
        for (int step = 0; step < kWalk; ++step) {
            const int station = direction > 0 ? neck.station + step : neck.station - 1 - step;
            const int face = direction > 0 ? station : station + 1;
            // The neck itself may be thinner than the terrain on either side of it.
            if (step == 0 && !touchesGround(station, first, end))
                add(index, measure(station, first, end), station, face, force, direction, kWalk);
            if (!follow(station, direction, first, end)) return;
            const Slice slice = measure(station, first, end);
            if (step > 0) add(index, slice, station, face, force, direction, step);
            force = force + slice.load * -direction;
        }
    }

private:
    bool isTerrain(int station, int across) {
        return map_.isTerrain(cellOf(axis_, station, across));
    }

    bool touchesGround(int station, int first, int end) {
        for (int across = first; across < end; ++across) {
            const Point cell = cellOf(axis_, station, across);
            if (map_.isTerrain(cell) && structure_.blockAt(cell) == kGroundBlock) return true;
        }
        return false;
    }

    /// Moves a range to the terrain that touches it at the next station. Returns false if force
    /// could enter or leave there by another way.
    bool follow(int station, int direction, int& first, int& end) {
        int low = first - 1;
        int high = end + 1;
        while (low < high && !isTerrain(station, low)) ++low;
        while (low < high && !isTerrain(station, high - 1)) --high;
        if (low == high) return false;
        while (high - low <= stress_tuning::kThickestSection && isTerrain(station, low - 1)) --low;
        while (high - low <= stress_tuning::kThickestSection && isTerrain(station, high)) ++high;
        if (high - low > stress_tuning::kThickestSection || touchesGround(station, low, high))
            return false;
        for (int across = low - 1; across <= high; ++across) {
            const bool outside = across < first || across >= end;
            if (outside && isTerrain(station - direction, across) &&
                !joinsNeck(station - direction, across, first, end))
                return false;
            if (isTerrain(station, across) &&
                structure_.liesOnPowder(cellOf(axis_, station, across)))
                return false;
        }
        first = low;
        end = high;
        return true;
    }

    /// Whether terrain at a station runs unbroken from `across` to a range, as the face of a wall
    /// does.
    bool joinsNeck(int station, int across, int first, int end) {
        for (; across < first || across >= end; across += across < first ? 1 : -1) {
            if (!isTerrain(station, across)) return false;
        }
        return true;
    }

    Slice measure(int station, int first, int end) {
        Slice slice{first, end};
        double squares = 0;
        double real = 0;
        bool breakable = true;
        for (int across = first; across < end; ++across) {
            const Point cell = cellOf(axis_, station, across);
            if (!map_.isTerrain(cell)) continue;
            const double offset = across - first + 0.5;
            slice.area += 1;
            slice.centroid += offset;
            squares += offset * offset + 1.0 / 12;
            const Cell found = map_.cells.get(cell);
            // A cell that a cut has taken is like the rest.
            if (!found.terrain()) continue;
            const Limits& limits = map_.cells.limitsOf(found);
            real += 1;
            breakable &= limits.strength >= 0;
            slice.strength += static_cast<double>(limits.strength);
            slice.compression += limits.compression;
            const auto extra = borne_.find(cell);
            const Vec2 arm = centreOf(cell) - origin_;
            slice.load = slice.load +
                         Loading{Wrench::at(arm, {0, 1.0 * limits.weight}),
                                 Wrench::at(arm, extra != borne_.end() ? extra->second : Vec2{})};
        }
        if (real == 0 || !breakable) return {.strength = -1, .load = slice.load};
        const double mean = slice.centroid / slice.area;
        slice.inertia = squares - slice.area * mean * mean;
        slice.reach = std::max(mean, end - first - mean);
        slice.centroid = first + mean;
        slice.strength = std::max(slice.strength / real, 1.0);
        slice.compression /= real;
        return slice;
    }

    void add(int neck, const Slice& slice, int station, int face, const Loading& force,
             int direction, int step) {
        if (slice.strength < 0) return;
        const auto stress = [&](Wrench wrench) {
            return slice.stressUnder(wrench, axis_, origin_, face);
        };
        const double own = stress(force.own);
        const double spared = std::min(1.0, stress_tuning::kMostOwnShare / std::max(own, 1e-9));
        found_.push_back({axis_, station, slice.first, slice.end, neck,
                          neck * kSectionsPerNeck + (direction > 0 ? kWalk : 0) + step % kWalk, own,
                          stress(force.own + force.borne),
                          stress(force.own * spared + force.borne)});
    }

    static_assert(kSectionsPerNeck == 2 * kWalk);

    const Structure& structure_;
    TerrainMap& map_;
    const BorneLoads& borne_;
    recycled::Vector<Section>& found_;
    Axis axis_ = Axis::X;
    Vec2 origin_;
};

/// How many lines of cells run straight through all the sections round a neck.
int countStraightLines(const Neck& neck, TerrainMap& map) {
    int lines = 0;
    if (neck.axis == Axis::X) {
        for (int y = neck.first; y < neck.end; ++y)
            lines +=
                std::countr_one(map.terrainFrom({neck.station - kWalk, y})) >= 2 * kWalk ? 1 : 0;
        return lines;
    }
    Bits straight = bitRange(0, neck.end - neck.first);
    for (int y = neck.station - kWalk; y < neck.station + kWalk; ++y)
        straight &= map.terrainFrom({neck.first, y});
    return std::popcount(straight);
}

/// Whether a neck's force could bring a section near it to `least`, were that of the weakest solid.
bool mayReach(const Structure& structure, int index, double least) {
    const Neck& neck = structure.necks[index];
    const int lever = kWalk + (neck.end - neck.first) / 2;
    double most = 0;
    for (const Wrench& wrench : {structure.forces[index].own, structure.forces[index].borne})
        most +=
            std::abs(wrench.moment) + (std::abs(wrench.force.x) + std::abs(wrench.force.y)) * lever;
    const double bearable = least * static_cast<double>(neck.weakest);
    if (neck.weakest == INT64_MAX || most < bearable) return false;
    const int thickness = countStraightLines(neck, structure.map);
    return most >= bearable * thickness * thickness;
}

}  // namespace

recycled::Vector<Section> findSections(const Structure& structure, const BorneLoads& borne,
                                       double least) {
    recycled::Vector<Section> found;
    SectionWalker walker(structure, borne, found);
    for (int index = 0; index < std::ssize(structure.necks); ++index) {
        const Neck& neck = structure.necks[index];
        if (!neck.judged || !structure.isHeld(neck) || !mayReach(structure, index, least)) continue;
        for (const int direction : {-1, 1}) walker.walk(index, direction);
    }
    return found;
}

}  // namespace scree
