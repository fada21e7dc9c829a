#include "flow/field.hpp"

#include "flow/tuning.hpp"
#include "grid/chunk_records.hpp"

namespace scree::flow {
namespace {

constexpr double kFastestStored = kTopSpeed * kVelocityUnit;
/// In cells. It is more than any body, blast or handover covers.
constexpr int kWidestStir = 4096;

void transferTiles(Archive& archive, ChunkField& chunk) {
    for (int index = 0; index < kTilesPerChunk; ++index) {
        TileState& tile = chunk.tiles[index];
        archive(tile.carried);
        if (tile.carried == 0) continue;
        archive.fields<TileState>(derived(tile.carried), within(tile.life, 1, kFullLife), tile.age,
                                  upTo(tile.pressure, kGreatestPressure));
        forEachLane(tile.carried, [&](int lane) {
            const Point cell = tileCorner(index) + laneOffset(lane);
            archive(upTo(chunk.velocities[cell.y][cell.x], kFastestStored));
        });
    }
}

}  // namespace

void transfer(Archive& archive, Field& field, const Grid& grid) {
    std::vector<std::pair<Point, std::shared_ptr<ChunkField>>> chunks(field.chunks.begin(),
                                                                      field.chunks.end());
    const auto transferChunk = [&](auto& each) {
        if (archive.loads()) each.second = recycled::makeShared<ChunkField>();
        archive(chunkIn(grid, each.first));
        transferTiles(archive, *each.second);
    };
    const auto transferStir = [&](Stir& stir) {
        archive.fields<Stir>(stir.cells, upTo(stir.drag, kFastestStored));
        archive.require(std::max(stir.cells.width, stir.cells.height) <= kWidestStir, kOutOfRange);
        archive.require(intersect(stir.cells, grid.limits()) == stir.cells,
                        "something lies outside the world");
    };
    archive.fields<Field>([&] { archive.list(chunks, transferChunk); },
                          [&] { archive.list(field.stirred, transferStir); });
    if (archive.loads()) field.chunks = {chunks.begin(), chunks.end()};
}

}  // namespace scree::flow
