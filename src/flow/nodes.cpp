#include "flow/nodes.hpp"

namespace scree::flow {

SCREE_NEVER_INLINE int Nodes::findPieces(Spot cell) {
    const Point corner{cell.x & -kTileSide, cell.y & -kTileSide};
    const TileMask wet = tileOf(cell.patch->wet, corner);
    auto rest = static_cast<TileMask>(~tileOf(cell.patch->wall, corner));
    const int first = rest != 0 ? end() : -1;
    while (rest != 0) {
        const TileMask piece = rest == kWholeTile ? rest : firstPiece(rest);
        rest ^= piece;
        nodes_.push_back({.corner = {cell.patch, corner.x, corner.y},
                          .open = piece,
                          .wet = static_cast<TileMask>(wet & piece),
                          .lastOfTile = rest == 0});
    }
    return first;
}

int Nodes::at(Spot cell) {
    SCREE_ASSERT(!cell.isWall());
    int found = 0;
    forEachInTile(cell, [&](int index) {
        if ((nodes_[index].open & tileBit(cell.x, cell.y)) != 0) found = index;
    });
    return found;
}

template <Side Towards>
SCREE_ALWAYS_INLINE inline unsigned Nodes::linkTowards(Spot corner, TileMask open) {
    constexpr Point kStep{kSideSteps[Towards].x * kTileSide, kSideSteps[Towards].y * kTileSide};
    unsigned walled = 1U << Towards;
    forEachInTile(patches.near(corner, kStep), [&](int other) {
        const TileMask shared = open & facing(nodes_[other].open, Towards);
        if (shared == 0) return;
        links_.push_back({other, shared, Towards});
        walled = 0;
    });
    return walled;
}

void Nodes::findLinks(int index) {
    const Spot corner = nodes_[index].corner;
    const TileMask open = nodes_[index].open;
    const auto first = static_cast<int>(links_.size());
    unsigned walled = linkTowards<kLeft>(corner, open);
    walled |= linkTowards<kRight>(corner, open);
    walled |= linkTowards<kUp>(corner, open);
    walled |= linkTowards<kDown>(corner, open);
    Node& node = nodes_[index];
    node.firstLink = first;
    node.linkCount = static_cast<std::uint8_t>(std::ssize(links_) - first);
    node.walledSides = static_cast<std::uint8_t>(walled);
}

float Nodes::heightIn(const Node& node) {
    // Gas takes up room, so a node that has only gas beside its liquid is full.
    const TileMask usable = node.wet | node.cellsIn(&Patch::room);
    if (usable == node.wet) return 1;
    int left = countBits(node.wet);
    if (usable == kWholeTile || left == 0) return static_cast<float>(left) / kTileCells;
    for (int row = kTileSide - 1;; --row) {
        const int width = countBits(rowOf(usable, row, 0));
        if (left <= width) {
            const float part = static_cast<float>(left) / static_cast<float>(width);
            return (static_cast<float>(kTileSide - 1 - row) + part) / kTileSide;
        }
        left -= width;
    }
}

}  // namespace scree::flow
