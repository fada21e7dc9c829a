// The nodes that are awake in one tick, and all that the passes work out about them.
#pragma once

#include "flow/nodes.hpp"

namespace scree::flow {

/// A value for each Side.
using BySide = std::array<float, 4>;

struct Slot {
    enum class Kind : std::uint8_t {
        Bulk,  ///< At least half full. Its pressure is solved for.
        Skin,  ///< Thin, and moved by the bulk beside it.
        Spray  ///< Thin, and on its own.
    };

    int node = 0;
    Kind kind = Kind::Spray;
    bool atSurface = false;  ///< Bulk beside air.
    bool peeling = false;    ///< Bulk that is coming away from a wall.
    TileMask moving = 0;
    float fill = 0;
    float density = 0;  ///< Against water.
    float viscosity = 0;
    std::array<int, 4> bulkBeside{};  ///< The slot on each side, or 0.
    /// The columns and rows of the tile that the node spans.
    std::uint8_t left = 0, width = kTileSide, top = 0, height = kTileSide;

    // Each cell counts towards a side by its nearness. Speeds are along the side's axis, in cells a
    // tick.
    BySide weight{};
    BySide momentum{};
    // What the faces on each side have after the projection.
    BySide area{};
    BySide velocity{};
    BySide gain{};

    TileVelocities cells{};

    /// Of its cells, before the projection.
    float speedAt(Side side) const { return momentum[side] / weight[side]; }
    void addFace(Side side, float share, float speed, float before) {
        area[side] += share;
        velocity[side] += share * speed;
        gain[side] += share * (speed - before);
    }
    /// At its centre, along an axis.
    float meanVelocity(int axis) const { return (velocity[2 * axis] + velocity[2 * axis + 1]) / 2; }
};

/// They count from 1, and the bulk comes first. Slot 0 has no liquid.
struct Slots {
    Slot& operator[](int index) { return all[index]; }
    const Slot& operator[](int index) const { return all[index]; }
    int end() const { return static_cast<int>(all.size()); }
    bool isBulk(int index) const { return index > 0 && index <= bulkCount; }

    /// Calls `task(index)` for each, in parallel.
    template <class Task>
    void forEach(Workers& workers, const Task& task) const {
        constexpr int kPerTask = 256;
        const int tasks = (end() + kPerTask - 1) / kPerTask;
        workers.run(tasks, tasks > 2, [&](std::size_t number) {
            const int first = static_cast<int>(number) * kPerTask;
            for (int index = std::max(first, 1); index < std::min(first + kPerTask, end()); ++index)
                task(index);
        });
    }

    recycled::Vector<Slot> all;
    int bulkCount = 0;
};

/// Gives a slot to each node that has life, and sums its cells' velocities towards its sides.
Slots gatherSlots(Nodes& nodes, const MaterialTable& materials, int launch, Workers& workers);

}  // namespace scree::flow
