#include "occlusion/particles/stepper.hpp"

#include <algorithm>

#include <hwy/cache_control.h>

#include "base/compiler.hpp"

namespace scree::occlusion {
namespace {

/// Threads move this many blocks at a time, so that their hits are gathered while still in the
/// cache. One thread gathers after each block.
constexpr std::size_t kSharedWave = 64;
constexpr std::size_t kBlocksWorthSharing = 8;
/// What this many particles touch stays in the nearest cache until they are moved.
constexpr std::size_t kSlotsFetched = 64;

/// Scattered particles each miss the cache several times. Asking early lets those misses overlap.
/// It must be inlined: GCC deletes a call that only prefetches.
SCREE_ALWAYS_INLINE inline void prefetch(const Block& block, std::span<const std::uint16_t> slots,
                                         const Sweep& sweep) {
    std::array<std::pair<const Tile*, int>, kSlotsFetched> texels;
    std::size_t count = 0;
    for (const std::size_t slot : slots) {
        hwy::Prefetch(&block.id[slot]);
        hwy::Prefetch(&block.birth[slot]);
        const Vec3 place = apply(sweep.toMap, widen(block.positionAt(slot)));
        if (!sweep.map.covers(place)) continue;
        const int x = sweep.map.texelUnder(place.x);
        const int y = sweep.map.texelUnder(place.y);
        texels[count++] = {&sweep.map.tileAt(x, y), DepthMap::inTile(x, y)};
    }
    for (const auto& [tile, texel] : std::span(texels).first(count)) {
        hwy::Prefetch(&tile->nearest[texel]);
        hwy::Prefetch(tile->at(texel).data());
    }
}

/// The first `older` slots fly for the whole step, and the rest for their `newbornSeconds`.
void moveBlock(Block& block, const Block& next, std::size_t older,
               std::span<const double> newbornSeconds, const Surroundings& around,
               SweepKernel kernel, Outcome& outcome) {
    outcome.hits.clear();
    outcome.droplets.clear();
    outcome.dead.clear();
    const auto moveSlot = [&](std::size_t slot, Mote& mote, double seconds) {
        const bool expires = static_cast<std::int32_t>(mote.death - around.sweep.end) <= 0;
        if (expires)
            seconds = std::max(seconds - secondsBetween(mote.death, around.sweep.end), 0.0);
        if (move(mote, seconds, around, outcome) && !expires) {
            block.set(slot, mote);
        } else {
            outcome.dead.push_back(static_cast<std::uint16_t>(slot));
        }
    };

    std::array<std::uint16_t, kBlockSize> slots;
    const std::size_t left = kernel(around.sweep, block, next, older, slots.data());
    for (std::size_t first = 0; first < left; first += kSlotsFetched) {
        const auto batch = std::span(slots).subspan(first, std::min(kSlotsFetched, left - first));
        prefetch(block, batch, around.sweep);
        // All are taken out first, since reading fields that were just set stalls the CPU.
        std::array<Mote, kSlotsFetched> motes;
        for (std::size_t i = 0; i < batch.size(); ++i) motes[i] = block.get(batch[i]);
        for (std::size_t i = 0; i < batch.size(); ++i) moveSlot(batch[i], motes[i], around.seconds);
    }
    for (const double seconds : newbornSeconds) {
        Mote mote = block.get(older);
        moveSlot(older++, mote, seconds);
    }
}

}  // namespace

void Stepper::run(Pool& pool, std::span<const double> newbornSeconds, const Surroundings& around,
                  SweepKernel kernel, Workers& workers, HitList& hits) {
    SCREE_ASSERT(newbornSeconds.size() <= pool.size());
    const std::size_t blocks = pool.blockCount();
    const std::size_t firstNewborn = pool.size() - newbornSeconds.size();
    const std::size_t waveSize = workers.several() ? kSharedWave : 1;
    outcomes_.resize(std::max(outcomes_.size(), std::min(blocks, waveSize)));
    dead_.clear();
    droplets_.clear();
    for (std::size_t wave = 0; wave < blocks; wave += waveSize) {
        const std::size_t count = std::min(waveSize, blocks - wave);
        workers.run(count, count >= kBlocksWorthSharing, [&](std::size_t number) {
            const std::size_t first = (wave + number) * kBlockSize;
            const std::size_t end = std::min(first + kBlockSize, pool.size());
            const std::size_t newborn = std::clamp(firstNewborn, first, end);
            const Block& next = pool.block(std::min(wave + number + 1, blocks - 1));
            moveBlock(pool.block(wave + number), next, newborn - first,
                      newborn < end ? newbornSeconds.subspan(newborn - firstNewborn, end - newborn)
                                    : std::span<const double>{},
                      around, kernel, outcomes_[number]);
        });

        for (std::size_t number = 0; number < count; ++number) {
            const Outcome& outcome = outcomes_[number];
            hits.add(outcome.hits);
            for (const Hit& hit : outcome.hits) hitDigest_ += digest(around.key, narrow(hit.point));
            droplets_.insert(droplets_.end(), outcome.droplets.begin(), outcome.droplets.end());
            for (const std::size_t slot : outcome.dead) {
                dead_.push_back(static_cast<std::uint32_t>((wave + number) * kBlockSize + slot));
            }
        }
    }
    // From the end, so that what fills a gap is alive.
    std::for_each(dead_.rbegin(), dead_.rend(), [&](std::size_t index) { pool.remove(index); });
}

}  // namespace scree::occlusion
