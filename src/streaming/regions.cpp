#include "streaming/regions.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"

namespace scree {
namespace {

RecordKey keyOf(Point region) {
    return RecordKey::of(RecordKey::Kind::Region, region);
}

void checkParcel(const Parcel& parcel, Rect limits) {
    // Only bodies have several boxes, and only a flow has a long one.
    const int longest = parcel.boxes.size() > 1 ? 2 * kMaxBodySide : kMaxSide;
    const auto sound = [&](Rect box) {
        return box.width > 0 && box.height > 0 && std::max(box.width, box.height) <= longest &&
               area(box) <= kMaxFlowCells && intersect(box, limits) == box;
    };
    require(!parcel.boxes.empty() && std::ranges::all_of(parcel.boxes, sound),
            "something lies outside the world");
}

}  // namespace

static void transfer(Archive& archive, Parcel& parcel) {
    archive.fields<Parcel>(parcel.id, parcel.needsAll, parcel.boxes, parcel.sections);
}

ChunkSet Parcel::regions() const {
    ChunkSet found;
    for (const Rect box : boxes)
        forEachChunkIn(box, [&](Point chunk, Rect /*part*/) { found.insert(regionOf(chunk)); });
    return found;
}

RegionRecord readRegion(PackedStore& packed, Point region, Rect limits) {
    RegionRecord record;
    packed.read(keyOf(region), [&](std::span<const std::byte> payload) {
        Archive archive(payload);
        while (!archive.rest().rest.empty()) {
            const auto parcel = std::make_shared<Parcel>();
            archive(*parcel);
            checkParcel(*parcel, limits);
            record.parcels.push_back(parcel);
        }
        archive(added(kVisitedField, record.visited));
        archive.finish();
    });
    return record;
}

void Regions::want(ChunkSet regions) {
    wanted_ = std::move(regions);
    for (const Point region : wanted_) request(region);
}

void Regions::trim() {
    for (auto next = regions_.begin(); next != regions_.end();) {
        const auto entry = next++;
        if (wanted_.contains(entry->first)) continue;
        writeBack(entry->first, entry->second);
        regions_.erase(entry);
    }
}

void Regions::flush() {
    for (auto& [position, region] : regions_) writeBack(position, region);
}

std::shared_ptr<const Parcel> Regions::add(Parcel parcel) {
    SCREE_ASSERT(!parcel.boxes.empty());
    for (const Point position : parcel.regions()) require(position);
    parcel.id = ++lastId;
    auto shared = std::make_shared<const Parcel>(std::move(parcel));
    putBack(shared);
    return shared;
}

void Regions::putBack(const std::shared_ptr<const Parcel>& parcel) {
    for (const Point position : parcel->regions()) {
        Region& region = require(position);
        region.record.parcels.push_back(parcel);
        region.changed = true;
    }
}

bool Regions::visited(Point chunk) {
    return hasBit(require(regionOf(chunk)).record.visited[chunk.y & kLastChunk],
                  chunk.x & kLastChunk);
}

void Regions::setVisited(Point chunk, bool ran) {
    if (visited(chunk) == ran) return;
    Region& region = require(regionOf(chunk));
    region.record.visited[chunk.y & kLastChunk] ^=
        static_cast<std::uint16_t>(bit(chunk.x & kLastChunk));
    region.changed = true;
}

Parcels Regions::over(Point chunk) {
    Parcels found;
    for (const auto& parcel : require(regionOf(chunk)).record.parcels) {
        if (std::ranges::none_of(parcel->boxes,
                                 [&](Rect box) { return overlap(box, cellsOf(chunk)); }))
            continue;
        for (const Point position : parcel->regions()) require(position);
        found.push_back(parcel);
    }
    return found;
}

void Regions::remove(const Parcel& parcel) {
    for (const Point position : parcel.regions()) {
        Region& region = require(position);
        std::erase_if(region.record.parcels,
                      [&](const auto& other) { return other->id == parcel.id; });
        region.changed = true;
    }
}

Regions::Region& Regions::request(Point position) {
    const auto [entry, added] = regions_.try_emplace(position);
    if (added) {
        entry->second.stored = jobs_.addAhead([&packed = packed_, position, limits = limits_] {
            return readRegion(packed, position, limits);
        });
    }
    return entry->second;
}

Regions::Region& Regions::require(Point position) {
    Region& region = request(position);
    if (!region.stored.result.valid()) return region;
    try {
        region.record = std::exchange(region.stored, {}).result.get();
    } catch (...) {
        // The fault may pass, so the next call reads it again.
        regions_.erase(position);
        throw;
    }
    return region;
}

void Regions::writeBack(Point position, Region& region) {
    if (!std::exchange(region.changed, false)) return;
    jobs_.add([&packed = packed_, position, record = region.record] {
        packed.write(keyOf(position), [&](Archive& archive) {
            for (const auto& parcel : record.parcels) archive(*parcel);
            archive(added(kVisitedField, record.visited));
        });
    });
}

}  // namespace scree
