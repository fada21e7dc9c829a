#include "world/state.hpp"

namespace scree {
namespace {

void put(ByteWriter& out, const Rect& rect) {
    out.put(rect);
}

void put(ByteWriter& out, const Disc& disc) {
    out.put(disc);
}

void put(ByteWriter& out, const Stencil& stencil) {
    out.put(stencil.rect, !stencil.art.empty());
    out.putAll(std::span(stencil.materials));
    out.putAll(std::span(stencil.art));
}

template <class T>
void put(ByteWriter& out, const std::optional<T>& value) {
    out.put(value.has_value(), value.value_or(T{}));
}

void putWorld(ByteWriter& out, const Simulation& simulation) {
    const WorldDef& def = simulation.def;
    put(out, def.bounds);
    out.put(def.seed, def.gravity, def.ambient, def.pressure, def.breakage, simulation.tick,
            simulation.flows.lastId);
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

void putPlacement(ByteWriter& out, const PlaceDef& def) {
    out.put(def.tick, def.material);
    put(out, def.temperature);
    out.put(static_cast<std::uint8_t>(def.shape.index()));
    std::visit([&](const auto& shape) { put(out, shape); }, def.shape);
}

void putFlow(ByteWriter& out, const Flow& flow) {
    out.put(flow.id, flow.drains, flow.def.rect, flow.def.material, flow.def.rate, flow.def.tick);
    put(out, flow.def.total);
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
    for (const auto& [tick, placement] : simulation.scheduled) {
        putPlacement(out, placement);
        emit(kPlaceSection);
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
