#include "geometry/mesh.hpp"

#include <future>
#include <string>

#include <gmock/gmock.h>

#include "geometry/borders.hpp"
#include "geometry/components.hpp"
#include "masks.hpp"
#include "properties.hpp"
#include "rigid/box2d/box2d.hpp"

namespace scree::test {
namespace {

using geometry::bend;
using testing::ElementsAre;
using testing::IsSupersetOf;
using testing::UnorderedElementsAreArray;

/// A digit is that byte, and a dot is nothing.
Mask drawn(const std::vector<std::string>& rows) {
    return maskOf(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()),
                  [&](int x, int y) { return rows[y][x] == '.' ? 0 : rows[y][x] - '0'; });
}

/// The cell corners at which the borders turn. One at which two cells touch appears twice.
recycled::Vector<Loop> traceOutlines(const Mask& mask) {
    return geometry::cornersOf(geometry::bordersOfMask(mask));
}

Mask anySmallMask(std::uint64_t seed) {
    Rolls rolls(seed);
    const int width = between(rolls, 1, 48);
    return anyMask(rolls, width, between(rolls, 1, 48));
}

Loop inMeshUnits(Loop cells) {
    for (Point& point : cells) point = {point.x * kMeshUnit, point.y * kMeshUnit};
    return cells;
}

std::span<const Point> pointsOf(const Polygon& piece) {
    return std::span(piece.points).first(piece.count);
}

int countCells(const Mask& mask) {
    return static_cast<int>(mask.cells.size() -
                            std::count(mask.cells.begin(), mask.cells.end(), 0));
}

/// In cells.
double areaOf(const Mesh& mesh) {
    double sum = 0;
    for (const Polygon& piece : mesh.pieces) sum += twiceArea(pointsOf(piece));
    return sum / (2 * kMeshUnit * kMeshUnit);
}

/// In cells; 0 inside.
double distanceTo(const Polygon& piece, Spot spot) {
    bool inside = true;
    double least = HUGE_VAL;
    for (int i = 0; i < piece.count; ++i) {
        const Segment side{piece.points[i], piece.points[(i + 1) % piece.count]};
        const Spot a = side.at(0);
        const Spot b = side.at(1);
        inside = inside && (b.x - a.x) * (spot.y - a.y) >= (b.y - a.y) * (spot.x - a.x);
        least = std::min(least, side.distanceTo(spot));
    }
    return inside ? 0 : least;
}

bool covers(const Mesh& mesh, Spot spot) {
    return std::any_of(mesh.pieces.begin(), mesh.pieces.end(),
                       [&](const Polygon& piece) { return distanceTo(piece, spot) == 0; });
}

bool suitsBox2d(const Polygon& piece) {
    if (piece.count < 3 || piece.count > b2_maxPolygonVertices) return false;
    constexpr float kMetresPerUnit = 0.125F / kMeshUnit;
    std::array<b2Vec2, b2_maxPolygonVertices> vertices;
    for (int i = 0; i < piece.count; ++i) {
        const Point point = piece.points[i];
        for (int j = 2; j < piece.count; ++j) {
            const Point next = piece.points[(i + 1) % piece.count];
            if (bend(point, next, piece.points[(i + j) % piece.count]) <= 0) return false;
        }
        vertices[i] =
            kMetresPerUnit * b2Vec2(static_cast<float>(point.x), static_cast<float>(point.y));
    }
    b2PolygonShape shape;
    shape.Set(vertices.data(), piece.count);
    b2MassData mass;
    shape.ComputeMass(&mass, 1);
    return shape.m_count == piece.count && shape.Validate() && mass.mass > 0;
}

/// The loops, the triangles and the pieces all have one area, so nothing is missing or doubled.
bool isSound(const Mesh& mesh) {
    int inLoops = 0;
    int inTriangles = 0;
    int inPieces = 0;
    for (const Loop& loop : mesh.simplified) inLoops += twiceArea(loop);
    for (const auto& triangle : mesh.triangles) {
        if (twiceArea(triangle) <= 0) return false;
        inTriangles += twiceArea(triangle);
    }
    for (const Polygon& piece : mesh.pieces) {
        if (!suitsBox2d(piece)) return false;
        inPieces += twiceArea(pointsOf(piece));
    }
    return inLoops == inTriangles && inLoops == inPieces;
}

/// Erases the cells whose centres are near the piece. False if it strays from the mask.
bool accountFor(const Polygon& piece, const Mask& mask, Mask& unreached) {
    bool near = true;
    std::vector<Segment> sides;
    appendSegments(pointsOf(piece), true, sides);
    Point low = piece.points[0];
    Point high = low;
    for (const Segment& side : sides) {
        side.sample([&](Spot spot) { near = near && isNear(mask, spot, true); });
        low = {std::min(low.x, side.to.x), std::min(low.y, side.to.y)};
        high = {std::max(high.x, side.to.x), std::max(high.y, side.to.y)};
    }
    for (int y = low.y / kMeshUnit - 1; y <= high.y / kMeshUnit + 1; ++y) {
        for (int x = low.x / kMeshUnit - 1; x <= high.x / kMeshUnit + 1; ++x) {
            const Spot centre{x + 0.5, y + 0.5};
            if (solidAt(unreached, x, y) && distanceTo(piece, centre) <= kTolerance) {
                unreached.cells[y * mask.width + x] = 0;
            }
            near = near && (isNear(mask, centre, true) || distanceTo(piece, centre) > 0);
        }
    }
    return near;
}

bool isWithinTolerance(const Mesh& mesh, const Mask& mask) {
    Mask unreached = mask;
    for (const Polygon& piece : mesh.pieces) {
        if (!accountFor(piece, mask, unreached)) return false;
    }
    return countCells(unreached) == 0;
}

double clearanceOf(const Mesh& mesh) {
    std::vector<Segment> segments;
    for (const Loop& loop : mesh.simplified) appendSegments(loop, true, segments);
    return test::clearanceOf(segments);
}

/// Every island is still an island, and every hole a hole.
bool keepsItsShape(const Mesh& mesh) {
    const auto alike = [](const Loop& a, const Loop& b) {
        return std::int64_t{twiceArea(a)} * twiceArea(b) > 0;
    };
    return clearanceOf(mesh) >= 0.25 &&
           std::equal(mesh.outlines.begin(), mesh.outlines.end(), mesh.simplified.begin(),
                      mesh.simplified.end(), alike);
}

void flood(const Mask& mask, int first, Components& components) {
    const int number = static_cast<int>(components.sizes.size());
    std::vector<int> reached{first};
    components.ofCell[first] = number;
    for (std::size_t i = 0; i < reached.size(); ++i) {
        for (int around = 0; around < 9; ++around) {
            const int x = reached[i] % mask.width + around % 3 - 1;
            const int y = reached[i] / mask.width + around / 3 - 1;
            const int cell = y * mask.width + x;
            if (!solidAt(mask, x, y) || components.ofCell[cell] >= 0) continue;
            if (mask.cells[cell] != mask.cells[first]) continue;
            components.ofCell[cell] = number;
            reached.push_back(cell);
        }
    }
    components.sizes.push_back(static_cast<int>(reached.size()));
}

TEST(Components, JoinEqualBytesAtSidesAndCorners) {
    const Components components = findComponents(drawn({"1.12", ".1.2", "2..1"}));
    EXPECT_THAT(components.ofCell, ElementsAre(0, -1, 0, 1, -1, 0, -1, 1, 2, -1, -1, 3));
    EXPECT_THAT(components.sizes, ElementsAre(3, 2, 1, 1));
}

TEST(Components, MatchAFloodFill) {
    forSeeds(100, [](std::uint64_t seed) {
        Rolls rolls(seed);
        const int width = between(rolls, 1, 24);
        const int kinds = between(rolls, 2, 4);
        const Mask mask = maskOf(width, 20, [&](int, int) { return rolls.below(kinds); });
        Components expected{recycled::Vector<int>(mask.cells.size(), -1), {}};
        for (int cell = 0; cell < std::ssize(mask.cells); ++cell) {
            if (mask.cells[cell] != 0 && expected.ofCell[cell] < 0) flood(mask, cell, expected);
        }
        const Components found = findComponents(mask);
        ASSERT_EQ(found.ofCell, expected.ofCell);
        ASSERT_EQ(found.sizes, expected.sizes);
    });
}

TEST(Outlines, RunOneWayRoundIslandsAndTheOtherRoundHoles) {
    EXPECT_THAT(
        traceOutlines(drawn({"123", "4.5", "678"})),
        ElementsAre(Loop{{0, 0}, {3, 0}, {3, 3}, {0, 3}}, Loop{{1, 2}, {2, 2}, {2, 1}, {1, 1}}));
}

TEST(Outlines, JoinCellsThatTouchAtACorner) {
    EXPECT_THAT(traceOutlines(drawn({"1.", ".1"})),
                ElementsAre(Loop{{0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1}}));
}

TEST(Outlines, WindOnceRoundEachSolidCellAndNoOther) {
    forSeeds(100, [](std::uint64_t seed) {
        const Mask mask = anySmallMask(seed);
        std::vector<Segment> sides;
        for (const Loop& loop : traceOutlines(mask)) appendSegments(loop, true, sides);
        Mask winding{mask.width, mask.height, recycled::Vector<std::uint8_t>(mask.cells.size())};
        for (const auto [from, to] : sides) {
            ASSERT_NE((from.x == to.x), (from.y == to.y));
            for (int y = std::min(from.y, to.y); y < std::max(from.y, to.y); ++y) {
                for (int x = from.x; x < mask.width; ++x) {
                    std::uint8_t& cell = winding.cells[y * mask.width + x];
                    cell = static_cast<std::uint8_t>(cell + (to.y < from.y ? 1 : -1));
                }
            }
        }
        ASSERT_EQ(winding.cells, mask.cells);
    });
}

TEST(Mesh, OfNothingIsEmpty) {
    for (const Mask& mask : {Mask{}, Mask{0, 3, {}}, drawn({"..", ".."})}) {
        const Mesh mesh = meshMask(mask);
        EXPECT_TRUE(mesh.outlines.empty() && mesh.triangles.empty() && mesh.pieces.empty());
        EXPECT_TRUE(findComponents(mask).sizes.empty());
    }
}

TEST(Mesh, OfARectangleIsItsFourCorners) {
    for (const Point size : Loop{{1, 1}, {2, 1}, {2, 2}, {1, 40}, {7, 3}, {1024, 1024}}) {
        const Mesh mesh = meshMask(maskOf(size.x, size.y, [](int, int) { return true; }));
        ASSERT_EQ(mesh.pieces.size(), 1U);
        const auto points = pointsOf(mesh.pieces[0]);
        EXPECT_THAT(
            Loop(points.begin(), points.end()),
            UnorderedElementsAreArray(inMeshUnits({{0, 0}, {size.x, 0}, size, {0, size.y}})));
    }
}

TEST(Mesh, KeepsSquareShapesExactInTheFewestPieces) {
    for (const int wall : {1, 2, 3, 5}) {
        const auto check = [&](std::size_t pieces, const auto& solid) {
            const Mesh mesh = meshMask(maskOf(20, 14, solid));
            EXPECT_EQ(mesh.pieces.size(), pieces) << wall;
            for (std::size_t i = 0; i < mesh.outlines.size(); ++i) {
                EXPECT_THAT(mesh.simplified[i],
                            UnorderedElementsAreArray(inMeshUnits(mesh.outlines[i])));
            }
        };
        const auto ell = [&](int x, int y) { return x < wall || y >= 14 - wall; };
        const auto cup = [&](int x, int y) { return ell(x, y) || x >= 20 - wall; };
        check(2, ell);
        check(3, cup);
        check(4, [&](int x, int y) { return cup(x, y) || y < wall; });
    }
}

TEST(Mesh, KeepsAChippedCrateLevel) {
    const Mesh mesh = meshMask(maskOf(12, 12, [](int x, int y) { return x != 0 || y != 11; }));
    ASSERT_EQ(mesh.pieces.size(), 1U);
    EXPECT_THAT(mesh.simplified[0], IsSupersetOf(inMeshUnits({{0, 0}, {12, 0}, {12, 12}})));
    EXPECT_TRUE(covers(mesh, {1.5, 12}));
    EXPECT_TRUE(covers(mesh, {0, 10.5}));
}

TEST(Mesh, TurnsAStaircaseIntoOneSlope) {
    for (const int rise : {6, 13, 20, 30, 41, 53, 60, 77, 200}) {
        const Mesh mesh =
            meshMask(maskOf(60, rise + 10, [&](int x, int y) { return 60 * (y + 1) > x * rise; }));
        EXPECT_LE(mesh.pieces.size(), 2U) << rise;
        std::vector<Segment> sides;
        appendSegments(mesh.simplified[0], true, sides);
        EXPECT_TRUE(std::any_of(sides.begin(), sides.end(), [&](const Segment& side) {
            return side.to.x - side.from.x >= 40 * kMeshUnit && side.to.y > side.from.y;
        })) << rise;
    }
}

TEST(Mesh, OfADiscIsRound) {
    for (const int radius : {4, 6, 8, 12, 20, 50}) {
        const Mask mask = maskOf(2 * radius, 2 * radius, [&](int x, int y) {
            return std::hypot(x + 0.5 - radius, y + 0.5 - radius) <= radius;
        });
        const Mesh mesh = meshMask(mask);
        EXPECT_GE(mesh.simplified[0].size(), 8U) << radius;
        EXPECT_LE(mesh.pieces.size(), 2U + radius / 10) << radius;
        EXPECT_NEAR(areaOf(mesh) / countCells(mask), 1, 0.1) << radius;
        for (const Point point : mesh.simplified[0]) {
            const Spot spot = Segment{point, point}.at(0);
            EXPECT_NEAR(std::hypot(spot.x - radius, spot.y - radius), radius, 0.6);
        }
    }
}

TEST(Mesh, GivesAOneCellLineRealThickness) {
    for (const int rise : {0, 5, 13, 20, 31, 40}) {
        const Mesh mesh =
            meshMask(maskOf(40, 40, [&](int x, int y) { return y == x * rise / 40; }));
        EXPECT_LE(mesh.pieces.size(), 8U) << rise;
        EXPECT_GE(areaOf(mesh), 30) << rise;
        EXPECT_TRUE(keepsItsShape(mesh)) << rise;
    }
}

TEST(Mesh, KeepsHolesOpenRoundTheirIslands) {
    const Mesh mesh = meshMask(maskOf(
        13, 13, [](int x, int y) { return std::max(std::abs(x - 6), std::abs(y - 6)) % 2 == 0; }));
    EXPECT_TRUE(isSound(mesh));
    for (int x = 0; x < 13; ++x) EXPECT_EQ(covers(mesh, {x + 0.5, 6.5}), x % 2 == 0);
}

TEST(Mesh, OfAnyMaskSuitsBox2dAndKeepsItsShape) {
    forSeeds(200, [](std::uint64_t seed) {
        const Mask mask = anySmallMask(seed);
        const Mesh mesh = meshMask(mask);
        ASSERT_EQ(mesh.outlines, traceOutlines(mask));
        ASSERT_TRUE(keepsItsShape(mesh));
        ASSERT_TRUE(isSound(mesh));
        ASSERT_TRUE(isWithinTolerance(mesh, mask));
    });
}

TEST(Mesh, OfASieveOfHundredsOfHolesIsSound) {
    forSeeds(12, [](std::uint64_t seed) {
        Rolls rolls(seed);
        const std::uint32_t odds = 3 + rolls.below(12);
        const Mask mask =
            maskOf(64, 64, [&](int /*x*/, int /*y*/) { return rolls.below(odds) != 0; });
        const Mesh mesh = meshMask(mask);
        ASSERT_GT(mesh.outlines.size(), 100U);
        ASSERT_TRUE(isSound(mesh));
        ASSERT_TRUE(isWithinTolerance(mesh, mask));
    });
}

TEST(Mesh, OfACheckerboardHoldsWholeAndInTiles) {
    for (const Point size : Loop{{2, 2}, {15, 16}, {70, 37}}) {
        const Mask mask = maskOf(size.x, size.y, [](int x, int y) { return (x + y) % 2; });
        const Mesh mesh = meshMask(mask);
        EXPECT_TRUE(isSound(mesh));
        EXPECT_TRUE(isWithinTolerance(mesh, mask));
    }
}

TEST(Mesh, IsTheSameOnTwoThreadsAtOnce) {
    Rolls rolls(1);
    const Mask mask = cave(rolls, 128, 128, 2);
    auto other = std::async(std::launch::async, [&] { return meshMask(mask); });
    const Mesh mesh = meshMask(mask);
    const Mesh again = other.get();
    EXPECT_EQ(mesh.triangles, again.triangles);
    EXPECT_TRUE(
        std::equal(mesh.pieces.begin(), mesh.pieces.end(), again.pieces.begin(), again.pieces.end(),
                   [](const Polygon& a, const Polygon& b) { return a.points == b.points; }));
}

}  // namespace
}  // namespace scree::test
