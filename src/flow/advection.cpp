#include "flow/advection.hpp"

#include <cmath>

#include "base/mix.hpp"
#include "flow/interior.hpp"
#include "flow/loosening.hpp"
#include "flow/scatter.hpp"
#include "flow/slots.hpp"
#include "flow/tuning.hpp"

namespace scree::flow {
namespace {

/// Skin moves with the faces that it shares with bulk, and along them with that bulk. A thin node
/// that has no such face is spray.
void followBulk(Place place) {
    Slots& slots = place.slots();
    std::array<float, 2> velocity{};
    std::array<float, 2> gain{};
    float total = 0;
    std::uint8_t linked = 0;
    forEachLink(place, [&](Link link) {
        addSide(linked, link.side);
        if (!link.to.isBulk()) return;
        const Slots& bulk = link.to.slots();
        const int other = link.to.index;
        const Side back = opposite(link.side);
        if (!hasBit(bulk.surfaceSides[other], back)) return;
        const int axis = link.side / 2;
        const int along = 1 - axis;
        const float weight =
            slots.mass[link.side][place.index] * static_cast<float>(countCells(link.cells));
        velocity[axis] += weight * bulk.velocity[back][other];
        gain[axis] += weight * bulk.gain[back][other];
        velocity[along] += weight * bulk.meanVelocity(along, other);
        gain[along] += weight * (bulk.gain[2 * along][other] + bulk.gain[2 * along + 1][other]) / 2;
        total += weight;
        addSide(slots.bulkSides[place.index], link.side);
    });
    slots.walledSides[place.index] = kAllSides ^ linked;
    if (total == 0) return;
    for (const Side side : kSides) {
        slots.velocity[side][place.index] = velocity[side / 2] / total;
        slots.gain[side][place.index] = gain[side / 2] / total;
    }
}

void findSkin(Patch& patch) {
    const NodeSet thin = patch.awake - patch.bulk;
    if (thin.empty()) return;
    const NodeSet near = TileMap(patch, &Patch::bulkTiles).ownOrBeside();
    thin.forEach([&](int index) {
        if (near.has(patch.nodes.tile[index])) followBulk({&patch, index});
    });
}

/// From the value at a node's low side to that at its high one, in kVelocityUnit.
SCREE_ALWAYS_INLINE inline Ramp rampAlong(int axis, const ForSides<Plane<float>>& values, int index,
                                          Range range) {
    constexpr std::array<float, kTileSide + 1> kPerCell{0, 1, 1 / 2.0F, 1 / 3.0F, 1 / 4.0F};
    const float low = values[2 * axis][index] * kVelocityUnit;
    const float slope =
        (values[2 * axis + 1][index] * kVelocityUnit - low) * kPerCell[range.length];
    const float first = low + slope * (0.5F - static_cast<float>(range.first));
    return axis == 0 ? Ramp{first, slope, 0} : Ramp{first, 0, slope};
}

/// Adds how a velocity along an axis changes across it, from the bulk on either hand.
template <int Axis>
SCREE_ALWAYS_INLINE inline void addShear(Place place, Ramp& ramp) {
    constexpr Side kLow = Axis == 0 ? kUp : kLeft;
    const unsigned sides = place.slots().bulkSides[place.index] >> kLow & 3;
    const Place low = (sides & 1) != 0 ? place.bulkBeside(kLow) : place;
    const Place high = (sides & 2) != 0 ? place.bulkBeside(opposite(kLow)) : place;
    const float change =
        high.slots().meanVelocity(Axis, high.index) - low.slots().meanVelocity(Axis, low.index);
    const float slope = change * (sides == 3 ? 0.5F : 1) * (float{kVelocityUnit} / kTileSide);
    (Axis == 0 ? ramp.perRow : ramp.perColumn) = slope;
    ramp.first -= slope * ((kTileSide - 1) / 2.0F);
}

/// For bulk and skin.
Handout handOut(Place place, const Wear& wear) {
    const Slots& slots = place.slots();
    Handout handout{.smoothing = wear.smoothing[place.index],
                    .kept = wear.kept[place.index],
                    .followsGrid = !place.isThin()};
    for (int axis = 0; axis < 2; ++axis) {
        const Range range = rangeAlong(axis, place.open());
        handout.velocity[axis] = rampAlong(axis, slots.velocity, place.index, range);
        handout.gain[axis] = rampAlong(axis, slots.gain, place.index, range);
    }
    if (!handout.followsGrid) return handout;
    addShear<0>(place, handout.velocity[0]);
    addShear<1>(place, handout.velocity[1]);
    // Cells that come out of the interior have no velocity of their own to keep.
    if (place.patch->before && place.patch->before->interior.has(place.tile()))
        handout.smoothing = 1;
    return handout;
}

/// Whether a cell is a wall, or a wet one that falls at less than `speed`, in kVelocityUnit.
bool isSupport(Spot spot, int speed) {
    if (!hasBit(spot.patch->wasWet[spot.y], spot.x)) return spot.isWall();
    const ChunkField* field = spot.patch->before.get();
    if (field != nullptr && field->carries(spot.x, spot.y))
        return field->velocityAt(spot.x, spot.y).y < speed;
    return spot.stored().speed() * (kVelocityUnit / 16) < speed;
}

/// Spray falls freely, and skids on what it comes to lie on. Returns whether any of it flies.
bool accelerateSpray(Place place, float gravity, Move& move) {
    const float viscosity = place.slots().viscosity[place.index];
    const int pull = static_cast<int>(std::lround(std::min(gravity, kTopSpeed) * kVelocityUnit));
    const float kept = 1 - kSkidLoss - kWallDrag * viscosity * viscosity;
    const float friction =
        place.patch->granular.has(place.index) ? place.slots().friction[place.index] : 0;
    int fastest = 0;
    forEachLane(move.cells, [&](int lane) {
        Velocity& own = move.velocities[lane];
        int down = std::min(own.y + pull, static_cast<int>(kTopSpeed * kVelocityUnit));
        if (down > 0 && isSupport(place.spotOf(lane).moved({0, 1}), std::max(pull, 1))) {
            const float grip = friction * static_cast<float>(std::exchange(down, 0));
            const float skid = static_cast<float>(own.x) * kept;
            own.x = static_cast<std::int16_t>(skid - std::clamp(skid, -grip, grip));
            if (static_cast<float>(std::abs(own.x)) < kSlowestSkid * kVelocityUnit)
                move.cells &= static_cast<TileMask>(~bit(lane));
        }
        own.y = static_cast<std::int16_t>(down);
        fastest = std::max(fastest, std::abs(own.x) + std::abs(down));
    });
    return static_cast<float>(fastest) > kLivelySpeed * kVelocityUnit;
}

std::uint8_t ageBefore(Place place) {
    return place.patch->before ? place.patch->before->age[place.tile()] : 0;
}

/// Tiles at a surface or beside a body keep losing their liquid, and so take their age from the
/// bulk.
void findAges(Patch& patch, Plane<std::uint8_t>& ages) {
    const Nodes& nodes = patch.nodes;
    const Slots& slots = *patch.slots;
    if (patch.before) {
        for (int tile = 0; tile < kTilesPerChunk; ++tile)
            ages[tile] = patch.before->age[tile] & (nodes.life[tile] != 0 ? 0xff : 0);
    }
    const NodeSet partial = NodeSet::where(nodes.count, [&](int index) {
        return (nodes.fill[index] < kFullFill) & (slots.bulkSides[index] != 0);
    });
    (patch.awake & (partial | nodes.cut)).forEach([&](int index) {
        const Place place{&patch, index};
        std::uint8_t oldest = ageBefore(place);
        forEachSide([&](auto side) {
            if (hasBit(slots.bulkSides[index], side))
                oldest = std::max(oldest, ageBefore(place.bulkBeside(side)));
        });
        ages[index] = oldest;
    });
}

class Mover {
public:
    Mover(Patch& patch, const Advection& pass, const Patches& patches)
        : patch_(patch),
          pass_(pass),
          kernels_(patches.kernels()),
          planeKernels_(patches.planeKernels()) {}

    void run() {
        findAges(patch_, wear_.age);
        planeKernels_.wear(patch_.awake, patch_.nodes, *patch_.slots,
                           pass_.tick % kTicksPerAge == 0, wear_);
        moves_.reserve(kMostNodes);
        (patch_.awake - patch_.interior).forEach([&](int index) { planMove({&patch_, index}); });
        findSpills(patch_, planeKernels_).forEach([&](int tile) { planSpill({&patch_, tile}); });
        carryInterior(patch_, wear_, planeKernels_);
        remember();
        rememberPowder(patch_, pass_.gravity);
        if (!moves_.empty()) scatter(patch_, moves_);
    }

private:
    Move& addMove(Place place) {
        return moves_.emplace_back(Move{.velocities = velocitiesOf(place, pass_.launch),
                                        .corner = tileCorner(place.tile()),
                                        .cells = place.wet(),
                                        .bounces = place.isThin()});
    }

    void findSteps(Handout handout, Move& move) const {
        handout.corner = Spot{&patch_, move.corner.x, move.corner.y}.cell();
        handout.tick = static_cast<std::uint32_t>(pass_.tick);
        kernels_.advect(handout, move.cells, move.velocities, move.steps);
    }

    void planMove(Place place) {
        Move& move = addMove(place);
        const bool isSpray = place.isThin() && place.slots().bulkSides[place.index] == 0;
        if (isSpray) {
            const int earned = accelerateSpray(place, pass_.gravity, move) ? kSprayLife : 0;
            wear_.life[place.index] = static_cast<std::uint8_t>(std::max(place.life(), earned));
            wear_.age[place.index] = 0;
        }
        findSteps(isSpray ? Handout{} : handOut(place, wear_), move);
    }

    void planSpill(Place place) {
        Move& move = addMove(place);
        move.copies = true;
        move.shade = mix32(static_cast<std::uint32_t>(pass_.tick * kTilesPerChunk + place.index)) %
                     kShadeCount;
        findSteps(handOut(place, wear_), move);
        noteTaken(patch_, place.index, -kTileCells);
    }

    /// A split tile keeps the state of its liveliest node.
    void remember() {
        const Nodes& nodes = patch_.nodes;
        auto& [life, age, pressure, smoothing, kept] = wear_;
        for (int index = kTilesPerChunk; index < nodes.count; ++index) {
            const int tile = nodes.tile[index];
            if (life[index] <= life[tile]) continue;
            life[tile] = life[index];
            age[tile] = age[index];
            pressure[tile] = pressure[index];
        }
        std::copy_n(life.begin(), kTilesPerChunk, patch_.after->life.begin());
        std::copy_n(age.begin(), kTilesPerChunk, patch_.after->age.begin());
        std::copy_n(pressure.begin(), kTilesPerChunk, patch_.after->pressure.begin());
    }

    Patch& patch_;
    const Advection& pass_;
    const Kernels& kernels_;
    const PlaneKernels& planeKernels_;
    Wear wear_;
    recycled::Vector<Move> moves_;
};

}  // namespace

void advect(Patches& patches, const Advection& pass) {
    patches.forEachAwake(findSkin);
    patches.forEachAwake([&](Patch& patch) { Mover(patch, pass, patches).run(); });
    for (Patch* patch : patches.all()) {
        patch->before = nullptr;
        for (const auto& [to, parcel] : patch->leaving) arrive(to, parcel);
    }
    settleInterior(patches, pass.tick);
}

}  // namespace scree::flow
