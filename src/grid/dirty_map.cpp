#include "grid/dirty_map.hpp"

namespace scree {
namespace {

/// The parts of `rect` outside `hole`, which lies in it.
std::array<Rect, 4> around(Rect rect, Rect hole) {
    if (area(hole) == 0) return {rect};
    const int right = hole.x + hole.width;
    const int bottom = hole.y + hole.height;
    return {{{rect.x, rect.y, rect.width, hole.y - rect.y},
             {rect.x, hole.y, hole.x - rect.x, hole.height},
             {right, hole.y, rect.x + rect.width - right, hole.height},
             {rect.x, bottom, rect.width, rect.y + rect.height - bottom}}};
}

}  // namespace

void DirtyMap::add(Rect cells) {
    forEachChunkIn(intersect(cells, grow(view_, kReachDown)), [&](Point chunk, Rect part) {
        add(chunk, {bitRange(part.y, part.y + part.height), bitRange(part.x, part.x + part.width)});
    });
}

std::vector<Rect> DirtyMap::take(Rect view) {
    const Rect kept = intersect(view, view_);
    // One rectangle to a chunk, so that none overlap.
    std::vector<Rect> byChunk;
    for (int index = 0; index < std::ssize(extents_); ++index) {
        if (extents_[index].rows == 0 || extents_[index].columns == 0) continue;
        byChunk.resize(extents_.size());
        const Point source{chunks_.x + index % chunks_.width, chunks_.y + index / chunks_.width};
        Rect reached = grow(extents_[index].cellsIn(source), kReach);
        reached.height += kReachDown - kReach;
        forEachChunkIn(intersect(reached, kept), [&](Point chunk, Rect /*part*/) {
            Rect& known = byChunk[indexIn(chunks_, chunk)];
            known = unite(known, intersect(intersect(reached, kept), cellsOf(chunk)));
        });
    }

    std::vector<Rect> dirty;
    for (const Rect rect : byChunk) {
        if (area(rect) == 0) continue;
        Rect* last = dirty.empty() ? nullptr : &dirty.back();
        if (last != nullptr && last->y == rect.y && last->height == rect.height &&
            last->x + last->width == rect.x) {
            last->width += rect.width;
        } else {
            dirty.push_back(rect);
        }
    }
    for (const Rect rect : around(view, kept)) {
        if (area(rect) > 0) dirty.push_back(rect);
    }

    view_ = view;
    chunks_ = area(view) > 0 ? chunksUnder(grow(view, kReachDown)) : Rect{};
    extents_.assign(cellCount(chunks_), {});
    return dirty;
}

}  // namespace scree
