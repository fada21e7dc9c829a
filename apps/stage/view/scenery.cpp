#include "stage/view/scenery.hpp"

#include <bit>

#include "imaging/bloom.hpp"

namespace scree::stage {
namespace {

constexpr int kSamples = SampleBuffer::kSamples;

/// What is left of a surface's colour when it is wet.
constexpr double kWetDarkening = 0.4;
constexpr Light kSnow{0.80F, 0.82F, 0.86F};
/// Not all, so that the flakes that settle still show.
constexpr double kSnowCover = 0.8;
/// Haze begins at this many distances from the camera to its target, and thickens by the second.
constexpr double kHazeStart = 0.9;
constexpr double kHazeDensity = 0.42;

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

bool isWeather(const Emitter& emitter) {
    return (emitter.look == Look::Rain || emitter.look == Look::Snow) &&
           (emitter.def.rate > 0 || emitter.def.count > 0);
}

/// Each from 0 to 1.
struct Coat {
    double wet = 0;
    double snow = 0;
};

/// Coats the fragments that one emitter's map does not shelter.
Status addWeather(Stage& stage, std::size_t emitter, std::span<const Fragment> fragments,
                  std::span<Coat> coats) {
    const occlusion::EmitterId id = stage.emitterId(emitter);
    const Result<occlusion::DepthBuffer> map = stage.scene().depthBuffer(id);
    if (!map) return map.error();
    const double texel = map->size / map->resolution;
    const Vec3 fall = unit(map->view.direction);
    const bool snows = stage.def().emitters[emitter].look == Look::Snow;

    // A ring of probes softens the steps of the texels.
    std::array<Vec3, 5> offsets;
    for (std::size_t i = 0; i < offsets.size(); ++i) {
        const double angle = 2 * std::numbers::pi * (static_cast<double>(i) + 0.2) / offsets.size();
        offsets[i] = turned(perpendicular(fall), fall * angle) * (0.7 * texel);
    }
    std::array<Vec3, offsets.size()> probes;
    std::array<std::uint8_t, offsets.size()> sheltered{};
    for (std::size_t i = 0; i < fragments.size(); ++i) {
        const Fragment& fragment = fragments[i];
        // Snow slips off what is steep, where rain still wets.
        const double facing = -dot(fragment.normal, fall);
        const double caught = std::min(snows ? 4 * facing - 1.4 : 4 * facing, 1.0);
        if (caught <= 0) continue;
        const Vec3 lifted = fragment.point + fragment.normal * (1.5 * texel);
        for (std::size_t j = 0; j < probes.size(); ++j) probes[j] = lifted + offsets[j];
        // A point too far away to ask about is far beside the map.
        if (!stage.scene().sheltered(id, probes, sheltered)) sheltered.fill(0);
        const auto open = static_cast<double>(std::count(sheltered.begin(), sheltered.end(), 0));
        double& coat = snows ? coats[i].snow : coats[i].wet;
        coat = std::max(coat, caught * open / probes.size());
    }
    return {};
}

Result<std::vector<Coat>> findCoats(Stage& stage, std::span<const Fragment> fragments) {
    std::vector<Coat> coats(fragments.size());
    for (std::size_t i = 0; i < stage.def().emitters.size(); ++i) {
        if (!isWeather(stage.def().emitters[i])) continue;
        if (const Status added = addWeather(stage, i, fragments, coats); !added) {
            return added.error();
        }
    }
    return coats;
}

struct Shade {
    Light light;
    double opacity = 1;
};

Shade shade(const Fragment& fragment, Coat coat, const Daylight& daylight, const Lens& lens) {
    const Vec3 sight = fragment.point - lens.camera().position;
    const double range = length(sight);
    const bool isGlass = fragment.color.a < 255;
    const double snow = coat.snow * kSnowCover;
    const Light horizon = lightOf(daylight.horizon);

    Shade shade{lightOf(fragment.color), fragment.color.a / 255.0};
    if (!fragment.glows) {
        const Light dark = shade.light * (isGlass ? 1 : 1 - (1 - kWetDarkening) * coat.wet);
        const Light lit = blend(dark, kSnow, snow) * (fragment.sun + fragment.ambient);
        // Water and glass mirror the sky, and the more so at a glancing angle.
        const double glance = 1 + dot(sight, fragment.normal) / range;
        const double mirrored = (0.02 + 0.3 * glance * glance * glance * glance) *
                                (isGlass ? 1 : coat.wet) * (1 - snow);
        shade.light = blend(lit, horizon, mirrored);
        shade.opacity += (1 - shade.opacity) * std::max(mirrored, snow);
    }
    const double haze = std::max(range / lens.distance() - kHazeStart, 0.0) * kHazeDensity;
    shade.light = blend(horizon, shade.light, 1 / (1 + haze * (0.4 + haze)));
    return shade;
}

double coverageOf(const Fragment& fragment) {
    return static_cast<double>(std::popcount(fragment.samples)) / kSamples;
}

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
        std::uint8_t samples = 0;
        for (int i = first; i < kSamples; ++i) {
            if (buffer.faces.at(pixel.x, top + i) == index) samples |= 1 << i;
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
                             .samples = samples,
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

/// The still fragments, less what `moving` hides and with its shadow, and then its own.
std::vector<Fragment> Scenery::withMoving(const std::vector<Face>& moving,
                                          SampleBuffer& buffer) const {
    if (moving.empty()) return still_;
    const std::vector<Fragment> front = rasterise(moving, buffer);
    std::vector<std::uint8_t> hidden(sky_.pixels.size());
    for (const Fragment& fragment : front) hidden[fragment.pixel] |= fragment.samples;

    const Vec3 toSun = unit(daylight_->toSun);
    const ShadowMap shadow(moving, toSun, lens_, std::clamp(lens_.width(), 32, 1024));
    std::vector<Fragment> fragments;
    fragments.reserve(still_.size() + front.size());
    for (Fragment fragment : still_) {
        fragment.samples &= static_cast<std::uint8_t>(~hidden[fragment.pixel]);
        const double cosine = dot(fragment.normal, toSun);
        if (cosine > 0) {
            fragment.sun =
                fragment.sun * (shadow.exposure(fragment.point, fragment.normal) / cosine);
        }
        fragments.push_back(fragment);
    }
    fragments.insert(fragments.end(), front.begin(), front.end());
    return fragments;
}

Result<Canvas> Scenery::draw(Stage& stage) const {
    SampleBuffer buffer = stillSamples_;
    std::vector<Fragment> fragments = withMoving(facesOf(stage, Kind::Moving), buffer);
    Canvas canvas{{lens_.width(), lens_.height()}, farthestOf(buffer)};
    const std::vector<Fragment> glass = rasterise(facesOf(stage, Kind::Glass), buffer);
    fragments.insert(fragments.end(), glass.begin(), glass.end());
    const Result<std::vector<Coat>> coats = findCoats(stage, fragments);
    if (!coats) return coats.error();

    imaging::Plane<Light> lights = sky_;
    imaging::Plane<std::uint8_t> glow(lens_.width(), lens_.height());
    for (std::size_t i = 0; i < fragments.size(); ++i) {
        const Fragment& fragment = fragments[i];
        const auto [light, opacity] = shade(fragment, (*coats)[i], *daylight_, lens_);
        const double share = coverageOf(fragment) * opacity;
        Light& pixel = lights.pixels[fragment.pixel];
        // An opaque fragment takes the place of the sky alone, and glass veils all that is there.
        const Light behind = fragment.color.a < 255 ? pixel : sky_.pixels[fragment.pixel];
        pixel = pixel + (light + behind * -1) * share;
        if (fragment.glows) glow.pixels[fragment.pixel] = static_cast<std::uint8_t>(110 * share);
    }
    std::transform(lights.pixels.begin(), lights.pixels.end(), canvas.image.pixels.begin(),
                   colorOf);
    imaging::addBloom(canvas.image, glow);
    return canvas;
}

bool hasStillScenery(const StageDef& stage) {
    const auto moves = [](const Prop& prop) { return prop.motion.has_value(); };
    const auto shifts = [](const Emitter& emitter) { return emitter.motion && isWeather(emitter); };
    return std::none_of(stage.props.begin(), stage.props.end(), moves) &&
           std::none_of(stage.emitters.begin(), stage.emitters.end(), shifts);
}

}  // namespace scree::stage
