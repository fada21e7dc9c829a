#include "particles/particles.hpp"

#include <algorithm>
#include <cmath>

#include "base/vec2.hpp"
#include "particles/burial.hpp"

namespace scree {
namespace {

/// A search for room can be long, and seldom ends differently.
constexpr std::uint64_t kTicksPerRetry = 32;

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
    now_.flying.push_back({inside(cell),
                           cellUnder(within),
                           {toFlightSpeed(velocity.x), toFlightSpeed(velocity.y)},
                           matter});
}

void Particles::bury(Matter matter, Point cell) {
    matter.cell.motion = 0;
    landing_.push_back({.cell = inside(cell), .matter = matter});
}

void Particles::step(std::uint64_t tick, CellEditor& cells, EventLog& events) {
    ++revision_;
    if (now_.stirred && tick % kTicksPerRetry == 0) {
        landing_.insert(landing_.end(), now_.trapped.begin(), now_.trapped.end());
        now_.trapped.clear();
        now_.pocket = {};
        now_.stirred = false;
    }
    auto kept = now_.flying.begin();
    for (Particle& particle : now_.flying) {
        if (fly(particle, pull_, cells)) {
            landing_.push_back(particle);
            reportSplash(particle, cells, events);
        } else {
            *kept++ = particle;
        }
    }
    now_.flying.erase(kept, now_.flying.end());
    land(cells);
}

void Particles::land(CellEditor& cells) {
    if (landing_.empty()) return;
    ++revision_;
    Burial burial(cells);
    recycled::Vector<Matter> pending;
    for (auto next = landing_.begin(); next != landing_.end();) {
        const Point cell = next->cell;
        for (; next != landing_.end() && next->cell == cell; ++next)
            pending.push_back(next->matter);
        // Where others are trapped, it can wait for their next try.
        const bool beside = contains(now_.pocket, cell);
        const Burial::Outcome outcome = burial.unearth(cell, pending, !beside);
        now_.stirred = now_.stirred || (beside && outcome == Burial::Outcome::Trapped);
        for (const Matter matter : pending) {
            (outcome == Burial::Outcome::PutOff ? now_.flying : now_.trapped)
                .push_back({.cell = cell, .matter = matter});
        }
        pending.clear();
    }
    now_.pocket = unite(now_.pocket, intersect(burial.searched, grid_.limits()));
    landing_.clear();
}

Particles::Records Particles::takeFrozen() {
    ++revision_;
    Records taken;
    for (const auto list : {&Records::flying, &Records::trapped}) {
        std::erase_if(now_.*list, [&](const Particle& particle) {
            const bool frozen = grid_.frozen(chunkOf(particle.cell));
            if (frozen) (taken.*list).push_back(particle);
            return frozen;
        });
    }
    if (now_.trapped.empty()) now_.pocket = {};
    return taken;
}

void Particles::readmit(const Records& records) {
    ++revision_;
    now_.flying.insert(now_.flying.end(), records.flying.begin(), records.flying.end());
    now_.trapped.insert(now_.trapped.end(), records.trapped.begin(), records.trapped.end());
    now_.stirred = now_.stirred || !records.trapped.empty();
}

void Particles::write(ByteWriter& out) const {
    scree::write(now_.flying, out);
    scree::write(now_.trapped, out);
    out.put(now_.pocket, now_.stirred);
}

void Particles::read(ByteReader& in) {
    ++revision_;
    now_.flying = readParticles(in, grid_);
    now_.trapped = readParticles(in, grid_);
    now_.pocket = intersect(in.get<Rect>(), grid_.limits());
    now_.stirred = in.getFlag();
}

Point Particles::inside(Point cell) const {
    const Rect limits = grid_.limits();
    return {std::clamp(cell.x, limits.x, limits.x + limits.width - 1),
            std::clamp(cell.y, limits.y, limits.y + limits.height - 1)};
}

}  // namespace scree
