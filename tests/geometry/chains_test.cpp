#include "geometry/chains.hpp"

#include <unordered_set>

#include "masks.hpp"
#include "properties.hpp"

namespace scree::test {
namespace {

constexpr int kSide = 64;

Mask tileOf(const Mask& world, Point corner, int side) {
    return maskOf(side + 2, side + 2,
                  [&](int x, int y) { return solidAt(world, corner.x + x - 1, corner.y + y - 1); });
}

/// The edges of every chunk of a world that has air all round it, in the world's coordinates.
std::vector<Segment> surfaceOf(const Mask& world, int side = kSide) {
    std::vector<Segment> segments;
    for (int y = 0; y < world.height; y += side) {
        for (int x = 0; x < world.width; x += side) {
            for (Chain& chain : traceChains(tileOf(world, {x, y}, side))) {
                for (Point& point : chain.points) {
                    point = {point.x + x * kMeshUnit, point.y + y * kMeshUnit};
                }
                appendSegments(chain.points, chain.closed, segments);
            }
        }
    }
    return segments;
}

/// Each edge has a length, and leads to exactly one other.
bool isStitched(const std::vector<Segment>& surface) {
    std::unordered_set<Point, PointHash> starts;
    for (const Segment& segment : surface) {
        if (segment.from == segment.to || !starts.insert(segment.from).second) return false;
    }
    return std::all_of(surface.begin(), surface.end(),
                       [&](const Segment& segment) { return starts.erase(segment.to) == 1; });
}

bool staysNearTheBorders(const std::vector<Segment>& surface, const Mask& world) {
    bool near = true;
    for (const Segment& segment : surface) {
        segment.sample([&](Spot spot) {
            near = near && isNear(world, spot, true) && isNear(world, spot, false);
        });
    }
    return near;
}

/// A cell's centre is inside the surface if the cell is solid and outside if not, or else near it.
bool enclosesTheSolid(const std::vector<Segment>& surface, const Mask& world) {
    for (int y = 0; y < world.height; ++y) {
        // Just below the centres, so as to miss every vertex.
        const double level = y + 0.501;
        std::vector<Segment> nearby;
        std::vector<int> entries(world.width + 1);
        for (const Segment& segment : surface) {
            const double a = segment.at(0).y - level;
            const double b = segment.at(1).y - level;
            if (std::min(a, b) < 2 && std::max(a, b) > -2) nearby.push_back(segment);
            if (a * b < 0) entries[std::lround(segment.at(a / (a - b)).x)] += b < a ? 1 : -1;
        }
        for (int x = 0, winding = 0; x < world.width; ++x) {
            winding += entries[x];
            const auto near = [&](const Segment& segment) {
                return segment.distanceTo({x + 0.5, y + 0.5}) <= kTolerance;
            };
            if (winding == (solidAt(world, x, y) ? 1 : 0)) continue;
            if (std::none_of(nearby.begin(), nearby.end(), near)) return false;
        }
    }
    return true;
}

/// In cells.
double areaOf(const std::vector<Segment>& surface) {
    double sum = 0;
    for (const Segment& segment : surface) sum += geometry::cross(segment.from, segment.to);
    return sum / (2 * kMeshUnit * kMeshUnit);
}

bool isLevelOrUpright(const Segment& segment) {
    return segment.from.x == segment.to.x || segment.from.y == segment.to.y;
}

TEST(Chains, NeedASurfaceOfTheChunksOwn) {
    EXPECT_TRUE(traceChains(maskOf(66, 66, [](int, int) { return false; })).empty());
    EXPECT_TRUE(traceChains(maskOf(66, 66, [](int, int) { return true; })).empty());
    EXPECT_TRUE(
        traceChains(maskOf(66, 66, [](int x, int y) { return x == 0 || y == 65; })).empty());
}

TEST(Chains, MakeAFloorOneLevelEdgeThatFacesUp) {
    for (const int top : {0, 1, 30, 63}) {
        const auto chains = traceChains(maskOf(66, 66, [&](int, int y) { return y > top; }));
        ASSERT_EQ(chains.size(), 1U);
        EXPECT_FALSE(chains[0].closed);
        const Loop expected{{kMeshUnit / 2, top * kMeshUnit},
                            {kSide * kMeshUnit + kMeshUnit / 2, top * kMeshUnit}};
        EXPECT_EQ(chains[0].points, expected);
    }
}

TEST(Chains, KeepBoxesAndRoomsExactAcrossBorders) {
    for (const int size : {1, 2, 10, 64}) {
        for (int place = 0; place < 16; ++place) {
            const Point first{62 + place % 4, 62 + place / 4};
            const auto box = [&](int x, int y) {
                return x >= first.x && x < first.x + size && y >= first.y && y < first.y + size;
            };
            const auto solid = surfaceOf(maskOf(132, 132, box));
            const auto room = surfaceOf(maskOf(132, 132, [&](int x, int y) { return !box(x, y); }));
            SCOPED_TRACE(testing::Message() << size << " at " << first.x << ", " << first.y);
            EXPECT_TRUE(isStitched(solid) && isStitched(room));
            EXPECT_TRUE(std::all_of(solid.begin(), solid.end(), isLevelOrUpright));
            EXPECT_TRUE(std::all_of(room.begin(), room.end(), isLevelOrUpright));
            EXPECT_EQ(areaOf(solid), size * size);
            EXPECT_EQ(areaOf(room), 132 * 132 - size * size);
        }
    }
}

TEST(Chains, CarrySlopesOverBordersWithoutANotch) {
    forSeeds(40, [](std::uint64_t seed) {
        Rolls rolls(seed);
        const int rise = between(rolls, 8, 64) * (rolls.below(2) == 0 ? 1 : -1);
        const int offset = between(rolls, -20 * 64, 20 * 64);
        const auto surface = surfaceOf(maskOf(
            128, 128, [&](int x, int y) { return 64 * (y - 64) > rise * (x - 64) + offset; }));
        for (const Segment& segment : surface) {
            const Spot a = segment.at(0);
            const Spot b = segment.at(1);
            const bool inner = std::max({std::abs(a.x - 64), std::abs(a.y - 64), std::abs(b.x - 64),
                                         std::abs(b.y - 64)}) < 44;
            if (!inner) continue;
            // A crate could catch on a rise that is steeper than 45°.
            ASSERT_GE(b.x - a.x, std::abs(b.y - a.y) * 0.9);
            ASSERT_GE((b.y - a.y) * rise, 0);
        }
    });
}

TEST(Chains, KeepBothFacesOfAOneCellWall) {
    for (const int rise : {0, 9, 32, 50, 64, -64}) {
        for (const int top : {63, 64, 70}) {
            const Mask world = maskOf(128, 192, [&](int x, int y) {
                return y == top + ((x - 64) * rise + 64 * 64) / 64 - 64;
            });
            const auto surface = surfaceOf(world);
            SCOPED_TRACE(testing::Message() << rise << " through " << top);
            EXPECT_TRUE(isStitched(surface));
            EXPECT_GE(clearanceOf(surface), 0.25);
            EXPECT_GE(areaOf(surface), 80);
        }
    }
}

void checkSurface(const Mask& world, int side) {
    const auto surface = surfaceOf(world, side);
    ASSERT_TRUE(isStitched(surface));
    ASSERT_TRUE(staysNearTheBorders(surface, world));
    ASSERT_TRUE(enclosesTheSolid(surface, world));
    ASSERT_GT(clearanceOf(surface), 0);
}

TEST(Chains, OfAnyWorldStitchIntoItsSurface) {
    forSeeds(16, [](std::uint64_t seed) {
        Rolls rolls(seed);
        checkSurface(anyMask(rolls, 136, 80), kSide);
    });
}

// Small chunks give many more seams and corners for the time.
TEST(Chains, HoldAtEverySortOfSeam) {
    forSeeds(80, [](std::uint64_t seed) {
        Rolls rolls(seed);
        checkSurface(anyMask(rolls, 32, 32), 8);
    });
}

}  // namespace
}  // namespace scree::test
