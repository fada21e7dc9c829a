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

/// The same for a figure that lies at `corner`.
Bits heldFrom(const Figure& figure, Point corner, Point first) {
    const auto [x, y] = first - corner;
    if (y < 0 || y >= figure.height() || std::abs(x) >= 64) return 0;
    return x >= 0 ? figure.rows[y] >> x : figure.rows[y] << -x;
}

}  // namespace

void Obstacles::view(const Character& viewer, std::span<const Character* const> others) {
    if (viewer.filter != filter_ || !others.empty() || !others_.empty()) ++epoch_;
    viewer_ = &viewer;
    viewedFrom_ = viewer.corner;
    filter_ = viewer.filter;
    others_.clear();
    const int feet = viewer.corner.y + viewer.figure.height();
    for (const Character* other : others) {
        // One that has risen a little into its feet lifts it, as a heap does.
        const bool lifts =
            other->corner.y > viewer.corner.y && feet - other->corner.y <= kMostHeaped;
        others_.push_back({other, !lifts && overlap(viewer.box(), other->box())});
    }
}

CharacterId Obstacles::otherAt(Point cell) const {
    const auto found = std::ranges::find_if(
        others_, [&](const Other& other) { return other.character->holds(cell); });
    return found != others_.end() ? found->character->id : CharacterId{};
}

Bits Obstacles::othersIn(int y) const {
    Bits held = 0;
    for (const auto& [other, overlapping] : others_) {
        const Bits own = heldFrom(other->figure, other->corner, {left_, y});
        held |= overlapping ? own & ~heldFrom(viewer_->figure, viewedFrom_, {left_, y}) : own;
    }
    return held;
}

bool Obstacles::standsOnPlatformsIn(int y) const {
    const Character& viewer = *viewer_;
    if (viewer.steering.velocity.y > 0) return false;
    // It follows a platform up a slope, and lands on one that has risen just past its feet.
    const bool follows =
        viewer.onGround && cells.materials()[viewer.ground.material].mechanics.platform;
    const int slack = follows ? viewer.stepHeight : viewer.velocity.y > 0 ? 1 : 0;
    return y >= viewer.corner.y + std::max(viewer.figure.height() - slack, 1);
}

bool Obstacles::overlaps(const Figure& figure, Point corner, const Stamp& stamp) {
    if (!overlap(figure.boxAt(corner), stamp.box())) return false;
    for (int y = 0; y < figure.height(); ++y) {
        const Point first{corner.x, corner.y + y};
        const Bits covered = shownFrom(stamp, first) & figure.rows[y];
        if (covered != 0 && (covered & solids(first, figure.width)) != 0) return true;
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
    Bits stamps = 0;
    Bits still = 0;
    Bits powder = 0;
    for (int column = 0; column < width_ && outside != kAllBits; column += 8) {
        const CellRow& found = cells.row({left_ + column, y});
        const int x = (left_ + column) & kChunkLast;
        const Bits ranks = eightBytes(found.rank, x);
        if (ranks == 0) continue;
        const Bits solids = detail::solids(ranks);
        solid |= gather(solids) << column;
        if (solids != 0)
            stamps |= gather(solids & eightBytes(found.idHigh, x) / kStamped) << column;
        if (ranks == kAllBits) continue;
        const Bits traits = eightBytes(found.traits, x);
        const Bits speeds = eightBytes(found.motion, x) & kSpeedMask * kEachByte;
        const Bits falling = (speeds + kSpeedMask * kEachByte) / (kSpeedMask + 1);
        still |= gather(traits / kFalls & ~falling) << column;
        powder |= gather(traits / (kPowder ^ kLiquid)) << column;
    }
    still &= ~outside;
    const bool meetsTerrain = filter_.meets({});
    const Bits grains = meetsTerrain ? still & powder : 0;
    slot = {epoch_, y, grains == 0, solid, grains, still & ~powder};
    if (stamps != 0 || !meetsTerrain || cells.materials().hasPassages())
        openPassages(slot, stamps & ~outside);
    slot.blocked = slot.solid | othersIn(y);
}

void Obstacles::openPassages(Row& slot, Bits stamps) {
    const Point first{left_, slot.y};
    const bool meetsTerrain = filter_.meets({});
    const Bits solid = slot.solid;
    Bits terrain = slot.solid & ~stamps & bitRange(0, width_);
    while (stamps != 0) {
        const Body* body = bodies_.shownAt(first + Point{popLowest(stamps), 0});
        if (body == nullptr) continue;
        const Bits own = shownFrom(body->stamp, first);
        stamps &= ~own;
        if (!filter_.meets(body->settings.filter)) slot.solid &= ~own;
    }
    // The world's edges stop every character.
    while (!meetsTerrain && terrain != 0) {
        const int x = popLowest(terrain);
        if (!cells.get(first + Point{x, 0}).barrier()) slot.solid ^= bit(x);
    }
    const MaterialTable& table = cells.materials();
    for (Bits left = table.hasPassages() ? slot.solid & bitRange(0, width_) : 0; left != 0;) {
        const int x = popLowest(left);
        const Mechanics& own = table[cells.get(first + Point{x, 0}).id()].mechanics;
        if (own.blocks()) continue;
        slot.solid ^= bit(x);
        const Cell above = cells.get(first + Point{x, -1});
        if (own.platform && !(above.solid() && table[above.id()].mechanics.platform))
            slot.platforms |= bit(x);
    }
    for (Bits opened = solid & ~slot.solid; opened != 0;) {
        const int x = popLowest(opened);
        if (hiddenAt(first + Point{x, 0}) != nullptr) slot.solid |= bit(x);
    }
}

const Body* Obstacles::hiddenAt(Point cell) const {
    return bodies_.hiddenAt(cell, [&](const Body& body) {
        return filter_.meets(body.settings.filter) &&
               cells.materials()[body.pixels.at(body.pixelAt(cell))].mechanics.blocks();
    });
}

const Body* Obstacles::bodyAt(Point cell) {
    const Cell found = cells.get(cell);
    if (!found.solid()) return nullptr;
    const Body* shown = found.stamped() ? bodies_.shownAt(cell) : nullptr;
    const bool blocks =
        cells.materials()[found.id()].mechanics.blocks() &&
        filter_.meets(shown != nullptr ? shown->settings.filter : CollisionFilter{});
    const Body* hidden = blocks ? nullptr : hiddenAt(cell);
    return hidden != nullptr ? hidden : shown;
}

/// A grain is firm if something bears it, and it is neither a film nor a thread.
void Obstacles::judge(Row& slot) {
    const Bits filled = slot.grains | slot.solid;
    Bits open = slot.grains & (filled << 1 | filled >> 1) &
                (row(slot.y - 1).grains | row(slot.y + 1).grains);
    for (int below = 1; below < kDeepEnough && open != 0; ++below) {
        const Row& under = row(slot.y + below);
        slot.blocked |= open & (under.solid | under.platforms);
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
