// Integrates hydrostatic pressure round the outline, so that a steel hull floats and a cup's water
// weighs. Along a wet arc the pressure follows from depth, and a climb to the surface from the
// arc's ends fixes its offset. Heads from levelling would cost a whole lake.
#include <algorithm>
#include <optional>
#include <utility>

#include "bodies/forces/surroundings.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

/// The pressure at a feeler is `rise`, plus an offset that is known only at anchors.
struct Wetted {
    const Feeler* feeler;
    double density;
    double rise;
};

struct Anchor {
    std::size_t index;
    double offset;
};

class Buoyancy {
public:
    Buoyancy(Feeling& feeling, std::span<const Feeler> outline)
        : feeling_(feeling),
          outline_(outline),
          hullDrag_(kHullDrag * (feeling.body.awake ? feeling.body.jostling.dragFactor() : 1) *
                    std::sqrt(std::max(feeling.gravity, kLeastGravity) * feeling.body.radius())) {}

    void run() {
        const auto open =
            std::ranges::find_if(outline_, [&](const Feeler& each) { return isOpen(each); });
        if (open == outline_.end()) {
            // It starts and ends in the highest liquid, so every dry stretch has an anchor at each
            // end.
            const auto highest = std::ranges::min_element(outline_, {}, [](const Feeler& each) {
                return std::pair(!each.wet(), each.cell.y);
            });
            for (std::size_t step = 0; step < outline_.size(); ++step)
                arc_.push_back({&outline_[(highest - outline_.begin() + step) % outline_.size()]});
            // Liquid that is so near the air may be only a puddle, which lies on top of a raft.
            const bool mayBePuddle =
                !std::ranges::all_of(outline_, &Feeler::wet) && climb(*highest, kDeepestPuddle);
            mayBePuddle ? integrateArc() : integrateLoop();
        } else {
            for (std::size_t step = 1; step <= outline_.size(); ++step) {
                const Feeler& feeler = outline_[(open - outline_.begin() + step) % outline_.size()];
                if (isOpen(feeler)) {
                    integrateArc();
                } else {
                    arc_.push_back({&feeler});
                }
            }
        }
        finish();
    }

private:
    /// Solids and powder on the hull do not keep liquid out, or sunken wood would never rise.
    bool isOpen(const Feeler& feeler) const {
        if (!feeler.found.airy() && feeler.found.speed() == 0) return false;
        for (int gap = 1; gap <= kWidestBubble; ++gap) {
            const Cell beyond =
                feeling_.cells.get(cellUnder(centreOf(feeler.cell) + feeler.normal * gap));
            if (!beyond.airy()) return beyond.speed() > 0;
        }
        return true;
    }

    /// Returns false if none of the arc is wet.
    bool measureRise() {
        const auto wet =
            std::ranges::find_if(arc_, [](const Wetted& each) { return each.feeler->wet(); });
        if (wet == arc_.end()) return false;
        double density = feeling_.massOf(wet->feeler->found);
        double rise = 0;
        double lastY = arc_.front().feeler->arm.y;
        for (Wetted& each : arc_) {
            if (each.feeler->wet()) density = feeling_.massOf(each.feeler->found);
            each.density = density;
            each.rise = rise +=
                density * (each.feeler->arm.y - std::exchange(lastY, each.feeler->arm.y));
        }
        return true;
    }

    /// Round a closed outline, a constant pressure adds up to nothing.
    void integrateLoop() {
        if (!measureRise()) return;
        isLoop_ = true;
        const Wetted& last = arc_.back();
        const double unclosed =
            last.rise + last.density * (arc_.front().feeler->arm.y - last.feeler->arm.y);
        for (std::size_t index = 0; index < arc_.size(); ++index) {
            const double along = static_cast<double>(index) / static_cast<double>(arc_.size());
            applyPressure(arc_[index], arc_[index].rise - unclosed * along);
        }
    }

    void integrateArc() {
        if (measureRise()) {
            findAnchors();
            steadyAnchors();
            std::size_t next = 0;
            for (std::size_t index = 0; index < arc_.size(); ++index) {
                while (next < anchors_.size() && anchors_[next].index < index) ++next;
                const Wetted& each = arc_[index];
                applyPressure(each, std::max(each.rise + offsetBefore(next, index), 0.0));
                if (each.feeler->wet()) lifted_ += each.density * each.feeler->normal.y;
            }
        }
        arc_.clear();
    }

    double offsetBefore(std::size_t next, std::size_t index) const {
        if (next == 0 || next == anchors_.size()) return anchors_[next == 0 ? 0 : next - 1].offset;
        const Anchor& a = anchors_[next - 1];
        const Anchor& b = anchors_[next];
        return a.offset + (b.offset - a.offset) * static_cast<double>(index - a.index) /
                              static_cast<double>(b.index - a.index);
    }

    void findAnchors() {
        anchors_.clear();
        const auto wet = [&](std::size_t index) {
            return index < arc_.size() && arc_[index].feeler->wet();
        };
        std::optional<std::size_t> highest;
        for (std::size_t index = 0; index < arc_.size(); ++index) {
            if (!wet(index)) continue;
            if (!highest || arc_[index].feeler->cell.y < arc_[*highest].feeler->cell.y)
                highest = index;
            if (wet(index - 1) && wet(index + 1)) continue;
            if (const std::optional<double> head = climb(*arc_[index].feeler, kLongestClimb))
                anchor(index, *head);
        }
        // In sealed liquid, all that is known is that the pressure is not negative.
        if (anchors_.empty()) anchor(highest.value(), 0);

        // Liquid at rest is level only to within a cell, which must not push a raft along for ever.
        double mean = 0;
        for (const Anchor& each : anchors_)
            mean += each.offset / static_cast<double>(anchors_.size());
        for (Anchor& each : anchors_) {
            const double cell = arc_[each.index].density;
            each.offset -= std::clamp(each.offset - mean, -cell, cell);
        }
    }

    /// If the arc is the one at the body's keel. See jostling.hpp.
    void steadyAnchors() {
        const auto keel = std::ranges::max_element(
            outline_, {}, [](const Feeler& each) { return std::pair(each.wet(), each.arm.y); });
        const auto wetted = std::ranges::find(arc_, &*keel, &Wetted::feeler);
        Body& body = feeling_.body;
        if (wetted == arc_.end() || keel->normal.y <= 0 || !body.awake) return;
        const double y = body.motion.position.y + keel->arm.y;
        const double steady = (y - body.jostling.level) * wetted->density - wetted->rise;
        double mean = 0;
        for (Anchor& each : anchors_) {
            each.offset += (steady - each.offset) * (1 - body.jostling.trust());
            mean += each.offset / static_cast<double>(anchors_.size());
        }
        body.jostling.level = y - (mean + wetted->rise) / wetted->density;
    }

    /// `head` is the pressure on top of the feeler's cell.
    void anchor(std::size_t index, double head) {
        const Wetted& each = arc_[index];
        const double depth =
            feeling_.body.motion.position.y + each.feeler->arm.y - each.feeler->cell.y;
        anchors_.push_back({index, head + each.density * depth - each.rise});
    }

    /// The weight of the liquid between a feeler and the open air. The search goes straight up, and
    /// follows the edge of whatever stops it until it is higher than before (the Bug algorithm).
    std::optional<double> climb(const Feeler& feeler, int mostSteps) {
        constexpr Point kUp{0, -1};
        CellReader& cells = feeling_.cells;
        const int hand = feeler.normal.x + feeler.arm.x / 1024 < 0 ? -1 : 1;
        const auto turned = [](Point way, int by) { return Point{-way.y * by, way.x * by}; };
        double density = feeling_.massOf(feeler.found);
        double head = 0;
        Point cell = feeler.cell;
        Point way = kUp;
        Point stopped = cell;  // Where it last could not go up.
        for (int steps = 0; steps < mostSteps; ++steps) {
            if (isUnderOpenAir(cell)) {
                feeling_.watch({cell.x, cell.y - 2});
                return head;
            }
            if (cell.y < stopped.y || steps == 0) {
                stopped = cell;
                way = kUp;
            } else {
                way = turned(way, -hand);
            }
            int turns = 0;
            for (; turns < 4 && !passesForLiquid(cell + way); ++turns) way = turned(way, hand);
            if (turns == 4) break;
            cell = cell + way;
            if (const Cell next = cells.get(cell); next.kind() == kLiquid)
                density = feeling_.massOf(next);
            head -= density * way.y;
        }
        return std::nullopt;
    }

    /// A gap that a solid or more liquid closes within a few cells is a slit or a bubble.
    bool isUnderOpenAir(Point cell) const {
        for (int gap = 1; gap <= kWidestBubble + 1; ++gap) {
            const Cell above = feeling_.cells.get({cell.x, cell.y - gap});
            if (!above.airy() && above.speed() == 0) return false;
        }
        return true;
    }

    /// Grains that are sinking pass for liquid, but a bed of them does not.
    bool passesForLiquid(Point at) const {
        const Cell cell = feeling_.cells.get(at);
        return cell.stillLiquid() ||
               (cell.kind() == kPowder && feeling_.cells.get({at.x, at.y + 1}).kind() == kLiquid);
    }

    void applyPressure(const Wetted& wetted, double pressure) {
        const Feeler& feeler = *wetted.feeler;
        const std::optional<FlowForce>& flow = feeling_.body.flowForce;
        const bool inFlow = flow && (isLoop_ || !feeler.wet() || feeler.found.flowing()) &&
                            feeling_.body.cavityAt(feeler.cell) == Topology::kOutside;
        if (inFlow) {
            // The flow's force covers all but what touches solids, powder or sleeping liquid.
            const double depth = feeling_.body.motion.position.y + feeler.arm.y - flow->y;
            const bool covered = feeler.found.flowing() || feeler.found.airy();
            pressure = covered ? 0 : std::max(flow->pressure + wetted.density * depth, 0.0);
        }
        feeling_.addForce(feeler.arm, feeler.normal * (-pressure * feeling_.gravity));
        if (!inFlow) buoyed_ += pressure * feeler.normal.y;
        if (!feeler.wet()) return;
        const Chance fluidity = feeling_.cells.materials()[feeler.found.id()].spreading.chance;
        const double drag =
            hullDrag_ * (isLoop_ ? kSubmergedDragShare : 1) * wetted.density * kCertain / fluidity;
        if (feeling_.body.cavityAt(feeler.cell) != Topology::kOutside) {
            // What a body holds travels with it, and drags only on its turning.
            const double across = cross(feeler.arm, feeler.normal);
            const double along = dot(feeler.arm, feeler.normal);
            return feeling_.drag.addTurning(drag *
                                            (across * across + kSkinDragShare * along * along));
        }
        feeling_.wetCell = feeler.cell;
        feeling_.drag.add(feeler.arm, feeler.normal, drag);
        feeling_.drag.add(feeler.arm, tangent(feeler.normal), drag * kSkinDragShare);
        clinging_ += wetted.density / 4;
    }

    void finish() {
        Body& body = feeling_.body;
        // Liquid that weighs on a body is carried whole.
        const double carried =
            std::max(clinging_ + (buoyed_ > 0 ? kAddedMassShare * buoyed_ : -buoyed_),
                     kLeastDraught * lifted_ - body.massData.mass);
        body.external.carriedMass += carried;
        body.external.carriedInertia += carried * body.massData.inertia / body.massData.mass;
        feeling_.support.stiffness += std::max(lifted_, 0.0) * feeling_.gravity;
        feeling_.wet = true;
    }

    Feeling& feeling_;
    std::span<const Feeler> outline_;
    bool isLoop_ = false;  ///< Pressure is known only up to a constant.
    double hullDrag_;      ///< cells/s
    /// Neighbouring feelers with no open air among them.
    recycled::Vector<Wetted> arc_;
    recycled::Vector<Anchor> anchors_;
    // These three are masses of liquid: displaced, displaced per cell of depth, and clinging.
    double buoyed_ = 0;
    double lifted_ = 0;
    double clinging_ = 0;
};

}  // namespace

void addLiquid(Feeling& feeling, std::span<const Feeler> outline) {
    if (std::ranges::any_of(outline, &Feeler::wet)) Buoyancy(feeling, outline).run();
}

}  // namespace scree
