// Text for standard output.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include <scree/result.hpp>

namespace scree::cli {

/// Writes and flushes, so that a full disk or a closed pipe is an error and not a silent loss.
Status print(std::string_view text);

/// Its members keep the order in which they are added.
using Json = nlohmann::ordered_json;

/// One line of JSON. Bytes that are not UTF-8, as in some file names, become U+FFFD.
std::string formatJson(const Json& value);

using Table = std::vector<std::vector<std::string>>;

/// One line for each row, with the columns lined up.
std::string formatTable(const Table& table);

}  // namespace scree::cli
