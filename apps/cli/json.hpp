// Builds JSON text. Every value that these take or return is already JSON, unless it says not.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace scree::cli::json {

/// Keys are plain text.
using Members = std::vector<std::pair<std::string, std::string>>;

/// Quotes plain UTF-8 text.
std::string string(std::string_view text);
/// An array of plain UTF-8 texts.
std::string strings(const std::vector<std::string>& texts);

std::string array(const std::vector<std::string>& values);
std::string object(const Members& members);

}  // namespace scree::cli::json
