#include "destruction/blast.hpp"

#include <numbers>
#include <utility>

#include "destruction/tuning.hpp"
#include "destruction/wounds.hpp"
#include "grid/enclosure.hpp"

namespace scree {

Blast::Blast(Workspace& space, const ExplosionDef& def, Detonations& detonations)
    : space_(space), def_(def), detonations_(detonations), dice_(space.dice(Purpose::Blast)) {
    const Point centre = cellUnder(def.at);
    window_ = grow({centre.x, centre.y, 1, 1}, static_cast<int>(def.radius * kScorchRange) + 2);
    marks_.resize(cellCount(window_));
}

template <class Begin, class Visit>
void Blast::castRays(double range, const Begin& begin, const Visit& visit) {
    // The count is even, so that left and right are treated alike.
    const int count = 2 * (static_cast<int>(std::numbers::pi * range * kRaysPerCell) + 4);
    const double spacing = 2 * std::numbers::pi / count;
    for (int ray = 0; ray < count; ++ray) {
        const Vec2 heading = direction((ray + 0.5) * spacing);
        if (!begin(heading)) continue;
        Point cell = cellUnder(def_.at);
        const Point step{heading.x < 0 ? -1 : 1, heading.y < 0 ? -1 : 1};
        const Vec2 stride{1 / std::max(std::abs(heading.x), 1e-9),
                          1 / std::max(std::abs(heading.y), 1e-9)};
        const Vec2 border =
            cornerOf({cell.x + (step.x + 1) / 2, cell.y + (step.y + 1) / 2}) - def_.at;
        Vec2 next{std::abs(border.x) * stride.x, std::abs(border.y) * stride.y};
        while (visit(cell, heading, spacing) && std::min(next.x, next.y) <= range) {
            if (next.x < next.y) {
                cell.x += step.x;
                next.x += stride.x;
            } else {
                cell.y += step.y;
                next.y += stride.y;
            }
        }
    }
}

bool Blast::digs(Point cell, MaterialId material) const {
    const Vec2 gap = centreOf(cell) - def_.at;
    const double hardness = space_.materials()[material].mechanics.hardness;
    return hardness < def_.power &&
           dot(gap, gap) <= def_.radius * def_.radius * (1 - hardness / def_.power);
}

void Blast::survey() {
    double openings = 0;
    castRays(
        def_.radius * kScorchRange, [](Vec2 /*heading*/) { return true; },
        [&](Point cell, Vec2 heading, double /*spacing*/) {
            const Cell found = space_.cells.get(cell);
            if (found.barrier()) return false;
            if (found.airy()) {
                vent_ += heading;
                ++openings;
            }
            const bool dug = digs(cell, found.id());
            mark(cell) = dug ? Mark::Reached : Mark::Scorched;
            return dug || found.airy();
        });
    vent_ = openings > 0 ? atMost(vent_ * (1.5 / openings), 1) : Vec2{0, -0.5};
}

void Blast::findSpouts() {
    CellReader& cells = space_.cells;
    const Point centre = cellUnder(def_.at);
    spouts_.resize(window_.width);
    if (cells.get(centre).kind() != kLiquid && !cells.get(centre).stamped()) return;
    for (int x = window_.x; x < window_.x + window_.width; ++x) {
        int y = window_.y;
        const auto isThrown = [&] {
            return mark({x, y}) == Mark::Reached && cells.get({x, y}).kind() == kLiquid;
        };
        while (y < window_.y + window_.height && !isThrown()) ++y;
        if (y == window_.y + window_.height) continue;
        // The spout goes up, and outwards round any solid in its way.
        Point cell{x, y};
        for (int way = centre.y - y;
             way <= def_.radius * kSpoutRange && cells.get(cell).kind() == kLiquid; ++way) {
            const bool roofed = cells.get({cell.x, cell.y - 1}).solid();
            cell = cell + (roofed ? Point{x < centre.x ? -1 : 1, 0} : Point{0, -1});
        }
        if (cells.get(cell).airy()) spouts_[x - window_.x] = cell;
    }
}

void Blast::dig(Stamper& stamper, Splitter& splitter) {
    survey();
    findSpouts();
    std::vector<Body*> wounded;
    for (Body* body : space_.bodies.near(window_)) {
        const std::vector<Point> pixels =
            findCovered(*body, window_, [&](Point cell, MaterialId material) {
                return mark(cell) == Mark::Reached && digs(cell, material);
            });
        if (pixels.empty()) continue;
        stamper.readHeat(*body);
        for (const Point pixel : pixels) {
            scatter(body->stamp.cellOf(pixel), body->pixels.take(pixel, space_.materials()));
            stamper.erase(*body, pixel);
        }
        wounded.push_back(body);
    }
    for (Body* body : wounded) splitter.split(*body);
    for (int y = window_.y; y < window_.y + window_.height; ++y) {
        for (int x = window_.x; x < window_.x + window_.width; ++x) {
            if (mark({x, y}) != Mark::Unreached) clear({x, y});
        }
    }
    kindle();
}

void Blast::kindle() {
    if (flames_.empty()) return;
    CellEditor& cells = space_.cells;
    const Particles& particles = space_.particles;
    const std::int64_t wanted = std::ssize(flames_);
    const auto plenty = wanted + std::ssize(particles.flying()) +
                        static_cast<std::int64_t>(particles.waiting.count());
    Enclosure crater(flames_.front(), Enclosure::Medium::Open, cells.limits());
    while (crater.emptyCount() < plenty && crater.grow(cells)) {
    }
    std::int64_t room = crater.emptyCount();
    if (room < plenty) {
        for (const Particle& particle : particles.flying())
            room -= crater.contains(particle.cell) && !particle.matter.cell.empty() ? 1 : 0;
        particles.waiting.forEach(
            [&](Point cell, Matter /*matter*/) { room -= crater.contains(cell) ? 1 : 0; });
    }
    const MaterialTable& table = space_.materials();
    const std::int64_t made = std::min<std::int64_t>(room, wanted);
    for (std::int64_t index = 0; index < made; ++index) {
        const Point cell = flames_[static_cast<std::size_t>(index * wanted / made)];
        cells.put(cell, {table.cell(def_.flame, dice_.at(cell).below(kShadeCount)),
                         table.initialHeat(def_.flame)});
    }
}

void Blast::clear(Point cell) {
    CellEditor& cells = space_.cells;
    const MaterialTable& table = space_.materials();
    const Cell found = cells.get(cell);
    if (mark(cell) == Mark::Scorched || found.airy() || found.stamped()) {
        if (!found.empty()) {
            const Site site = cells.site(cell);
            site.chunk->setHeat(site.x, site.y, heated(cell, found.id(), site.heat()));
        }
    } else {
        const Matter taken = cells.take(cell);
        scatter(
            cell,
            {found.solid() ? table.looseCell(found.id(), dice_.at(cell).below(kShadeCount)) : found,
             taken.heat});
    }
    Rolls rolls = dice_.at({cell.x, ~cell.y});
    if (def_.flame != kEmpty && !table[found.id()].quenches && mark(cell) == Mark::Reached &&
        cells.get(cell).empty() && distanceTo(cell) < def_.radius * kFlameRange &&
        rolls.between(0, 1) < kFlameShare) {
        flames_.push_back(cell);
    }
}

Heat Blast::heated(Point cell, MaterialId material, Heat heat) const {
    const MaterialTable& table = space_.materials();
    const Material& own = table[material];
    // The flash is too brief to boil a lake, or to warm what conducts nothing.
    if (own.quenches || (own.cell.traits & kConductivityMask) == 0) return heat;
    const double share = 1 - distanceTo(cell) / (def_.radius * kScorchRange + 2);
    const double ambient = space_.def.ambient;
    if (share <= 0 || def_.temperature <= ambient) return heat;
    const Temperature flash = fromCelsius(ambient + (def_.temperature - ambient) * share * share);
    return flash > table.temperature(material, heat) ? table.heatAt(material, flash) : heat;
}

void Blast::scatter(Point cell, Matter matter) {
    const MaterialId material = matter.cell.id();
    const std::optional<BurnRule>& burn = space_.materials()[material].burn;
    if (burn && burn->blast > 0 && contains(space_.cells.limits(), cell))
        return detonations_.add(cell, material, space_.materials());
    Rolls rolls = dice_.at(cell);
    if (rolls.between(0, 1) >= def_.debris) return;
    matter.heat = heated(cell, material, matter.heat);
    // What is thrown into the crater's floor would only fill it again.
    const Vec2 jitter{rolls.between(-0.3, 0.3), rolls.between(-0.3, 0.3)};
    const Vec2 heading = unit(unit(centreOf(cell) - def_.at) + vent_ * 1.6 + jitter);
    const double speed =
        kDebrisSpeed * std::sqrt(def_.radius * def_.power) * rolls.between(0.45, 1);
    // Liquid shoves the liquid over it out of the pool.
    if (matter.cell.kind() == kLiquid && spouts_[cell.x - window_.x]) {
        const Point top = *spouts_[cell.x - window_.x];
        return space_.particles.launch(matter, centreOf(top), unit({heading.x / 2, -1}) * speed);
    }
    space_.particles.launch(matter, centreOf(cell), heading * speed);
}

Vec2 Blast::impulseAt(Point cell, Vec2 heading, double spacing) const {
    // Close in, the rays are narrow but each is strong.
    const double distance = distanceTo(cell);
    return heading * (kImpulseStrength * def_.power * def_.radius * spacing *
                      std::max(distance, def_.radius / 2) *
                      std::max(1 - distance / (def_.radius * kImpulseRange), 0.0));
}

bool Blast::shields(Point cell) {
    const Cell found = space_.cells.get(cell);
    if (found.terrain() && space_.materials()[found.id()].mechanics.passable)
        return space_.bodies.at(cell) != nullptr && space_.bodies.at(cell) != casing_;
    return found.solid() && (casing_ == nullptr || !casing_->stamp.shows(cell));
}

Vec2 Blast::pushOn(Rect box, double mass, const std::function<bool(Point)>& holds) {
    const double range = def_.radius * kImpulseRange;
    const Vec2 arm = middleOf(box) - def_.at;
    const double reach = length(cornerOf({box.width, box.height}) * 0.5);
    if (length(arm) > range + reach) return {};
    Vec2 impulse;
    const auto passesNear = [&](Vec2 heading) {
        return std::abs(cross(heading, arm)) <= reach && dot(heading, arm) >= -reach;
    };
    castRays(range, passesNear, [&](Point cell, Vec2 heading, double spacing) {
        if (shields(cell)) return false;
        if (!holds(cell)) return true;
        impulse += impulseAt(cell, heading, spacing);
        return false;
    });
    return atMost(impulse * (1 / mass), kFastestThrow);
}

void Blast::pushBodies() {
    const double range = def_.radius * kImpulseRange;
    const Point centre = cellUnder(def_.at);
    const recycled::Vector<Body*> near =
        space_.bodies.near(grow({centre.x, centre.y, 1, 1}, static_cast<int>(range) + 1));
    if (near.empty()) return;
    casing_ = space_.bodies.shownAt(centre);
    struct Total {
        Vec2 impulse;
        double twist = 0;
    };
    std::map<BodyId, Total> totals;
    bool struckCasing = false;
    const auto begin = [&](Vec2 /*heading*/) {
        struckCasing = false;
        return true;
    };
    castRays(range, begin, [&](Point cell, Vec2 heading, double spacing) {
        const bool ends = shields(cell);
        const Cell found = space_.cells.get(cell);
        const bool mayBeBody =
            found.stamped() || (found.solid() && space_.materials()[found.id()].mechanics.passable);
        const Body* struck = mayBeBody ? space_.bodies.at(cell) : nullptr;
        if (struck == nullptr || (!ends && std::exchange(struckCasing, true))) return !ends;
        const Vec2 impulse = impulseAt(cell, heading, spacing);
        Total& total = totals[struck->id];
        total.impulse += impulse;
        total.twist += cross(centreOf(cell) - struck->motion.position, impulse);
        return !ends;
    });
    for (const auto& [id, total] : totals) {
        Body& body = *space_.bodies.find(id);
        const double most = kFastestTumble * body.massData.inertia;
        body.applyImpulse(atMost(total.impulse, kFastestThrow * body.massData.mass),
                          std::clamp(total.twist, -most, most));
        space_.bodies.wake(body);
    }
}

}  // namespace scree
