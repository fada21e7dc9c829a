// The work that is done for every node that is awake, on whole planes. Each kernel is stated in
// plane_rules-inl.hpp or solver_rules-inl.hpp.
#pragma once

#include <vector>

#include "flow/multigrid.hpp"
#include "flow/nodes.hpp"

namespace scree::flow {

/// For each tile, what the tile at one side of it has. See Flank.
struct Beyond {
    TilePlane<float> speed;
    TilePlane<float> mass;
    TilePlane<float> density;
    TilePlane<float> pressure;
    TilePlane<std::uint8_t> fill;
    TilePlane<TileMask> open;
};

/// How liquid wears on in a tick.
struct Wear {
    // These go on to the next tick. They are 0 for a node that is not awake.
    Plane<std::uint8_t> life{};
    Plane<std::uint8_t> age{};
    Plane<float> pressure{};

    Plane<float> smoothing{};  ///< The share of a cell's velocity that the grid's replaces.
    Plane<float> kept{};       ///< The share of its velocity that it keeps.
};

/// How many tiles away liquid may go in a tick.
struct Reach {
    ForSides<TilePlane<std::uint8_t>> tiles{};
    NodeSet far;  ///< Where that is more than one.
};

/// The velocities at the sides of a chunk's tiles, and of those round it.
struct VelocityMap {
    static constexpr int kSide = kTilesPerSide + 2 * kFarthestMove;

    static constexpr int indexOf(int column, int row) {
        return (row + kFarthestMove) * kSide + column + kFarthestMove;
    }

    ForSides<std::array<float, kSide * kSide>> planes{};
};

/// The powder of a chunk's tiles, and of those round it. A tile has the faces at its right and its
/// bottom, and the corner between them. See friction.hpp.
struct FrictionMap {
    /// In tiles. The outermost ones keep the stresses that they have.
    static constexpr int kMargin = 4;
    /// A blank row and column come first, for the first tiles' other faces.
    static constexpr int kSide = kTilesPerSide + 2 * kMargin + 1;
    /// Two more blank rows lie at each end, so that a vector can read round any of those.
    using Values = std::array<float, (kSide + 4) * kSide>;

    static constexpr int indexOf(int column, int row) {
        return (row + kMargin + 3) * kSide + column + kMargin + 1;
    }

    struct Faces {
        Values speed{};  ///< With no friction.
        Values ease{};
        Values gain{};  ///< From the stresses.
    };
    struct Stresses {
        Values value{};
        Values limit{};  ///< Of the size of the whole stress there.
        Values free{};   ///< 1 where the value may change, and otherwise 0.
    };

    std::array<Faces, 2> faces;
    Stresses stretch;
    Stresses shear;
    // The indices between which it has anything.
    int first = std::tuple_size_v<Values>;
    int end = 0;
};

struct PlaneKernels {
    void (*assemble)(const NodeSet& tiles, const Nodes& nodes, const ForSides<Beyond>& beyond,
                     float gravity, Slots& slots, Level& level, int firstUnknown);
    void (*push)(const NodeSet& tiles, const float* changes,
                 const ForSides<TilePlane<float>>& beyond, Slots& slots);
    void (*wear)(const NodeSet& awake, const Nodes& nodes, const Slots& slots, bool ages,
                 Wear& wear);
    NodeSet (*measureBand)(const NodeSet& tiles, const Nodes& nodes, const Slots& slots,
                           float gravity, Reach& reach);
    void (*measureSpill)(const NodeSet& tiles, const Slots& slots, Reach& reach);
    void (*carry)(const NodeSet& tiles, const VelocityMap& map, const Wear& wear,
                  ForSides<TilePlane<std::int16_t>>& sides);
    void (*rub)(FrictionMap& map);
    SolverKernels solver;
};

/// In the order of supportedIsas().
std::vector<PlaneKernels> availablePlaneKernels();

}  // namespace scree::flow
