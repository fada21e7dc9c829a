#include "scene3d/view/scenery.hpp"

#include <bit>
#include <optional>

#include "imaging/bloom.hpp"

namespace scree::scene3d {
namespace {

constexpr int kSamples = SampleBuffer::kSamples;
constexpr std::uint32_t kNoFace = SampleBuffer::kNoFace;

/// What is left of a surface's colour when it is wet.
constexpr double kWetDarkening = 0.45;
constexpr Light kSnow{0.94F, 0.96F, 1};
/// Below 1, so that the flakes that settle still show.
constexpr double kSnowCover = 0.8;
constexpr double kGlow = 150;  ///< The strength of a glowing mesh's halo, out of 255.
/// Pixels this far apart in a row are shaded. Those between are interpolated if all show one face,
/// and the two differ by no more than kAlike in any channel.
constexpr int kStride = 4;
constexpr int kAlike = 4;

/// Brighter light would fill the pixels that a face only touches, and make its edge jagged.
Light atMostWhite(Light light) {
    return {std::min(light.r, 1.0F), std::min(light.g, 1.0F), std::min(light.b, 1.0F)};
}

/// As small as will hold the meshes, since it is drawn for every frame.
Focus focusOn(const Bounds& moving, const Focus& whole) {
    const double side = 1.3 * length(moving.size()) + 8 * whole.texel();
    if (side >= whole.side) return {whole.centre, whole.side, 2 * whole.resolution};
    return {moving.centre(), side, static_cast<int>(2 * side / whole.texel())};
}

bool areAlike(Color a, Color b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) <= kAlike;
}

struct Shade {
    Light light;
    double opacity = 1;
};

}  // namespace

/// One drawing of a window of the picture.
class Scenery::Exposure {
public:
    Exposure(Scenery& scenery, const Shot& shot, const Faces& moving, Canvas& canvas)
        : scenery_(scenery),
          samples_(scenery.samples_),
          shot_(shot),
          moving_(moving),
          canvas_(canvas),
          horizon_(lightOf(scenery.daylight_->horizon)),
          firstMoving_(static_cast<std::uint32_t>(scenery.still_.all().size())) {
        if (moving.opaque().empty()) return;
        movingShadow_.emplace(moving.opaque(), scenery.daylight_->toSun,
                              focusOn(moving.bounds(), scenery.focus_));
    }

    void draw(Rect window) {
        const Faces& still = scenery_.still_;
        samples_.reset(window);
        samples_.draw(still.opaque(), 0, shot_.lens);
        samples_.draw(moving_.opaque(), firstMoving_, shot_.lens);
        for (int y = window.y; y < window.y + window.height; ++y) drawOpaqueRow(y);
        if (still.glass().empty() && moving_.glass().empty()) return;

        const auto countOf = [](auto faces) { return static_cast<std::uint32_t>(faces.size()); };
        samples_.forgetFaces();
        samples_.draw(still.glass(), countOf(still.opaque()), shot_.lens);
        samples_.draw(moving_.glass(), firstMoving_ + countOf(moving_.opaque()), shot_.lens);
        for (int y = window.y; y < window.y + window.height; ++y) {
            for (int x = window.x; x < window.x + window.width; ++x) drawGlass({x, y});
        }
    }

private:
    using Numbers = std::array<std::uint32_t, kSamples>;

    template <class T>
    std::array<T, kSamples> samplesOf(const imaging::Plane<T>& plane, Point pixel) const {
        const T* top =
            &plane.at(pixel.x - samples_.window.x, (pixel.y - samples_.window.y) * kSamples);
        const std::ptrdiff_t stride = plane.width;
        return {top[0], top[stride], top[2 * stride], top[3 * stride]};
    }

    /// Calls `add(number, sample, share)` for each face in a pixel, with the first of its samples.
    template <class Add>
    static void forEachFace(const Numbers& numbers, Add add) {
        unsigned left = (1U << kSamples) - 1;
        while (left != 0) {
            const int first = std::countr_zero(left);
            int count = 0;
            for (int i = 0; i < kSamples; ++i) {
                const bool same = numbers[i] == numbers[first];
                left &= ~(static_cast<unsigned>(same) << i);
                count += static_cast<int>(same);
            }
            add(numbers[first], first, static_cast<double>(count) / kSamples);
        }
    }

    void drawOpaqueRow(int y) {
        const int last = samples_.window.x + samples_.window.width - 1;
        drawOpaque({samples_.window.x, y});
        for (int left = samples_.window.x; left < last; left += kStride) {
            const int right = std::min(left + kStride, last);
            drawOpaque({right, y});
            const bool isSmooth = right == left + kStride && showsOneFace({left, y}) &&
                                  areAlike(canvas_.image.at(left, y), canvas_.image.at(right, y));
            for (int x = left + 1; x < right; ++x) {
                if (!isSmooth) {
                    drawOpaque({x, y});
                    continue;
                }
                canvas_.image.at(x, y) =
                    imaging::mix(canvas_.image.at(left, y), canvas_.image.at(right, y),
                                 255 * (x - left) / kStride);
                canvas_.glow.at(x, y) = canvas_.glow.at(left, y);
                canvas_.nearness.at(x, y) = std::ranges::min(samplesOf(samples_.nearness, {x, y}));
            }
        }
    }

    /// From this pixel to the one a stride to its right.
    bool showsOneFace(Point pixel) const {
        const std::uint32_t number = samplesOf(samples_.faces, pixel)[0];
        std::uint32_t differences = 0;
        for (int x = pixel.x; x <= pixel.x + kStride; ++x) {
            for (const std::uint32_t other : samplesOf(samples_.faces, {x, pixel.y}))
                differences |= other ^ number;
        }
        return differences == 0;
    }

    void drawOpaque(Point pixel) {
        const auto depths = samplesOf(samples_.nearness, pixel);
        Light sum;
        double glow = 0;
        forEachFace(samplesOf(samples_.faces, pixel),
                    [&](std::uint32_t number, int sample, double share) {
                        if (number == kNoFace) {
                            sum = sum + skyAt(pixel) * share;
                            return;
                        }
                        sum = sum + shade(number, pixel, sample, depths[sample]).light * share;
                        if (face_->glows) glow += kGlow * share;
                    });
        canvas_.image.at(pixel.x, pixel.y) = colorOf(sum);
        canvas_.glow.at(pixel.x, pixel.y) = static_cast<std::uint8_t>(glow);
        // The farthest, so that a particle on a surface is not lost in it.
        canvas_.nearness.at(pixel.x, pixel.y) = std::ranges::min(depths);
    }

    void drawGlass(Point pixel) {
        const Numbers numbers = samplesOf(samples_.faces, pixel);
        if ((numbers[0] & numbers[1] & numbers[2] & numbers[3]) == kNoFace) return;
        const auto depths = samplesOf(samples_.nearness, pixel);
        Color& color = canvas_.image.at(pixel.x, pixel.y);
        const Light behind = lightOf(color);
        Light sum;
        forEachFace(numbers, [&](std::uint32_t number, int sample, double share) {
            const Shade glass =
                number == kNoFace ? Shade{{}, 0} : shade(number, pixel, sample, depths[sample]);
            sum = sum + blend(behind, glass.light, glass.opacity) * share;
            if (glass.opacity > 0 && face_->glows) {
                canvas_.glow.at(pixel.x, pixel.y) =
                    static_cast<std::uint8_t>(kGlow * glass.opacity * share);
            }
        });
        color = colorOf(sum);
    }

    Light skyAt(Point pixel) const {
        return skyToward(*scenery_.daylight_, unit(shot_.lens.ray(pixel.x + 0.5, pixel.y + 0.5)));
    }

    void turnTo(std::uint32_t number) {
        number_ = number;
        face_ = number < firstMoving_ ? &scenery_.still_.all()[number]
                                      : &moving_.all()[number - firstMoving_];
        const auto& [a, b, c] = face_->corners;
        const Vec3 normal = unit(cross(b - a, c - a));
        const bool isFront = dot(normal, shot_.lens.camera().position - a) > 0;
        side_ = {2 * number + (isFront ? 0 : 1), isFront ? normal : -normal, a};
        albedo_ = lightOf(face_->color);
    }

    Light lightOn(Vec3 point) {
        const Lighting& lighting = scenery_.lighting_;
        const Light sun = lighting.sunlight(point, side_.normal, shot_.finish);
        if (number_ >= firstMoving_) return sun + lighting.ambient(point, side_.normal);
        const double open = movingShadow_ ? movingShadow_->openShare(point, side_.normal) : 1;
        return sun * open + scenery_.ambient_.at(lighting, side_, point);
    }

    Shade shade(std::uint32_t number, Point pixel, int sample, float nearness) {
        if (number != number_) turnTo(number);
        const Lens& lens = shot_.lens;
        const Vec3 point = lens.pointAt({pixel.x + SampleBuffer::kOffsets[sample],
                                         pixel.y + (sample + 0.5) / kSamples, nearness});
        const Vec3 sight = point - lens.camera().position;
        const double range = length(sight);

        Shade shade{albedo_, face_->color.a / 255.0};
        if (!face_->glows) {
            const bool isGlass = face_->color.a < 255;
            const Coat coat = shot_.weather.coatAt(point, side_.normal);
            const double snow = coat.snow * kSnowCover;
            const Light dark = albedo_ * (isGlass ? 1 : 1 - (1 - kWetDarkening) * coat.wet);
            const Light lit = blend(dark, kSnow, snow) * lightOn(point);
            // Water and glass mirror the sky, and the more so at a glancing angle.
            const double glance = 1 + dot(sight, side_.normal) / range;
            const double mirrored = (0.02 + 0.3 * glance * glance * glance * glance) *
                                    (isGlass ? 1 : coat.wet) * (1 - snow);
            shade.light = blend(atMostWhite(lit), horizon_, mirrored);
            shade.opacity += (1 - shade.opacity) * std::max(mirrored, snow);
        }
        shade.light = blend(horizon_, shade.light, lens.clarityAt(range / lens.distance()));
        return shade;
    }

    Scenery& scenery_;
    SampleBuffer& samples_;
    const Shot& shot_;
    const Faces& moving_;
    Canvas& canvas_;
    Light horizon_;
    std::uint32_t firstMoving_;  ///< The still faces have the numbers below.
    std::optional<ShadowMap> movingShadow_;

    // Of the last pixel, and likely of the next.
    std::uint32_t number_ = kNoFace;
    const Face* face_ = nullptr;
    Side side_;
    Light albedo_;
};

Scenery::Scenery(const Scene3d& scene3d, const Focus& focus)
    : focus_(focus),
      daylight_(&daylightOf(scene3d.def().sky)),
      anyMoves_(std::ranges::any_of(scene3d.def().props,
                                    [](const Prop& prop) { return prop.motion.has_value(); })),
      still_(scene3d, Faces::Of::Still),
      lighting_(scene3d.def(), still_.opaque(), focus),
      ambient_(focus) {}

Canvas Scenery::drawStill(const Shot& shot) {
    const int width = shot.lens.width();
    const int height = shot.lens.height();
    Canvas canvas{{width, height}, {width, height}, {width, height}};
    Exposure(*this, shot, Faces(), canvas).draw({0, 0, width, height});
    // The halos can be added once and for all, unless a part is to be drawn again.
    if (!anyMoves_) {
        imaging::addBloom(canvas.image, canvas.glow);
        std::ranges::fill(canvas.glow.pixels, 0);
    }
    return canvas;
}

void Scenery::addMoving(const Scene3d& scene3d, const Shot& shot, Canvas& canvas) {
    const Faces moving(scene3d, Faces::Of::Moving);
    if (moving.all().empty()) return;
    Exposure(*this, shot, moving, canvas).draw(windowOf(moving.bounds(), shot.lens));
}

/// Holds the box, and its shadow all the way down to the lowest of the still meshes.
Rect Scenery::windowOf(const Bounds& moving, const Lens& lens) const {
    const double blur = 2 * focus_.texel();
    const Vec3 half = moving.size() * 0.5 + Vec3{blur, blur, blur};
    const Vec3 perMetreDown = daylight_->toSun * (-1 / daylight_->toSun.y);
    Bounds pixels;
    for (int index = 0; index < 16; ++index) {
        const auto sign = [index](int bit) { return (index & bit) != 0 ? 1 : -1; };
        Vec3 corner = moving.centre() + Vec3{half.x * sign(1), half.y * sign(2), half.z * sign(4)};
        if (sign(8) > 0)
            corner = corner + perMetreDown * std::max(corner.y - still_.bounds().low.y, 0.0);
        const Vec3 view = lens.toView(corner);
        if (view.z < Lens::kNear) return {0, 0, lens.width(), lens.height()};
        const Spot spot = lens.project(view);
        pixels.add({std::clamp<double>(spot.x, 0, lens.width() - 1),
                    std::clamp<double>(spot.y, 0, lens.height() - 1), 0});
    }
    const Point low = cellUnder({pixels.low.x, pixels.low.y});
    const Point high = cellUnder({pixels.high.x, pixels.high.y});
    // On whole strides, so that it is shaded just as the picture round it was.
    const int left = low.x / kStride * kStride;
    const int right = std::min((high.x / kStride + 1) * kStride, lens.width() - 1);
    return {left, low.y, right - left + 1, high.y - low.y + 1};
}

}  // namespace scree::scene3d
