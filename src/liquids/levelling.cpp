#include "liquids/levelling.hpp"

#include "liquids/transfers.hpp"

namespace scree {
namespace {

/// Disturbances wait at least this long, and longer the more runs the last survey found.
constexpr int kShortestWait = 4;
constexpr int kLongestWait = 32;
constexpr int kRunsPerTickOfWait = 256;
constexpr int kRunsWorthSharing = 256;

}  // namespace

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
    if (unsettled_.empty() && (disturbed_.empty() || tick < nextSurvey_)) return;
    flood(tick);
    unsettled_.clear();

    CellEditor cells(grid_, awake_);
    Rolls rolls = Dice(seed, tick, Purpose::Level).at({});
    findBanks(liquid_, banks_);
    pools_.find(liquid_, cells);
    handover.begin(tick);
    throttleShafts(cells, liquid_, banks_, outflow_, unsettled_);
    level(cells, rolls);

    // A change of level is felt at once under every roof, however far away.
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
    for (const Point cell : unsettled_) {
        if (chunks.empty() || chunks.back() != chunkOf(cell)) chunks.push_back(chunkOf(cell));
    }
    liquid_.begin(chunks);
    for (const Point cell : unsettled_) liquid_.flood({cell.x, cell.y, 1, 1});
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

void Levelling::level(CellEditor& cells, Rolls& rolls) {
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
    transfers->run(unsettled_);
    usedThroats_ = transfers->usedThroats();
}

void Levelling::transfer(Archive& archive, std::uint64_t tick) {
    constexpr double kFarthest = kMaxCoordinate + kMaxSide;
    disturbed_.transfer(archive, grid_);
    archive(within(nextSurvey_, 0, static_cast<double>(tick + kLongestWait)));
    archive.list(unsettled_, [&](Point& cell) { archive(upTo(cell, kFarthest)); });
    // Format 1 has a list of waves here. Their liquid opens at rest, and is looked at again.
    std::vector<std::array<std::int32_t, 5>> waves;
    archive(waves);
    for (const auto& [x, y, velocity, excess, vigour] : waves) {
        if (contains(grid_.limits(), {x, y})) unsettled_.push_back({x, y});
    }
    archive(added("levelling.attempts", [&](Archive& own) { handover.transfer(own); }));
}

}  // namespace scree
