#include "occlusion/validation.hpp"

#include <algorithm>
#include <initializer_list>
#include <numbers>

#include <fmt/format.h>

#include "occlusion/space.hpp"

namespace scree::occlusion {
namespace {

Status firstFault(std::initializer_list<Status> checks) {
    for (const Status& status : checks) {
        if (!status) return status;
    }
    return {};
}

/// Written so that NaN fails.
bool isInRange(Vec3 point) {
    return std::abs(point.x) <= kMaxMagnitude && std::abs(point.y) <= kMaxMagnitude &&
           std::abs(point.z) <= kMaxMagnitude;
}

Status validateAll(std::string_view name, std::span<const Vec3> points) {
    const auto bad = std::ranges::find_if_not(points, isInRange);
    if (bad == points.end()) return {};
    return validate(fmt::format("{} {}", name, bad - points.begin()), *bad);
}

Status validateDirection(std::string_view name, Vec3 direction) {
    // Any shorter, and its square is too small for a double.
    constexpr double kShortest = 1e-100;
    if (largestPart(direction) < kShortest) return Error{fmt::format("{} has no length", name)};
    return validate(name, direction);
}

Status validateAmount(std::string_view name, double value) {
    return validate(name, value, 0, kMaxMagnitude);
}

Status validateShare(std::string_view name, double value) {
    return validate(name, value, 0, 1);
}

template <class Enum>
Status validateChoice(std::string_view name, Enum value, Enum last) {
    return validate(name, static_cast<int>(value), 0, static_cast<int>(last));
}

Status validateMap(const MapDef& map) {
    return firstFault({
        map.size ? validate("map size", *map.size, kMinMapSize, kMaxMagnitude) : Status{},
        validate("map resolution", map.resolution, 1, kMaxResolution),
        validateChoice("map mode", map.mode, Mode::Collide),
        map.position ? validate("map position", *map.position) : Status{},
        map.direction ? validateDirection("map direction", *map.direction) : Status{},
        validateAmount("map headroom", map.headroom),
    });
}

}  // namespace

Status validate(std::string_view name, double value, double least, double most) {
    if (value >= least && value <= most) return {};
    return Error{fmt::format("{} is {}, but must be from {} to {}", name, value, least, most)};
}

Status validate(std::string_view name, Vec3 point) {
    if (isInRange(point)) return {};
    return Error{fmt::format("{} is ({}, {}, {}), but each part must be a number within ±{:g}",
                             name, point.x, point.y, point.z, kMaxMagnitude)};
}

Status validate(std::span<const Vec3> points, std::size_t answers) {
    if (points.size() == answers) return validateAll("point", points);
    return Error{
        fmt::format("there are {} points, but room for {} answers", points.size(), answers)};
}

Status validate(const Transform& transform) {
    return firstFault({validate("the transform's x", transform.x),
                       validate("the transform's y", transform.y),
                       validate("the transform's z", transform.z),
                       validate("the transform's origin", transform.origin)});
}

Status validate(const MeshDef& def) {
    if (def.indices.size() % 3 != 0) {
        return Error{fmt::format("a mesh has {} indices, but needs three to each triangle",
                                 def.indices.size())};
    }
    if (Status status = validateAll("vertex", def.vertices); !status) return status;
    for (std::size_t place = 0; place < def.indices.size(); ++place) {
        if (def.indices[place] < def.vertices.size()) continue;
        return Error{fmt::format("triangle {} uses vertex {}, but the mesh has {} vertices",
                                 place / 3, def.indices[place], def.vertices.size())};
    }
    return validate(def.transform);
}

Status validate(const Pose& pose) {
    return firstFault({validate("position", pose.position),
                       validateDirection("direction", pose.direction),
                       validate("across", pose.across)});
}

Status validate(const EmitterDef& def) {
    return firstFault({
        validate(def.pose),
        validateAmount("size", def.size[0]),
        validateAmount("size", def.size[1]),
        validate("count", static_cast<double>(def.count), 0, kMaxParticles),
        validateAmount("rate", def.rate),
        validateAmount("speed", def.speed),
        validateShare("speed jitter", def.speedJitter),
        validate("spread", def.spread, 0, static_cast<float>(std::numbers::pi)),
        validate("lifetime", def.lifetime, 0, kMaxLifetime),
        validateShare("lifetime jitter", def.lifetimeJitter),
        validate("gravity", def.gravity),
        validate("wind", def.wind),
        validateAmount("drag", def.drag),
        validateAmount("margin", def.margin),
        validateChoice("response", def.response, Response::Splash),
        validateShare("restitution", def.restitution),
        validateShare("friction", def.friction),
        validate("splash droplets", def.splash.droplets, 0, kMaxDroplets),
        validateShare("splash speed", def.splash.speed),
        validate("splash lifetime", def.splash.lifetime, 0, kMaxLifetime),
        validateMap(def.map),
    });
}

Status validate(const DepthBuffer& buffer) {
    const std::array<double, 2> range = buffer.range.value_or(std::array<double, 2>{0, 1});
    Status status = firstFault({
        validate(buffer.view),
        validate("the depth buffer's size", buffer.size, kMinMapSize, kMaxMagnitude),
        validate("the depth buffer's resolution", buffer.resolution, 1, kMaxResolution),
        validate("the depth buffer's range", range[0], -kMaxMagnitude, kMaxMagnitude),
        validate("the depth buffer's range", range[1], -kMaxMagnitude, kMaxMagnitude),
    });
    if (!status) return status;
    if (range[0] == range[1]) return Error{"the depth buffer's range has no length"};
    const auto side = static_cast<std::size_t>(buffer.resolution);
    if (buffer.depths.size() != side * side) {
        return Error{fmt::format("the depth buffer has {} depths, but its resolution needs {}",
                                 buffer.depths.size(), side * side)};
    }
    const auto bad =
        std::ranges::find_if(buffer.depths, [](float depth) { return std::isnan(depth); });
    if (bad == buffer.depths.end()) return {};
    return Error{fmt::format("depth {} of the depth buffer is NaN", bad - buffer.depths.begin())};
}

}  // namespace scree::occlusion
