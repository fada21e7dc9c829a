#include "stress/loads.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <utility>

#include "grid/fingerprint.hpp"
#include "stress/tuning.hpp"

namespace scree {

Loads::Loads(const Grid& grid, MaskCache& masks, Workers& workers, LoadKernels kernels)
    : grid_(grid), masks_(masks), workers_(workers), kernels_(kernels) {
    for (MaterialId id = 0; id < grid.materials().size(); ++id) {
        const Material& material = grid.materials()[id];
        const Load flag = material.limits.changesUnderLoad() ? kLimitedFlag : 0;
        weights_.push_back(material.limits.weight | flag);
    }
}

std::unique_ptr<Loads> Loads::draft() const {
    auto made = std::make_unique<Loads>(grid_, masks_, workers_, kernels_);
    made->base_ = this;
    made->history_.forget();
    return made;
}

recycled::Vector<Loads::Revised> Loads::revise(const ChunkSet& changed) {
    masks_.prepare(recycled::Vector<Point>(changed.begin(), changed.end()));
    ChunkSet stale = changed;
    for (const Point chunk : changed) {
        for (int dx = -kSideChunks; dx <= kSideChunks; ++dx)
            addIfItHoldsPowder({chunk.x + dx, chunk.y}, stale);
    }
    recycled::Vector<Revised> revised;
    recycled::Vector<Job> band;
    while (!stale.empty()) {
        band.clear();
        for (const int y = stale.begin()->y; !stale.empty() && stale.begin()->y == y;)
            band.push_back(gather(stale.extract(stale.begin()).value()));
        workers_.run(band.size(), band.size() >= stress_tuning::kChunksWorthSharing,
                     [&](std::size_t index) { compute(band[index], nullptr); });
        for (const Job& job : band) {
            revised.push_back({job.chunk, job.limited});
            if (!publish(job)) continue;
            const Point below{job.chunk.x, job.chunk.y + 1};
            if (grid_.holds(below)) stale.insert(below);
            for (const int dx : {-1, 1}) addIfItHoldsPowder({below.x + dx, below.y}, stale);
        }
    }
    return revised;
}

const LoadPlane& Loads::plane(Point chunk) {
    const auto [entry, fresh] = planes_.try_emplace(chunk);
    KeptPlane& kept = entry->second;
    bool stale = fresh;
    if (std::exchange(kept.checkedAt, restarts_) != restarts_) {
        catchUp(chunk);
        stale |= noteInputs(chunk, kept);
    }
    if (stale) {
        if (!fresh) kept.plane = {};
        Job job = gather(chunk);
        compute(job, &kept.plane);
    }
    return kept.plane;
}

void Loads::restart(recycled::Vector<Point> changed) {
    SCREE_ASSERT(base_ != nullptr && std::ranges::is_sorted(changed, TopDown()));
    changed_ = std::move(changed);
    caughtUp_.clear();
    bottoms_.clear();
    ++restarts_;
}

void Loads::catchUp(Point chunk) {
    // Load spreads by at most a chunk to each side in each row of chunks.
    const auto highest = std::ranges::find_if(changed_, [&](Point each) {
        return each.y < chunk.y && std::abs(each.x - chunk.x) <= chunk.y - each.y + kSideChunks;
    });
    if (highest == changed_.end()) return;
    // Row by row from the bottom, the chunks whose loads can reach it.
    recycled::Vector<Point> feeders;
    const auto addThoseOver = [&](Point below) {
        for (int dx = -1; dx <= 1 && below.y > highest->y; ++dx) {
            const Point over{below.x + dx, below.y - 1};
            if (grid_.holds(over) && caughtUp_.insert(over).second) feeders.push_back(over);
        }
    };
    addThoseOver(chunk);
    for (std::size_t next = 0; next < feeders.size();) {
        if (const Point feeder = feeders[next++]; carriesThrough(feeder)) addThoseOver(feeder);
    }
    for (const Point feeder : std::views::reverse(feeders)) {
        if (!isStale(feeder)) continue;
        Job job = gather(feeder);
        compute(job, nullptr);
        publish(job);
    }
}

bool Loads::carriesThrough(Point chunk) {
    const ChunkMasks& own = masks_.get(chunk);
    // Powder can take load round a gap, by way of the chunks beside it.
    return own.any.powder != 0 || std::ranges::all_of(own.rows, &RowMasks::bearsLoad);
}

/// Whether revise() would work the chunk out again.
bool Loads::isStale(Point chunk) {
    const auto changedWithin = [&](int reach) {
        const auto next =
            std::ranges::lower_bound(changed_, Point{chunk.x - reach, chunk.y}, TopDown());
        return next != changed_.end() && next->y == chunk.y && next->x <= chunk.x + reach;
    };
    const auto revised = [&](int dx) { return bottoms_.contains({chunk.x + dx, chunk.y - 1}); };
    if (changedWithin(0) || (revised(0) && carriesThrough(chunk))) return true;
    return (changedWithin(kSideChunks) || revised(-1) || revised(1)) &&
           masks_.get(chunk).any.powder != 0;
}

bool Loads::noteInputs(Point chunk, KeptPlane& kept) const {
    const std::uint64_t fingerprint =
        fingerprintOf(grid_, {chunk.x - kSideChunks, chunk.y - 1, 2 * kSideChunks + 1, 2});
    bool differs = std::exchange(kept.fingerprint, fingerprint) != fingerprint;
    for (int part = 0; part < 3; ++part) {
        static constexpr Row kNoLoad{};
        const Row* found = bottomOf({chunk.x + part - 1, chunk.y - 1});
        const Row& above = found != nullptr ? *found : kNoLoad;
        differs |= std::exchange(kept.loadsAbove[part], above) != above;
    }
    return differs;
}

void Loads::transferRow(Archive& archive, Point chunk) {
    Row row = archive.loads() ? Row{} : *bottoms_.at(chunk);
    archive(chunk, row);
    if (!archive.loads()) return;
    require(std::ranges::all_of(row, [](Load load) { return load >= 0 && load <= kMaxLoad; }),
            "a load is out of range");
    setBottom(chunk, recycled::makeShared<Row>(row));
}

void Loads::startHistory() {
    if (history_.started()) return;
    const bool filed = history_.filing();
    history_.start();
    if (filed) return;
    for (const auto& [chunk, row] : bottoms_) history_.note(historyKey(chunk));
}

Loads::Version Loads::capture() {
    startHistory();
    return history_.take([&](std::uint64_t key) {
        const auto found = bottoms_.find(pointOfKey(key));
        return found != bottoms_.end() ? found->second : nullptr;
    });
}

void Loads::restore(const Version& version) {
    startHistory();
    history_.restore(version, [&](std::uint64_t key, const std::shared_ptr<const Row>& row) {
        setBottom(pointOfKey(key), row);
    });
}

void Loads::setBottom(Point chunk, std::shared_ptr<const Row> row) {
    // Until the first snapshot, rows are filed as they change, so that it need not visit them.
    history_.note(historyKey(chunk));
    history_.file(historyKey(chunk), row);
    if (row) {
        bottoms_[chunk] = std::move(row);
    } else {
        bottoms_.erase(chunk);
    }
}

const Loads::Row* Loads::bottomOf(Point chunk) const {
    if (const auto found = bottoms_.find(chunk); found != bottoms_.end())
        return found->second.get();
    return base_ != nullptr ? base_->bottomOf(chunk) : nullptr;
}

Loads::Job Loads::gather(Point chunk) {
    Job job{.chunk = chunk};
    const ChunkMasks& own = masks_.get(chunk);
    job.bears = own.any.bearsLoad();
    if (!job.bears) return job;
    for (int part = 0; part < 3; ++part) {
        const int x = chunk.x + part - 1;
        job.cells[part] = grid_.view({x, chunk.y}).cells;
        job.cellsAbove[part] = grid_.view({x, chunk.y - 1}).cells;
        job.loadsAbove[part] = bottomOf({x, chunk.y - 1});
    }
    const int reach = own.any.powder != 0 ? kSideChunks : 0;
    for (int dx = -reach; dx <= reach; ++dx)
        job.masks[dx + kSideChunks] = &masks_.get({chunk.x + dx, chunk.y});
    return job;
}

void Loads::compute(Job& job, LoadPlane* plane) const {
    if (!job.bears) return;
    LoadRow row;
    for (int lane = 0; lane < kLoadWidth; ++lane) {
        const int x = lane - kLoadHalo;
        const Row* above = job.loadsAbove[(x >> kChunkShift) + 1];
        row.loads[lane] = above != nullptr ? (*above)[x & kChunkLast] : 0;
    }
    const auto rowsAt = [](const std::array<const CellBlock*, 3>& blocks, int y) {
        return RowTriple{&blocks[0]->rows[y], &blocks[1]->rows[y], &blocks[2]->rows[y]};
    };
    const ChunkMasks& own = *job.masks[kSideChunks];
    for (int y = 0; y < kChunkSide; ++y) {
        const auto bears = [&](const ChunkMasks* masks) {
            return masks != nullptr && masks->rows[y].bearsLoad();
        };
        if (std::none_of(&job.masks[kSideChunks - 1], &job.masks[kSideChunks + 2], bears)) {
            row.loads.fill(0);
            continue;
        }
        const RowTriple above =
            y > 0 ? rowsAt(job.cells, y - 1) : rowsAt(job.cellsAbove, kChunkLast);
        const Bits limited = kernels_.addWeights(rowsAt(job.cells, y), above, weights_.data(), row);
        if (own.any.powder != 0) {
            kernels_.shareLoads(row);
            shedToWalls(job.masks, y, row);
        }
        job.limited |= limited != 0;
        if (plane == nullptr) continue;
        std::copy_n(&row.loads[kLoadHalo], kChunkSide, plane->rows[y].begin());
        plane->limited[y] = limited;
    }
    std::copy_n(&row.loads[kLoadHalo], kChunkSide, job.bottom.begin());
}

bool Loads::publish(const Job& job) {
    const Row* old = bottomOf(job.chunk);
    const auto near = [](Load a, Load b) {
        return std::abs(a - b) <= stress_tuning::kTolerance && (a == 0) == (b == 0);
    };
    if (std::ranges::equal(old != nullptr ? *old : Row{}, job.bottom, near)) return false;
    // A draft keeps zeros, to hide its base's row.
    const bool kept = job.bottom != Row{} || base_ != nullptr;
    setBottom(job.chunk, kept ? recycled::makeShared<Row>(job.bottom) : nullptr);
    return true;
}

/// Only powder takes load from the chunks beside it.
void Loads::addIfItHoldsPowder(Point chunk, ChunkSet& stale) {
    if (!stale.contains(chunk) && grid_.find(chunk) != nullptr &&
        masks_.get(chunk).any.powder != 0) {
        stale.insert(chunk);
    }
}

}  // namespace scree
