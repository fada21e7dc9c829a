#include "scene3d/idle_scene3d_keys.hpp"

#include "input/values.hpp"

namespace scree::scene3d {
namespace {

void checkMotion(const Value& table, Warnings& warnings) {
    const Value* motion = findKey(table, "motion");
    if (motion != nullptr && findKey(*motion, "sway") == nullptr)
        warnings.addIdle(findKey(*motion, "period"), "the motion has no 'sway'");
}

void checkEmitter(const Value& table, const occlusion::EmitterDef& def, Warnings& warnings) {
    using enum occlusion::Response;
    const auto idleIf = [&](bool idle, std::string_view key, std::string_view reason) {
        if (idle) warnings.addIdle(findKey(table, key), reason);
    };
    const bool rebounds = def.response == Bounce || def.response == Scatter;
    idleIf(!rebounds, "restitution", "it is for the responses 'bounce' and 'scatter'");
    idleIf(!rebounds && def.response != Slide, "friction",
           "it is for the responses 'bounce', 'scatter' and 'slide'");
    idleIf(def.response != Splash, "splash", "it is for the response 'splash'");
    idleIf(def.speed == 0 && def.speedJitter > 0, "speed_jitter", "the 'speed' is 0");
    idleIf(def.speed == 0 && def.spread > 0, "spread", "the 'speed' is 0");
    const Value* splash = findKey(table, "splash");
    if (splash != nullptr && def.response == Splash && def.splash.droplets == 0) {
        for (const std::string_view key : {"speed", "lifetime"})
            warnings.addIdle(findKey(*splash, key), "there are no 'droplets'");
    }
    if (def.count == 0 && def.rate == 0)
        warnings.add(table.where, "this 'emitter' releases nothing; give it a 'count' or a 'rate'");
    checkMotion(table, warnings);
}

}  // namespace

void warnOfIdleKeys(const Value& scene, const Scene3dDef& scene3d, Warnings& warnings) {
    const std::span<const Value> emitters = oneOrMany(findKey(scene, "emitter"));
    for (std::size_t i = 0; i < emitters.size(); ++i)
        checkEmitter(emitters[i], scene3d.emitters[i].def, warnings);
    for (const Value& mesh : oneOrMany(findKey(scene, "mesh"))) checkMotion(mesh, warnings);
}

}  // namespace scree::scene3d
