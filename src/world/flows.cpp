#include "world/flows.hpp"

#include <algorithm>
#include <cmath>

#include "base/assert.hpp"
#include "world/tuning.hpp"

namespace scree {
namespace {

bool wants(const Flow& flow, Cell cell) {
    if (!flow.drains) return cell.empty();
    if (flow.outlet && cell.solid()) return false;
    return flow.def.material == kEmpty ? cell.kind() != kFixed : cell.id() == flow.def.material;
}

Cell poured(Cell cell, Rolls& rolls) {
    if (cell.falls())
        cell.motion = static_cast<std::uint8_t>(world_tuning::kPourSpeed +
                                                rolls.below(world_tuning::kPourSpread));
    return cell;
}

Point anyCellOf(Rect rect, Rolls& rolls) {
    const int x = rect.x + static_cast<int>(rolls.below(rect.width));
    return {x, rect.y + static_cast<int>(rolls.below(rect.height))};
}

std::uint64_t quotaOf(const FlowDef& def, std::uint64_t tick) {
    SCREE_ASSERT(tick >= def.tick);
    const auto dueAfter = [&](std::uint64_t ticks) {
        return std::floor(def.rate * static_cast<double>(ticks) / kTicksPerSecond);
    };
    const double due = dueAfter(tick - def.tick + 1) - dueAfter(tick - def.tick);
    const auto quota = static_cast<std::uint64_t>(due);
    return std::min(quota, def.total.value_or(quota));
}

}  // namespace

FlowId Flows::add(const FlowDef& def, bool drains, std::optional<Rect> outlet) {
    if (outlet) outlet = intersect(*outlet, grid_.limits());
    all.push_back({FlowId{++lastId}, drains, def, outlet});
    all.back().def.rect = intersect(def.rect, grid_.limits());
    return all.back().id;
}

bool Flows::remove(FlowId id) {
    return std::erase_if(all, [&](const Flow& flow) { return flow.id == id; }) > 0;
}

recycled::Vector<Rect> Flows::run(std::uint64_t tick, const Dice& dice) {
    recycled::Vector<Rect> drained;
    for (Flow& flow : all) {
        if (flow.blocked && stirred(flow)) flow.blocked = false;
        if (flow.blocked || tick < flow.def.tick) continue;
        const std::optional<Point> opening = flow.outlet ? findOpening(*flow.outlet) : std::nullopt;
        if (flow.outlet && !opening) continue;
        Rolls rolls = dice.at({static_cast<int>(flow.id), 0});
        const std::uint64_t done = runOne(flow, quotaOf(flow.def, tick), rolls);
        if (opening && done > 0) discharge(flow.outlet.value(), *opening, rolls);
        if (flow.def.total) *flow.def.total -= done;
        if (flow.drains && done > 0) drained.push_back(flow.def.rect);
    }
    std::erase_if(all, [](const Flow& flow) { return flow.def.total == 0; });
    return drained;
}

bool Flows::pending(std::uint64_t tick) const {
    return std::ranges::any_of(all, [&](const Flow& flow) {
        if (flow.def.total == 0) return false;
        if (tick < flow.def.tick) return true;
        if (flow.outlet && !findOpening(*flow.outlet)) return false;
        std::vector<Point> found;
        findCells(flow, found);
        return !found.empty();
    });
}

void Flows::unblock() {
    for (Flow& flow : all) flow.blocked = false;
}

std::uint64_t Flows::runOne(Flow& flow, std::uint64_t quota, Rolls& rolls) {
    const Rect rect = flow.def.rect;
    std::uint64_t done = 0;
    for (int misses = 0; area(rect) > world_tuning::kWorthGuessing && done < quota &&
                         misses < world_tuning::kMissesBeforeListing;) {
        const Point cell = anyCellOf(rect, rolls);
        if (wants(flow, grid_.get(cell))) {
            replace(flow, cell, rolls);
            ++done;
        } else {
            ++misses;
        }
    }
    if (done == quota) return done;

    findCells(flow, candidates_);
    flow.blocked = candidates_.empty();
    for (; done < quota && !candidates_.empty(); ++done) {
        Point& chosen = candidates_[rolls.below(static_cast<std::uint32_t>(candidates_.size()))];
        replace(flow, chosen, rolls);
        chosen = candidates_.back();
        candidates_.pop_back();
    }
    return done;
}

void Flows::findCells(const Flow& flow, std::vector<Point>& found) const {
    found.clear();
    forEachChunkIn(flow.def.rect, [&](Point position, Rect part) {
        const CellBlock& cells = *grid_.view(position).cells;
        const Rect origin = cellsOf(position);
        for (int y = part.y; y < part.y + part.height; ++y) {
            for (int x = part.x; x < part.x + part.width; ++x) {
                if (wants(flow, cells.rows[y].get(x)))
                    found.push_back({origin.x + x, origin.y + y});
            }
        }
    });
}

bool Flows::stirred(const Flow& flow) const {
    if (awake_.chunks().empty()) return false;
    bool found = false;
    forEachChunkIn(flow.def.rect, [&](Point position, Rect /*part*/) {
        const Chunk* chunk = grid_.find(position);
        found = found || (chunk != nullptr && chunk->listed);
    });
    return found;
}

void Flows::replace(const Flow& flow, Point cell, Rolls& rolls) {
    const MaterialId id = flow.drains ? kEmpty : flow.def.material;
    const Cell made = poured(grid_.materials().cell(id, rolls.below(kShadeCount)), rolls);
    const Site site{&grid_.require(chunkOf(cell)), cell.x & kChunkLast, cell.y & kChunkLast};
    if (flow.outlet) pumped_.push_back({site.get(), site.heat()});
    site.chunk->set(site.x, site.y, made, grid_.materials().initialHeat(id));
    awake_.add(*site.chunk);
}

std::optional<Point> Flows::findOpening(Rect outlet) const {
    if (!particles_.waiting.empty() && !particles_.waiting.pilesIn(outlet).empty())
        return std::nullopt;
    CellReader cells(grid_);
    for (int y = outlet.y; y < outlet.y + outlet.height; ++y) {
        for (int x = outlet.x; x < outlet.x + outlet.width; ++x) {
            if (!cells.get({x, y}).solid()) return Point{x, y};
        }
    }
    return std::nullopt;
}

void Flows::discharge(Rect outlet, Point opening, Rolls& rolls) {
    CellEditor cells(grid_, awake_);
    for (const auto& [cell, heat] : pumped_) {
        Point place = anyCellOf(outlet, rolls);
        for (int tries = 1; tries < world_tuning::kMissesBeforeListing && !cells.get(place).empty();
             ++tries)
            place = anyCellOf(outlet, rolls);
        if (cells.get(place).empty()) {
            cells.put(place, {poured(cells.materials().restore(cell), rolls), heat});
        } else {
            particles_.bury({cell, heat}, cells.get(place).solid() ? opening : place);
        }
    }
    pumped_.clear();
    particles_.settle(cells);
}

}  // namespace scree
