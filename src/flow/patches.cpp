#include "flow/patches.hpp"

#include "flow/tuning.hpp"
#include "grid/cursor.hpp"

namespace scree::flow {
namespace {

static_assert(kTopSpeed <= kFarthestMove * kTileSide);

NodeSet tilesOf(const Nodes& nodes, NodeSet set) {
    for (int index = kTilesPerChunk; index < nodes.count; ++index) {
        if (set.has(index)) set.add(nodes.tile[index]);
    }
    return set;
}

void clearScratch(Patch& patch) {
    patch.around = {};
    patch.beside({}) = &patch;
    patch.before = nullptr;
    patch.after = nullptr;
    patch.nodes.life.fill(0);
    patch.nodes.pressure.fill(0);
    patch.nodes.search.fill(0);
    patch.awake = patch.bulk = patch.bulkTiles = {};
    patch.likeRight = patch.likeBelow = patch.interior = patch.shore = {};
    patch.loose = patch.granular = {};
    patch.grips = nullptr;
    patch.firstUnknown = 0;
    patch.wakers.clear();
    patch.drags.clear();
    patch.slivers.clear();
    patch.looseEdges.clear();
    patch.hullFaces.clear();
    patch.leaving.clear();
    patch.surplus.clear();
    patch.holes.clear();
    patch.unpaired.clear();
    patch.surfaces.clear();
}

}  // namespace

void Patches::begin(const Field& field) {
    for (Patch* patch : all_) patch->inUse = false;
    all_.clear();
    unsurveyed_.clear();
    searches_ = 0;
    for (const auto& [position, chunk] : field.chunks) add(position).before = chunk;
    for (std::size_t index = 0; index < field.chunks.size(); ++index) {
        Patch& patch = *all_[index];
        const auto& life = patch.before->life;
        linkRound(patch, NodeSet::where(kTilesPerChunk, [&](int tile) { return life[tile] > 1; }));
    }
    surveyNew();
    awake_.assign(all_.begin(), all_.begin() + std::ssize(field.chunks));
}

void Patches::end() {
    std::erase_if(kept_, [](const auto& each) { return !each.second.inUse; });
}

void Patches::clear() {
    all_ = {};
    awake_ = {};
    kept_.clear();
}

Patch& Patches::add(Point chunk) {
    Patch& patch = kept_[chunk];
    if (patch.inUse) return patch;
    all_.push_back(&patch);
    patch.inUse = true;
    clearScratch(patch);
    patch.position = chunk;
    patch.view = grid_.view(chunk);
    const Chunk* detail = grid_.find(chunk);
    const Point lower = chunk + Point{0, 1};
    const Source source{
        patch.view.cells, detail != nullptr ? detail->revision() : 0, grid_.inside(chunk),
        area(grid_.inside(lower)) > 0 ? kernels_.classify(grid_.view(lower).cells->rows[0]).liquid
                                      : 0};
    // A revision says nothing of heat.
    patch.surveyed = patch.surveyed && source == patch.source && patch.view.heat == nullptr;
    patch.source = source;
    if (!patch.surveyed) unsurveyed_.push_back(&patch);
    return patch;
}

void Patches::surveyNew() {
    inParallel(unsurveyed_.size(), [&](std::size_t index) {
        Patch& patch = *unsurveyed_[index];
        survey(patch, kernels_);
        patch.surveyed = patch.view.heat == nullptr;
    });
    unsurveyed_.clear();
}

Patch& Patches::at(Point chunk) {
    Patch& patch = add(chunk);
    surveyNew();
    return patch;
}

Patch* Patches::find(Point chunk) {
    const auto found = kept_.find(chunk);
    return found != kept_.end() && found->second.inUse ? &found->second : nullptr;
}

void Patches::link(Patch& patch, Bits rows, Bits columns, int reach) {
    const std::array<Bits, 3> near{bitRange(0, reach), kAllBits,
                                   bitRange(kTilesPerSide - reach, kTilesPerSide)};
    for (const Point way : kAround) {
        if (patch.beside(way) != nullptr || (rows & near[way.y + 1]) == 0 ||
            (columns & near[way.x + 1]) == 0)
            continue;
        Patch& other = add(patch.position + way);
        patch.beside(way) = &other;
        other.beside({-way.x, -way.y}) = &patch;
    }
}

void Patches::linkRound(Patch& patch, const NodeSet& tiles) {
    Bits rows = 0;
    Bits columns = 0;
    for (int row = 0; row < kTilesPerSide; ++row) {
        rows |= bitIf(tiles.rows[row] != 0, row);
        columns |= tiles.rows[row];
    }
    link(patch, rows, columns, kFarthestMove);
}

void Patches::surroundEdge(Patch& patch, Point corner) {
    link(patch, bit(corner.y / kTileSide), bit(corner.x / kTileSide), 1);
    surveyNew();
}

void Patches::findAwake() {
    awake_.clear();
    for (Patch* patch : all_) {
        const Nodes& nodes = patch->nodes;
        patch->awake =
            NodeSet::where(nodes.count, [&](int index) { return nodes.life[index] != 0; });
        if (patch->awake.empty()) continue;
        if (!patch->slots) patch->slots = recycled::makeShared<Slots>();
        patch->after = recycled::makeShared<ChunkField>();
        awake_.push_back(patch);
    }
    for (Patch* patch : awake_) {
        const Nodes& nodes = patch->nodes;
        patch->bulk = patch->awake & NodeSet::where(nodes.count, [&](int index) {
                          return nodes.fill[index] >= kFullFill / 2;
                      });
        patch->bulkTiles = tilesOf(nodes, patch->bulk);
        linkRound(*patch, tilesOf(nodes, patch->awake));
    }
    for (Patch* patch : all_) {
        if (patch->awake.empty()) patch->slots = nullptr;
    }
    surveyNew();
}

}  // namespace scree::flow
