#pragma once

#include <scree/result.hpp>

#include "cli/options.hpp"

namespace scree::cli {

/// Reads the command line. An error is wrong usage.
Result<Command> parseArguments(int argc, const char* const* argv);

}  // namespace scree::cli
