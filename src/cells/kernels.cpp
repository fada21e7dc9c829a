#include "cells/kernels.hpp"

#include "base/isas.hpp"
#include "cells/rules/rules.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cells/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR
#include "cells/vector/falling-inl.hpp"
#include "cells/vector/gases-inl.hpp"
#include "cells/vector/sliding-inl.hpp"
#include "cells/vector/thermal-inl.hpp"

namespace scree::HWY_NAMESPACE {

Kernels kernels() {
    return {fall, rise, drift, planSlides, planThermal};
}

}  // namespace scree::HWY_NAMESPACE
#endif

#if HWY_ONCE
namespace scree {

std::vector<Kernels> availableKernels() {
    return runnableKernels<Kernels>(
        SCREE_VECTOR_BUILDS(kernels),
        {rules::fall, rules::rise, rules::drift, rules::planSlides, rules::planThermal});
}

}  // namespace scree
#endif
