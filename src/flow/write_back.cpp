#include "flow/write_back.hpp"

#include <cstring>

#include "flow/tuning.hpp"

namespace scree::flow {
namespace {

/// Marks the cells that have landed as carried, and clears the tiles that have none. Returns
/// whether any tile is awake.
bool keepVelocities(Patch& patch, const ChunkBits& landed) {
    ChunkField& field = *patch.after;
    TilePlane<TileMask> masks;
    findTiles(landed, masks.data());
    field.interior = patch.interior;
    const NodeSet withCells =
        NodeSet::where(kTilesPerChunk, [&](int tile) { return masks[tile] != 0; }) - patch.interior;
    field.carried = masks;
    patch.interior.forEach([&](int tile) { field.carried[tile] = kWholeTile; });
    const NodeSet lives =
        NodeSet::where(kTilesPerChunk, [&](int tile) { return field.life[tile] != 0; });
    (withCells - lives).forEach([&](int tile) { field.life[tile] = kLifeOnArrival; });
    (lives - withCells - patch.interior).forEach([&](int tile) {
        field.life[tile] = field.age[tile] = 0;
        field.pressure[tile] = 0;
    });
    int count = 0;
    for (const TileMask row : withCells.rows) count += countCells(row);
    field.velocities.resize(count);
    count = 0;
    withCells.forEach([&](int tile) {
        field.entries[tile] = static_cast<std::uint8_t>(count);
        const Point corner = tileCorner(tile);
        std::array<std::uint32_t, kTileCells> cells;
        for (int row = 0; row < kTileSide; ++row) {
            std::memcpy(&cells[row * kTileSide],
                        &patch.arrivals->rows[corner.y + row].velocities[corner.x],
                        kTileSide * sizeof(Velocity));
        }
        for (int lane = 0; lane < kTileCells; ++lane)
            cells[lane] = (masks[tile] & kLaneBits[lane]) != 0 ? cells[lane] : 0;
        field.velocities[count++] = std::bit_cast<TileVelocities>(cells);
    });
    return count > 0 || !patch.interior.empty();
}

/// The least shade that foams in each column of a row of tiles. It rises with the pressure, so that
/// the foam has no edge.
CellRow::Plane foamingShades(const ChunkField& field, int tileRow, float gravity) {
    const float shadesPerPressure = kTileSide * kShadeCount / (gravity * kDeepestFoam);
    CellRow::Plane shades{};
    for (int column = 0; column < kTilesPerSide; ++column) {
        const float least = field.pressure[tileRow * kTilesPerSide + column] * shadesPerPressure;
        std::fill_n(&shades[column * kTileSide], kTileSide,
                    static_cast<std::uint8_t>(std::clamp<float>(least, 0, kShadeCount)));
    }
    return shades;
}

struct Job {
    Patch* patch;
    Chunk* chunk;  ///< Null if none of its cells has moved.
    bool awake = false;
};

void storeRow(const Patches& patches, const Job& job, int y, Bits landed,
              const CellRow::Plane& foaming) {
    const MaterialTable& materials = patches.materials();
    const Patch& patch = *job.patch;
    Chunk& chunk = *job.chunk;
    const Bits vacated = patch.wasWet[y] & ~patch.wet[y];
    const Cell empty = materials[kEmpty].cell;
    CellRow& row = chunk.editRow(y);
    chunk.changed.add(y, landed | vacated);
    forEachLane(vacated, [&](int x) { row.put(x, empty); });
    forEachLane(chunk.heat() != nullptr ? vacated : 0, [&](int x) { chunk.setHeat(x, y, 0); });
    if (landed == 0) return;
    const ArrivalRow& arrivals = patch.arrivals->rows[y];
    const Stored stored = patches.kernels().store(arrivals, landed, row);
    forEachLane(stored.changed, [&](int x) { row.put(x, materials.restore(row.get(x))); });
    patches.kernels().mark(arrivals, landed, foaming, row);
    forEachLane(chunk.heat() != nullptr ? landed : stored.warm, [&](int x) {
        chunk.setHeat(x, y, static_cast<Heat>(arrivals.identities[x] >> 16));
    });
}

void store(const Patches& patches, Job& job, float gravity) {
    Patch& patch = *job.patch;
    ChunkBits landed{};
    for (int y = 0; y < kChunkSide; ++y) landed[y] = patch.wet[y] & patch.room[y];
    job.awake = keepVelocities(patch, landed);
    for (int tileRow = 0; tileRow < kTilesPerSide && job.chunk != nullptr; ++tileRow) {
        std::optional<CellRow::Plane> foaming;
        for (int y = tileRow * kTileSide; y < (tileRow + 1) * kTileSide; ++y) {
            if ((patch.room[y] & (patch.wet[y] | patch.wasWet[y])) == 0) continue;
            if (!foaming) foaming = foamingShades(*patch.after, tileRow, gravity);
            storeRow(patches, job, y, landed[y], *foaming);
        }
    }
}

}  // namespace

void writeBack(Patches& patches, CellEditor& cells, float gravity, Field& field) {
    recycled::Vector<Job> jobs;
    for (Patch* patch : patches.all()) {
        Bits touched = 0;
        for (int y = 0; y < kChunkSide; ++y)
            touched |= patch->room[y] & (patch->wet[y] | patch->wasWet[y]);
        if (touched == 0) patch->arrivals = nullptr;
        patch->surveyed = patch->surveyed && touched == 0;
        if (touched == 0 && !patch->after) continue;
        if (!patch->after) patch->after = recycled::makeShared<ChunkField>();
        jobs.push_back({patch, touched != 0 ? cells.site(Spot{patch}.cell()).chunk : nullptr});
    }
    patches.inParallel(jobs.size(),
                       [&](std::size_t index) { store(patches, jobs[index], gravity); });
    for (const Job& job : jobs) {
        std::shared_ptr<ChunkField> after = std::move(job.patch->after);
        if (job.awake) field.chunks.emplace(job.patch->position, std::move(after));
    }
}

}  // namespace scree::flow
