#pragma once

#include <cstddef>
#include <vector>

#include <scree/result.hpp>

#include "imaging/image.hpp"

namespace scree::imaging {

/// The bytes of an 8-bit RGB PNG file.
Result<std::vector<std::byte>> encodePng(const Picture& picture);

}  // namespace scree::imaging
