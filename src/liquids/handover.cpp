#include "liquids/handover.hpp"

#include <cmath>

namespace scree {
namespace {

/// In cells. The flow's tiles are too coarse to feel a smaller head.
constexpr int kLeastHead = 4;
/// The cells that must stand above that head. Fewer are a ripple.
constexpr std::int64_t kLeastExcess = 16;
/// Liquid is woken this many times the square root of the excess round both ends, up to a limit in
/// cells. From there the flow wakes more as it needs.
constexpr double kReachPerExcess = 8;
constexpr double kFarthestReach = 256;
/// In ticks: a little less, and much more, than the flow stays awake over liquid that does not
/// move.
constexpr std::uint64_t kSoonestRetry = 140;
constexpr std::uint64_t kAttemptLasts = 300;
/// In ticks: longer than levelling waits between two looks at a disturbance.
constexpr std::uint64_t kRefusalLasts = 64;

}  // namespace

void Handover::begin(std::uint64_t tick) {
    tick_ = tick;
    std::erase_if(attempts_, [&](const Attempt& each) { return each.until <= tick; });
}

bool Handover::takes(const Surface& from, const Surface& to, int head,
                     const MaterialTable& materials, MaterialId material) {
    if (!enabled_ || head < kLeastHead || !materials[material].splashes()) return false;
    const Point source = from.sources.best().cell;
    for (Attempt& earlier : attempts_) {
        const bool isRetry =
            contains(grow({earlier.chunk.x, earlier.chunk.y, 1, 1}, 1), chunkOf(source)) &&
            tick_ - earlier.tick >= kSoonestRetry && head - kLeastHead < earlier.head;
        if (!isRetry) continue;
        earlier.until = std::max(earlier.until, tick_ + kRefusalLasts);
        return false;
    }
    const std::int64_t excess = from.sources.cellsAbove(source.y + head - kLeastHead + 1, liquid_);
    if (excess < kLeastExcess) return false;

    attempts_.push_back({chunkOf(source), head, tick_, tick_ + kAttemptLasts});
    const auto reach = static_cast<int>(
        std::min(kReachPerExcess * std::sqrt(static_cast<double>(excess)), kFarthestReach));
    const Point sink = to.sinks.best().cell;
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
        if (liquid_.runs[run].volume == volume && area(part) > 0) stirred.push_back(part);
    }
}

void Handover::transfer(Archive& archive) {
    archive.list(attempts_, [&](Attempt& each) {
        archive.fields<Attempt>(upTo(each.chunk, kMaxCoordinate), each.head, each.tick, each.until);
    });
}

}  // namespace scree
