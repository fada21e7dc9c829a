#include "characters/obstacles.hpp"

#include <algorithm>

#include "characters/tuning.hpp"

namespace scree {
namespace {

/// Columns that are read on each side of those asked for: a neighbour, and a tick's walk.
constexpr int kSpareColumns = 3;
/// The most columns that fit in one word, however they are aligned to groups of 8.
constexpr int kWidestFocus = 64 - 7 - 2 * kSpareColumns;
static_assert(kMaxCharacterSide <= kWidestFocus);

/// The cells of a row that show a stamp, from `first` in bit 0.
Bits shownFrom(const Stamp& stamp, Point first) {
    const int skipped = first.x & kChunkLast;
    const Bits low = stamp.row(first) >> skipped;
    if (skipped == 0) return low;
    return low | stamp.row({first.x + kChunkSide, first.y}) << (kChunkSide - skipped);
}

}  // namespace

bool overlaps(const Figure& figure, Point corner, const Stamp& stamp) {
    if (!overlap(figure.boxAt(corner), stamp.box())) return false;
    for (int y = 0; y < figure.height(); ++y) {
        if ((shownFrom(stamp, {corner.x, corner.y + y}) & figure.rows[y]) != 0) return true;
    }
    return false;
}

void Obstacles::focus(int left, int width) {
    const int kept = std::min(width, kWidestFocus);
    const int first = left + (width - kept) / 2;
    left_ = (first - kSpareColumns) & ~7;
    width_ = (first + kept + kSpareColumns - left_ + 7) & ~7;
    const Rect limits = cells.limits();
    const Rect inside = intersect({left_, limits.y, width_, 1}, limits);
    outside_ =
        area(inside) == 0 ? kAllBits : ~bitRange(inside.x - left_, inside.x - left_ + inside.width);
    ++epoch_;
}

void Obstacles::read(Row& slot, int y) {
    using namespace detail;
    const Rect limits = cells.limits();
    const Bits outside = y < limits.y || y >= limits.y + limits.height ? kAllBits : outside_;
    Bits solid = outside;
    Bits still = 0;
    Bits powder = 0;
    for (int column = 0; column < width_ && outside != kAllBits; column += 8) {
        const CellRow& found = cells.row({left_ + column, y});
        const int x = (left_ + column) & kChunkLast;
        const Bits ranks = eightBytes(found.rank, x);
        if (ranks == 0) continue;
        solid |= gather(detail::solids(ranks)) << column;
        if (ranks == kAllBits) continue;
        const Bits traits = eightBytes(found.traits, x);
        const Bits speeds = eightBytes(found.motion, x) & kSpeedMask * kEachByte;
        const Bits falling = (speeds + kSpeedMask * kEachByte) / (kSpeedMask + 1);
        still |= gather(traits / kFalls & ~falling) << column;
        powder |= gather(traits / (kPowder ^ kLiquid)) << column;
    }
    still &= ~outside;
    const Bits grains = still & powder;
    slot = {epoch_, y, grains == 0, solid, grains, still & ~powder, solid};
}

/// A grain is firm if something bears it, and it is neither a film nor a thread.
void Obstacles::judge(Row& slot) {
    const Bits filled = slot.grains | slot.solid;
    Bits open = slot.grains & (filled << 1 | filled >> 1) &
                (row(slot.y - 1).grains | row(slot.y + 1).grains);
    for (int below = 1; below < kDeepEnough && open != 0; ++below) {
        const Row& under = row(slot.y + below);
        slot.blocked |= open & under.solid;
        open &= under.grains;
    }
    slot.blocked |= open;
    slot.judged = true;
}

bool Obstacles::fits(const Figure& figure, Point corner) {
    // Start at the feet, where most obstacles are.
    for (int y = figure.height() - 1; y >= 0; --y) {
        if ((blocked({corner.x, corner.y + y}, figure.width) & figure.rows[y]) != 0) return false;
    }
    return true;
}

bool Obstacles::clearOfSolids(const Figure& figure, Point corner) {
    for (int y = figure.height() - 1; y >= 0; --y) {
        if ((solids({corner.x, corner.y + y}, figure.width) & figure.rows[y]) != 0) return false;
    }
    return true;
}

bool Obstacles::entersSolid(const Figure& figure, Point corner, Point step,
                            std::span<const Stamp* const> ignored) {
    SCREE_ASSERT(std::abs(step.x) + std::abs(step.y) == 1);
    const Point to = corner + step;
    for (int y = 0; y < figure.height(); ++y) {
        const Point first{to.x, to.y + y};
        Bits entered = figure.newlyCovered(y, step);
        if (entered != 0) entered &= solids(first, figure.width);
        if (entered == 0) continue;
        for (const Stamp* stamp : ignored) entered &= ~shownFrom(*stamp, first);
        if (entered != 0) return true;
    }
    return false;
}

}  // namespace scree
