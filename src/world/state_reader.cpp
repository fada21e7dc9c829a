#include <algorithm>

#include "coupling/body_records.hpp"
#include "grid/chunk_records.hpp"
#include "world/state.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

/// Each is loaded or generated as a store opens. The largest areas, before and after a jump, keep
/// about 90,000.
constexpr std::uint64_t kMaxRunningChunks = 1 << 17;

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
    const Point position = getChunkPosition(in, grid);
    require(!grid.frozen(position), "a frozen chunk has cells");
    grid.put(position, readPlanes(in, grid.materials(), grid.inside(position)));
}

void readRunning(ByteReader& in, Grid& grid) {
    require(!grid.streamed() && grid.entries().empty(), "a section is out of order");
    grid.startStreaming();
    auto count = in.get<std::uint64_t>();
    require(count <= kMaxRunningChunks, "more chunks run than any areas could cover");
    for (; count > 0; --count) grid.thaw(getChunkPosition(in, grid));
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
    std::vector<Flow>& all = simulation.flows.all;
    all.insert(std::ranges::upper_bound(all, flow.id, {}, &Flow::id), flow);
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
    } else if (tag == kRunningSection) {
        readRunning(in, simulation.grid);
    } else if (tag == kHeldSection) {
        readHold(in, simulation.coupling.bodies);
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
