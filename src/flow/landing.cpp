#include "flow/landing.hpp"

#include <climits>
#include <optional>

#include "base/mix.hpp"
#include "flow/tuning.hpp"

namespace scree::flow {
namespace {

/// The depth of bulk that no surface is connected to.
constexpr int kSealed = INT_MAX;
/// A defect looks for its partner among this many of its group.
constexpr int kPartnersTried = 12;
/// A hole draws a cell from at most this many nodes away from where it comes to the surface.
constexpr int kFarthestDraw = 3;
/// A hole at a surface with less shelter than this, out of 68, is a tear if the liquid is fast.
constexpr int kTornShelter = 46;
/// A cell may be drawn into a hole that has up to this much less shelter than it has itself.
constexpr int kShelterSlack = 4;

/// The cells round a tile, from which the shelter of each of its own follows. A wet cell counts 2
/// and a wall 1.
class Surround {
public:
    Surround(Patches& patches, Spot corner)
        : wet_(patches.window(corner, &Patch::wet)), wall_(patches.window(corner, &Patch::wall)) {}

    /// Over the 3×3 cells round one.
    int close(int lane) const { return sum(lane, 0x0e0e0e00); }
    /// The same, and once more over the 5×5.
    int wide(int lane) const { return close(lane) + sum(lane, 0x1f1f1f1f1f); }
    /// Whether most of a cell's neighbours are wet.
    bool buries(int lane) const { return close(lane) > (wall_ != 0 ? 9 : 8); }
    /// Whether at least two of a wet cell's neighbours are dry.
    bool exposes(int lane) const { return close(lane) < 15; }

private:
    int sum(int lane, Bits kernel) const {
        kernel <<= 8 * laneOffset(lane).y + laneOffset(lane).x;
        return 2 * countBits(wet_ & kernel) + (wall_ != 0 ? countBits(wall_ & kernel) : 0);
    }

    Bits wet_;
    Bits wall_;
};

/// A cell that has no place, or a place that has no cell.
struct Defect {
    Spot at;
    Point cell;
    Parcel parcel;
    int node = 0;
    int group = 0;  ///< Its unknown in the level that is being searched, or 0 once it is paired.
    int next = -1;  ///< In its group's list.

    bool isHole() const { return parcel.identity == 0; }
};

/// The best cell of a search so far.
struct Choice {
    Point near;
    bool wantsVacancy = false;
    std::optional<Spot> spot;
    int order = INT_MAX;
};

int distanceBetween(Point a, Point b) {
    return std::abs(a.x - b.x) + std::abs(a.y - b.y);
}

class Landing {
public:
    Landing(Nodes& nodes, const Slots& slots, std::uint64_t tick)
        : nodes_(nodes),
          patches_(nodes.patches),
          slots_(slots),
          tick_(static_cast<std::uint32_t>(tick)) {}

    void run(const Multigrid& solver, std::span<const Surplus> surplus) {
        defects_.reserve(2 * surplus.size());
        for (const auto& [at, parcel] : surplus)
            defects_.push_back({at, at.cell(), parcel, nodes_.at(at)});
        for (int index = 1; index < slots_.end(); ++index) findHoles(slots_[index]);
        if (defects_.empty()) return;
        findDepths();
        const recycled::Vector<int> unpaired = pairUp(solver);
        for (const int index : unpaired) {
            if (!defects_[index].isHole()) raise(defects_[index]);
        }
        for (const int index : unpaired) {
            if (defects_[index].isHole() && defects_[index].at.isVacant()) draw(defects_[index]);
        }
    }

private:
    static TileMask vacanciesOf(const Node& node) {
        return node.cellsIn(&Patch::room) & static_cast<TileMask>(~node.cellsIn(&Patch::wet));
    }

    void findHoles(const Slot& slot) {
        const Node& node = nodes_[slot.node];
        const TileMask vacant =
            slot.peeling || slot.kind == Slot::Kind::Spray ? 0 : vacanciesOf(node);
        if (vacant == 0) return;
        const Surround surround(patches_, node.corner);
        forEachLane(vacant, [&](int lane) {
            if (surround.buries(lane))
                defects_.push_back({node.spotOf(lane), node.spotOf(lane).cell(), {}, slot.node});
        });
    }

    /// In nodes from a surface, by a breadth-first search.
    void findDepths() {
        depths_.assign(slots_.end(), 0);
        recycled::Vector<int> open;
        open.reserve(slots_.bulkCount);
        for (int index = 1; index <= slots_.bulkCount; ++index) {
            if (slots_[index].atSurface) open.push_back(index);
            depths_[index] = slots_[index].atSurface ? 0 : kSealed;
        }
        for (std::size_t done = 0; done < open.size(); ++done) {
            for (const int other : slots_[open[done]].bulkBeside) {
                if (depths_[other] != kSealed) continue;
                depths_[other] = depths_[open[done]] + 1;
                open.push_back(other);
            }
        }
    }

    /// Climbs the solver's aggregates, until a defect is nearer to the surface than to any partner.
    /// Returns those that found none.
    recycled::Vector<int> pairUp(const Multigrid& solver) {
        recycled::Vector<int> seeking;
        recycled::Vector<int> unpaired;
        for (int index = 0; index < std::ssize(defects_); ++index) {
            defects_[index].group = nodes_[defects_[index].node].slot;
            (slots_.isBulk(defects_[index].group) ? seeking : unpaired).push_back(index);
        }
        recycled::Vector<int> lists;
        for (int level = 0; !seeking.empty(); ++level) {
            lists.assign(solver.level(level).size() + 1, -1);
            for (const int index : seeking) pairOrList(index, lists[defects_[index].group]);
            std::erase_if(seeking, [&](int index) {
                Defect& defect = defects_[index];
                if (defect.group == 0) return true;
                const bool givesUp = level + 1 == solver.levelCount() ||
                                     (1 << level) / 2 > depths_[nodes_[defect.node].slot];
                givesUp ? unpaired.push_back(index)
                        : void(defect.group = solver.level(level).parents[defect.group]);
                return givesUp;
            });
        }
        return unpaired;
    }

    /// A group's list holds only cells, or only holes.
    void pairOrList(int index, int& first) {
        Defect& defect = defects_[index];
        if (first < 0 || defects_[first].isHole() == defect.isHole()) {
            defect.next = std::exchange(first, index);
            return;
        }
        int* nearest = &first;
        int least = INT_MAX;
        int tries = kPartnersTried;
        for (int* entry = &first; *entry >= 0 && tries-- > 0; entry = &defects_[*entry].next) {
            const int distance = distanceBetween(defects_[*entry].cell, defect.cell);
            if (distance >= least) continue;
            least = distance;
            nearest = entry;
        }
        Defect& partner = defects_[*nearest];
        *nearest = partner.next;
        defect.group = partner.group = 0;
        const Defect& cell = defect.isHole() ? partner : defect;
        shove(cell.at, (defect.isHole() ? defect : partner).at, cell.parcel);
    }

    /// Each cell on the line takes the place of the next, so that none goes far. Where the line
    /// leaves the moving liquid, the two ends are joined some other way round, and the rest is
    /// skipped.
    void shove(Spot from, Spot vacancy, Parcel parcel) {
        forEachStep(vacancy.cell() - from.cell(), [&](Point step) {
            from = patches_.near(from, step);
            if (!from.hasLanded()) return false;
            const Parcel displaced = from.parcel();
            from.replace(std::exchange(parcel, displaced));
            return true;
        });
        vacancy.land(parcel);
    }

    /// The node at which the way up from a defect reaches the surface, and a cell of it.
    std::pair<int, Point> surfaceOver(const Defect& defect) {
        const std::uint32_t roll =
            mix32(static_cast<std::uint32_t>(packPoint(defect.cell) % 0xfffffffb) + tick_);
        const int start = nodes_[defect.node].slot;
        int slot = start;
        for (std::uint32_t turn = roll; depths_[slot] > 0 && depths_[slot] != kSealed; ++turn) {
            const int other = slots_[slot].bulkBeside[turn % 4];
            if (other == 0 || depths_[other] >= depths_[slot]) {
                if (!leadsUp(slot)) break;
                continue;
            }
            // The surface may have drawn back from there in this tick.
            if (depths_[other] <= kFarthestDraw &&
                nodes_[slots_[other].node].cellsIn(&Patch::wet) == 0)
                break;
            slot = other;
        }
        if (slot == start) return {defect.node, defect.cell};
        return {slots_[slot].node,
                nodes_[slots_[slot].node].spotOf(static_cast<int>(roll >> 28)).cell()};
    }

    /// Among walls a side may have two nodes, of which a slot knows only one.
    bool leadsUp(int slot) const {
        return std::ranges::any_of(slots_[slot].bulkBeside, [&](int other) {
            return other != 0 && depths_[other] < depths_[slot];
        });
    }

    /// Searches outwards from a node, ring by ring, for the most sheltered vacancy or the most
    /// exposed cell that is close to `near`. A vacancy is sought for as far as it takes.
    std::optional<Spot> pick(int start, Point near, bool wantsVacancy) {
        Choice best{.near = near, .wantsVacancy = wantsVacancy};
        ++search_;
        ring_.clear();
        visit(start);
        std::size_t done = 0;
        for (int ring = 0; done < ring_.size() && (ring < 2 || !best.spot); ++ring) {
            if (!wantsVacancy && ring > kFarthestDraw) break;
            for (const std::size_t end = ring_.size(); done < end; ++done) {
                const TileMask wet = nodes_[ring_[done]].cellsIn(&Patch::wet);
                consider(nodes_[ring_[done]], wet, best);
                if (ring > 0 && best.spot) continue;
                nodes_.forEachLink(ring_[done], [&](Link link) {
                    if ((wet & link.cells) != 0 || (wantsVacancy && !best.spot)) visit(link.to);
                });
            }
        }
        return best.spot;
    }

    void consider(const Node& node, TileMask wet, Choice& best) {
        const TileMask candidates = node.cellsIn(&Patch::room) & (best.wantsVacancy ? ~wet : wet);
        if (candidates == 0) return;
        const Surround surround(patches_, node.corner);
        const Point corner = node.corner.cell();
        forEachLane(candidates, [&](int lane) {
            if (!best.wantsVacancy && !surround.exposes(lane)) return;
            const int shelter = surround.wide(lane);
            const int cost = (best.wantsVacancy ? -shelter : shelter) +
                             distanceBetween(corner + laneOffset(lane), best.near);
            // Ties go to another lane in each tick, so that no side is favoured.
            const int order = cost * kTileCells + (lane ^ static_cast<int>(tick_ % kTileCells));
            if (order >= best.order) return;
            best.order = order;
            best.spot = node.spotOf(lane);
        });
    }

    void visit(int node) {
        if (std::ssize(seen_) <= node) seen_.resize(nodes_.end());
        if (std::exchange(seen_[node], search_) != search_) ring_.push_back(node);
    }

    void raise(Defect& defect) {
        if (!slots_.isBulk(nodes_[defect.node].slot) && defect.at.hasLanded()) {
            // Drops that meet share their momentum.
            Parcel other = defect.at.parcel();
            const Velocity own = defect.parcel.velocity;
            other.velocity = defect.parcel.velocity = {
                static_cast<std::int16_t>((own.x + other.velocity.x) / 2),
                static_cast<std::int16_t>((own.y + other.velocity.y) / 2)};
            defect.at.replace(other);
        }
        const auto [start, near] = surfaceOver(defect);
        // There is one, since each cell has left a place in the same enclosure.
        shove(defect.at, pick(start, near, true).value(), defect.parcel);
    }

    int shelterAt(Spot spot) {
        const Spot corner{spot.patch, spot.x & -kTileSide, spot.y & -kTileSide};
        return Surround(patches_, corner).wide(std::countr_zero(tileBit(spot.x, spot.y)));
    }

    bool isFastBeside(Spot hole) {
        const Spot above = patches_.near(hole, {0, -1});
        const Velocity velocity =
            (above.isWet() ? above : patches_.near(hole, {0, 1})).parcel().velocity;
        return static_cast<float>(std::abs(velocity.x) + std::abs(velocity.y)) >
               kTearingSpeed * kVelocityUnit;
    }

    void draw(const Defect& hole) {
        const Node node = nodes_[hole.node];
        const int shelter = shelterAt(hole.at);
        if (depths_[node.slot] == 0 && shelter < kTornShelter && isFastBeside(hole.at)) return;
        const auto [start, near] = surfaceOver(hole);
        const std::optional<Spot> source = pick(start, near, false);
        if (!source || shelterAt(*source) - kShelterSlack >= shelter) return;
        // Near walls or near rest, cells are drawn only downwards, or drops would hang for ever.
        const bool nearWall = node.isCut() || node.walledSides != 0;
        const bool spent = node.life <= kSpentLife;
        const bool mayRise = start == hole.node ? !nearWall && !spent : !nearWall || !spent;
        if (mayRise || source->cell().y < hole.cell.y) shove(*source, hole.at, source->pickUp());
    }

    Nodes& nodes_;
    Patches& patches_;
    const Slots& slots_;
    std::uint32_t tick_;
    recycled::Vector<Defect> defects_;
    recycled::Vector<int> depths_;  ///< By slot.
    // For pick().
    recycled::Vector<int> ring_;
    recycled::Vector<int> seen_;  ///< By node: the last search that reached it.
    int search_ = 0;
};

}  // namespace

void landAll(Nodes& nodes, const Slots& slots, const Multigrid& solver,
             std::span<const Surplus> surplus, std::uint64_t tick) {
    Landing(nodes, slots, tick).run(solver, surplus);
}

}  // namespace scree::flow
