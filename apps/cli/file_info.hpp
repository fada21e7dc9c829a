#pragma once

#include <string>

#include <scree/result.hpp>

namespace scree::cli {

/// Describes a save or a store, after checking all of it. Fails if any part is damaged.
Status showFileInfo(const std::string& file, bool json);

}  // namespace scree::cli
