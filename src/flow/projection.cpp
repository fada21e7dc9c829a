#include "flow/projection.hpp"

#include <cmath>
#include <span>

#include "flow/coupling.hpp"
#include "flow/slots.hpp"

namespace scree::flow {
namespace {

using scalar::Face;
using scalar::Flank;

/// A face that was found link by link.
struct Opening {
    Side side;
    float area;  ///< As a share of a tile's side.
    Face face;
    Place beyond{};  ///< It has no patch unless it is bulk.
};

class Projection {
public:
    Projection(const PlaneKernels& kernels, Level& level, float gravity)
        : kernels_(kernels), level_(level), gravity_(gravity) {}

    void numberUnknowns(const Patches& patches) {
        level_.side = kTilesPerSide;
        level_.chunks.clear();
        level_.loosePlaces.clear();
        for (Patch* patch : patches.awake()) {
            if (patch->bulk.empty()) continue;
            patch->firstUnknown = level_.firstLoose();
            level_.chunks.push_back(patch->position);
        }
        for (Patch* patch : patches.awake()) {
            if (patch->firstUnknown == 0) continue;
            patch->firstLooseUnknown = level_.end();
            for (int index = kTilesPerChunk; index < patch->nodes.count; ++index) {
                const Point corner = Place{patch, index}.corner().cell();
                level_.loosePlaces.push_back({corner.x >> 2, corner.y >> 2});
            }
        }
        level_.reset();
    }

    /// Each unknown's residual is what would flow into its node under the last tick's pressures.
    void assemble(Patch& patch) {
        if (patch.firstUnknown == 0) return;
        const Nodes& nodes = patch.nodes;
        const TileMap cut(patch,
                          [](const Patch& each) -> const NodeSet& { return each.nodes.cut; });
        patch.rough = patch.bulk & (cut.ownOrBeside() | nodes.cut);
        assembleTiles(patch);
        patch.rough.forEach([&](int index) { assembleRough({&patch, index}); });
        (patch.granular & patch.bulk).forEach([&](int index) { part({&patch, index}); });
        const Slots& slots = *patch.slots;
        const NodeSet walled = NodeSet::where(nodes.count, [&](int index) {
            return (slots.walledSides[index] != 0) &
                   (nodes.pressure[index] <= kPeelingHead * gravity_ * slots.density[index]);
        });
        (walled & patch.bulk).forEach([&](int index) { peel({&patch, index}); });
    }

    /// `changes` are the solver's values.
    static void addPressures(Patch& patch, Level::Values& changes) {
        const auto add = [&](int index, float& change) {
            // Written so that NaN, which absurd densities could give, becomes 0.
            const float old = patch.nodes.pressure[index];
            change = std::abs(old + change) <= kGreatestPressure ? change : -old;
            patch.nodes.pressure[index] = old + change;
        };
        if (patch.firstUnknown == 0) return;
        float* tiles = &changes[patch.firstUnknown];
        for (int tile = 0; tile < kTilesPerChunk; ++tile) add(tile, tiles[tile]);
        for (int index = kTilesPerChunk; index < patch.nodes.count; ++index)
            add(index, changes[Place{&patch, index}.unknown()]);
    }

    void finishSides(Patch& patch, const Level::Values& changes) const {
        if (patch.firstUnknown == 0) return;
        const auto changesAt = [&](auto side) {
            return beside(
                patch, side, [&](Patch& each) { return &changes[each.firstUnknown]; },
                [](const Patch& each) { return each.firstUnknown != 0; });
        };
        kernels_.push(patch.bulk - patch.rough, &changes[patch.firstUnknown], bySide(changesAt),
                      *patch.slots);
        std::span<const HullFace> hull = patch.hullFaces;
        patch.rough.forEach([&](int index) { finishRough({&patch, index}, hull); });
    }

private:
    void assembleTiles(Patch& patch) {
        const auto beyond = [&](auto side) {
            const auto ofSlots = [&](const auto& planeOf) {
                return beside(
                    patch, side, [&](Patch& each) { return planeOf(*each.slots); },
                    [](const Patch& each) { return each.slots != nullptr; });
            };
            return Beyond{
                ofSlots([&](Slots& each) { return each.speed[opposite(side)].data(); }),
                ofSlots([&](Slots& each) { return each.mass[opposite(side)].data(); }),
                ofSlots([](Slots& each) { return each.density.data(); }),
                beside(patch, side, [](Patch& each) { return each.nodes.pressure.data(); }),
                beside(patch, side, [](Patch& each) { return each.nodes.fill.data(); }),
                beside(patch, side, [](Patch& each) { return each.nodes.open.data(); })};
        };
        kernels_.assemble(patch.bulk - patch.rough, patch.nodes, bySide(beyond), gravity_,
                          *patch.slots, level_, patch.firstUnknown);
        // The edges that leave the page are loose.
        const auto loosen = [&](Level::Values& weights, Side side, int tile) {
            const Place place{&patch, tile};
            const float weight = std::exchange(weights[place.unknown()], 0);
            if (weight > 0)
                patch.looseEdges.push_back(
                    {place.unknown(), place.tileBeside(side).unknown(), weight});
        };
        for (int along = 0; along < kTilesPerSide; ++along) {
            loosen(level_.toNext, kRight, (along + 1) * kTilesPerSide - 1);
            loosen(level_.toBelow, kDown, kTilesPerChunk - kTilesPerSide + along);
        }
    }

    /// Calls `visit(opening)` for each of a node's faces with liquid or air, and returns the sides
    /// that have no link.
    template <class Visit>
    std::uint8_t forEachOpening(Place place, const Visit& visit) const {
        std::uint8_t linked = 0;
        forEachLink(place, [&](Link link) {
            addSide(linked, link.side);
            const bool toAir = link.to.isThin();
            if (!toAir && link.to.life() == 0) return;
            float depth = 0;
            if (toAir && !isUpright(link.side)) {
                const Range rows = rangeAlong(1, link.cells);
                const int topWet =
                    std::countr_zero(static_cast<TileMask>(place.wet() | link.to.wet())) /
                    kTileSide;
                // Liquid that stands below a sill does not pass it.
                if (topWet >= rows.first + rows.length) return;
                depth =
                    static_cast<float>(2 * rows.first + rows.length - kTileSide) / (2 * kTileSide);
            }
            visit(
                Opening{link.side, static_cast<float>(countCells(link.cells)) / kTileSide,
                        scalar::faceBetween(link.side, flankOf(place, link.side),
                                            flankOf(link.to, opposite(link.side)), depth, gravity_),
                        toAir ? Place{} : link.to});
        });
        return kAllSides ^ linked;
    }

    /// The liquid is taken to fill the node, and to end at the wall.
    Opening peeledOpening(Place place, Side side) const {
        Flank own = flankOf(place, side);
        own.height = 1;
        return {side, 1, scalar::faceBetween(side, own, {}, 0, gravity_)};
    }

    void addToLevel(Place place, const Opening& opening) {
        const int own = place.unknown();
        const float weight = opening.area * opening.face.ease;
        level_.residual[own] -= opening.area * signOf(opening.side) * opening.face.speed;
        if (opening.beyond.patch == nullptr) {
            level_.ground[own] += weight;
        } else if (signOf(opening.side) > 0) {
            level_.join({own, opening.beyond.unknown(), weight}, place.patch->looseEdges);
        }
    }

    void assembleRough(Place place) {
        Slots& slots = place.slots();
        const int index = place.index;
        slots.walledSides[index] = forEachOpening(place, [&](const Opening& opening) {
            addSide((opening.beyond.patch != nullptr ? slots.bulkSides : slots.surfaceSides)[index],
                    opening.side);
            addToLevel(place, opening);
        });
        const auto life = static_cast<float>(place.life());
        level_.ground[place.unknown()] += scalar::giveOf(life, slots.density[index]);
        if (slots.surfaceSides[index] == 0 && !place.isCut())
            level_.residual[place.unknown()] -= scalar::drawOf(life, flankOf(place, kUp));
    }

    /// Air gets in between grains, so they hardly pull on each other.
    void part(Place place) {
        if (place.pressure() >= 0) return;
        const float give = kGiveInTension / place.slots().density[place.index];
        level_.ground[place.unknown()] += give;
        level_.residual[place.unknown()] -= give * place.pressure();
    }

    /// A wall cannot pull on liquid where air can get in between them, and elsewhere only a little.
    void peel(Place place) {
        Slots& slots = place.slots();
        const int index = place.index;
        const bool atSurface = slots.surfaceSides[index] != 0;
        const float head = place.pressure() / (gravity_ * slots.density[index]);
        if (!atSurface && head > -kCavitatingHead && !place.patch->granular.has(index)) return;
        for (const Side side : {kLeft, kRight, kUp}) {
            if (!hasBit(slots.walledSides[index], side) || (!atSurface && side != kUp)) continue;
            const bool hangs = side == kUp && head < -kHangingHead;
            const float speed = slots.speed[side][index] + (hangs ? gravity_ : 0);
            if (-signOf(side) * speed <= kPeelingSpeed) continue;
            addSide(slots.peeledSides[index], side);
            place.patch->rough.add(index);
            addToLevel(place, peeledOpening(place, side));
        }
    }

    /// It takes the node's own from the front of `hull`.
    void finishRough(Place place, std::span<const HullFace>& hull) const {
        Slots& slots = place.slots();
        const int index = place.index;
        BySide area{};
        BySide velocity{};
        BySide gain{};
        const auto add = [&](const Opening& opening) {
            area[opening.side] += opening.area;
            velocity[opening.side] += opening.area * opening.face.speed;
            gain[opening.side] += opening.area * (opening.face.speed - opening.face.before);
        };
        forEachOpening(place, add);
        forEachLane(slots.peeledSides[index],
                    [&](int side) { add(peeledOpening(place, static_cast<Side>(side))); });
        for (; !hull.empty() && hull.front().node == index; hull = hull.subspan(1)) {
            const HullFace& each = hull.front();
            add({each.side, each.area, {0, slots.speed[each.side][index], each.speed}});
        }
        for (const Side side : kSides) {
            const bool isWall = area[side] == 0;
            const float share = isWall ? 0 : 1 / area[side];
            slots.velocity[side][index] = velocity[side] * share;
            slots.gain[side][index] = isWall ? -slots.speed[side][index] : gain[side] * share;
        }
    }

    const PlaneKernels& kernels_;
    Level& level_;
    float gravity_;
};

void findContacts(Patch& patch, Coupling& coupling) {
    if (!isNearStamps(patch)) return;
    const NodeSet walled = NodeSet::where(
        patch.nodes.count, [&](int index) { return patch.slots->walledSides[index] != 0; });
    // Bodies feel powder for themselves, since most of it is at rest and no part of the flow.
    ((patch.bulk - patch.granular) & (walled | patch.nodes.cut)).forEach([&](int index) {
        coupling.findContacts({&patch, index});
    });
}

void drawInto(Rect drained, Patches& patches, Level& level) {
    forEachChunkIn(drained, [&](Point position, Rect part) {
        Patch* patch = patches.find(position);
        if (patch == nullptr || patch->firstUnknown == 0) return;
        for (int y = part.y; y < part.y + part.height; ++y) {
            forEachLane(patch->room[y] & bitRange(part.x, part.x + part.width), [&](int x) {
                const Place place = Spot{patch, x, y}.place();
                if (place.isBulk() && place.pressure() > 0)
                    level.residual[place.unknown()] -= 1.0F / kTileSide;
            });
        }
    });
}

}  // namespace

void project(Patches& patches, Multigrid& solver, float gravity, const FindFloater& floaters,
             std::span<const Rect> drained) {
    Projection projection(patches.planeKernels(), solver.finest(), gravity);
    projection.numberUnknowns(patches);
    patches.forEachAwake([&](Patch& patch) { projection.assemble(patch); });
    for (const Rect cells : drained) drawInto(cells, patches, solver.finest());
    Coupling coupling(floaters, gravity);
    recycled::Vector<Level::Edge>& edges = solver.finest().looseEdges;
    for (Patch* patch : patches.awake()) {
        edges.insert(edges.end(), patch->looseEdges.begin(), patch->looseEdges.end());
        findContacts(*patch, coupling);
    }
    coupling.subtractOutflow(solver.finest().residual);
    Level::Values& changes = solver.solve([&](const Level::Values& values, Level::Values& product) {
        coupling.apply(values, product);
    });
    patches.forEachAwake([&](Patch& patch) { Projection::addPressures(patch, changes); });
    coupling.finish();
    patches.forEachAwake([&](Patch& patch) { projection.finishSides(patch, changes); });
}

}  // namespace scree::flow
