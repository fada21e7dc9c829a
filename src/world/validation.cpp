#include "world/validation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/vec2.hpp"
#include "grid/paint.hpp"
#include "rigid/settings.hpp"

namespace scree {
namespace {

constexpr double kMaxRate = 1e9;
constexpr double kMaxAngle = 1e9;
constexpr double kMaxPower = 10000;

Status validRect(Rect rect) {
    return firstError({validateRange("width", rect.width, 0, kMaxSide),
                       validateRange("height", rect.height, 0, kMaxSide),
                       validateRange("x", rect.x, -kMaxCoordinate, kMaxCoordinate),
                       validateRange("y", rect.y, -kMaxCoordinate, kMaxCoordinate)});
}

Status atMostCells(std::string_view what, Rect rect, std::int64_t limit) {
    if (area(rect) <= limit) return {};
    return Error{fmt::format("{} covers {} cells, but the limit is {}", what, area(rect), limit)};
}

Status validMaterial(MaterialId id, const Grid& grid) {
    if (id < grid.materials().size()) return {};
    return Error{fmt::format("there is no material with the id {}", id)};
}

Status validShape(const Rect& rect, const Grid& /*grid*/) {
    return validRect(rect);
}

Status validShape(const Disc& disc, const Grid& /*grid*/) {
    return firstError({validRect({disc.x, disc.y, 0, 0}),
                       validateRange("radius", disc.radius, 0, kMaxSide / 2.0)});
}

Status validShape(const Line& line, const Grid& /*grid*/) {
    Status status = firstError({validRect({line.from.x, line.from.y, 0, 0}),
                                validRect({line.to.x, line.to.y, 0, 0}),
                                validateRange("radius", line.radius, 0, kMaxSide / 2.0)});
    if (!status) return status;
    return validateRange(
        "the line's length",
        std::max(std::abs(line.to.x - line.from.x), std::abs(line.to.y - line.from.y)), 0,
        kMaxSide);
}

Status validShape(const Stencil& stencil, const Grid& grid) {
    Status status = firstError(
        {validRect(stencil.rect), atMostCells("the stencil", stencil.rect, kMaxStencilCells)});
    if (status) status = validateEntries(stencil);
    if (!status) return status;
    const auto unknown = std::ranges::find_if(stencil.materials, [&](MaterialId id) {
        return id != Stencil::kKeep && id >= grid.materials().size();
    });
    return unknown != stencil.materials.end() ? validMaterial(*unknown, grid) : Status{};
}

/// The shape must be valid.
Status validPixels(const BodyDef& def, const Grid& grid) {
    if (Status status = validateBodySpan(def.shape, grid); !status) return status;
    const Rect cells = intersect(boundsOf(def.shape), grid.limits());
    bool any = false;
    for (int y = cells.y; y < cells.y + cells.height; ++y) {
        for (int x = cells.x; x < cells.x + cells.width; ++x) {
            const MaterialId material = paintedAt(def.shape, def.material, {x, y});
            if (material == kEmpty || material == Stencil::kKeep) continue;
            if (!grid.materials()[material].cell.solid()) {
                return Error{fmt::format("a body must be made of solids, and '{}' is not one",
                                         grid.materials().names().names()[material])};
            }
            any = true;
        }
    }
    if (any) return {};
    if (area(cells) == 0) return Error{"the body has no cell inside the world"};
    const bool painted = std::holds_alternative<Stencil>(def.shape) || def.material != kEmpty;
    return Error{painted ? "the body's shape is empty" : "the body has no material"};
}

}  // namespace

Status validate(const WorldDef& def) {
    if (def.bounds) {
        const Rect bounds = *def.bounds;
        Status status =
            firstError({validateRange("the world's width", bounds.width, 1, kMaxSide),
                        validateRange("the world's height", bounds.height, 1, kMaxSide)});
        if (!status) return status;
        status = firstError({validateRange("the origin's x", bounds.x, -kMaxCoordinate,
                                           kMaxCoordinate - bounds.width),
                             validateRange("the origin's y", bounds.y, -kMaxCoordinate,
                                           kMaxCoordinate - bounds.height)});
        if (!status) return status;
    }
    return firstError({validateRange("gravity", def.gravity, 0, kMaxGravity),
                       validateRange("ambient", def.ambient, kMinTemperature, kMaxTemperature)});
}

Status validate(const PlaceDef& def, const Grid& grid) {
    const auto validate = [&](const auto& shape) {
        Status status = validShape(shape, grid);
        if (!status) return status;
        const Rect cells = intersect(boundsOf(shape), grid.limits());
        if (!def.over.empty())
            return atMostCells("a shape that is painted over", cells, kMaxStencilCells);
        // Whole chunks can share their cells only at the resting temperature.
        if (grid.materials().placedHeat(def.material, def.temperature) != 0)
            return atMostCells("the heated or cooled shape", cells, kMaxStencilCells);
        return atMostCells("the shape", cells, kMaxShapeCells);
    };
    const Status status =
        firstError({validMaterial(def.material, grid), scree::validate(def.over, grid),
                    validateRange("temperature", def.temperature.value_or(0), kMinTemperature,
                                  kMaxTemperature)});
    return status ? std::visit(validate, def.shape) : status;
}

Status validate(const Shape& shape, const Grid& grid) {
    Status status = std::visit([&](const auto& each) { return validShape(each, grid); }, shape);
    if (!status) return status;
    return atMostCells("the shape", intersect(boundsOf(shape), grid.limits()), kMaxStencilCells);
}

Status validate(const DigDef& def, const Grid& grid) {
    return firstError({validate(def.shape, grid), validateRange("power", def.power, 0, kMaxPower),
                       validate(def.only, grid)});
}

Status validate(const ParticleDef& def, const Grid& grid) {
    Status status =
        firstError({validMaterial(def.material, grid), validatePoint("position", def.position),
                    validateLength("velocity", def.velocity, kMaxBodySpeed),
                    validateRange("temperature", def.temperature.value_or(0), kMinTemperature,
                                  kMaxTemperature)});
    if (!status) return status;
    if (def.material == kEmpty) return Error{"a particle cannot be made of 'empty'"};
    return validateRuns(def.position, grid);
}

Status validateRuns(Vec2 point, const Grid& grid) {
    const Point cell = cellUnder(point);
    if (!grid.get(cell).barrier()) return {};
    return Error{
        fmt::format("[{}, {}] lies {}", point.x, point.y,
                    contains(grid.limits(), cell) ? "in a frozen chunk" : "outside the world")};
}

Status validateBodySpan(const Shape& shape, const Grid& grid) {
    const Rect cells = intersect(boundsOf(shape), grid.limits());
    if (std::max(cells.width, cells.height) <= kMaxBodySide) return {};
    return Error{fmt::format("the body spans {} x {} cells, but the limit is {} a side",
                             cells.width, cells.height, kMaxBodySide)};
}

Status validateView(Rect view) {
    return firstError({validRect(view), atMostCells("the view", view, kMaxStencilCells)});
}

Status validate(std::span<const MaterialId> materials, const Grid& grid) {
    return materials.empty() ? Status{} : validMaterial(std::ranges::max(materials), grid);
}

Status validate(const FlowDef& def, bool drains, const Grid& grid) {
    if (!drains && def.material == kEmpty)
        return Error{"a source cannot make 'empty'; a drain removes cells"};
    if (!(def.rate > 0 && def.rate <= kMaxRate)) {
        return Error{
            fmt::format("rate is {}, but must be over 0 and at most {}", def.rate, kMaxRate)};
    }
    return firstError({validRect(def.rect), validMaterial(def.material, grid),
                       atMostCells("rect", intersect(def.rect, grid.limits()), kMaxFlowCells)});
}

Status validate(const BodyDef& def, const Grid& grid) {
    if (def.name.size() > kMaxBodyName || !isUtf8(def.name))
        return Error{fmt::format("a body's name must be UTF-8, of at most {} bytes", kMaxBodyName)};
    const Status status = firstError(
        {std::visit([&](const auto& shape) { return validShape(shape, grid); }, def.shape),
         validMaterial(def.material, grid),
         validateRange("temperature", def.temperature.value_or(0), kMinTemperature,
                       kMaxTemperature),
         validateAngle(def.angle), validate(def.settings), validateMotion(def.velocity, def.spin)});
    return status ? validPixels(def, grid) : status;
}

Status validate(const SensorDef& def, const Grid& grid) {
    const Status status = validate(def.shape, grid);
    return status ? atMostCells("a sensor", intersect(boundsOf(def.shape), grid.limits()),
                                kMaxFlowCells)
                  : status;
}

Status validateOutlet(Rect outlet, const Grid& grid) {
    if (Status status = validRect(outlet); !status) return status;
    if (!overlap(outlet, grid.limits())) return Error{"the outlet has no cell inside the world"};
    return atMostCells("the outlet", intersect(outlet, grid.limits()), kMaxFlowCells);
}

Status validateEntries(const Stencil& stencil) {
    const auto cells = static_cast<std::size_t>(area(stencil.rect));
    const auto fits = [&](const auto& list) { return list.empty() || list.size() == cells; };
    if (stencil.materials.size() != cells || !fits(stencil.art)) {
        return Error{fmt::format("a stencil of {} cells has {} materials and {} colours", cells,
                                 stencil.materials.size(), stencil.art.size())};
    }
    if (!fits(stencil.temperatures) || !fits(stencil.crumbs)) {
        return Error{fmt::format("a stencil of {} cells has {} temperatures and {} crumbs", cells,
                                 stencil.temperatures.size(), stencil.crumbs.size())};
    }
    const auto wrong = std::ranges::find_if(stencil.temperatures, [](double each) {
        return each != Stencil::kUsualTemperature &&
               !(each >= kMinTemperature && each <= kMaxTemperature);
    });
    if (wrong == stencil.temperatures.end()) return {};
    return validateRange("a stencil's temperature", *wrong, kMinTemperature, kMaxTemperature);
}

Status validateAngle(double angle) {
    return validateRange("angle", angle, -kMaxAngle, kMaxAngle);
}

Status validate(const ExplosionDef& def, const Grid& grid) {
    Status status = firstError(
        {validatePoint("at", def.at), validateRange("radius", def.radius, 0, kMaxBlastRadius),
         validateRange("power", def.power, 0, kMaxPower),
         validateRange("temperature", def.temperature, kMinTemperature, kMaxTemperature),
         validateRange("debris", def.debris, 0, 1), validMaterial(def.flame, grid)});
    if (!status || def.flame == kEmpty || grid.materials()[def.flame].cell.kind() == kGas)
        return status;
    return Error{fmt::format("the flame must be a gas, and '{}' is not one",
                             grid.materials().names().names()[def.flame])};
}

Status validateMotion(Vec2 velocity, double spin) {
    return firstError({validateLength("velocity", velocity, kMaxBodySpeed),
                       validateRange("spin", spin, -kMaxBodySpin, kMaxBodySpin)});
}

Status validateForce(std::string_view name, Vec2 force) {
    return validateLength(name, force, kMaxForce);
}

Status validateBuffer(Rect rect, std::uint64_t size) {
    Status status = validRect(rect);
    if (!status || static_cast<std::uint64_t>(area(rect)) <= size) return status;
    return Error{fmt::format("a buffer of {} entries is too short for {}×{} cells", size,
                             rect.width, rect.height)};
}

}  // namespace scree
