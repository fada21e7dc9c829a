// Saves. An input is their sections. If it does not begin with materials, it gets fewMaterials().
#include "fuzz/support.hpp"
#include "fuzz/worlds.hpp"

namespace scree::fuzz {
namespace {

bool runSave(std::string_view input) {
    Sections sections = splitSections(input);
    if (!input.starts_with("MATS"))
        sections.insert(sections.begin(), {"MATS", std::string(fewMaterialsText())});
    Result<World> world = decodeSave(bytesOf(packSave(sections)), {kOneThread});
    if (!taken(world)) return false;
    exercise(*world, 4);
    return true;
}

Inputs saveSeeds() {
    Inputs seeds{joinSections(unpackSave(contentsOf("tests/engine/fixtures/format-1.scree")))};
    for (const int ticks : {0, 6, 14, 30}) {
        WorldDef def{.bounds = Rect{0, 0, 64, ticks == 14 ? 128 : 64}};
        if (ticks == 6) def.bounds.reset();
        World world = *World::create(def, fewMaterials(), kOneThread);
        world.place({Rect{0, 64, 64, 64}, *world.findMaterial("wall")}).check();
        furnish(world, {});
        for (int tick = 0; tick < ticks; ++tick) world.step();
        const Sections sections = unpackSave(textOf(encodeSave(world)));
        seeds.push_back(joinSections({sections.begin() + 1, sections.end()}));
    }
    return seeds;
}

}  // namespace

Target savesTarget() {
    return {"saves", Form::Sections, runSave, saveSeeds};
}

}  // namespace scree::fuzz
