// Stores. An input is the sections of all their records. "RCRD" begins a record: it holds the key,
// and then any bytes that are not sections. In a region, "PRCL" begins a parcel: it holds all of it
// but its sections.
#include <map>

#include "fuzz/support.hpp"
#include "fuzz/worlds.hpp"
#include "streaming/regions.hpp"
#include "streaming/sqlite_store.hpp"

namespace scree::fuzz {
namespace {

using Records = std::map<std::uint64_t, std::string>;

constexpr Rect kHome{24, 24, 16, 16};
constexpr Rect kAway{600, 24, 16, 16};

Records toRecords(const Sections& sections) {
    Records records{{RecordKey::of(HeadPart::Materials).number, std::string(fewMaterialsText())}};
    std::string* record = &records[0];
    std::size_t parcel = 0;  // Where its sections begin, or 0 outside a parcel.
    for (const Section& section : sections) {
        if (section.tag == "RCRD" && section.body.size() >= 8) {
            record = &records[ByteReader(bytesOf(section.body)).get<std::uint64_t>() << 1 >> 1];
            *record = section.body.substr(8);
            parcel = 0;
        } else if (section.tag == "PRCL") {
            *record += section.body + std::string(8, 0);
            parcel = record->size();
        } else {
            *record += joinSections({section});
            const std::uint64_t size = record->size() - parcel;
            if (parcel > 0) std::memcpy(&(*record)[parcel - 8], &size, 8);
        }
    }
    // A region always ends with its own added fields, so that no parcel's are taken for them.
    for (auto& [key, body] : records) {
        if (RecordKey{key}.kind() != RecordKey::Kind::Region) continue;
        Archive archive;
        archive.saveRaw(bytesOf(body));
        archive(added(kVisitedField, RegionRecord{}.visited));
        body = textOf(archive.finish());
    }
    return records;
}

void appendRecord(RecordKey key, std::string_view body, Sections& sections) {
    const auto append = [&](std::span<const std::byte> bytes) {
        for (Section& section : splitSections(textOf(bytes)))
            sections.push_back(std::move(section));
    };
    sections.push_back({"RCRD", std::string(textOf(std::as_bytes(std::span(&key.number, 1))))});
    if (key.kind() == RecordKey::Kind::Region) {
        for (ByteReader in = Archive(bytesOf(body)).rest(); !in.rest.empty();) {
            // A parcel's id, its flag and its boxes come before its sections.
            const std::span<const std::byte> start = in.rest;
            in.take(9);
            in.take(in.get<std::uint64_t>(), sizeof(Rect));
            sections.push_back(
                {"PRCL", std::string(textOf(start.first(start.size() - in.rest.size())))});
            append(in.take(in.get<std::uint64_t>()));
        }
    } else if (key.kind() == RecordKey::Kind::Chunk || key.number == 1 || key.number == 5) {
        sections.back().body += body;
    } else {
        append(bytesOf(body));
    }
}

std::string toInput(const std::filesystem::path& file) {
    const std::unique_ptr<SqliteStore> store = *SqliteStore::open(file, true);
    Packer packer;
    Sections sections;
    for (const std::uint64_t key : *store->keys()) {
        if (key == RecordKey::of(HeadPart::Materials).number) continue;
        appendRecord({key}, textOf(packer.unpack({key}, *store->read(key))), sections);
    }
    return joinSections(sections);
}

void writeStore(const std::filesystem::path& file, const Records& records) {
    const std::unique_ptr<SqliteStore> store = *SqliteStore::open(file, false);
    Packer packer;
    std::vector<Blob> packed;
    std::vector<Store::Record> list;
    for (const auto& [key, body] : records) {
        packed.push_back(packer.pack({key}, bytesOf(body).first(std::min(body.size(), 1UL << 16))));
        list.push_back({key, packed.back()});
    }
    store->write(list).check();
    store->commit().check();
}

Result<Stream> openStream(const std::filesystem::path& file, MaterialSet materials = {}) {
    return Stream::open(file, {.world = {.bounds = Rect{0, 0, 704, 64}},
                               .materials = std::move(materials),
                               .execution = kOneThread,
                               .background = false});
}

bool visit(Stream& stream, Rect area, int ticks) {
    bool sound = taken(stream.setAreas({&area, 1}));
    for (; ticks > 0; --ticks) sound = taken(stream.step()) && sound;
    return sound;
}

bool runStore(std::string_view input) {
    const Scratch scratch;
    const std::filesystem::path file = scratch.folder() / "a";
    writeStore(file, toRecords(splitSections(input)));
    const Result<StoreInfo> info = inspectStore(file);
    bool sound = taken(info) && info->faults.empty();
    std::uint64_t hash = 0;
    {
        Result<Stream> stream = openStream(file);
        if (!taken(stream)) return false;
        for (const Rect area : {kHome, kAway, kHome}) sound = visit(*stream, area, 2) && sound;
        lookAt(stream->world(), kHome);
        if (!taken(stream->commit()) || !sound) return false;
        hash = stream->world().hash();
    }
    expect(openStream(file)->world().hash() == hash, "a store opens at its last commit");
    return true;
}

Inputs storeSeeds() {
    Inputs seeds;
    for (const int ticks : {1, 12}) {
        const Scratch scratch;
        const std::filesystem::path file = scratch.folder() / "a";
        {
            Stream stream = *openStream(file, fewMaterials());
            visit(stream, kAway, 0);
            furnish(stream.world(), {576, 0});
            visit(stream, kAway, ticks);
            visit(stream, kHome, 1);
            // One is left at the edge of what runs, to be held.
            const MaterialId wood = *stream.world().findMaterial("wood");
            expect(taken(stream.world().addBody({Rect{180, 9, 4, 4}, wood})), "a body is made");
            if (ticks > 1) furnish(stream.world(), {});
            visit(stream, kHome, 2);
            stream.commit().check();
        }
        seeds.push_back(toInput(file));
    }
    return seeds;
}

}  // namespace

Target storesTarget() {
    return {"stores", Form::Sections, runStore, storeSeeds};
}

}  // namespace scree::fuzz
