#pragma once

#include <cstddef>

#include <scree/execution.hpp>
#include <scree/result.hpp>

namespace scree {

/// Checks the whole of `execution`, and returns its instruction set's index in supportedIsas().
Result<std::size_t> chooseIsa(const Execution& execution);

}  // namespace scree
