// Checks of what a host hands in. Each error names the field and its limits.
#pragma once

#include <string_view>

#include <scree/occlusion.hpp>

namespace scree::occlusion {

Status validate(const MeshDef& def);
Status validate(const Transform& transform);
Status validate(const Pose& pose);
Status validate(const EmitterDef& def);
Status validate(const DepthBuffer& buffer);
Status validate(std::span<const Vec3> points, std::size_t answers);
Status validate(std::string_view name, Vec3 point);
Status validate(std::string_view name, double value, double least, double most);

}  // namespace scree::occlusion
