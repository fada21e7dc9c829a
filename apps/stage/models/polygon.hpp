#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <scree/occlusion.hpp>

namespace scree::stage {

/// Cuts faces into triangles by clipping ears. A face may be concave, bent, or bridged to a hole.
/// One that crosses itself gets triangles too, though they may not match its outline.
class PolygonCutter {
public:
    using Triangle = std::array<std::uint32_t, 3>;

    /// `face` has three or more indices of `vertices`. The result lasts until the next call, and is
    /// empty if the faces so far have taken too much work.
    std::span<const Triangle> cut(std::span<const occlusion::Vec3> vertices,
                                  std::span<const std::uint32_t> face);

private:
    struct Corner {
        double x = 0;
        double y = 0;
        std::size_t previous = 0;
        std::size_t next = 0;
        bool clipped = false;
    };

    static double turn(const Corner& a, const Corner& b, const Corner& c);
    double turnAt(std::size_t corner) const;
    void flatten(std::span<const occlusion::Vec3> vertices, std::span<const std::uint32_t> face);
    bool isEar(std::size_t corner) const;

    std::vector<Corner> corners_;
    std::vector<std::size_t> dents_;  ///< Corners that are not convex. Only they can spoil an ear.
    std::vector<Triangle> triangles_;
    std::int64_t testsLeft_ = 200'000'000;  ///< Under a second's worth.
};

}  // namespace scree::stage
