// The worlds that the benchmarks run, built through the public API as a game would build them.
#pragma once

#include <scree/world.hpp>

namespace scree::bench {

struct Setup {
    int width = 612;
    int height = 384;
    int threads = 1;
    bool detach = true;
    int materials = 0;  ///< If it is more than are built in, copies of those make it up.
    bool momentum = true;
};

using Scene = Result<World> (*)(const Setup& setup);

/// With the instruction set that the variable SCREE_ISA names, or else the fastest.
Execution executionOn(int threads);

Result<World> emptyWorld(const Setup& setup);

// These five lie inside a wall 8 cells thick.

/// Every other cell of the upper half, at random, is sand.
Result<World> sandRain(const Setup& setup);
/// A block of water, 200 cells wide and as tall as the room, with nothing to hold it.
Result<World> damBreak(const Setup& setup);
/// A cloud of sand, water and oil over rows of pegs.
Result<World> mixed(const Setup& setup);
/// Wooden posts that stand in oil, under a line of fire.
Result<World> burn(const Setup& setup);
/// A level pool on a level bed of sand.
Result<World> atRest(const Setup& setup);

/// A thin stream of sand onto a shelf, in the top left corner of a world that is otherwise empty.
Result<World> pour(const Setup& setup);

/// A sleeping lake, 200 cells deep, and a drip that falls into it once a second.
Result<World> dripIntoLake(const Setup& setup);
/// The same lake under a steady stream, which never lets it come level.
Result<World> streamIntoLake(const Setup& setup);

}  // namespace scree::bench
