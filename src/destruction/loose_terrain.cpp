// A scanline flood fill, over runs of bits, spreads from each cut until it finds an anchor.
//
// Most cuts are in the side of one large piece, which they cannot free. So a first search gives up
// on large pieces early. Only a cut that may have parted one from something else is searched again.
#include "destruction/loose_terrain.hpp"

#include <algorithm>

#include "destruction/tuning.hpp"
#include "grid/chunk_records.hpp"

namespace scree {
namespace {

/// Cells that lie side by side in one chunk's row.
struct Strip {
    Point first;  ///< The first cell of the chunk's row.
    Bits cells;
};

struct Piece {
    /// The strip's cells must be one run.
    Strip add(Strip strip) {
        size += std::popcount(strip.cells);
        box = unite(box, {strip.first.x + std::countr_zero(strip.cells), strip.first.y,
                          std::popcount(strip.cells), 1});
        return strips.emplace_back(strip);
    }

    template <class Visit>
    void forEachCell(const Visit& visit) const {
        for (Strip strip : strips) {
            while (strip.cells != 0) visit(strip.first + Point{popLowest(strip.cells), 0});
        }
    }

    recycled::Vector<Strip> strips;
    Rect box;
    int size = 0;
};

class Search {
public:
    Search(Workspace& space, Splitter& splitter, bool thorough)
        : space_(space), splitter_(splitter), thorough_(thorough) {}

    /// Leaves the losses beyond its budget, and returns those that need a thorough search.
    template <class Losses>
    recycled::Vector<Loss> run(Losses& losses) {
        std::ranges::sort(losses, {}, &Loss::order);
        for (const Loss& loss : losses) {
            Row& row = rowOf(loss.cell);
            row.lost |= bitOf(loss.cell);
            if (loss.supported != 0) row.supported |= bitOf(loss.cell);
        }
        for (const Loss& loss : losses) {
            if (work_ < kMostLooseWork && (rowOf(loss.cell).lost & bitOf(loss.cell)) != 0)
                examine(loss.cell);
        }
        recycled::Vector<Loss> doubtful;
        std::erase_if(losses, [&](const Loss& loss) {
            const Row& row = rowOf(loss.cell);
            if ((row.doubtful & bitOf(loss.cell)) != 0) doubtful.push_back(loss);
            return (row.lost & bitOf(loss.cell)) == 0;
        });
        return doubtful;
    }

private:
    struct Row {
        Bits unseen = 0;     ///< Terrain that no flood has reached.
        Bits anchored = 0;   ///< Terrain that is known to reach an anchor.
        Bits large = 0;      ///< Terrain of pieces that a search has given up on.
        int largePiece = 0;  ///< The number of that piece, or kSeveral.
        Bits lost = 0;
        Bits supported = 0;
        Bits doubtful = 0;
    };
    static constexpr int kSeveral = -1;
    /// What some terrain has been found to touch.
    struct Hold {
        void add(const Row& row, Bits cells) {
            anchored = anchored || (row.anchored & cells) != 0;
            if ((row.large & cells) != 0) largePiece = joined(largePiece, row.largePiece);
        }
        bool any() const { return anchored || largePiece != 0; }

        bool anchored = false;
        int largePiece = 0;
    };
    struct Patch {
        std::array<Row, kChunkSide> rows;
        Bits known = 0;
    };

    static int joined(int piece, int other) {
        return piece == 0 || piece == other ? other : kSeveral;
    }
    static Bits bitOf(Point cell) { return bit(cell.x & kChunkLast); }

    Row& rowOf(Point cell) {
        Patch& patch = *recent_.get(chunkOf(cell), [&] { return &patches_[chunkOf(cell)]; });
        const int y = cell.y & kChunkLast;
        if (!hasBit(patch.known, y)) {
            const TerrainBits found = space_.cells.terrainRow(cell);
            patch.rows[y] = {found.terrain & ~found.immovable, found.immovable};
            patch.known |= bit(y);
        }
        return patch.rows[y];
    }

    /// Calls `visit(first, cells)` for the cells in and around a strip, the lowest last.
    template <class Visit>
    static void forEachAround(const Strip& strip, const Visit& visit) {
        for (int y = strip.first.y - 1; y <= strip.first.y + 1; ++y) {
            if (hasBit(strip.cells, 0))
                visit(Point{strip.first.x - kChunkSide, y}, bit(kChunkLast));
            if (hasBit(strip.cells, kChunkLast))
                visit(Point{strip.first.x + kChunkSide, y}, bit(0));
            visit(Point{strip.first.x, y}, widen(strip.cells));
        }
    }

    /// Takes the lowest run of `available` that holds any of `wanted`.
    static Bits takeRun(Bits& available, Bits wanted) {
        SCREE_ASSERT((available & wanted) != 0);
        const int x = std::countr_zero(available & wanted);
        const Bits run = bitRange(x + 1 - std::countl_one(available << (kChunkLast - x)),
                                  x + std::countr_one(available >> x));
        available &= ~run;
        return run;
    }

    bool liesOnPowder(Point cell) {
        const Cell below = space_.cells.get({cell.x, cell.y + 1});
        return below.kind() == kPowder && below.resting();
    }

    /// Follows a cut, the pieces along it, and any other cuts along those.
    void examine(Point seed) {
        recycled::Vector<Strip> cuts;
        const auto takeCuts = [&](Point first, Bits near) {
            for (Row& row = rowOf(first); (row.lost & near) != 0;)
                cuts.push_back({first, takeRun(row.lost, near)});
        };
        takeCuts({seed.x & ~kChunkLast, seed.y}, bitOf(seed));
        recycled::Vector<Piece> pieces;
        recycled::Vector<Strip> followed;
        Hold hold;
        while (!cuts.empty()) {
            const Strip cut = followed.emplace_back(cuts.back());
            cuts.pop_back();
            ++work_;
            hold.anchored = hold.anchored || (rowOf(cut.first).supported & cut.cells) != 0;
            forEachAround(cut, [&](Point first, Bits near) {
                takeCuts(first, near);
                for (Row& row = rowOf(first); (row.unseen & near) != 0;) {
                    Piece piece;
                    if (!flood({first, takeRun(row.unseen, near)}, piece)) continue;
                    for (const Strip& strip : piece.strips) forEachAround(strip, takeCuts);
                    pieces.push_back(std::move(piece));
                }
                hold.add(rowOf(first), near);
            });
        }
        if (hold.largePiece == kSeveral || (hold.anchored && hold.largePiece != 0)) {
            for (const Strip& cut : followed) rowOf(cut.first).doubtful |= cut.cells;
            return;
        }
        if (!hold.any()) keepMainPiece(pieces);
        for (const Piece& piece : pieces) drop(piece);
    }

    /// Returns whether the piece is loose. It heads downwards first, where the ground usually is.
    bool flood(Strip start, Piece& piece) {
        recycled::Vector<Strip> open{start};
        Hold hold;
        while (!open.empty() && !hold.any()) {
            const Strip strip = piece.add(open.back());
            open.pop_back();
            ++work_;
            forEachAround(strip, [&](Point first, Bits near) {
                Row& row = rowOf(first);
                hold.add(row, near);
                while ((row.unseen & near) != 0) open.push_back({first, takeRun(row.unseen, near)});
            });
            if (thorough_) {
                hold.anchored = hold.anchored || piece.size > kLargestLoosePiece;
            } else if (!hold.any() && piece.size > kLargePiece) {
                hold.largePiece = ++largePieces_;
            }
        }
        if (!hold.any()) return true;
        for (const auto* strips : {&piece.strips, &open}) {
            for (const Strip& strip : *strips) {
                Row& row = rowOf(strip.first);
                (hold.anchored ? row.anchored : row.large) |= strip.cells;
                if (!hold.anchored) row.largePiece = joined(row.largePiece, hold.largePiece);
            }
        }
        return false;
    }

    void keepMainPiece(recycled::Vector<Piece>& pieces) {
        const auto claim = [&](const Piece& piece) {
            int supported = 0;
            piece.forEachCell([&](Point cell) { supported += liesOnPowder(cell) ? 1 : 0; });
            return std::pair(supported, piece.size);
        };
        recycled::Vector<std::pair<int, int>> claims(pieces.size());
        std::ranges::transform(pieces, claims.begin(), claim);
        const auto best = std::ranges::max_element(claims);
        if (best != claims.end() && *best >= std::pair(0, kSmallestPiece))
            pieces.erase(pieces.begin() + (best - claims.begin()));
    }

    /// Halves a piece until each part fits a body.
    void drop(const Piece& piece) {
        if (std::max(piece.box.width, piece.box.height) <= kMaxBodySide) return lift(piece);
        const bool wide = piece.box.width >= piece.box.height;
        const Point middle = cellUnder(middleOf(piece.box));
        std::array<Piece, 2> halves;
        for (const Strip& strip : piece.strips)
            halves[(wide ? strip.first.x >= middle.x : strip.first.y >= middle.y) ? 1 : 0].add(
                strip);
        for (const Piece& half : halves) drop(half);
    }

    void lift(const Piece& piece) {
        work_ += piece.size;
        Pixels pixels = blankPixels(piece.box);
        piece.forEachCell([&](Point cell) {
            pixels.takeFrom(space_.cells, cell);
            // Nothing else touches the piece, so its removal need not start another search.
            space_.cells.site(cell).chunk->incidents.pop_back();
        });
        const BodyId id = piece.size >= kSmallestPiece ? space_.bodies.newBodyId() : kNoBody;
        space_.events.add({.kind = EventKind::Split,
                           .at = middleOf(piece.box),
                           .size = static_cast<double>(piece.size),
                           .material = pixels.anyMaterial(),
                           .otherBody = id});
        if (id != kNoBody) return splitter_.create(id, std::move(pixels));
        pixels.forEach([&](Point pixel, MaterialId /*material*/) {
            space_.particles.launch(pixels.take(pixel, space_.materials()),
                                    centreOf(pixels.drawnAt + pixel), {});
        });
    }

    Workspace& space_;
    Splitter& splitter_;
    recycled::HashMap<Point, Patch, PointHash> patches_;
    RecentChunks<Patch*> recent_;
    bool thorough_;
    int largePieces_ = 0;
    int work_ = 0;
};

}  // namespace

void transfer(Archive& archive, std::vector<Loss>& losses, const Grid& grid) {
    std::vector<Loss> sorted = losses;
    std::ranges::sort(sorted, {}, &Loss::order);
    archive.list(archive.loads() ? losses : sorted, [&](Loss& loss) {
        archive.fields<Loss>(cellIn(grid, loss.cell), loss.supported);
    });
}

void dropLooseTerrain(Workspace& space, Splitter& splitter, std::vector<Loss>& losses) {
    if (losses.empty()) return;
    recycled::Vector<Loss> doubtful = Search(space, splitter, false).run(losses);
    if (doubtful.empty()) return;
    Search(space, splitter, true).run(doubtful);
    losses.insert(losses.end(), doubtful.begin(), doubtful.end());
}

}  // namespace scree
