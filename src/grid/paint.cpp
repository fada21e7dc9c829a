#include "grid/paint.hpp"

#include <variant>

#include "base/vec2.hpp"

namespace scree {
namespace {

bool covers(const Rect& rect, Point cell) {
    return contains(rect, cell);
}

bool covers(const Disc& disc, Point cell) {
    const std::int64_t dx = std::int64_t{cell.x} - disc.x;
    const std::int64_t dy = std::int64_t{cell.y} - disc.y;
    return dx * dx + dy * dy <= std::int64_t{disc.radius} * disc.radius;
}

double distanceTo(const Line& line, Point cell) {
    const Vec2 way = cornerOf(line.to) - cornerOf(line.from);
    const Vec2 gap = cornerOf(cell) - cornerOf(line.from);
    const double share = way == Vec2{} ? 0 : std::clamp(dot(gap, way) / dot(way, way), 0.0, 1.0);
    return length(gap - way * share);
}

/// At this half width, the cells of even a diagonal line share sides, so that it holds water.
constexpr double kThinnestLine = 0.7072;

bool covers(const Line& line, Point cell) {
    return distanceTo(line, cell) <= std::max<double>(line.radius, kThinnestLine) + 1e-9;
}

template <class Convex>
bool coversAll(const Convex& shape, Rect cells) {
    const int right = cells.x + cells.width - 1;
    const int bottom = cells.y + cells.height - 1;
    return covers(shape, {cells.x, cells.y}) && covers(shape, {right, cells.y}) &&
           covers(shape, {cells.x, bottom}) && covers(shape, {right, bottom});
}

/// A rectangle or a stencil may cover any cell within its bounds.
bool coversAny(const auto& /*shape*/, Rect /*cells*/) {
    return true;
}

bool coversAny(const Disc& disc, Rect cells) {
    return covers(disc, {std::clamp(disc.x, cells.x, cells.x + cells.width - 1),
                         std::clamp(disc.y, cells.y, cells.y + cells.height - 1)});
}

bool coversAny(const Line& line, Rect cells) {
    const Point middle{cells.x + cells.width / 2, cells.y + cells.height / 2};
    return distanceTo(line, middle) <= line.radius + std::max(cells.width, cells.height) + 1;
}

class Painter {
public:
    Painter(Grid& grid, AwakeList& awake, const PlaceDef& def)
        : grid_(grid),
          awake_(awake),
          materials_(grid.materials()),
          material_(def.material),
          over_(def.over),
          celsius_(def.temperature),
          heat_(materials_.placedHeat(material_, celsius_)) {}

    template <class Convex>
    void operator()(const Convex& shape) {
        forEachChunkIn(intersect(boundsOf(shape), grid_.limits()), [&](Point position, Rect part) {
            if (grid_.frozen(position)) return;
            const Rect cells = intersect(cellsOf(position), grid_.limits());
            if (over_.empty() && heat_ == 0 && coversAll(shape, cells)) {
                const Rect around{cells.x - kChunkSide, cells.y - kChunkSide,
                                  cells.width + 2 * kChunkSide, cells.height + 2 * kChunkSide};
                fillChunk(position, coversAll(shape, intersect(around, grid_.limits())));
            } else if (coversAny(shape, cells)) {
                forEachCell(position, part, [&](Chunk& chunk, int x, int y) {
                    if (covers(shape, chunk.cellAt(x, y)) && replaces(chunk, x, y))
                        set({&chunk, x, y}, materials_.cell(material_, placedShade(x, y)), heat_);
                });
            }
        });
    }

    void operator()(const Stencil& stencil) {
        forEachChunkIn(intersect(stencil.rect, grid_.limits()), [&](Point position, Rect part) {
            forEachCell(position, part, [&](Chunk& chunk, int x, int y) {
                const std::size_t index = indexIn(stencil.rect, chunk.cellAt(x, y));
                if (stencil.materials[index] != Stencil::kKeep && replaces(chunk, x, y))
                    set({&chunk, x, y}, stencil, index);
            });
        });
    }

    Painted painted;

private:
    /// With a list of materials to paint over, stamps are skipped: bodies edit their own pixels.
    bool replaces(const Chunk& chunk, int x, int y) const {
        return over_.empty() || (allows(over_, chunk.row(y).id(x)) && !chunk.get(x, y).stamped());
    }

    static bool isAlike(Cell old, Cell made) {
        return old.id() == made.id() && old.terrain() == made.terrain() &&
               old.falls() == made.falls();
    }

    void set(Site site, Cell cell, Heat heat) {
        painted.cells += isAlike(site.get(), cell) ? 0 : 1;
        painted.any = true;
        site.chunk->set(site.x, site.y, cell, heat);
    }

    void set(Site site, const Stencil& stencil, std::size_t index) {
        const MaterialId material = stencil.materials[index];
        const Cell old = site.get();
        const bool same = old.id() == material;
        if (same && old.stamped()) return;
        const bool loose =
            stencil.crumbs.empty() ? same && old.falls() : stencil.crumbs[index] != 0;
        const unsigned shade = placedShade(site.x, site.y);
        const Cell made =
            loose ? materials_.looseCell(material, shade) : materials_.cell(material, shade);
        const bool stays = isAlike(old, made);
        const std::optional<double> celsius = temperatureAt(stencil, index, celsius_);
        const Heat heat =
            stays && !celsius ? site.heat() : materials_.placedHeat(material, celsius);
        const Color oldArt = site.chunk->artAt(site.x, site.y);
        Color art = stays ? oldArt : kNoArt;
        if (!stencil.art.empty() && made.solid())
            art = stencil.art[index].a != 0 ? opaque(stencil.art[index]) : kNoArt;
        if (stays && heat == site.heat() && art == oldArt) return;
        set(site, stays ? old : made, heat);
        if (art != kNoArt) site.chunk->setArt(site.x, site.y, art);
    }

    template <class Visit>
    void forEachCell(Point position, Rect part, const Visit& visit) {
        if (grid_.frozen(position)) return;
        const Chunk* found = grid_.find(position);
        const bool uniform = found == nullptr || found->shared();
        if (uniform && !allows(over_, grid_.view(position).cells->rows[0].id(0))) return;
        Chunk& chunk = grid_.require(position);
        for (int y = part.y; y < part.y + part.height; ++y) {
            for (int x = part.x; x < part.x + part.width; ++x) visit(chunk, x, y);
        }
        // Art can change where no cell does.
        grid_.noteChange(position);
        if (chunk.touched()) awake_.add(chunk);
    }

    /// A chunk that is `buried` in its own material need not wake, unless that material changes
    /// by itself.
    void fillChunk(Point position, bool buried) {
        countUnlike(position);
        if (!buried) noteLostRim(position);
        grid_.fill(position, material_);
        if (buried && materials_.inertInBulk(material_)) return;
        Chunk& chunk = grid_.require(position);
        chunk.changed = {kAllBits, kAllBits};
        awake_.add(chunk);
    }

    void countUnlike(Point position) {
        painted.any = true;
        const ChunkView view = grid_.view(position);
        const Rect part = grid_.inside(position);
        const auto isUnlike = [&](int x, int y) {
            return !isAlike(view.cells->rows[y].get(x), materials_[material_].cell);
        };
        if (view.uniform) {
            painted.cells += isUnlike(part.x, part.y) ? area(part) : 0;
            return;
        }
        for (int y = part.y; y < part.y + part.height; ++y) {
            for (int x = part.x; x < part.x + part.width; ++x)
                painted.cells += isUnlike(x, y) ? 1 : 0;
        }
    }

    /// Only the terrain on a chunk's rim can have held up any outside it.
    void noteLostRim(Point position) {
        const Cell made = materials_[material_].cell;
        Chunk& chunk = grid_.require(position);
        for (int y = 0; y < kChunkSide; ++y) {
            for (int x = 0; x < kChunkSide; x += y % kChunkLast == 0 ? 1 : kChunkLast) {
                const Cell old = chunk.get(x, y);
                if (!old.terrain() || old.barrier() || old == made) continue;
                if (made.solid() && !old.immovable()) continue;
                chunk.incidents.push_back({chunk.cellAt(x, y), Incident::Kind::SupportLost});
            }
        }
        awake_.add(chunk);
    }

    Grid& grid_;
    AwakeList& awake_;
    const MaterialTable& materials_;
    MaterialId material_;
    const std::vector<MaterialId>& over_;
    std::optional<double> celsius_;
    Heat heat_;  ///< Of `material_`.
};

}  // namespace

Rect boundsOf(const Rect& rect) {
    return rect;
}

Rect boundsOf(const Disc& disc) {
    return {disc.x - disc.radius, disc.y - disc.radius, 2 * disc.radius + 1, 2 * disc.radius + 1};
}

Rect boundsOf(const Line& line) {
    return grow(unite({line.from.x, line.from.y, 1, 1}, {line.to.x, line.to.y, 1, 1}), line.radius);
}

Rect boundsOf(const Stencil& stencil) {
    return stencil.rect;
}

Rect boundsOf(const Shape& shape) {
    return std::visit([](const auto& each) { return boundsOf(each); }, shape);
}

MaterialId paintedAt(const Shape& shape, MaterialId material, Point cell) {
    if (!contains(boundsOf(shape), cell)) return Stencil::kKeep;
    if (const auto* stencil = std::get_if<Stencil>(&shape))
        return stencil->materials[indexIn(stencil->rect, cell)];
    if (const auto* line = std::get_if<Line>(&shape))
        return covers(*line, cell) ? material : Stencil::kKeep;
    const auto* disc = std::get_if<Disc>(&shape);
    return disc == nullptr || covers(*disc, cell) ? material : Stencil::kKeep;
}

std::vector<Amount> toAmounts(const std::map<MaterialId, std::uint64_t>& cells) {
    std::vector<Amount> amounts;
    amounts.reserve(cells.size());
    for (const auto& [material, count] : cells) amounts.push_back({material, count});
    return amounts;
}

bool mayCover(const Shape& shape, Rect cells) {
    return std::visit([&](const auto& each) { return coversAny(each, cells); }, shape);
}

Painted paint(Grid& grid, AwakeList& awake, const PlaceDef& def) {
    Painter painter(grid, awake, def);
    std::visit(painter, def.shape);
    return painter.painted;
}

}  // namespace scree
