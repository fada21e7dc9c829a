#include "flow/plane_kernels.hpp"

#include "base/isas.hpp"
#include "flow/face.hpp"
#include "flow/field.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "flow/plane_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR
#include "grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

using namespace flow;

#include "flow/reals-inl.hpp"

#include "flow/face-inl.hpp"

#include "flow/friction_rules-inl.hpp"
#include "flow/plane_rules-inl.hpp"
#include "flow/solver_rules-inl.hpp"

}  // namespace

flow::PlaneKernels planeKernels() {
    return {assemble, push, wearOn, measureBand, measureSpill, carry, rub, solverKernels()};
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace scree::flow {
namespace scalar {

// NOLINTBEGIN(readability-duplicate-include)
#include "flow/friction_rules-inl.hpp"
#include "flow/plane_rules-inl.hpp"
#include "flow/solver_rules-inl.hpp"
// NOLINTEND(readability-duplicate-include)

}  // namespace scalar

std::vector<PlaneKernels> availablePlaneKernels() {
    using namespace scalar;
    return runnableKernels<PlaneKernels>(
        SCREE_VECTOR_BUILDS(planeKernels),
        {assemble, push, wearOn, measureBand, measureSpill, carry, rub, solverKernels()});
}

}  // namespace scree::flow
#endif
