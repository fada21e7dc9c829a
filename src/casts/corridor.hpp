// Which chunks and blocks a path may touch. It errs on the wide side, and works in whole numbers,
// since most of a cast passes nothing.
#pragma once

#include "base/assert.hpp"
#include "casts/blocks.hpp"
#include "casts/path.hpp"

namespace scree {

/// It follows a path by slabs: lines of chunks that lie across the path's longer axis.
class Corridor {
public:
    /// `flat` says that the longer axis is x. It begins in `slab`.
    Corridor(const Track& along, const Track& across, bool flat, int slab)
        : before_(flat ? kAbove : kLeftOf),
          firstLine_(flat ? kLeftOf[1] : kAbove[1]),
          lineShift_(flat ? 1 : kBlockSide) {
        const double slope = along.travel != 0 ? across.travel / along.travel : 0;
        const double reach =
            across.half + (along.half + kBlockSide / 2.0) * std::abs(slope) + kSlack;
        const double middle = static_cast<double>(slab) * kChunkSide + kBlockSide / 2.0;
        edge_ = fixed(across.start + (middle - along.start) * slope - reach);
        width_ = fixed(2 * reach);
        rise_ = fixed(slope * kBlockSide);
    }

    void advance(int step) {
        SCREE_ASSERT(step == -1 || step == 1);
        edge_ += rise_ * kBlockSide * step;
    }

    // The cells across the slab that it spans.
    int first() const { return whole(edge_ + std::min(Fixed{0}, lastRise())); }
    int last() const { return whole(edge_ + std::max(Fixed{0}, lastRise()) + width_); }

    /// Returns the blocks that it spans in one chunk of the slab, laid out as in filledBlocks().
    Bits blocksIn(int chunk) const {
        const auto before = [&](Fixed position) {
            return before_[static_cast<std::size_t>(
                std::clamp<Fixed>(position >> (kShift + kBlockShift), 0, kBlockSide))];
        };
        const Fixed end = width_ + fixed(kBlockSide);
        Fixed edge = edge_ - (Fixed{chunk} * kChunkSide << kShift);
        Bits blocks = 0;
        for (Bits line = firstLine_, left = kBlockSide; left > 0; --left, line <<= lineShift_) {
            blocks |= (before(edge) ^ before(edge + end)) & line;
            edge += rise_;
        }
        return blocks;
    }

private:
    using Fixed = std::int64_t;  ///< In 2^-kShift cells.
    using Masks = std::array<Bits, kBlockSide + 1>;

    static constexpr int kShift = 31;
    /// In cells. It is more than the rounding that the longest path gathers.
    static constexpr double kSlack = 0.25;
    // The blocks before each row of them, and before each column.
    static constexpr Masks kAbove = [] {
        Masks masks{};
        for (int row = 1; row <= kBlockSide; ++row)
            masks[row] = masks[row - 1] << kBlockSide | 0xff;
        return masks;
    }();
    static constexpr Masks kLeftOf = [] {
        Masks masks{};
        for (int column = 0; column <= kBlockSide; ++column)
            masks[column] = ((Bits{1} << column) - 1) * detail::kEachByte;
        return masks;
    }();

    static Fixed fixed(double cells) {
        return static_cast<Fixed>(cells * static_cast<double>(Fixed{1} << kShift));
    }
    static int whole(Fixed position) { return static_cast<int>(position >> kShift); }
    Fixed lastRise() const { return rise_ * (kBlockSide - 1); }

    const Masks& before_;
    Bits firstLine_;
    int lineShift_;
    Fixed edge_;  ///< Its lower side, in the slab's first line of blocks.
    Fixed width_;
    Fixed rise_;  ///< From one line of blocks to the next.
};

}  // namespace scree
