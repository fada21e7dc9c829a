// The chunks that one tick of flow works on, as bits. The grid is only read until writeBack().
#pragma once

#include "base/compiler.hpp"
#include "base/workers.hpp"
#include "flow/kernels.hpp"
#include "grid/cursor.hpp"

namespace scree::flow {

struct Patch {
    Point position;
    ChunkView view;
    const ChunkField* before = nullptr;  ///< Null if it was asleep.
    std::shared_ptr<ChunkField> after = recycled::makeShared<ChunkField>();
    std::array<Patch*, 9> around{};

    // A cell that is in none of these three, such as gas, stays where it is, and liquid flows round
    // it. `wet` follows the cells as they are lifted and land.
    ChunkBits wall{};  ///< Solids, and powder that rests on something other than liquid.
    ChunkBits wet{};   ///< Liquid, and the grains that it carries.
    ChunkBits room{};  ///< Where a cell may land: those that were empty, or have been lifted.
    ChunkBits lifted{};
    ChunkBits stamps{};  ///< The walls that belong to bodies.
    ChunkBits grains{};  ///< Those that have landed, once they are in the grid.
    Bits rowsWithWalls = 0;

    /// For each tile, the first of its nodes, or 0 if they have not been found.
    std::array<int, kTilesPerChunk> firstNode{};
    /// The cells that have landed. Their velocities are in `after`.
    std::array<IdentityRow, kChunkSide> landed{};
};

/// A cell in the air, between two places.
struct Parcel {
    Identity identity = 0;
    Velocity velocity;
};

/// A cell of a patch.
struct Spot {
    Patch* patch = nullptr;
    int x = 0;
    int y = 0;

    Point cell() const {
        return {patch->position.x * kChunkSide + x, patch->position.y * kChunkSide + y};
    }
    bool isWall() const { return hasBit(patch->wall[y], x); }
    bool isWet() const { return hasBit(patch->wet[y], x); }
    bool isVacant() const { return hasBit(patch->room[y] & ~patch->wet[y], x); }
    bool hasLanded() const { return hasBit(patch->room[y] & patch->wet[y], x); }

    /// As the grid still has it.
    Cell stored() const { return patch->view.cells->rows[y].get(x); }
    Parcel parcel() const { return {patch->landed[y][x], patch->after->velocities[y][x]}; }
    void replace(Parcel parcel) const {
        patch->landed[y][x] = parcel.identity;
        patch->after->velocities[y][x] = parcel.velocity;
    }
    void land(Parcel parcel) const {
        SCREE_ASSERT(isVacant());
        replace(parcel);
        patch->wet[y] |= bit(x);
    }
    /// Takes back a cell that has landed.
    Parcel pickUp() const {
        SCREE_ASSERT(hasLanded());
        const Parcel taken = parcel();
        replace({});
        patch->wet[y] &= ~bit(x);
        return taken;
    }

    bool operator==(const Spot&) const = default;
};

class Patches {
public:
    Patches(const Grid& grid, const Field& field, Kernels kernels)
        : grid_(grid), field_(field), kernels_(kernels) {}

    Patch& at(Point chunk);
    /// False for a chunk that is empty, frozen or all one solid.
    bool mayBeWet(Point chunk) const { return grid_.find(chunk) != nullptr; }
    /// (x, y) may lie up to a chunk outside `from`.
    SCREE_ALWAYS_INLINE Spot near(Patch& from, int x, int y) {
        if (((x | y) & ~kChunkLast) == 0) [[likely]]
            return {&from, x, y};
        return {&beside(from, {x >> kChunkShift, y >> kChunkShift}), x & kChunkLast,
                y & kChunkLast};
    }
    SCREE_ALWAYS_INLINE Spot near(Spot from, Point offset) {
        return near(*from.patch, from.x + offset.x, from.y + offset.y);
    }

    /// Calls `visit(corner)` for each tile whose nodes have been found, row by row in each patch.
    template <class Visit>
    void forEachTile(const Visit& visit) {
        for (auto& [position, patch] : all_) {
            for (int index = 0; index < kTilesPerChunk; ++index) {
                if (patch.firstNode[index] > 0)
                    visit(Spot{&patch, tileCorner(index).x, tileCorner(index).y});
            }
        }
    }

    /// The window round a tile. See tileInWindow().
    Bits window(Spot corner, ChunkBits Patch::*bits);
    /// `cells` are counted from the corner of `from`, and may lie up to a chunk outside it.
    bool holdsWall(Patch& from, Rect cells);

    /// Puts what has landed into the grid, and returns the chunks that are still awake.
    Field writeBack(CellEditor& cells, Workers& workers, float gravity);

private:
    Patch& beside(Patch& from, Point way) {
        Patch*& known = from.around[(way.y + 1) * 3 + way.x + 1];
        if (known == nullptr) known = &at(from.position + way);
        return *known;
    }
    void classify(Patch& patch) const;
    void store(Patch& patch, const ChunkBits& landed, Chunk& chunk) const;

    const Grid& grid_;
    const Field& field_;
    Kernels kernels_;
    recycled::Map<Point, Patch, TopDown> all_;
    bool anyHeat_ = false;
};

}  // namespace scree::flow
