// Text for standard output.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <scree/result.hpp>

namespace scree::cli {

/// Writes and flushes, so that a full disk or a closed pipe is an error and not a silent loss.
Status print(std::string_view text);

using Table = std::vector<std::vector<std::string>>;

/// One line for each row, with the columns lined up.
std::string formatTable(const Table& table);

}  // namespace scree::cli
