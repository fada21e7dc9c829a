// Reads a whole store, to describe and to check it.
#include <scree/streaming.hpp>

#include <algorithm>

#include <fmt/format.h>

#include "base/float_mode.hpp"
#include "base/os.hpp"
#include "input/file_system.hpp"
#include "io/save_container.hpp"
#include "streaming/chunk_source.hpp"
#include "streaming/file_store.hpp"
#include "streaming/head.hpp"
#include "streaming/regions.hpp"
#include "world/freezing.hpp"

namespace scree {
namespace {

class Inspector {
public:
    /// Throws StreamError.
    Inspector(PackedStore& packed, World world, const Manifest& manifest)
        : packed_(packed),
          world_(std::move(world)),
          simulation_(Simulation::of(world_)),
          source_(packed, none_, simulation_) {
        Grid& grid = simulation_.grid;
        for (const Point chunk : std::vector(grid.running().begin(), grid.running().end())) {
            try {
                grid.put(chunk, source_.load(chunk, true).image);
            } catch (const StreamError&) {
                grid.freeze(chunk);  // check() reports it.
            }
        }
        readRest(packed, simulation_);
        info = {.format = kStoreFormat,
                .generator = manifest.generator,
                .world = world_.def(),
                .tick = world_.tick(),
                .areas = manifest.areas,
                .materials = simulation_.materials.names().names()};
        info.counts.resize(info.materials.size());
        add(world_);
    }

    void check(RecordKey key) {
        try {
            if (key.kind() == RecordKey::Kind::Chunk) checkChunk(key.position());
            if (key.kind() == RecordKey::Kind::Region) checkRegion(key.position());
        } catch (const StreamError& fault) {
            info.faults.push_back({fault.what()});
        } catch (const MalformedData& fault) {
            info.faults.push_back(
                packed_.error(fmt::format("{} is damaged: {}", key.describe(), fault.what())));
        }
    }

    StoreInfo info;

private:
    void add(const World& world) {
        std::ranges::transform(info.counts, world.counts(), info.counts.begin(), std::plus());
        info.bodies += world.bodies().size();
        info.characters += world.characters().size();
        info.particles += world.particleCount();
    }

    void checkChunk(Point chunk) {
        require(simulation_.grid.holds(chunk), "it lies outside the world");
        ++info.chunks;
        info.extent = unite(info.extent, intersect(cellsOf(chunk), simulation_.grid.limits()));
        if (!simulation_.grid.frozen(chunk)) return;
        const ChunkImage image = source_.load(chunk, false).image;
        require(image.cells != nullptr, "its record is lost");
        for (const CellRow& row : image.cells->rows) {
            for (int x = 0; x < kChunkSide; ++x)
                info.counts[row.id(x)] += row.id(x) != kEmpty ? 1 : 0;
        }
    }

    void checkRegion(Point region) {
        Parcels parcels = readRegion(packed_, region, simulation_.grid.limits()).parcels;
        std::erase_if(parcels,
                      [&](const auto& parcel) { return *parcel->regions().begin() != region; });
        if (parcels.empty()) return;
        World scratch = makeParkingWorld(world_);
        for (const auto& parcel : parcels) unpark(Simulation::of(scratch), parcel->sections);
        add(scratch);
    }

    PackedStore& packed_;
    World world_;
    Simulation& simulation_;
    Generator none_;
    ChunkSource source_;
};

StoreInfo inspect(FileStore& store, PackedStore& packed) {
    Manifest manifest;
    std::optional<World> world = readOutline(packed, {}, {.threads = 1}, manifest);
    if (!world) throw StreamError(packed.error("the store holds no world").message);
    Inspector inspector(packed, *std::move(world), manifest);
    std::vector<Error>& faults = inspector.info.faults;
    if (const Result<std::vector<std::uint64_t>> keys = store.keys()) {
        for (const std::uint64_t key : *keys) inspector.check({key});
    } else {
        faults.push_back(packed.error("its records cannot be listed: " + keys.error().message));
    }
    if (const Status status = store.checkIntegrity(); !status)
        faults.push_back(packed.error(status.error().message));
    return std::move(inspector.info);
}

}  // namespace

bool isStore(const std::filesystem::path& file) {
    const Result<std::string> start = readFileStart(file, kStoreSignature.size());
    return start && *start == kStoreSignature;
}

Result<StoreInfo> inspectStore(const std::filesystem::path& file) {
    const StandardFloats floats;
    const Result<std::unique_ptr<FileStore>> store = openFileStore(file, true);
    if (!store) return store.error();
    try {
        PackedStore packed(**store, os::utf8Of(file), true);
        return inspect(**store, packed);
    } catch (const StreamError& fault) {
        return Error{fault.what()};
    } catch (const std::exception& fault) {
        return Error{fmt::format("{}: {}", os::utf8Of(file), fault.what())};
    }
}

}  // namespace scree
