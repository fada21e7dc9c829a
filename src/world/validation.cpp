#include "world/validation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/vec2.hpp"
#include "grid/paint.hpp"
#include "rigid/joint_kinds.hpp"

namespace scree {
namespace {

constexpr double kMaxRate = 1e9;
constexpr double kMaxAngle = 1e9;
constexpr double kMaxPower = 10000;

Status firstError(std::initializer_list<Status> checks) {
    const auto failed = std::ranges::find_if(checks, [](const Status& check) { return !check; });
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

Status validShape(const Rect& rect, const Grid& /*grid*/) {
    return validRect(rect);
}

Status validShape(const Disc& disc, const Grid& /*grid*/) {
    return firstError(
        {validRect({disc.x, disc.y, 0, 0}), inRange("radius", disc.radius, 0, kMaxSide / 2)});
}

Status validShape(const Line& line, const Grid& /*grid*/) {
    Status status = firstError({validRect({line.from.x, line.from.y, 0, 0}),
                                validRect({line.to.x, line.to.y, 0, 0}),
                                inRange("radius", line.radius, 0, kMaxSide / 2)});
    if (!status) return status;
    return inRange("the line's length",
                   std::max(std::abs(line.to.x - line.from.x), std::abs(line.to.y - line.from.y)),
                   0, kMaxSide);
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

Status atMostLong(std::string_view name, Vec2 value, double most) {
    // A velocity that the engine has capped may exceed the cap by a rounding, and must still pass.
    if (length(value) <= most + 1e-9) return {};
    return Error{fmt::format("{} is [{}, {}], but its size must be at most {}", name, value.x,
                             value.y, most)};
}

}  // namespace

Status validate(const WorldDef& def) {
    if (def.bounds) {
        const Rect bounds = *def.bounds;
        Status status = firstError({inRange("the world's width", bounds.width, 1, kMaxSide),
                                    inRange("the world's height", bounds.height, 1, kMaxSide)});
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
        if (!def.over.empty())
            return atMostCells("a shape that is painted over", cells, kMaxStencilCells);
        // Whole chunks can share their cells only at the resting temperature.
        if (grid.materials().placedHeat(def.material, def.temperature) != 0)
            return atMostCells("the heated or cooled shape", cells, kMaxStencilCells);
        return atMostCells("the shape", cells, kMaxShapeCells);
    };
    const Status status = firstError(
        {validMaterial(def.material, grid), scree::validate(def.over, grid),
         inRange("temperature", def.temperature.value_or(0), kMinTemperature, kMaxTemperature)});
    return status ? std::visit(validate, def.shape) : status;
}

Status validate(const Shape& shape, const Grid& grid) {
    Status status = std::visit([&](const auto& each) { return validShape(each, grid); }, shape);
    if (!status) return status;
    return atMostCells("the shape", intersect(boundsOf(shape), grid.limits()), kMaxStencilCells);
}

Status validate(const DigDef& def, const Grid& grid) {
    return firstError({validate(def.shape, grid), inRange("power", def.power, 0, kMaxPower),
                       validate(def.only, grid)});
}

Status validate(const ParticleDef& def, const Grid& grid) {
    Status status = firstError(
        {validMaterial(def.material, grid), validatePoint("position", def.position),
         atMostLong("velocity", def.velocity, kMaxBodySpeed),
         inRange("temperature", def.temperature.value_or(0), kMinTemperature, kMaxTemperature)});
    if (!status) return status;
    if (def.material == kEmpty) return Error{"a particle cannot be made of 'empty'"};
    const Point cell = cellUnder(def.position);
    if (!grid.get(cell).barrier()) return {};
    return Error{
        fmt::format("[{}, {}] lies {}", def.position.x, def.position.y,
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
         inRange("temperature", def.temperature.value_or(0), kMinTemperature, kMaxTemperature),
         inRange("angle", def.angle, -kMaxAngle, kMaxAngle),
         validateMotion(def.velocity, def.spin)});
    return status ? validPixels(def, grid) : status;
}

Status validate(const JointDef& def) {
    if (!isKnown(def.kind)) return Error{"a joint must be " + listJointKinds()};
    if (def.second == def.first) return Error{"a joint cannot join a body to itself"};
    if (!traitsOf(def.kind).hasLength && (def.from || def.length))
        return Error{"only " + listJointKinds(&JointTraits::hasLength) +
                     " has 'from' and 'length'"};
    if (def.motor.torque != 0 || def.motor.speed != 0) {
        if (Status status = validateHasMotor(def.kind); !status) return status;
    }
    return firstError({validatePoint("at", def.at),
                       validatePoint("from", def.from.value_or(def.at)),
                       inRange("length", def.length.value_or(0), 0, kMaxJointReach),
                       inRange("the breaking force", def.breaksAbove.value_or(0), 0, kMaxForce),
                       validate(def.motor)});
}

Status validateHasMotor(JointKind kind) {
    if (traitsOf(kind).hasMotor) return {};
    return Error{"only " + listJointKinds(&JointTraits::hasMotor) + " has a motor"};
}

Status validate(const Motor& motor) {
    return firstError({inRange("the motor's speed", motor.speed, -kMaxBodySpin, kMaxBodySpin),
                       inRange("the motor's torque", motor.torque, 0, kMaxForce)});
}

Status validate(const ExplosionDef& def, const Grid& grid) {
    Status status =
        firstError({validatePoint("at", def.at), inRange("radius", def.radius, 0, kMaxBlastRadius),
                    inRange("power", def.power, 0, kMaxPower),
                    inRange("temperature", def.temperature, kMinTemperature, kMaxTemperature),
                    inRange("debris", def.debris, 0, 1), validMaterial(def.flame, grid)});
    if (!status || def.flame == kEmpty || grid.materials()[def.flame].cell.kind() == kGas)
        return status;
    return Error{fmt::format("the flame must be a gas, and '{}' is not one",
                             grid.materials().names().names()[def.flame])};
}

Status validateRange(std::string_view name, double value, double least, double most) {
    return inRange(name, value, least, most);
}

Status validateMotion(Vec2 velocity, double spin) {
    return firstError({atMostLong("velocity", velocity, kMaxBodySpeed),
                       inRange("spin", spin, -kMaxBodySpin, kMaxBodySpin)});
}

Status validateForce(std::string_view name, Vec2 force) {
    return atMostLong(name, force, kMaxForce);
}

Status validatePoint(std::string_view name, Vec2 point) {
    if (std::abs(point.x) <= kMaxCoordinate && std::abs(point.y) <= kMaxCoordinate) return {};
    return Error{fmt::format("{} is [{}, {}], but must lie within {} cells of the origin", name,
                             point.x, point.y, kMaxCoordinate)};
}

Status validateBuffer(Rect rect, std::uint64_t size) {
    Status status = validRect(rect);
    if (!status || static_cast<std::uint64_t>(area(rect)) <= size) return status;
    return Error{fmt::format("a buffer of {} entries is too short for {}×{} cells", size,
                             rect.width, rect.height)};
}

}  // namespace scree
