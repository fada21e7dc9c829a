#include "scene3d/view/weather.hpp"

#include <utility>

#include "scene3d/view/raster.hpp"

namespace scree::scene3d {

bool isWeather(const Emitter& emitter) {
    return (emitter.look == Look::Rain || emitter.look == Look::Snow) &&
           (emitter.def.rate > 0 || emitter.def.count > 0);
}

Weather::Fall::Fall(const occlusion::DepthBuffer& map, bool isSnow)
    : view(map.view),
      up(cross(view.across, view.direction)),
      texel(map.size / map.resolution),
      snows(isSnow) {
    nearness.width = nearness.height = map.resolution;
    nearness.pixels = map.depths;
    for (float& depth : nearness.pixels) depth = -depth;
}

Result<bool> Weather::update(Scene3d& scene3d) {
    std::vector<Source> sources;
    for (std::size_t i = 0; i < scene3d.def().emitters.size(); ++i) {
        const Emitter& emitter = scene3d.def().emitters[i];
        if (!isWeather(emitter)) continue;
        const Result<std::uint64_t> version = scene3d.scene().mapVersion(scene3d.emitterId(i));
        if (!version) return version.error();
        sources.push_back({i, *version, emitter.look == Look::Snow});
    }
    if (sources == sources_) return false;

    std::vector<Fall> falls;
    for (const Source& source : sources) {
        const auto map = scene3d.depthBufferOf(source.emitter);
        if (!map) return map.error();
        falls.emplace_back(**map, source.snows);
    }
    sources_ = std::move(sources);
    falls_ = std::move(falls);
    return true;
}

Coat Weather::coatAt(Vec3 point, Vec3 normal) const {
    Coat coat;
    for (const Fall& fall : falls_) {
        // Snow slips off what is steep, where rain still wets.
        const double facing = -dot(normal, fall.view.direction);
        const double caught = std::min(fall.snows ? 4 * facing - 1.4 : 4 * facing, 1.0);
        if (caught <= 0) continue;
        // Lifted, because a map widens a surface, which would then shelter itself.
        const Vec3 offset = point + normal * (1.5 * fall.texel) - fall.view.position;
        const Vec3 texels = offset * (1 / fall.texel);
        const double middle = fall.nearness.width / 2.0;
        const Spot spot{middle + dot(texels, fall.view.across), middle - dot(texels, fall.up),
                        fall.texel / 2 - dot(offset, fall.view.direction)};
        const double open = 1 - hiddenShare(fall.nearness, spot);
        double& amount = fall.snows ? coat.snow : coat.wet;
        amount = std::max(amount, caught * open);
    }
    return coat;
}

}  // namespace scree::scene3d
