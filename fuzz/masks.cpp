// Meshing. An input is a width, a height, a zoom, and then a bit for each cell, which repeat.
#include <numeric>

#include "fuzz/choices.hpp"
#include "fuzz/support.hpp"
#include "geometry/chains.hpp"
#include "geometry/components.hpp"
#include "geometry/mesh.hpp"
#include "tests/geometry/masks.hpp"

namespace scree::fuzz {
namespace {

/// Checks that the loops, the triangles and the pieces have one area.
void checkMesh(const Mesh& mesh, const Mask& mask) {
    int inLoops = 0;
    int inTriangles = 0;
    int inPieces = 0;
    for (const Loop& loop : mesh.simplified) inLoops += test::twiceArea(loop);
    for (const auto& triangle : mesh.triangles) inTriangles += test::twiceArea(triangle);
    for (const auto& [count, points] : mesh.pieces) {
        expect(count >= 3 && count <= 8, "a piece has 3 to 8 corners");
        for (int i = 0; i < count; ++i) {
            const test::Segment side{points.at(i), points.at((i + 1) % count)};
            expect(geometry::bend(side.from, side.to, points.at((i + 2) % count)) > 0,
                   "a piece is strictly convex");
            expect(test::isNear(mask, side.at(0.5), true), "a piece keeps near its cells");
        }
        inPieces += test::twiceArea(std::span(points).first(count));
    }
    expect(inLoops == inTriangles && inLoops == inPieces, "pieces fill their outlines");
}

bool runMask(std::string_view input) {
    if (input.size() < 4) return false;
    Choices choose(input);
    // The largest are meshed in tiles.
    const auto side = [&] {
        const int choice = choose.byte();
        return choice < 254 ? 1 + choice % 32 : 130;
    };
    const int width = side();
    const int height = side();
    const int zoom = 1 + choose.below(3);
    const std::string_view bits = input.substr(3);
    const Mask mask = test::maskOf(width, height, [&](int x, int y) {
        const std::size_t bit = y / zoom * width + x / zoom;
        return bits[bit / 8 % bits.size()] >> bit % 8 & 1;
    });
    const auto cells = std::ranges::count(mask.cells, 1);
    checkMesh(meshMask(mask), mask);
    const recycled::Vector<int> sizes = findComponents(mask).sizes;
    expect(std::reduce(sizes.begin(), sizes.end()) == cells, "each cell is in one component");

    // Across the tile's corner, so that chains are cut.
    const Mask tile = test::maskOf(66, 66, [&](int x, int y) { return test::solidAt(mask, x, y); });
    for (const Chain& chain : traceChains(tile)) {
        std::vector<test::Segment> edges;
        test::appendSegments(chain.points, chain.closed, edges);
        for (const test::Segment& edge : edges) {
            const test::Spot middle{edge.at(0.5).x + 1, edge.at(0.5).y + 1};
            expect(edge.from != edge.to && test::isNear(tile, middle, true) &&
                       test::isNear(tile, middle, false),
                   "a chain keeps near the surface");
        }
    }
    return true;
}

Inputs maskSeeds() {
    Inputs seeds{std::string{'\xff', '\xff', 0, 0x11, 0, 0x44}};
    for (char seed = 0; seed < 6; ++seed)
        seeds.push_back(std::string{static_cast<char>(7 + seed * 4), 15, seed} + noise(seed, 64));
    return seeds;
}

}  // namespace

Target masksTarget() {
    return {"masks", Form::Bytes, runMask, maskSeeds};
}

}  // namespace scree::fuzz
