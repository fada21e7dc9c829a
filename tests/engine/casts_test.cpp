// Ray and box casts, against a scan of every cell and in the cases that rounding could spoil.
#include <cmath>

#include <gmock/gmock.h>

#include "base/rect.hpp"
#include "base/vec2.hpp"
#include "engine/worlds.hpp"
#include "grid/paint.hpp"
#include "properties.hpp"
#include "world/simulation.hpp"

namespace scree::test {
namespace {

using testing::HasSubstr;

/// A ray if it has no size.
struct Cast {
    Vec2 size;
    Vec2 from;
    Vec2 to;
    CastFilter filter;

    std::optional<CastHit> in(const Box& box) const {
        return *(size == Vec2{} ? box.world.castRay(from, to, filter)
                                : box.world.castBox(size, from, to, filter));
    }
};

std::optional<CastHit> ray(const Box& box, Vec2 from, Vec2 to, const CastFilter& filter = {}) {
    return *box.world.castRay(from, to, filter);
}

std::optional<CastHit> sweep(const Box& box, Vec2 size, Vec2 from, Vec2 to) {
    return *box.world.castBox(size, from, to);
}

BodyId bodyAt(const Box& box, Point cell) {
    const Body* body = Simulation::of(box.world).bodies.shownAt(cell);
    return body != nullptr ? body->id : BodyId{};
}

bool stopsAsShown(const Box& box, const CastFilter& filter, Point position) {
    const Grid& grid = Simulation::of(box.world).grid;
    if (!contains(grid.limits(), position)) return false;
    const Cell cell = grid.get(position);
    const bool listed = std::ranges::count(filter.only, cell.id()) > 0;
    if (!filter.only.empty() && !listed) return false;
    if (cell.stamped()) return filter.bodies && bodyAt(box, position) != filter.ignored;
    if (cell.solid()) return filter.terrain;
    return listed || (cell.kind() == kPowder && filter.powders) ||
           (cell.kind() == kLiquid && filter.liquids) || (cell.kind() == kGas && filter.gases);
}

bool stops(const Box& box, const CastFilter& filter, Point position) {
    const auto hides = [&](const auto& entry) {
        const Body& body = entry.second;
        return body.id != filter.ignored && std::ranges::count(body.stamp.hidden, position) > 0 &&
               allows(filter.only, body.pixels.at(body.pixelAt(position)));
    };
    return stopsAsShown(box, filter, position) ||
           (filter.bodies && std::ranges::any_of(Simulation::of(box.world).bodies.all(), hides));
}

/// When a cast comes over a rectangle, and when it leaves it.
std::pair<double, double> timesOver(const Cast& cast, Rect rect) {
    std::pair times(-1e30, 1e30);
    const auto clip = [&](double from, double to, double size, int first, int count) {
        const double low = first - from - size / 2;
        const double high = first + count - from + size / 2;
        if (from != to) {
            times.first = std::max(times.first, (from < to ? low : high) / (to - from));
            times.second = std::min(times.second, (from < to ? high : low) / (to - from));
        } else if (low > 0 || high <= 0 || (low == 0 && size > 0)) {
            times = {1e30, -1e30};
        }
    };
    clip(cast.from.x, cast.to.x, cast.size.x, rect.x, rect.width);
    clip(cast.from.y, cast.to.y, cast.size.y, rect.y, rect.height);
    return times;
}

/// The share at which a cell stops a cast, or 2.
double shareAt(const Box& box, const Cast& cast, Point cell) {
    const auto [enters, leaves] = timesOver(cast, {cell.x, cell.y, 1, 1});
    if (enters > leaves || enters > 1 || !stops(box, cast.filter, cell)) return 2;
    if (cast.size != Vec2{} && (enters == 1 || enters == leaves)) return 2;
    if (enters < leaves) return leaves > 0 ? std::max(enters, 0.0) : 2;
    const Vec2 corner = cast.from + (cast.to - cast.from) * enters;
    const Point opposite = cellUnder(corner * 2 - centreOf(cell));
    return enters >= 0 && stops(box, cast.filter, opposite) ? enters : 2;
}

/// The same for the edges, of a cast that begins wholly inside them.
double shareAtEdge(const Cast& cast, Rect world) {
    const std::vector<MaterialId>& only = cast.filter.only;
    if (!cast.filter.terrain || (!only.empty() && std::ranges::count(only, kEmpty) == 0)) return 2;
    Cast inner = cast;
    inner.size = cast.size * -1;
    const double leaves = timesOver(inner, world).second;
    return leaves < 1 || (leaves == 1 && cast.size == Vec2{}) ? leaves : 2;
}

double scan(const Box& box, const Cast& cast) {
    const Point low = cellUnder(
        Vec2{std::min(cast.from.x, cast.to.x), std::min(cast.from.y, cast.to.y)} - cast.size * 0.5);
    const Point high = cellUnder(
        Vec2{std::max(cast.from.x, cast.to.x), std::max(cast.from.y, cast.to.y)} + cast.size * 0.5);
    double first = shareAtEdge(cast, limitsOf(box.world.def()));
    for (int y = low.y - 1; y <= high.y + 1; ++y) {
        for (int x = low.x - 1; x <= high.x + 1; ++x) {
            first = std::min(first, shareAt(box, cast, {x, y}));
        }
    }
    return first;
}

CastFilter randomFilter(const Box& box, Rolls& rolls) {
    if (rolls.below(3) == 0) return {};
    CastFilter filter{rolls.below(2) == 0, rolls.below(4) != 0, rolls.below(2) == 0,
                      rolls.below(3) == 0, rolls.below(3) == 0};
    for (int listed = rolls.below(3) == 0 ? 2 : 0; listed > 0; --listed) {
        filter.only.push_back(box.id(kInert[rolls.below(std::uint32_t(kInert.size()))]));
    }
    const std::vector<BodyState> bodies = box.world.bodies();
    if (!bodies.empty() && rolls.below(2) == 0) filter.ignored = bodies.front().id;
    return filter;
}

/// Half of them lie on a lattice of half cells, where ties are common.
Cast randomCast(const Box& box, Rect region, Rolls& rolls) {
    const double lattice = rolls.below(2) == 0 ? 2 : 64;
    const auto any = [&](double low, double high) {
        return std::round(rolls.between(low, high) * lattice) / lattice;
    };
    Cast cast{.filter = randomFilter(box, rolls)};
    const double side = rolls.below(2) == 0 ? 3 : 24;
    if (rolls.below(2) == 0) cast.size = {any(0.5, side), any(0.5, side)};
    const Vec2 room = cast.size * 0.5 + Vec2{1, 1};
    cast.from = cornerOf({region.x, region.y}) +
                Vec2{any(room.x, region.width - room.x), any(room.y, region.height - room.y)};
    const Vec2 way{any(-150, 150), any(-150, 150)};
    const std::array ways = {way,
                             way,
                             way,
                             Vec2{way.x, 0},
                             Vec2{0, way.y},
                             Vec2{way.x, way.x},
                             Vec2{way.x, -way.x},
                             Vec2{way.x, any(-3, 3)},
                             Vec2{}};
    cast.to = cast.from + ways[rolls.below(ways.size())];
    return cast;
}

void checkHit(const Box& box, const Cast& cast, const CastHit& hit) {
    ASSERT_LT(std::abs(length(hit.normal) - 1), 1e-12);
    ASSERT_LE(dot(hit.normal, cast.to - cast.from), 0);
    const Vec2 inCell = hit.point - centreOf(hit.cell);
    ASSERT_LE(std::max(std::abs(inCell.x), std::abs(inCell.y)), 0.5);
    const Vec2 inBox = hit.point - (cast.from + (cast.to - cast.from) * hit.share);
    ASSERT_LE(std::abs(inBox.x), cast.size.x / 2 + 1e-6);
    ASSERT_LE(std::abs(inBox.y), cast.size.y / 2 + 1e-6);
    const Grid& grid = Simulation::of(box.world).grid;
    if (stopsAsShown(box, cast.filter, hit.cell) || !contains(grid.limits(), hit.cell)) {
        ASSERT_EQ(hit.material, grid.get(hit.cell).id());
        ASSERT_EQ(hit.body, bodyAt(box, hit.cell));
    }
    if (contains(grid.limits(), hit.cell)) {
        ASSERT_EQ(shareAt(box, cast, hit.cell), hit.share);
    }
}

void checkRandomCasts(const Box& box, Rect region, Rolls& rolls) {
    int underWay = 0;
    for (int index = 0; index < 500; ++index) {
        const Cast cast = randomCast(box, region, rolls);
        const std::optional<CastHit> hit = cast.in(box);
        ASSERT_EQ((hit ? hit->share : 2), scan(box, cast));
        if (hit) checkHit(box, cast, *hit);
        underWay += hit && hit->share > 0 ? 1 : 0;
    }
    ASSERT_GT(underWay, 20);
}

TEST(Casts, AgreeWithAScanAmongBodiesAndEdges) {
    forSeeds(10, [](std::uint64_t seed) {
        Box box = seed % 2 == 0 ? randomBox(seed, kInert) : randomCave(seed, kInert);
        Rolls rolls(seed);
        // The second round would show anything that the first has left stale.
        for (int round = 0; round < 2; ++round) {
            for (int tick = 0; tick < 8; ++tick) {
                meddle(box, rolls, {"wood", "stone"});
                box.run(1);
            }
            checkRandomCasts(box, *box.world.def().bounds, rolls);
        }
    });
}

TEST(Casts, AgreeWithAScanFarFromTheOrigin) {
    forSeeds(12, [](std::uint64_t seed) {
        Rolls rolls(seed);
        const auto far = [&] { return (rolls.below(2) == 0 ? 1 : -1) * (kMaxCoordinate - 1024); };
        const Rect region{far(), far(), 320, 320};
        const auto upTo = [&](int count) { return static_cast<int>(rolls.below(count)); };
        Box box(WorldDef{});
        for (int blob = 0; blob < 400; ++blob) {
            // The first two fill whole chunks.
            const int side = blob < 2 ? 130 : 1 + upTo(blob % 8 == 0 ? 20 : 2);
            box.place(kInert[upTo(static_cast<int>(kInert.size()))],
                      {region.x + upTo(320), region.y + upTo(320), side, side});
        }
        box.add("wood", Rect{region.x + 150, region.y + 150, 40, 9}, {.angle = 0.5});
        checkRandomCasts(box, region, rolls);
    });
}

TEST(Casts, NothingSlipsThroughASlantedWall) {
    Box box(WorldDef{});
    for (int step = -40; step < 40; ++step) box.place("wall", {step, -1 - step, 1, 1});
    Rolls rolls(1);
    for (int index = 0; index < 2000; ++index) {
        const Vec2 corner = cornerOf({index % 60 - 30, 30 - index % 60});
        const Vec2 way = index < 60 ? Vec2{3, 3} : Vec2{rolls.between(2, 9), rolls.between(2, 9)};
        const Vec2 size = index % 7 == 0 ? Vec2{kMinCastSide, kMinCastSide} : Vec2{};
        const auto hit = Cast{size, corner - way, corner + way}.in(box);
        ASSERT_TRUE(hit);
        EXPECT_NEAR(hit->share, 0.5, 1e-3);
        EXPECT_NEAR(hit->normal.x, -std::sqrt(0.5), 1e-9);
        EXPECT_TRUE(ray(box, corner, corner + way));
    }
}

TEST(Casts, ABoxThatHasLandedSlidesAndLeavesButDoesNotSink) {
    for (const int floor : {10, -7, kMaxCoordinate - 100}) {
        Box box(WorldDef{});
        box.place("wall", {-200, floor, 400, 3});
        Rolls rolls(floor);
        for (int index = 0; index < 200; ++index) {
            const Vec2 size{rolls.between(0.1, 9), rolls.between(0.1, 9)};
            const Vec2 from{rolls.between(-9, 9), floor - rolls.between(5, 50)};
            const Vec2 way{rolls.between(-30, 30), 70};
            const Vec2 landed = from + way * sweep(box, size, from, from + way).value().share;
            EXPECT_FALSE(sweep(box, size, landed, landed));
            EXPECT_FALSE(sweep(box, size, landed, landed + Vec2{100, 0}));
            EXPECT_FALSE(sweep(box, size, landed, landed + Vec2{-100, -1}));
            const CastHit down = sweep(box, size, landed, landed + Vec2{0, 1}).value();
            EXPECT_NEAR(down.share, 0, 1e-6);
            EXPECT_EQ(down.point, (Vec2{landed.x, static_cast<double>(floor)}));
            EXPECT_EQ(down.normal, (Vec2{0, -1}));
        }
    }
}

TEST(Casts, ARayLeavesASurfaceButNotTheInsideOfACell) {
    Box box(32, 32);
    box.place("wall", {0, 20, 32, 1});
    EXPECT_FALSE(ray(box, {10, 20}, {5, 15}));
    EXPECT_FALSE(ray(box, {10, 21}, {15, 26}));
    EXPECT_FALSE(ray(box, {10, 19.5}, {10, 19.5}));
    const CastHit leaving = ray(box, {10.5, 20.5}, {10.5, 0}).value();
    EXPECT_EQ(leaving.share, 0);
    EXPECT_EQ(leaving.normal, (Vec2{0, 1}));
    EXPECT_EQ(ray(box, {10, 20}, {10, 20}).value().cell, (Point{10, 20}));
}

TEST(Casts, SlopesHaveTheirOwnNormalsAndCornersStaySharp) {
    for (const double rise : {0.25, 0.5, 1.0, 1.7, 4.0}) {
        Box box(100, 420);
        for (int x = 0; x < 100; ++x) box.place("wall", {x, 410 - int(x * rise), 1, 9});
        const Vec2 expected = unit({-rise, -1});
        for (int step = 0; step < 100; ++step) {
            const Vec2 on{30 + step * 0.37, 410 - (30 + step * 0.37) * rise};
            const CastHit hit = ray(box, on + expected * 9, on - expected * 9).value();
            EXPECT_GT(dot(hit.normal, expected), 0.995) << rise;
        }
    }
    Box room(40, 40);
    room.place("wall", {0, 30, 40, 10}).place("wall", {20, 0, 20, 40});
    EXPECT_EQ(ray(room, {19.5, 5}, {19.5, 35}).value().normal, (Vec2{0, -1}));
}

TEST(Casts, ComeInFromOutsideAndStopOnTheWayOut) {
    Box box(100, 100);
    box.place("wall", {0, 50, 1, 1});
    const CastHit edge = ray(box, {-100, 10.5}, {300, 10.5}).value();
    EXPECT_EQ(edge.share, 0.5);
    EXPECT_EQ(edge.cell, (Point{100, 10}));
    EXPECT_EQ(edge.normal, (Vec2{-1, 0}));
    EXPECT_EQ(edge.material, kEmpty);
    EXPECT_EQ(ray(box, {-5e8, 50.5}, {5e8, 50.5}).value().cell, (Point{0, 50}));
    EXPECT_EQ(ray(box, {-5e8, 50.5 - 5e8}, {5e8, 50.5 + 5e8}).value().cell, (Point{0, 50}));
    EXPECT_FALSE(ray(box, {-100, 10.5}, {300, 10.5}, {.terrain = false}));
    EXPECT_FALSE(ray(box, {-100, 10}, {50, -200}));
    EXPECT_FALSE(ray(box, {150, 10}, {250, 10}));
    EXPECT_FALSE(sweep(box, {4, 4}, {50, -50}, {50, 50}));
    EXPECT_FALSE(sweep(box, {4, 4}, {10, -1}, {90, -1}));
    EXPECT_EQ(sweep(box, {4, 4}, {10, -1}, {10, -9}).value().share, 0);
    EXPECT_EQ(sweep(box, {4, 4}, {50, -2}, {50, 198}).value().share, 0.5);
}

TEST(Casts, ReachAcrossMillionsOfCells) {
    Box box(WorldDef{});
    box.place("wall", {1'000'000, -1'000'000, 1, 1});
    const Vec2 target{1'000'000.5, -999'999.5};
    const Vec2 way{2'000'000, -1'300'000};
    for (const Vec2 size : {Vec2{}, Vec2{3, 3}}) {
        EXPECT_NEAR((Cast{size, target - way, target + way * 0.25}.in(box).value().share), 0.8,
                    1e-5);
    }
}

TEST(Casts, SeeWhatARestoreBringsBack) {
    Box box(64, 64);
    box.place("wall", {1, 60, 1, 1}).place("wall", {30, 10, 1, 1});
    const Snapshot snapshot = box.world.snapshot();
    EXPECT_FALSE(ray(box.place("empty", {30, 10, 1, 1}), {1, 10.5}, {60, 10.5}));
    ASSERT_TRUE(box.world.restore(snapshot));
    EXPECT_TRUE(ray(box, {1, 10.5}, {60, 10.5}));
}

TEST(Casts, RefuseBadInput) {
    Box box(WorldDef{});
    const World& world = box.world;
    const double nan = std::nan("");
    EXPECT_THAT(world.castRay({nan, 0}, {}).error().message, HasSubstr("from is [nan, 0]"));
    EXPECT_THAT(world.castRay({}, {0, 1e300}).error().message, HasSubstr("to is"));
    EXPECT_THAT(world.castRay({}, {1e7, 0}).error().message, HasSubstr("10000000 cells long"));
    EXPECT_THAT(world.castRay({}, {}, {.only = {9999}}).error().message, HasSubstr("9999"));
    EXPECT_THAT(world.castBox({nan, 1}, {}, {}).error().message, HasSubstr("width"));
    EXPECT_THAT(world.castBox({1, 0}, {}, {}).error().message, HasSubstr("height"));
    EXPECT_THAT(world.castBox({1, 5000}, {}, {}).error().message, HasSubstr("4096"));
    const BodyId gone = box.add("wood", Rect{0, 0, 8, 8});
    ASSERT_TRUE(box.world.removeBody(gone));
    EXPECT_TRUE(world.castRay({}, {}, {.ignored = gone}));
    EXPECT_THAT(world.castRay({}, {}, {.ignored = BodyId{99}}).error().message,
                HasSubstr("no body"));
}

}  // namespace
}  // namespace scree::test
