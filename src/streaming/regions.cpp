#include "streaming/regions.hpp"

#include <algorithm>
#include <utility>

namespace scree {
namespace {

RecordKey keyOf(Point region) {
    return RecordKey::of(RecordKey::Kind::Region, region);
}

Parcel readParcel(ByteReader& in, Rect limits) {
    Parcel parcel{in.get<std::uint64_t>(), in.getFlag(), in.getList<Rect>(),
                  in.getList<std::byte>()};
    // Only bodies have several boxes, and only a flow has a long one.
    const int longest = parcel.boxes.size() > 1 ? 2 * kMaxBodySide : kMaxSide;
    const auto sound = [&](Rect box) {
        return box.width > 0 && box.height > 0 && std::max(box.width, box.height) <= longest &&
               area(box) <= kMaxFlowCells && intersect(box, limits) == box;
    };
    require(!parcel.boxes.empty() && std::ranges::all_of(parcel.boxes, sound),
            "something lies outside the world");
    return parcel;
}

}  // namespace

ChunkSet Parcel::regions() const {
    ChunkSet found;
    for (const Rect box : boxes)
        forEachChunkIn(box, [&](Point chunk, Rect /*part*/) { found.insert(regionOf(chunk)); });
    return found;
}

Parcels readRegion(Archive& archive, Point region, Rect limits) {
    Parcels parcels;
    archive.read(keyOf(region), [&](std::span<const std::byte> body) {
        for (ByteReader in(body); !in.done();)
            parcels.push_back(std::make_shared<const Parcel>(readParcel(in, limits)));
    });
    return parcels;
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

void Regions::add(Parcel parcel) {
    const ChunkSet overlapped = parcel.regions();
    for (const Point position : overlapped) require(position);
    parcel.id = ++lastId;
    const auto shared = std::make_shared<const Parcel>(std::move(parcel));
    for (const Point position : overlapped) {
        Region& region = require(position);
        region.parcels.push_back(shared);
        region.changed = true;
    }
}

Parcels Regions::over(Point chunk) {
    Parcels found;
    for (const auto& parcel : require(regionOf(chunk)).parcels) {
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
        std::erase_if(region.parcels, [&](const auto& other) { return other->id == parcel.id; });
        region.changed = true;
    }
}

Regions::Region& Regions::request(Point position) {
    const auto [entry, added] = regions_.try_emplace(position);
    if (added) {
        entry->second.stored = jobs_.addAhead([&archive = archive_, position, limits = limits_] {
            return readRegion(archive, position, limits);
        });
    }
    return entry->second;
}

Regions::Region& Regions::require(Point position) {
    Region& region = request(position);
    if (!region.stored.result.valid()) return region;
    try {
        region.parcels = std::exchange(region.stored, {}).result.get();
    } catch (...) {
        // The fault may pass, so the next call reads it again.
        regions_.erase(position);
        throw;
    }
    return region;
}

void Regions::writeBack(Point position, Region& region) {
    if (!std::exchange(region.changed, false)) return;
    jobs_.add([&archive = archive_, position, parcels = region.parcels] {
        archive.write(keyOf(position), [&](ByteWriter& out) {
            for (const auto& parcel : parcels) {
                out.put(parcel->id, parcel->needsAll);
                out.putList(parcel->boxes);
                out.putList(parcel->sections);
            }
        });
    });
}

}  // namespace scree
