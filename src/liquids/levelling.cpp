#include "liquids/levelling.hpp"

#include "liquids/transfers.hpp"
#include "liquids/tuning.hpp"

namespace scree {

Levelling::Levelling(Grid& grid, AwakeList& awake, Workers& workers, LiquidRuns& runs,
                     const WorldDef& def)
    : handover(runs, def.momentum),
      grid_(grid),
      awake_(awake),
      workers_(workers),
      liquid_(runs),
      outflow_(def.gravity) {}

void Levelling::step(std::uint64_t seed, std::uint64_t tick, Disturbances& pressed) {
    awake_.report();
    if (!looks_.anyDue(tick) && (disturbed_.empty() || tick < nextSurvey_)) return;
    flood(tick);

    CellEditor cells(grid_, awake_);
    Rolls rolls = Dice(seed, tick, Purpose::Level).at({});
    findBanks(liquid_, banks_);
    pools_.find(liquid_, cells);
    handover.begin(tick);
    looks_.followUp(liquid_, level(cells, rolls), tick);

    // A change of level is felt under every roof, however far away.
    std::optional<Point> last;
    for (int run = 0; run < liquid_.size(); ++run) {
        const Span& span = liquid_.spans[run];
        if (liquid_.runs[run].cap != Cap::Roof || last == chunkOf({span.line, span.first}))
            continue;
        last = chunkOf({span.line, span.first});
        forEachChunkIn(intersect({span.line, span.first - 1, 1, span.length() + 2}, grid_.limits()),
                       [&](Point chunk, Rect /*part*/) { pressed.add(chunk); });
    }
}

void Levelling::flood(std::uint64_t tick) {
    const bool surveys = tick >= nextSurvey_ && !disturbed_.empty();
    recycled::Vector<Point> chunks = surveys ? disturbed_.chunks() : recycled::Vector<Point>();
    recycled::Vector<Columns> within;
    for (const Point chunk : chunks)
        within.push_back(Looks::round({chunk.x * kChunkSide, 0, kChunkSide, 1}));
    const recycled::Vector<Looks::Look> due = looks_.takeDue(tick);
    for (const Looks::Look& look : due) {
        if (chunks.empty() || chunks.back() != chunkOf(look.cell))
            chunks.push_back(chunkOf(look.cell));
        within.push_back(look.columns);
    }
    liquid_.begin(chunks, std::move(within));
    for (const Looks::Look& look : due) liquid_.flood({look.cell.x, look.cell.y, 1, 1});
    if (surveys) {
        const int moving = liquid_.countSoFar();
        for (const auto& [chunk, extent] : disturbed_.all()) {
            if (extent.rows != 0 && extent.columns != 0)
                liquid_.flood(grow(extent.cellsIn(chunk), 1));
        }
        disturbed_.clear();
        nextSurvey_ =
            tick + std::min(kShortestWait + (liquid_.countSoFar() - moving) / kRunsPerTickOfWait,
                            kLongestWait);
    }
    liquid_.finish();
}

recycled::Vector<Unsettled> Levelling::level(CellEditor& cells, Rolls& rolls) {
    // A thread that would be idle finds the throats before it is known that they are needed.
    const bool early = usedThroats_ && workers_.several() && liquid_.size() >= kRunsWorthSharing;
    throats_.forget();
    std::optional<Transfers> transfers;
    workers_.run(early ? 2 : 1, early, [&](std::size_t job) {
        if (job == 0) {
            transfers.emplace(liquid_, banks_, pools_, throats_, cells, outflow_, rolls, handover);
        } else {
            throats_.find(recycled::Vector<bool>(liquid_.size(), true));
        }
    });
    recycled::Vector<Unsettled> unsettled = transfers->run();
    usedThroats_ = transfers->usedThroats();
    return unsettled;
}

void Levelling::transfer(Archive& archive, std::uint64_t tick) {
    disturbed_.transfer(archive, grid_);
    archive(within(nextSurvey_, 0, static_cast<double>(tick + kLongestWait)));
    looks_.transfer(archive, grid_, tick);
    archive(added("levelling.attempts", [&](Archive& own) { handover.transfer(own, tick); }));
}

}  // namespace scree
