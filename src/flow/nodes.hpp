// The open cells as a graph. A node is one connected piece of a tile, so a thin wall splits a tile
// in two, and no link passes a wall. Nodes are found only as they are asked for.
#pragma once

#include <span>

#include "flow/patches.hpp"

namespace scree::flow {

struct Node {
    Spot corner;
    TileMask open = 0;
    TileMask wet = 0;  ///< When it was found.
    bool lastOfTile = false;
    std::uint8_t life = 0;
    std::uint8_t linkCount = 0;
    std::uint8_t walledSides = 0;  ///< A bit for each Side that has no link.
    int firstLink = -1;            ///< Until its links are found.
    int slot = 0;                  ///< Its place among the awake nodes, or 0.
    int donor = 0;                 ///< If it is a buried sliver, a node of the liquid round it.
    float pressure = 0;
    Velocity drag;  ///< See Stir.

    bool isCut() const { return open != kWholeTile; }
    Spot spotOf(int lane) const {
        return {corner.patch, corner.x + laneOffset(lane).x, corner.y + laneOffset(lane).y};
    }
    TileMask cellsIn(ChunkBits Patch::*bits) const {
        return tileOf(corner.patch->*bits, {corner.x, corner.y}) & open;
    }
    TileState& after() const { return corner.patch->after->tiles[tileIndex(corner.x, corner.y)]; }
    TileState before() const {
        const ChunkField* field = corner.patch->before;
        return field != nullptr ? field->tiles[tileIndex(corner.x, corner.y)] : TileState{};
    }
};

struct Link {
    int to = 0;
    TileMask cells = 0;  ///< The node's own that touch those of `to`.
    Side side = kLeft;
};

/// Finding nodes or links may move those that are known, so callers keep indices.
class Nodes {
public:
    /// `expected` is a guess at how many there will be.
    Nodes(Patches& all, std::size_t expected) : patches(all), nodes_(1) {
        nodes_.reserve(expected);
        links_.reserve(kSides.size() * expected);
    }

    /// They count from 1.
    Node& operator[](int index) { return nodes_[index]; }
    int end() const { return static_cast<int>(nodes_.size()); }

    /// Calls `visit(index)` for each node of the tile that holds a cell.
    template <class Visit>
    SCREE_ALWAYS_INLINE void forEachInTile(Spot cell, const Visit& visit) {
        int& first = cell.patch->firstNode[tileIndex(cell.x, cell.y)];
        if (first == 0) first = findPieces(cell);
        for (int index = first; index > 0; index = nodes_[index].lastOfTile ? 0 : index + 1)
            visit(index);
    }
    /// The cell must not be a wall.
    int at(Spot cell);

    /// Calls `visit(link)` for each of a node's links.
    template <class Visit>
    SCREE_ALWAYS_INLINE void forEachLink(int index, const Visit& visit) {
        if (nodes_[index].firstLink < 0) findLinks(index);
        const int first = nodes_[index].firstLink;
        for (int link = first, end = first + nodes_[index].linkCount; link < end; ++link)
            visit(Link(links_[link]));
    }

    /// How far up its tile a node's liquid would stand, from 0 to 1. By volume, the liquid on a
    /// slope would never rest.
    float fillOf(int index) const {
        const Node& node = nodes_[index];
        return node.wet == node.open || node.donor != 0 ? 1 : heightIn(node);
    }

    Patches& patches;

private:
    /// Returns the first node, or -1 if the tile is all wall.
    int findPieces(Spot cell);
    static float heightIn(const Node& node);
    void findLinks(int index);
    /// Returns the side's bit if it adds no link.
    template <Side Towards>
    unsigned linkTowards(Spot corner, TileMask open);

    recycled::Vector<Node> nodes_;
    recycled::Vector<Link> links_;
};

}  // namespace scree::flow
