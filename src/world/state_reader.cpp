#include <algorithm>

#include "coupling/body_records.hpp"
#include "world/state.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

using PlaneRows = std::array<CellRow::Plane, kChunkSide>;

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
            checked(stored.id(), grid);
            Cell cell = grid.materials().restore(stored);
            const std::uint8_t allowed = cell.kind() == kPowder ? 0xff : 0xff & ~kPacked;
            if (cell.kind() != kFixed) cell.motion = motion[y][x] & allowed;
            chunk.set(x, y, cell, heat.empty() || cell.empty() ? Heat{0} : heat[y][x]);
            if (!art.empty() && art[y][x] != kNoArt && cell.terrain())
                chunk.setArt(x, y, art[y][x]);
        }
    }
    chunk.changed = chunk.warmed = chunk.reshaped = {};
    chunk.incidents.clear();
}

void readFlow(ByteReader& in, Simulation& simulation) {
    Flow flow;
    flow.id = in.get<FlowId>();
    flow.drains = in.getFlag();
    flow.def.rect = intersect(in.get<Rect>(), simulation.grid.limits());
    flow.def.material = in.get<MaterialId>();
    flow.def.rate = in.get<double>();
    flow.def.tick = in.get<std::uint64_t>();
    flow.def.total = in.getOptional<std::uint64_t>();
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

void requireValid(const Status& status) {
    if (!status) throw MalformedData(status.error().message);
}

Result<World> readWorld(std::span<const std::byte> body, MaterialSet materials,
                        const Execution& execution) {
    ByteReader in(body);
    WorldDef def;
    def.bounds = in.getOptional<Rect>();
    def.seed = in.get<std::uint64_t>();
    def.gravity = in.get<double>();
    def.ambient = in.get<double>();
    def.pressure = in.getFlag();
    def.breakage = in.getFlag();
    def.detach = in.getFlag();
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
    } else if (tag == kCouplingSection) {
        simulation.coupling.read(in);
    } else if (tag == kBodySection) {
        readBody(in, simulation.coupling.bodies, simulation.grid);
    } else if (tag == kJointSection) {
        readJoint(in, simulation.coupling.bodies);
    } else if (tag == kParticlesSection) {
        simulation.coupling.particles.read(in);
    } else if (tag == kCharactersSection) {
        simulation.characters.read(in);
    } else if (tag == kEditSection) {
        readEdit(in, simulation);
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
