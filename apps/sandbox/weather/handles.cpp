#include "sandbox/weather/handles.hpp"

#include <numbers>

#include <imgui.h>

namespace scree::sandbox {
namespace {

using scene3d::Vec3;

constexpr ImU32 kIdle = IM_COL32(255, 200, 90, 210);
constexpr ImU32 kLit = IM_COL32(255, 244, 214, 255);
constexpr ImU32 kFaint = IM_COL32(255, 200, 90, 90);
constexpr ImU32 kOutline = IM_COL32(20, 16, 10, 150);
/// In view space. Anything nearer would land too far outside the view to draw.
constexpr double kNearest = 0.02;
constexpr double kFarthest = 6;  ///< The farthest that the foot can be dragged, in view space.

}  // namespace

Vec3 Handles::pointOf(Handle handle) const {
    const Vec3 ball = pose_.position;
    return handle == Handle::Ball ? ball : Vec3{ball.x, floor_, ball.z};
}

std::optional<Vec2> Handles::project(Vec3 point) const {
    const Vec3 view = lens_.toView(point);
    if (view.z < kNearest) return std::nullopt;
    const scene3d::Spot spot = lens_.project(view);
    return Vec2{spot.x, spot.y};
}

std::optional<Vec2> Handles::placeOf(Handle handle) const {
    return project(pointOf(handle));
}

std::optional<Handle> Handles::at(Vec2 place, double radius) const {
    for (const Handle handle : {Handle::Ball, Handle::Foot}) {
        const std::optional<Vec2> own = placeOf(handle);
        if (own && length(*own - place) <= radius) return handle;
    }
    return std::nullopt;
}

Vec3 Handles::moveTo(Handle handle, Vec2 place) const {
    const Vec3 from = pointOf(handle);
    const Vec3 eye = lens_.camera().position;
    const Vec3 ray = lens_.ray(place.x, place.y) * lens_.distance();
    if (handle == Handle::Ball) return eye + ray * lens_.toView(from).z - from;
    const double depth = ray.y != 0 ? (floor_ - eye.y) / ray.y : 0;
    if (depth < kNearest || depth > kFarthest) return {};
    const Vec3 move = eye + ray * depth - from;
    return {move.x, 0, move.z};
}

void Handles::draw(Vec2 corner, double radius, std::optional<Handle> lit) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto onScreen = [corner](Vec2 place) {
        return ImVec2(static_cast<float>(corner.x + place.x),
                      static_cast<float>(corner.y + place.y));
    };
    const auto size = static_cast<float>(radius);
    const auto line = [&](std::optional<Vec2> from, std::optional<Vec2> to, ImU32 color,
                          float width) {
        if (from && to) list.AddLine(onScreen(*from), onScreen(*to), color, width);
    };
    const auto metresFor = [&](Handle handle, double pixels) {
        return pixels / lens_.magnification(1 / lens_.toView(pointOf(handle)).z);
    };
    list.PushClipRect(onScreen({}), onScreen({1.0 * lens_.width(), 1.0 * lens_.height()}), true);
    const std::optional<Vec2> ball = placeOf(Handle::Ball);
    const std::optional<Vec2> foot = placeOf(Handle::Foot);
    line(foot, ball, kFaint, size / 8);
    if (foot) {
        const ImU32 color = lit == Handle::Foot ? kLit : kIdle;
        const double ring = metresFor(Handle::Foot, 2 * radius);
        const auto onRing = [&](int corner24) {
            const Vec2 arm = direction(corner24 * std::numbers::pi / 12) * ring;
            return project(pointOf(Handle::Foot) + Vec3{arm.x, 0, arm.y});
        };
        for (int i = 0; i < 24; ++i) line(onRing(i), onRing(i + 1), kOutline, size / 3);
        for (int i = 0; i < 24; ++i) line(onRing(i), onRing(i + 1), color, size / 6);
        list.AddCircleFilled(onScreen(*foot), size * 0.45F, kOutline);
        list.AddCircleFilled(onScreen(*foot), size * 0.35F, color);
    }
    if (ball) {
        const ImU32 color = lit == Handle::Ball ? kLit : kIdle;
        const Vec3 pointer = unit(pose_.direction) * metresFor(Handle::Ball, 3.5 * radius);
        line(ball, project(pose_.position + pointer), color, size / 6);
        list.AddCircle(onScreen(*ball), size * 0.7F, kOutline, 0, size / 3);
        list.AddCircle(onScreen(*ball), size * 0.7F, color, 0, size / 6);
    }
    list.PopClipRect();
}

double floorOf(const scene3d::Scene3dDef& scene3d) {
    double floor = scene3d.camera.target.y;
    double widest = 0;
    for (const scene3d::Prop& prop : scene3d.props) {
        if (prop.motion) continue;
        const scene3d::Bounds bounds = boundsOf(prop);
        const double area = bounds.empty() ? 0 : bounds.size().x * bounds.size().z;
        if (area <= widest) continue;
        widest = area;
        // A mesh that stands round the camera is a whole level, with its floor at the bottom.
        floor = bounds.high.y < scene3d.camera.position.y ? bounds.high.y : bounds.low.y;
    }
    return floor;
}

}  // namespace scree::sandbox
