#include "stress/terrain_map.hpp"

#include <algorithm>

#include "stress/tuning.hpp"

namespace scree {
namespace {

constexpr int kHalo = stress_tuning::kThickestMember;
static_assert(2 * kHalo == kChunkSide, "a row and its halo fill two words");

/// A chunk with its halo, as the left and the right halves of its rows.
using HaloRows = std::array<std::array<Bits, 2>, kChunkSide + 2 * kHalo>;

/// The morphological opening by a square of kHalo + 1 cells: an erosion, and then a dilation.
void open(HaloRows& field) {
    constexpr std::array kSteps{1, 2, 4, 8, 16, 1};
    const int rows = static_cast<int>(field.size());
    for (const int step : kSteps) {
        for (int y = 0; y < rows; ++y) {
            const auto below = y + step < rows ? field[y + step] : HaloRows::value_type{};
            const Bits left = field[y][0] & below[0];
            const Bits right = field[y][1] & below[1];
            field[y] = {left & (left >> step | right << (kChunkSide - step)),
                        right & right >> step};
        }
    }
    for (const int step : kSteps) {
        for (int y = rows - 1; y >= 0; --y) {
            const auto above = y >= step ? field[y - step] : HaloRows::value_type{};
            const Bits left = field[y][0] | above[0];
            const Bits right = field[y][1] | above[1];
            field[y] = {left | left << step, right | right << step | left >> (kChunkSide - step)};
        }
    }
}

void spreadInBoard(Board& seeds, const Board& open) {
    for (bool grew = true; grew;) {
        const Board before = seeds;
        for (int y = 0; y < kChunkSide; ++y)
            seeds[y] = spreadInRow(seeds[y] | seeds[std::max(y - 1, 0)], open[y]);
        for (int y = kChunkLast - 1; y >= 0; --y)
            seeds[y] = spreadInRow(seeds[y] | seeds[y + 1], open[y]);
        grew = seeds != before;
    }
}

/// The cells of the neighbour to `side` that touch those of a board.
Board crossingTo(const Board& board, Point side) {
    Board crossed{};
    if (side.y != 0) crossed[side.y > 0 ? 0 : kChunkLast] = board[side.y > 0 ? kChunkLast : 0];
    for (int y = 0; y < kChunkSide && side.x != 0; ++y)
        crossed[y] = side.x > 0 ? board[y] >> kChunkLast : board[y] << kChunkLast;
    return crossed;
}

}  // namespace

Bits spreadInRow(Bits seeds, Bits open) {
    seeds &= open;
    if (seeds == 0 || seeds == open) return seeds;
    Bits up = open;
    Bits down = open;
    for (int step = 1; step < kChunkSide; step *= 2) {
        seeds |= (up & seeds << step) | (down & seeds >> step);
        up &= up << step;
        down &= down >> step;
    }
    return seeds;
}

TerrainMap::Sheet& TerrainMap::read(Point chunk) {
    const auto [entry, fresh] = sheets_.try_emplace(chunk);
    Sheet& sheet = entry->second;
    if (!fresh) return sheet;
    const Rect whole = cellsOf(chunk);
    const bool uniform = cells.isUniform(chunk) && intersect(whole, cells.limits()) == whole;
    TerrainBits row{};
    for (int y = 0; y < kChunkSide; ++y) {
        if (y == 0 || !uniform) row = cells.terrainRow({whole.x, whole.y + y});
        sheet.terrain[y] = row.terrain;
        sheet.immovable[y] = row.immovable;
    }
    if (restored_ == nullptr) return sheet;
    if (const auto cut = restored_->find(chunk); cut != restored_->end()) {
        for (int y = 0; y < kChunkSide; ++y) {
            sheet.terrain[y] |= cut->second.cells[y];
            sheet.immovable[y] |= cut->second.supports[y];
        }
    }
    return sheet;
}

void TerrainMap::findThick(Point chunk, Sheet& sheet) {
    sheet.thickIsKnown = true;
    const Bits first = sheet.terrain[0];
    if ((first == 0 || first == kAllBits) &&
        std::ranges::count(sheet.terrain, first) == kChunkSide) {
        sheet.thick = sheet.terrain;
        return;
    }
    const Rect whole = cellsOf(chunk);
    HaloRows field;
    for (int row = 0; auto& halves : field) {
        const int y = whole.y - kHalo + row++;
        const Bits middle = terrainRow({whole.x, y});
        halves = {terrainRow({whole.x - 1, y}) >> kHalo | middle << kHalo,
                  middle >> kHalo | terrainRow({whole.x + kChunkSide, y}) << kHalo};
    }
    open(field);
    for (int y = 0; y < kChunkSide; ++y)
        sheet.thick[y] = field[y + kHalo][0] >> kHalo | field[y + kHalo][1] << kHalo;
}

Bits TerrainMap::thinRow(Point cell) {
    return slenderRow(cell) & ~seatedAt(cell).seated[cell.y & kChunkLast];
}

void TerrainMap::findSeated(Point chunk, Sheet& sheet) {
    sheet.seatedIsKnown = true;
    const Rect whole = cellsOf(chunk);
    const auto isSlender = [&](Point cell) {
        return hasBit(slenderRow(cell), cell.x & kChunkLast);
    };
    const auto feetIn = [&](Point cell) {
        const Point below{cell.x, cell.y + 1};
        const Bits slender = terrainRow(cell) != 0 ? slenderRow(cell) : 0;
        return slender != 0 ? slender & terrainRow(below) & ~slenderRow(below) : 0;
    };
    const auto countFeet = [&](Point cell, int direction) {
        int count = 0;
        for (; count < kHalo && hasBit(feetIn(cell), cell.x & kChunkLast); cell.x += direction)
            ++count;
        return count;
    };
    // A foot below the chunk matters only to the columns that reach into it.
    Bits reaching = kAllBits;
    for (int y = whole.y; y < whole.y + kChunkSide + kHalo && reaching != 0; ++y) {
        if (y >= whole.y + kChunkLast) reaching &= slenderRow({whole.x, y});
        for (Bits feet = feetIn({whole.x, y}) & reaching; feet != 0;) {
            const int x = popLowest(feet);
            const Point foot{whole.x + x, y};
            int height = 1;
            while (height <= kHalo && isSlender({foot.x, y - height})) ++height;
            if (height > kHalo || isTerrain({foot.x, y - height}) ||
                (height > 1 && height >= countFeet(foot, -1) + countFeet(foot, 1)) ||
                !isBedrock({foot.x, y + 1}))
                continue;
            for (int row = std::max(y - height + 1 - whole.y, 0);
                 row <= std::min(y - whole.y, kChunkLast); ++row)
                sheet.seated[row] |= bit(x);
        }
    }
}

Bits TerrainMap::slenderRow(Point cell) {
    const Sheet& sheet = thickAt(cell);
    const int y = cell.y & kChunkLast;
    return sheet.terrain[y] & ~sheet.thick[y] & ~sheet.immovable[y];
}

bool TerrainMap::flood(Point cell, Mass& mass, std::optional<Rect> window) {
    recycled::Vector<std::pair<Point, Board>> fronts{{chunkOf(cell), Board{}}};
    fronts[0].second[cell.y & kChunkLast] = bit(cell.x & kChunkLast);
    Rect chunks;
    int size = 0;
    while (!fronts.empty()) {
        auto [chunk, reached] = fronts.back();
        fronts.pop_back();
        if ((window && !contains(*window, chunk)) || reached == Board{}) continue;
        const Sheet& sheet = thickAt({chunk.x * kChunkSide, chunk.y * kChunkSide});
        const auto known = mass.find(chunk);
        Bits fresh = 0;
        for (int y = 0; y < kChunkSide; ++y)
            fresh |= reached[y] & sheet.thick[y] & ~(known != mass.end() ? known->second[y] : 0);
        if (fresh == 0) continue;
        spreadInBoard(reached, sheet.thick);
        Board& own = mass[chunk];
        Bits anchors = 0;
        for (int y = 0; y < kChunkSide; ++y) {
            size += std::popcount(reached[y] & ~own[y]);
            own[y] |= reached[y];
            anchors |= reached[y] & (sheet.immovable[y] | sheet.ground[y]);
        }
        chunks = unite(chunks, {chunk.x, chunk.y, 1, 1});
        const bool huge = size > stress_tuning::kLargestMass ||
                          std::max(chunks.width, chunks.height) > stress_tuning::kWidestMass;
        if (!window && (anchors != 0 || huge)) return false;
        // The last is tried first, and the ground is usually below.
        for (const Point side : kSidesUpFirst)
            fronts.emplace_back(chunk + side, crossingTo(reached, side));
    }
    return true;
}

bool TerrainMap::isBedrock(Point cell) {
    if (has(sheetAt(cell).immovable, cell)) return true;
    const Sheet& sheet = thickAt(cell);
    if (thickRule == Thick::IsGround) return has(sheet.thick, cell);
    if (has(sheet.thick, cell) && !has(sheet.ground, cell) && !has(sheet.loose, cell)) {
        Mass mass;
        const bool loose = flood(cell, mass);
        for (const auto& [chunk, board] : mass) {
            Board& marks = loose ? read(chunk).loose : read(chunk).ground;
            for (int y = 0; y < kChunkSide; ++y) marks[y] |= board[y];
        }
    }
    return has(sheet.ground, cell);
}

Mass TerrainMap::massAt(Point cell) {
    Mass mass;
    flood(cell, mass);
    return mass;
}

bool TerrainMap::liesApart(std::span<const Point> some) {
    const auto first =
        std::ranges::find_if(some, [&](Point cell) { return !has(sheetAt(cell).immovable, cell); });
    if (first == some.end()) return false;
    Rect box;
    for (const Point cell : some) box = unite(box, {cell.x, cell.y, 1, 1});
    Mass joined;
    flood(*first, joined, chunksUnder(grow(box, kHalo)));
    return std::ranges::any_of(some, [&](Point cell) {
        const auto board = joined.find(chunkOf(cell));
        return board == joined.end() || !has(board->second, cell);
    });
}

void TerrainMap::setOwner(Point first, Bits row, int block) {
    recycled::Vector<int>& owners = sheetAt(first).owners;
    owners.resize(std::size_t{kChunkSide} * kChunkSide, kUnowned);
    while (row != 0) owners[(first.y & kChunkLast) * kChunkSide + popLowest(row)] = block;
}

}  // namespace scree
