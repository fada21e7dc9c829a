// The words of scalar_reals.hpp, for vectors. It is included in each instruction set's namespace.

/// Sums keep this many running totals, whatever the width.
using RealTag = hn::CappedTag<float, 8>;
constexpr RealTag kReals;
constexpr hn::RebindToSigned<RealTag> kWholes;
constexpr int kWidth = static_cast<int>(hn::MaxLanes(kReals));

struct Reals {
    HWY_INLINE Reals(hn::Vec<RealTag> all) : lanes(all) {}
    HWY_INLINE Reals(float each = 0) : lanes(hn::Set(kReals, each)) {}

    hn::Vec<RealTag> lanes;
};

using Truths = hn::Mask<RealTag>;

// clang-format off
HWY_INLINE Reals operator+(Reals a, Reals b) { return hn::Add(a.lanes, b.lanes); }
HWY_INLINE Reals operator-(Reals a, Reals b) { return hn::Sub(a.lanes, b.lanes); }
HWY_INLINE Reals operator*(Reals a, Reals b) { return hn::Mul(a.lanes, b.lanes); }
HWY_INLINE Reals operator/(Reals a, Reals b) { return hn::Div(a.lanes, b.lanes); }
HWY_INLINE Truths operator<(Reals a, Reals b) { return hn::Lt(a.lanes, b.lanes); }
HWY_INLINE Truths operator>(Reals a, Reals b) { return hn::Gt(a.lanes, b.lanes); }
HWY_INLINE Truths operator>=(Reals a, Reals b) { return hn::Ge(a.lanes, b.lanes); }
HWY_INLINE Truths operator==(Reals a, Reals b) { return hn::Eq(a.lanes, b.lanes); }

HWY_INLINE Reals choose(Truths condition, Reals yes, Reals no) { return hn::IfThenElse(condition, yes.lanes, no.lanes); }
HWY_INLINE Truths both(Truths a, Truths b) { return hn::And(a, b); }
HWY_INLINE Truths either(Truths a, Truths b) { return hn::Or(a, b); }
// Processors differ in what their own minimum makes of NaN.
HWY_INLINE Reals lesser(Reals a, Reals b) { return choose(b < a, b, a); }
HWY_INLINE Reals greater(Reals a, Reals b) { return choose(b > a, b, a); }
HWY_INLINE Reals sizeOf(Reals value) { return hn::Abs(value.lanes); }
HWY_INLINE Reals rootOf(Reals value) { return hn::Sqrt(value.lanes); }
HWY_INLINE Reals wholePart(Reals value) { return hn::ConvertTo(kReals, hn::ConvertTo(kWholes, value.lanes)); }
HWY_INLINE Bits bitsOf(Truths truths) { return toBits(kReals, truths, 0); }
// clang-format on

HWY_INLINE Truths truthsOf(Bits bits) {
    return hn::RebindMask(kReals, hn::TestBit(hn::Set(kWholes, static_cast<std::int32_t>(bits)),
                                              hn::LoadU(kWholes, kLaneBits.data())));
}

template <class Number>
HWY_INLINE Reals read(const Number* from) {
    const auto numbers = hn::LoadU(hn::Rebind<Number, RealTag>(), from);
    if constexpr (std::is_same_v<Number, float>) {
        return numbers;
    } else {
        return hn::ConvertTo(kReals, hn::PromoteTo(kWholes, numbers));
    }
}

template <class Number>
HWY_INLINE void write(Reals value, Number* to) {
    const hn::Rebind<Number, RealTag> tag;
    if constexpr (std::is_same_v<Number, float>) {
        hn::StoreU(value.lanes, tag, to);
    } else {
        hn::StoreU(hn::DemoteTo(tag, hn::ConvertTo(kWholes, value.lanes)), tag, to);
    }
}
