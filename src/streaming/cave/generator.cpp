// The endless cave, put together one chunk at a time.
#include <cstdint>

#include <scree/streaming.hpp>

#include "base/float_mode.hpp"
#include "streaming/cave/basins.hpp"
#include "streaming/cave/dressing.hpp"
#include "streaming/cave/hollows.hpp"
#include "streaming/cave/noise.hpp"
#include "streaming/cave/rock.hpp"

namespace scree {
namespace cave {
namespace {

void fillChunk(std::uint64_t worldSeed, Stencil& chunk) {
    const StandardFloats floats;
    const std::uint64_t seed = mix(worldSeed);
    const Point corner{chunk.rect.x, chunk.rect.y};
    const Layout layout = layoutNear(seed, corner);
    const Hollows hollows(seed, corner, layout);
    const Rock rock(seed, corner);
    Column column{.top = corner.y};
    for (int offset = 0; offset < kChunkSide; ++offset) {
        column.x = corner.x + offset;
        column.cells.fill(Material::Empty);
        hollows.measure(column);
        rock.lay(column);
        dress(seed, layout, column);
        fillBasins(seed, layout, column);
        for (int row = 0; row < kChunkSide; ++row)
            chunk.materials[row * kChunkSide + offset] = static_cast<MaterialId>(column.cells[row]);
    }
}

}  // namespace
}  // namespace cave

Generator caveGenerator() {
    return {"cave", {cave::kPalette.begin(), cave::kPalette.end()}, cave::fillChunk};
}

}  // namespace scree
