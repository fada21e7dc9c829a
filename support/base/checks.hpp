// The small checks of which validation is made. Each refuses NaN too.
#pragma once

#include <initializer_list>
#include <string_view>

#include <scree/result.hpp>
#include <scree/types.hpp>

namespace scree {

Status firstError(std::initializer_list<Status> checks);
Status validateRange(std::string_view name, double value, double least, double most);
Status validateLength(std::string_view name, Vec2 value, double most);
Status validatePoint(std::string_view name, Vec2 point);

}  // namespace scree
