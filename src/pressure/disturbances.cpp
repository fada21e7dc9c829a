#include "pressure/disturbances.hpp"

#include "base/sorting.hpp"

namespace scree {
namespace {

void include(Extent& known, Extent more) {
    known.rows |= more.rows;
    known.columns |= more.columns;
}

}  // namespace

recycled::Vector<Stirred> merged(std::span<const Stirred> changes) {
    recycled::Vector<Stirred> sorted(changes.begin(), changes.end());
    radixSort(sorted, [](const Stirred& each) { return each.chunk.x; });
    radixSort(sorted, [](const Stirred& each) { return each.chunk.y; });
    std::size_t count = 0;
    for (const Stirred& each : sorted) {
        if (count > 0 && sorted[count - 1].chunk == each.chunk) {
            include(sorted[count - 1].extent, each.extent);
        } else {
            sorted[count++] = each;
        }
    }
    sorted.resize(count);
    return sorted;
}

void add(Disturbances& all, Point chunk, Extent extent) {
    include(all[chunk], extent);
}

void add(Disturbances& all, std::span<const Stirred> changes) {
    auto next = all.begin();
    for (const auto& [chunk, extent] : changes) {
        if (next == all.end() || next->first != chunk) next = all.try_emplace(next, chunk);
        include(next++->second, extent);
    }
}

void write(const Disturbances& all, ByteWriter& out) {
    out.put(std::uint64_t{all.size()});
    for (const auto& [chunk, extent] : all) out.put(chunk, extent);
}

Disturbances readDisturbances(ByteReader& in, const Grid& grid) {
    Disturbances all;
    for (auto count = in.get<std::uint64_t>(); count > 0; --count) {
        const auto chunk = in.get<Point>();
        require(grid.holds(chunk), "a chunk lies outside the world");
        all[chunk] = in.get<Extent>();
    }
    return all;
}

}  // namespace scree
