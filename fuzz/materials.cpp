// Material files, read on top of fewMaterials().
#include "fuzz/support.hpp"
#include "fuzz/worlds.hpp"
#include "io/material_file.hpp"

namespace scree::fuzz {
namespace {

/// The last materials, mixed, and some bodies of those that are solid.
World mixture(const MaterialSet& set, const Execution& execution) {
    constexpr Rect kBounds{0, 0, 24, 24};
    World world = *World::create({.bounds = kBounds}, set, execution);
    const std::size_t last = set.materials.size();
    Stencil cells{{0, 8, 24, 16}};
    for (std::size_t index = 0; index < std::size_t{24} * 16; ++index)
        cells.materials.push_back(static_cast<MaterialId>(last - index * index / 7 % 11));
    world.place({cells}).check();
    world.addHeat(Rect{0, 0, 8, 24}, 900).check();
    for (int body = 0; body < 4; ++body) {
        taken(world.addBody({.shape = Rect{body * 6, 2, 4, 4},
                             .material = static_cast<MaterialId>(last - body),
                             .velocity = {0, 200}}));
    }
    return world;
}

bool runMaterials(std::string_view input) {
    const Result<MaterialSet> set = parseMaterials(input, "a.toml", fewMaterials(), checkWarning);
    if (!taken(set)) return false;
    expect(*parseWrittenMaterials(writeMaterials(*set)) == *set,
           "materials are written as they were read");
    World fast = mixture(*set, kOneThread);
    World plain = mixture(*set, {.threads = 1, .isa = "scalar"});
    for (int tick = 0; tick < 4; ++tick) {
        fast.step();
        plain.step();
    }
    expect(fast.hash() == plain.hash(), "every instruction set gives one result");
    lookAt(fast, *fast.def().bounds);
    return true;
}

Inputs materialSeeds() {
    Inputs seeds = contentsIn({"fuzz/seeds/materials"});
    seeds.emplace_back(fewMaterialsText());
    return seeds;
}

}  // namespace

Target materialsTarget() {
    return {"materials", Form::Text, runMaterials, materialSeeds};
}

}  // namespace scree::fuzz
