// Cells that are out of the grid: in flight, or waiting for room. Each is at a cell of the grid,
// and so on one side of every wall.
#pragma once

#include <span>
#include <vector>

#include "base/archive.hpp"
#include "grid/event_log.hpp"
#include "particles/flight.hpp"
#include "particles/waiting.hpp"

namespace scree {

class Particles {
public:
    /// All that lasts from one tick to the next.
    struct Records {
        std::vector<Particle> flying;
        std::vector<Particle> waiting;
    };

    /// `gravity` is in cells/s².
    Particles(const Grid& grid, double gravity);
    void setGravity(double gravity);

    /// The matter must not be solid. `velocity` is in cells/s.
    void launch(Matter matter, Vec2 position, Vec2 velocity);
    /// Adds matter that must find room of its own from `cell`, in the next land().
    void bury(Matter matter, Point cell);

    /// Moves all that fly, and finds room for those that come down.
    void step(CellEditor& cells, EventLog& events);
    /// Places what is buried, if there is room close by. The rest waits.
    void land(CellEditor& cells);
    /// Like land(), but then searches the waiting cells' enclosures. Every pass ends with this.
    void settle(CellEditor& cells);

    /// Whether any particle flies or waits in a rectangle.
    bool anyIn(Rect cells);
    /// Buries each flying particle in a rectangle at the cell that `redirect(cell)` gives, if any.
    template <class Redirect>
    void ground(Rect cells, const Redirect& redirect) {
        forEachFlyingIn(cells, [&](Particle& particle) {
            const std::optional<Point> to = redirect(particle.cell);
            if (!to) return;
            bury(std::exchange(particle.matter, {}), *to);
            anyGrounded_ = true;
        });
    }

    /// Moves each flying particle in a rectangle to the cell that `redirect(cell)` gives, if any.
    template <class Redirect>
    void shift(Rect cells, const Redirect& redirect) {
        forEachFlyingIn(cells, [&](Particle& particle) {
            particle.cell = redirect(particle.cell).value_or(particle.cell);
        });
        dropIndex();
    }

    bool atRest() const;
    std::span<const Particle> flying() const { return flying_; }

    /// Removes and returns the particles that are in frozen chunks.
    Records takeFrozen();
    /// Takes back particles that takeFrozen() returned.
    void readmit(const Records& records);

    Records records() const { return {flying_, listWaiting()}; }
    void restore(const Records& records);
    /// Goes up whenever flying() may have changed. It is no part of the state.
    std::uint64_t revision() const { return revision_; }

    void transfer(Archive& archive);

    Waiting waiting;

private:
    template <class Visit>
    void forEachFlyingIn(Rect cells, const Visit& visit) {
        if (flying_.empty()) return;
        updateIndex();
        forEachChunkIn(cells, [&](Point chunk, Rect /*part*/) {
            const auto found = byChunk_.find(chunk);
            if (found == byChunk_.end()) return;
            for (const std::size_t index : found->second) {
                Particle& particle = flying_[index];
                if (contains(cells, particle.cell) && !particle.matter.cell.empty())
                    visit(particle);
            }
        });
    }
    void updateIndex();
    /// Call when flying particles have moved, or have changed places in their list.
    void dropIndex();
    std::vector<Particle> listWaiting() const;
    Point inside(Point cell) const;

    const Grid& grid_;
    int pull_;
    /// Until the next settle(), one that has been grounded stays here with no matter.
    std::vector<Particle> flying_;
    bool anyGrounded_ = false;
    /// The first `indexed_` of those that fly, by chunk. It is made only when it is needed.
    recycled::HashMap<Point, recycled::Vector<std::size_t>, PointHash> byChunk_;
    std::size_t indexed_ = 0;
    std::uint64_t revision_ = 0;
    /// The particles that the next land() places. It is empty between ticks.
    std::vector<Particle> landing_;
};

void transfer(Archive& archive, Particles::Records& records, const Grid& grid);

}  // namespace scree
