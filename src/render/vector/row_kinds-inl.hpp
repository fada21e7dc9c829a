// Classifies the rows of a chunk, so that drawing can skip those that are empty or all one rock.
#if defined(SCREE_ROW_KINDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_ROW_KINDS_INL
#undef SCREE_ROW_KINDS_INL
#else
#define SCREE_ROW_KINDS_INL
#endif

#include "render/vector/shading-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

/// RowKinds::alike, among rows that are all solid.
HWY_INLINE Bits alikeRows(const CellBlock& cells, Bits solid) {
    for (Bits left = solid; left != 0;) {
        const CellRow& row = cells.rows[popLowest(left)];
        fetchAhead(&row.idLow);
        fetchAhead(&row.idHigh);
    }
    return rowsWhere(solid & solid << 1, [&](int y) HWY_ATTR {
        const Bytes low = hn::Set(kBytes, cells.rows[y].idLow[0]);
        const Bytes high = hn::Set(kBytes, cells.rows[y].idHigh[0] & ~kStamped);
        Bytes differs = hn::Zero(kBytes);
        for (const CellRow* row : {&cells.rows[y - 1], &cells.rows[y]}) {
            for (int x = 0; x < kChunkSide; x += kLanes) {
                differs = hn::Or(differs, hn::Or(hn::Xor(load(row->idLow, x), low),
                                                 hn::Xor(load(row->idHigh, x), high)));
            }
        }
        return hn::AllTrue(kBytes, isZero(differs));
    });
}

inline RowKinds classifyRows(const CellBlock& cells, Bits rows) {
    RowKinds kinds{.known = rows};
    for (Bits left = rows; left != 0;) fetchAhead(&cells.rows[popLowest(left)].rank);
    while (rows != 0) {
        const int y = popLowest(rows);
        Bytes some = load(cells.rows[y].rank, 0);
        Bytes all = some;
        Mask gas = gaseous(some);
        for (int x = kLanes; x < kChunkSide; x += kLanes) {
            const Bytes rank = load(cells.rows[y].rank, x);
            some = hn::Or(some, rank);
            all = hn::And(all, rank);
            gas = hn::Or(gas, gaseous(rank));
        }
        kinds.empty |= bitIf(hn::AllTrue(kBytes, isZero(some)), y);
        kinds.solid |= bitIf(hn::AllTrue(kBytes, hn::Eq(all, bytes(kSolidRank))), y);
        kinds.gassy |= bitIf(any(gas), y);
    }
    kinds.alike = alikeRows(cells, kinds.solid);
    return kinds;
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
