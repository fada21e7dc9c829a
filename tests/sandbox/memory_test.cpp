// Holds rewind to its budget by what the allocator says, and not by its own count.
#include <malloc.h>

#include <gtest/gtest.h>

#include "base/recycled.hpp"
#include "common/process.hpp"
#include "sandbox/play/document.hpp"
#include "sandbox/support.hpp"

namespace scree::sandbox {
namespace {

constexpr std::size_t kBudget = std::size_t{48} << 20;

World spinningCrates() {
    World world = must(World::create({.bounds = Rect{0, 0, 300, 200}, .gravity = 0},
                                     builtinMaterials(), {.threads = 2}));
    for (int i = 0; i < 200; ++i) {
        must(world.addBody({.shape = Rect{10 + i % 20 * 14, 10 + i / 20 * 14, 6, 6},
                            .material = idOf(world, "wood"),
                            .spin = 3}));
    }
    return world;
}

/// Plays a world, and compares the growth of the heap, holes and all, with the budget.
void expectToFit(const std::function<World()>& make) {
    if (!recycled::kEnabled) GTEST_SKIP() << "AddressSanitizer has a heap of its own.";
    process::shareOneHeap();
    const auto heap = [] { return mallinfo2().arena + mallinfo2().hblkhd; };
    const auto peakWith = [&](std::size_t budget) {
        Document document(make(), budget);
        std::size_t peak = 0;
        for (int tick = 0; tick < 900; ++tick) {
            document.step();
            if (tick % 10 == 0) peak = std::max(peak, heap());
        }
        EXPECT_GE(document.history().bytes(), budget * 9 / 10) << "It should be full.";
        return peak;
    };
    const std::size_t without = peakWith(0);
    EXPECT_LE(peakWith(kBudget), without + kBudget);
}

TEST(SandboxMemory, RewindingCellsFitsTheBudget) {
    expectToFit([] { return must(loadBuiltinScene("showcase", {.execution = {2}})); });
}

TEST(SandboxMemory, RewindingBodiesFitsTheBudget) {
    expectToFit(spinningCrates);
}

}  // namespace
}  // namespace scree::sandbox
