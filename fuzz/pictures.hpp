#pragma once

#include <string>

namespace scree::fuzz {

/// A few pixels of red and of white.
std::string samplePng();

}  // namespace scree::fuzz
