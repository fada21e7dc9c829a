// The members of World that only read it.
#include <algorithm>
#include <memory>
#include <numeric>

#include <xxhash.h>

#include <scree/world.hpp>

#include "base/float_mode.hpp"
#include "grid/paint.hpp"
#include "materials/digest.hpp"
#include "world/simulation.hpp"
#include "world/state.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

/// Fills `out` with `read(chunk, x, y)` inside the world, and with `outside` beyond it.
template <class T, class Read>
Status readCells(const Grid& grid, Rect rect, std::span<T> out, T outside, const Read& read) {
    if (Status status = validateBuffer(rect, out.size()); !status) return status;
    std::fill_n(out.begin(), area(rect), outside);
    forEachChunkIn(intersect(rect, grid.limits()), [&](Point position, Rect part) {
        const ChunkView chunk = grid.view(position);
        const Rect origin = cellsOf(position);
        for (int y = part.y; y < part.y + part.height; ++y) {
            for (int x = part.x; x < part.x + part.width; ++x)
                out[indexIn(rect, {origin.x + x, origin.y + y})] = read(chunk, x, y);
        }
    });
    return {};
}

}  // namespace

const WorldDef& World::def() const {
    return simulation_->def;
}

std::uint64_t World::tick() const {
    return simulation_->tick;
}

bool World::atRest() const {
    const StandardFloats floats;
    return simulation_->atRest();
}

int World::awakeChunks() const {
    return static_cast<int>(simulation_->awake.chunks().size());
}

std::vector<Rect> World::awakeRects() const {
    std::vector<Rect> rects;
    for (const Chunk* chunk : simulation_->awake.chunks()) {
        // An edit's rows are woken only as the next tick begins.
        const Bits rows =
            chunk->now.motion | chunk->now.thermal | chunk->changed.rows | chunk->warmed.rows;
        const Rect band = Extent{rows != 0 ? rows : kAllBits, kAllBits}.cellsIn(chunk->position());
        const Rect inside = intersect(band, simulation_->grid.limits());
        if (area(inside) > 0) rects.push_back(inside);
    }
    return rects;
}

std::span<const StageTime> World::stageTimes() const {
    return simulation_->clock.times();
}

std::vector<FlowState> World::flows() const {
    std::vector<FlowState> states;
    for (const Flow& flow : simulation_->flows.all)
        states.push_back({flow.id, flow.drains, flow.def, flow.outlet});
    return states;
}

std::uint64_t World::hash() const {
    const StandardFloats floats;
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                         XXH3_freeState);
    if (!state) throw std::bad_alloc();
    XXH3_64bits_reset(state.get());
    const auto add = [&](SectionTag tag, std::span<const std::byte> payload) {
        XXH3_64bits_update(state.get(), tag.data(), tag.size());
        XXH3_64bits_update(state.get(), payload.data(), payload.size());
    };
    std::vector<std::byte>& rules = simulation_->materialDigest;
    if (rules.empty()) rules = digestOf(simulation_->materials);
    add(kMaterialsSection, rules);
    saveState(*simulation_, add, kAllState & ~kWakeState);
    return XXH3_64bits_digest(state.get());
}

const MaterialSet& World::materials() const {
    return simulation_->materials.set();
}

Result<MaterialId> World::findMaterial(std::string_view name) const {
    const MaterialNames& names = simulation_->materials.names();
    if (const std::optional<MaterialId> id = names.find(name)) return *id;
    return Error{names.describeUnknown(name)};
}

std::string_view World::materialName(MaterialId id) const {
    const std::vector<std::string>& names = simulation_->materials.names().names();
    return id < names.size() ? names[id] : std::string_view();
}

std::vector<std::uint64_t> World::counts() const {
    const Grid& grid = simulation_->grid;
    std::vector<std::uint64_t> counts(simulation_->materials.size());
    std::uint64_t stamped = 0;
    for (const ChunkEntry& entry : grid.entries()) {
        if (entry.detail == nullptr) {
            counts[entry.material] += area(grid.inside(entry.position));
            continue;
        }
        for (const CellRow& row : entry.detail->cells().rows) {
            for (int x = 0; x < kChunkSide; ++x)
                ++(row.get(x).stamped() ? stamped : counts[row.id(x)]);
        }
    }
    const std::uint64_t filled = std::accumulate(counts.begin() + 1, counts.end(), stamped);
    counts[kEmpty] = def().bounds && !grid.streamed() ? area(grid.limits()) - filled : 0;

    const Particles& particles = simulation_->particles;
    for (const auto& [id, body] : simulation_->bodies.all())
        body.pixels.forEach([&](Point /*pixel*/, MaterialId material) { ++counts[material]; });
    for (const Particle& particle : particles.flying()) ++counts[particle.matter.cell.id()];
    particles.waiting.forEach([&](Point /*cell*/, Matter matter) { ++counts[matter.cell.id()]; });
    return counts;
}

Result<std::vector<Amount>> World::countIn(const Shape& shape) const {
    const StandardFloats floats;
    const Grid& grid = simulation_->grid;
    if (const Status status = validate(shape, grid); !status) return status.error();
    std::map<MaterialId, std::uint64_t> counts;
    CellReader cells(grid);
    forEachCellOf(
        shape, grid, [](Cell cell) { return !cell.empty(); },
        [&](Point cell) { ++counts[cells.get(cell).id()]; });
    return toAmounts(counts);
}

MaterialId World::materialAt(Point cell) const {
    return simulation_->grid.get(cell).id();
}

Vec2 World::velocityAt(Point cell) const {
    const StandardFloats floats;
    const Cell found = simulation_->grid.get(cell);
    if (!found.falls()) return {};
    return simulation_->momentum.velocityAt(cell).value_or(Vec2{0, found.fallSpeed()});
}

float World::temperatureAt(Point cell) const {
    const StandardFloats floats;
    float temperature = 0;
    const bool read =
        static_cast<bool>(readTemperatures({cell.x, cell.y, 1, 1}, {&temperature, 1}));
    return read ? temperature : toCelsius(simulation_->materials.ambient());
}

float World::pressureAt(Point cell) const {
    const StandardFloats floats;
    const Simulation& world = *simulation_;
    const Cell found = world.grid.get(cell);
    if (!world.stress.enabled() || !(found.falls() || world.materials[found.id()].bearsLoad()))
        return 0;
    const Load load = found.stillLiquid() ? world.gauge.read(cell) : world.stress.read(cell);
    return static_cast<float>(load) / kWaterWeight;
}

std::optional<BodyId> World::bodyAt(Point cell) const {
    const Body* body = Simulation::of(*this).bodies.at(cell);
    return body != nullptr ? std::optional(body->id) : std::nullopt;
}

Result<Stencil> World::read(Rect rect) const {
    const StandardFloats floats;
    if (const Status status = validateView(rect); !status) return status.error();
    const Grid& grid = simulation_->grid;
    const MaterialTable& table = grid.materials();
    const std::size_t size = cellCount(rect);
    Stencil made{rect, std::vector(size, Stencil::kKeep), std::vector(size, kNoArt),
                 std::vector(size, Stencil::kUsualTemperature), std::vector<std::uint8_t>(size)};
    forEachChunkIn(intersect(rect, grid.limits()), [&](Point position, Rect part) {
        const ChunkView chunk = grid.view(position);
        const Rect origin = cellsOf(position);
        for (int y = part.y; y < part.y + part.height; ++y) {
            for (int x = part.x; x < part.x + part.width; ++x) {
                const Cell cell = chunk.cells->rows[y].get(x);
                if (cell.stamped() || cell.barrier()) continue;
                const std::size_t index = indexIn(rect, {origin.x + x, origin.y + y});
                const Heat heat = chunk.heat != nullptr ? chunk.heat->rows[y][x] : Heat{0};
                made.materials[index] = cell.id();
                if (chunk.art != nullptr) made.art[index] = (*chunk.art)[y][x];
                made.temperatures[index] = toCelsius(table.temperature(cell.id(), heat));
                made.crumbs[index] = table.isCrumb(cell) ? 1 : 0;
            }
        }
    });
    return made;
}

Status World::readMaterials(Rect rect, std::span<MaterialId> out) const {
    const StandardFloats floats;
    return readCells(simulation_->grid, rect, out, kEmpty,
                     [](ChunkView chunk, int x, int y) { return chunk.cells->rows[y].id(x); });
}

Status World::readTemperatures(Rect rect, std::span<float> out) const {
    const StandardFloats floats;
    const MaterialTable& materials = simulation_->materials;
    const auto read = [&](ChunkView chunk, int x, int y) {
        const Heat heat = chunk.heat != nullptr ? chunk.heat->rows[y][x] : Heat{0};
        return toCelsius(materials.temperature(chunk.cells->rows[y].id(x), heat));
    };
    return readCells(simulation_->grid, rect, out, toCelsius(materials.ambient()), read);
}

Status World::readStresses(Rect rect, std::span<float> out) const {
    const StandardFloats floats;
    if (Status status = validateBuffer(rect, out.size()); !status) return status;
    std::fill_n(out.begin(), area(rect), 0.0F);
    if (!simulation_->stress.enabled()) return {};
    simulation_->stress.readStress(
        intersect(rect, simulation_->grid.limits()), [&](Point cell, double stress) {
            if (contains(rect, cell))
                out[indexIn(rect, cell)] =
                    std::max(out[indexIn(rect, cell)], static_cast<float>(stress));
        });
    return {};
}

Status World::readPressures(Rect rect, std::span<float> out) const {
    const StandardFloats floats;
    if (Status status = validateBuffer(rect, out.size()); !status) return status;
    std::fill_n(out.begin(), area(rect), 0.0F);
    if (!simulation_->stress.enabled()) return {};
    const auto put = [&](Point cell, Load load) {
        out[indexIn(rect, cell)] = static_cast<float>(load) / kWaterWeight;
    };
    const Rect inside = intersect(rect, simulation_->grid.limits());
    simulation_->stress.read(inside, put);
    LiquidRuns& liquid = simulation_->liquidRuns;
    liquid.survey({&inside, 1});
    for (int run = 0; run < liquid.size(); ++run) {
        const Span& span = liquid.spans[run];
        const Rect part = intersect({span.line, span.first, 1, span.length()}, inside);
        for (int y = part.y; y < part.y + part.height; ++y)
            put({span.line, y}, liquid.pressureIn(run, y));
    }
    return {};
}

}  // namespace scree
