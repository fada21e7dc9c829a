#include "stress/bending.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "base/assert.hpp"
#include "base/sorting.hpp"
#include "stress/tuning.hpp"

namespace scree {
namespace {

/// The bending moment at each section, in Load × cells, under a load on each.
recycled::Vector<std::int64_t> moments(recycled::Vector<std::int64_t> loads,
                                       std::array<bool, 2> clamped) {
    SCREE_ASSERT(clamped[0] || clamped[1]);
    if (!clamped[1]) std::ranges::reverse(loads);
    // Sum up as for a cantilever that is clamped after its last section.
    const bool bridges = clamped[0] && clamped[1];
    recycled::Vector<std::int64_t> result;
    result.reserve(loads.size());
    std::int64_t shear = 0;
    std::int64_t moment = 0;
    for (const std::int64_t load : loads) {
        moment += shear;
        shear += load;
        result.push_back(bridges ? moment : moment + shear / 2);
    }
    if (bridges) {
        // The first support's reaction is just enough to leave no moment at the second.
        const auto span = static_cast<std::int64_t>(loads.size()) + 1;
        const std::int64_t reaction = (moment + shear) / span;
        for (std::size_t index = 0; index < result.size(); ++index)
            result[index] = reaction * static_cast<std::int64_t>(index + 1) - result[index];
    }
    if (!clamped[1]) std::ranges::reverse(result);
    return result;
}

}  // namespace

void Bending::judge(std::span<const Beam> beams) {
    recycled::Vector<Rect> wet;
    for (const Beam& beam : beams) {
        for (const Section& section : beam.sections) {
            if (!section.loaded) continue;
            for (const int across : {section.first - 1, section.end}) {
                const Point cell = cellOf(beam.axis, section.station, across);
                if (cells_.get(cell).kind() == kLiquid) wet.push_back({cell.x, cell.y, 1, 1});
            }
        }
    }
    liquid_.survey(wet);
    for (const Beam& beam : beams) judge(beam);
}

/// The net load on a section, towards its `end`.
std::int64_t Bending::netLoad(const Beam& beam, const Section& section) {
    if (!section.loaded) return section.cellLoad;
    // A light liquid would lie on a heavy one even without a crust between them.
    const Cell before = get(beam.axis, section.station, section.first - 1);
    const Cell after = get(beam.axis, section.station, section.end);
    if (beam.axis == Axis::Shelf && before.kind() == kLiquid && after.kind() == kLiquid &&
        before.rank < after.rank)
        return section.cellLoad;

    std::int64_t net = section.cellLoad;
    std::array<std::int64_t, 2> resistance{};
    for (const int face : {0, 1}) {
        const Point at =
            cellOf(beam.axis, section.station, face == 0 ? section.first - 1 : section.end);
        const Cell cell = face == 0 ? before : after;
        if (!cell.falls()) continue;
        std::int64_t pressure = 0;
        if (cell.kind() == kPowder) {
            pressure = loads_.at(at);
            if (beam.axis == Axis::Wall) {
                resistance[face] = pressure * (kPowderResistance - kPowderPush) / 10;
                pressure = pressure * kPowderPush / 10;
            }
        } else if (const std::optional<LiquidPressure> liquid = liquid_.at(at)) {
            // A cell's pressure is that at its bottom, but this face is at its side or its top.
            const Load weight = liquid->weight;
            pressure = liquid->atBottom - (beam.axis == Axis::Wall ? weight / 2 : face * weight);
            // Liquid with no way out cannot be pushed aside, so a crust rests on it.
            if (liquid->sealed) resistance[face] = kMaxLoad;
        } else if (cell.speed() == 0) {
            // The pressure in churning liquid is unknown, so it is taken to be enough.
            resistance[face] = kMaxLoad;
        }
        net += face == 0 ? pressure : -pressure;
    }
    return net - std::clamp(net, -resistance[0], resistance[1]);
}

bool Bending::fails(const Beam& beam, const Section& section, std::int64_t moment,
                    std::int64_t ownMoment) {
    const auto strengthAt = [&](int across) {
        return cells_.limitsOf(get(beam.axis, section.station, across)).strength;
    };
    const std::int64_t thickness = section.end - section.first;
    const auto exceeds = [&](std::int64_t strength) {
        const std::int64_t capacity = strength * thickness * thickness;
        // Its own weight takes at most half of what a beam can bear, so a level stands as drawn.
        return std::abs(moment + std::min(ownMoment, capacity / 2)) > capacity;
    };
    if (!exceeds(section.faceStrength)) return false;
    std::int64_t sum = 0;
    for (int across = section.first; across < section.end; ++across) {
        if (strengthAt(across) < 0) return false;
        sum += strengthAt(across);
    }
    return exceeds(sum / thickness);
}

void Bending::judge(const Beam& beam) {
    recycled::Vector<std::int64_t> netLoads;
    recycled::Vector<std::int64_t> weights;
    netLoads.reserve(beam.sections.size());
    weights.reserve(beam.sections.size());
    for (const Section& section : beam.sections) {
        netLoads.push_back(netLoad(beam, section));
        const std::int64_t weight = section.weight;
        weights.push_back(beam.axis == Axis::Shelf ? weight * (section.end - section.first) : 0);
    }
    const recycled::Vector<std::int64_t> bending = moments(netLoads, beam.clamped);
    const recycled::Vector<std::int64_t> sagging = moments(std::move(weights), beam.clamped);
    // All that is left without a support fails: out to a free end, or a bridge's whole span.
    std::size_t first = beam.sections.size();
    std::size_t end = 0;
    std::size_t worst = 0;
    double worstStress = 0;
    for (std::size_t index = 0; index < beam.sections.size(); ++index) {
        if (!fails(beam, beam.sections[index], bending[index], sagging[index])) continue;
        first = std::min(first, beam.clamped[1] ? 0 : index);
        end = beam.clamped[0] ? beam.sections.size() : index + 1;
        const int thickness = beam.sections[index].end - beam.sections[index].first;
        const double stress =
            std::abs(static_cast<double>(bending[index])) / (thickness * thickness);
        if (stress > worstStress) std::tie(worst, worstStress) = std::pair(index, stress);
    }
    if (first >= end) return;
    const std::int64_t hardest =
        std::ranges::max(netLoads, {}, [](std::int64_t each) { return std::abs(each); });
    const auto throwX = static_cast<int>(
        beam.axis == Axis::Wall
            ? std::clamp<std::int64_t>(hardest / kWaterWeight, -stress_tuning::kLongestThrow,
                                       stress_tuning::kLongestThrow)
            : 0);
    if (!piecesFall_) return crumble(beam, first, end, throwX);

    // A narrower crack would let the two halves of a thick bridge jam as an arch.
    const Section& weakest = beam.sections[worst];
    const auto width =
        std::min<std::size_t>(std::max(2, (weakest.end - weakest.first) / 2), end - first);
    if (beam.clamped[0]) crumble(beam, first, first + width, throwX);
    if (beam.clamped[1]) crumble(beam, end - width, end, throwX);
    const std::size_t middle =
        std::clamp(worst, first + width / 2, end - (width + 1) / 2) - width / 2;
    crumble(beam, middle, middle + width, throwX);
    if (beam.axis == Axis::Shelf) return;
    // A wall that stayed whole would skate along and go on holding the water back.
    const std::size_t block = stress_tuning::kWidthsPerBlock * width;
    for (std::size_t crack = first + block; crack + block <= end; crack += block)
        crumble(beam, crack, crack + 1, throwX);
}

void Bending::crumble(const Beam& beam, std::size_t first, std::size_t end, int throwX) {
    SCREE_ASSERT(first <= end && end <= beam.sections.size());
    for (std::size_t index = first; index < end; ++index) {
        const Section& section = beam.sections[index];
        for (int across = section.first; across < section.end; ++across) {
            const Point cell = cellOf(beam.axis, section.station, across);
            if (cells_.limitsOf(cells_.get(cell)).strength >= 0) broken_.push_back({cell, throwX});
        }
    }
}

void Bending::apply(const Dice& dice, EventLog& events) {
    // A cell can belong to a shelf and to a wall, but breaks once.
    stableSort(broken_, TopDown(), &Fragment::cell);
    const auto same = [](const Fragment& a, const Fragment& b) { return a.cell == b.cell; };
    broken_.erase(std::unique(broken_.begin(), broken_.end(), same), broken_.end());
    for (const Fragment& fragment : broken_) {
        const Cell cell = cells_.get(fragment.cell);
        if (cells_.limitsOf(cell).strength < 0) continue;
        events.addCell({.kind = EventKind::Break, .material = cell.id()}, fragment.cell);
        cells_.turn(fragment.cell, cells_.limitsOf(cell).breaksInto);
    }
    for (const Fragment& fragment : broken_) scatter(fragment, dice.at(fragment.cell));
}

/// Rubble left in place would go on holding the water back while it slumped.
void Bending::scatter(const Fragment& fragment, Rolls rolls) {
    if (fragment.throwX == 0 || !cells_.get(fragment.cell).falls()) return;
    const int side = fragment.throwX > 0 ? 1 : -1;
    const auto distance = static_cast<int>(rolls.below(std::abs(fragment.throwX))) + 1;
    std::optional<Point> landing;
    for (int step = 1;
         step <= stress_tuning::kThickestBeam + distance && !(landing && step > distance); ++step) {
        const Point at{fragment.cell.x + side * step, fragment.cell.y};
        if (cells_.get(at).solid()) break;
        if (cells_.get(at).airy()) landing = at;
    }
    if (!landing) return;
    cells_.exchange(fragment.cell, *landing);
    cells_.site(*landing).setMotion(stress_tuning::kRubbleSpeed);
}

}  // namespace scree
