#include "occlusion/meshes.hpp"

#include <algorithm>
#include <utility>

namespace scree::occlusion {
namespace {

/// Returns a point's Morton code: its place on a Z-order curve through 1024³ cells round `bounds`.
std::uint64_t placeOnCurve(Vec3 point, const Box& bounds) {
    const Vec3 cell =
        (point - bounds.low) * (1023 / std::max(largestPart(bounds.high - bounds.low), 1e-30));
    std::uint64_t place = 0;
    for (int bit = 9; bit >= 0; --bit) {
        for (const double part : {cell.x, cell.y, cell.z}) {
            place = place << 1 | (static_cast<unsigned>(part) >> bit & 1);
        }
    }
    return place;
}

}  // namespace

PlacedMesh::PlacedMesh(MeshDef given) : def(std::move(given)) {
    SCREE_ASSERT(def.indices.size() % 3 == 0);
    const std::vector<std::uint32_t> indices = std::exchange(def.indices, {});
    for (const std::uint32_t index : indices) ownBounds.add(def.vertices[index]);
    std::vector<std::uint64_t> order(indices.size() / 3);
    for (std::size_t triangle = 0; triangle < order.size(); ++triangle) {
        order[triangle] =
            placeOnCurve(def.vertices[indices[3 * triangle]], ownBounds) << 32 | triangle;
    }
    std::ranges::sort(order);

    def.indices.reserve(indices.size());
    for (std::size_t place = 0; place < order.size(); ++place) {
        if (place % kClusterSize == 0) clusters.emplace_back();
        const std::size_t triangle = static_cast<std::uint32_t>(order[place]);
        for (const std::uint32_t index : std::span(indices).subspan(3 * triangle, 3)) {
            def.indices.push_back(index);
            clusters.back().add(def.vertices[index]);
        }
    }
}

}  // namespace scree::occlusion
