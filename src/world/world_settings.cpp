// The members of World that change its materials, gravity and air. Every cell holds bytes that come
// from those, so they build a new simulation, and keep the old one until that has worked.
#include <fmt/format.h>

#include <scree/world.hpp>

#include "base/float_mode.hpp"
#include "bodies/joining.hpp"
#include "world/subsystems.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

MaterialSet merged(const MaterialSet& old, const MaterialSet& fresh) {
    MaterialSet set{old.materials, fresh.reactions};
    const MaterialNames oldNames(old);
    const MaterialNames freshNames(fresh);
    for (std::size_t index = 0; index < fresh.materials.size(); ++index) {
        const MaterialDef& def = fresh.materials[index];
        // Two materials are the same if the name of each finds the other. So a name that comes
        // twice is added the second time, and is then refused as a repeat.
        const MaterialId id = oldNames.find(def.name).value_or(kEmpty);
        if (id != kEmpty && freshNames.find(oldNames.names()[id]) == index + 1) {
            set.materials[id - 1] = def;
        } else {
            set.materials.push_back(def);
        }
    }
    return set;
}

Status checkBodies(const Bodies& bodies, const MaterialSet& set) {
    Status status;
    for (const auto& each : bodies.all()) {
        each.second.pixels.forEach([&](Point /*pixel*/, MaterialId material) {
            const MaterialDef& def = set.materials[material - 1];
            if (def.state == State::Solid || !status) return;
            status = Error{fmt::format("'{}' must stay a solid while body {} is made of it",
                                       def.name, static_cast<std::uint64_t>(each.first))};
        });
    }
    return status;
}

/// Frozen chunks and bodies are not in memory, so they cannot be converted to another state.
Status checkStates(const MaterialSet& old, const MaterialSet& set) {
    for (std::size_t place = 0; place < old.materials.size(); ++place) {
        if (old.materials[place].state == set.materials[place].state) continue;
        return Error{
            fmt::format("'{}' must keep its state in a streamed world", set.materials[place].name)};
    }
    return {};
}

void copyChunk(const Chunk& source, const MaterialTable& old, Grid& grid) {
    const MaterialTable& table = grid.materials();
    Chunk& chunk = grid.require(source.position());
    const Rect part = grid.inside(source.position());
    for (int y = part.y; y < part.y + part.height; ++y) {
        for (int x = part.x; x < part.x + part.width; ++x) {
            const Cell was = source.get(x, y);
            const MaterialId id = was.id();
            const bool sameState = old[id].cell.kind() == table[id].cell.kind();
            Cell cell = sameState ? table.restore(was) : table.cell(id, placedShade(x, y));
            if (sameState && cell.kind() != kFixed) cell.motion = was.motion;
            const Heat heat = source.heatAt(x, y);
            chunk.set(x, y, cell, heat == 0 ? heat : table.heatAt(id, old.temperature(id, heat)));
            const Color art = source.art() != nullptr ? (*source.art())[y][x] : kNoArt;
            if (art != kNoArt && cell.terrain()) chunk.setArt(x, y, art);
        }
    }
    chunk.reshaped = {};
}

/// Terrain that is no longer solid, or no longer immovable, may have held up what touches it.
void noteLostSupport(const Grid& old, Chunk& chunk) {
    const CellBlock& cells = *old.view(chunk.position()).cells;
    for (int y = 0; y < kChunkSide; ++y) {
        for (int x = 0; x < kChunkSide; ++x) {
            const Cell was = cells.rows[y].get(x);
            const Cell now = chunk.get(x, y);
            if (!was.terrain() || (now.terrain() && (now.immovable() || !was.immovable())))
                continue;
            chunk.incidents.push_back({chunk.cellAt(x, y), Incident::Kind::SupportLost});
        }
    }
}

/// Copies the cells, and wakes all that the new rules could change.
void copyCells(const Simulation& from, Simulation& to) {
    const std::vector<ChunkEntry> entries = from.grid.entries();
    std::unordered_map<Point, MaterialId, PointHash> fills;
    for (const ChunkEntry& entry : entries) {
        if (entry.detail != nullptr) {
            copyChunk(*entry.detail, from.materials, to.grid);
        } else {
            to.grid.fill(entry.position, entry.material);
            fills[entry.position] = entry.material;
        }
    }
    for (const ChunkEntry& entry : entries) {
        const auto isSame = [&](Point side) {
            const auto found = fills.find(entry.position + side);
            return found != fills.end() ? found->second == entry.material
                                        : !to.grid.holds(entry.position + side);
        };
        const bool buried = entry.detail == nullptr && std::ranges::all_of(kAround, isSame);
        if (buried && to.materials.inertInBulk(entry.material)) continue;
        Chunk& chunk = to.grid.require(entry.position);
        noteLostSupport(from.grid, chunk);
        chunk.changed = {kAllBits, kAllBits};
        to.awake.add(chunk);
    }
}

void wakeBodiesAndCharacters(Simulation& world) {
    for (const auto& [id, body] : world.bodies.all()) world.bodies.wake(*world.bodies.find(id));
    world.characters.disturb(world.grid.limits());
}

/// Replaces a world by a copy that has other settings.
Status rebuild(World& world, const WorldDef& def, const MaterialSet& set) {
    Simulation& old = Simulation::of(world);
    Result<World> made = World::create(def, set, old.execution);
    if (!made) return made.error();
    Simulation& fresh = Simulation::of(*made);
    fresh.grid.streamLike(old.grid);
    copyCells(old, fresh);
    const auto copy = [&](SectionTag tag, std::span<const std::byte> payload) {
        const bool needsWeight =
            tag == kPressureSection || tag == kMomentumSection || tag == kLoadSection;
        if (def.gravity != 0 || !needsWeight) loadSection(fresh, tag, payload);
        if (tag == kWorldSection) fresh.def = def;
    };
    try {
        saveState(old, copy, kAllState & ~(kRunningState | kCellState | kWakeState));
    } catch (const MalformedData& fault) {
        return Error{fmt::format("the world does not fit these materials: {}", fault.what())};
    }
    for (const ChunkEntry& entry : fresh.grid.entries())
        fresh.stress.noteEdit(intersect(cellsOf(entry.position), fresh.grid.limits()));
    fresh.collectIncidents();
    for (const auto& [id, body] : fresh.bodies.all())
        fresh.bodies.find(id)->reweigh(fresh.materials);
    wakeBodiesAndCharacters(fresh);
    fresh.finishEdit();

    fresh.takeOverFrom(old);
    breakUntied(fresh.grid.limits(), fresh.bodies, fresh.grid, fresh.events);
    world = *std::move(made);
    return {};
}

}  // namespace

Status World::setGravity(double gravity) {
    const Call<&World::setGravity> call(*this, gravity);
    WorldDef changed = def();
    changed.gravity = gravity;
    if (Status status = validate(changed); !status || changed == def()) return status;
    if (!simulation_->adjustGravity(gravity)) return rebuild(*this, changed, materials());
    wakeBodiesAndCharacters(*simulation_);
    return {};
}

Status World::setAmbient(double ambient) {
    const Call<&World::setAmbient> call(*this, ambient);
    WorldDef changed = def();
    changed.ambient = ambient;
    return changed != def() ? rebuild(*this, changed, materials()) : Status{};
}

Status World::setMaterials(const MaterialSet& set) {
    const StandardFloats floats;
    const Simulation& old = *simulation_;
    const MaterialSet whole = merged(old.materials.set(), set);
    if (whole == old.materials.set()) return {};
    if (Status status = checkBodies(old.bodies, whole); !status) return status;
    if (Status status = checkStates(old.materials.set(), whole); old.grid.streamed() && !status)
        return status;
    if (Status status = rebuild(*this, old.def, whole); !status) return status;
    if (Journal* journal = simulation_->journal.get()) {
        journal->add<&CallPlayer::setNextMaterials>();
        journal->materialSets.push_back(whole);
    }
    return {};
}

}  // namespace scree
