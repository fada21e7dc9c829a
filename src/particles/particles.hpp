// Cells that are out of the grid: in flight, or trapped where there is no room for them.
#pragma once

#include <span>
#include <vector>

#include "base/bytes.hpp"
#include "grid/event_log.hpp"
#include "particles/flight.hpp"

namespace scree {

void write(const std::vector<Particle>& particles, ByteWriter& out);
/// Throws MalformedData.
std::vector<Particle> readParticles(ByteReader& in, const Grid& grid);

class Particles {
public:
    /// All that lasts from one tick to the next.
    struct Records {
        std::vector<Particle> flying;
        std::vector<Particle> trapped;
        Rect pocket;  ///< Holds all the places where the trapped found no room.
        bool stirred = false;
    };

    /// `gravity` is in cells/s².
    Particles(const Grid& grid, double gravity);

    /// The matter must not be solid. `velocity` is in cells/s.
    void launch(Matter matter, Vec2 position, Vec2 velocity);
    /// Adds matter that must find room of its own near `cell`, in the next land().
    void bury(Matter matter, Point cell);

    /// Moves all that fly, and lands those that come down.
    void step(std::uint64_t tick, CellEditor& cells, EventLog& events);
    /// Ends the flights for which `grounds(cell)` holds, in the next land().
    template <class Grounds>
    void groundIf(const Grounds& grounds) {
        ++revision_;
        std::erase_if(now_.flying, [&](const Particle& particle) {
            const bool grounded = grounds(particle.cell);
            if (grounded) landing_.push_back(particle);
            return grounded;
        });
    }
    void land(CellEditor& cells);
    /// Cells have changed, which may have made room for what is trapped.
    void stir(Rect cells) { now_.stirred = now_.stirred || overlap(cells, now_.pocket); }

    bool atRest() const { return now_.flying.empty() && !now_.stirred; }
    std::span<const Particle> flying() const { return now_.flying; }
    std::span<const Particle> trapped() const { return now_.trapped; }

    /// Removes those that are in frozen chunks.
    Records takeFrozen();
    /// Takes back some of those.
    void readmit(const Records& records);

    const Records& records() const { return now_; }
    void restore(const Records& records) {
        now_ = records;
        ++revision_;
    }
    /// Goes up whenever flying() may have changed. It is no part of the state.
    std::uint64_t revision() const { return revision_; }

    void write(ByteWriter& out) const;
    /// Throws MalformedData.
    void read(ByteReader& in);

private:
    Point inside(Point cell) const;

    const Grid& grid_;
    int pull_;
    Records now_;
    std::uint64_t revision_ = 0;
    /// Empty between ticks.
    std::vector<Particle> landing_;
};

}  // namespace scree
