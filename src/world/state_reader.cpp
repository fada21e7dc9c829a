#include <algorithm>

#include "world/state.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

using PlaneRows = std::array<CellRow::Plane, kChunkSide>;

void requireValid(const Status& status) {
    if (!status) throw MalformedData(status.error().message);
}

bool getFlag(ByteReader& in) {
    return in.get<std::uint8_t>() != 0;
}

template <class T>
std::optional<T> getOptional(ByteReader& in) {
    const bool present = getFlag(in);
    const T value = in.get<T>();
    return present ? std::optional(value) : std::nullopt;
}

Point getChunkPosition(ByteReader& in, const Grid& grid) {
    const auto position = in.get<Point>();
    require(grid.holds(position), "a chunk lies outside the world");
    return position;
}

MaterialId checked(MaterialId id, const Grid& grid) {
    require(id < grid.materials().size(), "a cell has an unknown material");
    return id;
}

void readFill(ByteReader& in, Grid& grid) {
    const Point position = getChunkPosition(in, grid);
    grid.fill(position, checked(in.get<MaterialId>(), grid));
}

void readChunk(ByteReader& in, Grid& grid) {
    Chunk& chunk = grid.require(getChunkPosition(in, grid));
    const auto planes = in.get<std::uint8_t>();
    const auto idLow = in.get<PlaneRows>();
    const auto idHigh = in.get<PlaneRows>();
    const auto motion = in.get<PlaneRows>();
    const auto heat = in.getAll<HeatRow>((planes & kHasHeat) != 0 ? kChunkSide : 0);
    const auto art = in.getAll<ArtBlock::value_type>((planes & kHasArt) != 0 ? kChunkSide : 0);

    const Rect part = grid.inside(chunk.position());
    for (int y = part.y; y < part.y + part.height; ++y) {
        for (int x = part.x; x < part.x + part.width; ++x) {
            const Cell stored{.idLow = idLow[y][x], .idHigh = idHigh[y][x]};
            Cell cell = grid.materials().cell(checked(stored.id(), grid), stored.shade());
            const std::uint8_t allowed = cell.kind() == kPowder ? 0xff : 0xff & ~kPacked;
            if (cell.kind() != kFixed) cell.motion = motion[y][x] & allowed;
            chunk.set(x, y, cell, heat.empty() || cell.empty() ? Heat{0} : heat[y][x]);
            if (!art.empty() && art[y][x] != kNoArt && cell.solid()) chunk.setArt(x, y, art[y][x]);
        }
    }
    chunk.changed = chunk.warmed = {};
}

Stencil getStencil(ByteReader& in) {
    Stencil stencil{.rect = in.get<Rect>()};
    const bool hasArt = getFlag(in);
    const auto cells = static_cast<std::size_t>(area(stencil.rect));
    stencil.materials = in.getAll<MaterialId>(cells);
    stencil.art = in.getAll<Color>(hasArt ? cells : 0);
    return stencil;
}

void readPlacement(ByteReader& in, Simulation& simulation) {
    PlaceDef def;
    def.tick = in.get<std::uint64_t>();
    def.material = in.get<MaterialId>();
    def.temperature = getOptional<double>(in);
    switch (in.get<std::uint8_t>()) {
        case 0:
            def.shape = in.get<Rect>();
            break;
        case 1:
            def.shape = in.get<Disc>();
            break;
        case 2:
            def.shape = getStencil(in);
            break;
        default:
            throw MalformedData("a placement has an unknown shape");
    }
    requireValid(validate(def, simulation.grid));
    require(def.tick > simulation.tick, "a placement is scheduled in the past");
    simulation.place(std::move(def));
}

void readFlow(ByteReader& in, Simulation& simulation) {
    Flow flow;
    flow.id = in.get<FlowId>();
    flow.drains = getFlag(in);
    flow.def.rect = intersect(in.get<Rect>(), simulation.grid.limits());
    flow.def.material = in.get<MaterialId>();
    flow.def.rate = in.get<double>();
    flow.def.tick = in.get<std::uint64_t>();
    flow.def.total = getOptional<std::uint64_t>(in);
    requireValid(validate(flow.def, flow.drains, simulation.grid));
    simulation.flows.all.push_back(flow);
}

void readWake(ByteReader& in, Simulation& simulation) {
    Chunk& chunk = simulation.grid.require(getChunkPosition(in, simulation.grid));
    chunk.now = in.get<Awake>();
    chunk.changed = in.get<Extent>();
    chunk.warmed = in.get<Extent>();
    simulation.awake.add(chunk);
}

}  // namespace

Result<World> readWorld(std::span<const std::byte> body, MaterialSet materials,
                        const Execution& execution) {
    ByteReader in(body);
    WorldDef def;
    def.bounds = getOptional<Rect>(in);
    def.seed = in.get<std::uint64_t>();
    def.gravity = in.get<double>();
    def.ambient = in.get<double>();
    def.pressure = getFlag(in);
    def.breakage = getFlag(in);
    requireValid(validate(def));
    Result<World> world = World::create(def, std::move(materials), execution);
    if (world) {
        Simulation& simulation = Simulation::of(*world);
        simulation.tick = in.get<std::uint64_t>();
        require(simulation.tick < std::uint64_t{1} << 53, "its tick is out of range");
        simulation.flows.lastId = in.get<std::uint64_t>();
    }
    return world;
}

void readSection(Simulation& simulation, SectionTag tag, std::span<const std::byte> body) {
    ByteReader in(body);
    if (tag == kFillSection) {
        readFill(in, simulation.grid);
    } else if (tag == kChunkSection) {
        readChunk(in, simulation.grid);
    } else if (tag == kPlaceSection) {
        readPlacement(in, simulation);
    } else if (tag == kFlowSection) {
        readFlow(in, simulation);
    } else if (tag == kPressureSection) {
        simulation.pressure.read(in, simulation.tick);
    } else if (tag == kLoadSection) {
        simulation.pressure.loads().read(in);
    } else if (tag == kWakeSection) {
        readWake(in, simulation);
    } else {
        throw MalformedData("it has an unknown section");
    }
    require(in.done(), "a section is too long");
}

}  // namespace scree
