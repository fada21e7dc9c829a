// The materials and scenes that are compiled into the library.
#pragma once

#include <vector>

#include <scree/materials.hpp>

#include "input/embedded_file.hpp"

namespace scree {

// cmake/Embed.cmake generates these two from materials/ and scenes/, in order of file name.

std::vector<EmbeddedFile> embeddedMaterials();
std::vector<EmbeddedFile> embeddedScenes();

/// As builtinMaterials(), but throws an InputError that names the line of a faulty file.
MaterialSet readBuiltinMaterials();

}  // namespace scree
