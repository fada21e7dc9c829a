// Copies a store, which another stream or program may have open.
#pragma once

#include <filesystem>

#include <scree/streaming.hpp>

namespace scree {

/// Does the work of backUpStore().
Status backUpSqliteStore(const std::filesystem::path& file, const std::filesystem::path& backup);

}  // namespace scree
