// Text as editors save it.
#pragma once

#include <string>
#include <string_view>

namespace scree {

/// Turns UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark and with any line ends,
/// into valid UTF-8 whose lines end in '\n'.
std::string decodeText(std::string_view bytes);

}  // namespace scree
