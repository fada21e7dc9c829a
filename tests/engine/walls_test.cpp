// Nothing passes a wall, be that terrain or a body.
#include <cmath>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "engine/worlds.hpp"
#include "geometry/components.hpp"
#include "properties.hpp"
#include "world/simulation.hpp"

namespace scree::test {
namespace {

/// Each region has its own liquid, powder and gas, so that a stray cell shows wherever it is.
constexpr int kMostRegions = 8;

MaterialSet regionalMaterials() {
    std::string toml = "[materials.shell]\nstate = 'solid'\ndensity = 2000\nhardness = 1\n";
    for (int region = 0; region < kMostRegions; ++region) {
        toml += fmt::format(
            "[materials.liquid{0}]\nstate = 'liquid'\ndensity = {1}\n"
            "[materials.powder{0}]\nstate = 'powder'\ndensity = 1600\n"
            "[materials.gas{0}]\nstate = 'gas'\ndensity = 0.7\n",
            region, 1000 + 20 * region);
    }
    return builtinsWith(toml);
}

/// Calls `visit(cell, material)` for all that is loose: in the grid, in flight or waiting.
template <class Visit>
void forEachLoose(const World& world, const Visit& visit) {
    const Simulation& simulation = Simulation::of(world);
    const Rect bounds = simulation.grid.limits();
    CellReader cells(simulation.grid);
    for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
        for (int x = bounds.x; x < bounds.x + bounds.width; ++x) {
            if (cells.get({x, y}).kind() != kFixed) visit(Point{x, y}, cells.get({x, y}).id());
        }
    }
    const Particles::Records particles = simulation.particles.records();
    for (const auto* list : {&particles.flying, &particles.waiting}) {
        for (const Particle& particle : *list) visit(particle.cell, particle.matter.cell.id());
    }
}

class Regions : public Box {
public:
    static constexpr Rect kBounds{0, 0, 170, 130};

    explicit Regions(std::uint64_t seed)
        : Box(kBounds.width, kBounds.height, materials()), rolls(seed) {}

    int upTo(int count) { return static_cast<int>(rolls.below(count)); }
    Vec2 anyVelocity(double most) {
        return {rolls.between(-most, most), rolls.between(-most, most)};
    }

    /// Gives each region its matter in layers, which may fill it to the brim.
    void fill(const std::function<int(Point)>& regionAt) {
        std::array<std::array<int, 3>, kMostRegions> tops{};
        for (auto& [gas, liquid, powder] : tops) {
            gas = upTo(2) == 0 ? 0 : kBounds.height;
            liquid = upTo(3) == 0 ? 0 : upTo(kBounds.height);
            powder = upTo(2) == 0 ? upTo(kBounds.height) : kBounds.height;
        }
        Stencil stencil{kBounds, std::vector(area(kBounds), Stencil::kKeep)};
        for (int index = 0; index < area(kBounds); ++index) {
            const Point cell{index % kBounds.width, index / kBounds.width};
            const int region = regionAt(cell);
            if (region < 0 || region >= kMostRegions) continue;
            for (int layer = 0; layer < 3; ++layer) {
                static constexpr std::array kNames = {"gas", "liquid", "powder"};
                if (cell.y >= tops[region][layer])
                    stencil.materials[index] = id(fmt::format("{}{}", kNames[layer], region));
            }
        }
        EXPECT_TRUE(world.place({.shape = std::move(stencil), .over = {kEmpty}}));
    }

    /// Says where the first loose cell is that is not in its own region, if any is.
    std::string findStray(const std::function<bool(Point, int)>& isIn) const {
        std::string stray;
        const MaterialId first = id("liquid0");
        forEachLoose(world, [&](Point cell, MaterialId material) {
            if (material >= first && stray.empty() && !isIn(cell, (material - first) / 3)) {
                stray = fmt::format("a cell of region {} is at [{}, {}] in tick {}",
                                    (material - first) / 3, cell.x, cell.y, world.tick());
            }
        });
        return stray;
    }

    void blastSomewhere() {
        blast({.at = {rolls.between(0, kBounds.width), rolls.between(0, kBounds.height)},
               .radius = rolls.between(4, 30),
               .temperature = 20,
               .flame = kEmpty});
    }

    Rolls rolls;

private:
    static const MaterialSet& materials() {
        static const MaterialSet kSet = regionalMaterials();
        return kSet;
    }
};

/// A box or a ring. A ring one thick has pixels that touch only at their corners.
Stencil closedShape(MaterialId material, Rect rect, int wall, bool round) {
    const auto isWithin = [&](Point cell, int inset) {
        const Vec2 half = cornerOf({rect.width, rect.height}) * 0.5;
        const Vec2 off = centreOf(cell) - half;
        if (!round) return std::abs(off.x) < half.x - inset && std::abs(off.y) < half.y - inset;
        return length({off.x / (half.x - inset), off.y / (half.y - inset)}) < 1;
    };
    Stencil shape{rect, std::vector(area(rect), kEmpty)};
    for (int index = 0; index < area(rect); ++index) {
        const Point cell{index % rect.width, index / rect.width};
        const bool rim = std::ranges::any_of(
            kSidesUpFirst, [&](Point side) { return !isWithin(cell + side, wall - 1); });
        if (isWithin(cell, 0) && rim) shape.materials[index] = material;
    }
    return shape;
}

void throwInABody(Regions& box) {
    const Rect rect{box.upTo(130), box.upTo(90), 6 + box.upTo(34), 6 + box.upTo(34)};
    const bool kinematic = box.upTo(3) == 0;
    box.add(
        box.upTo(2) == 0 ? "iron" : "wood",
        box.upTo(2) == 0 ? Shape(rect) : closedShape(box.id("shell"), rect, 1 + box.upTo(2), false),
        {.angle = box.upTo(2) * box.rolls.between(0, 7),
         .velocity = box.anyVelocity(kinematic ? 150 : 600),
         .spin = box.upTo(2) * box.rolls.between(-9, 9),
         .kinematic = kinematic});
}

TEST(NothingPassesAWall, EachSealedRegionKeepsItsCellsAmongBodiesAndBlasts) {
    forSeeds(8, [](std::uint64_t seed) {
        Regions box(seed);
        constexpr Rect kBounds = Regions::kBounds;
        for (int wall = 0; wall < 3; ++wall) {
            const bool upright = wall != 1;
            const Point from =
                upright ? Point{box.upTo(kBounds.width), 0} : Point{0, box.upTo(kBounds.height)};
            const Point to = upright ? Point{box.upTo(kBounds.width), kBounds.height}
                                     : Point{kBounds.width, box.upTo(kBounds.height)};
            ASSERT_TRUE(box.world.place({Line{from, to, box.upTo(2)}, box.id("wall")}));
        }
        Mask open{kBounds.width, kBounds.height};
        for (const MaterialId cell : box.cells()) open.cells.push_back(cell == kEmpty ? 1 : 0);
        const recycled::Vector<int> regions = findComponents(open, Adjacency::Sides).ofCell;
        box.fill([&](Point cell) { return regions[indexIn(kBounds, cell)]; });

        for (int tick = 0; tick < 150; ++tick) {
            if (tick % 12 == 0) throwInABody(box);
            if (tick % 20 == 10) box.blastSomewhere();
            box.run(1);
            const std::string stray = box.findStray(
                [&](Point cell, int region) { return regions[indexIn(kBounds, cell)] == region; });
            ASSERT_EQ(stray, "");
        }
    });
}

TEST(NothingPassesAWall, ClosedBodiesKeepTheirCellsInAndAllOthersOut) {
    forSeeds(8, [](std::uint64_t seed) {
        Regions box(seed);
        std::vector<BodyId> vessels;
        for (int place = 0; place < 4; ++place) {
            const Rect rect{2 + 42 * place, box.upTo(80), 7 + box.upTo(32), 7 + box.upTo(32)};
            vessels.push_back(box.add(
                "empty", closedShape(box.id("shell"), rect, 1 + box.upTo(3), box.upTo(2) == 0),
                {.velocity = box.anyVelocity(300), .spin = box.rolls.between(-12, 12)}));
            if (std::min(rect.width, rect.height) >= 24 && box.upTo(2) == 0)
                box.add("shell",
                        Rect{rect.x + rect.width / 2 - 4, rect.y + rect.height / 2 - 4, 8, 8});
        }
        const Bodies& bodies = Simulation::of(box.world).bodies;
        // The open world is the last region.
        const auto regionAt = [&](Point cell) {
            return static_cast<int>(std::ranges::find_if(vessels,
                                                         [&](BodyId id) {
                                                             return bodies.find(id)->cavityAt(
                                                                        cell) != Topology::kOutside;
                                                         }) -
                                    vessels.begin());
        };
        box.fill(regionAt);

        for (int tick = 0; tick < 200; ++tick) {
            if (tick % 25 == 10) {
                ASSERT_TRUE(box.world.setVelocity(vessels[box.upTo(4)], box.anyVelocity(400),
                                                  box.rolls.between(-20, 20)));
                box.blastSomewhere();
            }
            box.run(1);
            const std::string stray = box.findStray([&](Point cell, int region) {
                if (region == std::ssize(vessels)) {
                    return regionAt(cell) == region || bodies.shownAt(cell) != nullptr;
                }
                const Body& vessel = *bodies.find(vessels[region]);
                return vessel.cavityAt(cell) != Topology::kOutside || vessel.stamp.shows(cell);
            });
            ASSERT_EQ(stray, "") << "tick " << tick;
        }
    });
}

/// The inside is 100 square, from [50, 50].
Box tank(int wall, std::string_view filling) {
    Box box(200, 200);
    box.place("wall", grow({50, 50, 100, 100}, wall)).place(filling, {50, 50, 100, 100});
    return box;
}

TEST(Waiting, CellsThatANewBodyDisplacesStayInTheirTankUntilItOpens) {
    Box box = tank(1, "water");
    box.add("iron", Rect{50, 130, 20, 20});
    ASSERT_TRUE(box.settle(500));
    EXPECT_EQ(box.world.particleCount(), 400U);
    EXPECT_EQ(box.count("water", {0, 0, 200, 200}), 9600);

    // The far corner, which is in another chunk.
    box.place("empty", {149, 49, 1, 1}).run(1);
    EXPECT_EQ(box.world.particleCount(), 0U);
    EXPECT_EQ(box.count("water", {0, 0, 200, 200}), 10000);
}

TEST(Waiting, CellsGoAheadOfAKinematicPistonAndComeBackAsItWithdraws) {
    for (const std::string_view name : {"water", "sand", "methane"}) {
        Box box = tank(3, name);
        box.place("empty", {100, 50, 50, 100});
        const BodyId piston =
            box.add("iron", Rect{100, 50, 1, 100}, {.velocity = {-120, 0}, .kinematic = true});
        box.run(20);
        EXPECT_EQ(box.world.particleCount(), 4000U) << name;
        EXPECT_EQ(box.count(name, {0, 0, 200, 200}), 1000) << name;
        ASSERT_TRUE(box.world.setVelocity(piston, {120, 0}, 0));
        EXPECT_EQ(box.run(20).count(name, {50, 50, 50, 100}), 5000) << name;
    }
}

TEST(Waiting, CellsAreNotWalledInByAPlacementOverThem) {
    Box box = tank(1, "water");
    const BodyId crate = box.add("iron", Rect{50, 140, 10, 10});
    ASSERT_TRUE(box.settle(500));
    ASSERT_TRUE(box.world.place(
        {.shape = Rect{50, 50, 40, 100}, .material = box.id("wall"), .over = {box.id("water")}}));
    ASSERT_TRUE(box.world.removeBody(crate));
    ASSERT_TRUE(box.settle(500));
    EXPECT_EQ(box.world.particleCount(), 100U);
    ASSERT_TRUE(box.place("empty", {140, 50, 10, 10}).settle(500));
    EXPECT_EQ(box.count("water", {90, 50, 60, 100}), 6000);
}

TEST(Waiting, AWorldGoesOnAlikeWhetherOrNotItKnowsItsEnclosures) {
    forSeeds(4, [](std::uint64_t seed) {
        Box box = tank(2, seed % 2 == 0 ? "water" : "sand");
        box.place("wall", {99, 50, 2, 100});
        Rolls rolls(seed);
        for (int tick = 0; tick < 100; ++tick) {
            if (tick % 5 == 0) meddle(box, rolls, {"iron", "wood"});
            // Restoring forgets the enclosures.
            const Snapshot before = box.world.snapshot();
            const std::uint64_t expected = box.run(2).world.hash();
            Box other(200, 200);
            ASSERT_TRUE(other.world.restore(before));
            ASSERT_EQ(other.run(2).world.hash(), expected);
        }
    });
}

TEST(Plugs, ABodyMovesFreelyInATankThatIsOverfull) {
    Box box = tank(2, "water");
    const BodyId crate = box.add("wood", Rect{50, 130, 20, 20}, {.spin = 1});
    ASSERT_TRUE(box.settle(3000));
    EXPECT_LT(box.body(crate).position.y, 66);
}

TEST(Waiting, FlamesThatFindNoRoomGoOut) {
    Box box = tank(2, "fire");
    box.add("iron", Rect{50, 50, 100, 100});
    EXPECT_EQ(box.count("fire"), 0U);
    Box lasting = tank(2, "methane");
    lasting.add("iron", Rect{50, 50, 100, 100});
    EXPECT_EQ(lasting.count("methane"), 10000U);
}

TEST(Contents, ABeadOfWaterStaysInItsBlock) {
    Box box(200, 120);
    const BodyId block = box.add("empty", box.hollow("iron", {20, 20, 9, 9}, {4, 4, 1, 1}),
                                 {.velocity = {90, 0}, .spin = 7});
    ASSERT_TRUE(box.place("water", {24, 24, 1, 1}).settle(1000));
    int found = 0;
    forEachLoose(box.world, [&](Point cell, MaterialId /*material*/) {
        ++found;
        EXPECT_LT(length(centreOf(cell) - box.body(block).position), 1.5);
    });
    EXPECT_EQ(found, 1);
}

TEST(Levelling, LeavesGasInItsPocketButMovesItWithinOne) {
    const MaterialSet materials = builtinsWith("[materials.mist]\nstate = 'gas'\ndensity = 0.7");
    Box bell(120, 130, materials);
    bell.place("water", {0, 30, 120, 100}).place("wall", {40, 56, 40, 40});
    bell.place("water", {41, 57, 38, 39}).place("mist", {41, 57, 38, 24});
    ASSERT_TRUE(bell.settle(500));
    EXPECT_EQ(bell.count("mist", {41, 57, 38, 24}), 38 * 24);

    // Two basins under one roof, joined by a pipe, with no empty cell anywhere.
    Box basins(100, 100, materials);
    basins.place("mist", {0, 0, 100, 100}).place("water", {0, 30, 48, 70});
    basins.place("water", {48, 90, 52, 10}).place("wall", {48, 10, 4, 84});
    ASSERT_TRUE(basins.settle(3000));
    EXPECT_NEAR(basins.heights("water")[20], basins.heights("water")[80], 1);
}

TEST(Blasts, AreShieldedByABodyThatSurvives) {
    Box box(WorldDef{.bounds = Rect{0, 0, 120, 80}, .gravity = 0});
    const BodyId door = box.add("iron", Rect{60, 0, 2, 80});
    const BodyId crate = box.add("wood", Rect{70, 35, 10, 10});
    const CharacterId hero = *box.world.addCharacter({.position = {70, 60}});
    box.blast({.at = {50, 40}, .radius = 30, .power = 0.5, .temperature = 20});
    EXPECT_GT(box.body(door).velocity.x, 10);
    EXPECT_EQ(box.body(crate).velocity, Vec2{});
    EXPECT_EQ(box.world.character(hero)->velocity, Vec2{});
}

TEST(Blasts, UnderALidThrowNoWaterThroughIt) {
    Box box(200, 200);
    box.place("wall", {0, 99, 98, 1}).place("water", {0, 100, 200, 100});
    box.place("wall", {97, 0, 1, 100}).blast({.at = {100, 120}, .radius = 15});
    EXPECT_GT(box.run(20).world.particleCount(), 50U);
    forEachLoose(box.world, [](Point cell, MaterialId /*material*/) {
        EXPECT_FALSE(contains({0, 0, 97, 99}, cell));
    });
}

TEST(Blasts, MakeFlamesOnlyWhereTheyFit) {
    const auto flames = [](int hollow) {
        Box box(200, 200);
        box.place("stone", {0, 0, 200, 200});
        if (hollow > 0) box.place("empty", {100, 100, hollow, hollow});
        box.blast({.at = {100, 100}, .radius = 30, .temperature = 20, .flame = box.id("fire")});
        const std::uint64_t made = box.count("fire");
        EXPECT_TRUE(box.settle(5000));
        EXPECT_EQ(box.count("fire") + box.count("smoke") + box.world.particleCount(), 0U);
        return made;
    };
    EXPECT_EQ(flames(0), 0U);
    EXPECT_EQ(flames(10), 100U);
    EXPECT_GT(flames(60), 500U);
}

TEST(Sweeps, ThatRunOutOfWorkSlowBodiesDownAtAWall) {
    Box box(WorldDef{.bounds = Rect{0, 0, 250, 250}, .gravity = 0});
    box.place("wall", {200, 0, 1, 250});
    // Two ragged bodies, one through the other, use up the work.
    Rolls rolls(1);
    for (const bool kinematic : {true, false}) {
        Stencil ragged{{20, 20, 56, 56}, std::vector(56 * 56, kEmpty)};
        for (MaterialId& pixel : ragged.materials)
            pixel = rolls.below(10) < 6 ? box.id("iron") : kEmpty;
        box.add("empty", ragged,
                {.velocity = {kinematic ? 0.0 : 200.0, 0}, .kinematic = kinematic});
    }
    std::vector<BodyId> shots;
    shots.reserve(8);
    for (int shot = 0; shot < 8; ++shot)
        shots.push_back(
            box.add("iron", Rect{194 - shot, 120 + 12 * shot, 4, 4}, {.velocity = {900, 0}}));
    box.run(2);
    for (const BodyId shot : shots) EXPECT_NEAR(box.body(shot).position.x, 198, 3);
}

TEST(Sleep, SparesWhatStillMoves) {
    Box box(WorldDef{.bounds = Rect{0, 0, 200, 100}, .gravity = 0});
    const BodyId spinning = box.add("wood", Rect{20, 48, 16, 4}, {.spin = 20});
    const BodyId drifting = box.add("wood", Rect{100, 48, 8, 8}, {.velocity = {0.3, 0}});
    const BodyId still = box.add("wood", Rect{60, 10, 8, 8});
    box.run(3000);
    EXPECT_DOUBLE_EQ(box.body(spinning).spin, 20);
    EXPECT_NEAR(box.body(drifting).position.x, 119, 0.1);
    EXPECT_FALSE(box.body(still).awake);
}

}  // namespace
}  // namespace scree::test
