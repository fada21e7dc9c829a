#pragma once

#include <string>

#include "input/input_error.hpp"

namespace scree::stage {

/// Readies a glTF file's JSON for tinygltf, which recurses and allocates without limit, and fails
/// on faults in parts that we do not need. Refuses what is too deep or large, and blanks the keys
/// of those parts, so that no image is opened. Lines stay as they were.
///
/// "buffers" is renamed "extras", which tinygltf hands back as it is. Its own loader refuses a
/// padded file, takes '+' for a space, and reads the working folder.
void screenGltf(std::string& json, const Location& where);

}  // namespace scree::stage
