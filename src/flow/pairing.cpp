#include "flow/pairing.hpp"

#include <climits>
#include <numeric>

#include "base/mix.hpp"
#include "flow/tuning.hpp"

namespace scree::flow {
namespace {

/// The aggregates of the levels below this each lie in one patch.
constexpr int kFirstWideLevel = 5;
static_assert(1 << (kFirstWideLevel - 1) == kTilesPerSide);

struct Seeker {
    Unpaired own;
    Point cell;
    int next = -1;  ///< In its group's list.
    bool atSurface = false;
    bool paired = false;
};

struct Group {
    int firstSeeker = -1;
    int surface = -1;  ///< In the list of all.
};

class Pairing {
public:
    explicit Pairing(const Multigrid& solver) : solver_(solver) {
        int count = 0;
        for (int level = 0; level < solver.levelCount(); ++level) {
            firstGroups_.push_back(count);
            count += solver.level(level).end();
        }
        groups_.resize(count);
    }

    /// Gives each aggregate one of its nodes at a surface, and another in each tick.
    void chooseSurfaces(const Patches& patches, std::uint64_t tick) {
        for (Patch* patch : patches.awake())
            surfaces_.insert(surfaces_.end(), patch->surfaces.begin(), patch->surfaces.end());
        const auto count = static_cast<std::uint32_t>(surfaces_.size());
        if (count == 0) return;
        std::uint32_t stride = count * 5 / 8;
        while (std::gcd(stride, count) != 1) ++stride;
        std::uint32_t index = mix32(static_cast<std::uint32_t>(tick)) % count;
        for (std::uint32_t done = 0; done < count; ++done, index = (index + stride) % count) {
            int unknown = surfaces_[index].unknown();
            for (int level = 1; level < solver_.levelCount(); ++level) {
                unknown = solver_.level(level - 1).parentOf(unknown);
                int& surface = groupAt(level, unknown).surface;
                if (surface >= 0) break;
                surface = static_cast<int>(index);
            }
        }
    }

    /// Searches the levels from `first` up to `end`.
    void climb(recycled::Vector<Seeker>& seekers, int first, int end) {
        recycled::Vector<int> seeking;
        seeking.reserve(seekers.size());
        for (int index = 0; index < std::ssize(seekers); ++index) {
            if (seekers[index].own.group != 0) seeking.push_back(index);
        }
        for (int level = first; level < end && !seeking.empty(); ++level) {
            for (const int index : seeking)
                pairOrList(seekers, index, groupAt(level, seekers[index].own.group).firstSeeker);
            std::erase_if(seeking, [&](int index) { return !goesOn(seekers[index], level); });
        }
    }

private:
    Group& groupAt(int level, int unknown) { return groups_[firstGroups_[level] + unknown]; }

    bool goesOn(Seeker& seeker, int level) {
        if (seeker.paired) return false;
        int& group = seeker.own.group;
        const int surface = groupAt(level, group).surface;
        if (surface >= 0) seeker.own.surface = surfaces_[surface];
        const bool seeks =
            surface < 0 && !(level > 0 && seeker.atSurface) && level + 1 < solver_.levelCount();
        group = seeks ? solver_.level(level).parentOf(group) : 0;
        return seeks;
    }

    /// A group's list holds only cells, or only holes.
    static void pairOrList(recycled::Vector<Seeker>& seekers, int index, int& first) {
        Seeker& seeker = seekers[index];
        const bool isHole = seeker.own.defect.isHole();
        if (first < 0 || seekers[first].own.defect.isHole() == isHole) {
            seeker.next = std::exchange(first, index);
            return;
        }
        int* nearest = &first;
        int least = INT_MAX;
        int tries = kPartnersTried;
        for (int* entry = &first; *entry >= 0 && tries-- > 0; entry = &seekers[*entry].next) {
            const int distance = distanceBetween(seekers[*entry].cell, seeker.cell);
            if (distance >= least) continue;
            least = distance;
            nearest = entry;
        }
        Seeker& partner = seekers[*nearest];
        *nearest = partner.next;
        seeker.paired = partner.paired = true;
        const Defect& cell = (isHole ? partner : seeker).own.defect;
        shove(cell.at, (isHole ? seeker : partner).own.defect.at, cell.parcel);
    }

    const Multigrid& solver_;
    recycled::Vector<int> firstGroups_;  ///< By level.
    recycled::Vector<Group> groups_;
    recycled::Vector<Place> surfaces_;
};

recycled::Vector<Seeker> seekersOf(Patch& patch) {
    recycled::Vector<Seeker> seekers;
    seekers.reserve(2 * patch.surplus.size() + patch.holes.size());
    const auto add = [&](const Defect& defect, Place place) {
        const bool isBulk = place.isBulk();
        seekers.push_back({{defect, {}, isBulk ? place.unknown() : 0},
                           defect.at.cell(),
                           -1,
                           isBulk && place.slots().surfaceSides[place.index] != 0});
    };
    for (const Defect& defect : patch.surplus) add(defect, defect.at.place());
    for (const auto& [index, lanes] : patch.holes) {
        const Place place{&patch, index};
        forEachLane(lanes, [&](int lane) { add({place.spotOf(lane), {}}, place); });
    }
    return seekers;
}

/// Of too many holes it keeps an even sample, and another in each tick.
void keepUnpaired(Patch& patch, const recycled::Vector<Seeker>& seekers, std::uint64_t tick) {
    const auto isHole = [](const Seeker& each) { return !each.paired && each.own.defect.isHole(); };
    const auto holes = static_cast<std::uint64_t>(std::ranges::count_if(seekers, isHole));
    const std::uint64_t stride = holes / kMostHolesDrawn + 1;
    for (const Seeker& each : seekers) {
        if (!each.paired && (stride == 1 || !isHole(each) || tick++ % stride == 0))
            patch.unpaired.push_back(each.own);
    }
}

}  // namespace

void shove(Spot from, Spot vacancy, Parcel parcel) {
    forEachStep(vacancy.cell() - from.cell(), [&](Point step) {
        from = from.moved(step);
        if (from.patch == nullptr) return false;
        if (!from.hasLanded()) return from.patch->interior.has(tileIndex(from.x, from.y));
        const Parcel displaced = from.parcel();
        from.replace(std::exchange(parcel, displaced));
        return true;
    });
    vacancy.land(parcel);
}

void pairDefects(Patches& patches, const Multigrid& solver, std::uint64_t tick) {
    Pairing pairing(solver);
    pairing.chooseSurfaces(patches, tick);
    patches.inParallel(patches.all().size(), [&](std::size_t index) {
        Patch& patch = *patches.all()[index];
        recycled::Vector<Seeker> seekers = seekersOf(patch);
        pairing.climb(seekers, 0, kFirstWideLevel);
        keepUnpaired(patch, seekers, tick);
    });
    recycled::Vector<Seeker> far;
    for (Patch* patch : patches.all()) {
        std::erase_if(patch->unpaired, [&](const Unpaired& each) {
            if (each.group != 0) far.push_back({each, each.defect.at.cell()});
            return each.group != 0;
        });
    }
    pairing.climb(far, kFirstWideLevel, solver.levelCount());
    for (const Seeker& each : far) {
        if (!each.paired) each.own.defect.at.patch->unpaired.push_back(each.own);
    }
}

}  // namespace scree::flow
