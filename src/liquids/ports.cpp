#include "liquids/ports.hpp"

#include <climits>
#include <cstdlib>

#include "base/sorting.hpp"

namespace scree {
namespace {

/// Which Surface of its body a port belongs to.
struct SurfaceKey {
    enum class Kind : std::uint8_t { Pool, Interface, Outlet, Raft, Roof };
    Kind kind;
    int id;  ///< Of the pool, body or bank; or a raft's weight.
    int raftCells = 0;
    auto operator<=>(const SurfaceKey&) const = default;
};

struct Candidate {
    Port port;
    SurfaceKey key;
    bool source;
};

/// What a body's ports have in common, to see cheaply that most of them cannot be used.
struct Reach {
    int highestSource = INT_MAX;
    int lowestSink = INT_MIN;
    /// The one place that all its ports but roofs share, unless it is `divided`.
    std::optional<SurfaceKey> place;
    bool divided = false;
    /// Something floats on it, so its ports' heights do not tell their energies.
    bool burdened = false;
    /// A heavier body may have to move it.
    bool needed = false;
};

class PortFinder {
public:
    PortFinder(const LiquidRuns& liquid, const Pools& pools, CellReader& cells)
        : liquid_(liquid), pools_(pools), cells_(cells), reaches_(liquid.size()) {
        candidates_.reserve(2 * liquid.runs.size());
    }

    void addTop(int index) {
        const Run& run = liquid_.runs[index];
        const Point top{liquid_.spans[index].line, liquid_.spans[index].first};
        SurfaceKey key{SurfaceKey::Kind::Pool, pools_.ofRun[index]};
        if (run.cap == Cap::Roof) key = roofOver(top, run.rank);
        if (run.cap == Cap::Unsure || cells_.get(top).flowing()) return;
        if (run.cap == Cap::Liquid) {
            const Run& above = liquid_.runs[index - 1];
            if (above.rank > run.rank) return;
            key = {SurfaceKey::Kind::Interface, above.volume};
            const std::pair layers(run.volume, above.volume);
            if (layers_.empty() || layers_.back() != layers) layers_.push_back(layers);
        }
        add({{top, index}, key, true});
        const Point over{top.x, top.y - 1};
        if (run.cap == Cap::Liquid || key.raftCells > 0 || cells_.get(over).airy())
            add({{over, index}, key, false});
    }

    void addOutlets(const Bank& bank, int bankIndex) {
        const int x = liquid_.spans[bank.run].line + bank.side;
        // An outlet is part of its pool as long as no wall stands between it and the surface.
        bool overt = pools_.ofRun[bank.run] != kNone && bank.first == liquid_.spans[bank.run].first;
        for (int y = bank.first; y < bank.end; ++y) {
            const Cell cell = cells_.get({x, y});
            overt = overt && !cell.solid();
            if (!isFallingLiquid(cell) && !(cell.airy() && isRoom(cells_, {x, y}))) continue;
            if (cells_.get({x - bank.side, y}).flowing()) continue;
            const SurfaceKey key = overt
                                       ? SurfaceKey{SurfaceKey::Kind::Pool, pools_.ofRun[bank.run]}
                                       : SurfaceKey{SurfaceKey::Kind::Outlet, bankIndex};
            add({{{x, y}, bank.run, bank.side}, key, false});
        }
    }

    recycled::Vector<Surface> group(recycled::Vector<Port>& ports) {
        findNeeds();
        const recycled::Vector<Member> members = sortUsable();
        ports.resize(members.size());
        auto unused = ports.begin();
        const auto queueOf = [&](std::span<const Member> group, bool sources) {
            const auto first = unused;
            for (const Member& member : group) {
                if (member.candidate->source == sources) *unused++ = member.candidate->port;
            }
            return PortQueue(sources, {first, unused});
        };
        recycled::Vector<Surface> surfaces;
        for (auto first = members.begin(); first != members.end();) {
            const auto end = std::find_if(first, members.end(), [&](const Member& each) {
                return each.volume != first->volume || each.candidate->key != first->candidate->key;
            });
            const PortQueue sources = queueOf({first, end}, true);
            surfaces.push_back(
                surfaceFor(*first->candidate, sources, queueOf({first, end}, false)));
            first = end;
        }
        return surfaces;
    }

private:
    struct Member {
        int rank;
        int volume;
        const Candidate* candidate;
    };

    /// By rank, body and key, and otherwise as they were found.
    recycled::Vector<Member> sortUsable() const {
        recycled::Vector<Member> members;
        members.reserve(candidates_.size());
        for (const Candidate& candidate : candidates_) {
            const Run& run = liquid_.runs[candidate.port.run];
            if (usable(candidate)) members.push_back({run.rank, run.volume, &candidate});
        }
        radixSort(members, &Member::volume);
        radixSort(members, &Member::rank);
        for (auto first = members.begin(); first != members.end();) {
            const auto end = std::find_if(first, members.end(), [&](const Member& each) {
                return each.volume != first->volume;
            });
            stableSort(std::span(first, end), std::less(),
                       [](const Member& member) { return member.candidate->key; });
            first = end;
        }
        return members;
    }

    /// Decides which bodies need all of their ports.
    void findNeeds() {
        for (const Candidate& candidate : candidates_) {
            Reach& reach = reaches_[liquid_.runs[candidate.port.run].volume];
            if (candidate.key.kind == SurfaceKey::Kind::Roof)
                reach.divided |= candidate.port.cell.y == reach.highestSource;
        }
        // From the heaviest up, since a body that is needed needs those on it in turn.
        stableSort(layers_, std::greater(),
                   [&](const auto& layers) { return liquid_.runs[layers.first].rank; });
        for (const auto& [heavy, light] : layers_) {
            reaches_[light].needed |= reaches_[heavy].divided || reaches_[heavy].needed;
        }
    }

    SurfaceKey roofOver(Point top, std::uint8_t liquidRank) {
        Load weight = 0;
        for (int height = 1; height <= kThickestRaft; ++height) {
            const Point at{top.x, top.y - height};
            const Cell cell = cells_.get(at);
            if (height > 1 && isRoom(cells_, at))
                return {SurfaceKey::Kind::Raft, weight, height - 1};
            if (cell.kind() != kPowder || (height == 1 && cell.rank >= liquidRank)) break;
            weight += cells_.materials()[cell.id()].limits.weight;
        }
        return {SurfaceKey::Kind::Roof, 0};
    }

    void add(const Candidate& candidate) {
        candidates_.push_back(candidate);
        Reach& reach = reaches_[liquid_.runs[candidate.port.run].volume];
        const int y = candidate.port.cell.y;
        if (candidate.source) reach.highestSource = std::min(reach.highestSource, y);
        if (!candidate.source) reach.lowestSink = std::max(reach.lowestSink, y);
        if (candidate.key.kind == SurfaceKey::Kind::Roof) return;
        reach.burdened |=
            candidate.key.kind == SurfaceKey::Kind::Interface || candidate.key.raftCells > 0;
        reach.divided |= reach.place && reach.place != candidate.key;
        reach.place = candidate.key;
    }

    int poolOf(const Candidate& candidate) const {
        const SurfaceKey::Kind kind = candidate.key.kind;
        return kind == SurfaceKey::Kind::Pool || kind == SurfaceKey::Kind::Interface
                   ? pools_.ofRun[candidate.port.run]
                   : kNone;
    }

    bool usable(const Candidate& candidate) const {
        const Reach& reach = reaches_[liquid_.runs[candidate.port.run].volume];
        const int y = candidate.port.cell.y;
        // A roof is drained only if it stands above every other source.
        if (candidate.key.kind == SurfaceKey::Kind::Roof && y > reach.highestSource + kRoofSlack)
            return false;
        if (reach.needed || (reach.burdened && reach.divided)) return true;
        return candidate.source ? y < reach.lowestSink : y > reach.highestSource;
    }

    Surface surfaceFor(const Candidate& candidate, PortQueue sources, PortQueue sinks) const {
        const SurfaceKey key = candidate.key;
        return {.volume = liquid_.runs[candidate.port.run].volume,
                .outside = key.kind == SurfaceKey::Kind::Interface ? key.id : kNone,
                .pool = poolOf(candidate),
                .roofed = key.kind == SurfaceKey::Kind::Roof,
                .raftCells = key.raftCells,
                .raftWeight = key.raftCells > 0 ? key.id : 0,
                .sources = sources,
                .sinks = sinks};
    }

    static constexpr int kThickestRaft = 256;
    /// More than a surface sinks in a tick.
    static constexpr int kRoofSlack = 4;

    const LiquidRuns& liquid_;
    const Pools& pools_;
    CellReader& cells_;
    recycled::Vector<Candidate> candidates_;
    recycled::Vector<Reach> reaches_;
    /// A body, and a lighter one that lies on it.
    recycled::Vector<std::pair<int, int>> layers_;
};

}  // namespace

int PortQueue::middle(int towards) const {
    const int bestY = std::ranges::max_element(ports_, worse())->cell.y;
    int left = INT_MAX;
    int right = INT_MIN;
    for (const Port& port : ports_) {
        if (port.cell.y != bestY) continue;
        left = std::min(left, port.cell.x);
        right = std::max(right, port.cell.x);
    }
    return towards > 0 ? std::midpoint(right, left) : std::midpoint(left, right);
}

std::int64_t PortQueue::cellsAbove(int y, const LiquidRuns& liquid) const {
    std::int64_t count = 0;
    for (const Port& port : ports_)
        count += std::max(std::min(y, liquid.spans[port.run].end) - port.cell.y, 0);
    return count;
}

void PortQueue::order(int nearX, int towards) {
    for (Port& port : ports_) {
        const int offset = (port.cell.x - nearX) * towards;
        port.distance = 2 * std::abs(offset) - (offset > 0 ? 1 : 0);
    }
    std::ranges::make_heap(ports_, worse());
}

Port PortQueue::pop() {
    std::ranges::pop_heap(ports_, worse());
    const Port port = ports_.back();
    ports_ = ports_.first(ports_.size() - 1);
    return port;
}

void PortQueue::push(const Port& port) {
    ports_ = {ports_.data(), ports_.size() + 1};
    ports_.back() = port;
    std::ranges::push_heap(ports_, worse());
}

recycled::Vector<Surface> findSurfaces(const LiquidRuns& liquid,
                                       const recycled::Vector<Bank>& banks, const Pools& pools,
                                       CellReader& cells, Rolls& rolls,
                                       recycled::Vector<Port>& ports) {
    PortFinder finder(liquid, pools, cells);
    for (int run = 0; run < liquid.size(); ++run) finder.addTop(run);
    for (int bank = 0; bank < static_cast<int>(banks.size()); ++bank)
        finder.addOutlets(banks[bank], bank);
    recycled::Vector<Surface> surfaces = finder.group(ports);

    // A level grows outwards from one place, or the surface would end up speckled.
    const int towards = (rolls.next() & 1) != 0 ? 1 : -1;
    for (Surface& surface : surfaces) {
        const int high =
            (surface.sources.empty() ? surface.sinks : surface.sources).middle(towards);
        const int low = (surface.sinks.empty() ? surface.sources : surface.sinks).middle(towards);
        surface.sources.order(low, towards);
        surface.sinks.order(high, towards);
    }
    return surfaces;
}

}  // namespace scree
