// Pressure is in units in which a face gains the difference across it, over the mass between the
// two centres. So in water at rest it rises by `gravity` with each node of depth.
#include "flow/projection.hpp"

#include <cmath>

#include "flow/coupling.hpp"
#include "flow/tuning.hpp"

namespace scree::flow {
namespace {

/// Where bulk meets more bulk, or air.
struct Face {
    int from;    ///< A bulk slot.
    int to;      ///< A slot, or 0.
    int beyond;  ///< `to` if it is bulk, and otherwise 0, whose pressure is 0.
    Side side;   ///< Of `from`.
    float area;  ///< As a share of a tile's side.
    float ease;  ///< The speed that a unit of pressure gives it.
    float before;
    float speed;
};

class Projection {
public:
    Projection(Nodes& nodes, Slots& slots, float gravity, const FindFloater& floaters)
        : nodes_(nodes),
          slots_(slots),
          coupling_(nodes, slots, floaters, gravity),
          gravity_(gravity),
          pressures_(slots.bulkCount + 2) {
        faces_.reserve(3 * pressures_.size());
    }

    void run(Multigrid& solver) {
        for (int index = 1; index <= slots_.bulkCount; ++index) findFaces(index);
        assemble(solver.finest());
        coupling_.subtractOutflow(pressures_, solver.finest().residual);
        solver.solve(pressures_, [this](const Level::Values& values, Level::Values& product) {
            coupling_.apply(values, product);
        });
        for (int index = 1; index <= slots_.bulkCount; ++index) {
            // Written so that NaN, which absurd densities could give, becomes 0.
            float& pressure = pressures_[index];
            if (!(std::abs(pressure) <= kGreatestPressure)) pressure = 0;
            nodes_[slots_[index].node].pressure = pressure;
        }
        for (const Face& face : faces_) passToSides(face);
        coupling_.finish(pressures_);
        for (int index = 1; index < slots_.end(); ++index) finishSides(slots_[index]);
    }

private:
    SCREE_ALWAYS_INLINE Face& addFace(int from, int to, Side side, float area, float mass) {
        const Slot& own = slots_[from];
        const Slot& other = slots_[to];
        const Side back = opposite(side);
        const float speed =
            (own.density * own.momentum[side] + other.density * other.momentum[back]) /
            (own.density * own.weight[side] + other.density * other.weight[back]);
        return faces_.emplace_back(Face{from, to, slots_.isBulk(to) ? to : 0, side, area, 1 / mass,
                                        speed, isUpright(side) ? speed + gravity_ : speed});
    }

    void findFaces(int index) {
        Slot& slot = slots_[index];
        nodes_.forEachLink(slot.node, [&](Link link) {
            const int other = nodes_[link.to].slot;
            if (!slots_.isBulk(other)) return findSurface(index, link);
            slot.bulkBeside[link.side] = other;
            if (signOf(link.side) > 0)
                addFace(index, other, link.side, areaOf(link),
                        (slot.density + slots_[other].density) / 2);
        });
        const Node& node = nodes_[slot.node];
        if (node.walledSides != 0) peel(index);
        if (node.isCut() || node.walledSides != 0) coupling_.findContacts(index);
    }

    static float areaOf(Link link) { return static_cast<float>(countBits(link.cells)) / kTileSide; }

    /// Sleeping bulk is a wall, and so is gas that has nowhere to go.
    void findSurface(int index, Link link) {
        Slot& slot = slots_[index];
        const Node& beyond = nodes_[link.to];
        const float fill = nodes_.fillOf(link.to);
        if (fill >= 0.5F) return;
        const int firstRow = std::countr_zero(link.cells) / kTileSide;
        const int lastRow = (std::bit_width(link.cells) - 1) / kTileSide;
        const auto wet = static_cast<TileMask>(nodes_[slot.node].wet | beyond.wet);
        const bool overSill = isUpright(link.side) || std::countr_zero(wet) / kTileSide <= lastRow;
        if (!overSill) return;

        slot.atSurface = true;
        if (beyond.slot != 0) slots_[beyond.slot].bulkBeside[opposite(link.side)] = index;
        const float density = slots_[beyond.slot != 0 ? beyond.slot : index].density;
        const float mass = slot.density * (slot.fill - 0.5F) + density * fill;
        Face& face = addFace(index, beyond.slot, link.side, areaOf(link),
                             std::max(mass, kThinnestSurface * slot.density));
        if (isUpright(link.side)) return;
        // The pressure at a low or a high opening is not that at the node's centre.
        const float depth =
            static_cast<float>(firstRow + lastRow - (kTileSide - 1)) / (2 * kTileSide);
        face.speed += signOf(link.side) * gravity_ * depth * slot.density * face.ease;
    }

    /// A wall cannot pull on liquid where air can get in between them, and elsewhere only a little.
    void peel(int index) {
        Slot& slot = slots_[index];
        const Node& node = nodes_[slot.node];
        const float head = node.pressure / (gravity_ * slot.density);
        if (head > (slot.atSurface ? 0.125F : -kCavitatingHead)) return;
        for (const Side side : {kLeft, kRight, kUp}) {
            if (!hasBit(node.walledSides, side) || (!slot.atSurface && side != kUp)) continue;
            const bool hangs = side == kUp && head < -0.25F;
            const float speed = slot.speedAt(side) + (hangs ? gravity_ : 0);
            if (-signOf(side) * speed <= kPeelingSpeed) continue;
            addFace(index, 0, side, 1, slot.density / 2);
            slot.peeling = true;
        }
    }

    /// Each unknown's residual is what would flow into its node under the last tick's pressures.
    void assemble(Level& level) {
        level.places.resize(slots_.bulkCount + 1);
        level.reset();
        for (int index = 1; index <= slots_.bulkCount; ++index) {
            const Slot& slot = slots_[index];
            const Node& node = nodes_[slot.node];
            const Point corner = node.corner.cell();
            level.places[index] = {corner.x >> 2, corner.y >> 2};
            pressures_[index] = node.pressure;
            level.ground[index] =
                (node.life > kLifeLostPerNode ? kGive : kGiveAtRim) / slot.density;
            if (!slot.atSurface && !node.isCut() && node.life > kSpentLife)
                level.residual[index] = -kVoidClosing * kTileSide * (1 - slot.fill);
        }
        for (const Face& face : faces_) {
            const float outflow = face.area * (signOf(face.side) * face.speed + pushOn(face));
            level.residual[face.from] -= outflow;
            if (face.beyond == 0) {
                level.ground[face.from] += face.area * face.ease;
            } else {
                level.residual[face.beyond] += outflow;
                level.join(face.from, face.beyond, face.area * face.ease, isUpright(face.side));
            }
        }
    }

    /// The speed that pressure gives a face, out of its first slot.
    float pushOn(const Face& face) const {
        return face.ease * (pressures_[face.from] - pressures_[face.beyond]);
    }

    void passToSides(const Face& face) {
        const float speed = face.speed + signOf(face.side) * pushOn(face);
        slots_[face.from].addFace(face.side, face.area, speed, face.before);
        if (face.to != 0)
            slots_[face.to].addFace(opposite(face.side), face.area, speed, face.before);
    }

    /// The bulk must have been finished before the rest.
    void finishSides(Slot& slot) {
        for (const Side side : kSides) {
            const bool isWall = slot.area[side] == 0;
            const float share = isWall ? 0 : 1 / slot.area[side];
            slot.velocity[side] *= share;
            slot.gain[side] = isWall ? -slot.speedAt(side) : slot.gain[side] * share;
        }
        if (slot.kind != Slot::Kind::Bulk) followBulk(slot);
    }

    /// Skin moves with the faces that it shares with bulk, and along them with that bulk.
    void followBulk(Slot& slot) {
        std::array<float, 2> velocity{};
        std::array<float, 2> gain{};
        float total = 0;
        for (const Side side : kSides) {
            if (slot.bulkBeside[side] == 0) continue;
            const Slot& bulk = slots_[slot.bulkBeside[side]];
            const int axis = side / 2;
            const int along = 1 - axis;
            const float weight = slot.weight[side] * slot.area[side];
            velocity[axis] += weight * slot.velocity[side];
            gain[axis] += weight * slot.gain[side];
            velocity[along] += weight * bulk.meanVelocity(along);
            gain[along] += weight * (bulk.gain[2 * along] + bulk.gain[2 * along + 1]) / 2;
            total += weight;
        }
        nodes_[slot.node].pressure = 0;
        if (total == 0) return;
        slot.kind = Slot::Kind::Skin;
        for (const Side side : kSides) {
            slot.velocity[side] = velocity[side / 2] / total;
            slot.gain[side] = gain[side / 2] / total;
        }
    }

    Nodes& nodes_;
    Slots& slots_;
    Coupling coupling_;
    float gravity_;
    Level::Values pressures_;
    recycled::Vector<Face> faces_;
};

}  // namespace

void project(Nodes& nodes, Slots& slots, Multigrid& solver, float gravity,
             const FindFloater& floaters) {
    Projection(nodes, slots, gravity, floaters).run(solver);
}

}  // namespace scree::flow
