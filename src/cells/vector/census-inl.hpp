// Among more materials than there are filter groups, the world's filters pass too many cells. A
// chunk holds few materials, so it gets filters for just those.
#if defined(SCREE_CENSUS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_CENSUS_INL
#undef SCREE_CENSUS_INL
#else
#define SCREE_CENSUS_INL
#endif

#include "cells/rules/rules.hpp"
#include "grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

class Census {
public:
    /// Builds filters for the materials in `rows`, and in the cells that touch them.
    HWY_NOINLINE Filters filtersFor(const rules::Survey& survey, Bits rows) {
        for (Bits near = widen(rows); near != 0;) addRow(survey.chunk.row(popLowest(near)));
        if (hasBit(rows, 0)) addRow(survey.cells.row(0, -1));
        if (hasBit(rows, kChunkLast)) addRow(survey.cells.row(0, kChunkSide));
        for (const int x : {-1, kChunkSide}) {
            int last = -1;
            for (Bits left = rows; left != 0;) {
                const MaterialId id = survey.cells.get(x, popLowest(left)).id();
                if (std::exchange(last, id) != id) add(id);
            }
        }
        const MaterialTable& table = survey.tick.materials;
        return full() ? table.filters() : buildFilters(table, std::span(ids_).first(count_));
    }

private:
    bool full() const { return count_ == ids_.size(); }

    void add(MaterialId id) {
        if (!full() && std::ranges::count(std::span(ids_).first(count_), id) == 0)
            ids_[count_++] = id;
    }

    HWY_INLINE void addRow(const CellRow& row) {
        for (int x = 0; x < kChunkSide && !full(); x += kLanes) {
            const Bytes low = load(row.idLow, x);
            const Bytes high = hn::And(load(row.idHigh, x), bytes(kIdHighMask));
            const auto others = [&](MaterialId id) HWY_ATTR {
                return ~toBits(hn::And(hn::Eq(low, bytes(id & 0xff)), hn::Eq(high, bytes(id >> 8))),
                               x);
            };
            Bits unknown = bitRange(x, x + kLanes);
            for (std::size_t index = 0; index < count_; ++index) unknown &= others(ids_[index]);
            while (unknown != 0 && !full()) {
                const MaterialId id = ids_[count_++] = row.id(std::countr_zero(unknown));
                unknown &= others(id);
            }
        }
    }

    std::array<MaterialId, 32> ids_{};
    std::size_t count_ = 0;
};

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
