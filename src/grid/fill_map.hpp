// The material of each uniform chunk that the grid keeps no Chunk for: two bytes a chunk of deep
// rock, and none for empty space.
#pragma once

#include <array>

#include <scree/types.hpp>

#include "base/mix.hpp"
#include "base/recycled.hpp"

namespace scree {

class FillMap {
public:
    MaterialId get(Point chunk) const;
    void set(Point chunk, MaterialId material);

    /// Calls `visit(chunk, material)` for each that is not empty, in no fixed order.
    template <class Visit>
    void forEach(const Visit& visit) const {
        for (const auto& [position, page] : pages_) {
            for (int index = 0; index < kPageSide * kPageSide; ++index) {
                if (page.fills[index] == kEmpty) continue;
                visit(Point{position.x * kPageSide + index % kPageSide,
                            position.y * kPageSide + index / kPageSide},
                      page.fills[index]);
            }
        }
    }

private:
    static constexpr int kPageShift = 4;
    static constexpr int kPageSide = 1 << kPageShift;

    struct Page {
        std::array<MaterialId, std::size_t{kPageSide} * kPageSide> fills{};
        int filled = 0;
    };

    static Point pageOf(Point chunk) { return {chunk.x >> kPageShift, chunk.y >> kPageShift}; }
    static int indexOf(Point chunk) {
        return (chunk.y & (kPageSide - 1)) * kPageSide + (chunk.x & (kPageSide - 1));
    }

    recycled::HashMap<Point, Page, PointHash> pages_;
};

}  // namespace scree
