#include "flow/landing.hpp"

#include <climits>
#include <optional>

#include "base/mix.hpp"
#include "flow/pairing.hpp"
#include "flow/shelter.hpp"
#include "flow/tuning.hpp"

namespace scree::flow {
namespace {

bool isAtSurface(Place place) {
    return !place.isBulk() || place.slots().surfaceSides[place.index] != 0;
}

/// It also lists the surfaces that the liquid has not drawn back from.
void findHoles(Patch& patch) {
    const Nodes& nodes = patch.nodes;
    const Slots& slots = *patch.slots;
    ChunkBits vacant;
    for (int y = 0; y < kChunkSide; ++y) vacant[y] = patch.room[y] & ~patch.wet[y];
    Plane<TileMask> gaps;
    findTiles(vacant, gaps.data());
    for (int index = kTilesPerChunk; index < nodes.count; ++index)
        gaps[index] = gaps[nodes.tile[index]];
    for (int index = 0; index < nodes.count; ++index) gaps[index] &= nodes.open[index];

    const NodeSet surfaces = NodeSet::where(nodes.count, [&](int index) {
        return (slots.surfaceSides[index] != 0) & (gaps[index] != nodes.open[index]);
    });
    (surfaces & patch.bulk).forEach([&](int index) { patch.surfaces.push_back({&patch, index}); });

    const NodeSet gappy = NodeSet::where(nodes.count, [&](int index) {
        const bool isSpray = (nodes.fill[index] < kFullFill / 2) & (slots.bulkSides[index] == 0);
        return (gaps[index] != 0) & (slots.peeledSides[index] == 0) & !isSpray;
    });
    (gappy & patch.awake).forEach([&](int index) {
        const Place place{&patch, index};
        if (const TileMask holes = gaps[index] & Shelter(place.corner()).buried(); holes != 0)
            patch.holes.emplace_back(index, holes);
    });
}

/// The best cell of a search so far.
struct Choice {
    Point near;
    bool wantsVacancy = false;
    std::optional<Spot> spot;
    int shelter = 0;
    int order = INT_MAX;
};

class Landing {
public:
    Landing(Patches& patches, std::uint64_t tick)
        : patches_(patches), tick_(static_cast<std::uint32_t>(tick)) {}

    /// Takes a cell that has no partner to the surface.
    void raise(Unpaired& each) {
        Defect& defect = each.defect;
        if (!defect.at.place().isBulk() && defect.at.hasLanded()) {
            // Drops that meet share their momentum.
            Parcel other = defect.at.parcel();
            const Velocity own = defect.parcel.velocity;
            other.velocity = defect.parcel.velocity = {
                static_cast<std::int16_t>((own.x + other.velocity.x) / 2),
                static_cast<std::int16_t>((own.y + other.velocity.y) / 2)};
            defect.at.replace(other);
        }
        const auto [start, near] = surfaceOver(each);
        shove(defect.at, findVacancy(start, near), defect.parcel);
    }

    /// Fills a hole that has no partner from the surface.
    void draw(const Unpaired& each) {
        const Spot hole = each.defect.at;
        const Place place = hole.place();
        const int shelter = Shelter(place.corner()).wide(std::countr_zero(tileBit(hole.x, hole.y)));
        if (isAtSurface(place) && shelter < kTornShelter && isFastBeside(hole)) return;
        const auto [start, near] = surfaceOver(each);
        const Choice source = pick(start, near, false, kFarthestDraw);
        if (!source.spot || source.shelter - kShelterSlack >= shelter) return;
        // Near walls or near rest, cells are drawn only downwards, or drops would hang for ever.
        // Air gets through powder, so that sucks nothing up.
        const bool nearWall = place.isCut() || place.slots().walledSides[place.index] != 0;
        const bool spent = place.patch->after->life[place.tile()] <= kSpentLife;
        const bool mayRise = start == place ? !nearWall && !spent : !nearWall || !spent;
        if ((mayRise && !place.patch->granular.has(place.index)) ||
            source.spot->cell().y < hole.cell().y)
            shove(*source.spot, hole, source.spot->pickUp());
    }

private:
    /// The node at which a defect is to reach the surface, and a cell of it.
    std::pair<Place, Point> surfaceOver(const Unpaired& each) const {
        const Point cell = each.defect.at.cell();
        const Place own = each.defect.at.place();
        if (isAtSurface(own)) return {own, cell};
        const std::uint32_t roll =
            mix32(static_cast<std::uint32_t>(packPoint(cell) % 0xfffffffb) + tick_);
        Place best = own;
        int least = kLongestRay;
        if (each.surface.patch != nullptr) {
            best = each.surface;
            least = std::min(least, distanceBetween(best.corner().cell(), cell) / kTileSide + 1);
        }
        // One in a straight line may be nearer. Left and right take turns to be first.
        const auto first = static_cast<Side>(roll & 1);
        for (const Side side : {kUp, first, opposite(first), kDown}) {
            Place at = own;
            for (int steps = 1; steps <= least && hasBit(at.slots().bulkSides[at.index], side);
                 ++steps) {
                const Place next = at.bulkBeside(side);
                // The surface may have drawn back from there in this tick.
                const bool isDry = next.cellsIn(&Patch::wet) == 0;
                if (!isDry) at = next;
                if (!isDry && !isAtSurface(at)) continue;
                best = at;
                least = steps - 1;
            }
        }
        return {best, best == own ? cell : best.spotOf(static_cast<int>(roll >> 28)).cell()};
    }

    /// A bubble is a surface too, and may have filled. The way out that one cell finds from there
    /// then serves all that follow it.
    Spot findVacancy(Place start, Point near) {
        const auto earlier = exits_.find(start.nodes().search[start.index]);
        const std::optional<Spot> exit =
            earlier != exits_.end() ? std::optional(earlier->second) : std::nullopt;
        const Choice close = pick(start, near, true, kFarthestDraw);
        if (close.spot) return *close.spot;
        const std::uint32_t failed = search_;
        // There is one, since each cell has left a place in the same enclosure.
        const Spot found =
            pick(exit ? exit->place() : start, exit ? exit->cell() : near, true, INT_MAX)
                .spot.value();
        return exits_[failed] = exits_[search_] = found;
    }

    /// Searches outwards from a node, ring by ring, for the most sheltered vacancy or the most
    /// exposed cell that is close to `near`.
    Choice pick(Place start, Point near, bool wantsVacancy, int lastRing) {
        Choice best{.near = near, .wantsVacancy = wantsVacancy};
        search_ = patches_.startSearch();
        ring_.clear();
        visit(start);
        std::size_t done = 0;
        for (int ring = 0; done < ring_.size() && (ring < 2 || !best.spot); ++ring) {
            if (ring > lastRing) break;
            for (const std::size_t end = ring_.size(); done < end; ++done) {
                const Place place = ring_[done];
                patches_.surround(place);
                const TileMask wet = place.cellsIn(&Patch::wet);
                consider(place, wet, best);
                if (ring > 0 && best.spot) continue;
                forEachLink(place, [&](Link link) {
                    if ((wet & link.cells) != 0 || (wantsVacancy && !best.spot)) visit(link.to);
                });
            }
        }
        return best;
    }

    void consider(Place place, TileMask wet, Choice& best) const {
        TileMask candidates = place.cellsIn(&Patch::room) & (best.wantsVacancy ? ~wet : wet);
        if (candidates == 0) return;
        const Shelter shelters(place.corner());
        if (!best.wantsVacancy) candidates &= shelters.exposed();
        const Point corner = place.corner().cell();
        int least = INT_MAX;
        // Ties go to another lane in each tick, so that no side is favoured.
        const auto turn = static_cast<int>(tick_ % kTileCells);
        forEachLane(candidates, [&](int lane) {
            const int cost = (best.wantsVacancy ? -shelters.wide(lane) : shelters.wide(lane)) +
                             distanceBetween(corner + laneOffset(lane), best.near);
            least = std::min(least, cost * kTileCells + (lane ^ turn));
        });
        if (least >= best.order) return;
        const int lane = (least & (kTileCells - 1)) ^ turn;
        best.order = least;
        best.spot = place.spotOf(lane);
        best.shelter = shelters.wide(lane);
    }

    void visit(Place place) {
        if (std::exchange(place.nodes().search[place.index], search_) != search_)
            ring_.push_back(place);
    }

    static bool isFastBeside(Spot hole) {
        const Spot above = hole.moved({0, -1});
        const Spot beside = above.isWet() ? above : hole.moved({0, 1});
        if (!beside.hasLanded()) return false;
        const Velocity velocity = beside.parcel().velocity;
        return static_cast<float>(std::abs(velocity.x) + std::abs(velocity.y)) >
               kTearingSpeed * kVelocityUnit;
    }

    Patches& patches_;
    std::uint32_t tick_;
    recycled::Map<std::uint32_t, Spot> exits_;  ///< By search, for those that went far.
    // For pick().
    recycled::Vector<Place> ring_;
    std::uint32_t search_ = 0;
};

}  // namespace

void landAll(Patches& patches, const Multigrid& solver, std::uint64_t tick) {
    patches.forEachAwake(findHoles);
    pairDefects(patches, solver, tick);
    Landing landing(patches, tick);
    // A search may add patches, which have no defects.
    const std::size_t count = patches.all().size();
    for (std::size_t index = 0; index < count; ++index) {
        for (Unpaired& each : patches.all()[index]->unpaired) {
            if (!each.defect.isHole()) landing.raise(each);
        }
    }
    for (std::size_t index = 0; index < count; ++index) {
        for (const Unpaired& each : patches.all()[index]->unpaired) {
            if (each.defect.isHole() && each.defect.at.isVacant()) landing.draw(each);
        }
    }
}

}  // namespace scree::flow
