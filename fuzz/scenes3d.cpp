// 3D scenes. An input is the text, beside which lies "a.obj".
#include "fuzz/support.hpp"
#include "fuzz/worlds.hpp"
#include "scene3d/scene3d.hpp"
#include "scene3d/scene3d_reader.hpp"

namespace scree::fuzz {
namespace {

const std::filesystem::path& scene3dFolder() {
    static const Scratch kScratch;
    if (std::filesystem::is_empty(kScratch.folder()))
        kScratch.write("a.obj", contentsOf("fuzz/seeds/models/a.obj"));
    return kScratch.folder();
}

bool runScene3d(std::string_view input) {
    Result<scene3d::Scene3dDef> def = reported("a.toml", [&] {
        return scene3d::readScene3d(parseDocument(input, "a.toml"), scene3dFolder());
    });
    if (!taken(def)) return false;
    // More would rightly take long.
    for (scene3d::Emitter& emitter : def->emitters) {
        emitter.def.count = std::min<std::size_t>(emitter.def.count, 50);
        emitter.def.rate = std::min(emitter.def.rate, 50.0);
        emitter.def.map.resolution = std::min(emitter.def.map.resolution, 24);
    }
    Result<scene3d::Scene3d> made = scene3d::Scene3d::create(*std::move(def), kOneThread);
    return taken(made) && taken(made->step(0.4)) && taken(made->step(0.4));
}

}  // namespace

Target stagesTarget() {
    return {"scenes3d", Form::Text, runScene3d, [] {
                return contentsIn({"fuzz/seeds/scenes3d", "scenes/3d"});
            }};
}

}  // namespace scree::fuzz
