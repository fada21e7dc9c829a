#include "fuzz/worlds.hpp"

#include "base/rect.hpp"
#include "fuzz/support.hpp"

namespace scree::fuzz {

std::string_view fewMaterialsText() {
    // Kept inputs hold these ids, so new materials go last.
    return R"([materials]
wall = { state = "solid", immovable = true }
stone = { state = "solid", density = 2600, strength = 400, breaks_into = "sand", heated = { above = 1400, into = "lava" } }
wood = { state = "solid", density = 600, burn = { chance = 0.2, into = "snow", share = 0.1 } }
ice = { state = "solid", density = 900, friction = 0.02, hardness = 0.02, shatters_above = 90, crush = { above = 50, into = "water" } }
sand = { state = "powder", density = 1600 }
snow = { state = "powder", density = 200, packs_above = 1, yields_above = 9, crush = { above = 4, into = "ice" } }
powder = { state = "powder", burn = { above = 200, chance = 0.5, needs_air = false, blast = 10 } }
water = { state = "liquid", quenches = true, cooled = { below = 0, into = "ice" } }
lava = { state = "liquid", density = 2500, viscosity = 0.5, temperature = 1200, holds_temperature = true }
fire = { state = "gas", density = 0.3, temperature = 1250, decay = { chance = 0.05 } }
[[reaction]]
between = ["lava", "water"]
into = ["stone", "fire"]
)";
}

const MaterialSet& fewMaterials() {
    static const MaterialSet kSet = *parseMaterials(fewMaterialsText(), "few", {});
    return kSet;
}

void furnish(World& world, Point corner) {
    const auto id = [&](std::string_view name) { return *world.findMaterial(name); };
    const auto rect = [&](int x, int y, int width, int height) {
        return Rect{corner.x + x, corner.y + y, width, height};
    };
    const auto at = [&](double x, double y) { return Vec2{corner.x + x, corner.y + y}; };
    const Stencil statue{rect(2, 56, 2, 1), {id("stone"), id("wood")}, {{9, 8, 7}, kNoArt}};
    world.place({rect(0, 58, 64, 6), id("stone")}).check();
    world.place({rect(0, 44, 20, 14), id("water")}).check();
    world.place({rect(50, 40, 8, 18), id("snow")}).check();
    world.place({rect(40, 54, 4, 4), id("powder"), 400}).check();
    const BodyId raft = *world.addBody({rect(4, 41, 8, 3), id("wood"), 60, "raft"});
    const BodyId crate = *world.addBody({rect(30, 54, 4, 4), id("ice")});
    const BodyId lamp = *world.addBody({.shape = statue, .spin = 2});
    const BodyId late =
        *world.addBody({.shape = rect(9, 9, 3, 3), .material = id("wood"), .tick = 9});
    for (const JointDef& joint : {JointDef{JointKind::Rope, raft, {}, at(8, 20)},
                                  {JointKind::Hinge, lamp, raft, at(5, 50), {}, {}, {1, 900}},
                                  {JointKind::Weld, late, crate, at(10, 10)}})
        expect(taken(world.addJoint(joint)), "a joint is made");
    world.steer(*world.addCharacter({at(26, 58), 3, 6}), {{30, 0}}).check();
    world.place({.shape = statue, .tick = 8}).check();
    world.place({Disc{corner.x + 30, corner.y + 9, 3}, id("lava"), {}, 8, {kEmpty}}).check();
    world.explode({.at = at(40, 57), .radius = 5, .tick = 9}).check();
    world.addParticle({id("sand"), at(20, 10), {50, -20}}).check();
    expect(world.addSource({rect(30, 0, 3, 1), id("sand"), 90, 40}) &&
               world.addDrain({rect(0, 57, 2, 1)}),
           "flows are made");
}

bool isSmall(const World& world) {
    return world.def().bounds && area(grow(*world.def().bounds, 32)) <= 1 << 17;
}

void lookAt(World& world, Rect view) {
    const auto cells = static_cast<std::size_t>(area(view));
    std::vector<Color> pixels(cells);
    std::vector<float> numbers(cells);
    world.render(view, pixels).check();
    world.readTemperatures(view, numbers).check();
    world.readPressures(view, numbers).check();
    expect(world.takeDirtyRects(view) && world.meshLines(view) && world.countIn(view),
           "a view can be read");
    for (const BodyState& body : world.bodies())
        expect(taken(world.renderBody(body.id)), "a body can be drawn");
    for (const CharacterState& character : world.characters())
        expect(taken(world.touching(character.id)), "a character can feel");
    world.joints();
    world.particles();
    world.atRest();
}

World reopen(const World& world, const Execution& execution) {
    World opened = *decodeSave(encodeSave(world), {execution});
    expect(opened.hash() == world.hash(), "a save opens with the hash that it had");
    return opened;
}

void exercise(World& world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) world.step();
    const Rect bounds = world.def().bounds.value_or(Rect{0, 0, 64, 64});
    lookAt(world, intersect(bounds, {bounds.x, bounds.y, 64, 64}));
    World opened = reopen(world);
    const std::uint64_t before = world.hash();
    const Snapshot snapshot = world.snapshot();
    world.step();
    opened.step();
    expect(opened.hash() == world.hash(), "a save goes on as its world does");
    world.restore(snapshot).check();
    expect(world.hash() == before, "a snapshot brings back its hash");
}

}  // namespace scree::fuzz
