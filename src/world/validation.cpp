#include "world/validation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "grid/paint.hpp"

namespace scree {
namespace {

constexpr double kMaxRate = 1e9;

Status firstError(std::initializer_list<Status> checks) {
    const auto* failed = std::ranges::find_if(checks, [](const Status& check) { return !check; });
    return failed != checks.end() ? *failed : Status{};
}

template <class T>
Status inRange(std::string_view name, T value, std::type_identity_t<T> low,
               std::type_identity_t<T> high) {
    if (value >= low && value <= high) return {};
    return Error{fmt::format("{} is {}, but must be from {} to {}", name, value, low, high)};
}

Status validRect(Rect rect) {
    return firstError({inRange("width", rect.width, 0, kMaxSide),
                       inRange("height", rect.height, 0, kMaxSide),
                       inRange("x", rect.x, -kMaxCoordinate, kMaxCoordinate),
                       inRange("y", rect.y, -kMaxCoordinate, kMaxCoordinate)});
}

Status atMostCells(std::string_view what, Rect rect, std::int64_t limit) {
    if (area(rect) <= limit) return {};
    return Error{fmt::format("{} covers {} cells, but the limit is {}", what, area(rect), limit)};
}

Status validMaterial(MaterialId id, const Grid& grid) {
    if (id < grid.materials().size()) return {};
    return Error{fmt::format("there is no material with the id {}", id)};
}

/// Whether a placement's cells are at their resting temperature, so that whole chunks share them.
bool uniform(const PlaceDef& def, const MaterialTable& materials) {
    if (!def.temperature) return materials.initialHeat(def.material) == 0;
    return materials.heatAt(def.material, fromCelsius(*def.temperature)) == 0;
}

Status validShape(const Rect& rect, const Grid& /*grid*/) {
    return validRect(rect);
}

Status validShape(const Disc& disc, const Grid& /*grid*/) {
    return firstError(
        {validRect({disc.x, disc.y, 0, 0}), inRange("radius", disc.radius, 0, kMaxSide / 2)});
}

Status validShape(const Stencil& stencil, const Grid& grid) {
    Status status = firstError(
        {validRect(stencil.rect), atMostCells("the stencil", stencil.rect, kMaxStencilCells)});
    if (!status) return status;
    const auto cells = static_cast<std::size_t>(area(stencil.rect));
    if (stencil.materials.size() != cells ||
        (!stencil.art.empty() && stencil.art.size() != cells)) {
        return Error{fmt::format("a stencil of {} cells has {} materials and {} colours", cells,
                                 stencil.materials.size(), stencil.art.size())};
    }
    const auto unknown = std::ranges::find_if(stencil.materials, [&](MaterialId id) {
        return id != Stencil::kKeep && id >= grid.materials().size();
    });
    return unknown != stencil.materials.end() ? validMaterial(*unknown, grid) : Status{};
}

}  // namespace

Status validate(const WorldDef& def) {
    if (def.bounds) {
        const Rect bounds = *def.bounds;
        Status status = firstError({inRange("the width in size", bounds.width, 1, kMaxSide),
                                    inRange("the height in size", bounds.height, 1, kMaxSide)});
        if (!status) return status;
        status = firstError(
            {inRange("the origin's x", bounds.x, -kMaxCoordinate, kMaxCoordinate - bounds.width),
             inRange("the origin's y", bounds.y, -kMaxCoordinate, kMaxCoordinate - bounds.height)});
        if (!status) return status;
    }
    return firstError({inRange("gravity", def.gravity, 0, kMaxGravity),
                       inRange("ambient", def.ambient, kMinTemperature, kMaxTemperature)});
}

Status validate(const PlaceDef& def, const Grid& grid) {
    const auto validate = [&](const auto& shape) {
        Status status = validShape(shape, grid);
        if (!status) return status;
        const Rect cells = intersect(boundsOf(shape), grid.limits());
        if (!uniform(def, grid.materials()))
            return atMostCells("the heated or cooled shape", cells, kMaxStencilCells);
        return atMostCells("the shape", cells, kMaxShapeCells);
    };
    const Status status = firstError(
        {validMaterial(def.material, grid),
         inRange("temperature", def.temperature.value_or(0), kMinTemperature, kMaxTemperature)});
    return status ? std::visit(validate, def.shape) : status;
}

Status validate(const FlowDef& def, bool drains, const Grid& grid) {
    if (!drains && def.material == kEmpty) {
        return Error{"a source cannot make 'empty'; a drain removes cells"};
    }
    if (!(def.rate > 0 && def.rate <= kMaxRate)) {
        return Error{
            fmt::format("rate is {}, but must be over 0 and at most {}", def.rate, kMaxRate)};
    }
    return firstError({validRect(def.rect), validMaterial(def.material, grid),
                       atMostCells("rect", intersect(def.rect, grid.limits()), kMaxFlowCells)});
}

Status validateBuffer(Rect rect, std::size_t size) {
    Status status = validRect(rect);
    if (!status || static_cast<std::uint64_t>(area(rect)) <= size) return status;
    return Error{fmt::format("a buffer of {} entries is too short for {}×{} cells", size,
                             rect.width, rect.height)};
}

}  // namespace scree
