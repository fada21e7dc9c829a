// How closely each cell of a tile is surrounded. A wet cell counts 2, and a wall 1.
#pragma once

#include "flow/patch.hpp"

namespace scree::flow {

class Shelter {
public:
    /// It sums a whole row of the window at once, with a byte for each cell.
    explicit Shelter(Spot corner) {
        const Bits wet = window(corner, &Patch::wet);
        const Bits wall = window(corner, &Patch::wall);
        nearWall_ = wall != 0;
        std::array<Bits, 8> rows{};
        for (int y = 0; y < 8; ++y) rows[y] = 2 * kBytesOfBits[wet >> 8 * y & 0xff];
        for (int y = 0; y < 8 && nearWall_; ++y) rows[y] += kBytesOfBits[wall >> 8 * y & 0xff];
        for (int y = 0; y < kTileSide; ++y) {
            const Bits three = rows[y + 1] + rows[y + 2] + rows[y + 3];
            const Bits five = rows[y] + three + rows[y + 4];
            close_[y] = static_cast<std::uint32_t>(three * 0x01'0101 >> 24);
            wide_[y] = close_[y] + static_cast<std::uint32_t>(five * 0x01'0101'0101 >> 32);
        }
    }

    /// The sum over the 3×3 cells round one, and once more over the 5×5.
    int wide(int lane) const { return static_cast<int>(wide_[lane >> 2] >> 8 * (lane & 3) & 0xff); }
    /// The dry cells, most of whose neighbours are wet. It says nothing of the others.
    TileMask buried() const { return closeOver(nearWall_ ? 9 : 8); }
    /// The wet cells, at least two of whose neighbours are dry. It says nothing of the others.
    TileMask exposed() const { return closeOver(14) ^ kWholeTile; }

private:
    static constexpr std::array<Bits, 256> kBytesOfBits = [] {
        std::array<Bits, 256> table{};
        for (unsigned bits = 0; bits < table.size(); ++bits) {
            for (int index = 0; index < 8; ++index)
                table[bits] |= bitIf(hasBit(bits, index), 8 * index);
        }
        return table;
    }();

    /// The cells whose sum over 3×3 is more than `limit`.
    TileMask closeOver(std::uint32_t limit) const {
        std::uint32_t cells = 0;
        for (int y = 0; y < kTileSide; ++y) {
            const std::uint32_t over = (close_[y] + (127 - limit) * 0x0101'0101) >> 7 & 0x0101'0101;
            cells |= (over * 0x1020'4080 >> 28) << (kTileSide * y);
        }
        return static_cast<TileMask>(cells);
    }

    // A byte for each cell of a row.
    std::array<std::uint32_t, kTileSide> close_{};
    std::array<std::uint32_t, kTileSide> wide_{};
    bool nearWall_ = false;
};

}  // namespace scree::flow
