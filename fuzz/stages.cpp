// 3D scenes. An input is the text, beside which lies "a.obj".
#include "fuzz/support.hpp"
#include "fuzz/worlds.hpp"
#include "stage/stage.hpp"
#include "stage/stage_reader.hpp"

namespace scree::fuzz {
namespace {

const std::filesystem::path& stageFolder() {
    static const Scratch kScratch;
    if (std::filesystem::is_empty(kScratch.folder()))
        kScratch.write("a.obj", contentsOf("fuzz/seeds/models/a.obj"));
    return kScratch.folder();
}

bool runStage(std::string_view input) {
    Result<stage::StageDef> def = reported(
        "a.toml", [&] { return stage::readStage(parseDocument(input, "a.toml"), stageFolder()); });
    if (!taken(def)) return false;
    // More would rightly take long.
    for (stage::Emitter& emitter : def->emitters) {
        emitter.def.count = std::min<std::size_t>(emitter.def.count, 50);
        emitter.def.rate = std::min(emitter.def.rate, 50.0);
        emitter.def.map.resolution = std::min(emitter.def.map.resolution, 24);
    }
    Result<stage::Stage> made = stage::Stage::create(*std::move(def), kOneThread);
    return taken(made) && taken(made->step(0.4)) && taken(made->step(0.4));
}

}  // namespace

Target stagesTarget() {
    return {"stages", Form::Text, runStage, [] {
                return contentsIn({"fuzz/seeds/stages", "scenes/3d"});
            }};
}

}  // namespace scree::fuzz
