#include "grid/chunk.hpp"

#include <algorithm>
#include <ranges>

#include "base/assert.hpp"

namespace scree {
namespace {

template <class Rows>
bool allRowsAre(const Rows& rows, typename Rows::value_type::value_type blank) {
    typename Rows::value_type blankRow;
    blankRow.fill(blank);
    return std::ranges::all_of(rows, [&](const auto& row) { return row == blankRow; });
}

}  // namespace

std::shared_ptr<ArtBlock> blankArt() {
    auto art = std::make_shared<ArtBlock>();
    for (auto& row : *art) row.fill(kNoArt);
    return art;
}

bool isBlank(const HeatBlock* heat) {
    return heat == nullptr || allRowsAre(heat->rows, 0);
}

bool isBlank(const ArtBlock* art) {
    return art == nullptr || allRowsAre(*art, kNoArt);
}

Chunk::Chunk(Point position, std::shared_ptr<CellBlock> cells, std::uint32_t serial)
    : position_(position), revision_(std::uint64_t{serial} << 32), matterRevision_(revision_) {
    share(std::move(cells));
    link(0, 0, this);
}

bool Chunk::allFixed() const {
    if (summary_.mobility != Mobility::Unknown) return knownAllFixed();
    summary_.mobility = Mobility::MayMove;
    std::uint8_t traits = 0;
    std::uint8_t motion = 0;
    // Scan upwards, since loose cells gather at the bottom and end the scan.
    for (const CellRow& row : std::views::reverse(cells_->rows)) {
        for (int x = 0; x < kChunkSide; ++x) {
            traits |= row.traits[x];
            motion |= row.motion[x];
        }
        if ((traits & kKindMask) != 0 || (motion & kMoved) != 0) return false;
    }
    summary_.mobility = mobilityOfFixed(traits);
    return true;
}

void Chunk::set(int x, int y, Cell cell, Heat heat) {
    SCREE_ASSERT(((x | y) & ~kChunkLast) == 0);
    if (const Cell old = get(x, y); old != cell) {
        if (old.solid() || cell.solid()) noteSolid(x, y, old, cell);
        editRow(y).put(x, cell);
        changed.add(y, bit(x));
    }
    setHeat(x, y, heat);
    if (art_ && (*art_)[y][x] != kNoArt) editArt()[y][x] = kNoArt;
}

void Chunk::transmute(int x, int y, Cell cell, Heat heat) {
    const Color art = artAt(x, y);
    set(x, y, cell, heat);
    if (art != kNoArt && cell.solid()) setArt(x, y, art);
}

void Chunk::setArt(int x, int y, Color color) {
    editArt()[y][x] = opaque(color);
}

void Chunk::share(std::shared_ptr<CellBlock> cells) {
    cells_ = std::move(cells);
    shared_ = true;
    const Cell each = get(0, 0);
    summary_ = {each.kind() == kFixed ? mobilityOfFixed(each.traits) : Mobility::MayMove};
    ownsCells_ = ownsHeat_ = ownsArt_ = false;
    heat_.reset();
    art_.reset();
}

ChunkImage Chunk::lend() {
    ownsCells_ = ownsHeat_ = ownsArt_ = false;
    return {shared_ ? row(0).id(0) : kEmpty, shared_ ? nullptr : cells_, heat_, art_};
}

void Chunk::borrow(const ChunkImage& image) {
    if (image.cells) {
        cells_ = image.cells;
        shared_ = ownsCells_ = false;
        summary_ = {};
    }
    heat_ = image.heat;
    art_ = image.art;
    ownsHeat_ = ownsArt_ = false;
}

void Chunk::dropBlankPlanes() {
    if (!holdsHeat()) heat_.reset();
    if (!holdsArt()) art_.reset();
    ownsHeat_ = ownsHeat_ && heat_;
    ownsArt_ = ownsArt_ && art_;
}

void Chunk::noteSolid(int x, int y, Cell old, Cell cell) {
    using enum Incident::Kind;
    if (old.terrain() || cell.terrain()) reshaped.add(y, bit(x));
    if (old.stamped()) {
        incidents.push_back({cellAt(x, y), StampHit, old.id()});
    } else if (old.immovable() || (old.solid() && !cell.solid())) {
        // Look below now, since the same edit may be about to remove that cell too.
        const Cell below = y < kChunkLast ? get(x, y + 1) : Cell{};
        const bool supported = old.immovable() || (below.kind() == kPowder && below.resting());
        incidents.push_back({cellAt(x, y), supported ? SupportLost : TerrainLost, old.id()});
    }
}

void Chunk::ownCells() {
    cells_ = recycled::makeShared<CellBlock>(*cells_);
    shared_ = false;
    ownsCells_ = true;
}

void Chunk::ownHeat() {
    heat_ = heat_ ? recycled::makeShared<HeatBlock>(*heat_) : recycled::makeShared<HeatBlock>();
    ownsHeat_ = true;
}

ArtBlock& Chunk::editArt() {
    if (!art_) {
        art_ = blankArt();
    } else if (!ownsArt_) {
        art_ = std::make_shared<ArtBlock>(*art_);
    }
    ownsArt_ = true;
    return *art_;
}

}  // namespace scree
