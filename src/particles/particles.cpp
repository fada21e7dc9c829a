#include "particles/particles.hpp"

#include <algorithm>
#include <utility>

#include "base/vec2.hpp"
#include "grid/chunk_records.hpp"
#include "particles/room.hpp"

namespace scree {
namespace {

int toFlightSpeed(double cellsPerSecond) {
    return static_cast<int>(std::clamp<double>(cellsPerSecond * kTickSeconds * kFlightUnit,
                                               -kTopFlightSpeed, kTopFlightSpeed));
}

int toFlightPull(double gravity) {
    return gravity > 0 ? std::max(toFlightSpeed(gravity * kTickSeconds), 1) : 0;
}

void reportSplash(const Particle& particle, CellReader& cells, EventLog& events) {
    const Cell below = cells.get({particle.cell.x, particle.cell.y + 1});
    if (below.kind() != kLiquid || particle.velocity.y < kFlightUnit) return;
    const double speed = length(cornerOf(particle.velocity)) * kTicksPerSecond / kFlightUnit;
    events.addCell({.kind = EventKind::Splash,
                    .speed = speed,
                    .material = below.id(),
                    .otherMaterial = particle.matter.cell.id()},
                   particle.cell);
}

}  // namespace

void transfer(Archive& archive, Particles::Records& records, const Grid& grid) {
    const Temperature then = transferAmbient(archive, grid.materials().ambient());
    const auto transferOne = [&](Particle& particle) {
        Cell& cell = particle.matter.cell;
        archive.fields<Particle>(cellIn(grid, particle.cell), particle.within,
                                 upTo(particle.velocity, kTopFlightSpeed),
                                 [&] { archive(cell.idLow, cell.idHigh, particle.matter.heat); });
        if (!archive.loads()) return;
        require(contains({0, 0, kFlightUnit, kFlightUnit}, particle.within), kOutOfRange);
        require(cell.id() != kEmpty && cell.id() < grid.materials().size(),
                "a particle has an unknown material");
        cell = grid.materials().looseCell(cell.id(), cell.shade());
        particle.matter.heat = grid.materials().rebased(cell.id(), particle.matter.heat, then);
    };
    archive.fields<Particles::Records>([&] { archive.list(records.flying, transferOne); },
                                       [&] { archive.list(records.waiting, transferOne); });
}

Particles::Particles(const Grid& grid, double gravity)
    : grid_(grid), pull_(toFlightPull(gravity)) {}

void Particles::setGravity(double gravity) {
    pull_ = toFlightPull(gravity);
}

void Particles::launch(Matter matter, Vec2 position, Vec2 velocity) {
    ++revision_;
    const Point cell = cellUnder(position);
    const Vec2 within = (position - cornerOf(cell)) * (kFlightUnit - 1);
    matter.cell.motion = 0;
    flying_.push_back({inside(cell),
                       cellUnder(within),
                       {toFlightSpeed(velocity.x), toFlightSpeed(velocity.y)},
                       matter});
}

void Particles::bury(Matter matter, Point cell) {
    matter.cell.motion = 0;
    landing_.push_back({.cell = inside(cell), .matter = matter});
}

void Particles::step(CellEditor& cells, EventLog& events) {
    if (flying_.empty()) return;
    dropIndex();
    auto kept = flying_.begin();
    for (Particle& particle : flying_) {
        if (!fly(particle, pull_, cells)) {
            *kept++ = particle;
            continue;
        }
        reportSplash(particle, cells, events);
        // Whatever covers a particle moves it out of the way, so this one was made in a solid.
        if (cells.rank(particle.cell) == kSolidRank)
            particle.cell = findWayOut(particle.cell, cells).value_or(particle.cell);
        landing_.push_back(particle);
    }
    flying_.erase(kept, flying_.end());
    settle(cells);
}

void Particles::land(CellEditor& cells) {
    int side = 1;
    for (const Particle& particle : landing_) {
        side = -side;
        if (!placeNearby(particle.matter, particle.cell, side, cells))
            waiting.add(particle.cell, particle.matter);
    }
    landing_.clear();
}

void Particles::settle(CellEditor& cells) {
    land(cells);
    waiting.admitNew(cells);
    if (!std::exchange(anyGrounded_, false)) return;
    dropIndex();
    std::erase_if(flying_, [](const Particle& particle) { return particle.matter.cell.empty(); });
}

bool Particles::anyIn(Rect cells) {
    bool found = !waiting.pilesIn(cells).empty();
    forEachFlyingIn(cells, [&](const Particle& /*particle*/) { found = true; });
    return found;
}

void Particles::updateIndex() {
    if (indexed_ == flying_.size()) return;
    RecentChunks<recycled::Vector<std::size_t>*> recent;
    for (; indexed_ < flying_.size(); ++indexed_) {
        const Point chunk = chunkOf(flying_[indexed_].cell);
        recent.get(chunk, [&] { return &byChunk_[chunk]; })->push_back(indexed_);
    }
}

void Particles::dropIndex() {
    ++revision_;
    if (std::exchange(indexed_, 0) > 0) byChunk_.clear();
}

bool Particles::atRest() const {
    if (!flying_.empty() || waiting.empty()) return flying_.empty();
    CellReader cells(grid_);
    return !waiting.hasRoom(cells);
}

Particles::Records Particles::takeFrozen() {
    dropIndex();
    Records taken;
    std::erase_if(flying_, [&](const Particle& particle) {
        const bool frozen = grid_.frozen(chunkOf(particle.cell));
        if (frozen) taken.flying.push_back(particle);
        return frozen;
    });
    for (const Point cell : waiting.pilesIn(grid_.limits())) {
        if (!grid_.frozen(chunkOf(cell))) continue;
        for (const Matter matter : waiting.take(cell))
            taken.waiting.push_back({.cell = cell, .matter = matter});
    }
    return taken;
}

void Particles::readmit(const Records& records) {
    ++revision_;
    flying_.insert(flying_.end(), records.flying.begin(), records.flying.end());
    for (const Particle& particle : records.waiting)
        waiting.readmit(particle.cell, particle.matter);
}

void Particles::restore(const Records& records) {
    dropIndex();
    flying_.clear();
    waiting.clear();
    readmit(records);
}

std::vector<Particle> Particles::listWaiting() const {
    std::vector<Particle> all;
    all.reserve(waiting.count());
    waiting.forEach(
        [&](Point cell, Matter matter) { all.push_back({.cell = cell, .matter = matter}); });
    return all;
}

void Particles::transfer(Archive& archive) {
    Records all = records();
    scree::transfer(archive, all, grid_);
    // The format says where and whether to look for room. Every pile that is loaded looks at once.
    archive(Rect{}, !waiting.empty());
    if (archive.loads()) restore(all);
}

Point Particles::inside(Point cell) const {
    const Rect limits = grid_.limits();
    return {std::clamp(cell.x, limits.x, limits.x + limits.width - 1),
            std::clamp(cell.y, limits.y, limits.y + limits.height - 1)};
}

}  // namespace scree
