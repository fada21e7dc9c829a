#include "flow/field.hpp"

#include "base/footprint.hpp"
#include "flow/tuning.hpp"
#include "grid/chunk_records.hpp"

namespace scree::flow {
namespace {

constexpr double kFastestStored = kTopSpeed * kVelocityUnit;
/// In cells. It is more than any body, blast or handover covers.
constexpr int kWidestStir = 4096;
/// Over all stirs. It is far more than a game causes between two ticks.
constexpr std::int64_t kMostStirredChunks = 1 << 20;

void transferTile(Archive& archive, ChunkField& chunk, int tile) {
    archive(chunk.carried[tile]);
    if (chunk.carried[tile] == 0) return;
    bool interior = chunk.interior.has(tile);
    const auto transferSides = [&] {
        if (!interior) return;
        if (archive.loads()) chunk.interior.add(tile);
        for (auto& side : chunk.sides) archive(upTo(side[tile], kFastestStored));
    };
    const auto transferCells = [&] {
        if (interior) return;
        if (archive.loads()) {
            chunk.entries[tile] = static_cast<std::uint8_t>(chunk.velocities.size());
            chunk.velocities.emplace_back();
        }
        forEachLane(chunk.carried[tile], [&](int lane) {
            archive(upTo(chunk.velocities[chunk.entries[tile]][lane], kFastestStored));
        });
    };
    archive.fields<ChunkField>(derived(chunk.carried), within(chunk.life[tile], 1, kFullLife),
                               chunk.age[tile], upTo(chunk.pressure[tile], kGreatestPressure),
                               interior, transferSides, transferCells, derived(chunk.entries),
                               derived(chunk.powder));
}

void transferPowder(Archive& archive, std::shared_ptr<PowderField>& powder) {
    bool present = powder != nullptr;
    archive(present);
    if (!present) return;
    if (archive.loads()) powder = recycled::makeShared<PowderField>();
    for (int tile = 0; tile < kTilesPerChunk; ++tile) {
        archive(within(powder->looseness[tile], 0, kFullLooseness));
        if (powder->looseness[tile] == 0) continue;
        archive(upTo(powder->stretch[tile], kGreatestPressure));
        for (auto& corner : powder->shear) archive(upTo(corner[tile], kGreatestPressure));
    }
}

}  // namespace

std::optional<Velocity> Field::velocityAt(Point cell) const {
    const auto found = chunks.find(chunkOf(cell));
    const int x = cell.x & kChunkLast;
    const int y = cell.y & kChunkLast;
    if (found == chunks.end() || !found->second->carries(x, y)) return std::nullopt;
    return found->second->velocityAt(x, y);
}

std::size_t Field::footprintOfChunks() const {
    std::size_t bytes = 0;
    for (const auto& [position, chunk] : chunks) {
        bytes += sharedFootprint<ChunkField>() + footprintOf(chunk->velocities) +
                 (chunk->powder ? sharedFootprint<PowderField>() : 0);
    }
    return bytes;
}

void transfer(Archive& archive, Field& field, const Grid& grid) {
    std::vector<std::pair<Point, std::shared_ptr<ChunkField>>> chunks(field.chunks.begin(),
                                                                      field.chunks.end());
    const auto transferChunk = [&](auto& each) {
        if (archive.loads()) each.second = recycled::makeShared<ChunkField>();
        archive(chunkIn(grid, each.first));
        for (int tile = 0; tile < kTilesPerChunk; ++tile) transferTile(archive, *each.second, tile);
        const auto powder = [&] { transferPowder(archive, each.second->powder); };
        archive(added("flow.powder", powder));
    };
    std::int64_t stirredChunks = 0;
    const auto transferStir = [&](Stir& stir) {
        archive.fields<Stir>(stir.cells, upTo(stir.drag, kFastestStored),
                             added("stir.outright", stir.way));
        archive.require(stir.way <= Stir::Way::Adds, kOutOfRange);
        archive.require(std::max(stir.cells.width, stir.cells.height) <= kWidestStir, kOutOfRange);
        archive.require(intersect(stir.cells, grid.limits()) == stir.cells,
                        "something lies outside the world");
        if (!archive.loads()) return;
        stirredChunks += area(chunksUnder(stir.cells));
        archive.require(stirredChunks <= kMostStirredChunks, kOutOfRange);
    };
    archive.fields<Field>([&] { archive.list(chunks, transferChunk); },
                          [&] { archive.list(field.stirred, transferStir); });
    if (archive.loads()) field.chunks = {chunks.begin(), chunks.end()};
}

}  // namespace scree::flow
