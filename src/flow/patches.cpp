#include "flow/patches.hpp"

#include "flow/tuning.hpp"

namespace scree::flow {
namespace {

constexpr std::size_t kPatchesWorthSharing = 8;

/// Marks the cells that have landed as carried, and clears the tiles that have none. Returns
/// whether any has.
bool noteCarried(ChunkField& field, const ChunkBits& landed) {
    bool any = false;
    for (int index = 0; index < kTilesPerChunk; ++index) {
        TileState& tile = field.tiles[index];
        tile.carried = tileOf(landed, tileCorner(index));
        if (tile.life == 0) tile.life = kLifeOnArrival;
        if (tile.carried == 0) tile = {};
        any |= tile.carried != 0;
    }
    return any;
}

/// Gives a speed to liquid that is fast and nearly free of pressure, and to grains that are
/// plunging. The other rooms then count them as falling, and draw such liquid as foam.
void markSpeeds(const Patch& patch, Chunk& chunk, float gravity) {
    constexpr int kToCellSpeed = kVelocityShift - 4;
    const ChunkField& field = *patch.after;
    for (int index = 0; index < kTilesPerChunk; ++index) {
        const TileState& tile = field.tiles[index];
        if (tile.carried == 0) continue;
        const float head = tile.pressure * kTileSide / gravity;
        const TileMask grains = tileOf(patch.grains, tileCorner(index));
        forEachLane(head < kDeepestFoam ? tile.carried : grains, [&](int lane) {
            const auto [x, y] = tileCorner(index) + laneOffset(lane);
            const Velocity velocity = field.velocities[y][x];
            const bool isGrain = hasBit(grains, lane);
            const int speed =
                isGrain ? velocity.y : std::max(std::abs(velocity.x), std::abs(velocity.y));
            if (static_cast<float>(speed) <= kPlungingSpeed * kVelocityUnit) return;
            // Each cell's shade sets how deep it foams, so that the foam has no edge.
            if (!isGrain && head * kShadeCount >=
                                kDeepestFoam * static_cast<float>(chunk.get(x, y).shade() + 1))
                return;
            chunk.editRow(y).motion[x] =
                static_cast<std::uint8_t>((isGrain ? kPlunging : kFlowing) |
                                          std::min<int>(speed >> kToCellSpeed, kSpeedMask));
        });
    }
}

}  // namespace

Patch& Patches::at(Point chunk) {
    const auto [found, isNew] = all_.try_emplace(chunk);
    Patch& patch = found->second;
    if (!isNew) return patch;
    patch.position = chunk;
    patch.view = grid_.view(chunk);
    anyHeat_ |= patch.view.heat != nullptr;
    if (const auto known = field_.chunks.find(chunk); known != field_.chunks.end())
        patch.before = known->second.get();
    classify(patch);
    return patch;
}

void Patches::classify(Patch& patch) const {
    patch.wall.fill(kAllBits);
    patch.rowsWithWalls = kAllBits;
    const Rect inside = grid_.inside(patch.position);
    if (area(inside) == 0) return;
    const Bits columns = bitRange(inside.x, inside.x + inside.width);
    const Point lower = patch.position + Point{0, 1};
    const int end = inside.y + inside.height;
    Bits liquidBelow = end == kChunkSide && area(grid_.inside(lower)) > 0
                           ? kernels_.classify(grid_.view(lower).cells->rows[0]).liquid
                           : 0;
    for (int y = end - 1; y >= inside.y; --y) {
        const RowKinds kinds = kernels_.classify(patch.view.cells->rows[y]);
        const Bits suspended = kinds.powder & (liquidBelow | kinds.falling);
        patch.wall[y] = kinds.solid | (kinds.powder & ~suspended) | ~columns;
        patch.wet[y] = (kinds.liquid | suspended) & columns;
        patch.stamps[y] = kinds.stamped & columns;
        patch.room[y] = kinds.empty & columns;
        if (patch.wall[y] == 0) patch.rowsWithWalls &= ~bit(y);
        liquidBelow = kinds.liquid;
    }
}

Bits Patches::window(Spot corner, ChunkBits Patch::*bits) {
    constexpr int kMargin = 2;
    constexpr int kSide = 8;
    Bits found = 0;
    const int left = corner.x - kMargin;
    const int top = corner.y - kMargin;
    if (std::min(left, top) >= 0 && std::max(left, top) <= kChunkSide - kSide) {
        const ChunkBits& rows = corner.patch->*bits;
        for (int row = 0; row < kSide; ++row)
            found |= (rows[top + row] >> left & 0xff) << (kSide * row);
        return found;
    }
    for (int row = 0; row < kSide; ++row) {
        const Spot first = near(*corner.patch, left, top + row);
        const Spot last = near(*corner.patch, left + kSide - 1, top + row);
        Bits cells = (first.patch->*bits)[first.y] >> first.x;
        if (last.patch != first.patch)
            cells |= (last.patch->*bits)[last.y] << (kChunkSide - first.x);
        found |= (cells & 0xff) << (kSide * row);
    }
    return found;
}

bool Patches::holdsWall(Patch& from, Rect cells) {
    bool found = false;
    forEachChunkIn(cells, [&](Point way, Rect part) {
        const Patch& patch = way == Point{} ? from : beside(from, way);
        const Bits columns = bitRange(part.x, part.x + part.width);
        for (Bits rows = patch.rowsWithWalls & bitRange(part.y, part.y + part.height); rows != 0;)
            found |= (patch.wall[popLowest(rows)] & columns) != 0;
    });
    return found;
}

void Patches::store(Patch& patch, const ChunkBits& landed, Chunk& chunk) const {
    const MaterialTable& materials = grid_.materials();
    for (int y = 0; y < kChunkSide; ++y) {
        const Bits touched = landed[y] | patch.lifted[y];
        if (touched == 0) continue;
        CellRow& row = chunk.editRow(y);
        for (Bits changed = kernels_.store(patch.landed[y], row); changed != 0;) {
            const int x = popLowest(changed);
            Cell cell = materials.restore(row.get(x));
            if (cell.kind() == kLiquid) cell.motion = kFlowing;
            row.put(x, cell);
        }
        for (Bits vacated = touched & ~landed[y]; vacated != 0;)
            row.put(popLowest(vacated), materials[kEmpty].cell);
        patch.grains[y] = kernels_.classify(row).powder & landed[y];
        chunk.changed.add(y, touched);
        for (Bits left = anyHeat_ ? touched : 0; left != 0;) {
            const int x = popLowest(left);
            chunk.setHeat(x, y, static_cast<Heat>(patch.landed[y][x] >> 16));
        }
    }
}

Field Patches::writeBack(CellEditor& cells, Workers& workers, float gravity) {
    struct Job {
        Patch* patch;
        Chunk* chunk;
        bool awake = false;
    };
    recycled::Vector<Job> jobs;
    for (auto& [position, patch] : all_) {
        Bits touched = 0;
        for (int y = 0; y < kChunkSide; ++y)
            touched |= patch.lifted[y] | (patch.wet[y] & patch.room[y]);
        if (touched == 0) continue;
        const Rect whole = cellsOf(position);
        jobs.push_back({&patch, cells.site({whole.x, whole.y}).chunk});
    }
    workers.run(jobs.size(), jobs.size() >= kPatchesWorthSharing, [&](std::size_t index) {
        auto& [patch, chunk, awake] = jobs[index];
        ChunkBits landed{};
        for (int y = 0; y < kChunkSide; ++y) landed[y] = patch->wet[y] & patch->room[y];
        store(*patch, landed, *chunk);
        awake = noteCarried(*patch->after, landed);
        markSpeeds(*patch, *chunk, gravity);
    });
    Field field;
    for (const Job& job : jobs) {
        if (job.awake)
            field.chunks.emplace_hint(field.chunks.end(), job.patch->position, job.patch->after);
    }
    return field;
}

}  // namespace scree::flow
