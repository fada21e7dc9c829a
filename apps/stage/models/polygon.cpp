#include "stage/models/polygon.hpp"

#include <algorithm>
#include <cmath>

namespace scree::stage {

double PolygonCutter::turn(const Corner& a, const Corner& b, const Corner& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

double PolygonCutter::turnAt(std::size_t corner) const {
    const Corner& tip = corners_[corner];
    return turn(corners_[tip.previous], tip, corners_[tip.next]);
}

/// Looks along the axis from which the face is largest, on the side where it runs anticlockwise.
void PolygonCutter::flatten(std::span<const occlusion::Vec3> vertices,
                            std::span<const std::uint32_t> face) {
    const std::size_t count = face.size();
    const auto offset = [&](std::size_t i) {
        const occlusion::Vec3& origin = vertices[face[0]];
        const occlusion::Vec3& point = vertices[face[i]];
        return std::array{point.x - origin.x, point.y - origin.y, point.z - origin.z};
    };
    std::array<double, 3> normal{};
    for (std::size_t i = 2; i < count; ++i) {
        const auto a = offset(i - 1);
        const auto b = offset(i);
        normal[0] += a[1] * b[2] - a[2] * b[1];
        normal[1] += a[2] * b[0] - a[0] * b[2];
        normal[2] += a[0] * b[1] - a[1] * b[0];
    }
    std::size_t axis = std::abs(normal[1]) > std::abs(normal[0]) ? 1 : 0;
    if (std::abs(normal[2]) > std::abs(normal[axis])) axis = 2;
    const double side = normal[axis] < 0 ? -1 : 1;

    corners_.clear();
    for (std::size_t i = 0; i < count; ++i) {
        const auto point = offset(i);
        corners_.push_back({point[(axis + 1) % 3], side * point[(axis + 2) % 3],
                            (i + count - 1) % count, (i + 1) % count});
    }
}

bool PolygonCutter::isEar(std::size_t corner) const {
    const Corner& b = corners_[corner];
    const Corner& a = corners_[b.previous];
    const Corner& c = corners_[b.next];
    const double bend = turn(a, b, c);
    // A triangle with no area covers nothing, so it can always go.
    if (bend <= 0) return bend == 0;
    return std::none_of(dents_.begin(), dents_.end(), [&](std::size_t dent) {
        const Corner& p = corners_[dent];
        if (p.clipped || turn(c, a, p) < 0 || turn(a, b, p) < 0 || turn(b, c, p) < 0) return false;
        // A bridge to a hole visits the same points twice.
        const auto isAt = [&](const Corner& other) { return p.x == other.x && p.y == other.y; };
        return !isAt(a) && !isAt(b) && !isAt(c);
    });
}

std::span<const PolygonCutter::Triangle> PolygonCutter::cut(
    std::span<const occlusion::Vec3> vertices, std::span<const std::uint32_t> face) {
    // Each face brings an allowance, so that any number of ordinary ones fit.
    constexpr std::int64_t kTestsPerCorner = 64;
    testsLeft_ += kTestsPerCorner * std::ssize(face);
    triangles_.clear();
    flatten(vertices, face);
    dents_.clear();
    for (std::size_t i = 0; i < face.size(); ++i) {
        if (turnAt(i) <= 0) dents_.push_back(i);
    }

    std::size_t corner = 1;
    std::size_t misses = 0;
    for (std::size_t left = face.size(); left >= 3;) {
        testsLeft_ -= 4 + (turnAt(corner) > 0 ? std::ssize(dents_) : 0);
        if (testsLeft_ < 0) return {};
        Corner& tip = corners_[corner];
        // Only a face that crosses itself has no ear in a whole round.
        if (++misses <= left && left > 3 && !isEar(corner)) {
            corner = tip.next;
            continue;
        }
        triangles_.push_back({face[tip.previous], face[corner], face[tip.next]});
        tip.clipped = true;
        corners_[tip.previous].next = tip.next;
        corners_[tip.next].previous = tip.previous;
        // Skipping a corner avoids a fan of needles.
        corner = corners_[tip.next].next;
        misses = 0;
        --left;
    }
    return triangles_;
}

}  // namespace scree::stage
