#include "bodies/pixels.hpp"

#include "grid/paint.hpp"

namespace scree {

void Pixels::set(Point pixel, MaterialId material, Heat itsHeat, Color itsArt) {
    MaterialId& slot = materials[index(pixel)];
    if (material != kEmpty && material != sole) sole = count == 0 ? material : kEmpty;
    count += (material != kEmpty ? 1 : 0) - (slot != kEmpty ? 1 : 0);
    if ((material == kEmpty) != (slot == kEmpty)) knownTopology.reset();
    slot = material;
    setHeat(pixel, itsHeat);
    if (art.empty() && itsArt != kNoArt) art.assign(materials.size(), kNoArt);
    if (!art.empty()) art[index(pixel)] = itsArt;
}

void Pixels::copyRun(const Pixels& other, Point first, Point to, int length) {
    const MaterialId* row = &other.materials[other.index(first)];
    if (other.heat.empty() && other.art.empty() && runLength(row, length) == length) {
        set(to, *row);
        std::fill_n(&materials[index(to)], length, *row);
        count += length - 1;
        return;
    }
    for (Point step; step.x < length; ++step.x)
        set(to + step, row[step.x], other.heatAt(first + step), other.artAt(first + step));
}

const Topology& Pixels::topology() const {
    if (!knownTopology) knownTopology = std::make_shared<const Topology>(maskOf(*this));
    return *knownTopology;
}

void Pixels::takeFrom(CellEditor& cells, Point cell) {
    const Site site = cells.site(cell);
    set(cell - drawnAt, site.get().id(), site.heat(), site.chunk->artAt(site.x, site.y));
    cells.take(cell);
}

void Pixels::setHeat(Point pixel, Heat value) {
    if (heat.empty() && value != 0) heat.resize(materials.size());
    if (!heat.empty()) heat[index(pixel)] = value;
}

void Pixels::findSole() {
    int seen = 0;
    forEach([&](Point /*pixel*/, MaterialId material) {
        sole = seen++ == 0 || material == sole ? material : kEmpty;
    });
}

Rect Pixels::around(Vec2 point, double reach) const {
    const auto cut = [](double place, int most) {
        return static_cast<int>(std::clamp<double>(place, 0, most));
    };
    const Point low{cut(point.x - reach - 1, width), cut(point.y - reach - 1, height)};
    return {low.x, low.y, cut(point.x + reach + 1, width) - low.x,
            cut(point.y + reach + 1, height) - low.y};
}

Matter Pixels::take(Point pixel, const MaterialTable& table) {
    const unsigned shade = placedShade(pixel.x & kChunkLast, pixel.y & kChunkLast);
    const Matter crumb{table.looseCell(at(pixel), shade), heatAt(pixel)};
    set(pixel, kEmpty);
    return crumb;
}

Pixels blankPixels(Rect cells) {
    return {
        cells.width, cells.height, {cells.x, cells.y}, std::vector<MaterialId>(cellCount(cells))};
}

Pixels drawPixels(const BodyDef& def, const Grid& grid) {
    const MaterialTable& table = grid.materials();
    const auto* stencil = std::get_if<Stencil>(&def.shape);
    Pixels pixels = blankPixels(intersect(boundsOf(def.shape), grid.limits()));
    for (int y = 0; y < pixels.height; ++y) {
        for (int x = 0; x < pixels.width; ++x) {
            const Point cell = pixels.drawnAt + Point{x, y};
            const MaterialId material = paintedAt(def.shape, def.material, cell);
            if (material == kEmpty || material == Stencil::kKeep) continue;
            Color art = kNoArt;
            if (stencil != nullptr && !stencil->art.empty()) {
                art = stencil->art[indexIn(stencil->rect, cell)];
                art = art.a != 0 ? opaque(art) : kNoArt;
            }
            const std::optional<double> celsius =
                stencil != nullptr
                    ? temperatureAt(*stencil, indexIn(stencil->rect, cell), def.temperature)
                    : def.temperature;
            pixels.set({x, y}, material, table.placedHeat(material, celsius), art);
        }
    }
    return pixels;
}

Mask maskOf(const Pixels& pixels) {
    Mask mask{pixels.width, pixels.height, recycled::Vector<std::uint8_t>(pixels.materials.size())};
    std::ranges::transform(pixels.materials, mask.cells.begin(),
                           [](MaterialId material) { return material != kEmpty; });
    return mask;
}

MassData weigh(const Pixels& pixels, const MaterialTable& table) {
    SCREE_ASSERT(pixels.count > 0);
    MassData massData;
    const auto middleOfRun = [](Point first, int count) {
        return cornerOf(first) + Vec2{count / 2.0, 0.5};
    };
    pixels.forEachRun([&](Point first, int count, MaterialId material) {
        const Mechanics& own = table[material].mechanics;
        massData.mass += own.mass * count;
        massData.centre += middleOfRun(first, count) * (own.mass * count);
        massData.friction += own.friction * count;
        massData.bounce += own.bounce * count;
    });
    // Rounded, so that a symmetric body is exactly balanced.
    const auto mean = [&](double sum) { return std::round(sum / massData.mass * 65536) / 65536; };
    massData.centre = {mean(massData.centre.x), mean(massData.centre.y)};
    massData.friction /= pixels.count;
    massData.bounce /= pixels.count;
    pixels.forEachRun([&](Point first, int count, MaterialId material) {
        const Vec2 arm = middleOfRun(first, count) - massData.centre;
        const double ofABar = (count * count + 1) / 12.0;
        massData.inertia += table[material].mechanics.mass * count * (dot(arm, arm) + ofABar);
    });
    return massData;
}

double findShatteringSpeed(const Pixels& pixels, const MaterialTable& table) {
    double least = Mechanics{}.shattersAbove;
    pixels.forEachRun([&](Point /*first*/, int /*count*/, MaterialId material) {
        least = std::min(least, table[material].mechanics.shattersAbove);
    });
    return least;
}

double distanceToPixel(Vec2 point, Point pixel) {
    const Vec2 gap = point - centreOf(pixel);
    return length({std::max(std::abs(gap.x) - 0.5, 0.0), std::max(std::abs(gap.y) - 0.5, 0.0)});
}

}  // namespace scree
