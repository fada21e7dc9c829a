#include "scene3d/view/scene3d_view.hpp"

#include <array>
#include <utility>

#include "base/mix.hpp"
#include "scene3d/view/painter.hpp"

namespace scree::scene3d {
namespace {

constexpr double kMostMarks = 2500;  ///< Of one emitter, at one time.
constexpr double kLevel = 0.9;       ///< The cosine of the steepest slope that holds water.
constexpr Color kWhite{255, 255, 255};
constexpr Color kWhiteHot{255, 246, 208};
constexpr Color kEmber{150, 34, 12};
constexpr Color kDamp{8, 26, 44};
constexpr Color kShade{70, 86, 112};

struct Style {
    Color color;
    double diameter;    ///< m
    double shutter;     ///< A streak is this many seconds of travel long.
    double markLife;    ///< s
    double markRadius;  ///< In diameters.
};

/// In the order of Look.
constexpr std::array<Style, 5> kStyles{{
    {{214, 228, 246, 150}, 0.012, 0.045, 0.4, 13},
    {{250, 252, 255, 240}, 0.03, 0.01, 0, 0},
    {{240, 247, 255}, 0.04, 0.018, 0, 0},
    {{255, 158, 48}, 0.014, 0.035, 0.25, 9},
    {{222, 240, 255, 130}, 0.016, 0.025, 2.5, 9},
}};

Style styleOf(const Emitter& emitter) {
    Style style = kStyles.at(static_cast<std::size_t>(emitter.look));
    style.color = emitter.color.value_or(style.color);
    style.diameter = emitter.diameter.value_or(style.diameter);
    return style;
}

Vec3 widened(const std::array<float, 3>& parts) {
    return {parts[0], parts[1], parts[2]};
}

void drawMark(Painter& painter, const Mark& mark, const Scene3d& scene3d) {
    const Emitter& emitter = scene3d.def().emitters[mark.emitter];
    const Style style = styleOf(emitter);
    const double age = std::clamp((scene3d.time() - mark.time) / style.markLife, 0.0, 1.0);
    const double radius = style.markRadius * style.diameter;
    if (emitter.look == Look::Rain) {
        // Water runs off a slope before it can ripple.
        if (mark.normal.y < kLevel) return;
        painter.ring(mark.point, mark.normal, radius * (0.15 + 0.85 * std::sqrt(age)),
                     {style.color, 0.4 * (1 - age)});
    } else if (emitter.look == Look::Sparks) {
        painter.blot(mark.point, mark.normal, radius, {style.color, 0.1 * (1 - age)});
    } else {
        painter.blot(mark.point, mark.normal, radius,
                     {kDamp, std::min(0.08 * mark.hits, 0.3) * (1 - age), true});
    }
}

/// White hot at birth, then its own colour, and at last a dull red.
Color sparkColor(Color own, double spent) {
    constexpr double kOwnAt = 0.25;
    if (spent < kOwnAt) return imaging::mix(kWhiteHot, own, static_cast<int>(255 * spent / kOwnAt));
    return imaging::mix(own, kEmber, static_cast<int>(255 * (spent - kOwnAt) / (1 - kOwnAt)));
}

void drawParticle(Painter& painter, const occlusion::Particle& particle, Vec3 origin, Look look,
                  const Style& style) {
    const double spent = particle.age < particle.lifetime ? particle.age / particle.lifetime : 1;
    const double shutter = particle.droplet ? style.shutter / 3 : style.shutter;
    const Vec3 head = origin + widened(particle.position);
    const Vec3 tail = head - widened(particle.velocity) * std::min<double>(shutter, particle.age);
    const double variety = 0.7 + 0.6 * 0x1p-32 * mix32(particle.id);
    const double radius = style.diameter / 2 * variety;
    Ink ink{style.color, style.color.a / 255.0 * std::min(6 * (1 - spent), 1.0)};
    if (look == Look::Sparks) {
        ink.color = sparkColor(style.color, spent);
        ink.glow = 3 - 2 * spent;
    }
    // A flake that has settled is lit like the surface, and so stands out less.
    if (look == Look::Snow && particle.resting) ink.opacity *= 0.65;
    if (look != Look::Hail) {
        painter.streak(tail, head, radius, ink);
        return;
    }
    // A pellet: its trail, its shaded side and its lit one.
    painter.streak(tail, head, radius * 0.7, {ink.color, ink.opacity * 0.5});
    painter.streak(head, head, radius, {imaging::mix(ink.color, kShade, 110), ink.opacity});
    const Vec3 lit = head + kUp * (0.3 * radius);
    painter.streak(lit, lit, radius * 0.7, {imaging::mix(ink.color, kWhite, 90), ink.opacity});
}

}  // namespace

Status updateMarks(const Scene3d& scene3d, double seconds, std::vector<Mark>& marks) {
    const std::vector<Emitter>& emitters = scene3d.def().emitters;
    std::erase_if(marks, [&](const Mark& mark) {
        return scene3d.time() - mark.time >= styleOf(emitters[mark.emitter]).markLife;
    });
    for (std::size_t emitter = 0; emitter < emitters.size(); ++emitter) {
        const double life = styleOf(emitters[emitter]).markLife;
        if (life == 0) continue;
        const auto hits = scene3d.scene().hits(scene3d.emitterId(emitter));
        if (!hits) return hits.error();
        const auto room = static_cast<std::size_t>(kMostMarks * std::min(seconds / life, 1.0)) + 1;
        const std::size_t count = std::min(hits->size(), room);
        for (std::size_t i = 0; i < count; ++i) {
            const occlusion::Hit& hit = (*hits)[i * hits->size() / count];
            if (!hit.onSurface) continue;
            marks.push_back({hit.point, hit.normal, scene3d.time(), emitter,
                             static_cast<double>(hits->size()) / static_cast<double>(count)});
        }
    }
    return {};
}

Scene3dView::Scene3dView(const Scene3d& scene3d, const Camera& camera, int width, int height)
    : clearDistance_(length(camera.target - camera.position)),
      lens_(camera, width, height),
      scenery_(scene3d, Focus::of(camera, std::clamp(std::min(width, height), 32, 640))) {}

void Scene3dView::aim(const Camera& camera, int width, int height, Finish finish) {
    if (camera == lens_.camera() && width == lens_.width() && height == lens_.height() &&
        finish == finish_) {
        return;
    }
    lens_ = Lens(camera, width, height, clearDistance_);
    finish_ = finish;
    backdrop_.reset();
}

Result<imaging::Image> Scene3dView::draw(Scene3d& scene3d, const std::vector<Mark>& marks) {
    const Result<bool> coatsChanged = weather_.update(scene3d);
    if (!coatsChanged) return coatsChanged.error();
    const Shot shot{lens_, weather_, finish_};
    if (*coatsChanged || !backdrop_) backdrop_ = scenery_.drawStill(shot);
    Canvas canvas = *backdrop_;
    scenery_.addMoving(scene3d, shot, canvas);

    Painter painter(std::move(canvas), lens_);
    for (const Mark& mark : marks) drawMark(painter, mark, scene3d);
    // Single precision is enough near the camera, wherever that is.
    const Vec3 origin = lens_.camera().target;
    for (std::size_t i = 0; i < scene3d.def().emitters.size(); ++i) {
        const Status read = scene3d.scene().readParticles(scene3d.emitterId(i), particles_, origin);
        if (!read) return read.error();
        const Emitter& emitter = scene3d.def().emitters[i];
        const Style style = styleOf(emitter);
        for (const occlusion::Particle& particle : particles_) {
            if ((mix64(particle.id) >> 32) * particles_.size() >> 32 >= kMaxDrawnParticles)
                continue;
            drawParticle(painter, particle, origin, emitter.look, style);
        }
    }
    return std::move(painter).finish();
}

}  // namespace scree::scene3d
