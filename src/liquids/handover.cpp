#include "liquids/handover.hpp"

#include <cmath>

#include "liquids/tuning.hpp"

namespace scree {
namespace {

/// For a liquid of some rank, which can also push a lighter one aside.
bool isRoomy(CellReader& cells, Point sink, std::uint8_t rank) {
    constexpr int kReach = 4;
    int room = 0;
    for (int y = sink.y - kReach; y <= sink.y + kReach; ++y) {
        for (int x = sink.x - kReach; x <= sink.x + kReach; ++x) {
            const Cell cell = cells.get({x, y});
            room += cell.rank < rank || isFallingLiquid(cell) ? 1 : 0;
        }
    }
    return room >= kLeastRoom;
}

}  // namespace

void Handover::begin(std::uint64_t tick) {
    tick_ = tick;
    std::erase_if(attempts_, [&](const Attempt& each) { return each.until <= tick; });
}

bool Handover::takes(const Surface& from, const Surface& to, int head, CellReader& cells) {
    const Point source = from.sources.best().cell;
    const Point sink = to.sinks.best().cell;
    const Cell liquid = cells.get(source);
    if (!enabled_ || head < kLeastHead) return false;
    for (Attempt& earlier : attempts_) {
        const bool isRetry =
            contains(grow({earlier.chunk.x, earlier.chunk.y, 1, 1}, 1), chunkOf(source)) &&
            tick_ - earlier.tick >= kSoonestRetry && head - kLeastHead < earlier.head;
        if (!isRetry) continue;
        earlier.until = std::max(earlier.until, tick_ + kRefusalLasts);
        return false;
    }
    const std::int64_t excess = from.sources.cellsAbove(source.y + head - kLeastHead + 1, liquid_);
    if (excess < kLeastExcess || !isRoomy(cells, sink, liquid.rank)) return false;

    attempts_.push_back({chunkOf(source), head, tick_, tick_ + kAttemptLasts});
    const auto reach = static_cast<int>(
        std::min(kReachPerExcess * std::sqrt(static_cast<double>(excess)), kFarthestReach));
    const Rect nearSource = grow({source.x, source.y, 1, 1}, reach);
    const Rect nearSink = grow({sink.x, sink.y, 1, 1}, reach);
    if (overlap(nearSource, nearSink)) {
        stir(from.volume, unite(nearSource, nearSink));
    } else {
        for (const Rect near : {nearSource, nearSink}) stir(from.volume, near);
    }
    return true;
}

void Handover::stir(int volume, Rect near) {
    const auto first = std::ranges::lower_bound(liquid_.spans, near.x, {}, &Span::line);
    for (auto run = first - liquid_.spans.begin(); run < liquid_.size(); ++run) {
        const Span span = liquid_.spans[run];
        if (span.line >= near.x + near.width) return;
        const Rect part = intersect({span.line, span.first, 1, span.length()}, near);
        if (liquid_.runs[run].volume != volume || area(part) == 0) continue;
        if (!stirred.empty() &&
            area(unite(stirred.back(), part)) == area(stirred.back()) + area(part) &&
            !overlap(stirred.back(), part)) {
            stirred.back() = unite(stirred.back(), part);
        } else {
            stirred.push_back(part);
        }
    }
}

void Handover::transfer(Archive& archive, std::uint64_t tick) {
    const auto latest = static_cast<double>(tick + kAttemptLasts);
    archive.list(attempts_, [&](Attempt& each) {
        archive.fields<Attempt>(upTo(each.chunk, kMaxCoordinate), each.head, each.tick,
                                within(each.until, 0, latest));
    });
}

}  // namespace scree
