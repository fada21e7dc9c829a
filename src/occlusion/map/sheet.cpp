#include "occlusion/map/sheet.hpp"

#include "base/isas.hpp"
#include "occlusion/tuning.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "occlusion/map/sheet.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace scree::occlusion::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using RealTag = hn::CappedTag<float, kQuadTexels>;
using BitsTag = hn::RebindToUnsigned<RealTag>;
using Reals = hn::Vec<RealTag>;
using Lanes = hn::Mask<RealTag>;

constexpr RealTag kReals;
constexpr BitsTag kBits;
constexpr unsigned kLanes = hn::MaxLanes(kReals);

// The centres of a quad's texels, and their bits.
alignas(64) constexpr std::array<float, kQuadTexels> kColumns{0, 1, 2, 3, 0, 1, 2, 3,
                                                              0, 1, 2, 3, 0, 1, 2, 3};
alignas(64) constexpr std::array<float, kQuadTexels> kRows{0, 0, 0, 0, 1, 1, 1, 1,
                                                           2, 2, 2, 2, 3, 3, 3, 3};
alignas(64) constexpr std::array<std::uint32_t, kQuadTexels> kLaneBits{
    1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

HWY_INLINE Reals all(double value) {
    return hn::Set(kReals, static_cast<float>(value));
}

HWY_INLINE Reals all(float value) {
    return hn::Set(kReals, value);
}

HWY_INLINE Lanes toLanes(unsigned bits) {
    return hn::RebindMask(kReals,
                          hn::TestBit(hn::Set(kBits, bits), hn::Load(kBits, kLaneBits.data())));
}

HWY_INLINE unsigned toBits(Lanes lanes) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(kReals, lanes, bytes.data());
    return bytes[0] | unsigned{bytes[1]} << 8;
}

HWY_INLINE Reals paddingAt(Reals depth) {
    return hn::Abs(depth) * all(padding(1) - padding()) + all(padding());
}

HWY_INLINE Reals reachOf(Reals a, Reals b) {
    return (hn::Abs(a) + hn::Abs(b)) * all(0.5F);
}

struct Interval {
    Reals low;
    Reals high;
};

/// The stamp's part in some texels, as Facet::cut() makes it.
struct Piece {
    /// Returns the texels that the stamp touches.
    HWY_INLINE Lanes outline(const Stamp& stamp) {
        Lanes touched = hn::And(
            hn::And(hn::Ge(x, all(stamp.low[0] - 0.5F)), hn::Le(x, all(stamp.high[0] + 0.5F))),
            hn::And(hn::Ge(y, all(stamp.low[1] - 0.5F)), hn::Le(y, all(stamp.high[1] + 0.5F))));
        Reals leastKept = all(2.0F);
        edgeX = edgeY = across.low = across.high = hn::Zero(kReals);
        for (const Stamp::Edge& edge : stamp.edges) {
            const Reals centre = x * all(edge.x) + y * all(edge.y);
            const Reals low = all(edge.low) - centre;
            const Reals high = all(edge.high) - centre;
            const Reals kept = hn::Min(high * all(edge.perReach), all(1.0F)) -
                               hn::Max(low * all(edge.perReach), all(-1.0F));
            const Lanes cutsMost = hn::Lt(kept, leastKept);
            leastKept = hn::Min(kept, leastKept);
            edgeX = hn::IfThenElse(cutsMost, all(edge.x), edgeX);
            edgeY = hn::IfThenElse(cutsMost, all(edge.y), edgeY);
            across.low = hn::IfThenElse(cutsMost, hn::Max(low, all(-1.0F)), across.low);
            across.high = hn::IfThenElse(cutsMost, hn::Min(high, all(1.0F)), across.high);
        }
        depth = (x * all(stamp.perX) + y * all(stamp.perY)) + all(stamp.depth);
        const Reals rise = paddingAt(depth) + reachOf(all(stamp.perX), all(stamp.perY));
        top = hn::Max(depth - rise, all(stamp.low[2]));
        back = hn::Min(depth + rise, all(stamp.high[2]));
        return hn::And(touched, hn::And(hn::Ge(leastKept, hn::Zero(kReals)), hn::Le(top, back)));
    }

    /// The range of a · x + b · y + c · z over the stamp's corners, from each texel's centre.
    HWY_INLINE Interval overCorners(const Stamp& stamp, Reals a, Reals b, Reals c) const {
        const auto at = [&](int index) HWY_ATTR {
            const std::array<float, 3>& corner = stamp.corners[index];
            return a * all(corner[0]) + b * all(corner[1]) + c * all(corner[2]);
        };
        const Reals centre = a * x + b * y;
        const Reals first = at(0);
        const Reals second = at(1);
        const Reals third = at(2);
        return {hn::Min(hn::Min(first, second), third) - centre - all(stamp.cornerError),
                hn::Max(hn::Max(first, second), third) - centre + all(stamp.cornerError)};
    }

    Reals x;
    Reals y;
    Reals depth;
    Reals top;
    Reals back;
    Reals edgeX;
    Reals edgeY;
    Interval across;
};

HWY_INLINE void put(Lanes lanes, Reals value, Ply::Plane& plane, unsigned slot) {
    hn::Store(hn::IfThenElse(lanes, value, hn::Load(kReals, &plane[slot])), kReals, &plane[slot]);
}

HWY_INLINE void putMesh(Lanes lanes, MeshId mesh, Ply& ply, unsigned slot) {
    const auto id = hn::Set(kBits, static_cast<std::uint32_t>(mesh));
    hn::Store(hn::IfThenElse(hn::RebindMask(kBits, lanes), id, hn::Load(kBits, &ply.mesh[slot])),
              kBits, &ply.mesh[slot]);
}

HWY_INLINE void fill(Lanes lanes, const Piece& piece, const Stamp& stamp, Ply& ply, unsigned slot) {
    const Reals offset = piece.depth * all(stamp.normal[2]);
    put(lanes, piece.top, ply.top, slot);
    put(lanes, piece.back, ply.back, slot);
    put(lanes, all(stamp.normal[0]), ply.normalX, slot);
    put(lanes, all(stamp.normal[1]), ply.normalY, slot);
    put(lanes, all(stamp.normal[2]), ply.normalZ, slot);
    put(lanes, offset + paddingAt(offset), ply.front, slot);
    put(lanes, offset - paddingAt(offset), ply.rear, slot);
    put(lanes, piece.edgeX, ply.edgeX, slot);
    put(lanes, piece.edgeY, ply.edgeY, slot);
    put(lanes, piece.across.low, ply.edgeLow, slot);
    put(lanes, piece.across.high, ply.edgeHigh, slot);
    putMesh(lanes, stamp.mesh, ply, slot);
}

/// Moves the patches' edges out to hold the piece, and drops those that then cut nothing off.
HWY_INLINE void widenEdges(Lanes lanes, const Piece& piece, const Stamp& stamp, Ply& ply,
                           unsigned slot) {
    const Reals zero = hn::Zero(kReals);
    const Reals x = hn::Load(kReals, &ply.edgeX[slot]);
    const Reals y = hn::Load(kReals, &ply.edgeY[slot]);
    const Lanes same = hn::Ge(x * piece.edgeX + y * piece.edgeY, zero);
    const Reals rest = reachOf(x - hn::IfThenElse(same, piece.edgeX, hn::Neg(piece.edgeX)),
                               y - hn::IfThenElse(same, piece.edgeY, hn::Neg(piece.edgeY)));
    const Interval corners = piece.overCorners(stamp, x, y, zero);
    const Reals low =
        hn::Min(hn::Load(kReals, &ply.edgeLow[slot]),
                hn::Max(hn::IfThenElse(same, piece.across.low, hn::Neg(piece.across.high)) - rest,
                        corners.low));
    const Reals high =
        hn::Max(hn::Load(kReals, &ply.edgeHigh[slot]),
                hn::Min(hn::IfThenElse(same, piece.across.high, hn::Neg(piece.across.low)) + rest,
                        corners.high));
    const Lanes cuts = hn::Lt(hn::Min(hn::Neg(low), high), reachOf(x, y));
    put(lanes, hn::IfThenElseZero(cuts, x), ply.edgeX, slot);
    put(lanes, hn::IfThenElseZero(cuts, y), ply.edgeY, slot);
    put(lanes, hn::IfThenElseZero(cuts, low), ply.edgeLow, slot);
    put(lanes, hn::IfThenElseZero(cuts, high), ply.edgeHigh, slot);
}

/// Grows those of `lanes` that are the same surface as the piece, and returns them.
HWY_INLINE Lanes absorb(Lanes lanes, const Piece& piece, const Stamp& stamp, Ply& ply,
                        unsigned slot) {
    const auto load = [&](const Ply::Plane& plane)
                          HWY_ATTR { return hn::Load(kReals, &plane[slot]); };
    const Reals x = load(ply.normalX);
    const Reals y = load(ply.normalY);
    const Reals z = load(ply.normalZ);
    const Reals alike =
        x * all(stamp.normal[0]) + y * all(stamp.normal[1]) + z * all(stamp.normal[2]);
    lanes = hn::And(lanes, hn::Ge(alike, all(kAlikeCosine)));
    if (hn::AllFalse(kReals, lanes)) return lanes;

    // Along a patch's normal, the piece is bounded by its plane over the texel and by its corners.
    const Reals middle = z * piece.depth;
    const Reals pad = paddingAt(middle);
    const Reals reach = reachOf(x + z * all(stamp.perX), y + z * all(stamp.perY)) + pad;
    const Interval corners = piece.overCorners(stamp, x, y, z);
    const Reals high = hn::Min(middle + reach, corners.high);
    const Reals front = hn::Max(load(ply.front), high);
    const Reals rear = hn::Min(load(ply.rear), hn::Max(middle - reach, corners.low));
    lanes = hn::And(lanes, hn::Le(front - rear, all(kThinSlab)));
    if (hn::AllFalse(kReals, lanes)) return lanes;

    // A puddle that lies just above the ground is what gets hit.
    putMesh(hn::And(lanes, hn::Gt(high, load(ply.front) + pad)), stamp.mesh, ply, slot);
    put(lanes, front, ply.front, slot);
    put(lanes, rear, ply.rear, slot);
    put(lanes, hn::Min(load(ply.top), piece.top), ply.top, slot);
    put(lanes, hn::Max(load(ply.back), piece.back), ply.back, slot);
    widenEdges(lanes, piece, stamp, ply, slot);
    return lanes;
}

/// Returns those of `lanes` that are left.
HWY_INLINE Lanes stampLanes(Lanes lanes, const Piece& piece, const Stamp& stamp, Sheet& sheet,
                            unsigned slot) {
    const unsigned quad = slot / kQuadTexels;
    const unsigned lane = slot % kQuadTexels;
    Lanes left = toLanes(0);
    for (Ply& ply : sheet.plies) {
        const unsigned filled = ply.filled[quad] >> lane & ((1U << kLanes) - 1);
        const Lanes empty = hn::AndNot(toLanes(filled), lanes);
        ply.filled[quad] |= static_cast<std::uint16_t>(toBits(empty) << lane);
        if (filled == 0) {
            // Filling every lane leaves no unset value for later arithmetic.
            fill(toLanes(~0U), piece, stamp, ply, slot);
            return left;
        }
        // Surfaces that lie apart may hide each other, which is for a Texel to work out.
        const Reals gap = hn::Max(piece.top - hn::Load(kReals, &ply.back[slot]),
                                  hn::Load(kReals, &ply.top[slot]) - piece.back);
        const Lanes taken = hn::AndNot(empty, lanes);
        left = hn::Or(left, hn::And(taken, hn::Gt(gap, all(kThinSlab))));
        lanes = hn::AndNot(left, taken);
        lanes = hn::AndNot(absorb(lanes, piece, stamp, ply, slot), lanes);
        fill(empty, piece, stamp, ply, slot);
        if (hn::AllFalse(kReals, lanes)) break;
    }
    return hn::Or(left, lanes);
}

/// Returns the texels that are left.
HWY_INLINE unsigned stampQuad(const Stamp& stamp, float start, int column, int row, Sheet& sheet) {
    const int quad = row * kQuadsPerSide + column;
    const unsigned departed = sheet.departed[quad];
    unsigned left = 0;
    for (unsigned lane = 0; lane < kQuadTexels; lane += kLanes) {
        Piece piece;
        piece.x =
            hn::Load(kReals, &kColumns[lane]) + all(column * kQuadSide + (1 - kTileSide) / 2.0);
        piece.y = hn::Load(kReals, &kRows[lane]) + all(row * kQuadSide + (1 - kTileSide) / 2.0);
        const Lanes touched = piece.outline(stamp);
        if (hn::AllFalse(kReals, touched)) continue;
        const Lanes plain =
            hn::AndNot(toLanes(departed >> lane), hn::And(touched, hn::Ge(piece.top, all(start))));
        const Lanes refused = stampLanes(plain, piece, stamp, sheet, quad * kQuadTexels + lane);
        left |= toBits(hn::Or(refused, hn::AndNot(plain, touched))) << lane;
    }
    return left;
}

bool stampSheet(const Stamp& __restrict stamp, float start, Sheet& sheet, TexelMasks& left) {
    const auto quadAt = [](float place) {
        return static_cast<int>(std::clamp(place + kTileSide / 2.0F, 0.0F, kTileSide - 1.0F)) /
               kQuadSide;
    };
    const int firstColumn = quadAt(stamp.low[0]);
    const int lastColumn = quadAt(stamp.high[0]);
    const int lastRow = quadAt(stamp.high[1]);
    unsigned any = 0;
    left = {};
    for (int row = quadAt(stamp.low[1]); row <= lastRow; ++row) {
        for (int column = firstColumn; column <= lastColumn; ++column) {
            const unsigned texels = stampQuad(stamp, start, column, row, sheet);
            left[row * kQuadsPerSide + column] = static_cast<std::uint16_t>(texels);
            any |= texels;
        }
    }
    return any != 0;
}

StampKernel stamper() {
    return stampSheet;
}

}  // namespace
}  // namespace scree::occlusion::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::occlusion {

bool Stamp::cut(const Triangle& triangle, const Vec3& tileCentre) {
    const std::array<Vec3, 3> points{triangle.corners[0] - tileCentre,
                                     triangle.corners[1] - tileCentre,
                                     triangle.corners[2] - tileCentre};
    const Vec3 area = cross(points[1] - points[0], points[2] - points[0]);
    if (area.z * area.z <= kSteepNormal * kSteepNormal * dot(area, area)) return false;
    const auto toFloats = [](Vec3 a) {
        return std::array{static_cast<float>(a.x), static_cast<float>(a.y),
                          static_cast<float>(a.z)};
    };

    Box box;
    for (std::size_t index = 0; index < 3; ++index) {
        const Vec3 side = points[index == 2 ? 0 : index + 1] - points[index];
        const double length = std::sqrt(side.x * side.x + side.y * side.y);
        const double perLength = 1 / length;
        const double x = side.y * perLength;
        const double y = -side.x * perLength;
        const double height = area.z * perLength;
        if (!(std::abs(height) > kEdgeOn)) return false;
        const double at = x * points[index].x + y * points[index].y;
        edges[index] = {static_cast<float>(x), static_cast<float>(y),
                        static_cast<float>(at - std::max(height, 0.0) - padding()),
                        static_cast<float>(at - std::min(height, 0.0) + padding()),
                        static_cast<float>(1 / reachInTexel(x, y))};
        corners[index] = toFloats(points[index]);
        box.add(points[index]);
    }
    normal = toFloats(area * (std::copysign(1.0, -area.z) / length(area)));
    low = toFloats(box.low - Vec3{padding(), padding(), padding(box.low.z)});
    high = toFloats(box.high + Vec3{padding(), padding(), padding(box.high.z)});
    const Vec3 slope = area * (-1 / area.z);
    perX = static_cast<float>(slope.x);
    perY = static_cast<float>(slope.y);
    depth = static_cast<float>(points[0].z - slope.x * points[0].x - slope.y * points[0].y);
    cornerError =
        static_cast<float>(padding(std::max(largestPart(box.low), largestPart(box.high))));
    mesh = triangle.mesh;
    return true;
}

StampKernel stampKernel(std::size_t isa) {
    return runnableKernels<StampKernel>(SCREE_VECTOR_BUILDS(stamper),
                                        HWY_STATIC_DISPATCH(stamper)())
        .at(isa);
}

}  // namespace scree::occlusion
#endif
