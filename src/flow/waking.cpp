// Life spreads by Dial's algorithm: Dijkstra's, with a bucket for each amount.
#include "flow/waking.hpp"

#include "flow/tuning.hpp"

namespace scree::flow {
namespace {

/// Life rises without loss, so that all liquid which is awake reaches its surface. Otherwise it
/// would be walled in by sleepers, and could not move.
constexpr int lifeLost(Side towards, bool roofed) {
    return towards == kUp ? 0 : roofed ? kLifeLostUnderRoofs : kLifeLostPerNode;
}

/// Calls `visit(link, life)` with the life that a node gives along each link through liquid.
template <class Visit>
void forEachGift(Place from, const Visit& visit) {
    TileMask openAbove = 0;
    forEachPiece(from.tileBeside(kUp), [&](Place piece) { openAbove |= piece.open(); });
    const bool roofed = (from.open() & facing(openAbove, kUp)) == 0;
    const int life = from.life();
    const TileMask wet = from.wet();
    forEachLink(from, [&](Link link) {
        if ((wet & facing(link.to.wet(), link.side)) != 0)
            visit(link, life - lifeLost(link.side, roofed));
    });
}

void resume(Patch& patch) {
    const ChunkField& before = *patch.before;
    Nodes& nodes = patch.nodes;
    const auto lifeLeft = [&](int index, int tile) {
        const bool goesOn =
            (nodes.wet[index] != 0) & ((nodes.open[index] & before.carried[tile]) != 0);
        return static_cast<std::uint8_t>(goesOn ? before.life[tile] - 1 : 0);
    };
    TilePlane<std::uint8_t> life;
    for (int tile = 0; tile < kTilesPerChunk; ++tile) life[tile] = lifeLeft(tile, tile);
    std::ranges::copy(life, nodes.life.begin());
    std::ranges::copy(before.pressure, nodes.pressure.begin());
    for (int index = kTilesPerChunk; index < nodes.count; ++index) {
        nodes.life[index] = lifeLeft(index, nodes.tile[index]);
        nodes.pressure[index] = before.pressure[nodes.tile[index]];
    }
}

constexpr bool lacks(std::uint8_t life, int gift) {
    return life + (life != 0 ? kLifeSlack : 0) < gift;
}

/// Whole planes rule out most nodes, going by the first nodes of the tiles round them.
NodeSet findLikelyWakers(Patch& patch) {
    const Nodes& nodes = patch.nodes;
    const auto openAbove = beside(patch, kUp, [](Patch& each) { return each.nodes.open.data(); });
    TilePlane<std::uint8_t> gives{};
    forEachSide([&](auto side) {
        const auto life = beside(patch, side, [](Patch& each) { return each.nodes.life.data(); });
        const auto wet = beside(patch, side, [](Patch& each) { return each.nodes.wet.data(); });
        for (int tile = 0; tile < kTilesPerChunk; ++tile) {
            const bool roofed = (nodes.open[tile] & facing(openAbove[tile], kUp)) == 0;
            gives[tile] |= static_cast<std::uint8_t>(
                ((nodes.wet[tile] & facing(wet[tile], side)) != 0) &
                lacks(life[tile], nodes.life[tile] - lifeLost(side, roofed)));
        }
    });
    const TileMap split(patch,
                        [](const Patch& each) -> const NodeSet& { return each.nodes.split; });
    return NodeSet::where(kTilesPerChunk, [&](int tile) { return gives[tile] != 0; }) |
           split.ownOrBeside();
}

void findWakers(Patch& patch) {
    findLikelyWakers(patch).forEach([&](int tile) {
        forEachPiece({&patch, tile}, [&](Place place) {
            if (place.life() == 0) return;
            bool gives = false;
            forEachGift(place, [&](Link link, int gift) {
                gives |= lacks(link.to.nodes().life[link.to.index], gift);
            });
            if (gives) patch.wakers.push_back(place.index);
        });
    });
}

void giveLife(Place place, int life) {
    place.nodes().life[place.index] = static_cast<std::uint8_t>(life);
}

class LifeSpreader {
public:
    LifeSpreader(Patches& patches, float gravity) : patches_(patches), gravity_(gravity) {}

    /// The node will pass on the life that it has.
    void add(Place place) {
        int& bucket = buckets_[place.life()];
        entries_.push_back({place, bucket});
        bucket = static_cast<int>(entries_.size()) - 1;
    }

    void give(Place place, int life) {
        if (life <= place.life()) return;
        giveLife(place, life);
        add(place);
    }

    void run() {
        for (int life = kFullLife; life > 0; --life) {
            while (buckets_[life] != 0) {
                const Entry entry = entries_[buckets_[life]];
                buckets_[life] = entry.next;
                if (entry.place.life() == life) spreadFrom(entry.place);
            }
        }
    }

private:
    struct Entry {
        Place place;
        int next = 0;
    };

    void spreadFrom(Place from) {
        patches_.surround(from);
        forEachGift(from, [&](Link link, int life) {
            if (link.to.life() == 0 && life > 0) {
                const float deeper = static_cast<float>(kSideSteps[link.side].y) * gravity_;
                link.to.pressure() = std::max(from.pressure() + deeper, 0.0F);
            }
            give(link.to, life);
        });
    }

    Patches& patches_;
    float gravity_;
    std::array<int, kFullLife + 1> buckets_{};
    recycled::Vector<Entry> entries_ = recycled::Vector<Entry>(1);
};

void wakeStirred(const Stir& stir, Patches& patches, LifeSpreader& spreader) {
    forEachChunkIn(stir.cells, [&](Point position, Rect part) {
        if (!patches.mayBeWet(position)) return;
        Patch& patch = patches.at(position);
        if (stir.drag != Velocity{}) patch.drags.push_back({part, stir.drag, stir.way});
        const Bits columns = bitRange(part.x, part.x + part.width);
        for (int y = part.y & -kTileSide; y < part.y + part.height; y += kTileSide) {
            for (int x = part.x & -kTileSide; x < part.x + part.width; x += kTileSide) {
                const auto rows =
                    bitRange(std::max(part.y - y, 0) * kTileSide,
                             std::min(part.y + part.height - y, kTileSide) * kTileSide);
                const Bits cells = rows & (columns >> x & 0xf) * 0x1111;
                forEachPiece({&patch, tileIndex(x, y)}, [&](Place place) {
                    if ((place.wet() & cells) == 0) return;
                    if (place.life() == 0) place.pressure() = 0;
                    spreader.give(place, kFullLife);
                });
            }
        }
    });
}

void wakeLoose(Patches& patches, LifeSpreader& spreader) {
    for (Patch* patch : patches.all()) {
        patch->loose.forEach([&](int tile) {
            forEachPiece({patch, tile}, [&](Place place) {
                if (place.wet() == 0 || place.life() > kSpentLife + kLifeLostPerNode) return;
                if (place.life() == 0) place.pressure() = 0;
                spreader.give(place, kLooseLife);
            });
        });
    }
}

/// Finds the air that is connected to a node. Returns false if it is more than slivers of tiles.
bool findSlivers(Patches& patches, Place start, recycled::Vector<Place>& found) {
    found.assign(1, start);
    for (std::size_t done = 0; done < found.size(); ++done) {
        if (!found[done].isCut() || found.size() > kMostSlivers) return false;
        patches.surround(found[done]);
        forEachLink(found[done], [&](Link link) {
            if (link.to.isThin() && std::ranges::find(found, link.to) == found.end())
                found.push_back(link.to);
        });
    }
    return true;
}

/// A moving body leaves thin gaps along its hull. This makes one that lies under the surface a part
/// of the bulk, or it would be a surface at which the pressure fell to nothing.
void burySliver(Patches& patches, Place start, recycled::Vector<Place>& slivers) {
    patches.surround(start);
    if (window(start.corner(), &Patch::stamps) == 0) return;
    std::optional<Place> donor;
    forEachLink(start, [&](Link link) {
        const Place other = link.to;
        if (other.isBulk() && other.wet() != 0 && (!donor || other.life() > donor->life()))
            donor = link.to;
    });
    if (!donor || !findSlivers(patches, start, slivers)) return;
    const MaterialId liquid = donor->spotOf(std::countr_zero(donor->wet())).stored().id();
    for (const Place each : slivers) {
        giveLife(each, donor->life());
        each.pressure() = donor->pressure();
        each.nodes().fill[each.index] = kFullFill;
        each.patch->surveyed = false;
        each.patch->slivers.push_back({each.index, liquid});
    }
}

void burySlivers(Patches& patches) {
    recycled::Vector<Place> slivers;
    for (std::size_t number = 0, count = patches.all().size(); number < count; ++number) {
        Patch& patch = *patches.all()[number];
        if (!isNearStamps(patch)) continue;
        patch.nodes.cut.forEach([&](int index) {
            if (Place{&patch, index}.isThin()) burySliver(patches, {&patch, index}, slivers);
        });
    }
}

}  // namespace

void wakeNodes(Patches& patches, std::span<const Stir> stirred, float gravity) {
    patches.forEachAwake(resume);
    patches.forEachAwake(findWakers);
    LifeSpreader spreader(patches, gravity);
    for (Patch* patch : patches.awake()) {
        for (const int index : patch->wakers) spreader.add({patch, index});
    }
    for (const Stir& stir : stirred) wakeStirred(stir, patches, spreader);
    wakeLoose(patches, spreader);
    spreader.run();
    burySlivers(patches);
    patches.findAwake();
}

}  // namespace scree::flow
