// A chunk as 8×8 blocks in one word, so that a cast need not load each row that it crosses.
#pragma once

#include "grid/row_bits.hpp"

namespace scree {

inline constexpr int kBlockShift = 3;
inline constexpr int kBlockSide = 1 << kBlockShift;

/// A byte for each band of rows, with a bit for each block that holds more than air and gas.
inline Bits filledBlocks(const Chunk& chunk) {
    Bits filled = 0;
    for (int band = 0; band < kBlockSide; ++band) {
        std::array<Bits, kBlockSide> ranks{};
        for (int y = band * kBlockSide; y < (band + 1) * kBlockSide; ++y) {
            for (int block = 0; block < kBlockSide; ++block)
                ranks[block] |= detail::eightBytes(chunk.row(y).rank, block * kBlockSide);
        }
        for (int block = 0; block < kBlockSide; ++block) {
            const bool any = (ranks[block] & ~(kLastGasRank * detail::kEachByte)) != 0;
            filled |= Bits{any} << (band * kBlockSide + block);
        }
    }
    return filled;
}

}  // namespace scree
