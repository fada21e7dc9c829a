#include "particles/particles.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/vec2.hpp"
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

void write(const std::vector<Particle>& particles, ByteWriter& out) {
    out.put(std::uint64_t{particles.size()});
    for (const auto& [cell, within, velocity, matter] : particles) {
        out.put(cell, within, velocity, matter.cell.idLow, matter.cell.idHigh, matter.heat);
    }
}

std::vector<Particle> readParticles(ByteReader& in, const Grid& grid) {
    constexpr Rect kSpeeds{-kTopFlightSpeed, -kTopFlightSpeed, 2 * kTopFlightSpeed + 1,
                           2 * kTopFlightSpeed + 1};
    std::vector<Particle> particles;
    for (auto count = in.get<std::uint64_t>(); count > 0; --count) {
        Particle particle{in.get<Point>(), in.get<Point>(), in.get<Point>()};
        const Cell stored{.idLow = in.get<std::uint8_t>(), .idHigh = in.get<std::uint8_t>()};
        require(stored.id() != kEmpty && stored.id() < grid.materials().size(),
                "a particle has an unknown material");
        particle.matter = {grid.materials().looseCell(stored.id(), stored.shade()), in.get<Heat>()};
        require(contains(grid.limits(), particle.cell) && contains(kSpeeds, particle.velocity) &&
                    contains({0, 0, kFlightUnit, kFlightUnit}, particle.within),
                "a particle is out of range");
        particles.push_back(particle);
    }
    return particles;
}

Particles::Particles(const Grid& grid, double gravity)
    : grid_(grid), pull_(toFlightPull(gravity)) {}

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

void Particles::write(ByteWriter& out) const {
    scree::write(flying_, out);
    scree::write(listWaiting(), out);
    // See read().
    out.put(Rect{}, !waiting.empty());
}

void Particles::read(ByteReader& in) {
    restore({readParticles(in, grid_), readParticles(in, grid_)});
    // The format says where and when to look for room. Every pile that is read looks at once.
    in.get<Rect>();
    in.getFlag();
}

Point Particles::inside(Point cell) const {
    const Rect limits = grid_.limits();
    return {std::clamp(cell.x, limits.x, limits.x + limits.width - 1),
            std::clamp(cell.y, limits.y, limits.y + limits.height - 1)};
}

}  // namespace scree
