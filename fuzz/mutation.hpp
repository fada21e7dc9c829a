// Changes that keep an input's form, and so get farther than changes to random bytes.
#pragma once

#include <string>
#include <string_view>

#include "base/dice.hpp"
#include "fuzz/targets.hpp"

namespace scree::fuzz {

std::string mutate(Form form, std::string input, Rolls& rolls);
/// Puts a section, a line or a stretch of `other` into `input`.
std::string cross(Form form, std::string input, std::string_view other, Rolls& rolls);

}  // namespace scree::fuzz
