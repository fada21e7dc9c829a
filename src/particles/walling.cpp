#include "particles/walling.hpp"

#include "grid/cell_set.hpp"

namespace scree {

bool moveParticlesAside(const PlaceDef& def, const Grid& grid, Particles& particles) {
    const Rect box = intersect(boundsOf(def.shape), grid.limits());
    if (!particles.anyIn(box)) return false;
    CellReader cells(grid);
    const auto isDoomed = [&](Point cell) {
        const MaterialId material = paintedAt(def.shape, def.material, cell);
        return material != Stencil::kKeep && grid.materials()[material].cell.solid() &&
               allows(def.over, cells.get(cell).id());
    };
    // A search that meets a cell of an earlier one ends where that one did.
    recycled::HashMap<Point, Point, PointHash> refuges;
    const auto findRefuge = [&](Point from) {
        CellSet seen;
        seen.insert(from);
        recycled::Vector<Point> queue{from};
        Point refuge = from;
        std::size_t next = 0;
        for (; next < queue.size(); ++next) {
            const Point cell = queue[next];
            const auto known = refuges.find(cell);
            if (known != refuges.end() || !isDoomed(cell)) {
                refuge = known != refuges.end() ? known->second : cell;
                break;
            }
            for (const Point side : kSidesUpFirst) {
                if (cells.get(cell + side).solid() || seen.contains(cell + side)) continue;
                seen.insert(cell + side);
                queue.push_back(cell + side);
            }
        }
        for (std::size_t index = 0; index < next; ++index) refuges[queue[index]] = refuge;
        return refuge;
    };
    bool any = false;
    const auto redirect = [&](Point cell) -> std::optional<Point> {
        if (cells.get(cell).solid() || !isDoomed(cell)) return std::nullopt;
        any = true;
        return findRefuge(cell);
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
