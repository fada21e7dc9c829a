#include "particles/walling.hpp"

#include "grid/cell_set.hpp"

namespace scree {
namespace {

/// Finds the open cells that a placement spares.
class Refuges {
public:
    Refuges(const PlaceDef& def, const Grid& grid) : def_(def), cells_(grid) {}

    /// Returns where a particle must go, or nothing if its cell is safe or is solid already.
    std::optional<Point> redirect(Point cell) {
        if (cells_.get(cell).solid() || !isDoomed(cell)) return std::nullopt;
        return findNearest(cell);
    }

private:
    bool isDoomed(Point cell) {
        const MaterialId material = paintedAt(def_.shape, def_.material, cell);
        return material != Stencil::kKeep && cells_.materials()[material].cell.solid() &&
               allows(def_.over, cells_.get(cell).id()) && !getsCrumb(cell, material);
    }

    bool getsCrumb(Point cell, MaterialId material) {
        const auto* stencil = std::get_if<Stencil>(&def_.shape);
        if (stencil == nullptr) return false;
        return stencil->crumbs.empty() ? cells_.get(cell).id() == material
                                       : stencil->crumbs[indexIn(stencil->rect, cell)] != 0;
    }

    /// A breadth-first search. Returns `from` itself if its whole enclosure is to be covered.
    Point findNearest(Point from) {
        CellSet seen;
        seen.insert(from);
        recycled::Vector<Point> queue{from};
        Point refuge = from;
        std::size_t next = 0;
        for (; next < queue.size(); ++next) {
            const Point cell = queue[next];
            const auto known = found_.find(cell);
            if (known != found_.end() || !isDoomed(cell)) {
                refuge = known != found_.end() ? known->second : cell;
                break;
            }
            for (const Point side : kSidesUpFirst) {
                if (cells_.get(cell + side).solid() || seen.contains(cell + side)) continue;
                seen.insert(cell + side);
                queue.push_back(cell + side);
            }
        }
        for (std::size_t index = 0; index < next; ++index) found_[queue[index]] = refuge;
        return refuge;
    }

    const PlaceDef& def_;
    CellReader cells_;
    /// A search that meets a cell of an earlier one ends where that one did.
    recycled::HashMap<Point, Point, PointHash> found_;
};

}  // namespace

bool moveParticlesAside(const PlaceDef& def, const Grid& grid, Particles& particles) {
    const Rect box = intersect(boundsOf(def.shape), grid.limits());
    if (!particles.anyIn(box)) return false;
    Refuges refuges(def, grid);
    bool any = false;
    const auto redirect = [&](Point cell) {
        const std::optional<Point> refuge = refuges.redirect(cell);
        any = any || refuge;
        return refuge;
    };
    particles.shift(box, redirect);
    // Where no cell will stay open, they can only wait.
    particles.ground(box, redirect);
    for (const Point pile : particles.waiting.pilesIn(box)) {
        if (const std::optional<Point> refuge = redirect(pile))
            particles.waiting.move(pile, *refuge);
    }
    return any;
}

}  // namespace scree
