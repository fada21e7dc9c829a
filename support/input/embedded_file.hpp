#pragma once

#include <string_view>

namespace scree {

/// A file that cmake/Embed.cmake compiled in.
struct EmbeddedFile {
    std::string_view name;  ///< Without its folder and extension.
    std::string_view text;
};

}  // namespace scree
