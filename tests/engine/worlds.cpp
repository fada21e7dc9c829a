#include "engine/worlds.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/dice.hpp"
#include "io/material_file.hpp"
#include "properties.hpp"
#include "world/simulation.hpp"

namespace scree::test {
namespace {

void must(const Status& status) {
    if (!status) throw std::runtime_error(status.error().message);
}

template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return *std::move(result);
}

}  // namespace

const MaterialSet& builtins() {
    static const MaterialSet kSet = builtinMaterials();
    return kSet;
}

MaterialSet builtinsWith(std::string_view toml) {
    return must(parseMaterials(toml, "test", builtins()));
}

Box::Box(int width, int height, MaterialSet materials)
    : Box(WorldDef{.bounds = Rect{0, 0, width, height}}, std::move(materials)) {}

Box::Box(const WorldDef& def, MaterialSet materials, const Execution& execution)
    : world(must(World::create(def, std::move(materials), execution))) {}

MaterialId Box::id(std::string_view name) const {
    return must(world.findMaterial(name));
}

Box& Box::place(std::string_view name, Rect rect, std::optional<double> temperature) {
    must(world.place({rect, id(name), temperature}));
    return *this;
}

BodyId Box::add(std::string_view name, Shape shape, BodyDef more) {
    more.shape = std::move(shape);
    more.material = id(name);
    return must(world.addBody(std::move(more)));
}

JointId Box::join(const JointDef& def) {
    return must(world.addJoint(def));
}

Box& Box::blast(const ExplosionDef& def) {
    must(world.explode(def));
    return *this;
}

BodyState Box::body(BodyId id) const {
    return must(world.body(id));
}

Stencil Box::hollow(std::string_view name, Rect outer, Rect hole) const {
    Stencil stencil{outer, std::vector(area(outer), id(name))};
    for (int index = 0; index < area(outer); ++index) {
        if (contains(hole, {index % outer.width, index / outer.width}))
            stencil.materials[index] = Stencil::kKeep;
    }
    return stencil;
}

void Box::step() {
    world.step();
    // Under the sanitizers the validators take many times as long as the tick.
    constexpr int kTicksPerCheck = kCasesPerCaseTried * kCasesPerCaseTried;
    if (!inProperty || world.tick() % kTicksPerCheck != 0 || testing::Test::HasFailure()) return;
    EXPECT_EQ(validator_.findFault(world), "") << "after tick " << world.tick();
}

Box& Box::run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) step();
    return *this;
}

bool Box::settle(int ticks) {
    for (int tick = 0; tick < ticks && !world.atRest(); ++tick) step();
    return world.atRest();
}

std::vector<MaterialId> Box::cells() const {
    const Rect bounds = world.def().bounds.value();
    std::vector<MaterialId> ids(area(bounds));
    must(world.readMaterials(bounds, ids));
    return ids;
}

std::uint64_t Box::count(std::string_view name) const {
    return world.counts()[id(name)];
}

int Box::count(std::string_view name, Rect rect) const {
    std::vector<MaterialId> ids(area(rect));
    must(world.readMaterials(rect, ids));
    return static_cast<int>(std::ranges::count(ids, id(name)));
}

std::vector<int> Box::heights(std::string_view name) const {
    const Rect bounds = world.def().bounds.value();
    std::vector<int> found(bounds.width);
    for (int x = 0; x < bounds.width; ++x) {
        found[x] = count(name, {bounds.x + x, bounds.y, 1, bounds.height});
    }
    return found;
}

float Box::temperature(Point cell) const {
    float value = 0;
    must(world.readTemperatures({cell.x, cell.y, 1, 1}, {&value, 1}));
    return value;
}

MaterialSet withoutReactions() {
    MaterialSet set = builtins();
    set.reactions.clear();
    for (MaterialDef& def : set.materials) {
        def.heated = def.cooled = std::nullopt;
        def.crush.reset();
        def.strength.reset();
        def.burn.reset();
    }
    return set;
}

std::vector<std::uint64_t> matterIn(const World& world) {
    std::vector<std::uint64_t> counts = world.counts();
    counts[kEmpty] = 0;
    return counts;
}

std::vector<std::string> allMaterials() {
    std::vector<std::string> names = {"empty", "empty", "water", "fire", "wood"};
    for (const MaterialDef& def : builtins().materials) names.push_back(def.name);
    return names;
}

Box randomBox(std::uint64_t seed, const std::vector<std::string>& names, const Execution& execution,
              MaterialSet materials) {
    Rolls rolls(seed);
    const auto between = [&](int low, int high) {
        return low + static_cast<int>(rolls.below(high - low));
    };
    const Rect bounds{between(-70, -10), between(-70, -10), between(90, 150), between(90, 150)};
    Box box(WorldDef{.bounds = bounds, .seed = seed}, std::move(materials), execution);
    const auto anyMaterial = [&] {
        return box.id(names[between(0, static_cast<int>(names.size()))]);
    };
    for (int blob = 0; blob < 24; ++blob) {
        const Rect rect{bounds.x + between(-10, bounds.width),
                        bounds.y + between(-10, bounds.height), between(1, 60), between(1, 40)};
        PlaceDef def{.shape = rect, .material = anyMaterial()};
        if (blob % 3 == 1) def.shape = Disc{rect.x, rect.y, rect.height / 2};
        if (blob % 6 == 2) {
            const std::array choices = {anyMaterial(), anyMaterial(), Stencil::kKeep};
            Stencil noise{.rect = rect, .materials = std::vector<MaterialId>(area(rect))};
            for (MaterialId& cell : noise.materials) cell = choices.at(between(0, 3));
            def.shape = std::move(noise);
        }
        must(box.world.place(std::move(def)));
    }
    return box;
}

Box randomCave(std::uint64_t seed, const std::vector<std::string>& names, std::string_view rock) {
    Rolls rolls(seed);
    const auto upTo = [&](int count) { return static_cast<int>(rolls.below(count)); };
    const Rect bounds{0, 0, 100 + upTo(120), 100 + upTo(60)};
    Box box(WorldDef{.bounds = bounds, .seed = seed});
    box.place(rock, bounds);
    for (int tunnel = 0; tunnel < 9; ++tunnel) {
        Disc digger{upTo(bounds.width), upTo(bounds.height), 1 + upTo(tunnel < 3 ? 22 : 5)};
        Point heading;
        for (int step = 0; step < 90; ++step) {
            if (step % 15 == 0) heading = {upTo(3) - 1, upTo(3) - 1};
            digger.x += heading.x + upTo(3) - 1;
            digger.y += heading.y + upTo(3) - 1;
            must(box.world.place({digger, kEmpty}));
        }
    }
    Stencil cells{bounds, box.cells()};
    for (int blob = 0; blob < 8; ++blob) {
        const Rect rect{upTo(bounds.width) - 20, upTo(bounds.height) - 30, 10 + upTo(70),
                        10 + upTo(50)};
        const MaterialId material = box.id(names[upTo(static_cast<int>(names.size()))]);
        for (int index = 0; index < area(bounds); ++index) {
            const Point cell{index % bounds.width, index / bounds.width};
            if (!contains({1, 1, bounds.width - 2, bounds.height - 2}, cell)) {
                cells.materials[index] = box.id(rock);
            } else if (cells.materials[index] == kEmpty && contains(rect, cell)) {
                cells.materials[index] = material;
            }
        }
    }
    must(box.world.place({std::move(cells)}));
    return box;
}

bool meddle(Box& box, Rolls& rolls, const std::vector<std::string>& solids) {
    const auto upTo = [&](std::size_t count) {
        return static_cast<int>(rolls.below(static_cast<std::uint32_t>(count)));
    };
    const Rect bounds = box.world.def().bounds.value();
    const std::vector<BodyState> bodies = box.world.bodies();
    const Rect rect{bounds.x + upTo(bounds.width), bounds.y + upTo(bounds.height), 1 + upTo(30),
                    1 + upTo(24)};
    const Vec2 velocity{rolls.between(-300, 300), rolls.between(-300, 300)};
    const int choice = bodies.empty() ? 0 : upTo(8);
    if (choice < 3) {
        const std::array made = {box.id(solids[upTo(solids.size())]),
                                 box.id(solids[upTo(solids.size())])};
        Stencil noise{rect, std::vector(area(rect), made[0])};
        for (std::size_t index = 1; index < noise.materials.size() && choice > 0; ++index) {
            noise.materials[index] = upTo(10) < 3 * (choice - 1) ? kEmpty : made.at(upTo(2));
        }
        box.add("empty", noise,
                {.angle = rolls.between(0, 7), .velocity = velocity, .spin = rolls.between(-9, 9)});
        return true;
    }
    const BodyState& one = bodies[upTo(bodies.size())];
    const BodyState& other = bodies[upTo(bodies.size())];
    if (choice == 3) {
        box.join({static_cast<JointKind>(upTo(3)), one.id,
                  one.id != other.id ? std::optional(other.id) : std::nullopt,
                  one.position + Vec2{3, -2}});
    } else if (choice == 4) {
        must(box.world.applyImpulse(one.id, velocity * one.mass, one.position + Vec2{1, 1}));
    } else if (choice == 5) {
        box.blast(
            {.at = cornerOf({rect.x, rect.y}), .radius = rolls.between(0, 20), .temperature = 20});
    } else {
        const Point at = cellUnder(one.position);
        box.place("empty",
                  choice == 6 ? Rect{at.x, at.y - 20, 2, 40} : Rect{rect.x - 20, rect.y, 40, 2});
    }
    return choice > 5;
}

void wakeEverything(World& world) {
    Simulation& simulation = Simulation::of(world);
    forEachChunkIn(simulation.grid.limits(), [&](Point position, Rect /*part*/) {
        Chunk& chunk = simulation.grid.require(position);
        chunk.now = {kAllBits, kAllBits};
        simulation.awake.add(chunk);
    });
}

}  // namespace scree::test
