// face-inl.hpp, for one face at a time.
#pragma once

#include "flow/scalar_reals.hpp"
#include "flow/tile.hpp"
#include "flow/tuning.hpp"

namespace scree::flow::scalar {

#include "flow/face-inl.hpp"

}  // namespace scree::flow::scalar
