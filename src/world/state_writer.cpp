#include "coupling/body_records.hpp"
#include "grid/chunk_records.hpp"
#include "world/state.hpp"

namespace scree {
namespace {

void putWorld(ByteWriter& out, const Simulation& simulation) {
    const WorldDef& def = simulation.def;
    out.putOptional(def.bounds);
    out.put(def.seed, def.gravity, def.ambient, def.pressure, def.breakage, def.detach,
            simulation.tick, simulation.flows.lastId);
}

}  // namespace

void writeFlow(const Flow& flow, ByteWriter& out) {
    out.put(flow.id, flow.drains, flow.def.rect, flow.def.material, flow.def.rate, flow.def.tick);
    out.putOptional(flow.def.total);
}

void writeOutline(const Simulation& simulation, const SectionSink& sink) {
    ByteWriter out;
    putWorld(out, simulation);
    sink(kWorldSection, out.bytes());
    if (!simulation.grid.streamed()) return;
    std::vector running(simulation.grid.running().begin(), simulation.grid.running().end());
    std::ranges::sort(running, TopDown());
    out.clear();
    out.putList(running);
    sink(kRunningSection, out.bytes());
}

void writeState(const Simulation& simulation, const SectionSink& sink) {
    writeOutline(simulation, sink);
    ByteWriter out;
    for (const ChunkEntry& entry : simulation.grid.entries()) {
        out.clear();
        out.put(entry.position);
        if (entry.detail != nullptr) {
            writePlanes(simulation.grid.view(entry.position), out);
        } else {
            out.put(entry.material);
        }
        sink(entry.detail != nullptr ? kChunkSection : kFillSection, out.bytes());
    }
    writeRecords(simulation, sink);
}

void writeRecords(const Simulation& simulation, const SectionSink& sink) {
    ByteWriter out;
    const auto emit = [&](SectionTag tag) {
        sink(tag, out.bytes());
        out.clear();
    };
    const Coupling& coupling = simulation.coupling;
    coupling.write(out);
    emit(kCouplingSection);
    for (const auto& [id, body] : coupling.bodies.all()) {
        writeBody(body, coupling.bodies, out);
        emit(kBodySection);
        if (!body.held) continue;
        writeHold(body, out);
        emit(kHeldSection);
    }
    for (const auto& [id, joint] : coupling.bodies.joints()) {
        writeJoint(joint, out);
        emit(kJointSection);
    }
    coupling.particles.write(out);
    emit(kParticlesSection);
    simulation.characters.write(out);
    emit(kCharactersSection);
    for (const auto& [tick, edit] : simulation.scheduled) {
        writeEdit(tick, edit, out);
        emit(kEditSection);
    }
    for (const Flow& flow : simulation.flows.all) {
        writeFlow(flow, out);
        emit(kFlowSection);
    }
    simulation.pressure.write(out);
    emit(kPressureSection);
    simulation.pressure.loads().write(out, [&] { emit(kLoadSection); });
}

void writeWake(const Simulation& simulation, const SectionSink& sink) {
    ByteWriter out;
    for (const Chunk* chunk : simulation.awake.chunks()) {
        out.put(chunk->position(), chunk->now, chunk->changed, chunk->warmed);
        sink(kWakeSection, out.bytes());
        out.clear();
    }
}

}  // namespace scree
