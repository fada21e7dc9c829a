#include "liquids/transfers.hpp"

#include <climits>
#include <utility>

#include "base/sorting.hpp"
#include "liquids/tuning.hpp"

namespace scree {
namespace {

/// A cell of a port's run at which to measure throats: below the unevenness of a surface, whose
/// bumps are no throats.
Point cellOfRun(const LiquidRuns& liquid, const Port& port) {
    const Span& span = liquid.spans[port.run];
    const int y = port.side == 0 ? std::max(port.cell.y, span.first) + 3 : port.cell.y;
    return {span.line, std::min(y, span.end - 1)};
}

PortQueue& portsOf(Surface& surface, bool source) {
    return source ? surface.sources : surface.sinks;
}

}  // namespace

Transfers::Transfers(const LiquidRuns& liquid, const recycled::Vector<Bank>& banks,
                     const Pools& pools, Throats& throats, CellEditor& cells,
                     const Outflow& outflow, Rolls& rolls, Handover& handover)
    : liquid_(liquid),
      throats_(throats),
      cells_(cells),
      outflow_(outflow),
      handover_(handover),
      dither_(static_cast<int>(rolls.below(kFlowUnit))),
      surfaces_(findSurfaces(liquid, banks, pools, cells, rolls, ports_)) {}

recycled::Vector<Unsettled> Transfers::run() {
    recycled::Vector<Unsettled> unsettled;
    turnOf_.assign(liquid_.size(), kNone);
    for (auto first = surfaces_.begin(); first != surfaces_.end();) {
        const int volume = first->volume;
        const auto end = std::find_if(first, surfaces_.end(),
                                      [&](const Surface& each) { return each.volume != volume; });
        const std::span<Surface> surfaces(first, end);
        first = end;
        turnOf_[volume] = static_cast<int>(levelled_.size());
        levelled_.push_back({surfaces});

        handedOver_ = false;
        lastSink_ = volume;
        spanned_ = {INT_MAX, INT_MIN};
        const bool across = surfaces.size() > 1 && levelAcross(surfaces);
        bool along = false;
        for (Surface& surface : surfaces) along |= drain(surface, surface);
        if (!across && !along) continue;
        const Span span = liquid_.spans[lastSink_];
        unsettled.push_back(
            {volume, {span.line, span.end - 1}, across ? std::nullopt : std::optional(spanned_)});
    }
    return unsettled;
}

bool Transfers::raftIntact(const Surface& surface, Point port, bool source) {
    const int keel = source ? port.y - 1 : port.y;
    const int deck = keel - surface.raftCells + 1;
    return cells_.get({port.x, keel}).kind() == kPowder &&
           cells_.get({port.x, deck}).kind() == kPowder && cells_.get({port.x, deck - 1}).airy();
}

/// Drops the ports that other transfers have spoilt, and returns whether any is left.
bool Transfers::ready(Surface& surface, bool source) {
    PortQueue& ports = portsOf(surface, source);
    for (; !ports.empty(); ports.pop()) {
        const Cell cell = cells_.get(ports.best().cell);
        if (surface.raftCells > 0 && !raftIntact(surface, ports.best().cell, source)) continue;
        if (source || surface.outside != kNone) {
            const int volume = source ? surface.volume : surface.outside;
            if (cell.kind() == kLiquid && cell.rank == liquid_.runs[volume].rank) return true;
        } else if (surface.raftCells > 0 || cell.airy() ||
                   (ports.best().side != 0 && isFallingLiquid(cell))) {
            return true;
        }
    }
    return false;
}

std::optional<Transfers::Offer> Transfers::offer(Surface& surface, bool source) {
    if (!ready(surface, source)) return std::nullopt;
    const std::int64_t height = -portsOf(surface, source).best().cell.y;
    const std::int64_t own = height * liquid_.runs[surface.volume].weight;
    if (surface.outside == kNone) return Offer{own + surface.raftWeight, &surface};
    const std::optional<Offer> beyond = bestOffer(surface.outside, source);
    if (!beyond) return std::nullopt;
    return Offer{own - height * liquid_.runs[surface.outside].weight + beyond->energy, &surface};
}

std::optional<Transfers::Offer> Transfers::bestOffer(int volume, bool source) {
    if (turnOf_[volume] == kNone) return std::nullopt;
    Volume& known = levelled_[turnOf_[volume]];
    std::optional<Offer>& best = known.best[source ? 1 : 0];
    if (std::exchange(known.foundAt[source ? 1 : 0], attempts_) == attempts_) return best;
    best.reset();
    for (Surface& surface :
         known.surfaces.first(std::min(known.surfaces.size(), kSurfacesSearched))) {
        const std::optional<Offer> each = offer(surface, source);
        if (each && (!best || (source ? each->energy > best->energy : each->energy < best->energy)))
            best = each;
    }
    return best;
}

bool Transfers::levelAcross(std::span<Surface> surfaces) {
    sources_.clear();
    sinks_.clear();
    for (Surface& surface : surfaces) {
        if (const auto found = offer(surface, true)) sources_.push_back(*found);
        if (const auto found = offer(surface, false)) sinks_.push_back(*found);
    }
    stableSort(sources_, std::greater(), &Offer::energy);
    stableSort(sinks_, std::less(), &Offer::energy);
    sources_.resize(std::min(sources_.size(), kSourcesTried));

    bool moving = false;
    for (const Offer& sink : sinks_) {
        for (const Offer& source : sources_) {
            Surface& from = *source.surface;
            if (source.energy <= sink.energy) break;
            // Draining a roof that is under pressure would only open a gap to be filled again.
            if (&from == sink.surface || (from.roofed && &source != sources_.data())) continue;
            moving |= drain(from, *sink.surface);
        }
    }
    return moving;
}

/// Returns whether a cell moved, or would have but for the rate.
bool Transfers::drain(Surface& from, Surface& to) {
    for (int moved = 0;;) {
        const Outcome outcome = transfer(from, to, moved);
        if (outcome == Outcome::Moved || outcome == Outcome::PortDropped) ++attempts_;
        switch (outcome) {
            case Outcome::Moved:
                ++moved;
                break;
            case Outcome::PortDropped:
                break;
            case Outcome::Throttled:
                return true;
            case Outcome::Level:
                return moved > 0 || std::exchange(choked_, false);
        }
    }
}

std::optional<std::int64_t> Transfers::energyReleased(Surface& from, Surface& to) {
    if (&from == &to) {
        if (!ready(from, true) || !ready(to, false)) return std::nullopt;
        const Load lighter = from.outside != kNone ? liquid_.runs[from.outside].weight : 0;
        return std::int64_t{to.sinks.best().cell.y - from.sources.best().cell.y} *
               (liquid_.runs[from.volume].weight - lighter);
    }
    const std::optional<Offer> gain = offer(from, true);
    const std::optional<Offer> cost = offer(to, false);
    return gain && cost ? std::optional(gain->energy - cost->energy) : std::nullopt;
}

/// Appends a surface, and those of the lighter liquids through which it is open to the air.
void Transfers::addChain(Surface& surface, bool source, bool toTheAir) {
    for (Surface* link = &surface;; link = bestOffer(link->outside, source).value().surface) {
        chain_.push_back({link, source, portsOf(*link, source).best().cell});
        if (!toTheAir || link->outside == kNone) return;
    }
}

Transfers::Outcome Transfers::transfer(Surface& from, Surface& to, int movedSoFar) {
    const std::int64_t energy = handedOver_ ? 0 : energyReleased(from, to).value_or(0);
    if (energy <= 0) return Outcome::Level;
    const Port source = from.sources.best();
    const Port sink = to.sinks.best();
    const MaterialId material = cells_.get(source.cell).id();
    const std::int64_t head =
        &from == &to ? sink.cell.y - source.cell.y : energy / liquid_.runs[from.volume].weight;
    handedOver_ =
        movedSoFar == 0 &&
        handover_.takes(from, to, static_cast<int>(std::min<std::int64_t>(head, kMaxSide)), cells_);
    if (handedOver_) return Outcome::Level;
    lastSink_ = sink.run;
    spanned_ = {std::min({spanned_.first, source.cell.x, sink.cell.x}),
                std::max({spanned_.end, source.cell.x + 1, sink.cell.x + 1})};
    const Chance fluidity = cells_.materials()[material].spreading.chance;
    const int speed = outflow_.speed(energy, liquid_.runs[from.volume].weight, fluidity);

    // Every cell of the chain takes the place of the one before it.
    chain_.clear();
    addChain(to, false, &from != &to);
    std::ranges::reverse(chain_);
    addChain(from, true, &from != &to);
    if (!isClear(chain_.front().surface->sinks.best(), speed) || crossesItself() || !clearGas()) {
        chain_.front().surface->sinks.pop();
        return Outcome::PortDropped;
    }
    if (&from == &to) {
        // Along one surface the liquid flows through about its own depth.
        const std::int64_t depth = liquid_.spans[source.run].length() + kShallowestFlow;
        if (movedSoFar >= (depth * speed + dither_) / kFlowUnit) return Outcome::Throttled;
    } else {
        usedThroats_ = true;
        if (!throats_.found()) findThroats(from);
        if (!throats_.admit(cellOfRun(liquid_, source), cellOfRun(liquid_, sink), speed, dither_))
            return Outcome::Throttled;
    }
    const Step& outermost = chain_.front();
    const int side = outermost.surface->sinks.best().side;
    shiftChain();
    if (side != 0) launch(cells_, outermost.cell);
    for (const Step& step : chain_) advance(step);
    return Outcome::Moved;
}

/// A cell of air, or of the lighter liquid, passes from one end of the chain to the other. Rafts at
/// either end move at once: one left to fall later could be held up again, and give its energy
/// twice.
void Transfers::shiftChain() {
    const Point sink = chain_.front().cell;
    for (int height = chain_.front().surface->raftCells; height > 0; --height) {
        cells_.exchange({sink.x, sink.y - height}, {sink.x, sink.y - height + 1});
    }
    for (std::size_t index = 1; index < chain_.size(); ++index)
        cells_.exchange(chain_[index - 1].cell, chain_[index].cell);
    const Point source = chain_.back().cell;
    for (int height = 0; height < chain_.back().surface->raftCells; ++height) {
        cells_.exchange({source.x, source.y - height}, {source.x, source.y - height - 1});
    }
}

/// For the body of `first`, and the later ones that have more than one surface.
void Transfers::findThroats(const Surface& first) {
    recycled::Vector<bool> wanted(liquid_.size());
    wanted[first.volume] = true;
    for (const Surface* surface = &first; surface != &surfaces_.back(); ++surface) {
        if (surface[0].volume == surface[1].volume) wanted[surface->volume] = true;
    }
    throats_.find(wanted);
}

/// Whether a sink can take another cell in this tick.
bool Transfers::isClear(const Port& port, int speed) {
    if (port.side == 0) return true;
    const bool blocked = isFallingLiquid(cells_.get(port.cell));
    choked_ |= blocked;
    return !blocked && port.uses <= speed / kFlowUnit && isRoom(cells_, port.cell);
}

/// The air at the sink ends up at the source. Gas may do that only within its own pocket, so
/// otherwise it has to make way first. Returns false if it cannot.
bool Transfers::clearGas() {
    const Surface& taker = *chain_.front().surface;
    const Surface& giver = *chain_.back().surface;
    const Point gas{chain_.front().cell.x, chain_.front().cell.y - taker.raftCells};
    if (cells_.get(gas).kind() != kGas || (taker.pool != kNone && taker.pool == giver.pool))
        return true;
    const Span& source = liquid_.spans[giver.sources.best().run];
    return pockets_.makeWay(gas, {source.line, source.first - giver.raftCells - 1}, cells_);
}

/// A film can be both the top of its own body and what lies on another.
bool Transfers::crossesItself() const {
    for (auto step = chain_.begin(); step != chain_.end(); ++step) {
        if (std::ranges::find(chain_.begin(), step, step->cell, &Step::cell) != step) return true;
    }
    return false;
}

void Transfers::advance(const Step& step) {
    PortQueue& ports = portsOf(*step.surface, step.source);
    Port port = ports.pop();
    ++port.uses;
    if (port.side != 0 && isFloored(cells_, port.cell)) port.cell.x += port.side;
    if (port.side == 0) port.cell.y += step.source ? 1 : -1;
    if (!step.source || port.cell.y < liquid_.spans[port.run].end) ports.push(port);
}

}  // namespace scree
