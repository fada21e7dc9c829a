#include "grid/disturbances.hpp"

#include "base/sorting.hpp"
#include "grid/chunk_records.hpp"
#include "grid/tuning.hpp"

namespace scree {

void Disturbances::add(Point chunk, Extent extent) {
    unsorted_.push_back({chunk, extent});
    if (unsorted_.size() > sorted_.size() + grid_tuning::kShortestWait) all();
}

void Disturbances::add(const Disturbances& more) {
    if (!more.empty()) merge(more.all());
}

void Disturbances::remove(Point chunk) {
    all();
    const auto found = std::ranges::lower_bound(sorted_, chunk, TopDown(), &Stirred::chunk);
    if (found != sorted_.end() && found->chunk == chunk) sorted_.erase(found);
}

void Disturbances::clear() {
    sorted_.clear();
    unsorted_.clear();
}

std::span<const Stirred> Disturbances::all() const {
    if (unsorted_.empty()) return sorted_;
    radixSort(unsorted_, [](const Stirred& each) { return each.chunk.x; });
    radixSort(unsorted_, [](const Stirred& each) { return each.chunk.y; });
    merge(unsorted_);
    unsorted_.clear();
    return sorted_;
}

void Disturbances::merge(std::span<const Stirred> more) const {
    recycled::Vector<Stirred> merged;
    merged.reserve(sorted_.size() + more.size());
    auto old = sorted_.begin();
    for (const auto& [chunk, extent] : more) {
        while (old != sorted_.end() && !TopDown()(chunk, old->chunk)) merged.push_back(*old++);
        if (merged.empty() || merged.back().chunk != chunk) merged.push_back({chunk, {}});
        merged.back().extent.rows |= extent.rows;
        merged.back().extent.columns |= extent.columns;
    }
    merged.insert(merged.end(), old, sorted_.end());
    sorted_.swap(merged);
}

recycled::Vector<Point> Disturbances::chunks() const {
    recycled::Vector<Point> found(all().size());
    std::ranges::transform(sorted_, found.begin(), &Stirred::chunk);
    return found;
}

Extent Disturbances::extentIn(Point chunk) const {
    const std::span<const Stirred> known = all();
    const auto found = std::ranges::lower_bound(known, chunk, TopDown(), &Stirred::chunk);
    return found != known.end() && found->chunk == chunk ? found->extent : Extent{};
}

void Disturbances::transfer(Archive& archive, const Grid& grid) {
    if (archive.loads()) clear();
    all();
    archive.list(archive.loads() ? unsorted_ : sorted_, [&](Stirred& each) {
        archive.fields<Stirred>(chunkIn(grid, each.chunk), each.extent);
    });
}

}  // namespace scree
