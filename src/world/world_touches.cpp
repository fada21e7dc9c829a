// The members of World that change cells without making or destroying any: stain, convert and push.
#include <scree/world.hpp>

#include "base/sorting.hpp"
#include "destruction/wounds.hpp"
#include "grid/paint.hpp"
#include "particles/room.hpp"
#include "world/pass.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

/// Calls `visit(body, pixels)` for each body that has pixels of some materials in a shape.
template <class Wanted, class Visit>
void forEachBodyIn(Simulation& world, const Shape& shape, const Wanted& wanted,
                   const Visit& visit) {
    const Rect box = intersect(boundsOf(shape), world.grid.limits());
    for (Body* body : world.bodies.near(box)) {
        const std::vector<Point> pixels = findPixels(*body, box, [&](Point cell, MaterialId own) {
            return wanted(own) && covers(shape, cell) && !world.grid.frozen(chunkOf(cell));
        });
        if (!pixels.empty()) visit(*body, pixels);
    }
}

std::uint64_t stainCells(Simulation& world, const StainDef& def) {
    std::uint64_t count = 0;
    const auto stained = [&](Color art, MaterialId material, Point drawnAt) {
        const Color own =
            art != kNoArt ? art : world.renderer.look(material).color(grainAt(grain(), drawnAt));
        const Color mixed = opaque(blend(own, def.color, (def.color.a * 256 + 127) / 255));
        count += mixed != art ? 1 : 0;
        return mixed;
    };
    const auto wanted = [&](MaterialId id) { return allows(def.only, id); };
    forEachBodyIn(world, def.shape, wanted, [&](Body& body, std::span<const Point> pixels) {
        Pixels& own = body.pixels;
        for (const Point pixel : pixels)
            own.set(pixel, own.at(pixel), own.heatAt(pixel),
                    stained(own.artAt(pixel), own.at(pixel), own.drawnAt + pixel));
        world.awake.dirty.add(body.stamp.box());
    });
    const auto isStained = [&](Cell cell) { return cell.terrain() && wanted(cell.id()); };
    Chunk* chunk = nullptr;
    forEachCellOf(def.shape, world.grid, isStained, [&](Point cell) {
        // Art wakes nothing, so the history has to be told.
        if (chunk == nullptr || chunk->position() != chunkOf(cell)) {
            chunk = &world.grid.require(chunkOf(cell));
            world.grid.noteChange(chunkOf(cell));
            world.awake.dirty.add(intersect(boundsOf(def.shape), cellsOf(chunkOf(cell))));
        }
        const Point own{cell.x & kChunkLast, cell.y & kChunkLast};
        chunk->setArt(own.x, own.y,
                      stained(chunk->artAt(own.x, own.y), chunk->get(own.x, own.y).id(), cell));
    });
    return count;
}

void convertPixels(SerialPass& pass, Body& body, std::span<const Point> pixels, MaterialId into) {
    const MaterialTable& table = pass.space.materials();
    pass.stamper.readHeat(body);
    for (const Point pixel : pixels) {
        const Heat heat =
            table.heatAt(into, table.temperature(body.pixels.at(pixel), body.pixels.heatAt(pixel)));
        if (table[into].cell.solid()) {
            body.pixels.set(pixel, into, heat, body.pixels.artAt(pixel));
            pass.stamper.refresh(body, pixel);
            continue;
        }
        const Point cell = body.stamp.cellOf(pixel);
        pass.stamper.erase(body, pixel);
        const bool inSolid = pass.space.cells.get(cell).solid();
        pass.space.particles.bury(
            {table.cell(into, placedShade(cell.x & kChunkLast, cell.y & kChunkLast)), heat},
            inSolid ? findWayOut(cell, pass.space.cells).value_or(cell) : cell);
    }
    pass.splitter.split(body);
}

std::uint64_t convertCells(Simulation& world, const Shape& shape, MaterialId from,
                           MaterialId into) {
    SerialPass pass(world);
    const MaterialTable& table = world.materials;
    std::uint64_t count = 0;
    const auto isConverted = [&](Cell cell) { return cell.id() == from && !cell.stamped(); };
    forEachCellOf(shape, world.grid, isConverted, [&](Point cell) {
        const Site site = pass.space.cells.site(cell);
        site.chunk->transmute(site.x, site.y,
                              table.successor(site.get(), into, placedShade(site.x, site.y)),
                              table.heatAt(into, table.temperature(from, site.heat())));
        ++count;
    });
    forEachBodyIn(
        world, shape, [&](MaterialId id) { return id == from; },
        [&](Body& body, std::span<const Point> pixels) {
            count += pixels.size();
            convertPixels(pass, body, pixels, into);
        });
    pass.finish();
    world.finishCut();
    return count;
}

/// What has air ahead of it takes flight, the foremost first. Other liquid is left to the flow.
std::uint64_t pushCells(Simulation& world, const PushDef& def) {
    recycled::Vector<Point> found;
    forEachCellOf(
        def.shape, world.grid,
        [&](Cell cell) { return cell.falls() && allows(def.only, cell.id()); },
        [&](Point cell) { found.push_back(cell); });
    stableSort(found, {}, [&](Point cell) { return -dot(cornerOf(cell), def.velocity); });
    const Point ahead = cellUnder(unit(def.velocity) + Vec2{0.5, 0.5});
    CellEditor cells(world.grid, world.awake);
    recycled::Vector<Point> submerged;
    std::uint64_t count = 0;
    for (const Point cell : found) {
        if (cells.get(cell + ahead).airy()) {
            world.particles.launch(cells.take(cell), centreOf(cell), def.velocity);
        } else if (cells.get(cell).kind() == kLiquid && world.momentum.enabled()) {
            submerged.push_back(cell);
        } else {
            continue;
        }
        ++count;
    }
    std::ranges::sort(submerged, TopDown());
    Rect run;
    for (const Point cell : submerged) {
        if (cell != Point{run.x + run.width, run.y} || run.width == 0)
            world.momentum.stir(std::exchange(run, {cell.x, cell.y, 0, 1}), def.velocity,
                                flow::Stir::Way::Sets);
        ++run.width;
    }
    world.momentum.stir(run, def.velocity, flow::Stir::Way::Sets);
    world.finishEdit();
    return count;
}

}  // namespace

Result<std::uint64_t> World::stain(const StainDef& def) {
    const Call<&World::stain> call(*this, def);
    const Status status =
        firstError({validate(def.shape, simulation_->grid), validate(def.only, simulation_->grid)});
    if (!status) return status.error();
    return def.color.a != 0 ? stainCells(*simulation_, def) : 0;
}

Result<std::uint64_t> World::convert(const Shape& shape, MaterialId from, MaterialId into) {
    const Call<&World::convert> call(*this, shape, from, into);
    const Status status = firstError(
        {validate(shape, simulation_->grid), validate(std::array{from, into}, simulation_->grid)});
    if (!status) return status.error();
    if (from == kEmpty || into == kEmpty)
        return Error{"'empty' cannot be converted, or converted into; place or dig cells instead"};
    return from != into ? convertCells(*simulation_, shape, from, into) : 0;
}

Result<std::uint64_t> World::push(const PushDef& def) {
    const Call<&World::push> call(*this, def);
    const Status status =
        firstError({validate(def.shape, simulation_->grid), validate(def.only, simulation_->grid),
                    validateLength("velocity", def.velocity, kMaxBodySpeed)});
    if (!status) return status.error();
    return def.velocity != Vec2{} ? pushCells(*simulation_, def) : 0;
}

}  // namespace scree
