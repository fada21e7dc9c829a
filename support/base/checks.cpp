#include "base/checks.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/vec2.hpp"

namespace scree {

Status firstError(std::initializer_list<Status> checks) {
    const auto failed = std::ranges::find_if(checks, [](const Status& check) { return !check; });
    return failed != checks.end() ? *failed : Status{};
}

Status validateRange(std::string_view name, double value, double least, double most) {
    if (value >= least && value <= most) return {};
    return Error{fmt::format("{} is {}, but must be from {} to {}", name, value, least, most)};
}

Status validateLength(std::string_view name, Vec2 value, double most) {
    // A velocity that the engine has capped may exceed the cap by a rounding, and must still pass.
    if (length(value) <= most + 1e-9) return {};
    return Error{fmt::format("{} is [{}, {}], but its size must be at most {}", name, value.x,
                             value.y, most)};
}

Status validatePoint(std::string_view name, Vec2 point) {
    if (std::abs(point.x) <= kMaxCoordinate && std::abs(point.y) <= kMaxCoordinate) return {};
    return Error{fmt::format("{} is [{}, {}], but must lie within {} cells of the origin", name,
                             point.x, point.y, kMaxCoordinate)};
}

}  // namespace scree
