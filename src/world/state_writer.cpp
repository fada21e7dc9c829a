#include "coupling/body_records.hpp"
#include "world/state.hpp"

namespace scree {
namespace {

void putWorld(ByteWriter& out, const Simulation& simulation) {
    const WorldDef& def = simulation.def;
    out.putOptional(def.bounds);
    out.put(def.seed, def.gravity, def.ambient, def.pressure, def.breakage, def.detach,
            simulation.tick, simulation.flows.lastId);
}

void putChunk(ByteWriter& out, const Chunk& chunk) {
    out.put(chunk.position(), static_cast<std::uint8_t>((chunk.holdsHeat() ? kHasHeat : 0) |
                                                        (chunk.holdsArt() ? kHasArt : 0)));
    // Ranks and traits follow from the ids.
    for (const auto plane : {&CellRow::idLow, &CellRow::idHigh, &CellRow::motion}) {
        for (const CellRow& row : chunk.cells().rows) out.put(row.*plane);
    }
    if (chunk.holdsHeat()) out.put(chunk.heat()->rows);
    if (chunk.holdsArt()) out.put(*chunk.art());
}

void putFlow(ByteWriter& out, const Flow& flow) {
    out.put(flow.id, flow.drains, flow.def.rect, flow.def.material, flow.def.rate, flow.def.tick);
    out.putOptional(flow.def.total);
}

}  // namespace

void writeState(const Simulation& simulation, const SectionSink& sink) {
    ByteWriter out;
    const auto emit = [&](SectionTag tag) {
        sink(tag, out.bytes());
        out.clear();
    };
    putWorld(out, simulation);
    emit(kWorldSection);

    for (const ChunkEntry& entry : simulation.grid.entries()) {
        if (entry.detail != nullptr) {
            putChunk(out, *entry.detail);
        } else {
            out.put(entry.position, entry.material);
        }
        emit(entry.detail != nullptr ? kChunkSection : kFillSection);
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
        putFlow(out, flow);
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
