#include "grid/grid.hpp"

#include <algorithm>
#include <cstring>

#include "base/assert.hpp"

namespace scree {
namespace {

constexpr Rect kWholeChunk{0, 0, kChunkSide, kChunkSide};

bool sameCells(const CellBlock& a, const CellBlock& b, Rect part) {
    for (int y = part.y; y < part.y + part.height; ++y) {
        for (const auto plane : {&CellRow::idLow, &CellRow::idHigh, &CellRow::motion}) {
            const auto* first = &(a.rows[y].*plane)[part.x];
            if (std::memcmp(first, &(b.rows[y].*plane)[part.x], part.width) != 0) return false;
        }
    }
    return true;
}

/// A pass that runs into loose or loaded cells must find a Chunk there: it cannot make one.
bool needsChunk(const Material& material) {
    return material.cell.kind() != kFixed || material.bearsLoad();
}

}  // namespace

Grid::Grid(const MaterialTable& materials, Rect limits)
    : materials_(materials),
      limits_(limits),
      uniformBlocks_(materials.size()),
      barrierBlock_(std::make_shared<CellBlock>()),
      plainImages_(materials.size()) {
    for (CellRow& row : barrierBlock_->rows) {
        for (int x = 0; x < kChunkSide; ++x) row.put(x, kBarrier);
    }
}

bool Grid::holds(Point chunk) const {
    const Point first = chunkOf({limits_.x, limits_.y});
    const Point last = chunkOf({limits_.x + limits_.width - 1, limits_.y + limits_.height - 1});
    return chunk.x >= first.x && chunk.x <= last.x && chunk.y >= first.y && chunk.y <= last.y;
}

Rect Grid::inside(Point chunk) const {
    const Rect part = partOfChunk(chunk, limits_);
    return area(part) == 0 || frozen(chunk) ? Rect{} : part;
}

Chunk& Grid::require(Point chunk) {
    if (Chunk* found = find(chunk)) return *found;
    Chunk& made = chunks_.add(chunk, uniformBlock(fills_.get(chunk)));
    addBarriers(made);
    fills_.set(chunk, kEmpty);
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            Chunk* other = find({chunk.x + dx, chunk.y + dy});
            made.link(dx, dy, other);
            if (other != nullptr) other->link(-dx, -dy, &made);
        }
    }
    doze(made);
    return made;
}

ChunkView Grid::view(Point chunk) const {
    if (const Chunk* found = find(chunk))
        return {&found->cells(), found->heat(), found->art(), found->shared()};
    if (frozen(chunk)) return {.cells = barrierBlock_.get(), .uniform = true};
    return {.cells = uniformBlock(fills_.get(chunk)).get(), .uniform = true};
}

Cell Grid::get(Point cell) const {
    if (!contains(limits_, cell)) return kBarrier;
    return view(chunkOf(cell)).cells->rows[cell.y & kChunkLast].get(cell.x & kChunkLast);
}

std::vector<ChunkEntry> Grid::entries() const {
    std::vector<ChunkEntry> found;
    fills_.forEach([&](Point position, MaterialId id) { found.push_back({position, id}); });
    for (const auto& [position, chunk] : chunks_.all()) {
        const std::optional<MaterialId> uniform = uniformMaterial(*chunk);
        if (!uniform) {
            found.push_back({position, kEmpty, chunk.get()});
        } else if (*uniform != kEmpty) {
            found.push_back({position, *uniform});
        }
    }
    std::ranges::sort(found, TopDown(), &ChunkEntry::position);
    return found;
}

void Grid::fill(Point chunk, MaterialId material) {
    if (frozen(chunk)) return;
    noteChange(chunk);
    if (Chunk* found = needsChunk(materials_[material]) ? &require(chunk) : find(chunk)) {
        found->share(uniformBlock(material));
        addBarriers(*found);
        doze(*found);
    } else {
        fills_.set(chunk, material);
        file(chunk);
    }
}

void Grid::put(Point chunk, const ChunkImage& image) {
    if (!image.cells) fill(chunk, image.fill);
    if (!image.cells && !image.heat && !image.art) return;
    noteChange(chunk);
    Chunk& found = require(chunk);
    found.borrow(image);
    addBarriers(found);
    doze(found);
}

ChunkImage Grid::lend(Point chunk) {
    Chunk* found = find(chunk);
    ChunkImage image = found != nullptr ? found->lend() : ChunkImage{fills_.get(chunk)};
    if (!image.cells) image.cells = uniformBlock(image.fill);
    return image;
}

void Grid::noteChange(Point chunk) {
    if (!history_.filing()) return history_.note(historyKey(chunk));
    history_.file(historyKey(chunk), nullptr);
    if (Chunk* found = find(chunk)) doze(*found);
}

void Grid::file(Point chunk) {
    if (history_.filing()) history_.file(historyKey(chunk), imageOf(chunk));
}

void Grid::startHistory() {
    if (history_.started()) return;
    const bool filed = history_.filing();
    history_.start();
    if (filed) {
        for (const Chunk* chunk : dozing_) noteChange(chunk->position());
        return;
    }
    fills_.forEach([&](Point position, MaterialId /*material*/) { noteChange(position); });
    for (const auto& [position, chunk] : chunks_.all()) noteChange(position);
}

std::shared_ptr<const ChunkImage> Grid::imageOf(Point chunk) {
    if (!holds(chunk) || frozen(chunk)) return nullptr;
    Chunk* found = find(chunk);
    ChunkImage image = found != nullptr ? found->lend() : ChunkImage{fills_.get(chunk)};
    if (image.cells || image.heat || image.art)
        return recycled::makeShared<ChunkImage>(std::move(image));
    std::shared_ptr<const ChunkImage>& plain = plainImages_[image.fill];
    if (!plain && image.fill != kEmpty) plain = std::make_shared<const ChunkImage>(image);
    return plain;
}

History<ChunkImage>::Version Grid::capture() {
    startHistory();
    return history_.take([&](std::uint64_t key) { return imageOf(pointOfKey(key)); });
}

void Grid::restore(const History<ChunkImage>::Version& version,
                   const std::function<void(Point)>& changed) {
    startHistory();
    history_.restore(version,
                     [&](std::uint64_t key, const std::shared_ptr<const ChunkImage>& image) {
                         const Point position = pointOfKey(key);
                         if (!holds(position) || frozen(position)) return;
                         put(position, image != nullptr ? *image : ChunkImage{});
                         changed(position);
                     });
}

void Grid::doze(Chunk& chunk) {
    if (chunk.dozing) return;
    chunk.dozing = true;
    dozing_.push_back(&chunk);
}

void Grid::tidy() {
    std::erase_if(dozing_, [&](Chunk* chunk) {
        if (chunk->listed ? history_.filing() : chunk->listedNear > 0) return false;
        chunk->dozing = false;
        if (chunk->listed) return true;
        const Point position = chunk->position();
        shrink(*chunk);
        file(position);
        return true;
    });
}

std::size_t Grid::detailedCount() const {
    return std::ranges::count_if(chunks_.all(),
                                 [](const auto& each) { return !each.second->shared(); });
}

const std::shared_ptr<CellBlock>& Grid::uniformBlock(MaterialId material) const {
    SCREE_ASSERT(material < materials_.size());
    std::shared_ptr<CellBlock>& block = uniformBlocks_[material];
    if (!block) {
        block = std::make_shared<CellBlock>();
        for (int y = 0; y < kChunkSide; ++y) {
            for (int x = 0; x < kChunkSide; ++x)
                block->rows[y].put(x, materials_.cell(material, placedShade(x, y)));
        }
    }
    return block;
}

void Grid::addBarriers(Chunk& chunk) const {
    const Rect part = inside(chunk.position());
    if (area(part) == 0) {
        chunk.share(barrierBlock_);
    } else if (part != kWholeChunk) {
        for (int y = 0; y < kChunkSide; ++y) {
            for (int x = 0; x < kChunkSide; ++x) {
                if (!contains(part, {x, y}) && chunk.get(x, y) != kBarrier)
                    chunk.editRow(y).put(x, kBarrier);
            }
        }
    }
}

std::optional<MaterialId> Grid::uniformMaterial(const Chunk& chunk) const {
    const Rect part = inside(chunk.position());
    if (area(part) == 0) return kEmpty;
    const MaterialId first = chunk.row(part.y).id(part.x);
    const auto isFirst = [&](Point cell) { return chunk.row(cell.y).id(cell.x) == first; };
    // Testing two more cells rules out most chunks before a uniform block has to be made.
    const bool sameId =
        chunk.shared() || (isFirst({part.x + part.width - 1, part.y + part.height - 1}) &&
                           isFirst({part.x + part.width / 2, part.y + part.height / 2}) &&
                           sameCells(chunk.cells(), *uniformBlock(first), part));
    if (!sameId || chunk.holdsHeat() || chunk.holdsArt()) return std::nullopt;
    return first;
}

void Grid::shrink(Chunk& chunk) {
    chunk.dropBlankPlanes();
    const std::optional<MaterialId> uniform = uniformMaterial(chunk);
    if (!uniform) return;
    if (!needsChunk(materials_[*uniform])) {
        fills_.set(chunk.position(), *uniform);
        remove(chunk);
    } else if (inside(chunk.position()) == kWholeChunk) {
        chunk.share(uniformBlock(*uniform));
    }
}

void Grid::remove(Chunk& chunk) {
    SCREE_ASSERT(!chunk.listed && chunk.listedNear == 0);
    const Point position = chunk.position();
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            if (Chunk* other = chunk.neighbour(dx, dy)) other->link(-dx, -dy, nullptr);
        }
    }
    chunks_.erase(position);
}

}  // namespace scree
