#include "stage/view/scenery.hpp"

#include <bit>
#include <utility>

#include "imaging/bloom.hpp"
#include "stage/view/weather.hpp"

namespace scree::stage {
namespace {

constexpr int kSamples = SampleBuffer::kSamples;

/// What is left of a surface's colour when it is wet.
constexpr double kWetDarkening = 0.45;
constexpr Light kSnow{0.94F, 0.96F, 1};
/// Not all, so that the flakes that settle still show.
constexpr double kSnowCover = 0.8;
constexpr double kGlow = 150;  ///< The strength of a glowing mesh's halo, out of 255.

enum class Kind : std::uint8_t { Still, Moving, Glass };

std::vector<Face> facesOf(const Stage& stage, Kind kind) {
    std::vector<Face> faces;
    for (std::size_t index = 0; index < stage.def().props.size(); ++index) {
        const Prop& prop = stage.def().props[index];
        const Model& model = *prop.model;
        const Transform transform = stage.transformOf(index);
        const Kind opaque = prop.motion ? Kind::Moving : Kind::Still;
        for (std::size_t i = 0; i < model.colors.size(); ++i) {
            const Color color = prop.color.value_or(model.colors[i]);
            if ((color.a < 255 ? Kind::Glass : opaque) != kind) continue;
            const auto corner = [&](std::size_t which) {
                return transformed(model.vertices[model.indices[3 * i + which]], transform);
            };
            faces.push_back({{corner(0), corner(1), corner(2)}, color, prop.glows});
        }
    }
    return faces;
}

/// Brighter light would fill the pixels that a face only touches, and make its edge jagged.
Light atMostWhite(Light light) {
    return {std::min(light.r, 1.0F), std::min(light.g, 1.0F), std::min(light.b, 1.0F)};
}

struct Shade {
    Light light;
    double opacity = 1;
};

Shade shade(const Fragment& fragment, Coat coat, const Daylight& outdoors, const Lens& lens) {
    const Vec3 sight = fragment.point - lens.camera().position;
    const double range = length(sight);
    const bool isGlass = fragment.color.a < 255;
    const double snow = coat.snow * kSnowCover;
    const Light horizon = lightOf(outdoors.horizon);

    Shade shade{lightOf(fragment.color), fragment.color.a / 255.0};
    if (!fragment.glows) {
        const Light dark = shade.light * (isGlass ? 1 : 1 - (1 - kWetDarkening) * coat.wet);
        const Light lit = blend(dark, kSnow, snow) * (fragment.sun + fragment.ambient);
        // Water and glass mirror the sky, and the more so at a glancing angle.
        const double glance = 1 + dot(sight, fragment.normal) / range;
        const double mirrored = (0.02 + 0.3 * glance * glance * glance * glance) *
                                (isGlass ? 1 : coat.wet) * (1 - snow);
        shade.light = blend(atMostWhite(lit), horizon, mirrored);
        shade.opacity += (1 - shade.opacity) * std::max(mirrored, snow);
    }
    shade.light = blend(horizon, shade.light, clarityAt(range / lens.distance()));
    return shade;
}

/// Adds up fragments: the opaque ones in any order, and then the glass.
class Exposure {
public:
    Exposure(const imaging::Plane<Light>& sky, const Weather& weather, const Daylight& outdoors,
             const Lens& lens)
        : sky_(sky),
          weather_(weather),
          daylight_(outdoors),
          lens_(lens),
          lights_(sky),
          glow_(sky.width, sky.height) {}

    void add(const Fragment& fragment) {
        const Coat coat = weather_.coatAt(fragment.point, fragment.normal);
        const auto [light, opacity] = shade(fragment, coat, daylight_, lens_);
        const double share = opacity * std::popcount(fragment.samples) / kSamples;
        Light& pixel = lights_.pixels[fragment.pixel];
        // An opaque fragment takes the place of the sky alone, and glass veils all that is there.
        const Light behind = fragment.color.a < 255 ? pixel : sky_.pixels[fragment.pixel];
        pixel = pixel + (light + behind * -1) * share;
        if (fragment.glows) glow_.pixels[fragment.pixel] = static_cast<std::uint8_t>(kGlow * share);
    }

    imaging::Image develop() const {
        imaging::Image image(lights_.width, lights_.height);
        std::transform(lights_.pixels.begin(), lights_.pixels.end(), image.pixels.begin(), colorOf);
        imaging::addBloom(image, glow_);
        return image;
    }

private:
    const imaging::Plane<Light>& sky_;
    const Weather& weather_;
    const Daylight& daylight_;
    const Lens& lens_;
    imaging::Plane<Light> lights_;
    imaging::Plane<std::uint8_t> glow_;
};

/// The farthest of each pixel's samples, so that a particle on a surface is not lost in it.
imaging::Plane<float> farthestOf(const SampleBuffer& buffer) {
    imaging::Plane<float> farthest(buffer.nearness.width, buffer.nearness.height / kSamples,
                                   std::numeric_limits<float>::max());
    for (int row = 0; row < buffer.nearness.height; ++row) {
        for (int x = 0; x < farthest.width; ++x) {
            float& pixel = farthest.at(x, row / kSamples);
            pixel = std::min(pixel, buffer.nearness.at(x, row));
        }
    }
    return farthest;
}

/// Appends a fragment, as yet unlit, for each face that shows in the pixel.
void addFragments(Point pixel, const SampleBuffer& buffer, const std::vector<Face>& faces,
                  const Lens& lens, std::vector<Fragment>& fragments) {
    const int top = pixel.y * kSamples;
    unsigned taken = 0;
    for (int first = 0; first < kSamples; ++first) {
        const std::uint32_t index = buffer.faces.at(pixel.x, top + first);
        if (index == SampleBuffer::kNoFace || (taken >> first & 1) != 0) continue;
        unsigned samples = 0;
        for (int i = first; i < kSamples; ++i) {
            if (buffer.faces.at(pixel.x, top + i) == index) samples |= 1U << i;
        }
        taken |= samples;
        const auto& [corners, color, glows] = faces[index];
        const Vec3 point =
            lens.pointAt({pixel.x + SampleBuffer::kOffsets[first], (top + first + 0.5) / kSamples,
                          buffer.nearness.at(pixel.x, top + first)});
        const Vec3 normal = unit(cross(corners[1] - corners[0], corners[2] - corners[0]));
        const bool faceUs = dot(normal, lens.camera().position - point) > 0;
        fragments.push_back({.point = point,
                             .normal = faceUs ? normal : normal * -1,
                             .pixel = static_cast<std::uint32_t>(pixel.y * lens.width() + pixel.x),
                             .color = color,
                             .samples = static_cast<std::uint8_t>(samples),
                             .glows = glows});
    }
}

}  // namespace

Scenery::Scenery(const Stage& stage, const Lens& lens)
    : Scenery(stage, lens, facesOf(stage, Kind::Still)) {}

Scenery::Scenery(const Stage& stage, const Lens& lens, const std::vector<Face>& still)
    : lens_(lens),
      daylight_(&daylightOf(stage.def().sky)),
      lighting_(stage.def(), still, lens),
      sky_(lens.width(), lens.height()),
      stillSamples_(lens.width(), lens.height()),
      still_(rasterise(still, stillSamples_)) {
    for (int y = 0; y < sky_.height; ++y) {
        for (int x = 0; x < sky_.width; ++x) {
            sky_.at(x, y) = skyToward(*daylight_, unit(lens.ray(x + 0.5, y + 0.5)));
        }
    }
}

std::vector<Fragment> Scenery::rasterise(const std::vector<Face>& faces,
                                         SampleBuffer& buffer) const {
    std::vector<Fragment> fragments;
    if (faces.empty()) return fragments;
    buffer.draw(faces, lens_);
    for (int y = 0; y < lens_.height(); ++y) {
        for (int x = 0; x < lens_.width(); ++x)
            addFragments({x, y}, buffer, faces, lens_, fragments);
    }
    for (Fragment& fragment : fragments) {
        fragment.sun = lighting_.sunlight(fragment.point, fragment.normal);
        fragment.ambient = lighting_.ambient(fragment.point, fragment.normal);
    }
    return fragments;
}

Result<Canvas> Scenery::draw(Stage& stage) const {
    const Result<Weather> weather = Weather::of(stage);
    if (!weather) return weather.error();
    Exposure exposure(sky_, *weather, *daylight_, lens_);

    SampleBuffer buffer = stillSamples_;
    const std::vector<Face> moving = facesOf(stage, Kind::Moving);
    std::vector<std::uint8_t> hidden(sky_.pixels.size());
    for (const Fragment& fragment : rasterise(moving, buffer)) {
        hidden[fragment.pixel] |= fragment.samples;
        exposure.add(fragment);
    }
    const Vec3 toSun = unit(daylight_->toSun);
    const ShadowMap shadow(moving, toSun, lens_, std::clamp(lens_.width(), 32, 1024));
    for (Fragment fragment : still_) {
        fragment.samples &= static_cast<std::uint8_t>(~hidden[fragment.pixel]);
        if (const double cosine = dot(fragment.normal, toSun); cosine > 0 && !moving.empty()) {
            fragment.sun =
                fragment.sun * (shadow.exposure(fragment.point, fragment.normal) / cosine);
        }
        exposure.add(fragment);
    }
    imaging::Plane<float> nearness = farthestOf(buffer);
    for (const Fragment& glass : rasterise(facesOf(stage, Kind::Glass), buffer))
        exposure.add(glass);
    return Canvas{exposure.develop(), std::move(nearness)};
}

bool hasStillScenery(const StageDef& stage) {
    const auto moves = [](const Prop& prop) { return prop.motion.has_value(); };
    const auto shifts = [](const Emitter& emitter) { return emitter.motion && isWeather(emitter); };
    return std::none_of(stage.props.begin(), stage.props.end(), moves) &&
           std::none_of(stage.emitters.begin(), stage.emitters.end(), shifts);
}

}  // namespace scree::stage
