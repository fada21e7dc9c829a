#pragma once

#include <scree/result.hpp>

#include "sandbox/play/options.hpp"

namespace scree::sandbox {

/// Opens the window, and returns when the user has closed it.
Status play(const Options& options);

}  // namespace scree::sandbox
