// Life spreads by Dial's algorithm: Dijkstra's, with a bucket for each amount.
#include "flow/waking.hpp"

#include "flow/tuning.hpp"

namespace scree::flow {
namespace {

class LifeSpreader {
public:
    LifeSpreader(Nodes& nodes, float gravity) : nodes_(nodes), gravity_(gravity) {}

    void give(int index, int life) {
        if (life <= nodes_[index].life) return;
        nodes_[index].life = static_cast<std::uint8_t>(life);
        entries_.push_back({index, buckets_[life]});
        buckets_[life] = static_cast<int>(entries_.size()) - 1;
    }

    /// Once the budget is spent, the nodes with the least life are left asleep.
    void run() {
        int budget = kMostAwakeNodes;
        for (int life = kFullLife; life > 0; --life) {
            while (buckets_[life] != 0) {
                const Entry entry = entries_[buckets_[life]];
                buckets_[life] = entry.next;
                if (nodes_[entry.node].life != life) continue;
                if (budget == 0) {
                    nodes_[entry.node].life = 0;
                    continue;
                }
                --budget;
                spreadFrom(entry.node, life);
            }
        }
    }

private:
    struct Entry {
        int node = 0;
        int next = 0;
    };

    /// Life rises without loss, so that all liquid which is awake reaches its surface. Otherwise it
    /// would be walled in by sleepers, and could not move.
    void spreadFrom(int index, int life) {
        nodes_.forEachLink(index, [&](Link link) {
            const Node& from = nodes_[index];
            Node& to = nodes_[link.to];
            if (to.life >= life || (from.wet & facing(to.wet, link.side)) == 0) return;
            const bool roofed = (from.walledSides & 1 << kUp) != 0;
            const int lost = link.side == kUp ? 0 : roofed ? kLifeLostUnderRoofs : kLifeLostPerNode;
            if (to.life == 0) {
                const float deeper = static_cast<float>(kSideSteps[link.side].y) * gravity_;
                to.pressure = std::max(from.pressure + deeper, 0.0F);
            }
            give(link.to, life - lost);
        });
    }

    Nodes& nodes_;
    float gravity_;
    std::array<int, kFullLife + 1> buckets_{};
    recycled::Vector<Entry> entries_ = recycled::Vector<Entry>(1);
};

void wakeStirred(const Stir& stir, Nodes& nodes, LifeSpreader& spreader) {
    forEachChunkIn(stir.cells, [&](Point position, Rect part) {
        if (!nodes.patches.mayBeWet(position)) return;
        Patch& patch = nodes.patches.at(position);
        for (int y = part.y; y < part.y + part.height; ++y) {
            for (Bits wet = patch.wet[y] & bitRange(part.x, part.x + part.width); wet != 0;) {
                const int index = nodes.at({&patch, popLowest(wet), y});
                spreader.give(index, kFullLife);
                if (stir.drag != Velocity{}) nodes[index].drag = stir.drag;
            }
        }
    });
}

/// Finds the air that is connected to a node. Returns false if it is more than slivers of tiles.
bool findSlivers(Nodes& nodes, int start, recycled::Vector<int>& found) {
    found.assign(1, start);
    for (std::size_t done = 0; done < found.size(); ++done) {
        if (!nodes[found[done]].isCut() || found.size() > kMostSlivers) return false;
        nodes.forEachLink(found[done], [&](Link link) {
            if (nodes.fillOf(link.to) < 0.5F && std::ranges::find(found, link.to) == found.end())
                found.push_back(link.to);
        });
    }
    return true;
}

/// For a falling block whose corner is at (x, y). Powder needs momentum only as it enters liquid.
/// Liquid that only closes a small gap needs none, and the flow might hold it up for ever.
bool isPour(const Chunk& chunk, int x, int y, const MaterialTable& materials) {
    const auto below = [&](int depth) { return Site::near(chunk, x, y + depth).get(); };
    const Cell liquid = below(below(0).kind() == kLiquid ? 0 : kPlungeWarning);
    if (liquid.kind() != kLiquid || !materials[liquid.id()].splashes()) return false;
    return below(0).speed() >= kFastPour ||
           (below(kLeastDrop).airy() && below(kLeastDrop + kTileSide).airy());
}

bool wasCarried(const Field& field, Point cell) {
    const auto found = field.chunks.find(chunkOf(cell));
    return found != field.chunks.end() &&
           found->second->carries(cell.x & kChunkLast, cell.y & kChunkLast);
}

}  // namespace

void burySlivers(Nodes& nodes) {
    recycled::Vector<int> slivers;
    for (int index = 1, end = nodes.end(); index < end; ++index) {
        const Node node = nodes[index];
        if (!node.isCut() || nodes.fillOf(index) >= 0.5F) continue;
        if (nodes.patches.window(node.corner, &Patch::stamps) == 0) continue;
        int donor = 0;
        nodes.forEachLink(index, [&](Link link) {
            const Node& other = nodes[link.to];
            if (other.life > nodes[donor].life && other.wet != 0 && nodes.fillOf(link.to) >= 0.5F)
                donor = link.to;
        });
        if (donor == 0 || !findSlivers(nodes, index, slivers)) continue;
        for (const int each : slivers) {
            Node& sliver = nodes[each];
            sliver.donor = donor;
            sliver.life = nodes[donor].life;
            sliver.pressure = nodes[donor].pressure;
        }
    }
}

void findPours(const AwakeList& awake, const MaterialTable& materials, Kernels kernels,
               Field& field) {
    for (const Chunk* chunk : awake.chunks()) {
        if (chunk->knownAllFixed()) continue;
        for (int top = 0; top < kChunkSide; top += kTileSide) {
            // The left ends of blocks that are three cells wide and a tile high.
            Bits blocks = allBitsIf(hasBit(chunk->now.motion, top));
            for (int y = top; y < top + kTileSide && blocks != 0; ++y) {
                const RowKinds kinds = kernels.classify(chunk->row(y));
                const Bits drops = kinds.falling;
                blocks &= drops & drops >> 1 & drops >> 2;
            }
            while (blocks != 0) {
                const int x = popLowest(blocks);
                blocks &= ~(bit(x) * 7);
                const Point corner = chunk->cellAt(x, top);
                if (isPour(*chunk, x, top, materials) && !wasCarried(field, corner))
                    field.stirred.push_back({{corner.x, corner.y, 3, kTileSide}});
            }
        }
    }
}

void wakeNodes(const Field& field, Nodes& nodes, float gravity) {
    LifeSpreader spreader(nodes, gravity);
    for (const auto& [position, chunk] : field.chunks) {
        Patch& patch = nodes.patches.at(position);
        for (int index = 0; index < kTilesPerChunk; ++index) {
            const TileState tile = chunk->tiles[index];
            if (tile.life <= 1) continue;
            const Point corner = tileCorner(index);
            nodes.forEachInTile({&patch, corner.x, corner.y}, [&](int piece) {
                Node& node = nodes[piece];
                if (node.wet == 0 || (node.open & tile.carried) == 0) return;
                node.pressure = tile.pressure;
                spreader.give(piece, tile.life - 1);
            });
        }
    }
    for (const Stir& stir : field.stirred) wakeStirred(stir, nodes, spreader);
    spreader.run();
}

}  // namespace scree::flow
