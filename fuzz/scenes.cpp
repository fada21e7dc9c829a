// 2D scenes. An input is the text, beside which lie "level.png" and "more.toml".
#include "fuzz/pictures.hpp"
#include "fuzz/support.hpp"
#include "fuzz/worlds.hpp"
#include "input/values.hpp"
#include "io/scene_reader.hpp"

namespace scree::fuzz {
namespace {

const std::filesystem::path& sceneFolder() {
    static const Scratch kScratch;
    if (std::filesystem::is_empty(kScratch.folder())) {
        kScratch.write("level.png", samplePng());
        kScratch.write("more.toml", "[materials.clay]\ninherits = 'sand'\n");
    }
    return kScratch.folder();
}

/// A large world may rightly take long to fill, so the scene gets a corner of it.
void shrinkWorld(Value& scene) {
    const Value* world = findKey(scene, "world");
    const Value* size = world != nullptr ? findKey(*world, "size") : nullptr;
    if (size == nullptr) return;
    constexpr int kSide = 256;
    for (Value& side : const_cast<Value*>(size)->items) {
        if (side.real > kSide && side.real <= kMaxSide) {
            side.real = kSide;
            side.integer = kSide;
        }
    }
}

bool runScene(std::string_view input) {
    static const MaterialSet kBuiltins = builtinMaterials();
    Result<World> world = reported("a.toml", [&] {
        Value scene = parseDocument(input, "a.toml");
        shrinkWorld(scene);
        return readScene(scene, sceneFolder(), kBuiltins,
                         {.execution = kOneThread, .onWarning = checkWarning});
    });
    if (!taken(world)) return false;
    world->step();
    world->step();
    world->hash();
    return true;
}

}  // namespace

Target scenesTarget() {
    return {"scenes", Form::Text, runScene, [] { return contentsIn({"fuzz/seeds/scenes"}); }};
}

}  // namespace scree::fuzz
